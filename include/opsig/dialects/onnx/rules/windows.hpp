// The shapes of convolution and pooling, which all slide a window over the axes after batch and channel.
#pragma once

#include <opsig/dialects/onnx/common.hpp>
#include <opsig/dialects/onnx/rules/conditions.hpp>

namespace opsig::onnx::detail {

constexpr void pads_and_strides(op_def& op) {
  op.optional_attr<int_list>("pads", at_least(0)).optional_attr<int_list>("strides", at_least(1));
}
constexpr void dilated(op_def& op) { op.optional_attr<int_list>("dilations", at_least(1)); }
constexpr void auto_padded(op_def& op) {
  op.attr("auto_pad", "NOTSET", one_of("NOTSET", "VALID", "SAME_UPPER", "SAME_LOWER"));
}

// Whether all are in [0, 2^31). A negative or larger one has a bit set above those.
template <class... Numbers>
constexpr bool fit_31_bits(Numbers... numbers) {
  return (numbers | ...) >> 31 == 0;
}

// The attributes that place a window, checked against the number of spatial axes. An empty list counts as unset.
class window_layout {
 public:
  constexpr window_layout(rule_context& c, size_t axes)
      : axes_(axes),
        kernel_(per_axis(c, "kernel_shape", axes)),
        strides_(per_axis(c, "strides", axes)),
        dilations_(per_axis(c, "dilations", axes)),
        pads_(per_axis(c, "pads", 2 * axes)) {
    const std::string_view mode = string_attr(c, "auto_pad");
    if (mode.empty() || mode.starts_with('N')) return;  // the declaration allows only NOTSET, VALID and SAME_*
    valid_ = mode.starts_with('V');
    same_ = !valid_;
    // The specification forbids both at once. Exporters write them for pools all the same, and runtimes ignore pads.
    for (const int64_t pad : pads_)
      if (pad != 0 && c.find_attr("group")) c.fail("pads cannot be combined with auto_pad ", mode, "; remove one");
    pads_ = {};
  }

  static constexpr int_list per_axis(rule_context& c, std::string_view name, size_t count) {
    const int_list items = ints_attr(c, name);
    if (items.size() == 0 || items.size() == count) [[likely]]
      return items;
    c.fail(name, " must have ", count, " entries for this input, but has ", items.size());
    return {};  // the rule goes on, and past its end a short list would give a stride of 0
  }

  [[nodiscard]] constexpr bool pads_to_same() const { return same_; }
  [[nodiscard]] constexpr dim kernel(size_t i) const { return kernel_.size() == 0 ? dim() : dim(kernel_[i]); }
  [[nodiscard]] constexpr int64_t stride(size_t i) const { return strides_.size() == 0 ? 1 : strides_[i]; }
  [[nodiscard]] constexpr int64_t dilation(size_t i) const { return dilations_.size() == 0 ? 1 : dilations_[i]; }

  // The kernel's size on an axis, where the weights give it too.
  constexpr dim kernel(rule_context& c, const type& weights, size_t i) const {
    const dim size = weights.dim(2 + i);
    if (kernel_.size() != 0) return size == kernel_[i] ? size : c.same(size, kernel_[i], "the weights' kernel size");
    if (size == 0) c.fail("the weights ", weights, " have an empty kernel");
    return size;
  }

  [[nodiscard]] constexpr window along(size_t i, const dim& size, bool round_up = false) const {
    return {size, stride(i), dilation(i), pads_[i], pads_[axes_ + i], round_up};
  }

  [[nodiscard]] constexpr dim positions(size_t i, const dim& extent, const dim& size, bool round_up = false) const {
    // The usual case, in numbers too small to overflow.
    const int64_t length = extent.value_or(-1);
    const int64_t taps = size.value_or(-1);
    const int64_t before = pads_[i];
    const int64_t after = pads_[axes_ + i];
    const int64_t spread = dilation(i);
    if (!same_ && !round_up && fit_31_bits(length, taps, before, after, spread)) [[likely]] {
      const int64_t room = length + before + after - (taps - 1) * spread - 1;
      if (room >= 0) return room / stride(i) + 1;
    }
    return any_positions(i, extent, size, round_up);
  }

 private:
  [[nodiscard]] OPSIG_DETAIL_NOINLINE constexpr dim any_positions(size_t i, const dim& extent, const dim& size,
                                                                  bool round_up) const {
    if (same_) return ceil_div(extent, stride(i));
    const dim count = along(i, size, round_up).count(extent);
    // With VALID the specification ignores ceil_mode, and onnxruntime does not.
    return valid_ && round_up && count != along(i, size).count(extent) ? dim() : count;
  }

  size_t axes_;
  int_list kernel_;
  int_list strides_;
  int_list dilations_;
  int_list pads_;
  bool same_ = false;
  bool valid_ = false;
};

// The number of spatial axes, from whichever argument shows it; 0 if none does, or the call is rejected.
constexpr size_t spatial_axes(rule_context& c, const type& data, const type& weights) {
  if (data.has_rank() && weights.has_rank() && data.rank() != weights.rank()) {
    c.fail("the weights ", weights, " must have the rank of the input ", data);
    return 0;
  }
  const type& ranked = data.has_rank() ? data : weights;
  if (!ranked.has_rank()) return ints_attr(c, "kernel_shape").size();
  if (ranked.rank() < 3) {
    c.fail(ranked, " has no spatial axis after the first two");
    return 0;
  }
  return ranked.rank() - 2;
}

// Runtimes refuse a convolution whose result is empty along a spatial axis, and a pool whose input is.
constexpr void assume_some_area(rule_context& c, const type& image) {
  for (size_t i = 2; c.has_facts() && i < image.rank(); ++i) needs(c, image.dim(i), relation::greater, 0);
}

constexpr void convolve(rule_context& c, const type& data, const type& weights, const type& bias) {
  const int64_t groups = int_attr(c, "group");
  dim filters = weights.dim(0);
  if (!filters.is_constant() && (bias.dim(0).is_constant() || !filters.is_known())) filters = bias.dim(0);
  c.require(data.dim(1), relation::equal, weights.dim(1) * groups, "the input's channels (the weights' times group)");
  if (groups != 1) c.require(filters % groups, relation::equal, 0, "the output channels modulo group");
  const size_t axes = spatial_axes(c, data, weights);
  if (axes == 0) return;
  const window_layout layout(c, axes);
  shape dims{data.dim(0), filters};
  for (size_t i = 0; i < axes; ++i) dims.push_back(layout.positions(i, data.dim(2 + i), layout.kernel(c, weights, i)));
  c.set_shape(0, dims);
  assume_some_area(c, c.result(0));
}

constexpr void infer_conv(rule_context& c) { convolve(c, c.input(0), c.input(1), c.input(2)); }

// A scale or zero point of a convolution's weights: one for all, or one for each filter.
constexpr void require_per_filter(rule_context& c, const type& operand, const type& weights, std::string_view name) {
  require_into(c, operand, {weights.dim(0)}, name);
}

constexpr void infer_conv_integer(rule_context& c) {
  require_single(c, c.input(2), "x_zero_point");
  require_per_filter(c, c.input(3), c.input(1), "w_zero_point");
  convolve(c, c.input(0), c.input(1), type());
}

constexpr void infer_qlinear_conv(rule_context& c) {
  for (const size_t i : {1U, 2U, 6U, 7U}) require_single(c, c.input(i), c.op().inputs()[i].name());
  for (const size_t i : {4U, 5U}) require_per_filter(c, c.input(i), c.input(3), c.op().inputs()[i].name());
  convolve(c, c.input(0), c.input(3), c.input(8));
}

constexpr void infer_deform_conv(rule_context& c) {
  const type& weights = c.input(1);
  convolve(c, c.input(0), weights, c.input(3));
  const int64_t groups = int_attr(c, "offset_group");
  c.require(c.input(0).dim(1) % groups, relation::equal, 0, "the input's channels modulo offset_group");
  if (!c.result(0).has_rank()) return;
  const dim taps = weights.has_rank() ? weights.shape().slice(2).product() * groups : dim();
  shape wanted = c.result(0).shape();
  wanted.set(1, taps);
  if (c.input(4).has_rank()) c.same(c.input(4).shape(), wanted, "the shape of mask");
  wanted.set(1, taps * (wanted.size() - 2));
  if (c.input(2).has_rank()) c.same(c.input(2).shape(), wanted, "the shape of offset");
}

constexpr void infer_conv_transpose(rule_context& c) {
  const type& data = c.input(0);
  const type& weights = c.input(1);
  const int64_t groups = int_attr(c, "group");
  c.require(data.dim(1) % groups, relation::equal, 0, "the input's channels modulo group");
  shape dims{data.dim(0), c.same(weights.dim(1) * groups, c.input(2).dim(0), "the output channels")};
  const size_t axes = spatial_axes(c, data, weights);
  if (axes == 0) return;
  const window_layout layout(c, axes);
  const int_list extra = window_layout::per_axis(c, "output_padding", axes);
  // Some exporters put the batch and the channels into output_shape too.
  const size_t skipped = ints_attr(c, "output_shape").size() == axes + 2 ? 2 : 0;
  const int_list wanted = window_layout::per_axis(c, "output_shape", axes + skipped);
  for (size_t i = 0; i < axes; ++i) {
    const window over = layout.along(i, layout.kernel(c, weights, i));
    if (wanted.size() != 0) {
      dims.push_back(wanted[skipped + i]);
    } else if (layout.pads_to_same()) {
      // Runtimes differ on whether the padding can be negative.
      const bool short_window = compare(over.span() + extra[i], relation::less, over.stride) == truth::yes;
      dims.push_back(short_window ? dim() : data.dim(2 + i) * over.stride);
    } else {
      dims.push_back(over.extent(data.dim(2 + i)) + extra[i]);
    }
  }
  c.set_shape(0, dims);
}

constexpr void infer_col2im(rule_context& c) {
  const type& data = c.input(0);
  const list_argument image = list_of(c.input(1));
  const list_argument block = list_of(c.input(2));
  if (!image.is_sized() && !block.is_sized()) return;
  const size_t axes = (image.is_sized() ? image : block).items.size();
  const window_layout layout(c, axes);
  dim blocks = 1;
  dim block_size = 1;
  shape dims{data.dim(0), dim()};
  for (size_t i = 0; i < axes; ++i) {
    blocks *= c.slide(image.items[i], layout.along(i, block.items[i]));
    block_size *= block.items[i];
    dims.push_back(image.items[i]);
  }
  c.require(data.dim(1) % block_size, relation::equal, 0, "the input's rows modulo the size of a block");
  c.require(data.dim(2), relation::equal, blocks, "the input's columns, one for each block,");
  dims.set(1, data.dim(1) / block_size);
  c.set_shape(0, dims);
}

constexpr size_t pooled_axes(rule_context& c) {
  const size_t axes = spatial_axes(c, c.input(0), type());
  if (const attr_view kernel = c.find_attr("kernel_shape"); kernel && kernel.size() == 0)
    c.fail("kernel_shape is empty");
  return axes;
}

constexpr void infer_pool(rule_context& c) {
  const type& data = c.input(0);
  const size_t axes = pooled_axes(c);
  if (axes == 0) return;
  const window_layout layout(c, axes);
  const bool round_up = flag(c, "ceil_mode");
  shape dims{data.dim(0), data.dim(1)};
  for (size_t i = 0; i < axes; ++i) dims.push_back(layout.positions(i, data.dim(2 + i), layout.kernel(i), round_up));
  for (size_t i = 0; i < c.result_count(); ++i) c.set_shape(i, dims);
  assume_some_area(c, data);
}

constexpr void infer_global_pool(rule_context& c) {
  const type& data = c.input(0);
  if (!data.has_rank()) return;
  shape dims{data.dim(0), data.dim(1)};
  while (dims.size() < data.rank()) dims.push_back(1);
  c.set_shape(0, dims);
}

constexpr void infer_max_unpool(rule_context& c) {
  const type& data = c.input(0);
  const size_t axes = pooled_axes(c);
  if (axes == 0) return;
  const window_layout layout(c, axes);
  const list_argument wanted = list_of(c.input(2));
  shape dims;
  if (wanted.present) c.require(wanted.length, relation::equal, 2 + axes, "the length of output_shape");
  for (size_t i = 0; i < 2 + axes; ++i) {
    if (wanted.present)
      dims.push_back(wanted.items[i]);
    else
      dims.push_back(i < 2 ? data.dim(i) : layout.along(i - 2, layout.kernel(i - 2)).extent(data.dim(i)));
  }
  c.set_shape(0, dims);
}

}  // namespace opsig::onnx::detail
