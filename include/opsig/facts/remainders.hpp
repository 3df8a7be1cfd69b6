// Finds what conditions such as H / 8 == 2*(H / 16) say of a symbol's remainder, by trying each.
#pragma once

#include <opsig/facts/fact_store.hpp>

namespace opsig::detail::reasoning {

inline constexpr int64_t max_period = int64_t{1} << 30;

// Of two periods, where 0 stands for none.
constexpr int64_t common_period(int64_t a, int64_t b) {
  if (a == 0 || b == 0) return 0;
  const int64_t both = a / static_cast<int64_t>(common_divisor(magnitude(a), magnitude(b))) * b;
  return both > max_period ? 0 : both;
}

// Of a polynomial in one symbol; `?` where it has none.
constexpr dim value_at(word_range terms, int64_t at) {
  int64_t value = 0;
  return evaluate(terms, [&](atom) { return at; }, value) ? dim(value) : dim();
}

constexpr int64_t period_of(word_range terms, atom symbol);

// A minimum or maximum repeats if both its sides rise alike.
constexpr int64_t period_of(atom factor, atom symbol) {
  if (factor.kind() == atom_kind::name) return same_words(factor.words(), symbol.words()) ? 1 : 0;
  if (is_extreme(factor)) {
    const int64_t period = common_period(period_of(factor.left(), symbol), period_of(factor.right(), symbol));
    const auto gap_at = [&](int64_t at) { return value_at(factor.left(), at) - value_at(factor.right(), at); };
    return period != 0 && gap_at(period) - gap_at(0) == 0 ? period : 0;
  }
  const int64_t divisor = constant_divisor(factor);
  if (divisor == 0 || divisor > max_period) return 0;
  const int64_t period = period_of(factor.left(), symbol) * divisor;
  return period > max_period ? 0 : period;
}

// A step of the symbol that always changes the polynomial by the same amount; 0 if it has another symbol or no such
// step.
constexpr int64_t period_of(word_range terms, atom symbol) {
  int64_t period = 1;
  for (const term next : terms_of(terms)) {
    if (next.degree() > 1) return 0;
    if (next.degree() == 1) period = common_period(period, period_of(first_atom(next), symbol));
  }
  return period;
}

// A step of the symbol that never changes whether the clause holds, or 0.
constexpr int64_t period_of(clause_view cases, atom symbol) {
  int64_t period = 1;
  for (const literal next : cases.literals()) {
    const int64_t own = period_of(next.terms(), symbol);
    const bool repeats = own != 0 && value_at(next.terms(), own) - value_at(next.terms(), 0) == 0;
    period = repeats ? common_period(period, own) : 0;
  }
  return period;
}

struct congruence {
  int64_t modulus;  // 0 if no value is left
  int64_t remainder;
};

// The narrowest one that holds wherever the known one and the symbol's periodic facts do.
constexpr congruence narrowest_congruence(atom symbol, const fact_store& store) {
  constexpr int64_t max_values_to_try = 256;
  constexpr size_t max_mentions = 32;
  const symbol_facts& known = store.about(symbol);
  int64_t period = known.modulus;
  buffer<fact_id, 8> periodic;
  store.each_mention(symbol, max_mentions, [&](fact_id id) {
    const int64_t longer = common_period(period, period_of(store.clause_of(id), symbol));
    if (longer == 0 || longer / known.modulus > max_values_to_try) return;
    period = longer;
    periodic.push_back(id);
  });

  congruence found{0, 0};
  for (int64_t value = known.remainder; value < period; value += known.modulus) {
    bool may_hold = true;
    for (const fact_id id : periodic)
      may_hold = may_hold && holds_at(store.clause_of(id), [&](atom) { return value; }) != truth::no;
    if (!may_hold) continue;
    if (found.modulus == 0) found = {period, value};
    found.modulus = static_cast<int64_t>(common_divisor(magnitude(found.modulus), magnitude(value - found.remainder)));
  }
  return found;
}

}  // namespace opsig::detail::reasoning
