// Walking the symbols of a dim, and putting values in their place.
#pragma once

#include <opsig/type/dim.hpp>

namespace opsig::detail {

// Calls `visit(atom)` for each symbol, those inside quotients, minima and maxima included.
template <class Visit>
constexpr void each_symbol_atom(word_range terms, const Visit& visit) {
  for (term next{terms.first}; next.at != terms.last; next.at = next.end()) {
    const word_range factors = next.factors().atoms;
    for (atom factor{factors.first}; factor.at != factors.last; factor.at += factor.size()) {
      if (factor.kind() == atom_kind::name) {
        visit(factor);
      } else {
        each_symbol_atom(factor.left(), visit);
        each_symbol_atom(factor.right(), visit);
      }
    }
  }
}

constexpr dim dim_of_term(int64_t coefficient, const monomial& factors) {
  polynomial single;
  single.add_term(coefficient, factors);
  return dim_access::from(single.view());
}

constexpr dim dim_of_symbol(atom symbol) {
  if (symbol.is_short_symbol()) return dim_access::load(*symbol.at, symbol.at);
  return dim_of_term(1, {symbol.words(), 1});
}

// For an atom that is no symbol.
constexpr arithmetic arithmetic_of(atom_kind kind) {
  if (kind == atom_kind::quotient) return arithmetic::divide;
  return kind == atom_kind::minimum ? arithmetic::minimum : arithmetic::maximum;
}

// The polynomial with `value(symbol)` in the place of each symbol.
template <class Value>
constexpr dim substitute(word_range terms, const Value& value) {
  dim sum = 0;
  for (term next{terms.first}; next.at != terms.last; next.at = next.end()) {
    const word_range factors = next.factors().atoms;
    dim product = next.coefficient();
    for (atom factor{factors.first}; factor.at != factors.last; factor.at += factor.size()) {
      if (factor.kind() == atom_kind::name) {
        product *= value(dim_of_symbol(factor));
      } else {
        const dim left = substitute(factor.left(), value);
        product *= dim_access::apply(arithmetic_of(factor.kind()), left, substitute(factor.right(), value));
      }
    }
    sum += product;
  }
  return sum;
}

template <class Value>
constexpr dim substitute(const dim& size, const Value& value) {
  if (size.is_constant() || !size.is_known()) return size;
  const polynomial terms = dim_access::expand(size);
  return substitute(terms.view(), value);
}

}  // namespace opsig::detail
