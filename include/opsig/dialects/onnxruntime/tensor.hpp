// Ops that make, rearrange and inspect tensors. ONNX has since gained most of them.
#pragma once

#include <opsig/dialects/onnx/rules/constants.hpp>
#include <opsig/dialects/onnx/rules/indexing.hpp>
#include <opsig/dialects/onnx/rules/slicing.hpp>
#include <opsig/dialects/onnxruntime/common.hpp>

namespace opsig::inline v2::onnxruntime::detail {

constexpr void infer_expand_dims(rule_context& c) {
  const type& data = c.input("X");
  require_single(c, c.input("axis"), "axis");
  if (!data.has_rank()) return;
  const dim axis = scalar_of(c.input("axis"));
  if (!axis.is_constant()) return set_rank(c, 0, data.rank() + 1);
  shape dims = data.shape();
  dims.insert(c.axis(axis.value(), data.rank() + 1), 1);
  c.set_shape(0, dims);
  keep_cells(c);
}

// Without a delta, the step is 1.
constexpr void infer_range_with_optional_delta(rule_context& c) {
  if (!c.input("delta").is_none()) return infer_range(c);
  for (const std::string_view name : {"start", "limit"}) require_single(c, c.input(name), name);
  const dtype element = c.result(0).element();
  const dim start = cell_at(c.input("start"), 0);
  const dim limit = cell_at(c.input("limit"), 0);
  if (element.is_float()) return c.set_shape(0, {float_range_length(start, limit, float_cell(1, element), element)});
  const dim count = (max)(limit - start, 0);
  c.set_shape(0, {count.is_valid() ? count : dim()});
  set_cells(c, 0, [&](size_t i) { return start + i; });
}

}  // namespace opsig::inline v2::onnxruntime::detail

namespace opsig::inline v2::onnxruntime::detail::families::inline tensor_family {

OPSIG_DETAIL_MICROSOFT_OP(ExpandDims)
    .doc("Inserts a dimension of 1.")
    .type_var("T", all_v1)
    .input("X", "T")
    .input("axis", "i32")
    .output("Y", "T")
    .infer(infer_expand_dims);

OPSIG_DETAIL_MICROSOFT_OP(GatherND)
    .doc("Takes the slice that each tuple of indices names.")
    .type_var("T", all_v1)
    .type_var("Tind", index_ints)
    .input("data", "T")
    .input("indices", "Tind")
    .output("output", "T")
    .infer(infer_gather_nd);

OPSIG_DETAIL_MICROSOFT_OP(Pad)
    .doc("Adds elements at both ends of each axis, or removes them.")
    .type_var("T", ieee_floats)
    .input("data", "T")
    .input("pads", "i64[?] | i64[1, ?]")
    .optional_input("value", "T")
    .attr("mode", "constant")
    .output("output", "T")
    .infer(infer_pad);

OPSIG_DETAIL_MICROSOFT_OP(Range)
    .doc("The numbers from a start up to a limit, in equal steps.")
    .type_var("T", f32 | f64 | i16 | i32 | i64)
    .input("start", "T")
    .input("limit", "T")
    .optional_input("delta", "T")
    .output("Y", "T[?]")
    .infer(infer_range_with_optional_delta);

OPSIG_DETAIL_MICROSOFT_OP(UnfoldTensor)
    .doc("Every window along one axis, with the window's elements as a new last axis.")
    .type_var("T", all_v13)
    .input("input", "T[*A, K@dim, *B]")
    .attr("dim", -1)
    .required_attr<int>("size", at_least(0))
    .attr("step", 1, at_least(1))
    .where("size <= K")
    .output("output", "T[*A, (K - size) / step + 1, *B, size]");

OPSIG_DETAIL_MICROSOFT_OP(Unique)
    .doc("The distinct elements in the order in which they first occur, each element's place there, and their counts.")
    .type_var("T", all_v1)
    .input("x", "T[N]")
    .output("y", "T[?]")
    .output("idx", "i64[N]")
    .output("counts", "i64[?]");

OPSIG_DETAIL_MICROSOFT_OP(IsAllFinite)
    .doc("Whether no element of any operand is infinite or NaN.")
    .type_var("T", floats)
    .variadic_input("input", "T", min_count(1))
    .attr("isinf_only", 0)
    .attr("isnan_only", 0)
    .output("output", "bool[]");

OPSIG_DETAIL_MICROSOFT_OP(SampleOp)
    .doc("Gives its operand back, as an example of an op.")
    .with(x_to_y, ieee_floats | wide_ints);

OPSIG_COLLECT(tensor_ops);

}  // namespace opsig::inline v2::onnxruntime::detail::families::inline tensor_family
