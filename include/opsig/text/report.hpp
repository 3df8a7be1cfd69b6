// The errors of a program, each with the line that it points into.
#pragma once

#include <opsig/base/indexed.hpp>
#include <opsig/text/source.hpp>

namespace opsig::inline v2 {

namespace detail {
struct parse_state;

// The cells that a terminal gives the character with this first byte: East Asian text and emoji take two.
constexpr size_t display_width(char first) {
  const auto byte = static_cast<uint8_t>(first);
  if (continues_character(first)) return 0;
  const bool is_wide = (byte >= 0xe3 && byte <= 0xed) || byte >= 0xf0;
  return is_wide ? 2 : 1;
}
}  // namespace detail

// A diagnostic with the line of text that it is about. Prints as a compiler's error does: "file:line:column: error:
// message [code]", the line, and a caret.
class source_error : public diagnostic {
 public:
  // These make one that shows no line, or the line of `source` around an offset.
  constexpr source_error() = default;
  constexpr explicit source_error(const diagnostic& error) : diagnostic(error) {}
  constexpr source_error(const diagnostic& error, std::string_view source, size_t offset) : diagnostic(error) {
    constexpr size_t reach = 100;
    size_t begin = offset;
    size_t end = offset;
    while (begin > 0 && offset - begin < reach && !detail::is_line_break(source[begin - 1])) --begin;
    while (end < source.size() && end - offset < reach && !detail::is_line_break(source[end])) ++end;
    if (begin > 0 && !detail::is_line_break(source[begin - 1])) line_ << "...";
    append_safely(source.substr(begin, offset - begin));
    caret_ = line_.size();
    append_safely(source.substr(offset, end - offset));
    if (end < source.size() && !detail::is_line_break(source[end])) line_ << "...";
  }

  // A long line is cut to the part around the error. Controls and bytes that are not UTF-8 show as '?'.
  [[nodiscard]] constexpr std::string_view source_line() const OPSIG_DETAIL_VIEWED { return line_; }
  // What goes under source_line(), with its tabs.
  [[nodiscard]] constexpr text caret_line() const {
    text out;
    for (const char c : line_.view().substr(0, caret_))
      out << (c == '\t' ? "\t" : std::string_view("  ", detail::display_width(c)));
    return out << '^';
  }

  // Prints the message, the line and the caret.
  constexpr void print(text& out) const {
    if (where()) out << where() << ": ";
    out << "error: " << message().view() << " [" << code_name(code()) << "]\n";
    if (!line_.empty()) out << line_.view() << '\n' << caret_line().view() << '\n';
  }

 private:
  constexpr void append_safely(std::string_view chars) {
    while (!chars.empty()) {
      const auto byte = static_cast<std::uint8_t>(chars[0]);
      const size_t size = byte < 0x80 ? 1 : detail::utf8_sequence_size(chars);
      const bool control = (byte < 0x20 && byte != '\t') || byte == 0x7f ||
                           (byte == 0xc2 && size == 2 && static_cast<std::uint8_t>(chars[1]) < 0xa0);
      line_ << (size == 0 || control ? "?" : chars.substr(0, size));
      chars.remove_prefix(size == 0 ? 1 : size);
    }
  }

  text line_;
  size_t caret_ = 0;
};

// The errors of a program, in source order.
class [[nodiscard]] program_report : public detail::indexed<program_report> {
 public:
  // The type of an item.
  using value_type = source_error;

  // Whether the program has no error.
  constexpr explicit operator bool() const { return errors_.empty(); }
  // These read it as a list.
  [[nodiscard]] constexpr size_t size() const { return errors_.size(); }
  constexpr const source_error& operator[](size_t i) const& OPSIG_DETAIL_VIEWED {
    if (i >= size()) detail::misuse("this report has no error with that index");
    return errors_[i];
  }
  constexpr source_error operator[](size_t i) const&& { return (*this)[i]; }
  // The first error.
  [[nodiscard]] constexpr diagnostic error() const {
    if (errors_.empty()) return {};
    return errors_[0];
  }
  // Errors past limits::errors, which are only counted.
  [[nodiscard]] constexpr size_t omitted() const { return omitted_; }
  // Whether the builder got all that was written: true for a program that is merely invalid, false after a syntax
  // error or an unknown name. Only then does printing it lose nothing.
  [[nodiscard]] constexpr bool is_complete() const { return complete_; }
  // The number of calls that were checked.
  [[nodiscard]] constexpr size_t call_count() const { return calls_; }

  // Prints every error.
  constexpr void print(text& out) const {
    for (const source_error& next : errors_) out << next;
    if (omitted_ != 0) out << "and " << detail::counted{omitted_, "more error"} << '\n';
  }

 private:
  friend struct detail::parse_state;

  detail::buffer<source_error, 1> errors_;
  size_t omitted_ = 0;
  size_t calls_ = 0;
  bool complete_ = true;
};

}  // namespace opsig::inline v2
