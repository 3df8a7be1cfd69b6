// A string literal as a template argument.
#pragma once

#include <opsig/base/config.hpp>
#include <string_view>

namespace opsig::inline v2 {

// A string that can be a template argument.
template <size_t N>
struct fixed_string {
  // The characters and a final zero.
  char chars[N]{};

  // From a string literal.
  constexpr fixed_string(const char (&literal)[N]) : fixed_string(std::string_view(literal, N - 1)) {}
  // `content` has N - 1 characters.
  constexpr explicit fixed_string(std::string_view content) {
    for (size_t i = 0; i + 1 < N; ++i) chars[i] = content[i];
    chars[N - 1] = '\0';  // Clang prints the array as a string only if this is assigned
  }

  // The characters without the final zero.
  [[nodiscard]] constexpr std::string_view view() const OPSIG_DETAIL_VIEWED { return {chars, N - 1}; }
};

}  // namespace opsig::inline v2
