// Floor division of polynomials: exact cancellation where possible, a reduced quotient atom otherwise.
#pragma once

#include <opsig/type/polynomial.hpp>

namespace opsig::detail {

constexpr polynomial divide_by_constant(word_range top, int64_t divisor);

// (inner / a + k) / b is (inner + k*a) / (a*b), so strided layers fold into one quotient.
constexpr bool add_nested_quotient(polynomial& out, word_range top, int64_t divisor) {
  const term lead{top.first};
  const atom inner{lead.at + 2};
  if (lead.coefficient() != 1 || lead.degree() != 1 || !is_constant({lead.end(), top.last})) return false;
  if (inner.kind() != atom_kind::quotient || !is_constant(inner.right())) return false;
  int64_t shift = 0;
  int64_t both = 0;
  const int64_t inner_divisor = constant_term(inner.right());
  if (!checked_mul(constant_term(top), inner_divisor, shift) || !checked_mul(inner_divisor, divisor, both))
    return false;
  polynomial shifted(inner.left());
  shifted.add_constant(shift);
  if (shifted.lost()) return false;
  const polynomial folded = divide_by_constant(shifted.view(), both);
  if (folded.lost()) return false;
  out.add(folded.view());
  return true;
}

// `divisor` is positive. What stays under the bar has coefficients in [0, divisor) and no common factor with it.
constexpr polynomial divide_by_constant(word_range top, int64_t divisor) {
  polynomial out;
  auto shared = static_cast<uint64_t>(divisor);
  each_term(top, [&](term t) {
    out.add_term(floor_quotient(t.coefficient(), divisor), t.factors());
    if (t.degree() != 0) shared = common_divisor(shared, magnitude(floor_remainder(t.coefficient(), divisor)));
  });
  const auto factor = static_cast<int64_t>(shared);
  if (factor == divisor) return out;
  polynomial rest;
  each_term(top, [&](term t) { rest.add_term(floor_remainder(t.coefficient(), divisor) / factor, t.factors()); });
  if (add_nested_quotient(out, rest.view(), divisor / factor)) return out;
  polynomial bottom;
  bottom.add_constant(divisor / factor);
  out.add_atom(atom_kind::quotient, rest.view(), bottom.view());
  return out;
}

// Long division; lost unless it leaves no remainder.
constexpr polynomial divide_exactly(word_range top, word_range bottom) {
  const term divisor{bottom.first};
  polynomial out;
  polynomial rest(top);
  while (!rest.view().empty() && !rest.lost() && !out.lost()) {
    const term lead{rest.view().first};
    const monomial_builder factors = merge_monomials(lead.factors(), divisor.factors(), merge_mode::difference);
    if (factors.view().degree + divisor.degree() != lead.degree() || lead.coefficient() == INT64_MIN ||
        lead.coefficient() % divisor.coefficient() != 0)
      break;
    const int64_t coefficient = lead.coefficient() / divisor.coefficient();
    out.add_term(coefficient, factors.view());
    rest.add_product(bottom, -coefficient, factors.view());
  }
  if (!rest.view().empty() || rest.lost()) out.lose();
  return out;
}

// `bottom` is not the zero polynomial. The result holds wherever its value is not zero.
constexpr polynomial divide(word_range top, word_range bottom) {
  if (is_constant(bottom) && bottom.first[0] > 0) return divide_by_constant(top, bottom.first[0]);
  polynomial out = divide_exactly(top, bottom);
  if (!out.lost()) return out;

  monomial_builder shared =
      merge_monomials(term{bottom.first}.factors(), term{bottom.first}.factors(), merge_mode::shared);
  uint64_t factor = 0;
  const auto narrow = [&](term t) {
    shared = merge_monomials(shared.view(), t.factors(), merge_mode::shared);
    factor = common_divisor(factor, magnitude(t.coefficient()));
  };
  each_term(top, narrow);
  each_term(bottom, narrow);
  if (factor > INT64_MAX) return out;
  polynomial common;
  common.add_term(static_cast<int64_t>(factor) * (bottom.first[0] < 0 ? -1 : 1), shared.view());
  const polynomial numerator = divide_exactly(top, common.view());
  const polynomial denominator = divide_exactly(bottom, common.view());
  if (numerator.lost() || denominator.lost()) return out;
  if (is_constant(denominator.view())) return divide_by_constant(numerator.view(), constant_term(denominator.view()));
  out = polynomial();
  out.add_atom(atom_kind::quotient, numerator.view(), denominator.view());
  return out;
}

}  // namespace opsig::detail
