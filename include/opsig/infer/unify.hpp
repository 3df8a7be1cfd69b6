// Combining what two sources know about one dimension or type.
#pragma once

#include <opsig/facts/assumptions.hpp>
#include <opsig/facts/oracle.hpp>
#include <opsig/type/map_dims.hpp>

namespace opsig::inline v2 {
namespace detail {

// For two descriptions of the same number. A constant wins; otherwise `kept` stays. False if they must differ.
OPSIG_DETAIL_NOINLINE constexpr bool unify(dim& kept, const dim& other, assumptions& assumed) {
  if (!assumed.assume(kept, relation::equal, other)) return false;
  const bool other_is_better = kept.is_valid() && (!kept.is_known() || other.is_constant());
  if (other_is_better || !other.is_valid()) kept = other;
  return true;
}

// Whether `part` is min(whole, c) for some c of at least 1, as slicing a table to a length gives. Then it is 1
// wherever `whole` is, so the two broadcast to `whole`.
constexpr bool is_capped(const dim& part, const dim& whole) {
  if (!part.is_known() || !whole.is_known()) return false;
  const int64_t cap = bounds(dim_access::expand(part).view()).high;
  return cap >= 1 && part == (min)(whole, cap);
}

// What two sizes that broadcast give, as far as the facts tell which is the 1.
OPSIG_DETAIL_NOINLINE constexpr dim broadcast_under(const fact_oracle& known, const dim& a, const dim& b) {
  const auto holds = [&](const dim& left, relation how, const dim& right) {
    return decide(&known, left, how, right) == truth::yes;
  };
  if (holds(b, relation::broadcasts_into, a) || holds(a, relation::not_equal, 1)) return a;
  if (holds(a, relation::broadcasts_into, b) || holds(b, relation::not_equal, 1)) return b;
  const bool has_no_zero = holds(a, relation::greater, 0) && holds(b, relation::greater, 0);
  return has_no_zero ? (max)(a, b) : dim();
}

// NumPy's rule for one pair. Two different symbols give `?`, as either may be the 1. `known` may be null.
OPSIG_DETAIL_NOINLINE constexpr bool broadcast(dim& kept, const dim& other, assumptions& assumed,
                                               const fact_oracle* known) {
  if (other == 1 || (kept == other)) return true;
  if (!assumed.assume(kept, relation::broadcasts_with, other)) return false;
  if (kept == 1 || same_value(other, 1) == truth::no) {
    if (!kept.is_constant() || kept == 1) kept = other;
  } else if (same_value(kept, 1) != truth::no && !is_capped(other, kept)) {
    if (is_capped(kept, other))
      kept = other;
    else
      kept = known == nullptr ? dim() : broadcast_under(*known, kept, other);
  }
  return true;
}

OPSIG_DETAIL_NOINLINE constexpr bool unify(shape& kept, const shape& other, assumptions& assumed) {
  if (kept.size() != other.size()) return false;
  for (size_t i = 0; i < kept.size(); ++i) {
    dim merged = kept[i];
    if (!unify(merged, other[i], assumed)) return false;
    kept.set(i, merged);
  }
  return true;
}

OPSIG_DETAIL_NOINLINE constexpr bool unify_values(type& merged, const type& a, const type& b, assumptions& assumed) {
  if (!a.has_values() && !b.has_values()) return true;
  const type& first = a.has_values() ? a : b;
  const type& second = b.has_values() ? b : a;
  if (first.element().is_float()) {
    merged = has_formulas(first) ? second : first;
    return first == second || has_formulas(first) || has_formulas(second);
  }
  shape values = first.values();
  if (!unify(values, second.values(), assumed)) return false;
  merged = merged.with_values(values);
  return true;
}

OPSIG_DETAIL_NOINLINE constexpr bool same_constructor(const type& a, const type& b) {
  return a.kind() == b.kind() && a.param_count() == b.param_count() && a.name() == b.name();
}

constexpr bool unify(type& kept, const type& other, assumptions& assumed);

// These write `merged` from two types of the same kind, and are false if they conflict.
constexpr bool unify_integers(type& merged, const type& a, const type& b, assumptions& assumed) {
  dim value = a.integer();
  if (!unify(value, b.integer(), assumed)) return false;
  merged = type::param_of(value);
  return true;
}

constexpr bool unify_lists(type& merged, const type& a, const type& b, assumptions& assumed) {
  shape items = a.integers();
  if (!unify(items, b.integers(), assumed)) return false;
  merged = type::param_of(items);
  return true;
}

constexpr bool unify_params(type& merged, const type& a, const type& b, assumptions& assumed) {
  buffer<type, 2> params;
  for (size_t i = 0; i < a.param_count(); ++i) {
    params.push_back(a.param(i));
    if (!unify(params.back(), b.param(i), assumed)) return false;
  }
  merged = type_access::compound(a.kind(), a.name(), params);
  return true;
}

constexpr bool unify_tensors(type& merged, const type& a, const type& b, assumptions& assumed) {
  const dtype element = a.element() ? a.element() : b.element();
  if (b.element() && b.element() != element) return false;
  const type& ranked = a.has_rank() ? a : b;
  shape dims = ranked.shape();
  if (b.has_rank() && !unify(dims, b.shape(), assumed)) return false;
  type_access::set_tensor(merged, ranked.has_rank(), element, shape_access::span(dims));
  return unify_values(merged, a, b, assumed);
}

constexpr bool unify_alike(type& merged, const type& a, const type& b, assumptions& assumed) {
  if (a.is_tensor()) return unify_tensors(merged, a, b, assumed);
  if (a.kind() == type_kind::integer) return unify_integers(merged, a, b, assumed);
  if (a.kind() == type_kind::integers) return unify_lists(merged, a, b, assumed);
  return !is_only_parameter(a.kind()) && unify_params(merged, a, b, assumed);
}

OPSIG_DETAIL_NOINLINE constexpr bool unify_different(type& kept, const type& other, assumptions& assumed) {
  if (kept.is_unknown()) {
    kept = other;
    return true;
  }
  type merged;
  if (!same_constructor(kept, other) || !unify_alike(merged, kept, other, assumed)) return false;
  kept = merged;
  return true;
}

// For two descriptions of the same value. Leaves `kept` alone if they conflict.
constexpr bool unify(type& kept, const type& other, assumptions& assumed) {
  return other.is_unknown() || kept == other || once<&unify_different>(kept, other, assumed);
}

}  // namespace detail

// Whether some value could have both types.
constexpr bool compatible(const type& a, const type& b) {
  assumptions ignored;
  type merged = a;
  return detail::unify(merged, b, ignored);
}

// The same type with every tensor in it of unknown rank.
OPSIG_DETAIL_NOINLINE constexpr type without_shapes(const type& t) {
  if (t.is_tensor()) return type::unranked(t.element());
  if (t.param_count() == 0) return t;
  return detail::with_params(t, [&](size_t i) { return without_shapes(t.param(i)); });
}

// What is true of a value that has one type or the other, such as the result of a branch.
constexpr type join(const type& a, const type& b) {
  if (a == b) return a;
  if (!detail::same_constructor(a, b)) return {};
  if (a.kind() == type_kind::integer) return type::param_of(dim());
  if (detail::is_only_parameter(a.kind())) return {};
  if (!a.is_tensor()) return detail::with_params(a, [&](size_t i) { return join(a.param(i), b.param(i)); });
  const dtype element = a.element() == b.element() ? a.element() : dtype();
  if (!a.has_rank() || !b.has_rank() || a.rank() != b.rank()) return type::unranked(element);
  shape dims;
  shape values;
  for (size_t i = 0; i < a.rank(); ++i) dims.push_back(a.dim(i) == b.dim(i) ? a.dim(i) : dim());
  for (size_t i = 0; i < a.value_count(); ++i) values.push_back(a.value(i) == b.value(i) ? a.value(i) : dim());
  return type::tensor(element, dims).with_values(values);
}

}  // namespace opsig::inline v2
