// How a person would write a clause: "H % 32 == 0", "A <= B", "N == 1 || N == M".
#pragma once

#include <opsig/facts/assumptions.hpp>
#include <opsig/facts/clause.hpp>

namespace opsig::detail::reasoning {

constexpr relation relation_to_zero(sign_test test) {
  if (test == sign_test::not_negative) return relation::greater_equal;
  return test == sign_test::zero ? relation::equal : relation::not_equal;
}

// Of `left + constant` tested against `right`, where neither side has a number.
constexpr assumption balanced(const dim& left, int64_t constant, sign_test test, const dim& right) {
  const bool is_order = test == sign_test::not_negative;
  if (left == 0) return {right, is_order ? relation::less_equal : relation_to_zero(test), constant};
  if (right == 0) return {left, relation_to_zero(test), -dim(constant)};
  if (is_order && constant == -1) return {right, relation::less, left};
  if (is_order)
    return {constant < 0 ? right - constant : right, relation::less_equal, constant < 0 ? left : left + constant};
  if (constant > 0) return {right, relation_to_zero(test), left + constant};
  const bool right_is_shorter = constant == 0 && polynomial_of(right).view().size() < polynomial_of(left).view().size();
  if (right_is_shorter) return {right, relation_to_zero(test), left};
  return {left, relation_to_zero(test), right - constant};
}

// With no minus sign on either side.
constexpr assumption as_assumption(literal one) {
  dim added = 0;
  dim subtracted = 0;
  for (const term next : terms_of(one.terms())) {
    if (next.degree() == 0) continue;
    const dim value = dim_of_term(next.coefficient(), next.factors());
    if (next.coefficient() > 0)
      added += value;
    else
      subtracted -= value;
  }
  assumption plain = balanced(added, constant_term(one.terms()), one.test(), subtracted);
  if (plain.left.is_known() && plain.right.is_known()) return plain;
  return {one.value(), relation_to_zero(one.test()), 0};
}

// A dim has no remainders, only the quotients that they are made of. False unless the literal tests one against a
// number.
constexpr bool print_as_remainder(text& out, literal one, atom quotient) {
  const dim remainder = dim_of(quotient.left()) - dim_of(quotient.right()) * dim_of(quotient);
  const dim above = one.value() - remainder;
  const dim below = one.value() + remainder;
  if (!above.is_constant() && !below.is_constant()) return false;
  const bool is_upper_bound = below.is_constant() && one.test() == sign_test::not_negative;
  print_division_operand(out, quotient.left(), false);
  out << " % ";
  print_division_operand(out, quotient.right(), true);
  out << ' ' << spelling(is_upper_bound ? relation::less_equal : relation_to_zero(one.test())) << ' ';
  out << (below.is_constant() ? below : -above);
  return true;
}

constexpr void print_literal(text& out, literal one) {
  for (const term next : terms_of(one.terms()))
    for (const atom factor : atoms_of(next.factors()))
      if (factor.kind() == atom_kind::quotient && print_as_remainder(out, one, factor)) return;
  out << as_assumption(one);
}

OPSIG_DETAIL_COLD constexpr text spelling_of(clause_view cases) {
  text out;
  if (cases.is_false()) out << "0 == 1";
  separator between(" || ");
  for (const literal next : cases.literals()) print_literal(out << between(), next);
  return out;
}

}  // namespace opsig::detail::reasoning
