// Reading and changing every dim of a type: its sizes, its known integer elements and its parameters.
#pragma once

#include <opsig/type/substitute.hpp>
#include <opsig/type/type.hpp>

namespace opsig::detail {

// The same type with `change(i)` as its parameters.
template <class Change>
constexpr type with_params(const type& original, Change change) {
  buffer<type, 2> params;
  for (size_t i = 0; i < original.param_count(); ++i) params.push_back(change(i));
  return type_access::compound(original.kind(), original.name(), params);
}

// Whether `test(word, base)` holds for any dim of the type that is no number. A pooled word refers to `base`.
template <class Test>
constexpr bool any_variable_word(type_view t, const Test& test) {
  if (t.has_params()) {
    for (size_t i = 0; i != t.count(); ++i)
      if (any_variable_word(t.param(i), test)) return true;
    return false;
  }
  const size_t count = t.count() + (t.category() == dtype_class::floating ? 0 : t.value_count());
  const dim_span all = t.dims().slice(0, count);
  for (size_t i = 0; i != count; ++i)
    if (all.words[i] < least_plain_word && test(all.words[i], all.base)) return true;
  return false;
}
template <class Test>
constexpr bool any_variable_dim(const type& t, const Test& test) {
  return any_variable_word(type_access::view(t),
                           [&](word w, const word* base) { return test(dim_access::load(w, base)); });
}

template <class Change>
constexpr shape map_dims(const shape& sizes, const Change& change) {
  shape out;
  for (const dim& size : sizes) out.push_back(change(size));
  return out;
}

template <class Change>
OPSIG_DETAIL_NOINLINE constexpr type map_own_dims(const type& t, const Change& change) {
  if (t.kind() == type_kind::integer) return type::param_of(change(t.integer()));
  if (t.kind() == type_kind::integers) return type::param_of(map_dims(t.integers(), change));
  if (!t.has_rank() || (t.is_static() && (!t.has_values() || t.element().is_float()))) return t;
  if (!t.has_values()) return t.with_shape(map_dims(t.shape(), change));
  return t.with_values(map_dims(t.values(), change));
}

template <class Change>
constexpr type map_dims(const type& t, const Change& change) {
  if (t.param_count() == 0) return map_own_dims(t, change);
  return with_params(t, [&](size_t i) { return map_dims(t.param(i), change); });
}

// The type with `value(symbol)` in the place of each symbol.
template <class Value>
constexpr type substitute(const type& t, const Value& value) {
  return map_dims(t, [&](const dim& size) { return substitute(size, value); });
}

// Of a type or a dim.
template <class Sizes, class Visit>
constexpr void each_symbol(const Sizes& sizes, const Visit& visit) {
  substitute(sizes, [&](const dim& symbol) {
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
