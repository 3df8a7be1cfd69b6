// Windows that slide over a tensor whose channels come last.
#pragma once

#include <opsig/dialects/onnx/rules/windows.hpp>
#include <opsig/dialects/onnxruntime/common.hpp>

namespace opsig::inline v2::onnxruntime::detail {

constexpr type with_channels_first(const type& operand) {
  if (operand.rank() < 3) return operand;
  shape dims = operand.shape().slice(0, operand.rank() - 1);
  dims.insert(1, last_dim(operand));
  return operand.with_shape(dims);
}

// `size_on(layout, axis)` gives the size of the window.
template <class Size>
constexpr void slide_channels_last(rule_context& c, size_t axes, const dim& channels, Size size_on) {
  if (axes == 0) return;
  const type& data = c.input(0);
  const window_layout layout(c, axes);
  shape dims{data.dim(0)};
  for (size_t i = 0; i < axes; ++i)
    dims.push_back(layout.positions(i, data.dim(1 + i), size_on(layout, i), flag(c, "ceil_mode")));
  dims.push_back(channels);
  c.set_shape(0, dims);
}

// The weights have their channels first, and M filters.
constexpr void convolve_channels_last(rule_context& c, const type& weights) {
  const type& data = c.input(0);
  const int64_t groups = int_attr(c, "group");
  const dim filters = c.bound_dim("M");
  c.require(last_dim(data), relation::equal, weights.dim(1) * groups,
            "the input's channels (the weights' times group)");
  c.require(filters % groups, relation::equal, 0, "the output channels modulo group");
  const auto size_on = [&](const window_layout& layout, size_t i) { return layout.kernel(c, weights, i); };
  slide_channels_last(c, spatial_axes(c, data, weights), filters, size_on);
}

constexpr void pool_channels_last(rule_context& c) {
  const auto size_on = [](const window_layout& layout, size_t i) { return layout.kernel(i); };
  slide_channels_last(c, pooled_axes(c), last_dim(c.input(0)), size_on);
}

}  // namespace opsig::inline v2::onnxruntime::detail
