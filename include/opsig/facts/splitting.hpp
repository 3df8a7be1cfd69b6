// Rewrites a clause as simpler ones that mean the same, so that what is learnt becomes ranges and equalities.
#pragma once

#include <opsig/facts/fact_store.hpp>

namespace opsig::detail::reasoning {

// The clauses that take the place of one. Each is made of that one's other literals and some new ones.
class clause_splitter {
 public:
  constexpr explicit clause_splitter(const fact_store& store OPSIG_DETAIL_VIEWED) : store_(store) {}

  // False if no literal has a simpler form.
  constexpr bool split(clause_view cases) {
    for (const literal next : cases.literals()) {
      others_ = without(cases, next);
      parts_.truncate(0);
      is_lost_ = false;
      const bool has_parts = split_extreme(next) || split_quotient(next) || split_product(next) || split_factor(next);
      if (has_parts && !is_lost_) return true;
    }
    return false;
  }
  [[nodiscard]] constexpr const clause_list& parts() const OPSIG_DETAIL_VIEWED { return parts_; }

 private:
  constexpr void add_part(const clause& part) {
    is_lost_ = is_lost_ || part.is_vague();
    parts_.add_if_plain(part);
  }
  constexpr void add_part(const dim& value, sign_test test) {
    clause part = others_;
    part.add(value, test);
    add_part(part);
  }
  constexpr void add_part(const dim& first, const dim& second, sign_test test) {
    clause part = others_;
    part.add(first, test);
    part.add(second, test);
    add_part(part);
  }

  constexpr bool split_extreme(literal whole) {
    if (whole.test() == sign_test::not_zero) return false;
    for (const term next : terms_of(whole.terms())) {
      if (next.degree() != 1 || !is_extreme(first_atom(next))) continue;
      const atom extreme = first_atom(next);
      const dim rest = whole.value() - dim_of_term(next.coefficient(), next.factors());
      const dim first = dim_of(extreme.left()) * next.coefficient() + rest;
      const dim second = dim_of(extreme.right()) * next.coefficient() + rest;
      const bool is_least = (extreme.kind() == atom_kind::minimum) == (next.coefficient() > 0);
      if (whole.test() == sign_test::zero)
        add_least_is_zero(is_least ? first : -first, is_least ? second : -second);
      else if (is_least)
        add_both(first, second);
      else
        add_either(first, second);
      return true;
    }
    return false;
  }
  constexpr void add_least_is_zero(const dim& first, const dim& second) {
    add_both(first, second);
    add_part(first, second, sign_test::zero);
  }
  // The engine states `==` and `!=` inside a condition as such pairs.
  constexpr void add_both(const dim& first, const dim& second) {
    if (first + second == 0) return add_part(first, sign_test::zero);
    add_part(first, sign_test::not_negative);
    add_part(second, sign_test::not_negative);
  }
  constexpr void add_either(const dim& first, const dim& second) {
    if (first + second == -2) return add_part(first + 1, sign_test::not_zero);
    add_part(first, second, sign_test::not_negative);
  }

  // H / 4 >= 2 means H >= 8.
  constexpr bool split_quotient(literal whole) {
    const term lead{whole.terms().first};
    if (!has_one_unknown(whole.terms()) || lead.degree() != 1) return false;
    const int64_t divisor = constant_divisor(first_atom(lead));
    const bool would_multiply_clauses = whole.test() == sign_test::zero && !others_.view().is_false();
    if (divisor == 0 || whole.test() == sign_test::not_zero || would_multiply_clauses) return false;
    // In lowest terms the coefficient is 1 or -1.
    const dim edge = dim(constant_term(whole.terms())) * -lead.coefficient();
    const dim remainder = dim_of(first_atom(lead).left()) - edge * divisor;
    const bool is_equality = whole.test() == sign_test::zero;
    if (is_equality || lead.coefficient() > 0) add_part(remainder, sign_test::not_negative);
    if (is_equality || lead.coefficient() < 0) add_part(dim(divisor - 1) - remainder, sign_test::not_negative);
    return true;
  }

  // B*S >= 1 means B >= 1 and S >= 1.
  constexpr bool split_product(literal whole) {
    const term lead{whole.terms().first};
    const bool says_positive = whole.test() == sign_test::not_negative && has_one_unknown(whole.terms()) &&
                               lead.coefficient() == 1 && constant_term(whole.terms()) == -1;
    if (!says_positive || lead.degree() < 2) return false;
    for (const atom factor : atoms_of(lead.factors()))
      if (bounds(factor, store_).low < 0) return false;
    for (const atom factor : atoms_of(lead.factors())) add_part(dim_of(factor) - 1, sign_test::not_negative);
    return true;
  }

  // B*X == B*Y means B == 0 or X == Y.
  constexpr bool split_factor(literal whole) {
    const term lead{whole.terms().first};
    if (lead.degree() < 2) return false;
    for (const atom factor : atoms_of(lead.factors())) {
      const polynomial rest = divide_exactly(whole.terms(), polynomial_of(dim_of(factor)).view());
      if (rest.lost() || bounds(factor, store_).low < 0) continue;
      clause part = others_;
      if (whole.test() == sign_test::not_zero)
        add_part(dim_of(factor), sign_test::not_zero);
      else
        part.add(dim_of(factor), sign_test::zero);
      part.add(dim_of(rest), whole.test());
      add_part(part);
      return true;
    }
    return false;
  }

  const fact_store& store_;
  clause others_;
  clause_list parts_;
  bool is_lost_ = false;
};

}  // namespace opsig::detail::reasoning
