// Writing a dim in the terms that the facts prefer: without defined symbols, and with multiples spelled out.
#pragma once

#include <opsig/facts/fact_store.hpp>

namespace opsig::detail::reasoning {

// `terms` has the symbol as a term of its own with a coefficient of 1 or -1, and nowhere else.
constexpr dim solve_for(atom symbol, word_range terms) {
  int64_t coefficient = 1;
  for (const term next : terms_of(terms))
    if (same_words(next.factors().atoms, symbol.words())) coefficient = next.coefficient();
  return dim_of(symbol) - dim_of(terms) * coefficient;
}

template <class Terms>
constexpr bool has_defined_symbol(const Terms& terms, const fact_store& store) {
  return any_symbol(terms, [&](atom symbol) { return store.about(symbol).definition != no_entry_id; });
}
template <class Terms>
constexpr bool has_multiple(const Terms& terms, const fact_store& store) {
  return any_symbol(terms, [&](atom symbol) { return store.about(symbol).modulus != 1; });
}

// The polynomial with `value(atom)` in the place of each symbol, those inside other atoms included.
template <class Value>
constexpr dim map_symbols(word_range terms, const Value& value) {
  return map_atoms(terms, [&](atom factor) {
    if (factor.kind() == atom_kind::name) return value(factor);
    const dim left = map_symbols(factor.left(), value);
    return dim_access::apply(arithmetic_of(factor.kind()), left, map_symbols(factor.right(), value));
  });
}

// These give the dim as it was where the new form would be too large, or would divide by zero.

template <class Test>
constexpr dim with_definitions(word_range terms, const fact_store& store, const Test& is_replaced) {
  const dim changed = map_symbols(terms, [&](atom symbol) {
    const fact_id definition = store.about(symbol).definition;
    if (definition == no_entry_id || !is_replaced(symbol)) return dim_of(symbol);
    return solve_for(symbol, store.clause_of(definition).front().terms());
  });
  return changed.is_known() ? changed : dim_of(terms);
}

constexpr dim with_definitions(word_range terms, const fact_store& store) {
  if (!has_defined_symbol(terms, store)) return dim_of(terms);
  return with_definitions(terms, store, [](atom) { return true; });
}

// A symbol H that is a multiple of 8 becomes 8*(H / 8), which the algebra of dims can then divide.
constexpr dim with_multiples(word_range terms, const fact_store& store) {
  if (!has_multiple(terms, store)) return dim_of(terms);
  const dim changed = map_symbols(terms, [&](atom symbol) {
    const symbol_facts& known = store.about(symbol);
    return dim_of(symbol) / known.modulus * known.modulus + known.remainder;
  });
  return changed.is_known() ? changed : dim_of(terms);
}

constexpr clause with_definitions(clause_view cases, const fact_store& store) {
  if (!has_defined_symbol(cases, store)) return clause(cases);
  return map_literals(cases, [&](word_range terms) { return with_definitions(terms, store); });
}

constexpr clause with_multiples(clause_view cases, const fact_store& store) {
  if (!has_multiple(cases, store)) return clause(cases);
  return map_literals(cases, [&](word_range terms) { return with_multiples(terms, store); });
}

}  // namespace opsig::detail::reasoning
