// Ops that change the element type, or nothing at all.
#pragma once

#include <opsig/dialects/onnx/common.hpp>
#include <opsig/dialects/onnx/rules/folding.hpp>

namespace opsig::onnx::detail {

inline constexpr dtype_set castable_v13 = numbers | boolean | string;
inline constexpr dtype_set fixed_width = numbers | complexes | boolean | narrow_v25;

constexpr void between_any_of(op_def& op, const dtype_set& elements) {
  op.type_var("T1", elements).type_var("T2", elements);
}
constexpr void with_round_mode(op_def& op) { op.attr("round_mode", "up", one_of("up", "down", "nearest")); }

// Sequences and optionals never gained the element types after version 1.
constexpr void passes_through(op_def& op, const dtype_set& elements) {
  const type_set held = tensor_of(all_v1) | seq_of(tensor_of(all_v1));
  op.type_var("V", tensor_of(elements) | seq_of(tensor_of(all_v1)) | opt_of(held));
}

constexpr void infer_cast(rule_context& c) {
  const auto to = c.attr("to").as<dtype>();
  if (!to) return c.fail("'to' is no element type");
  c.set_element(0, to);
  fold_cast(c);
}

// Version 1 gives the type by its name in ONNX's TensorProto.
constexpr void infer_cast_by_name(rule_context& c) {
  constexpr struct {
    char name[8];
    dtype element;
  } names[] = {{"FLOAT16", f16}, {"FLOAT", f32}, {"DOUBLE", f64}, {"BOOL", boolean}, {"INT8", i8},    {"INT16", i16},
               {"INT32", i32},   {"INT64", i64}, {"UINT8", u8},   {"UINT16", u16},   {"UINT32", u32}, {"UINT64", u64}};
  for (const auto& [name, element] : names) {
    if (string_attr(c, "to") != name) continue;
    c.set_element(0, element);
    return fold_cast(c);
  }
  c.fail("'to' is ", c.attr("to"), ", which names no type that this version casts to");
}

constexpr void infer_bit_cast(rule_context& c) {
  const dtype from = c.input(0).element();
  const auto to = c.attr("to").as<dtype>();
  const auto width = [](const dtype& element) { return element == boolean ? 8 : element.bits(); };
  if (!to) return c.fail("'to' is no element type");
  if (from && width(from) != width(to)) return c.fail(from, " and ", to, " differ in width");
  c.set_element(0, to);
}

}  // namespace opsig::onnx::detail

namespace opsig::onnx::detail::families::inline cast_family {

OPSIG_DETAIL_ONNX_OP(Cast, 1)
    .doc("Converts each element to another type.")
    .with(between_any_of, ieee_numbers | boolean)
    .input("input", "T1[*S]")
    .required_attr<std::string_view>("to")
    .output("output", "T2[*S]")
    .infer(infer_cast_by_name);
OPSIG_DETAIL_ONNX_REVISE(Cast, 1, 6).required_attr<dtype>("to").infer(infer_cast);
OPSIG_DETAIL_ONNX_REVISE(Cast, 6, 9).with(between_any_of, ieee_numbers | boolean | string);
OPSIG_DETAIL_ONNX_REVISE(Cast, 9, 13).with(between_any_of, castable_v13);
OPSIG_DETAIL_ONNX_REVISE(Cast, 13, 19).with(between_any_of, castable_v13 | narrow_v19).attr("saturate", 1);
OPSIG_DETAIL_ONNX_REVISE(Cast, 19, 21).with(between_any_of, castable_v13 | narrow_v21);
OPSIG_DETAIL_ONNX_REVISE(Cast, 21, 23).with(between_any_of, castable_v13 | narrow_v23);
OPSIG_DETAIL_ONNX_REVISE(Cast, 23, 24).with(between_any_of, castable_v13 | narrow_v24).with(with_round_mode);
OPSIG_DETAIL_ONNX_REVISE(Cast, 24, 25).with(between_any_of, castable_v13 | narrow_v25);

OPSIG_DETAIL_ONNX_OP(CastLike, 15)
    .doc("Converts each element to the type of another tensor's.")
    .with(between_any_of, castable_v13)
    .input("input", "T1[*S]")
    .input("target_type", "T2")
    .output("output", "T2[*S]")
    .infer(fold_cast);
OPSIG_DETAIL_ONNX_REVISE(CastLike, 15, 19).with(between_any_of, castable_v13 | narrow_v19).attr("saturate", 1);
OPSIG_DETAIL_ONNX_REVISE(CastLike, 19, 21).with(between_any_of, castable_v13 | narrow_v21);
OPSIG_DETAIL_ONNX_REVISE(CastLike, 21, 23).with(between_any_of, castable_v13 | narrow_v23);
OPSIG_DETAIL_ONNX_REVISE(CastLike, 23, 24).with(between_any_of, castable_v13 | narrow_v24).with(with_round_mode);
OPSIG_DETAIL_ONNX_REVISE(CastLike, 24, 25).with(between_any_of, castable_v13 | narrow_v25);

OPSIG_DETAIL_ONNX_OP(BitCast, 26)
    .doc("Reads each element's bits as another type of the same width.")
    .with(between_any_of, fixed_width)
    .input("input", "T1[*S]")
    .required_attr<dtype>("to")
    .output("output", "T2[*S]")
    .infer(infer_bit_cast);

OPSIG_DETAIL_ONNX_OP(Identity, 1).doc("Its input, unchanged.").with(input_to_output, all_v1).infer(keep_cells);
OPSIG_DETAIL_ONNX_REVISE(Identity, 1, 13).type_var("T", all_v13);
OPSIG_DETAIL_ONNX_REVISE(Identity, 13, 14)
    .without(field_kind::type_var, "T")
    .type_var("V", tensor_of(all_v13) | seq_of(tensor_of(all_v1)))
    .input("input", "V")
    .output("output", "V");
OPSIG_DETAIL_ONNX_REVISE(Identity, 14, 16).with(passes_through, all_v13);
OPSIG_DETAIL_ONNX_REVISE(Identity, 16, 19).with(passes_through, all_v19);
OPSIG_DETAIL_ONNX_REVISE(Identity, 19, 21).with(passes_through, all_v21);
OPSIG_DETAIL_ONNX_REVISE(Identity, 21, 23).with(passes_through, all_v23);
OPSIG_DETAIL_ONNX_REVISE(Identity, 23, 24).with(passes_through, all_v24);
OPSIG_DETAIL_ONNX_REVISE(Identity, 24, 25).with(passes_through, all_v25);

OPSIG_COLLECT(cast_ops);

}  // namespace opsig::onnx::detail::families::inline cast_family
