// Matrix products, and other ops on matrices.
#pragma once

#include <opsig/dialects/onnx/common.hpp>
#include <opsig/dialects/onnx/rules/einsum.hpp>

namespace opsig::onnx::detail {

// As in NumPy, a vector counts as one row on the left or one column on the right, and that axis is then dropped.
constexpr void multiply_matrices(rule_context& c, const type& a, const type& b) {
  if ((a.has_rank() && a.rank() == 0) || (b.has_rank() && b.rank() == 0))
    return c.fail("a matrix product takes no scalar, but has ", a, " and ", b);
  if (!a.has_rank() || !b.has_rank()) return;
  const size_t left = a.rank();
  const size_t right = b.rank();
  c.require(b.dim(right == 1 ? 0 : right - 2), relation::equal, a.dim(left - 1), "the second operand's rows");
  shape dims;
  bool alike = left == right;
  for (size_t i = 0; i + 2 < left; ++i) {
    const dim batch = a.dim(i);
    alike = alike && batch == b.dim(i);
    dims.push_back(batch);
  }
  if (right > 2 && !alike) dims = c.broadcast(dims, b.shape().slice(0, right - 2));
  if (left > 1) dims.push_back(a.dim(left - 2));
  if (right > 1) dims.push_back(b.dim(right - 1));
  c.set_shape(0, dims);
}

constexpr void infer_matmul(rule_context& c) { multiply_matrices(c, c.input(0), c.input(1)); }
constexpr void infer_qlinear_matmul(rule_context& c) { multiply_matrices(c, c.input(0), c.input(3)); }

constexpr void infer_gemm(rule_context& c) {
  const type& a = c.input(0);
  const type& b = c.input(1);
  const size_t a_rows = flag(c, "transA") ? 1 : 0;
  const size_t b_rows = flag(c, "transB") ? 1 : 0;
  c.require(b.dim(b_rows), relation::equal, a.dim(1 - a_rows), "the inner dimension of B");
  const shape dims{a.dim(a_rows), b.dim(1 - b_rows)};
  require_into(c, c.input(2), dims, "C");
  c.set_shape(0, dims);
}

constexpr void check_trilu(rule_context& c) { require_single(c, c.input(1), "k"); }

}  // namespace opsig::onnx::detail

namespace opsig::onnx::detail::families::inline linear_algebra_family {

OPSIG_DETAIL_ONNX_OP(MatMul, 1)
    .doc("The matrix product; leading dimensions broadcast.")
    .type_var("T", ieee_floats)
    .input("A", "T")
    .input("B", "T")
    .output("Y", "T")
    .infer(infer_matmul);
OPSIG_DETAIL_ONNX_REVISE(MatMul, 1, 9).type_var("T", ieee_floats | wide_ints);
OPSIG_DETAIL_ONNX_REVISE(MatMul, 9, 13).type_var("T", floats | wide_ints);

OPSIG_DETAIL_ONNX_OP(Gemm, 1)
    .doc("alpha * A * B + beta * C, where A and B may be transposed first.")
    .type_var("T", ieee_floats)
    .input("A", "T[A0, A1]")
    .input("B", "T[B0, B1]")
    .input("C", "T")
    .attr("alpha", 1.0)
    .attr("beta", 1.0)
    .attr("transA", 0)
    .attr("transB", 0)
    .attr("broadcast", 0)
    .output("Y", "T")
    .infer(infer_gemm);
OPSIG_DETAIL_ONNX_REVISE(Gemm, 1, 6);
OPSIG_DETAIL_ONNX_REVISE(Gemm, 6, 7).with(drop_attrs, "broadcast");
OPSIG_DETAIL_ONNX_REVISE(Gemm, 7, 9).type_var("T", ieee_floats | wide_ints);
OPSIG_DETAIL_ONNX_REVISE(Gemm, 9, 11).optional_input("C", "T");
OPSIG_DETAIL_ONNX_REVISE(Gemm, 11, 13).type_var("T", floats | wide_ints);

OPSIG_DETAIL_ONNX_OP(MatMulInteger, 10)
    .doc("The matrix product of 8-bit integers, summed in 32 bits.")
    .type_var("T1", i8 | u8)
    .type_var("T2", i8 | u8)
    .input("A", "T1")
    .input("B", "T2")
    .optional_input("a_zero_point", "T1")
    .optional_input("b_zero_point", "T2")
    .output("Y", "i32")
    .infer(infer_matmul);

OPSIG_DETAIL_ONNX_OP(QLinearMatMul, 10)
    .doc("The matrix product, from quantised operands to a quantised result.")
    .type_var("T1", i8 | u8)
    .type_var("T2", i8 | u8)
    .type_var("T3", i8 | u8)
    .input("a", "T1")
    .input("a_scale", "f32")
    .input("a_zero_point", "T1")
    .input("b", "T2")
    .input("b_scale", "f32")
    .input("b_zero_point", "T2")
    .input("y_scale", "f32")
    .input("y_zero_point", "T3")
    .output("y", "T3")
    .infer(infer_qlinear_matmul);
OPSIG_DETAIL_ONNX_REVISE(QLinearMatMul, 10, 21)
    .type_var("TS", f16 | bf16 | f32)
    .type_var("T1", i8 | u8 | float8s)
    .type_var("T2", i8 | u8 | float8s)
    .type_var("T3", i8 | u8 | float8s)
    .input("a_scale", "TS")
    .input("b_scale", "TS")
    .input("y_scale", "TS");

OPSIG_DETAIL_ONNX_OP(Einsum, 12)
    .doc("A sum of products, written in Einstein's notation.")
    .type_var("T", ieee_numbers)
    .variadic_input("Inputs", "T", min_count(1))
    .required_attr<std::string_view>("equation")
    .output("Output", "T")
    .infer(infer_einsum);

OPSIG_DETAIL_ONNX_OP(Det, 11)
    .doc("The determinant of each square matrix.")
    .type_var("T", ieee_floats)
    .input("X", "T[*B, M, M]")
    .output("Y", "T[*B]");
OPSIG_DETAIL_ONNX_REVISE(Det, 11, 22).type_var("T", floats);

OPSIG_DETAIL_ONNX_OP(Trilu, 14)
    .doc("Zeroes each matrix on one side of its k-th diagonal.")
    .type_var("T", all_v13)
    .input("input", "T[*B, M, N]")
    .optional_input("k", "i64")
    .attr("upper", 1)
    .output("output", "T[*B, M, N]")
    .verify(check_trilu);

OPSIG_COLLECT(linear_algebra_ops);

}  // namespace opsig::onnx::detail::families::inline linear_algebra_family
