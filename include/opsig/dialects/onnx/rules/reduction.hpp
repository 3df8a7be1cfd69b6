// The shapes of reductions, and their results on known elements.
#pragma once

#include <opsig/dialects/onnx/rules/folding.hpp>

namespace opsig::onnx::detail {

constexpr shape reduced(const type& data, const axis_list& axes, bool keep) {
  shape dims;
  for (size_t i = 0; i < data.rank(); ++i)
    if (!axes.contains(i) || keep) dims.push_back(axes.contains(i) ? dim(1) : data.dim(i));
  return dims;
}

// The axes must be static. Runtimes accept one that is named twice.
constexpr axis_list reduced_axes(rule_context& c, const list_argument& axes) {
  const size_t rank = c.input(0).rank();
  if (axes.length == 0 && !flag(c, "noop_with_empty_axes")) return axis_list(rank);
  return {c, axes.items, rank, "axes", true};
}

constexpr void infer_reduction(rule_context& c) {
  const type& data = c.input(0);
  const list_argument axes = list_of(c, "axes", 1);
  const bool keep = flag(c, "keepdims");
  if (!data.has_rank()) {
    if (axes.length == 0 && !keep && !flag(c, "noop_with_empty_axes")) c.set_shape(0, {});
  } else if (axes.is_static()) {
    c.set_shape(0, reduced(data, reduced_axes(c, axes), keep));
  } else if (keep) {
    shape dims;
    for (size_t i = 0; i < data.rank(); ++i) dims.push_back(data.dim(i) == 1 ? dim(1) : dim());
    c.set_shape(0, dims);
  } else if (axes.length == 1 && data.rank() != 0) {
    set_rank(c, 0, data.rank() - 1);
  }
}

constexpr dim reduction_of_nothing(operation op) {
  if (op == operation::add) return 0;
  return op == operation::multiply ? dim(1) : dim();
}

constexpr void reduce_cells(rule_context& c, operation op) {
  const type& data = c.input(0);
  const list_argument stated = list_of(c, "axes", 1);
  if (!stated.is_static()) return;
  const axis_list axes = reduced_axes(c, stated);
  const auto destination = [&](size_t from) {
    size_t index = 0;
    for (size_t axis = 0; axis < data.rank(); ++axis)
      if (!axes.contains(axis)) index = index * extent(data, axis) + coordinate(data, from, axis);
    return index;
  };
  shape totals;
  for (size_t from = 0; from < data.value_count(); ++from) {
    const size_t to = destination(from);
    if (to == totals.size())
      totals.push_back(cell_at(data, from));
    else
      totals.set(to, fold_cells(c, op, totals[to], cell_at(data, from), data.element()));
  }
  set_cells(c, 0, [&](size_t i) { return totals.size() == 0 ? reduction_of_nothing(op) : totals[i]; });
}

// A sum or product of floats depends on the order that the runtime chooses, unless they hold one number.
template <operation Op>
constexpr void fold_reduction(rule_context& c) {
  const type& data = c.input(0);
  const bool is_in_any_order = Op == operation::minimum || Op == operation::maximum || data.value_count() == 1;
  const bool folds_floats = is_in_any_order && data.value_count() != 0 && c.has_facts();
  if (data.has_values() && (!data.element().is_float() || folds_floats)) reduce_cells(c, Op);
}

constexpr void infer_index_of_extreme(rule_context& c) {
  const type& data = c.input(0);
  if (!data.has_rank()) return;
  c.set_shape(0, reduced(data, axis_list(c, {int_attr(c, "axis")}, data.rank(), "axis"), flag(c, "keepdims")));
}

constexpr void check_cumulative(rule_context& c) {
  require_single(c, c.input(1), "axis");
  const dim axis = scalar_of(c.input(1));
  if (axis.is_constant() && c.input(0).has_rank()) c.axis(axis.value(), c.input(0).rank());
}

constexpr void infer_top_k(rule_context& c) {
  const type& data = c.input(0);
  const dim k = scalar_of(c.input(1));
  require_single(c, c.input(1), "K");
  c.require(k, relation::greater_equal, 0, "K");
  if (!data.has_rank()) return;
  shape dims = data.shape();
  const size_t axis = c.axis(int_attr(c, "axis"), data.rank());
  c.require(k, relation::less_equal, dims[axis], "K");
  dims.set(axis, named(c, k, 0, dims[axis]));
  c.set_shape(0, dims);
  c.set_shape(1, dims);
}

}  // namespace opsig::onnx::detail
