// Gives a dim the shortest form that the facts allow, in the symbols that it has.
#pragma once

#include <opsig/facts/prover.hpp>
#include <opsig/facts/staircase.hpp>

namespace opsig::detail::reasoning {

constexpr size_t word_count(const dim& size) { return size.is_known() ? polynomial_of(size).view().size() : SIZE_MAX; }

class simplifier {
 public:
  constexpr explicit simplifier(const fact_store& store OPSIG_DETAIL_VIEWED) : store_(store) {}

  [[nodiscard]] constexpr dim operator()(const dim& size) const {
    if (size.is_constant() || !size.is_known()) return size;
    return (*this)(polynomial_of(size).view());
  }
  [[nodiscard]] OPSIG_DETAIL_NOINLINE constexpr dim operator()(word_range terms) const {
    if (has_only_symbols(terms)) return dim_of(terms);
    dim size = map_atoms(terms, [&](atom factor) { return resolved(factor); });
    if (!size.is_known()) return dim_of(terms);
    size = with_extremes_cancelled(size);
    size = with_plain_quotients(size);
    size = as_staircase_if_shorter(size);
    size = with_multiples_folded(size);
    return shortened_by_equalities(size);
  }

 private:
  [[nodiscard]] constexpr bool is_not_negative(const dim& value) const {
    if (!value.is_known()) return false;
    return prover(store_).proves(with_definitions(polynomial_of(value).view(), store_), sign_test::not_negative);
  }

  [[nodiscard]] constexpr dim resolved(atom factor) const {
    if (factor.kind() == atom_kind::name) return dim_of(factor);
    const dim left = (*this)(factor.left());
    const dim right = (*this)(factor.right());
    if (factor.kind() == atom_kind::quotient) return quotient_of(left, right);
    const bool is_minimum = factor.kind() == atom_kind::minimum;
    if (is_not_negative(right - left)) return is_minimum ? left : right;
    if (is_not_negative(left - right)) return is_minimum ? right : left;
    return is_minimum ? (min)(left, right) : (max)(left, right);
  }
  [[nodiscard]] constexpr dim quotient_of(const dim& top, const dim& bottom) const {
    const dim quotient = top / bottom;
    if (quotient.is_constant() || !quotient.is_known()) return quotient;
    const interval range = bounds(polynomial_of(quotient).view(), store_);
    if (range.low == range.high && !is_unbounded(range.low)) return range.low;
    const bool is_zero = !bottom.is_constant() && is_not_negative(bottom - top - 1) && is_not_negative(top);
    return is_zero ? dim(0) : quotient;
  }

  // Each minimum and maximum is written with min(gap, 0), in which min(N, 2) + max(N - 2, 0) cancels to N.
  static constexpr dim with_extremes_cancelled(const dim& size) {
    const polynomial terms = polynomial_of(size);
    size_t extremes = 0;
    for (const term next : terms_of(terms.view()))
      for (const atom factor : atoms_of(next.factors())) extremes += is_extreme(factor) ? 1U : 0U;
    if (extremes < 2) return size;
    const dim other = map_atoms(terms.view(), [](atom factor) { return by_its_gap(factor); });
    return word_count(other) < terms.view().size() ? other : size;
  }
  static constexpr dim by_its_gap(atom factor) {
    if (!is_extreme(factor)) return dim_of(factor);
    const polynomial gap = difference(factor.left(), factor.right());
    const bool is_in_order = gap.view().empty() || term{gap.view().first}.coefficient() > 0;
    const dim first = dim_of(is_in_order ? factor.left() : factor.right());
    const dim second = dim_of(is_in_order ? factor.right() : factor.left());
    const dim shortfall = (min)(first - second, 0);
    return factor.kind() == atom_kind::minimum ? second + shortfall : first - shortfall;
  }

  static constexpr dim as_staircase_if_shorter(const dim& size) {
    const polynomial terms = polynomial_of(size);
    if (size.is_constant() || !is_compound(terms.view())) return size;
    const dim other = as_staircase(terms.view(), first_symbol(terms.view()));
    return word_count(other) < terms.view().size() ? other : size;
  }

  // A quotient that rounds down is the negative of one that rounds up, so H - 3*H / 4 is also (H + 3) / 4.
  static constexpr dim with_plain_quotients(const dim& size) {
    const polynomial terms = polynomial_of(size);
    dim best = size;
    for (const term next : terms_of(terms.view())) {
      for (const atom quotient : atoms_of(next.factors())) {
        const int64_t divisor = constant_divisor(quotient);
        if (divisor == 0) continue;
        const int64_t lead = term{quotient.left().first}.coefficient();
        if (lead < divisor - lead || (lead == divisor - lead && is_single_term(terms.view()))) continue;
        const dim other = with_mirrored(best, quotient);
        const bool is_plainer = lead > divisor - lead ? other.is_known() : word_count(other) < word_count(best);
        if (is_plainer) best = other;
      }
    }
    return best;
  }
  static constexpr dim with_mirrored(const dim& size, atom quotient) {
    const dim mirrored = -ceil_div(-dim_of(quotient.left()), constant_divisor(quotient));
    return map_atoms(polynomial_of(size).view(), [&](atom factor) {
      return same_words(factor.words(), quotient.words()) ? mirrored : dim_of(factor);
    });
  }

  // Spelling multiples out gives one form for all that are equal; folding them again makes 8*(H / 32) into H / 4.
  [[nodiscard]] constexpr dim with_multiples_folded(const dim& size) const {
    const polynomial terms = polynomial_of(size);
    if (!has_multiple(terms.view(), store_)) return size;
    const dim result = folded(polynomial_of(with_multiples(terms.view(), store_)).view());
    return word_count(result) <= word_count(size) ? result : size;
  }
  [[nodiscard]] constexpr dim folded(word_range terms) const {
    dim sum = 0;
    for (const term next : terms_of(terms)) {
      int64_t coefficient = next.coefficient();
      dim product = 1;
      for (const atom factor : atoms_of(next.factors())) product *= absorb(factor, coefficient);
      sum += product * coefficient;
    }
    return sum;
  }
  // The atom times the part of the coefficient that it can take in, by which that is divided.
  [[nodiscard]] constexpr dim absorb(atom factor, int64_t& coefficient) const {
    if (factor.kind() == atom_kind::name) return dim_of(factor);
    const int64_t divisor = constant_divisor(factor);
    const bool is_of_symbol = is_lone_atom(factor.left()) && lone_atom(factor.left()).kind() == atom_kind::name;
    if (!is_of_symbol || divisor == 0 || store_.about(lone_atom(factor.left())).modulus != divisor)
      return dim_access::apply(arithmetic_of(factor.kind()), folded(factor.left()), folded(factor.right()));
    const auto taken = static_cast<int64_t>(common_divisor(magnitude(coefficient), magnitude(divisor)));
    coefficient /= taken;
    const int64_t remainder = store_.about(lone_atom(factor.left())).remainder;
    return dim_of(factor.left()) / (divisor / taken) - remainder / (divisor / taken);
  }

  [[nodiscard]] constexpr dim shortened_by_equalities(const dim& size) const {
    const polynomial terms = polynomial_of(size);
    dim best = size;
    each_symbol_atom(terms.view(), [&](atom symbol) {
      store_.each_mention(symbol, neighbourhood::max_mentions, [&](fact_id id) {
        const clause_view fact = store_.clause_of(id);
        if (store_[id].role == fact_role::plain && fact.is_single(sign_test::zero))
          best = shortened_by(fact.front().terms(), best);
      });
    });
    return best;
  }
  // Takes away a multiple of `zero` that cancels the longest of its terms.
  static constexpr dim shortened_by(word_range zero, const dim& size) {
    term longest{zero.first};
    for (const term next : terms_of(zero))
      if (next.factors().atoms.size() > longest.factors().atoms.size()) longest = next;
    const polynomial terms = polynomial_of(size);
    for (const term next : terms_of(terms.view())) {
      const dim times = dim(next.coefficient()) / longest.coefficient();
      if (times * longest.coefficient() != next.coefficient() || !divides(longest.factors(), next.factors())) continue;
      const monomial_builder others = merge_monomials(next.factors(), longest.factors(), merge_mode::difference);
      const dim shorter = size - times * dim_of_term(1, others.view()) * dim_of(zero);
      if (word_count(shorter) < terms.view().size()) return shorter;
    }
    return size;
  }

  const fact_store& store_;
};

}  // namespace opsig::detail::reasoning
