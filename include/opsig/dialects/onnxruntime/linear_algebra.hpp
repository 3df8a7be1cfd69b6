// Matrix products that are fused with what surrounds them, and other ops on matrices.
#pragma once

#include <opsig/dialects/onnx/linear_algebra.hpp>
#include <opsig/dialects/onnxruntime/common.hpp>

namespace opsig::inline v2::onnxruntime::detail {

// Transposing the batch moves the first axis to just before the last. A vector is never transposed.
constexpr type transposed(const type& operand, bool batch, bool matrix) {
  const size_t rank = operand.rank();
  if (rank < 2) return operand;
  shape dims = operand.shape();
  if (batch) {
    dims.erase(0);
    dims.insert(rank - 2, operand.dim(0));
  }
  if (matrix) {
    dims.push_back(dims[rank - 2]);
    dims.erase(rank - 2);
  }
  return operand.with_shape(dims);
}

constexpr void infer_fused_matmul(rule_context& c) {
  const type& a = c.input("A");
  const type& b = c.input("B");
  const bool batch_a = flag(c, "transBatchA");
  const bool batch_b = flag(c, "transBatchB");
  if ((batch_a || batch_b) && a.has_rank() && b.has_rank() && (a.rank() != b.rank() || a.rank() < 3))
    return c.fail("to transpose a batch, ", a, " and ", b, " must have one rank of at least 3");
  multiply_matrices(c, transposed(a, batch_a, flag(c, "transA")), transposed(b, batch_b, flag(c, "transB")));
}

constexpr void scaled_and_transposed(op_def& op) { op.attr("alpha", 1.0).attr("transA", 0).attr("transB", 0); }

constexpr void transposing_matmul(op_def& op) {
  op.type_var("T", floats)
      .input("A", "T")
      .input("B", "T")
      .with(scaled_and_transposed)
      .output("Y", "T")
      .infer(infer_fused_matmul);
}

constexpr void activation_parameters(op_def& op) {
  op.optional_attr<double>("activation_alpha")
      .optional_attr<double>("activation_beta")
      .optional_attr<double>("activation_gamma");
}

inline constexpr dtype_set gemm_floats = up_to_single | f8e4m3fn | f8e5m2;

}  // namespace opsig::inline v2::onnxruntime::detail

namespace opsig::inline v2::onnxruntime::detail::families::inline linear_algebra_family {

OPSIG_DETAIL_MICROSOFT_OP(TransposeMatMul)
    .doc("A scaled matrix product whose operands may be transposed.")
    .with(transposing_matmul);

OPSIG_DETAIL_MICROSOFT_OP(FusedMatMul)
    .doc("A scaled matrix product whose operands may be transposed, in their matrices and in their batches.")
    .with(transposing_matmul)
    .attr("transBatchA", 0)
    .attr("transBatchB", 0);

OPSIG_DETAIL_MICROSOFT_OP(FusedMatMulActivation)
    .extends<FusedMatMul_v1>()
    .doc("FusedMatMul followed by an activation.")
    .required_attr<std::string_view>("activation")
    .with(activation_parameters)
    .optional_attr<int>("activation_axis");

OPSIG_DETAIL_MICROSOFT_OP(FusedGemm)
    .doc("Gemm followed by an activation.")
    .type_var("T", ieee_floats | wide_ints)
    .input("A", "if(transA != 0, T[K, M], T[M, K])")
    .input("B", "if(transB != 0, T[N, K], T[K, N])")
    .optional_input("C", "T[into M, N]")
    .with(scaled_and_transposed)
    .attr("beta", 1.0)
    .optional_attr<std::string_view>("activation")
    .with(activation_parameters)
    .output("Y", "T[M, N]");

OPSIG_DETAIL_MICROSOFT_OP(GemmFastGelu)
    .doc("A matrix product followed by FastGelu.")
    .type_var("T", up_to_single)
    .input("X", "T")
    .input("W", "T")
    .optional_input("bias", "T")
    .output("Y", "T")
    .infer(infer_matmul);

OPSIG_DETAIL_MICROSOFT_OP(GemmFloat8)
    .doc("Gemm on scaled floats that may have 8 bits.")
    .type_var("TA", gemm_floats)
    .type_var("TB", gemm_floats)
    .type_var("TC", up_to_single)
    .type_var("TR", gemm_floats)
    .input("A", "if(transA != 0, TA[K, M], TA[M, K])")
    .input("B", "if(transB != 0, TB[N, K], TB[K, N])")
    .optional_input("C", "TC[into M, N]")
    .optional_input("scaleA", "f32")
    .optional_input("scaleB", "f32")
    .optional_input("scaleY", "f32")
    .with(scaled_and_transposed)
    .attr("beta", 0.0)
    .attr("dtype", f32)
    .optional_attr<std::string_view>("activation")
    .output("Y", "TR[M, N]")
    .infer([](rule_context& c) { c.set_element(0, c.attr("dtype").as<dtype>()); });

OPSIG_DETAIL_MICROSOFT_OP(SparseToDenseMatMul)
    .doc("The product of a sparse matrix and a dense one.")
    .type_var("T", f32 | f64 | wide_ints)
    .type_var("T1", f32 | f64 | wide_ints)
    .input("A", "if(transA != 0, !sparse_tensor<T[K, M]>, !sparse_tensor<T[M, K]>)")
    .input("B", "if(transB != 0, T1[N, K], T1[K, N])")
    .with(scaled_and_transposed)
    .output("Y", "T1[M, N]");

OPSIG_DETAIL_MICROSOFT_OP(CDist)
    .doc("The distance from each row of one matrix to each row of another.")
    .type_var("T", f32 | f64)
    .input("A", "T[M, K]")
    .input("B", "T[N, K]")
    .attr("metric", "sqeuclidean")
    .output("C", "T[M, N]");

OPSIG_DETAIL_MICROSOFT_OP(Inverse)
    .doc("The inverse of each square matrix.")
    .type_var("T", ieee_floats)
    .input("X", "T[*B, M, M]")
    .output("Y", "T[*B, M, M]");

OPSIG_DETAIL_MICROSOFT_OP(Trilu)
    .doc("Zeroes each matrix on one side of its k-th diagonal.")
    .type_var("T", numbers | boolean)
    .input("X", "T[*B, M, N]")
    .optional_input("k", "i64")
    .attr("upper", 1)
    .verify(check_trilu)
    .output("Y", "T[*B, M, N]");

OPSIG_COLLECT(linear_algebra_ops);

}  // namespace opsig::inline v2::onnxruntime::detail::families::inline linear_algebra_family
