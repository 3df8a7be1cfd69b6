// How names are spelt in programs.
#pragma once

#include <opsig/base/text.hpp>

namespace opsig::detail {

enum class keyword : uint8_t { no, use, external, function, returns, constant, raw, none, discard };

constexpr keyword keyword_of(std::string_view spelling) {
  const char* at = spelling.data();
  switch (spelling.size()) {
    case 1:
      return *at == '_' ? keyword::discard : keyword::no;
    case 3:
      if (same_bytes(at, "use", 3)) return keyword::use;
      return same_bytes(at, "raw", 3) ? keyword::raw : keyword::no;
    case 4:
      if (same_bytes(at, "func", 4)) return keyword::function;
      return same_bytes(at, "none", 4) ? keyword::none : keyword::no;
    case 5:
      return same_bytes(at, "const", 5) ? keyword::constant : keyword::no;
    case 6:
      if (same_bytes(at, "extern", 6)) return keyword::external;
      return same_bytes(at, "return", 6) ? keyword::returns : keyword::no;
    default:
      return keyword::no;
  }
}

// Of the keywords, only `none` and `_` can stand before '='.
constexpr bool is_never_a_target(keyword which) {
  return which != keyword::no && which != keyword::none && which != keyword::discard;
}

constexpr bool is_plain_name(std::string_view name) { return is_dotted_name(name) && keyword_of(name) == keyword::no; }

// Prints `name` as it is where that reads back, and otherwise in quotes.
struct bare_or_quoted {
  std::string_view name;
  bool is_bare;

  constexpr void print(text& out) const {
    if (is_bare)
      out << name;
    else
      out << quoted{name};
  }
};

// Prints the name of a value: x, %return, %"any bytes".
struct value_name {
  std::string_view name;

  constexpr void print(text& out) const {
    if (is_plain_name(name))
      out << name;
    else
      out << '%' << bare_or_quoted{name, is_dotted_name(name)};
  }
};

}  // namespace opsig::detail
