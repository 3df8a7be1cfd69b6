// Finds the comments and blank lines that the scanner passes over, for a builder that keeps them.
#pragma once

#include <opsig/text/sink.hpp>
#include <opsig/text/source.hpp>

namespace opsig::detail {

class comment_finder {
 public:
  constexpr explicit comment_finder(std::string_view source OPSIG_DETAIL_VIEWED) : source_(source) {}

  // Hands over those that lie before `end`, which is where a token starts.
  constexpr void pass(size_t end, sink& out) {
    size_t breaks = 0;
    while (at_ < end) {
      const char c = source_[at_];
      if (c == '#') {
        if (breaks > 1) out.add_blank_line();
        const size_t line_end = end_of_line(source_, at_);
        out.add_comment(source_.substr(at_ + 1, line_end - at_ - 1), !starts_line(source_, at_));
        at_ = line_end;
        breaks = 0;
      } else if (is_line_break(c)) {
        ++breaks;
        const bool is_crlf = c == '\r' && at_ + 1 < end && source_[at_ + 1] == '\n';
        at_ += is_crlf ? 2U : 1U;
      } else if (is_blank(c)) {
        ++at_;
      } else {
        at_ = c == '"' ? end_of_string(source_, at_) : at_ + 1;
        while (at_ < end && is_plain_code(source_[at_])) ++at_;
        breaks = 0;
      }
    }
    if (breaks > 1) out.add_blank_line();
  }

 private:
  // A quick test that leaves out quotes, '#' and line breaks, which all come early in ASCII.
  static constexpr bool is_plain_code(char c) { return c > '#' || c == ' '; }

  std::string_view source_;
  size_t at_ = 0;
};

}  // namespace opsig::detail
