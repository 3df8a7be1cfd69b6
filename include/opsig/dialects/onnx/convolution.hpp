// Convolutions: plain, transposed, deformable and quantised.
#pragma once

// First, so that GCC has few includes to list before an error's sentence.
#include <opsig/base/compile_error.hpp>

#include <opsig/dialects/onnx/rules/windows.hpp>

namespace opsig::onnx::detail {

constexpr void filter_layout(op_def& op) {
  op.optional_attr<int_list>("kernel_shape", at_least(1))
      .with(pads_and_strides)
      .with(dilated)
      .attr("group", 1, at_least(1));
}

}  // namespace opsig::onnx::detail

namespace opsig::onnx::detail::families::inline convolution_family {

OPSIG_DETAIL_ONNX_OP(Conv, 1)
    .doc("Slides M filters over the spatial axes.")
    .type_var("T", ieee_floats)
    .input("X", "T[N, C, *]")
    .input("W", "T[M, CG, *]")
    .optional_input("B", "T[M]")
    .with(filter_layout)
    .with(auto_padded)
    .output("Y", "T")
    .infer(infer_conv);
OPSIG_DETAIL_ONNX_REVISE(Conv, 1, 11);
OPSIG_DETAIL_ONNX_REVISE(Conv, 11, 22).type_var("T", floats);

OPSIG_DETAIL_ONNX_OP(ConvTranspose, 1)
    .doc("The gradient of a convolution with respect to its input.")
    .type_var("T", ieee_floats)
    .input("X", "T[N, C, *]")
    .input("W", "T[C, MG, *]")
    .optional_input("B", "T[M]")
    .with(filter_layout)
    .with(auto_padded)
    .optional_attr<int_list>("output_padding", at_least(0))
    .optional_attr<int_list>("output_shape", at_least(0))
    .output("Y", "T")
    .infer(infer_conv_transpose);
OPSIG_DETAIL_ONNX_REVISE(ConvTranspose, 1, 11);
OPSIG_DETAIL_ONNX_REVISE(ConvTranspose, 11, 22).type_var("T", floats);

OPSIG_DETAIL_ONNX_OP(DeformConv, 19)
    .doc("A convolution whose taps are displaced by learned offsets.")
    .type_var("T", ieee_floats)
    .input("X", "T[N, C, *]")
    .input("W", "T[M, CG, *]")
    .input("offset", "T")
    .optional_input("B", "T[M]")
    .optional_input("mask", "T")
    .with(filter_layout)
    .attr("offset_group", 1, at_least(1))
    .output("Y", "T")
    .infer(infer_deform_conv);
OPSIG_DETAIL_ONNX_REVISE(DeformConv, 19, 22).type_var("T", floats);

OPSIG_DETAIL_ONNX_OP(ConvInteger, 10)
    .doc("A convolution of 8-bit integers, summed in 32 bits.")
    .type_var("T1", i8 | u8)
    .type_var("T2", i8 | u8)
    .input("x", "T1[N, C, *]")
    .input("w", "T2[M, CG, *]")
    .optional_input("x_zero_point", "T1")
    .optional_input("w_zero_point", "T2")
    .with(filter_layout)
    .with(auto_padded)
    .output("y", "i32")
    .infer(infer_conv_integer);

OPSIG_DETAIL_ONNX_OP(QLinearConv, 10)
    .doc("A convolution from quantised operands to a quantised result.")
    .type_var("T1", i8 | u8)
    .type_var("T2", i8 | u8)
    .type_var("T3", i8 | u8)
    .input("x", "T1[N, C, *]")
    .input("x_scale", "f32")
    .input("x_zero_point", "T1")
    .input("w", "T2[M, CG, *]")
    .input("w_scale", "f32")
    .input("w_zero_point", "T2")
    .input("y_scale", "f32")
    .input("y_zero_point", "T3")
    .optional_input("B", "i32[M]")
    .with(filter_layout)
    .with(auto_padded)
    .output("y", "T3")
    .infer(infer_qlinear_conv);

OPSIG_DETAIL_ONNX_OP(Col2Im, 18)
    .doc("Adds columns of sliding blocks back into an image.")
    .type_var("T", all_v13)
    .input("input", "T[N, Rows, Blocks]")
    .input("image_shape", "i64[Axes]")
    .input("block_shape", "i64[Axes]")
    .with(pads_and_strides)
    .with(dilated)
    .output("output", "T")
    .infer(infer_col2im);

OPSIG_COLLECT(convolution_ops);

}  // namespace opsig::onnx::detail::families::inline convolution_family
