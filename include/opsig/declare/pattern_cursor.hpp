// A cursor over the text of one pattern, which ends with a NUL.
#pragma once

#include <opsig/base/text.hpp>

namespace opsig::detail {

constexpr bool is_space(char c) { return c == ' ' || c == '\n' || c == '\t' || c == '\r'; }
constexpr bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }

// A name in a pattern. It costs constant evaluation far less than a string_view.
struct token {
  const char* at;
  size_t size;

  template <size_t N>
  [[nodiscard]] constexpr bool is(const char (&keyword)[N]) const {
    return size == N - 1 && *at == *keyword && same_bytes(at, keyword, N - 1);
  }
  [[nodiscard]] constexpr std::string_view view() const { return {at, size}; }
  constexpr void print(text& out) const { out << named(view()); }
};

// After a rejection the cursor is at the end of an empty text, so that every loop of the parser stops.
struct pattern_cursor {
  const char* start;
  const char* at;
  text& complaint;
  bool failed = false;

  // The first complaint stands.
  OPSIG_DETAIL_COLD constexpr void reject(std::string_view sentence) {
    if (!failed) complaint << sentence;
    failed = true;
    start = "";
    at = start;
  }
  OPSIG_DETAIL_COLD constexpr void expected(std::string_view what) {
    reject(text("malformed pattern ") << quoted{start} << ": expected " << what << " at column " << at - start + 1);
  }

  // Moves past white space, and gives the character after it.
  constexpr char peek() {
    while (*at <= ' ' && is_space(*at)) ++at;
    return *at;
  }
  constexpr bool accept(char c) {
    if (peek() != c) return false;
    ++at;
    return true;
  }
  constexpr void expect(char c) {
    if (!accept(c)) expected(text() << named({&c, 1}));
  }
  // Whether the name just read goes on after a dot.
  [[nodiscard]] constexpr bool name_continues() const { return *at == '.' && starts_identifier(at[1]); }
  // Moves past the identifier at the cursor; empty where there is none.
  constexpr token identifier() {
    const char* const first = at;
    size_t size = 0;
    if (starts_identifier(*first))
      while (continues_identifier(first[size])) ++size;
    at = first + size;
    return {first, size};
  }
  constexpr token next_identifier() {
    peek();
    return identifier();
  }
};

}  // namespace opsig::detail
