// Ops that combine or rank the elements along axes.
#pragma once

#include <opsig/dialects/onnx/common.hpp>
#include <opsig/dialects/onnx/rules/reduction.hpp>

namespace opsig::onnx::detail {

constexpr void reduction(op_def& op) {
  op.type_var("T", ieee_floats | wide_ints).input("data", "T").optional_attr<int_list>("axes").attr("keepdims", 1);
  op.output("reduced", "T").infer(infer_reduction);
}
constexpr void axes_as_input(op_def& op) {
  op.with(drop_attrs, "axes").optional_input("axes", "i64").attr("noop_with_empty_axes", 0);
}

constexpr void index_of_extreme(op_def& op) {
  op.type_var("T", ieee_numbers).input("data", "T").attr("axis", 0).attr("keepdims", 1);
  op.output("reduced", "i64").infer(infer_index_of_extreme);
}

constexpr void cumulative(op_def& op, const dtype_set& elements) {
  op.type_var("T", elements).type_var("T2", index_ints).input("x", "T[*S]").input("axis", "T2");
  op.attr("exclusive", 0).attr("reverse", 0).output("y", "T[*S]").verify(check_cumulative);
}

}  // namespace opsig::onnx::detail

namespace opsig::onnx::detail::families::inline reduction_family {

OPSIG_DETAIL_ONNX_OP(ReduceSum, 1).doc("The sum over some axes.").with(reduction).infer(fold_reduction<operation::add>);
OPSIG_DETAIL_ONNX_REVISE(ReduceSum, 1, 11);
OPSIG_DETAIL_ONNX_REVISE(ReduceSum, 11, 13).type_var("T", floats | wide_ints).with(axes_as_input);

OPSIG_DETAIL_ONNX_OP(ReduceProd, 1)
    .doc("The product over some axes.")
    .with(reduction)
    .infer(fold_reduction<operation::multiply>);
OPSIG_DETAIL_ONNX_REVISE(ReduceProd, 1, 11);
OPSIG_DETAIL_ONNX_REVISE(ReduceProd, 11, 13).type_var("T", floats | wide_ints);
OPSIG_DETAIL_ONNX_REVISE(ReduceProd, 13, 18).with(axes_as_input);

OPSIG_DETAIL_ONNX_OP(ReduceMax, 1)
    .doc("The largest element over some axes.")
    .with(reduction)
    .infer(fold_reduction<operation::maximum>);
OPSIG_DETAIL_ONNX_REVISE(ReduceMax, 1, 11);
OPSIG_DETAIL_ONNX_REVISE(ReduceMax, 11, 12).type_var("T", ieee_floats | wide_ints | i8 | u8);
OPSIG_DETAIL_ONNX_REVISE(ReduceMax, 12, 13).type_var("T", floats | wide_ints | i8 | u8);
OPSIG_DETAIL_ONNX_REVISE(ReduceMax, 13, 18).with(axes_as_input);
OPSIG_DETAIL_ONNX_REVISE(ReduceMax, 18, 20).type_var("T", floats | wide_ints | i8 | u8 | boolean);

OPSIG_DETAIL_ONNX_OP(ReduceMin, 1)
    .doc("The smallest element over some axes.")
    .with(reduction)
    .infer(fold_reduction<operation::minimum>);
OPSIG_DETAIL_ONNX_REVISE(ReduceMin, 1, 11);
OPSIG_DETAIL_ONNX_REVISE(ReduceMin, 11, 12).type_var("T", ieee_floats | wide_ints | i8 | u8);
OPSIG_DETAIL_ONNX_REVISE(ReduceMin, 12, 13).type_var("T", floats | wide_ints | i8 | u8);
OPSIG_DETAIL_ONNX_REVISE(ReduceMin, 13, 18).with(axes_as_input);
OPSIG_DETAIL_ONNX_REVISE(ReduceMin, 18, 20).type_var("T", floats | wide_ints | i8 | u8 | boolean);

OPSIG_DETAIL_ONNX_OP(ReduceMean, 1).doc("The mean over some axes.").with(reduction);
OPSIG_DETAIL_ONNX_REVISE(ReduceMean, 1, 11);
OPSIG_DETAIL_ONNX_REVISE(ReduceMean, 11, 13).type_var("T", floats | wide_ints);
OPSIG_DETAIL_ONNX_REVISE(ReduceMean, 13, 18).with(axes_as_input);

OPSIG_DETAIL_ONNX_OP(ReduceL1, 1).doc("The sum of absolute values over some axes.").with(reduction);
OPSIG_DETAIL_ONNX_REVISE(ReduceL1, 1, 11);
OPSIG_DETAIL_ONNX_REVISE(ReduceL1, 11, 13).type_var("T", floats | wide_ints);
OPSIG_DETAIL_ONNX_REVISE(ReduceL1, 13, 18).with(axes_as_input);

OPSIG_DETAIL_ONNX_OP(ReduceL2, 1).doc("The Euclidean norm over some axes.").with(reduction);
OPSIG_DETAIL_ONNX_REVISE(ReduceL2, 1, 11);
OPSIG_DETAIL_ONNX_REVISE(ReduceL2, 11, 13).type_var("T", floats | wide_ints);
OPSIG_DETAIL_ONNX_REVISE(ReduceL2, 13, 18).with(axes_as_input);

OPSIG_DETAIL_ONNX_OP(ReduceSumSquare, 1).doc("The sum of squares over some axes.").with(reduction);
OPSIG_DETAIL_ONNX_REVISE(ReduceSumSquare, 1, 11);
OPSIG_DETAIL_ONNX_REVISE(ReduceSumSquare, 11, 13).type_var("T", floats | wide_ints);
OPSIG_DETAIL_ONNX_REVISE(ReduceSumSquare, 13, 18).with(axes_as_input);

OPSIG_DETAIL_ONNX_OP(ReduceLogSum, 1).doc("The logarithm of the sum over some axes.").with(reduction);
OPSIG_DETAIL_ONNX_REVISE(ReduceLogSum, 1, 11);
OPSIG_DETAIL_ONNX_REVISE(ReduceLogSum, 11, 13).type_var("T", floats | wide_ints);
OPSIG_DETAIL_ONNX_REVISE(ReduceLogSum, 13, 18).with(axes_as_input);

OPSIG_DETAIL_ONNX_OP(ReduceLogSumExp, 1)
    .doc("The logarithm of the sum of exponentials over some axes.")
    .with(reduction);
OPSIG_DETAIL_ONNX_REVISE(ReduceLogSumExp, 1, 11);
OPSIG_DETAIL_ONNX_REVISE(ReduceLogSumExp, 11, 13).type_var("T", floats | wide_ints);
OPSIG_DETAIL_ONNX_REVISE(ReduceLogSumExp, 13, 18).with(axes_as_input);

OPSIG_DETAIL_ONNX_OP(ArgMax, 1).doc("The index of the largest element along an axis.").with(index_of_extreme);
OPSIG_DETAIL_ONNX_REVISE(ArgMax, 1, 11);
OPSIG_DETAIL_ONNX_REVISE(ArgMax, 11, 12).attr("select_last_index", 0);
OPSIG_DETAIL_ONNX_REVISE(ArgMax, 12, 13).type_var("T", numbers);

OPSIG_DETAIL_ONNX_OP(ArgMin, 1).doc("The index of the smallest element along an axis.").with(index_of_extreme);
OPSIG_DETAIL_ONNX_REVISE(ArgMin, 1, 11);
OPSIG_DETAIL_ONNX_REVISE(ArgMin, 11, 12).attr("select_last_index", 0);
OPSIG_DETAIL_ONNX_REVISE(ArgMin, 12, 13).type_var("T", numbers);

OPSIG_DETAIL_ONNX_OP(CumSum, 11).doc("Running sums along an axis.").with(cumulative, f32 | f64 | wide_ints);
OPSIG_DETAIL_ONNX_REVISE(CumSum, 11, 14).type_var("T", floats | wide_ints);

OPSIG_DETAIL_ONNX_OP(CumProd, 26).doc("Running products along an axis.").with(cumulative, floats | wide_ints);

OPSIG_DETAIL_ONNX_OP(TopK, 1)
    .doc("The k largest or smallest elements along an axis, and where they are.")
    .type_var("T", ieee_floats)
    .input("X", "T[*A, D@axis, *B]")
    .attr("axis", -1)
    .required_attr<int>("k", at_least(0))
    .where("k <= D")
    .output("Values", "T[*A, k, *B]")
    .output("Indices", "i64[*A, k, *B]");
OPSIG_DETAIL_ONNX_REVISE(TopK, 1, 10)
    .without_rules()
    .with(drop_attrs, "k")
    .input("K", "i64")
    .output("Values", "T")
    .output("Indices", "i64")
    .infer(infer_top_k);
OPSIG_DETAIL_ONNX_REVISE(TopK, 10, 11).type_var("T", ieee_numbers).attr("largest", 1).attr("sorted", 1);
OPSIG_DETAIL_ONNX_REVISE(TopK, 11, 24).type_var("T", numbers);

OPSIG_COLLECT(reduction_ops);

}  // namespace opsig::onnx::detail::families::inline reduction_family
