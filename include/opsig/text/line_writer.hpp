// The layout of printed programs: indentation, blank lines and comments.
#pragma once

#include <algorithm>
#include <opsig/base/text.hpp>

namespace opsig::detail {

// A line is ended only when the next starts, so that a trailing comment can still join it.
class line_writer {
 public:
  explicit line_writer(text& out OPSIG_DETAIL_VIEWED) : out_(out) {}

  text& begin_line() {
    if (last_ != line::nothing) out_ << (blank_ && !block_is_empty_ ? "\n\n" : "\n");
    for (size_t i = 0; i < depth_; ++i) out_ << "  ";
    blank_ = false;
    block_is_empty_ = false;
    last_ = line::code;
    return out_;
  }
  void finish() { out_ << (last_ == line::nothing ? "" : "\n"); }

  // Only between lines of one block, and never two.
  void blank_line() { blank_ = true; }
  // A comment just above belongs to what follows.
  void set_apart() { blank_ = blank_ || last_ != line::comment; }

  [[nodiscard]] size_t depth() const { return depth_; }
  void open_block() {
    out_ << " {";
    ++depth_;
    block_is_empty_ = true;
  }
  void close_block() {
    --depth_;
    blank_ = false;
    begin_line() << '}';
  }

  // Controls and stray bytes are escaped, so that a comment stays a comment.
  void comment(std::string_view chars, bool trailing) {
    const bool joins = trailing && last_ == line::code;
    if (joins)
      out_ << "  #";
    else
      begin_line() << '#';
    last_ = joins ? line::commented_code : line::comment;
    while (!chars.empty()) {
      const auto byte = static_cast<uint8_t>(chars[0]);
      const bool plain = (byte >= ' ' && byte < 0x7f) || byte == '\t';
      const size_t size = byte < 0x80 ? 1 : (std::max<size_t>)(utf8_sequence_size(chars), 1);
      const text escaped = to_text(quoted{chars.substr(0, size)});
      out_ << (plain ? chars.substr(0, 1) : escaped.view().substr(1, escaped.size() - 2));
      chars.remove_prefix(size);
    }
  }

 private:
  enum class line : uint8_t { nothing, code, commented_code, comment };

  text& out_;
  size_t depth_ = 0;
  line last_ = line::nothing;
  bool blank_ = false;
  bool block_is_empty_ = true;
};

}  // namespace opsig::detail
