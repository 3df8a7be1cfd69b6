// How names are spelt in programs.
#pragma once

#include <opsig/base/text.hpp>

namespace opsig::detail {

enum class keyword : uint8_t { no, use, external, function, returns, constant, raw, none, discard };

constexpr keyword keyword_of(std::string_view word) {
  const char* at = word.data();
  switch (word.size()) {
    case 1:
      return *at == '_' ? keyword::discard : keyword::no;
    case 3:
      return same_bytes(at, "use", 3) ? keyword::use : same_bytes(at, "raw", 3) ? keyword::raw : keyword::no;
    case 4:
      return same_bytes(at, "func", 4) ? keyword::function : same_bytes(at, "none", 4) ? keyword::none : keyword::no;
    case 5:
      return same_bytes(at, "const", 5) ? keyword::constant : keyword::no;
    case 6:
      if (same_bytes(at, "extern", 6)) return keyword::external;
      return same_bytes(at, "return", 6) ? keyword::returns : keyword::no;
    default:
      return keyword::no;
  }
}

constexpr bool is_plain_name(std::string_view name) { return is_dotted_name(name) && keyword_of(name) == keyword::no; }

// Prints the name of a value: x, %return, %"any bytes".
struct value_name {
  std::string_view name;

  constexpr void print(text& out) const {
    if (!is_plain_name(name)) out << '%';
    is_dotted_name(name) ? out << name : out << quoted{name};
  }
};

}  // namespace opsig::detail
