// Chooses the facts that a caller must check: those that were required, and that do not follow from the others.
#pragma once

#include <opsig/facts/fresh_symbols.hpp>
#include <opsig/facts/prover.hpp>

namespace opsig::detail::reasoning {

// Takes the fact out of the store for good if the others imply it.
constexpr bool retire_if_implied(fact_store& store, fact_id id) {
  const stored_fact fact = store[id];
  if (fact.role != fact_role::plain && fact.role != fact_role::bound) return false;
  const fact_store::mark before = store.here();
  store.retire(id);
  if (fact.role == fact_role::bound) {
    symbol_facts& known = store.edit(fact.subject);
    if (known.lower_bound == id)
      known.range.low = known.remainder;
    else
      known.range.high = INT64_MAX;
  }
  if (prover(store).proves(clause(store.clause_of(id)))) return true;
  store.undo_to(before);
  return false;
}

// No caller can check a fresh symbol, so what is required of one is neither listed nor relied on.
OPSIG_DETAIL_NOINLINE constexpr buffer<fact_id, 8> guards_among(const fact_store& all) {
  fact_store store = all;
  buffer<fact_id, 8> guards;
  for (fact_id id = 0; id != store.size(); ++id) {
    if (!store[id].is_alive || !store[id].source.is_required) continue;
    if (has_fresh_symbol(store.clause_of(id)))
      store.retire(id);
    else
      guards.push_back(id);
  }
  buffer<fact_id, 8> needed;
  for (const fact_id id : guards)
    if (!retire_if_implied(store, id)) needed.push_back(id);
  return needed;
}

}  // namespace opsig::detail::reasoning
