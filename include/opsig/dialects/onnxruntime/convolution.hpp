// Convolutions that are fused with what follows them, or have their channels last.
#pragma once

#include <opsig/dialects/onnxruntime/rules/windows.hpp>

namespace opsig::inline v2::onnxruntime::detail {

// Z is added to the result, without broadcasting.
constexpr void take_shape_of_summand(rule_context& c) {
  const type& summand = c.input("Z");
  if (!summand.has_rank()) return;
  if (c.result(0).has_rank()) require_shape(c, "Z", c.result(0).shape());
  c.set_shape(0, summand.shape());
}

constexpr void infer_fused_conv(rule_context& c) {
  infer_conv(c);
  take_shape_of_summand(c);
}

constexpr void infer_nhwc_fused_conv(rule_context& c) {
  convolve_channels_last(c, c.input("W"));
  take_shape_of_summand(c);
}

constexpr void infer_qlinear_conv_in_any_layout(rule_context& c) {
  if (!flag(c, "channels_last")) return infer_qlinear_conv(c);
  for (const std::string_view name : {"x_scale", "x_zero_point", "y_scale", "y_zero_point"})
    require_single(c, c.input(name), name);
  for (const std::string_view name : {"w_scale", "w_zero_point"})
    require_per_filter(c, c.input(name), c.input("w"), name);
  convolve_channels_last(c, c.input("w"));
}

constexpr void infer_conv_transpose_with_pads(rule_context& c) {
  const type& data = c.input("X");
  const type& weights = c.input("W");
  const size_t axes = spatial_axes(c, data, weights);
  if (axes == 0) return;
  const list_argument pads = list_of(c.input("Pads"));
  if (pads.present) c.require(pads.length, relation::equal, 2 * axes, "the length of Pads");
  const window_layout layout(c, axes);
  const int_list extra = window_layout::per_axis(c, "output_padding", axes);
  shape dims{data.dim(0), weights.dim(1) * int_attr(c, "group")};
  for (size_t i = 0; i < axes; ++i) {
    const window over = layout.along(i, layout.kernel(c, weights, i));
    const dim whole = over.extent(data.dim(2 + i)) + extra[i];
    const dim padding = pads.present ? pads.items[i] + pads.items[axes + i] : dim(0);
    dims.push_back(layout.pads_to_same() ? (min)(whole, data.dim(2 + i) * over.stride) : whole - padding);
  }
  c.set_shape(0, dims);
}

constexpr void grouped_filters(op_def& op) {
  op.optional_attr<int_list>("kernel_shape", at_least(1))
      .with(pads_and_strides)
      .with(dilated)
      .with(auto_padded)
      .attr("group", 1, at_least(1));
}

constexpr void float_convolution(op_def& op, const dtype_set& elements) {
  op.type_var("T", elements)
      .input("X", "T[?, ?, ?, *]")
      .input("W", "T[M, ?, ?, *]")
      .optional_input("B", "T[M]")
      .with(grouped_filters)
      .output("Y", "T");
}

constexpr void sum_and_activation(op_def& op) {
  op.optional_input("Z", "T")
      .optional_attr<std::string_view>("activation")
      .optional_attr<float_list>("activation_params");
}

}  // namespace opsig::inline v2::onnxruntime::detail

namespace opsig::inline v2::onnxruntime::detail::families::inline convolution_family {

OPSIG_DETAIL_MICROSOFT_OP(FusedConv)
    .doc("A convolution, plus another tensor, followed by an activation.")
    .with(float_convolution, ieee_floats)
    .with(sum_and_activation)
    .infer(infer_fused_conv);

OPSIG_DETAIL_MICROSOFT_OP(NhwcConv)
    .doc("A convolution whose image and weights have their channels last.")
    .with(float_convolution, ieee_floats)
    .infer([](rule_context& c) { convolve_channels_last(c, with_channels_first(c.input("W"))); });

OPSIG_DETAIL_MICROSOFT_OP(NhwcFusedConv)
    .doc("FusedConv on an image whose channels come last.")
    .with(float_convolution, f16)
    .with(sum_and_activation)
    .infer(infer_nhwc_fused_conv);

OPSIG_DETAIL_MICROSOFT_OP(QLinearConv)
    .doc("A quantised convolution whose image may have its channels last.")
    .type_var("T1", byte_ints)
    .type_var("T2", byte_ints)
    .type_var("T3", byte_ints)
    .input("x", "T1[?, ?, ?, *]")
    .input("x_scale", "f32")
    .input("x_zero_point", "T1")
    .input("w", "T2[M, ?, ?, *]")
    .input("w_scale", "f32")
    .input("w_zero_point", "T2")
    .input("y_scale", "f32")
    .input("y_zero_point", "T3")
    .optional_input("B", "i32[M]")
    .with(grouped_filters)
    .attr("channels_last", 0)
    .output("y", "T3")
    .infer(infer_qlinear_conv_in_any_layout);

OPSIG_DETAIL_MICROSOFT_OP(ConvTransposeWithDynamicPads)
    .doc("A transposed convolution whose padding is an operand.")
    .type_var("T", ieee_floats)
    .input("X", "T[?, C, *]")
    .input("W", "T[C, Each, *]")
    .optional_input("Pads", "i64[?]")
    .optional_input("B", "T[Each * group]")
    .with(grouped_filters)
    .with(drop_attrs, "pads")
    .optional_attr<int_list>("output_padding", at_least(0))
    .where("C % group == 0")
    .output("Y", "T")
    .infer(infer_conv_transpose_with_pads);

OPSIG_COLLECT(convolution_ops);

}  // namespace opsig::inline v2::onnxruntime::detail::families::inline convolution_family
