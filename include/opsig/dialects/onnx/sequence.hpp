// Sequences and optionals. The item type of a sequence holds for all its items; its length is not tracked.
#pragma once

#include <opsig/dialects/onnx/common.hpp>

namespace opsig::onnx::detail {

constexpr void infer_sequence_empty(rule_context& c) {
  c.set_result(0, type::seq(type::unranked(c.attr("dtype").value_or(f32))));
}

constexpr void infer_sequence_construct(rule_context& c) {
  type item = c.inputs()[0];
  for (const type& operand : c.inputs()) item = join(item, operand);
  c.set_result(0, type::seq(item));
}

constexpr void check_position(rule_context& c) { require_single(c, c.input("position"), "position"); }

constexpr void infer_sequence_insert(rule_context& c) {
  c.set_result(0, type::seq(join(c.input("input_sequence").param(0), c.input("tensor"))));
}

constexpr void infer_concat_from_sequence(rule_context& c) {
  const type item = c.input("input_sequence").param(0);
  if (!item.has_rank()) return;
  shape dims = item.shape();
  const bool stacks = flag(c, "new_axis");
  const size_t axis = c.axis(int_attr(c, "axis"), item.rank() + (stacks ? 1 : 0));
  if (stacks) {
    dims.insert(axis, dim());
  } else {
    dims.set(axis, dim());
  }
  c.set_shape(0, dims);
}

// The size that all the parts have, if they have one.
constexpr dim part_size(rule_context& c, const type& split, const dim& total) {
  if (!split.has_rank() || !c.require(split.rank(), relation::less_equal, 1, "the rank of split")) return {};
  const shape sizes = split.values();
  if (split.rank() == 0) {
    if (!c.require(sizes[0], relation::greater, 0, "split")) return {};
    if (surely(total, relation::less_equal, sizes[0])) return total;
    return total % sizes[0] == 0 ? sizes[0] : dim();
  }
  if (!split.has_values()) return {};
  dim common = sizes[0];
  for (const dim& size : sizes) {
    c.require(size, relation::greater_equal, 0, "a size in split");
    if (size != common) common = dim();
  }
  c.require(sizes.sum(), relation::equal, total, "the sum of split");
  return common;
}

constexpr void infer_split_to_sequence(rule_context& c) {
  const type& input = c.input("input");
  const type& split = c.input("split");
  const size_t axis = input.has_rank() ? c.axis(int_attr(c, "axis"), input.rank()) : 0;
  const dim size = split.is_none() ? dim(1) : part_size(c, split, input.dim(axis));
  if (!input.has_rank()) return;
  shape dims = input.shape();
  if (split.is_none() && !flag(c, "keepdims")) {
    dims.erase(axis);
  } else {
    dims.set(axis, size);
  }
  c.set_result(0, type::seq(input.with_shape(dims)));
}

constexpr void infer_optional(rule_context& c) {
  const attr_view stated = c.attr("type");
  if (!c.input("input").is_none()) return;
  if (!stated) return c.fail("an empty optional needs the attribute 'type'");
  c.set_result(0, type::opt(stated.as<type>()));
}

constexpr void infer_has_element(rule_context& c) {
  const type& input = c.inputs()[0];
  if (!input.is_unknown() && input.kind() != type_kind::opt)
    c.set_result(0, c.result(0).with_values({input.is_none() ? 0 : 1}));
}

constexpr void infer_get_element(rule_context& c) {
  const type& input = c.inputs()[0];
  c.set_result(0, input.kind() == type_kind::opt ? input.param(0) : input);
}

constexpr type_set optional_contents() { return tensor_of(all_v1) | seq_of(tensor_of(all_v1)); }

constexpr void at_position(op_def& op) { op.type_var("T", all_v1).type_var("I", index_ints).verify(check_position); }

}  // namespace opsig::onnx::detail

namespace opsig::onnx::detail::families::inline sequence_family {

OPSIG_DETAIL_ONNX_OP(SequenceEmpty, 11)
    .doc("A sequence with no items.")
    .type_var("T", all_v1)
    .optional_attr<dtype>("dtype")
    .output("output", "seq<T>")
    .infer(infer_sequence_empty);

OPSIG_DETAIL_ONNX_OP(SequenceConstruct, 11)
    .doc("Makes a sequence of its operands.")
    .type_var("T", all_v1)
    .variadic_input("inputs", "T", min_count(1))
    .output("output_sequence", "seq<T>")
    .infer(infer_sequence_construct);

OPSIG_DETAIL_ONNX_OP(SequenceInsert, 11)
    .doc("Adds a tensor to a sequence, by default at its end.")
    .with(at_position)
    .input("input_sequence", "seq<T>")
    .input("tensor", "T")
    .optional_input("position", "I")
    .output("output_sequence", "seq<T>")
    .infer(infer_sequence_insert);

OPSIG_DETAIL_ONNX_OP(SequenceErase, 11)
    .doc("Removes an item from a sequence, by default the last.")
    .with(at_position)
    .input("input_sequence", "seq<T[*S]>")
    .optional_input("position", "I")
    .output("output_sequence", "seq<T[*S]>");

OPSIG_DETAIL_ONNX_OP(SequenceAt, 11)
    .doc("One item of a sequence.")
    .with(at_position)
    .input("input_sequence", "seq<T[*S]>")
    .input("position", "I")
    .output("tensor", "T[*S]");

OPSIG_DETAIL_ONNX_OP(SequenceLength, 11)
    .doc("The number of items in a sequence.")
    .type_var("T", all_v1)
    .input("input_sequence", "seq<T>")
    .output("length", "i64[]");

OPSIG_DETAIL_ONNX_OP(SplitToSequence, 11)
    .doc("Cuts a tensor along an axis into a sequence of parts.")
    .type_var("T", all_v1)
    .type_var("I", index_ints)
    .input("input", "T")
    .optional_input("split", "I")
    .attr("axis", 0)
    .attr("keepdims", 1)
    .output("output_sequence", "seq<T>")
    .infer(infer_split_to_sequence);
OPSIG_DETAIL_ONNX_REVISE(SplitToSequence, 11, 24).type_var("T", all_v13);

OPSIG_DETAIL_ONNX_OP(ConcatFromSequence, 11)
    .doc("Joins the items of a sequence along an axis, or stacks them along a new one.")
    .type_var("T", all_v1)
    .input("input_sequence", "seq<T>")
    .required_attr<int>("axis")
    .attr("new_axis", 0, between(0, 1))
    .output("concat_result", "T")
    .infer(infer_concat_from_sequence);

OPSIG_DETAIL_ONNX_OP(Optional, 15)
    .doc("An optional that holds the operand, or an empty one of the given type.")
    .type_var("V", optional_contents())
    .optional_input("input", "V")
    .optional_attr<type>("type")
    .output("output", "opt<V>")
    .infer(infer_optional);

OPSIG_DETAIL_ONNX_OP(OptionalHasElement, 15)
    .doc("Whether an optional holds a value.")
    .type_var("O", opt_of(optional_contents()))
    .input("input", "O")
    .output("output", "bool[]");
OPSIG_DETAIL_ONNX_REVISE(OptionalHasElement, 15, 18)
    .type_var("O", opt_of(optional_contents()) | optional_contents())
    .optional_input("input", "O")
    .infer(infer_has_element);

OPSIG_DETAIL_ONNX_OP(OptionalGetElement, 15)
    .doc("The value that an optional holds.")
    .type_var("V", optional_contents())
    .input("input", "opt<V>")
    .output("output", "V");
OPSIG_DETAIL_ONNX_REVISE(OptionalGetElement, 15, 18)
    .type_var("O", opt_of(optional_contents()) | optional_contents())
    .input("input", "O")
    .infer(infer_get_element);

OPSIG_COLLECT(sequence_ops);

}  // namespace opsig::onnx::detail::families::inline sequence_family
