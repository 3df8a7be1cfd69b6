// Recognises a dim in one symbol that rises in even steps, however it is written: H / 2 - H / 4 is (H + 2) / 4.
#pragma once

#include <opsig/facts/remainders.hpp>

namespace opsig::detail::reasoning {

// Whether it has several unknown terms, or one atom within another.
constexpr bool is_compound(word_range terms) {
  if (!has_one_unknown(terms)) return true;
  const atom lead = first_atom(term{terms.first});
  return lead.kind() != atom_kind::name && !(has_only_symbols(lead.left()) && has_only_symbols(lead.right()));
}

// height*((symbol + shift) / length) + base, if the polynomial equals that over one period, and so everywhere.
// Otherwise `?`.
constexpr dim as_staircase(word_range terms, atom symbol) {
  constexpr int64_t max_values_to_try = 1024;
  constexpr int64_t max_height = int64_t{1} << 40;  // so that nothing below overflows
  const int64_t period = period_of(terms, symbol);
  const dim base = value_at(terms, 0);
  const auto rise_at = [&](int64_t at) { return (value_at(terms, at) - base).value_or(INT64_MAX); };
  if (period == 0 || period > max_values_to_try) return {};

  int64_t first_step = 1;
  while (first_step <= period && rise_at(first_step) == 0) ++first_step;
  if (first_step > period) return base;
  const int64_t height = rise_at(first_step);
  if (magnitude(height) > max_height) return {};
  const int64_t steps = (dim(rise_at(period)) / height).value_or(0);
  if (steps < 1 || period % steps != 0 || first_step > period / steps) return {};

  const int64_t length = period / steps;
  const int64_t shift = length - first_step;
  for (int64_t at = first_step + 1; at <= period; ++at)
    if (rise_at(at) != height * ((at + shift) / length)) return {};
  return (dim_of(symbol) + shift) / length * height + base;
}

}  // namespace opsig::detail::reasoning
