// Activations and dropouts, most of them fused with the bias before them.
#pragma once

#include <opsig/dialects/onnxruntime/common.hpp>

namespace opsig::inline v2::onnxruntime::detail {

constexpr void dropout_controls(op_def& op) {
  op.type_var("T1", floats)
      .optional_input("ratio", "T1")
      .optional_input("training_mode", "bool")
      .optional_attr<int>("seed")
      .output("output", "T[*S]");
}

constexpr void biased_dropout(op_def& op) {
  op.type_var("T", floats)
      .input("data", "T[*S]")
      .input("bias", "T[into *S]")
      .optional_input("residual", "T[*S]")
      .with(dropout_controls);
}

}  // namespace opsig::inline v2::onnxruntime::detail

namespace opsig::inline v2::onnxruntime::detail::families::inline activation_family {

OPSIG_DETAIL_MICROSOFT_OP(Gelu)
    .doc("Weighs each element by the normal distribution function at it.")
    .with(x_to_y, floats);

OPSIG_DETAIL_MICROSOFT_OP(QuickGelu).doc("x * sigmoid(alpha * x).").with(x_to_y, floats).attr("alpha", 1.702);

OPSIG_DETAIL_MICROSOFT_OP(FastGelu)
    .doc("Adds a bias, then approximates Gelu with tanh.")
    .type_var("T", floats)
    .input("X", "T[*S, C]")
    .optional_input("bias", "T[C]")
    .output("Y", "T[*S, C]");

OPSIG_DETAIL_MICROSOFT_OP(BiasGelu)
    .doc("Adds a bias along the last axis, then applies Gelu.")
    .type_var("T", floats)
    .input("A", "T[*S, C]")
    .input("B", "T[C]")
    .output("C", "T[*S, C]");

OPSIG_DETAIL_MICROSOFT_OP(BiasSplitGelu)
    .doc("Adds a bias, then multiplies the first half of the features by the Gelu of the second.")
    .type_var("T", half_or_single)
    .input("X", "T[N, S, D]")
    .input("bias", "T[D]")
    .where("D % 2 == 0")
    .output("Y", "T[N, S, D / 2]");

OPSIG_DETAIL_MICROSOFT_OP(BiasAdd)
    .doc("The sum of a tensor, a bias and a residual.")
    .type_var("T", half_or_single)
    .input("X", "T[N, S, C]")
    .input("bias", "T[C]")
    .input("skip", "T[N, S, C]")
    .output("Y", "T[N, S, C]");

OPSIG_DETAIL_MICROSOFT_OP(BiasSoftmax)
    .doc("Adds a bias, then takes the softmax over the axes from `axis` on.")
    .type_var("T", ieee_floats)
    .input("data", "T[*S]")
    .input("bias", "T")
    .attr("axis", 1)
    .required_attr<int>("is_inner_broadcast")
    .verify(check_axis)
    .output("output", "T[*S]");

OPSIG_REG_OP(BiasDropout_v1, "com.microsoft.BiasDropout")
    .doc("Adds a bias, zeroes elements at random, then adds a residual.")
    .with(biased_dropout)
    .optional_output("mask", "bool[*S]");

OPSIG_REG_OP(BitmaskBiasDropout_v1, "com.microsoft.BitmaskBiasDropout")
    .doc("BiasDropout whose mask has one bit for each element.")
    .with(biased_dropout)
    .optional_output("mask", "u32");

OPSIG_REG_OP(BitmaskDropout_v1, "com.microsoft.BitmaskDropout")
    .doc("Dropout whose mask has one bit for each element.")
    .type_var("T", floats)
    .input("data", "T[*S]")
    .with(dropout_controls)
    .optional_output("mask", "u32");

OPSIG_COLLECT(activation_ops);

}  // namespace opsig::inline v2::onnxruntime::detail::families::inline activation_family
