// What to say of a syntax error, and where reading goes on. Brackets decide, and indentation where they are unbalanced.
#pragma once

#include <opsig/text/source.hpp>

namespace opsig::detail {

// Recovery looks no further than this for a line's start or a function's body, which keeps it linear.
inline constexpr size_t recovery_reach = 4096;

constexpr size_t indentation_at(std::string_view source, size_t at) {
  size_t begin = at;
  while (begin > 0 && at - begin < recovery_reach && !is_line_break(source[begin - 1])) --begin;
  size_t end = begin;
  while (end < at && is_blank(source[end])) ++end;
  return end - begin;
}

// Whether only blanks and a comment follow on this line.
constexpr bool ends_line_of_code(std::string_view source, size_t at) {
  while (at < source.size() && is_blank(source[at])) ++at;
  return at == source.size() || source[at] == '#' || is_line_break(source[at]);
}

// Past the string or comment at `at`, or else past one character.
constexpr size_t after_piece(std::string_view source, size_t at) {
  if (source[at] == '"') return end_of_string(source, at);
  if (source[at] == '#') return end_of_line(source, at);
  return at + 1;
}

// What a broken statement has opened so far.
struct open_brackets {
  size_t brackets = 0;
  size_t braces = 0;
  bool in_block = false;  // as opposed to a map, whose '{' does not end its line

  [[nodiscard]] constexpr bool are_balanced() const { return brackets == 0 && braces == 0; }
  constexpr void pass(std::string_view source, size_t at) {
    const char c = source[at];
    if (c == '(' || c == '[') {
      ++brackets;
    } else if ((c == ')' || c == ']') && brackets != 0) {
      --brackets;
    } else if (c == '{') {
      if (braces == 0) in_block = ends_line_of_code(source, at + 1);
      ++braces;
    } else if (c == '}' && braces != 0) {
      --braces;
      if (braces == 0) in_block = false;
    }
  }
};

// Whether the line whose first token is at `at` is no part of a broken statement of this indentation.
constexpr bool starts_next_statement(std::string_view source, size_t at, size_t error, size_t indentation,
                                     const open_brackets& open) {
  const char c = source[at];
  if (c == '}') return indentation_at(source, at) < indentation;
  if (c == ')' || c == ']') return false;
  if (open.are_balanced()) return at >= error && c != '{';
  return !open.in_block && indentation_at(source, at) <= indentation;
}

// Where the statement that starts at `start` ends: at the next one, or at the '}' of its block.
constexpr size_t end_of_broken_statement(std::string_view source, size_t start, size_t error) {
  const size_t indentation = indentation_at(source, start);
  open_brackets open;
  for (size_t at = start; at < source.size(); at = after_piece(source, at)) {
    const char c = source[at];
    if (is_blank(c) || is_line_break(c) || c == '#') continue;
    const bool is_separator = (c == '}' && open.braces == 0) || (c == ';' && open.are_balanced());
    if (at > start && at >= error && is_separator) return at;
    const bool starts_later_line = at > start && starts_line(source, at) && end_of_line(source, at) >= error;
    if (starts_later_line && starts_next_statement(source, at, error, indentation, open)) return at;
    open.pass(source, at);
  }
  return source.size();
}

// For habits of other languages, and for what word processors put into text. `rest` starts at the error.
constexpr void advise_on_syntax(std::string_view rest, diagnostic& error) {
  if (rest.starts_with("//") || rest.starts_with("/*")) error.noting("a comment starts with #");
  if (!rest.empty() && static_cast<uint8_t>(rest[0]) >= 0x80 && error.note().empty())
    error.noting("this character is not ASCII, so it can stand only in a string or a comment");
}

// The '{' of the function whose head has an error, or 0.
constexpr size_t body_of_broken_head(std::string_view source, size_t error) {
  for (size_t at = error; at < source.size() && at - error < recovery_reach; at = after_piece(source, at)) {
    if (source[at] == '{' && ends_line_of_code(source, at + 1)) return at;
    if (source[at] == '=' || ((source[at] == '}' || source.substr(at, 5) == "func ") && starts_line(source, at))) break;
  }
  return 0;
}

}  // namespace opsig::detail
