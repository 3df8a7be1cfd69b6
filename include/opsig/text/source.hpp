// Program text as bytes: its encoding, its lines and its columns.
#pragma once

#include <opsig/base/diagnostic.hpp>

namespace opsig::inline v2 {

// The version of program text that this release writes, and the newest that it reads.
inline constexpr int text_format_version = 1;

// The further limits of program text.
namespace limits {
inline constexpr size_t source_bytes = size_t{256} << 20;  // bytes of program text
inline constexpr size_t uses = 256;                        // `use` statements in force at once
inline constexpr size_t errors = 10'000;                   // that one report keeps
// These bound the work: a few bytes can stand for many values or checks, and a program may have this many beyond those
// that its size explains.
inline constexpr size_t extra_values = 500'000;
inline constexpr size_t requirement_checks = 1'000'000;
}  // namespace limits

namespace detail {

constexpr bool is_line_break(char c) { return c == '\n' || c == '\r'; }
constexpr bool is_blank(char c) { return c == ' ' || c == '\t'; }
constexpr bool continues_character(char c) { return (c & 0xc0) == 0x80; }

constexpr std::string_view without_bom(std::string_view source) {
  return source.substr(source.starts_with("\xef\xbb\xbf") ? 3 : 0);
}

// What the source is if it is not UTF-8 text, judged by its start; otherwise empty.
constexpr std::string_view foreign_encoding(std::string_view source) {
  const auto zero = [&](size_t i) { return i < source.size() && source[i] == '\0'; };
  const bool little = source.starts_with("\xff\xfe") || (!zero(0) && zero(1) && zero(3));
  if ((little && zero(2) && zero(3)) || (zero(0) && zero(1) && !zero(3) && zero(4) && zero(5))) return "UTF-32";
  if (little || source.starts_with("\xfe\xff") || (zero(0) && !zero(1) && zero(2))) return "UTF-16";
  for (size_t i = 0; i < 64; ++i)
    if (zero(i)) return "binary data";
  return "";
}

// Where the string whose quote is at `quote` ends, or its line if it is not closed.
constexpr size_t end_of_string(std::string_view source, size_t quote) {
  size_t at = quote + 1;
  for (; at < source.size() && !is_line_break(source[at]); ++at) {
    if (source[at] == '"') return at + 1;
    if (source[at] == '\\' && at + 1 < source.size() && !is_line_break(source[at + 1])) ++at;
  }
  return at;
}

constexpr size_t end_of_line(std::string_view source, size_t at) {
  while (at < source.size() && !is_line_break(source[at])) ++at;
  return at;
}

// Whether only blanks stand before `at` on its line.
constexpr bool starts_line(std::string_view source, size_t at) {
  while (at > 0 && is_blank(source[at - 1])) --at;
  return at == 0 || is_line_break(source[at - 1]);
}

struct source_place {
  uint32_t offset = 0;
  uint32_t line = 1;
  uint32_t column = 1;  // counts characters, not bytes

  friend constexpr bool operator==(const source_place&, const source_place&) = default;
};

inline constexpr source_place nowhere{0, 0, 0};

// Turns offsets into lines and columns, in time proportional to the distance from the last one.
class line_counter {
 public:
  constexpr explicit line_counter(std::string_view source OPSIG_DETAIL_VIEWED)
      : source_(source.data()), size_(source.size()) {}

  constexpr source_place at(size_t offset) {
    if (offset < place_.offset) [[unlikely]]
      rewind(offset);
    uint32_t column = place_.column;
    for (size_t i = place_.offset; i < offset; ++i) {
      if (source_[i] > '\r' || !ends_line(i)) [[likely]] {
        column += (source_[i] & 0xc0) != 0x80 ? 1U : 0U;
      } else {
        ++place_.line;
        column = 1;
      }
    }
    place_ = {static_cast<uint32_t>(offset), place_.line, column};
    return place_;
  }

 private:
  [[nodiscard]] constexpr bool ends_line(size_t i) const {
    return source_[i] == '\n' || (source_[i] == '\r' && (i + 1 == size_ || source_[i + 1] != '\n'));
  }
  constexpr void rewind(size_t offset) {
    bool crossed = false;
    while (place_.offset > offset) {
      --place_.offset;
      if (ends_line(place_.offset)) {
        crossed = true;
        --place_.line;
      }
      if (!crossed && !continues_character(source_[place_.offset])) --place_.column;
    }
    if (!crossed) return;
    while (place_.offset > 0 && !ends_line(place_.offset - 1)) --place_.offset;
    place_.column = 1;
  }

  const char* source_;
  size_t size_;
  source_place place_;
};

}  // namespace detail
}  // namespace opsig::inline v2
