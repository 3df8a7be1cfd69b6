// A string literal as a template argument.
#pragma once

#include <opsig/base/config.hpp>
#include <string_view>

namespace opsig::inline v2 {

template <size_t N>
struct fixed_string {
  char chars[N]{};

  constexpr fixed_string(const char (&literal)[N]) : fixed_string(std::string_view(literal, N - 1)) {}
  // `content` has N - 1 characters.
  constexpr explicit fixed_string(std::string_view content) {
    for (size_t i = 0; i + 1 < N; ++i) chars[i] = content[i];
    chars[N - 1] = '\0';  // Clang prints the array as a string only if this is assigned
  }

  [[nodiscard]] constexpr std::string_view view() const OPSIG_DETAIL_VIEWED { return {chars, N - 1}; }
};

}  // namespace opsig::inline v2
