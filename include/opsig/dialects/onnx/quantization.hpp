// Linear quantisation. The quantised convolutions and products are with their float kin.
#pragma once

#include <opsig/dialects/onnx/common.hpp>

namespace opsig::onnx::detail {

constexpr void check_blocks(rule_context& c, const type& x, const type& scale, int64_t block) {
  if (!x.has_rank()) return;
  shape expected = x.shape();
  const size_t axis = c.axis(int_attr(c, "axis"), x.rank());
  expected.set(axis, ceil_div(expected[axis], block));
  c.same(scale.shape(), expected, "the scale's shape");
}

// One scale serves the whole tensor, or each slice along the axis, or each block of a slice.
constexpr void check_scale(rule_context& c) {
  const type& x = c.inputs()[0];
  const type& scale = c.inputs()[1];
  const type& zero_point = c.inputs()[2];
  if (!c.find_attr("axis")) require_single(c, scale, "the scale");
  c.require(zero_point.element_count(), relation::equal, scale.element_count(), "the number of zero points");
  if (!c.ok() || !surely(scale.element_count(), relation::not_equal, 1)) return;
  if (zero_point.has_rank()) c.same(zero_point.shape(), scale.shape(), "the zero point's shape");
  if (const int64_t block = int_attr(c, "block_size"); block > 0) return check_blocks(c, x, scale, block);
  if (c.require(scale.rank(), relation::equal, 1, "the scale's rank, without a block_size,") && x.has_rank())
    c.require(scale.dim(0), relation::equal, x.dim(c.axis(int_attr(c, "axis"), x.rank())), "the number of scales");
}

constexpr void infer_quantize(rule_context& c) {
  const type& zero_point = c.input("y_zero_point");
  const auto stated = c.find_attr("output_dtype").as<dtype>();
  if (stated && zero_point.element() && zero_point.element() != stated)
    return c.fail("output_dtype is ", stated, ", but y_zero_point is ", zero_point);
  if (stated || zero_point.is_none()) c.set_element(0, stated ? stated : u8);
}

constexpr void infer_dequantize(rule_context& c) {
  c.set_element(0, c.attr("output_dtype").value_or(c.input("x_scale").element()));
}

inline constexpr dtype_set scale_floats = f16 | bf16 | f32;
inline constexpr dtype_set quantized_v19 = i8 | u8 | float8s;
inline constexpr dtype_set quantized_v21 = i8 | u8 | i16 | u16 | narrow_v21;
inline constexpr dtype_set quantized_v23 = quantized_v21 | f4e2m1;
inline constexpr dtype_set quantized_v25 = quantized_v23 | i2 | u2;

}  // namespace opsig::onnx::detail

namespace opsig::onnx::detail::families::inline quantization_family {

OPSIG_DETAIL_ONNX_OP(QuantizeLinear, 10)
    .doc("Divides by a scale, rounds, adds a zero point and saturates.")
    .type_var("T1", f32 | i32)
    .type_var("T2", i8 | u8)
    .input("x", "T1[*S]")
    .input("y_scale", "f32")
    .optional_input("y_zero_point", "T2")
    .verify(check_scale)
    .output("y", "T2[*S]")
    .infer(infer_quantize);
OPSIG_DETAIL_ONNX_REVISE(QuantizeLinear, 10, 13).attr("axis", 1);
OPSIG_DETAIL_ONNX_REVISE(QuantizeLinear, 13, 19)
    .type_var("T1", scale_floats | i32)
    .type_var("T2", quantized_v19)
    .input("y_scale", "T1")
    .attr("saturate", 1);
OPSIG_DETAIL_ONNX_REVISE(QuantizeLinear, 19, 21)
    .type_var("T2", quantized_v21)
    .attr("block_size", 0, at_least(0))
    .optional_attr<dtype>("output_dtype");
OPSIG_DETAIL_ONNX_REVISE(QuantizeLinear, 21, 23)
    .type_var("T2", scale_floats | i32)
    .type_var("T3", quantized_v23)
    .input("y_scale", "T2")
    .optional_input("y_zero_point", "T3")
    .optional_attr<dtype>("precision")
    .output("y", "T3[*S]");
OPSIG_DETAIL_ONNX_REVISE(QuantizeLinear, 23, 24).type_var("T2", scale_floats | i32 | f8e8m0);
OPSIG_DETAIL_ONNX_REVISE(QuantizeLinear, 24, 25).type_var("T3", quantized_v25);

OPSIG_DETAIL_ONNX_OP(DequantizeLinear, 10)
    .doc("Subtracts a zero point and multiplies by a scale.")
    .type_var("T", i8 | u8 | i32)
    .input("x", "T[*S]")
    .input("x_scale", "f32")
    .optional_input("x_zero_point", "T")
    .verify(check_scale)
    .output("y", "f32[*S]");
OPSIG_DETAIL_ONNX_REVISE(DequantizeLinear, 10, 13).attr("axis", 1);
OPSIG_DETAIL_ONNX_REVISE(DequantizeLinear, 13, 19)
    .without(field_kind::type_var, "T")
    .type_var("T1", quantized_v19 | i32)
    .type_var("T2", scale_floats)
    .input("x", "T1[*S]")
    .input("x_scale", "T2")
    .optional_input("x_zero_point", "T1")
    .output("y", "T2[*S]");
OPSIG_DETAIL_ONNX_REVISE(DequantizeLinear, 19, 21)
    .type_var("T1", quantized_v21 | i32)
    .attr("block_size", 0, at_least(0));
OPSIG_DETAIL_ONNX_REVISE(DequantizeLinear, 21, 23)
    .type_var("T1", quantized_v23 | i32)
    .type_var("T3", scale_floats)
    .optional_attr<dtype>("output_dtype")
    .output("y", "T3[*S]")
    .infer(infer_dequantize);
OPSIG_DETAIL_ONNX_REVISE(DequantizeLinear, 23, 24).type_var("T2", scale_floats | f8e8m0);
OPSIG_DETAIL_ONNX_REVISE(DequantizeLinear, 24, 25).type_var("T1", quantized_v25 | i32);

OPSIG_DETAIL_ONNX_OP(DynamicQuantizeLinear, 11)
    .doc("Quantises with the scale and zero point that fit the data's range.")
    .input("x", "f32[*S]")
    .output("y", "u8[*S]")
    .output("y_scale", "f32[]")
    .output("y_zero_point", "u8[]");

OPSIG_COLLECT(quantization_ops);

}  // namespace opsig::onnx::detail::families::inline quantization_family
