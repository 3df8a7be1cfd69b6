// Ops on 8-bit integers that lie in memory in one of cuBLASLt's orders, which leaves their shapes as they are.
#pragma once

#include <opsig/dialects/onnx/linear_algebra.hpp>
#include <opsig/dialects/onnxruntime/common.hpp>

namespace opsig::inline v2::onnxruntime::detail {

inline constexpr auto orders = [](op_def& op, const auto&... names) { (op.required_attr<int>(names), ...); };
inline constexpr auto float_inputs = [](op_def& op, const auto&... names) { (op.input(names, "f32"), ...); };

}  // namespace opsig::inline v2::onnxruntime::detail

namespace opsig::inline v2::onnxruntime::detail::families::inline ordered_family {

OPSIG_DETAIL_MICROSOFT_OP(QuantizeWithOrder)
    .doc("Quantises a tensor and changes its order in memory.")
    .type_var("F", half_or_single)
    .input("input", "F[*S]")
    .input("scale_input", "f32")
    .with(orders, "order_input", "order_output")
    .output("output", "i8[*S]");

OPSIG_DETAIL_MICROSOFT_OP(DequantizeWithOrder)
    .doc("Dequantises a tensor and changes its order in memory.")
    .type_var("F", half_or_single)
    .input("input", "i8[*S]")
    .input("scale_input", "f32")
    .with(orders, "order_input", "order_output")
    .required_attr<dtype>("to")
    .output("output", "F[*S]")
    .infer([](rule_context& c) { c.set_element(0, c.attr("to").as<dtype>()); });

OPSIG_DETAIL_MICROSOFT_OP(QOrderedGelu)
    .doc("Gelu on an ordered, quantised tensor.")
    .input("X", "i8[*S]")
    .with(float_inputs, "scale_X", "scale_Y")
    .optional_attr<int>("order_X")
    .optional_attr<int>("order_Y")
    .output("Y", "i8[*S]");

OPSIG_DETAIL_MICROSOFT_OP(QOrderedLayerNormalization)
    .doc("Layer normalisation of an ordered, quantised tensor.")
    .type_var("F", half_or_single)
    .input("X", "i8[*S]")
    .input("scale_X", "f32")
    .input("scale", "F")
    .optional_input("B", "F")
    .input("scale_Y", "f32")
    .attr("axis", -1)
    .attr("epsilon", 1e-5)
    .attr("order_X", 1)
    .attr("order_Y", 1)
    .verify(check_axis)
    .output("Y", "i8[*S]");

OPSIG_DETAIL_MICROSOFT_OP(QOrderedMatMul)
    .doc("The product of ordered, quantised matrices, plus a bias and a third matrix.")
    .input("A", "i8")
    .input("scale_A", "f32")
    .input("B", "i8")
    .with(float_inputs, "scale_B", "scale_Y")
    .optional_input("bias", "f32")
    .optional_input("C", "i8")
    .optional_input("scale_C", "f32")
    .with(orders, "order_A", "order_B", "order_Y")
    .output("Y", "i8")
    .infer([](rule_context& c) { multiply_matrices(c, c.input("A"), c.input("B")); });

OPSIG_DETAIL_MICROSOFT_OP(QOrderedAttention)
    .doc("Attention on an ordered, quantised input, with a matrix for each projection.")
    .input("input", "i8[B, S, I]")
    .with(float_inputs, "scale_input", "scale_Q_gemm", "scale_K_gemm", "scale_V_gemm")
    .input("Q_weight", "i8[I, Keys]")
    .input("K_weight", "i8[I, Keys]")
    .input("V_weight", "i8[I, Values]")
    .with(float_inputs, "scale_Q_weight", "scale_K_weight", "scale_V_weight", "Q_bias", "K_bias", "V_bias")
    .optional_input("scale_QKT_gemm", "f32")
    .optional_input("scale_QKT_softmax", "f32")
    .input("scale_values_gemm", "f32")
    .optional_input("mask_index", "i32")
    .optional_input("past", "i8")
    .optional_input("attention_bias", "f32")
    .required_attr<int>("num_heads", at_least(1))
    .with(orders, "order_input", "order_weight", "order_output")
    .optional_attr<int_list>("qkv_hidden_sizes")
    .attr("unidirectional", 0)
    .output("output", "i8[B, S, Values]");

OPSIG_DETAIL_MICROSOFT_OP(QOrderedLongformerAttention)
    .doc("LongformerAttention on an ordered, quantised input.")
    .input("input", "i8[B, S, H]")
    .input("scale_input", "f32")
    .input("weight", "i8")
    .with(float_inputs, "scale_weight", "bias", "scale_bias", "scale_qkv_gemm")
    .input("mask", "f16[B, S]")
    .input("global_weight", "i8")
    .with(float_inputs, "scale_global_weight", "global_bias", "scale_global_gemm")
    .input("global", "i32[B, S]")
    .input("scale_output", "f32")
    .required_attr<int>("num_heads", at_least(1))
    .required_attr<int>("window", at_least(1))
    .with(orders, "order_input", "order_weight", "order_global_weight", "order_output")
    .output("output", "i8[B, S, H]");

OPSIG_COLLECT(ordered_ops);

}  // namespace opsig::inline v2::onnxruntime::detail::families::inline ordered_family
