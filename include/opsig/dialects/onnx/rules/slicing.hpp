// The results of ops that join, cut and pad tensors.
#pragma once

#include <opsig/dialects/onnx/rules/cells.hpp>

namespace opsig::onnx::detail {

constexpr void concat_cells(rule_context& c) {
  const type& result = c.result(0);
  bool any_known = false;
  for (const type& part : c.inputs()) any_known = any_known || part.has_values();
  if (!any_known || !result.has_rank()) return;
  const size_t axis = c.axis(c.attr("axis").value_or<int64_t>(1), result.rank());
  // Each part gives a block of elements in turn, once for each position on the axes before `axis`.
  size_t part = 0;
  size_t round = 0;
  size_t taken = 0;
  const auto block = [&] { return extent(c.input(part), axis) * stride(result, axis); };
  for (const type& each : c.inputs())
    if (!each.dim(axis).is_constant()) return;
  set_cells(c, 0, [&](size_t /*index*/) {
    while (taken == block()) {
      taken = 0;
      part = (part + 1) % c.inputs().size();
      if (part == 0) ++round;
    }
    const size_t from = round * block() + taken;
    ++taken;
    return cell_at(c.input(part), from);
  });
}

// In version 1 the axis may be left out, and is then 1.
constexpr void infer_concat_with_optional_axis(rule_context& c) {
  if (!c.attr("axis")) {
    dim total = 0;
    type common;
    for (const type& part : c.inputs()) {
      total += part.dim(1);
      if (!part.has_rank()) continue;
      shape others = part.shape();
      others.set(c.axis(1, part.rank()), dim());
      common = c.same(part.with_shape(others), common, "an operand, apart from axis 1,");
    }
    shape dims = common.shape();
    dims.set(1, total);
    if (common.has_rank()) c.set_shape(0, dims);
  }
  concat_cells(c);
}

// The size of each part along the axis; it also settles how many there are.
constexpr shape split_sizes(rule_context& c, const dim& total) {
  const list_argument sizes = list_of(c, "split", 1);
  const attr_view parts = c.find_attr("num_outputs");
  const bool uneven = c.op().since() >= 18;
  if (uneven && (parts ? surely(sizes.length, relation::greater, 0) : sizes.length == 0))
    c.fail("exactly one of split and num_outputs must be given");
  const int64_t count = parts ? parts.as<int64_t>() : sizes.length.value_or(0);
  if (count != 0) c.set_result_count("outputs", static_cast<size_t>(count));
  if (!c.ok() || c.result_count() == 0) return {};
  if (!parts && sizes.length != 0) {
    shape stated;
    for (const dim& size : sizes.items) {
      c.require(size, relation::greater_equal, 0, "an entry of split");
      stated.push_back(named(c, size, 0, {}));
    }
    if (sizes.is_sized()) c.require(stated.sum(), relation::equal, total, "the sum of split");
    return stated;
  }
  if (!uneven) c.require(total % c.result_count(), relation::equal, 0, "the dimension modulo the number of results");
  const dim each = uneven ? ceil_div(total, count) : total / c.result_count();
  shape equal = shape::filled(c.result_count(), each);
  if (uneven) equal.set(equal.size() - 1, total - each * (count - 1));
  return equal;
}

constexpr void infer_split(rule_context& c) {
  const type& data = c.input(0);
  const size_t axis = data.has_rank() ? c.axis(int_attr(c, "axis"), data.rank()) : 0;
  const shape sizes = split_sizes(c, data.dim(axis));
  shape dims = data.shape();
  dim offset = 0;
  for (size_t i = 0; i < c.result_count() && data.has_rank(); ++i) {
    dims.set(axis, sizes[i]);
    c.set_shape(i, dims);
    select_cells(c, i, [&](size_t along, size_t at) { return along == axis ? offset + at : dim(at); });
    offset += sizes[i];
  }
}

// A bound of Slice as a position, which may lie outside the axis. The extremes stand for its ends.
constexpr dim slice_position(rule_context& c, const dim& bound, const dim& extent) {
  constexpr int64_t far = 1'000'000'000;  // exporters also write this for an end, or the extremes of an i32
  if (bound.value_or(0) >= INT64_MAX - 1) return extent;
  if (bound.value_or(0) <= -INT64_MAX) return -1;
  if (bound.value_or(0) >= far && assumes(c, extent, relation::less_equal, bound)) return extent;
  // PyTorch writes the number of elements for an end too.
  const bool is_count = c.has_facts() && !bound.is_constant() && bound != extent && bound == c.input(0).element_count();
  if (is_count && assumes(c, bound, relation::greater, 0)) return extent;
  if (bound == extent || surely(bound, relation::greater_equal, 0)) return bound;
  if (bound.value_or(0) <= -far && assumes(c, extent, relation::less, -bound)) return -1;
  const dim position = bound + extent * indicator(c, bound, relation::less, 0);
  return position.is_valid() || bound.is_constant() ? position : dim();
}

constexpr int64_t saturated_magnitude(int64_t value) {
  if (value == INT64_MIN) return INT64_MAX;
  return value < 0 ? -value : value;
}

struct axis_slice {
  dim first;
  dim count;
};

constexpr axis_slice slice_axis(rule_context& c, const dim& extent, const dim& start, const dim& end, const dim& step) {
  if (extent == 0) return {0, 0};
  if (!step.is_constant()) return {};
  const dim from = slice_position(c, start, extent);
  const dim to = slice_position(c, end, extent);
  // Only the clamps that can matter are applied, which keeps a symbolic count simple.
  const bool forward = step.value() > 0;
  const dim first = forward ? (max)(from, 0) : (min)((max)(from, 0), extent - 1);
  dim distance = forward ? (min)(to, extent) - first : first - (max)(to, -1);
  if (forward && to == extent && start.value_or(0) > -INT64_MAX && surely(c, start, relation::less, 0))
    distance = (min)(-start, extent);
  const int64_t pace = saturated_magnitude(step.value());
  const dim count = ((max)(distance, 0) - 1) / pace + 1;
  return {first, count.is_valid() ? count : dim()};
}

constexpr void infer_slice(rule_context& c) {
  const type& data = c.input(0);
  const list_argument starts = list_of(c, "starts", 1);
  const list_argument ends = list_of(c, "ends", 2);
  const list_argument stated = list_of(c, "axes", 3);
  const list_argument steps = list_of(c.input(4));
  dim length = c.same(ends.length, starts.length, "the length of ends");
  if (stated.present) length = c.same(stated.length, length, "the length of axes");
  if (steps.present) length = c.same(steps.length, length, "the length of steps");
  for (const dim& step : steps.items) c.require(step, relation::not_equal, 0, "a step");
  if (!data.has_rank()) return;
  c.require(length, relation::less_equal, data.rank(), "the number of sliced axes");
  if (!stated.is_static() || !length.is_constant() || !c.ok()) {
    shape cuts;
    for (const dim& extent : data.shape()) cuts.push_back(c.fresh_size(0, extent));
    return c.set_shape(0, cuts);
  }

  const axis_list axes = axes_or_all(c, stated, data.rank());
  shape dims = data.shape();
  shape firsts = shape::filled(data.rank(), 0);
  shape paces = shape::filled(data.rank(), 1);
  for (size_t i = 0; i < static_cast<size_t>(length.value()) && c.ok(); ++i) {
    const size_t axis = axes[i];
    if (steps.present) paces.set(axis, steps.items[i]);
    const axis_slice cut = slice_axis(c, dims[axis], starts.items[i], ends.items[i], paces[axis]);
    firsts.set(axis, cut.first);
    dims.set(axis, named(c, cut.count, 0, dims[axis]));
  }
  c.set_shape(0, dims);
  select_cells(c, 0, [&](size_t axis, size_t at) { return firsts[axis] + paces[axis] * at; });
}

constexpr void infer_pad(rule_context& c) {
  const type& data = c.input(0);
  const list_argument pads = list_of(c, c.op().since() == 1 ? "paddings" : "pads", 1);
  const list_argument stated = list_of(c.input(3));
  if (!data.has_rank()) return;
  c.require(pads.length, relation::equal, 2 * (stated.present ? stated.length : dim(data.rank())),
            "the length of pads");
  if (!stated.is_static()) return set_rank(c, 0, data.rank());
  const axis_list axes = axes_or_all(c, stated, data.rank());
  shape dims = data.shape();
  for (size_t i = 0; i < axes.size(); ++i)
    dims.set(axes[i], dims[axes[i]] + pads.items[i] + pads.items[axes.size() + i]);
  c.set_shape(0, dims);
}

constexpr void infer_center_crop_pad(rule_context& c) {
  const type& data = c.input(0);
  if (!data.has_rank()) return;
  const list_argument wanted = list_of(c.input(1));
  const axis_list axes = axes_or_all(c, list_of(c, "axes", 2), data.rank());
  c.require(wanted.length, relation::equal, axes.size(), "the length of shape");
  shape dims = data.shape();
  for (size_t i = 0; i < axes.size(); ++i) dims.set(axes[i], wanted.items[i]);
  c.set_shape(0, dims);
}

}  // namespace opsig::onnx::detail
