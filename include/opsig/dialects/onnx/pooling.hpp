// Pooling over windows and over whole images, and its inverse.
#pragma once

#include <opsig/dialects/onnx/rules/windows.hpp>

namespace opsig::onnx::detail {

constexpr void required_kernel(op_def& op) { op.required_attr<int_list>("kernel_shape", at_least(1)); }

constexpr void pool(op_def& op) {
  op.type_var("T", ieee_floats)
      .input("X", "T")
      .with(pads_and_strides)
      .with(auto_padded)
      .output("Y", "T")
      .infer(infer_pool);
}
constexpr void global_pool(op_def& op) {
  op.type_var("T", ieee_floats).input("X", "T[N, C, *]").output("Y", "T").infer(infer_global_pool);
}

}  // namespace opsig::onnx::detail

namespace opsig::onnx::detail::families::inline pooling_family {

OPSIG_DETAIL_ONNX_OP(MaxPool, 1).doc("The largest element of each window.").with(required_kernel).with(pool);
OPSIG_DETAIL_ONNX_REVISE(MaxPool, 1, 8).attr("storage_order", 0, one_of(0, 1)).optional_output("Indices", "i64");
OPSIG_DETAIL_ONNX_REVISE(MaxPool, 8, 10).attr("ceil_mode", 0).with(dilated);
OPSIG_DETAIL_ONNX_REVISE(MaxPool, 10, 11);
OPSIG_DETAIL_ONNX_REVISE(MaxPool, 11, 12).type_var("T", ieee_floats | i8 | u8);
OPSIG_DETAIL_ONNX_REVISE(MaxPool, 12, 22).type_var("T", floats | i8 | u8);

OPSIG_DETAIL_ONNX_OP(AveragePool, 1).doc("The mean of each window.").with(required_kernel).with(pool);
OPSIG_DETAIL_ONNX_REVISE(AveragePool, 1, 7).attr("count_include_pad", 0);
OPSIG_DETAIL_ONNX_REVISE(AveragePool, 7, 10).attr("ceil_mode", 0);
OPSIG_DETAIL_ONNX_REVISE(AveragePool, 10, 11);
OPSIG_DETAIL_ONNX_REVISE(AveragePool, 11, 19).with(dilated);
OPSIG_DETAIL_ONNX_REVISE(AveragePool, 19, 22).type_var("T", floats);

OPSIG_DETAIL_ONNX_OP(LpPool, 1)
    .doc("The p-norm of each window.")
    .optional_attr<int_list>("kernel_shape", at_least(1))
    .with(pool)
    .attr("p", 2.0);
OPSIG_DETAIL_ONNX_REVISE(LpPool, 1, 2).with(required_kernel).attr("p", 2);
OPSIG_DETAIL_ONNX_REVISE(LpPool, 2, 11);
OPSIG_DETAIL_ONNX_REVISE(LpPool, 11, 18).attr("ceil_mode", 0).with(dilated);
OPSIG_DETAIL_ONNX_REVISE(LpPool, 18, 22).type_var("T", floats);

OPSIG_DETAIL_ONNX_OP(GlobalMaxPool, 1).doc("The largest element of each channel.").with(global_pool);
OPSIG_DETAIL_ONNX_REVISE(GlobalMaxPool, 1, 22).type_var("T", floats);

OPSIG_DETAIL_ONNX_OP(GlobalAveragePool, 1).doc("The mean of each channel.").with(global_pool);
OPSIG_DETAIL_ONNX_REVISE(GlobalAveragePool, 1, 22).type_var("T", floats);

OPSIG_DETAIL_ONNX_OP(GlobalLpPool, 1).doc("The p-norm of each channel.").with(global_pool).attr("p", 2.0);
OPSIG_DETAIL_ONNX_REVISE(GlobalLpPool, 1, 2).attr("p", 2);
OPSIG_DETAIL_ONNX_REVISE(GlobalLpPool, 2, 22).type_var("T", floats);

OPSIG_DETAIL_ONNX_OP(MaxUnpool, 9)
    .doc("Puts pooled elements back at their indices, with zeros between them.")
    .type_var("T1", ieee_floats)
    .input("X", "T1[*S]")
    .input("I", "i64[*S]")
    .optional_input("output_shape", "i64[Rank]")
    .with(required_kernel)
    .with(pads_and_strides)
    .output("output", "T1")
    .infer(infer_max_unpool);
OPSIG_DETAIL_ONNX_REVISE(MaxUnpool, 9, 11);
OPSIG_DETAIL_ONNX_REVISE(MaxUnpool, 11, 22).type_var("T1", floats);

OPSIG_COLLECT(pooling_ops);

}  // namespace opsig::onnx::detail::families::inline pooling_family
