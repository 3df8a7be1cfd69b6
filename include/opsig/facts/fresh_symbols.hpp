// Names for sizes that depend on data: _u1, _u2 and so on.
#pragma once

#include <opsig/facts/terms.hpp>

namespace opsig::detail::reasoning {

inline constexpr size_t max_fresh_number = 99'999'999;  // so that a name fits one word

constexpr dim fresh_symbol(size_t number) { return dim::symbol(to_text("_u", number)); }

inline constexpr int fresh_prefix_shift = 48;

constexpr bool has_fresh_prefix(word w) {
  constexpr word prefix = symbol_word("_u") >> fresh_prefix_shift;
  return w >> fresh_prefix_shift == prefix;
}

// 0 for any other symbol.
constexpr size_t fresh_number(atom symbol) {
  if (!has_fresh_prefix(*symbol.at)) return 0;
  size_t number = 0;
  for (int shift = fresh_prefix_shift - 6; shift >= 0 && bit_field(*symbol.at, shift, 6) != 0; shift -= 6) {
    const char next = symbol_alphabet[bit_field(*symbol.at, shift, 6)];
    if (!is_digit(next) || (number == 0 && next == '0')) return 0;
    number = 10 * number + static_cast<size_t>(next - '0');
  }
  return number;
}

template <class Terms>
constexpr bool has_fresh_symbol(const Terms& terms) {
  return any_symbol(terms, [](atom symbol) { return fresh_number(symbol) != 0; });
}

}  // namespace opsig::detail::reasoning
