// Putting values in the place of the symbols of a dim or a type.
#pragma once

#include <opsig/infer/unify.hpp>

namespace opsig::detail {

constexpr dim dim_of_symbol(atom symbol) {
  if (symbol.is_short_symbol()) return dim_access::load(*symbol.at, symbol.at);
  return dim::symbol(unpack_chars(symbol.at + 1, symbol.split()));
}

// For an atom that is no symbol.
constexpr arithmetic operation_of(atom factor) {
  if (factor.kind() == atom_kind::quotient) return arithmetic::divide;
  return factor.kind() == atom_kind::minimum ? arithmetic::minimum : arithmetic::maximum;
}

// The polynomial with `value(symbol)` in the place of each symbol.
template <class Value>
constexpr dim evaluate_terms(word_range terms, const Value& value) {
  dim sum = 0;
  for (term next{terms.first}; next.at != terms.last; next.at = next.end()) {
    dim product = next.coefficient();
    for (atom factor{next.at + 2}; factor.at != next.end(); factor.at += factor.size()) {
      if (factor.kind() == atom_kind::name) {
        product *= value(dim_of_symbol(factor));
        continue;
      }
      const dim left = evaluate_terms(factor.left(), value);
      const dim right = evaluate_terms(factor.right(), value);
      product *= dim_access::apply(operation_of(factor), left, right);
    }
    sum += product;
  }
  return sum;
}

template <class Value>
constexpr dim substitute(const dim& size, const Value& value) {
  if (size.is_constant() || !size.is_known()) return size;
  const polynomial terms = dim_access::expand(size);
  return evaluate_terms(terms.view(), value);
}

template <class Value>
OPSIG_DETAIL_NOINLINE constexpr type substitute_in_tensor(const type& t, const Value& value) {
  if (t.kind() == type_kind::integer) return type::param_of(substitute(t.integer(), value));
  if (!t.has_rank() || (t.is_static() && (!t.has_values() || t.element().is_float()))) return t;
  shape dims;
  shape elements;
  for (size_t i = 0; i < t.rank(); ++i) dims.push_back(substitute(t.dim(i), value));
  for (size_t i = 0; i < t.value_count(); ++i) elements.push_back(substitute(t.value(i), value));
  if (!t.has_values()) return t.with_shape(dims);
  return t.with_values(elements);
}

template <class Value>
constexpr type substitute(const type& t, const Value& value) {
  if (t.param_count() == 0) return substitute_in_tensor(t, value);
  return with_params(t, [&](size_t i) { return substitute(t.param(i), value); });
}

template <class Visit>
constexpr void each_symbol(const type& t, const Visit& visit) {
  substitute(t, [&](const dim& symbol) {
    visit(symbol);
    return dim();
  });
}

constexpr bool is_symbol(const dim& size) {
  if (size.is_constant() || !size.is_known()) return false;
  const polynomial terms = dim_access::expand(size);
  return is_lone_atom(terms.view()) && lone_atom(terms.view()).kind() == atom_kind::name;
}

}  // namespace opsig::detail
