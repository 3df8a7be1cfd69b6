// Matrix products with quantised operands, down to weights of two bits.
#pragma once

#include <opsig/dialects/onnx/linear_algebra.hpp>
#include <opsig/dialects/onnxruntime/common.hpp>

namespace opsig::inline v2::onnxruntime::detail {

// Tools differ on the shapes of these operands, but not on their sizes.
constexpr void check_packed_weights(rule_context& c) {
  const dim columns = int_attr(c, "N");
  const dim block = int_attr(c, "block_size");
  const dim blocks = ceil_div(int_attr(c, "K"), block);
  const auto bytes_for = [&](const dim& count) { return ceil_div(count * int_attr(c, "bits"), 8); };
  c.require(c.input("B").element_count(), relation::equal, columns * blocks * bytes_for(block), "the size of B");
  c.require(c.input("scales").element_count(), relation::equal, columns * blocks, "the number of scales");
  const type& zero_points = c.input("zero_points");
  if (!zero_points.element()) return;
  const dim each = zero_points.element() == u8 ? bytes_for(blocks) : blocks;
  c.require(zero_points.element_count(), relation::equal, columns * each, "the size of zero_points");
}

constexpr void infer_blob_matmul(rule_context& c) {
  const list_argument stated = list_of(c.input("B_shape"));
  multiply_matrices(c, c.input("A"), type::tensor(f32, {stated.items[0], stated.items[1]}));
}

constexpr void weight_dimensions(op_def& op) {
  op.required_attr<int>("K", at_least(0))
      .required_attr<int>("N", at_least(0))
      .required_attr<int>("block_size", at_least(1));
}

}  // namespace opsig::inline v2::onnxruntime::detail

namespace opsig::inline v2::onnxruntime::detail::families::inline quantized_product_family {

OPSIG_DETAIL_MICROSOFT_OP(MatMulNBits)
    .doc("Multiplies by a K by N matrix whose columns are quantised in blocks, to a few bits.")
    .type_var("T1", up_to_single)
    .type_var("T3", up_to_single | u8)
    .input("A", "T1[*S, K]")
    .input("B", "u8")
    .input("scales", "T1")
    .optional_input("zero_points", "T3")
    .optional_input("g_idx", "i32[?]")
    .optional_input("bias", "T1[N]")
    .with(weight_dimensions)
    .attr("bits", 4, between(2, 8))
    .attr("accuracy_level", 0)
    .verify(check_packed_weights)
    .output("Y", "T1[*S, N]");

OPSIG_DETAIL_MICROSOFT_OP(MatMulBnb4)
    .doc("Multiplies by a matrix of 4-bit floats, as bitsandbytes packs them.")
    .type_var("T1", up_to_single)
    .input("A", "T1[*S, if(transB != 0, K, N)]")
    .input("B", "u8")
    .input("absmax", "T1")
    .with(weight_dimensions)
    .required_attr<int>("quant_type", one_of(0, 1))
    .attr("training_mode", 0)
    .attr("transB", 1)
    .output("Y", "T1[*S, if(transB != 0, N, K)]");

OPSIG_DETAIL_MICROSOFT_OP(MatMulFpQ4)
    .doc("Multiplies by a matrix of 4-bit integers that is packed together with its scales.")
    .input("A", "f32")
    .input("B", "u8[?]")
    .input("B_shape", "i64[2]")
    .attr("blk_quant_type", 1)
    .output("Y", "f32")
    .infer(infer_blob_matmul);

OPSIG_DETAIL_MICROSOFT_OP(MatMulInteger16)
    .doc("The matrix product of 16-bit integers, summed in 32 bits.")
    .combinations({"T1", "T2", "T3"}, {{i16, i16 | u16, i32}, {u16, i16, i32}, {u16, u16, u32}})
    .input("A", "T1")
    .input("B", "T2")
    .output("Y", "T3")
    .infer(infer_matmul);

OPSIG_DETAIL_MICROSOFT_OP(MatMulIntegerToFloat)
    .doc("The matrix product of 8-bit integers, scaled to floats, plus a bias.")
    .type_var("T1", byte_ints)
    .type_var("T2", byte_ints)
    .type_var("T3", half_or_single)
    .input("A", "T1")
    .input("B", "T2")
    .input("a_scale", "T3")
    .input("b_scale", "T3")
    .optional_input("a_zero_point", "T1")
    .optional_input("b_zero_point", "T2")
    .optional_input("bias", "T3")
    .output("Y", "T3")
    .infer(infer_matmul);

OPSIG_DETAIL_MICROSOFT_OP(DynamicQuantizeMatMul)
    .doc("Quantises its first operand to fit, then multiplies it by a quantised matrix.")
    .type_var("T2", byte_ints)
    .input("A", "f32")
    .input("B", "T2")
    .input("b_scale", "f32")
    .optional_input("b_zero_point", "T2")
    .optional_input("bias", "f32")
    .output("Y", "f32")
    .infer(infer_matmul);

OPSIG_DETAIL_MICROSOFT_OP(QGemm)
    .doc("Gemm on quantised matrices. The result is quantised if it has a zero point.")
    .type_var("TA", byte_ints)
    .type_var("TB", byte_ints)
    .type_var("TY", byte_ints)
    .input("A", "if(transA != 0, TA[K, M], TA[M, K])")
    .input("a_scale", "f32[into 1]")
    .input("a_zero_point", "TA[into 1]")
    .input("B", "if(transB != 0, TB[N, K], TB[K, N])")
    .input("b_scale", "f32[into N]")
    .input("b_zero_point", "TB[into N]")
    .optional_input("C", "i32[into M, N]")
    .optional_input("y_scale", "f32[into 1]")
    .optional_input("y_zero_point", "TY[into 1]")
    .attr("alpha", 1.0)
    .attr("transA", 0)
    .attr("transB", 0)
    .output("Y", "if(len(y_zero_point) == 0, f32[M, N], TY[M, N])");

OPSIG_COLLECT(quantized_product_ops);

}  // namespace opsig::inline v2::onnxruntime::detail::families::inline quantized_product_family
