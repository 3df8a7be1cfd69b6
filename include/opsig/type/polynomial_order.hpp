// What can be proved about the size of a polynomial when every symbol is at least 0.
#pragma once

#include <opsig/type/polynomial.hpp>

namespace opsig::detail {

// INT64_MIN as `low` and INT64_MAX as `high` mean "no bound".
struct interval {
  int64_t low = INT64_MIN;
  int64_t high = INT64_MAX;
};

constexpr bool is_unbounded(int64_t bound) { return bound == INT64_MIN || bound == INT64_MAX; }

constexpr int64_t bound_product(int64_t a, int64_t b) {
  int64_t product = 0;
  if (a == 0 || b == 0 || (!is_unbounded(a) && !is_unbounded(b) && checked_mul(a, b, product))) return product;
  return (a < 0) != (b < 0) ? INT64_MIN : INT64_MAX;
}

constexpr interval operator*(interval a, interval b) {
  const int64_t corners[] = {bound_product(a.low, b.low), bound_product(a.low, b.high), bound_product(a.high, b.low),
                             bound_product(a.high, b.high)};
  interval out{INT64_MAX, INT64_MIN};
  for (const int64_t corner : corners) {
    if (corner < out.low) out.low = corner;
    if (corner > out.high) out.high = corner;
  }
  return out;
}

constexpr interval operator+(interval a, interval b) {
  interval out;
  if (a.low == INT64_MIN || b.low == INT64_MIN || !checked_add(a.low, b.low, out.low)) out.low = INT64_MIN;
  if (a.high == INT64_MAX || b.high == INT64_MAX || !checked_add(a.high, b.high, out.high)) out.high = INT64_MAX;
  return out;
}

// The range of a symbol of which nothing is known.
struct any_size {
  [[nodiscard]] static constexpr interval range_of(atom /*symbol*/) { return {0, INT64_MAX}; }
};

template <class Symbols = any_size>
constexpr interval bounds(word_range terms, const Symbols& symbols = {});

template <class Symbols>
constexpr interval bounds(atom factor, const Symbols& symbols) {
  if (factor.kind() == atom_kind::name) return symbols.range_of(factor);
  const interval a = bounds(factor.left(), symbols);
  const interval b = bounds(factor.right(), symbols);
  if (factor.kind() == atom_kind::minimum) return {a.low < b.low ? a.low : b.low, a.high < b.high ? a.high : b.high};
  if (factor.kind() == atom_kind::maximum) return {a.low > b.low ? a.low : b.low, a.high > b.high ? a.high : b.high};
  if (b.low < 0) return {};
  if (b.low == b.high && b.low != 0 && b.low != INT64_MAX)
    return {a.low == INT64_MIN ? a.low : floor_quotient(a.low, b.low),
            a.high == INT64_MAX ? a.high : floor_quotient(a.high, b.low)};
  return {a.low < 0 ? a.low : 0, a.high > 0 ? a.high : 0};
}

template <class Symbols>
constexpr interval bounds(word_range terms, const Symbols& symbols) {
  interval sum{0, 0};
  each_term(terms, [&](term t) {
    interval product{t.coefficient(), t.coefficient()};
    each_atom(t.factors(), [&](atom factor) { product = product * bounds(factor, symbols); });
    sum = sum + product;
  });
  return sum;
}

// Whether a <= b under every binding. `effort` bounds how deep it looks into min and max.
constexpr bool never_above(word_range a, word_range b, int effort = 3) {
  // Every dimension fits 64 bits, so the extremes that mean "to the end" in a slice compare with anything.
  if ((is_constant(b) && constant_term(b) == INT64_MAX) || (is_constant(a) && constant_term(a) == INT64_MIN))
    return true;
  const polynomial gap = difference(b, a);
  if (!gap.lost() && bounds(gap.view()).low >= 0) return true;
  if (effort == 0) return false;
  if (is_lone_atom(a) && lone_atom(a).kind() == atom_kind::minimum &&
      (never_above(lone_atom(a).left(), b, effort - 1) || never_above(lone_atom(a).right(), b, effort - 1)))
    return true;
  return is_lone_atom(b) && lone_atom(b).kind() == atom_kind::maximum &&
         (never_above(a, lone_atom(b).left(), effort - 1) || never_above(a, lone_atom(b).right(), effort - 1));
}

// Whether a != b under every binding: by size (K and K + 1) or by divisibility (2*K and 2*L + 1).
constexpr bool never_equal(word_range a, word_range b) {
  const polynomial gap = difference(a, b);
  if (gap.lost() || gap.view().empty()) return false;
  const interval range = bounds(gap.view());
  if (range.low > 0 || range.high < 0) return true;
  uint64_t step = 0;
  each_term(gap.view(), [&](term t) {
    if (t.degree() != 0) step = common_divisor(step, magnitude(t.coefficient()));
  });
  return step == 0 || magnitude(constant_term(gap.view())) % step != 0;
}

constexpr polynomial extreme(atom_kind kind, word_range a, word_range b) {
  if (never_above(a, b)) return polynomial(kind == atom_kind::minimum ? a : b);
  if (never_above(b, a)) return polynomial(kind == atom_kind::minimum ? b : a);
  const bool swap = is_constant(a) || (!is_constant(b) && compare_words(a, b) > 0);
  polynomial out;
  out.add_atom(kind, swap ? b : a, swap ? a : b);
  return out;
}

}  // namespace opsig::detail
