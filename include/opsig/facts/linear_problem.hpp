// Turns clauses into linear constraints, in which each product of atoms is one unknown, and searches their cases.
#pragma once

#include <opsig/facts/fact_store.hpp>
#include <opsig/facts/linear_system.hpp>

namespace opsig::detail::reasoning {

class linear_problem {
 public:
  constexpr explicit linear_problem(const fact_store& store OPSIG_DETAIL_VIEWED) : store_(store) {}

  // Also adds what is true of its atoms. A clause for whose unknowns there is no room is left out.
  constexpr void add(clause_view cases) {
    admit(cases);
    for (; described_ != unknowns_.size(); ++described_) describe(copy_of_unknown(described_).view());
  }

  // From A <= B follows A*C <= B*C, which is linear again where A*C is an unknown. False if nothing follows.
  constexpr bool add_products() {
    clause_list sources = singles_;
    for (const clause_view choice : choices_.all())
      if (choice.is_single()) sources.add(choice);
    for (size_t i = 0; i != unknowns_.size(); ++i) {
      const monomial_builder product = copy_of_unknown(i);
      if (product.view().degree < 2) continue;
      for (const clause_view source : sources.all()) multiply_towards(product.view(), source.front());
      for (const atom factor : atoms_of(product.view())) split_at_zero(product.view(), factor);
    }
    return products_ != 0;
  }

  [[nodiscard]] constexpr bool has_no_solution(step_budget& steps) const {
    linear_system system(unknowns_.size());
    for (const clause_view single : singles_.all()) add_row(system, single.front());
    return refutes_every_case(system, 0, steps);
  }

 private:
  static constexpr size_t max_products = 24;

  struct unknown {
    uint32_t offset;
    uint32_t size;
    uint32_t degree;
  };

  [[nodiscard]] constexpr monomial unknown_at(size_t i) const {
    const word* const first = atoms_.data() + unknowns_[i].offset;
    return {{first, first + unknowns_[i].size}, unknowns_[i].degree};
  }
  // One that stays valid while more are added.
  [[nodiscard]] constexpr monomial_builder copy_of_unknown(size_t i) const {
    monomial_builder copy;
    for (const atom factor : atoms_of(unknown_at(i))) copy.append(factor);
    return copy;
  }
  [[nodiscard]] constexpr size_t column_of(const monomial& product) const {
    size_t column = 0;
    while (column != unknowns_.size() && !same_words(unknown_at(column).atoms, product.atoms)) ++column;
    return column;
  }
  constexpr void add_unknowns(word_range terms) {
    for (const term next : terms_of(terms)) {
      const monomial product = next.factors();
      if (product.degree == 0 || column_of(product) != unknowns_.size()) continue;
      unknowns_.push_back({static_cast<uint32_t>(atoms_.size()), static_cast<uint32_t>(product.atoms.size()),
                           static_cast<uint32_t>(product.degree)});
      atoms_.append(product.atoms.first, product.atoms.size());
    }
  }
  constexpr void admit(clause_view cases) {
    const size_t before = unknowns_.size();
    for (const literal next : cases.literals()) add_unknowns(next.terms());
    if (unknowns_.size() > max_unknowns) return unknowns_.truncate(before);
    const bool is_one_row = cases.is_single() && cases.front().test() != sign_test::not_zero;
    (is_one_row ? singles_ : choices_).add(cases);
  }

  // a*x + b*y + constant
  static constexpr polynomial sum_of(int64_t a, word_range x, int64_t b, word_range y, int64_t constant) {
    polynomial sum;
    sum.add(x, a);
    sum.add(y, b);
    sum.add_constant(constant);
    return sum;
  }
  static constexpr polynomial sum_of(int64_t a, word_range x, int64_t constant) { return sum_of(a, x, 0, x, constant); }
  static constexpr polynomial as_polynomial(const monomial& product) {
    polynomial single;
    single.add_term(1, product);
    return single;
  }
  // At least one of them is not negative.
  template <class... Margins>
  constexpr void admit_either(const Margins&... margins) {
    if ((margins.lost() || ...)) return;
    clause cases;
    (cases.add_as_is(margins.view(), sign_test::not_negative), ...);
    admit(cases.view());
  }

  constexpr void describe(const monomial& product) {
    const polynomial self = as_polynomial(product);
    const atom first{product.atoms.first};
    if (product.degree != 1 || constant_divisor(first) == 0) describe_range(self.view());
    if (product.degree != 1) return describe_factors(product);
    if (first.kind() == atom_kind::quotient) describe_quotient(first, self.view());
    if (is_extreme(first)) describe_extreme(first, self.view());
  }
  constexpr void describe_range(word_range self) {
    const interval range = bounds(self, store_);
    if (!is_unbounded(range.low)) admit_either(sum_of(1, self, -range.low));
    if (!is_unbounded(range.high)) admit_either(sum_of(-1, self, range.high));
  }
  constexpr void describe_factors(const monomial& product) {
    for (const atom factor : atoms_of(product)) {
      if (unknowns_.size() != max_unknowns) add_unknowns(as_polynomial({factor.words(), 1}).view());
    }
    const atom first{product.atoms.first};
    const bool is_square = product.degree == 2 && same_words(first.words(), {past(first), product.atoms.last});
    if (is_square) admit_either(difference(as_polynomial(product).view(), as_polynomial({first.words(), 1}).view()));
  }
  // The remainder lies below the divisor, where that is positive.
  constexpr void describe_quotient(atom quotient, word_range self) {
    const polynomial whole = multiply(quotient.right(), self);
    const polynomial remainder = difference(quotient.left(), whole.view());
    if (whole.lost() || remainder.lost()) return;
    const polynomial room = sum_of(1, quotient.right(), -1, remainder.view(), -1);
    if (bounds(quotient.right(), store_).low > 0) {
      admit_either(remainder);
      admit_either(room);
    } else {
      const polynomial not_positive = sum_of(-1, quotient.right(), 0);
      admit_either(not_positive, remainder);
      admit_either(not_positive, room);
    }
  }
  // It is beyond neither side, and reaches one.
  constexpr void describe_extreme(atom extreme, word_range self) {
    const int64_t sign = extreme.kind() == atom_kind::maximum ? 1 : -1;
    admit_either(sum_of(sign, self, -sign, extreme.left(), 0));
    admit_either(sum_of(sign, self, -sign, extreme.right(), 0));
    admit_either(sum_of(-sign, self, sign, extreme.left(), 0), sum_of(-sign, self, sign, extreme.right(), 0));
  }

  // Multiplies the literal by what turns one of its highest terms into `product`.
  constexpr void multiply_towards(const monomial& product, literal source) {
    const size_t degree = term{source.terms().first}.degree();
    for (const term next : terms_of(source.terms())) {
      if (next.degree() != degree || degree >= product.degree || !divides(next.factors(), product)) continue;
      const polynomial factor = as_polynomial(merge_monomials(product, next.factors(), merge_mode::difference).view());
      const interval range = bounds(factor.view(), store_);
      if (source.test() == sign_test::zero) add_product(source, factor);
      if (source.test() == sign_test::not_zero) add_multiple(source.terms(), factor);
      if (source.test() != sign_test::not_negative) continue;
      if (!is_unbounded(range.low)) add_product(source, sum_of(1, factor.view(), -range.low));
      if (!is_unbounded(range.high)) add_product(source, sum_of(-1, factor.view(), range.high));
    }
  }
  // A multiple other than 0 is at least as far from 0 as its factor.
  constexpr void add_multiple(word_range times, const polynomial& factor) {
    const polynomial product = multiply(times, factor.view());
    if (products_ >= max_products || product.lost()) return;
    ++products_;
    admit_either(sum_of(1, product.view(), -1, factor.view(), 0), sum_of(-1, product.view(), -1, factor.view(), 0));
  }
  // Where a factor can be 0, the product is either 0 or at least the other factors.
  constexpr void split_at_zero(const monomial& product, atom factor) {
    const polynomial whole = as_polynomial(product);
    const polynomial part = as_polynomial({factor.words(), 1});
    const polynomial rest = as_polynomial(merge_monomials(product, {factor.words(), 1}, merge_mode::difference).view());
    if (products_ >= max_products || bounds(part.view(), store_).low != 0 || bounds(rest.view(), store_).low < 0)
      return;
    ++products_;
    admit_either(sum_of(1, part.view(), -1), sum_of(-1, whole.view(), 0));
    admit_either(sum_of(-1, part.view(), 0), difference(whole.view(), rest.view()));
  }
  constexpr void add_product(literal source, const polynomial& factor) {
    if (products_ >= max_products || factor.lost()) return;
    const polynomial product = multiply(source.terms(), factor.view());
    if (product.lost()) return;
    clause single;
    single.add_as_is(product.view(), source.test());
    if (singles_.contains(single.view())) return;
    ++products_;
    add(single.view());
  }

  // The polynomial lies in `range`.
  constexpr void add_row(linear_system& system, word_range terms, interval range) const {
    int64_t weights[max_unknowns]{};
    for (const term next : terms_of(terms)) {
      if (next.degree() == 0)
        range = range + interval{next.coefficient(), next.coefficient()} * interval{-1, -1};
      else
        weights[column_of(next.factors())] = next.coefficient();
    }
    if (!is_unbounded(constant_term(terms))) system.add(weights, range);
  }
  constexpr void add_row(linear_system& system, literal one) const {
    add_row(system, one.terms(), {0, one.test() == sign_test::zero ? 0 : INT64_MAX});
  }

  // With the choices from `offset` on still to be made.
  constexpr bool refutes_every_case(const linear_system& system, size_t offset, step_budget& steps) const {
    if (system.has_no_solution(steps)) return true;
    if (offset == choices_.word_count() || steps.is_spent()) return false;
    const clause_view choice = choices_.at(offset);
    const auto refutes = [&](literal one, interval range) {
      linear_system narrower = system;
      add_row(narrower, one.terms(), range);
      return refutes_every_case(narrower, offset + choice.words().size(), steps);
    };
    for (const literal next : choice.literals()) {
      const bool is_refuted = next.test() == sign_test::not_zero
                                  ? refutes(next, {1, INT64_MAX}) && refutes(next, {INT64_MIN, -1})
                                  : refutes(next, {0, next.test() == sign_test::zero ? 0 : INT64_MAX});
      if (!is_refuted) return false;
    }
    return true;
  }

  const fact_store& store_;
  buffer<word, 48> atoms_;
  buffer<unknown, 16> unknowns_;
  size_t described_ = 0;
  size_t products_ = 0;
  clause_list singles_;
  clause_list choices_;
};

}  // namespace opsig::detail::reasoning
