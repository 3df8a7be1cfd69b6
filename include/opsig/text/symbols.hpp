// Putting values in the place of the symbols of a type.
#pragma once

#include <opsig/infer/unify.hpp>
#include <opsig/type/substitute.hpp>

namespace opsig::detail {

template <class Value>
constexpr shape substitute(const shape& sizes, const Value& value) {
  shape out;
  for (const dim& size : sizes) out.push_back(substitute(size, value));
  return out;
}

template <class Value>
OPSIG_DETAIL_NOINLINE constexpr type substitute_in_tensor(const type& t, const Value& value) {
  if (t.kind() == type_kind::integer) return type::param_of(substitute(t.integer(), value));
  if (t.kind() == type_kind::integers) return type::param_of(substitute(t.integers(), value));
  if (!t.has_rank() || (t.is_static() && (!t.has_values() || t.element().is_float()))) return t;
  if (!t.has_values()) return t.with_shape(substitute(t.shape(), value));
  return t.with_values(substitute(t.values(), value));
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
