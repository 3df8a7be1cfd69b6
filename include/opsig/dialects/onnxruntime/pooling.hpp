// Pooling of quantised or masked images.
#pragma once

#include <opsig/dialects/onnxruntime/rules/windows.hpp>

namespace opsig::inline v2::onnxruntime::detail {

constexpr void infer_pool_in_any_layout(rule_context& c) {
  if (flag(c, "channels_last")) return pool_channels_last(c);
  infer_pool(c);
}

constexpr void infer_global_pool_in_any_layout(rule_context& c) {
  if (!flag(c, "channels_last")) return infer_global_pool(c);
  const type& data = c.input("X");
  if (!data.has_rank()) return;
  shape dims = shape::filled(data.rank(), 1);
  dims.set(0, data.dim(0));
  dims.set(data.rank() - 1, last_dim(data));
  c.set_shape(0, dims);
}

constexpr void pooling_window(op_def& op) {
  op.required_attr<int_list>("kernel_shape", at_least(1)).with(pads_and_strides).with(auto_padded).attr("ceil_mode", 0);
}

}  // namespace opsig::inline v2::onnxruntime::detail

namespace opsig::inline v2::onnxruntime::detail::families::inline pooling_family {

OPSIG_DETAIL_MICROSOFT_OP(NhwcMaxPool)
    .doc("The largest element of each window of an image whose channels come last.")
    .type_var("T", byte_ints)
    .input("x", "T")
    .with(pooling_window)
    .with(dilated)
    .output("y", "T")
    .infer(pool_channels_last);

OPSIG_DETAIL_MICROSOFT_OP(MaxpoolWithMask)
    .doc("The largest element of each window that a mask lets through.")
    .input("X", "f32")
    .input("M", "i32")
    .optional_attr<int_list>("kernel_shape", at_least(1))
    .with(pads_and_strides)
    .with(auto_padded)
    .attr("storage_order", 0)
    .output("Y", "f32")
    .infer(infer_pool);

OPSIG_DETAIL_MICROSOFT_OP(QLinearAveragePool)
    .doc("The mean of each window of a quantised image.")
    .type_var("T", byte_ints)
    .input("X", "T")
    .input("x_scale", "f32")
    .optional_input("x_zero_point", "T")
    .input("y_scale", "f32")
    .optional_input("y_zero_point", "T")
    .with(pooling_window)
    .attr("count_include_pad", 0)
    .attr("channels_last", 0)
    .verify(check_per_tensor)
    .output("Y", "T")
    .infer(infer_pool_in_any_layout);

OPSIG_DETAIL_MICROSOFT_OP(QLinearGlobalAveragePool)
    .doc("The mean of each channel of a quantised image.")
    .type_var("T", byte_ints)
    .input("X", "T[?, ?, ?, *]")
    .input("x_scale", "f32")
    .input("x_zero_point", "T")
    .input("y_scale", "f32")
    .input("y_zero_point", "T")
    .attr("channels_last", 0)
    .verify(check_per_tensor)
    .output("Y", "T")
    .infer(infer_global_pool_in_any_layout);

OPSIG_COLLECT(pooling_ops);

}  // namespace opsig::inline v2::onnxruntime::detail::families::inline pooling_family
