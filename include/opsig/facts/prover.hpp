// Decides clauses under the facts: by ranges, then by looking for an example, and last by linear reasoning.
#pragma once

#include <opsig/facts/linear_problem.hpp>
#include <opsig/facts/substitution.hpp>

namespace opsig::detail::reasoning {

// The facts that are linked to a claim through shared symbols, the nearest first.
class neighbourhood {
 public:
  static constexpr size_t max_facts = 32;
  static constexpr size_t max_mentions = 64;  // that are looked at for each symbol

  constexpr neighbourhood(const fact_store& store OPSIG_DETAIL_VIEWED, const clause_list& claim OPSIG_DETAIL_VIEWED)
      : store_(store), claim_(claim) {
    for (const clause_view cases : claim.all()) add_symbols(cases);
    for (size_t i = 0; i != symbols_.size() && facts_.size() != max_facts; ++i)
      store.each_mention(symbols_[i], max_mentions, [&](fact_id id) { add_fact(id); });
  }
  [[nodiscard]] constexpr const auto& facts() const OPSIG_DETAIL_VIEWED { return facts_; }

  // Whether the claim and these facts all hold at one of a few bindings. Most claims that cannot be refuted have such
  // an example, which costs far less to find than a search costs to fail.
  [[nodiscard]] constexpr bool has_example() const {
    constexpr int64_t round = 960;  // a multiple of most strides
    const auto count = static_cast<int64_t>(symbols_.size());
    return is_example(0, 0) || is_example(round, 0) || is_example(1, 1) || is_example(round * count + 1, -round) ||
           is_example(round, round);
  }

 private:
  [[nodiscard]] constexpr size_t position_of(atom symbol) const {
    size_t at = 0;
    while (at != symbols_.size() && !same_words(symbols_[at].words(), symbol.words())) ++at;
    return at;
  }
  constexpr void add_symbols(clause_view cases) {
    each_symbol_atom(cases, [&](atom symbol) {
      if (position_of(symbol) == symbols_.size()) symbols_.push_back(symbol);
    });
  }
  constexpr void add_fact(fact_id id) {
    if (store_[id].role != fact_role::plain || facts_.size() == max_facts) return;
    for (const fact_id earlier : facts_)
      if (earlier == id) return;
    facts_.push_back(id);
    add_symbols(store_.clause_of(id));
  }

  // Symbol i takes the value that is `first + i*step` places above its least.
  [[nodiscard]] constexpr bool is_example(int64_t first, int64_t step) const {
    buffer<int64_t, 16> values;
    for (const atom symbol : symbols_) {
      const symbol_facts& known = store_.about(symbol);
      const int64_t most = (known.range.high - known.range.low) / known.modulus;
      values.push_back(known.range.low + (first < most ? first : most) * known.modulus);
      first += step;
    }
    const auto value_of = [&](atom symbol) { return values[position_of(symbol)]; };
    for (const clause_view cases : claim_.all())
      if (holds_at(cases, value_of) != truth::yes) return false;
    for (const fact_id id : facts_)
      if (holds_at(store_.clause_of(id), value_of) != truth::yes) return false;
    return true;
  }

  const fact_store& store_;
  const clause_list& claim_;
  buffer<atom, 16> symbols_;
  buffer<fact_id, 16> facts_;
};

// The clauses that it is given have no defined symbols.
class prover {
 public:
  constexpr explicit prover(const fact_store& store OPSIG_DETAIL_VIEWED) : store_(store) {}

  [[nodiscard]] constexpr truth by_ranges(clause_view cases) const {
    truth verdict = truth::no;
    for (const literal next : cases.literals())
      verdict = either(verdict, passes(bounds(next.terms(), store_), next.test()));
    return verdict;
  }

  [[nodiscard]] constexpr bool proves(const clause& cases) const {
    if (cases.is_certain()) return true;
    const truth quick = by_ranges(cases.view());
    if (quick != truth::maybe) return quick == truth::yes;
    if (is_stored(cases.view())) return true;
    clause_list opposite;
    opposite.add_negation(cases.view());
    return refutes(opposite);
  }
  [[nodiscard]] constexpr bool proves(const dim& value, sign_test test) const { return proves(clause(value, test)); }

  [[nodiscard]] constexpr bool refutes(const clause& cases) const {
    clause_list single;
    single.add_if_plain(cases);
    return refutes(single);
  }
  // Whether the clauses cannot all hold.
  [[nodiscard]] OPSIG_DETAIL_NOINLINE constexpr bool refutes(const clause_list& claim) const {
    for (const clause_view cases : claim.all())
      if (by_ranges(cases) == truth::no) return true;
    const neighbourhood near(store_, claim);
    if (near.has_example()) return false;

    linear_problem problem(store_);
    for (const clause_view cases : claim.all()) add_to(problem, cases);
    for (const fact_id id : near.facts()) add_to(problem, store_.clause_of(id));
    step_budget steps(steps_for_each_search);
    if (problem.has_no_solution(steps)) return true;
    steps = step_budget(steps_for_each_search);
    return problem.add_products() && problem.has_no_solution(steps);
  }

  // The same condition without the literals that cannot hold, or that hold only where another does.
  [[nodiscard]] constexpr clause pruned(clause_view cases) const {
    if (cases.is_single()) return clause(cases);
    for (const literal next : cases.literals()) {
      const clause others = without(cases, next);
      clause_list alone;
      alone.add(without_others(next).view());
      alone.add_negation(others.view());
      if (refutes(alone)) return pruned(others.view());
    }
    return clause(cases);
  }

 private:
  static constexpr size_t steps_for_each_search = 2000;

  static constexpr clause without_others(literal one) {
    clause single;
    single.add(one);
    return single;
  }
  constexpr void add_to(linear_problem& problem, clause_view cases) const {
    const clause spelled_out = with_multiples(cases, store_);
    if (spelled_out.is_plain()) problem.add(spelled_out.view());
  }
  // So that a fact is known again even where it is too hard for the search.
  [[nodiscard]] constexpr bool is_stored(clause_view cases) const {
    bool found = false;
    any_symbol(cases, [&](atom first) {
      store_.each_mention(first, neighbourhood::max_mentions, [&](fact_id id) {
        found = found || same_words(store_.clause_of(id).words(), cases.words());
      });
      return true;
    });
    return found;
  }

  const fact_store& store_;
};

}  // namespace opsig::detail::reasoning
