// Adds a clause to the facts, as a range, a remainder or a definition where it can be one.
#pragma once

#include <opsig/facts/fresh_symbols.hpp>
#include <opsig/facts/remainders.hpp>
#include <opsig/facts/simplifier.hpp>
#include <opsig/facts/splitting.hpp>

namespace opsig::detail::reasoning {

// Its members give false at a contradiction, after which the caller undoes the changes to the store.
class learner {
 public:
  constexpr explicit learner(fact_store& store OPSIG_DETAIL_VIEWED) : store_(store), prover_(store) {}

  OPSIG_DETAIL_NOINLINE constexpr bool learn(clause_view stated, fact_source source) {
    const clause cases = with_definitions(stated, store_);
    if (prover_.proves(cases)) return true;
    if (cases.is_vague()) return keep(stated, source);
    if (prover_.refutes(cases)) return false;
    const clause simpler = map_literals(cases.view(), simplifier(store_));
    if (simpler.is_certain()) return true;
    const clause needed = prover_.pruned((simpler.is_vague() ? cases : simpler).view());
    clause_splitter splitter(store_);
    if (!may_split(splitter, needed.view())) return record(sharpened(needed).view(), source);
    for (const clause_view part : splitter.parts().all())
      if (!learn(part, source)) return false;
    return true;
  }

 private:
  constexpr bool may_split(clause_splitter& splitter, clause_view cases) {
    if (splits_left_ == 0 || !splitter.split(cases)) return false;
    --splits_left_;
    return true;
  }

  // Where the facts give the value a side of 0, `>=` becomes `==`, and `!=` becomes `>` or `<`.
  [[nodiscard]] constexpr clause sharpened(const clause& cases) const {
    if (!cases.view().is_single() || cases.view().is_single(sign_test::zero)) return cases;
    const dim value = cases.view().front().value();
    const bool excludes_zero = cases.view().front().test() == sign_test::not_zero;
    clause sharper = cases;
    if (prover_.proves(-value, sign_test::not_negative))
      sharper = excludes_zero ? clause(-value - 1, sign_test::not_negative) : clause(value, sign_test::zero);
    else if (excludes_zero && prover_.proves(value, sign_test::not_negative))
      sharper = clause(value - 1, sign_test::not_negative);
    return sharper.is_plain() ? sharper : cases;
  }

  // Unlike `learn`, this reasons with no other fact, so it never rests a fact on one that a caller has yet to check.
  constexpr bool record(clause_view cases, fact_source source) {
    if (cases.is_false()) return false;
    clause_splitter splitter(store_);
    if (may_split(splitter, cases)) {
      for (const clause_view part : splitter.parts().all())
        if (!record_again(part, source)) return false;
      return true;
    }
    // A symbol that is defined and still here could not be replaced.
    if (!cases.is_single() || has_defined_symbol(cases, store_)) return keep(cases, source);
    const literal single = cases.front();
    if (single.test() == sign_test::zero) {
      const atom symbol = symbol_to_define(single.terms());
      if (symbol.at != nullptr) return define(symbol, cases, source);
    }
    const term lead{single.terms().first};
    const bool is_bound = single.test() == sign_test::not_negative && has_one_unknown(single.terms()) &&
                          lead.degree() == 1 && first_atom(lead).kind() == atom_kind::name;
    if (!is_bound || is_unbounded(constant_term(single.terms()))) return keep(cases, source);
    const int64_t constant = constant_term(single.terms());
    return narrow(first_atom(lead), lead.coefficient() > 0 ? interval{-constant, INT64_MAX} : interval{0, constant},
                  source);
  }
  constexpr bool record_again(clause_view cases, fact_source source) {
    const clause changed = with_definitions(cases, store_);
    if (changed.is_certain()) return true;
    if (changed.is_vague()) return keep(cases, source);
    if (prover_.by_ranges(changed.view()) == truth::no) return false;
    return record(changed.view(), source);
  }

  constexpr bool keep(clause_view cases, fact_source source) {
    store_.add(cases, source, fact_role::plain);
    const atom first = first_symbol(cases);
    if (first.at == nullptr || has_defined_symbol(cases, store_) || period_of(cases, first) == 0) return true;
    return set_congruence(first, narrowest_congruence(first, store_), source);
  }

  constexpr bool narrow(atom symbol, interval range, fact_source source) {
    const symbol_id id = store_.id_of(symbol);
    const symbol_facts before = store_.about(symbol);
    const dim low = dim(range.low) + (dim(before.remainder) - range.low) % before.modulus;
    const dim high = dim(range.high) - (dim(range.high) - before.remainder) % before.modulus;
    if (range.low > before.range.low && low.is_constant()) {
      store_.retire(before.lower_bound);
      const fact_id bound =
          store_.add(clause(dim_of(symbol), relation::greater_equal, low).view(), source, fact_role::bound, id);
      symbol_facts& known = store_.edit(id);
      known.range.low = low.value();
      known.lower_bound = bound;
    }
    if (range.high < before.range.high && high.is_constant()) {
      store_.retire(before.upper_bound);
      const fact_id bound =
          store_.add(clause(dim_of(symbol), relation::less_equal, high).view(), source, fact_role::bound, id);
      symbol_facts& known = store_.edit(id);
      known.range.high = high.value();
      known.upper_bound = bound;
    }
    const interval after = store_.range_of(symbol);
    if (after.low != after.high || is_unbounded(after.low)) return after.low <= after.high;
    source.is_required = source.is_required || has_required_fact(before);
    return define(symbol, clause(dim_of(symbol), relation::equal, after.low).view(), source);
  }
  [[nodiscard]] constexpr bool has_required_fact(const symbol_facts& known) const {
    for (const fact_id id : {known.lower_bound, known.upper_bound, known.congruence})
      if (id != no_entry_id && store_[id].source.is_required) return true;
    return false;
  }

  constexpr bool set_congruence(atom symbol, congruence found, fact_source source) {
    const symbol_facts before = store_.about(symbol);
    if (found.modulus == 0 || found.modulus == before.modulus) return found.modulus != 0;
    source.is_required = source.is_required || has_required_fact({.congruence = before.congruence});
    const symbol_id id = store_.id_of(symbol);
    symbol_facts& known = store_.edit(id);
    known.modulus = found.modulus;
    known.remainder = found.remainder;
    known.range = {found.remainder, INT64_MAX};
    known.lower_bound = no_entry_id;
    known.upper_bound = no_entry_id;
    store_.each_mention(symbol, neighbourhood::max_mentions, [&](fact_id other) {
      if (store_[other].role != fact_role::plain || !with_multiples(store_.clause_of(other), store_).is_certain())
        return;
      source.is_required = source.is_required || store_[other].source.is_required;
      store_.retire(other);
    });
    store_.retire(before.congruence);
    const clause stated(dim_of(symbol) % found.modulus, relation::equal, found.remainder);
    const fact_id added = store_.add(stated.view(), source, fact_role::congruence, id);
    store_.edit(id).congruence = added;
    return restate(before.lower_bound) && restate(before.upper_bound);
  }

  // Higher is better. A fresh symbol goes first, the latest of them, so that the user's own stay. Then comes one whose
  // value has no minus sign, and then the one that the fewest facts name, which keeps long chains of equalities cheap.
  [[nodiscard]] constexpr int64_t merit_of_defining(term candidate, word_range terms) const {
    constexpr int64_t tier = int64_t{1} << 32;
    const atom symbol = first_atom(candidate);
    size_t occurrences = 0;
    each_symbol_atom(terms, [&](atom other) { occurrences += same_words(other.words(), symbol.words()) ? 1U : 0U; });
    if (occurrences != 1) return 0;
    if (fresh_number(symbol) != 0) return 3 * tier + static_cast<int64_t>(fresh_number(symbol));
    if (has_fresh_symbol(terms)) return 0;
    bool stands_alone = true;
    for (const term other : terms_of(terms))
      if (other.at != candidate.at && (other.coefficient() < 0) == (candidate.coefficient() < 0)) stands_alone = false;
    return (stands_alone ? 2 : 1) * tier - store_.about(symbol).mention_count;
  }
  // Null if the equality can be solved for none.
  [[nodiscard]] constexpr atom symbol_to_define(word_range terms) const {
    atom best{nullptr};
    int64_t best_merit = 1;
    for (const term next : terms_of(terms)) {
      if (next.degree() != 1 || magnitude(next.coefficient()) != 1 || first_atom(next).kind() != atom_kind::name)
        continue;
      const int64_t merit = merit_of_defining(next, terms);
      if (merit < best_merit || !solve_for(first_atom(next), terms).is_known()) continue;
      best = first_atom(next);
      best_merit = merit;
    }
    return best;
  }

  constexpr bool define(atom symbol, clause_view equality, fact_source source) {
    const symbol_facts before = store_.about(symbol);
    buffer<fact_id, 8> affected;
    store_.each_mention(symbol, SIZE_MAX, [&](fact_id id) { affected.push_back(id); });
    for (const fact_id id : {before.lower_bound, before.upper_bound, before.congruence}) affected.push_back(id);

    const symbol_id id = store_.id_of(symbol);
    const fact_id definition = store_.add(equality, source, fact_role::definition, id);
    store_.edit(id) = {.definition = definition};
    // Definitions first, since restating the other facts reads them.
    for (const fact_id other : affected)
      if (other != no_entry_id && store_[other].role == fact_role::definition) redefine(other);

    // A guard can check the value of the user's symbol, which cannot be negative, but not that of a fresh one.
    const bool is_fresh = fresh_number(symbol) != 0;
    const clause is_size(solve_for(symbol, equality.front().terms()), sign_test::not_negative);
    if (is_size.is_plain() && !record_again(is_size.view(), {source.origin, is_fresh && source.is_required}))
      return false;
    for (const fact_id other : affected) {
      if (other == no_entry_id || store_[other].role == fact_role::definition) continue;
      if (!restate(other, is_fresh && source.is_required ? source : store_[other].source)) return false;
    }
    return true;
  }
  constexpr void redefine(fact_id id) {
    const stored_fact old = store_[id];
    const atom symbol = store_.symbol(old.subject);
    const dim value = solve_for(symbol, store_.clause_of(id).front().terms());
    const dim gap = dim_of(symbol) - with_definitions(polynomial_of(value).view(), store_);
    if (!gap.is_known()) return;
    clause equality;
    equality.add_as_is(polynomial_of(gap).view(), sign_test::zero);
    store_.retire(id);
    const fact_id definition = store_.add(equality.view(), old.source, fact_role::definition, old.subject);
    store_.edit(old.subject).definition = definition;
  }
  constexpr bool restate(fact_id id) { return id == no_entry_id || restate(id, store_[id].source); }
  constexpr bool restate(fact_id id, fact_source source) {
    if (!store_[id].is_alive) return true;
    const clause copy(store_.clause_of(id));
    store_.retire(id);
    if (depth_ == max_depth) return keep(copy.view(), source);
    ++depth_;
    const bool holds = record_again(copy.view(), source);
    --depth_;
    return holds;
  }

  // One definition can turn another fact into the next.
  static constexpr size_t max_depth = 24;

  fact_store& store_;
  prover prover_;
  size_t splits_left_ = 32;
  size_t depth_ = 0;
};

}  // namespace opsig::detail::reasoning
