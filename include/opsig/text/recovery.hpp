// Where reading goes on after a syntax error. Brackets decide, and indentation where they are unbalanced.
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
  return source[at] == '"' ? end_of_string(source, at) : source[at] == '#' ? end_of_line(source, at) : at + 1;
}

// Where the statement that starts at `start` ends: at the next one, or at the '}' of its block.
constexpr size_t end_of_broken_statement(std::string_view source, size_t start, size_t error) {
  const size_t indentation = indentation_at(source, start);
  size_t brackets = 0;
  size_t braces = 0;
  bool in_block = false;  // as opposed to a map, whose '{' does not end its line
  for (size_t at = start; at < source.size(); at = after_piece(source, at)) {
    const char c = source[at];
    if (is_blank(c) || is_line_break(c) || c == '#') continue;
    const bool balanced = brackets == 0 && braces == 0;
    const bool closes = c == ')' || c == ']' || c == '}';
    if (at > start && at >= error && ((c == '}' && braces == 0) || (c == ';' && balanced))) return at;
    if (at > start && starts_line(source, at) && end_of_line(source, at) >= error) {
      const size_t own = indentation_at(source, at);
      if (balanced ? at >= error && !closes && c != '{' : !closes && !in_block && own <= indentation) return at;
      if (c == '}' && own < indentation) return at;
    }
    if (c == '(' || c == '[') ++brackets;
    if ((c == ')' || c == ']') && brackets != 0) --brackets;
    if (c == '{' && braces++ == 0) in_block = ends_line_of_code(source, at + 1);
    if (c == '}' && braces != 0 && --braces == 0) in_block = false;
  }
  return source.size();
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
