// Finding assumptions that cannot all hold, although each can.
//
// It solves equalities for a symbol, adds up inequalities so that terms cancel, and tries each case of what is left.
// What it refutes is false under every binding; past its budget of steps it refutes nothing.
#pragma once

#include <opsig/facts/assumptions.hpp>
#include <opsig/infer/margin.hpp>
#include <opsig/type/substitute.hpp>

namespace opsig::detail {

// One of 64 bits for each symbol. Assumptions with no bit in common have no symbol in common.
constexpr uint64_t symbol_bits(const dim& size) {
  uint64_t bits = 0;
  const polynomial terms = dim_access::expand(size);
  each_symbol_atom(terms.view(), [&](atom symbol) {
    uint64_t hash = 0;
    for (size_t i = 0; i != symbol.size(); ++i)
      hash = (hash + static_cast<uint64_t>(symbol.at[i])) * 0x9e3779b97f4a7c15;
    bits |= uint64_t{1} << (hash >> 58);
  });
  return bits;
}
constexpr uint64_t symbol_bits(const assumption& one) { return symbol_bits(one.left) | symbol_bits(one.right); }

// Those that may share a symbol with another. The rest can hold whatever the others need.
constexpr assumptions entangled(const assumptions& all) {
  uint64_t seen = 0;
  uint64_t shared = 0;
  for (const assumption& one : all) {
    const uint64_t bits = symbol_bits(one);
    shared |= seen & bits;
    seen |= bits;
  }
  assumptions kept;
  for (size_t i = 0; shared != 0 && i != all.size(); ++i)
    if ((symbol_bits(all[i]) & shared) != 0) assumptions_access::add(kept, all[i]);
  return kept;
}

constexpr assumptions all_but(const assumptions& all, size_t skipped) {
  assumptions kept;
  for (size_t i = 0; i != all.size(); ++i)
    if (i != skipped) assumptions_access::add(kept, all[i]);
  return kept;
}

// A symbol and what an equality says that it is.
struct solution {
  dim symbol{};
  dim value{};

  constexpr explicit operator bool() const { return symbol.is_known(); }
  constexpr dim operator()(const dim& other) const { return other == symbol ? value : other; }
};

// Finds a symbol that stands alone in one term, and whose value needs no rounding.
constexpr solution solve(const assumption& one) {
  const dim gap = one.left - one.right;
  if (one.how != relation::equal || !gap.is_known()) return {};
  const polynomial terms = dim_access::expand(gap);
  for (term next{terms.view().first}; next.at != terms.view().last; next.at = next.end()) {
    if (next.degree() != 1 || atom{next.factors().atoms.first}.kind() != atom_kind::name) continue;
    const dim symbol = dim_of_term(1, next.factors());
    const dim rest = symbol * next.coefficient() - gap;
    const bool is_exact = rest % next.coefficient() == 0;
    const bool occurs_again = substitute(rest, solution{symbol, 0}) != rest;
    if (is_exact && !occurs_again) return {symbol, rest / next.coefficient()};
  }
  return {};
}

// The simpler assumptions of which one must hold; none where it has no cases.
constexpr assumptions cases_of(const assumption& one) {
  assumptions cases;
  if (one.how == relation::not_equal) {
    cases.assume(one.left, relation::less, one.right);
    cases.assume(one.left, relation::greater, one.right);
  } else if (one.how == relation::broadcasts_with || one.how == relation::broadcasts_into) {
    cases.assume(one.left, relation::equal, one.right);
    cases.assume(one.left, relation::equal, 1);
    if (one.how == relation::broadcasts_with) cases.assume(one.right, relation::equal, 1);
  }
  return cases;
}

// Numbers that are all at least 0. Adding two so that their first terms cancel gives another, as Fourier and Motzkin
// showed, until one of them is negative.
class margin_sums {
 public:
  constexpr explicit margin_sums(size_t& steps) : steps_(steps) {}

  constexpr void add(const assumption& one) {
    if (one.how == relation::equal) {
      add_margin(one.left - one.right);
      add_margin(one.right - one.left);
    } else if (cases_of(one).empty()) {
      add_margin(margin_of(one.left, one.how, one.right));
    }
    add_remainders(one.left - one.right);
  }
  constexpr bool reach_a_negative() {
    for (size_t i = 0; i != margins_.words.size() && steps_ != 0 && !is_refuted_; ++i) {
      drop_negative_lead(margins_.get(i));
      for (size_t k = 0; k != i; ++k) cancel_leads(margins_.get(i), margins_.get(k));
    }
    return is_refuted_;
  }

 private:
  // Over the integers, 2*K - 3 >= 0 means K - 2 >= 0.
  static constexpr dim tightened(const dim& margin) {
    uint64_t factor = 0;
    const polynomial terms = dim_access::expand(margin);
    each_term(terms.view(), [&](term next) {
      if (next.degree() != 0) factor = common_divisor(factor, magnitude(next.coefficient()));
    });
    return margin / factor;
  }
  constexpr void add_margin(const dim& margin) {
    if (steps_ == 0 || !margin.is_known()) return;
    --steps_;
    const truth holds = compare(margin, relation::greater_equal, 0);
    if (holds == truth::no) is_refuted_ = true;
    if (holds != truth::maybe) return;
    const dim tight = tightened(margin);
    if (tight.is_known()) margins_.push_back(tight);
  }
  // What is left of a division by a positive number lies below it.
  constexpr void add_remainders(const dim& gap) {
    const polynomial terms = dim_access::expand(gap);
    each_term(terms.view(), [&](term next) {
      const atom first{next.factors().atoms.first};
      if (next.degree() != 1 || first.kind() != atom_kind::quotient || !is_constant(first.right())) return;
      const int64_t divisor = constant_term(first.right());
      const dim remainder = dim_access::from(first.left()) - dim_of_term(divisor, next.factors());
      add_margin(remainder);
      add_margin(dim(divisor - 1) - remainder);
    });
  }
  constexpr void drop_negative_lead(const dim& margin) {
    const polynomial terms = dim_access::expand(margin);
    const term lead{terms.view().first};
    const dim first = dim_of_term(lead.coefficient(), lead.factors());
    if (compare(first, relation::less_equal, 0) == truth::yes) add_margin(margin - first);
  }
  constexpr void cancel_leads(const dim& a, const dim& b) {
    const polynomial a_terms = dim_access::expand(a);
    const polynomial b_terms = dim_access::expand(b);
    const term a_lead{a_terms.view().first};
    const term b_lead{b_terms.view().first};
    const bool are_opposed = (a_lead.coefficient() < 0) != (b_lead.coefficient() < 0);
    if (are_opposed && compare_words(a_lead.factors().atoms, b_lead.factors().atoms) == 0)
      add_margin(a * magnitude(b_lead.coefficient()) + b * magnitude(a_lead.coefficient()));
  }

  size_t& steps_;
  dim_store<16> margins_;
  bool is_refuted_ = false;
};

class contradiction_search {
 public:
  OPSIG_DETAIL_NOINLINE constexpr bool refutes(const assumptions& all) {
    const assumptions list = entangled(all);
    if (list.empty() || list.size() > steps_) return false;
    steps_ -= list.size();
    for (size_t i = 0; i != list.size(); ++i) {
      const solution found = solve(list[i]);
      if (found) return refutes_with(all_but(list, i), found);
    }
    if (refutes_by_sums(list)) return true;
    for (size_t i = 0; i != list.size(); ++i) {
      const assumptions cases = cases_of(list[i]);
      if (!cases.empty()) return refutes_each(cases, all_but(list, i));
    }
    return false;
  }

 private:
  constexpr bool refutes_with(const assumptions& rest, const solution& found) {
    assumptions simpler;
    if (!simpler.assume(found.value, relation::greater_equal, 0)) return true;
    for (const assumption& one : rest)
      if (!simpler.assume(substitute(one.left, found), one.how, substitute(one.right, found))) return true;
    return refutes(simpler);
  }
  constexpr bool refutes_by_sums(const assumptions& list) {
    margin_sums sums(steps_);
    for (const assumption& one : list) sums.add(one);
    return sums.reach_a_negative();
  }
  constexpr bool refutes_each(const assumptions& cases, const assumptions& rest) {
    for (const assumption& one : cases) {
      assumptions with_case = rest;
      assumptions_access::add(with_case, one);
      if (!refutes(with_case)) return false;
    }
    return true;
  }

  size_t steps_ = 200;  // few enough for one constant expression
};

constexpr bool contradict_each_other(const assumptions& all) {
  return all.size() > 1 && contradiction_search().refutes(all);
}

// "K == 3 and K == 5": of assumptions that contradict each other, those that take part.
OPSIG_DETAIL_COLD constexpr text describe_contradiction(const assumptions& all) {
  assumptions needed = entangled(all);
  for (size_t i = needed.size(); i != 0; --i) {
    const assumptions fewer = all_but(needed, i - 1);
    if (contradict_each_other(fewer)) needed = fewer;
  }
  text out;
  for (size_t i = 0; i != needed.size(); ++i) {
    if (i != 0) out << (i + 1 == needed.size() ? " and " : ", ");
    out << needed[i];
  }
  return out;
}

}  // namespace opsig::detail
