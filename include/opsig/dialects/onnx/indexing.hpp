// Ops that read or write at given indices, or pick elements by their values.
#pragma once

#include <opsig/dialects/onnx/common.hpp>
#include <opsig/dialects/onnx/rules/indexing.hpp>

namespace opsig::onnx::detail {

constexpr void scatter_along_axis(op_def& op) {
  op.type_var("T", all_v1).type_var("Tind", index_ints).input("data", "T[*S]").input("indices", "Tind[*I]");
  op.input("updates", "T[*I]").attr("axis", 0).output("output", "T[*S]").verify(check_element_indices);
}
constexpr void combining_v16(op_def& op) { op.attr("reduction", "none", one_of("none", "add", "mul")); }
constexpr void combining_v18(op_def& op) { op.attr("reduction", "none", one_of("none", "add", "mul", "max", "min")); }

}  // namespace opsig::onnx::detail

namespace opsig::onnx::detail::families::inline indexing_family {

OPSIG_DETAIL_ONNX_OP(Gather, 1)
    .doc("The slices at given indices of an axis.")
    .type_var("T", all_v1)
    .type_var("Tind", index_ints)
    .input("data", "T[*A, D@axis, *B]")
    .input("indices", "Tind[*I]")
    .attr("axis", 0)
    .output("output", "T[*A, *I, *B]")
    .infer(infer_gather);
OPSIG_DETAIL_ONNX_REVISE(Gather, 1, 11);
OPSIG_DETAIL_ONNX_REVISE(Gather, 11, 13).type_var("T", all_v13);

OPSIG_DETAIL_ONNX_OP(GatherElements, 11)
    .doc("For each index, the element there along an axis.")
    .type_var("T", all_v1)
    .type_var("Tind", index_ints)
    .input("data", "T")
    .input("indices", "Tind[*I]")
    .attr("axis", 0)
    .output("output", "T[*I]")
    .verify(check_element_indices);
OPSIG_DETAIL_ONNX_REVISE(GatherElements, 11, 13).type_var("T", all_v13);

OPSIG_DETAIL_ONNX_OP(GatherND, 11)
    .doc("The slices that tuples of indices select.")
    .type_var("T", all_v1)
    .input("data", "T")
    .input("indices", "i64")
    .output("output", "T")
    .infer(infer_gather_nd);
OPSIG_DETAIL_ONNX_REVISE(GatherND, 11, 12).attr("batch_dims", 0, at_least(0));
OPSIG_DETAIL_ONNX_REVISE(GatherND, 12, 13).type_var("T", all_v13);

OPSIG_DETAIL_ONNX_OP(Scatter, 9).doc("The earlier name of ScatterElements.").with(scatter_along_axis);
OPSIG_DETAIL_ONNX_REVISE(Scatter, 9, 11).deprecated_in(11, "use ScatterElements");

OPSIG_DETAIL_ONNX_OP(ScatterElements, 11)
    .doc("A copy of data, with each update written at its index along an axis.")
    .with(scatter_along_axis);
OPSIG_DETAIL_ONNX_REVISE(ScatterElements, 11, 13).type_var("T", all_v13);
OPSIG_DETAIL_ONNX_REVISE(ScatterElements, 13, 16).with(combining_v16);
OPSIG_DETAIL_ONNX_REVISE(ScatterElements, 16, 18).with(combining_v18);

OPSIG_DETAIL_ONNX_OP(ScatterND, 11)
    .doc("A copy of data, with updates written to the slices that tuples of indices select.")
    .type_var("T", all_v1)
    .input("data", "T[*S]")
    .input("indices", "i64")
    .input("updates", "T")
    .output("output", "T[*S]")
    .verify(check_scatter_nd);
OPSIG_DETAIL_ONNX_REVISE(ScatterND, 11, 13).type_var("T", all_v13);
OPSIG_DETAIL_ONNX_REVISE(ScatterND, 13, 16).with(combining_v16);
OPSIG_DETAIL_ONNX_REVISE(ScatterND, 16, 18).with(combining_v18);

OPSIG_DETAIL_ONNX_OP(Compress, 9)
    .doc("The slices, or without an axis the elements, for which the condition holds.")
    .type_var("T", all_v1)
    .input("input", "T")
    .input("condition", "bool[Length]")
    .optional_attr<int>("axis")
    .output("output", "T")
    .infer(infer_compress);
OPSIG_DETAIL_ONNX_REVISE(Compress, 9, 11);

OPSIG_DETAIL_ONNX_OP(NonZero, 9)
    .doc("The coordinates of the elements that are not zero, one column for each.")
    .type_var("T", all_v1)
    .input("X", "T")
    .output("Y", "i64")
    .infer(infer_non_zero);
OPSIG_DETAIL_ONNX_REVISE(NonZero, 9, 13).type_var("T", all_v13);

OPSIG_DETAIL_ONNX_OP(Unique, 11)
    .doc("The distinct elements or slices, where they occur, and how often.")
    .type_var("T", all_v1)
    .input("X", "T")
    .optional_attr<int>("axis")
    .attr("sorted", 1)
    .output("Y", "T")
    .optional_output("indices", "i64")
    .optional_output("inverse_indices", "i64")
    .optional_output("counts", "i64")
    .infer(infer_unique);

OPSIG_COLLECT(indexing_ops);

}  // namespace opsig::onnx::detail::families::inline indexing_family
