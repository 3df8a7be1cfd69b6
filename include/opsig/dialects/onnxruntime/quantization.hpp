// Conversions to and from quantised tensors, and plain arithmetic on 8-bit integers.
#pragma once

#include <opsig/dialects/onnx/rules/reduction.hpp>
#include <opsig/dialects/onnxruntime/common.hpp>

namespace opsig::inline v2::onnxruntime::detail {

// One scale serves the whole tensor, or each slice along the axis, which the kernel takes to be 1 if it is unset.
constexpr void check_sliced_scale(rule_context& c) {
  const type& x = c.input(0);
  const type& scale = c.input(1);
  c.require(c.input(2).element_count(), relation::equal, scale.element_count(), "the number of zero points");
  if (!x.has_rank() || !surely(scale.element_count(), relation::not_equal, 1)) return;
  const size_t axis = c.axis(c.attr("axis").value_or<int64_t>(1), x.rank());
  c.same(scale.shape(), {x.dim(axis)}, "the scale's shape");
}

// A u8 holds several values of the last axis, and each other type one.
constexpr void infer_gather_blocks(rule_context& c) {
  const type& data = c.input("data");
  const type& indices = c.input("indices");
  if (!data.has_rank()) return;
  const int64_t in_byte = 8 / int_attr(c, "bits");
  dim packed = data.element() == u8 ? in_byte : 1;
  if (!data.element() && in_byte != 1) packed = dim();
  shape values = data.shape();
  values.set(data.rank() - 1, last_dim(data) * packed);
  const size_t blocked = c.axis(int_attr(c, "quantize_axis"), data.rank(), "quantize_axis");
  const size_t gathered = c.axis(int_attr(c, "gather_axis"), data.rank(), "gather_axis");
  shape blocks = values;
  blocks.set(blocked, ceil_div(values[blocked], int_attr(c, "block_size")));
  require_shape(c, "scales", blocks);
  if (!indices.has_rank()) return;
  shape dims = values.slice(0, gathered);
  dims.append(indices.shape());
  dims.append(values.slice(gathered + 1));
  c.set_shape(0, dims);
}

constexpr void infer_dequantize_blocks(rule_context& c) {
  c.set_element(0, c.attr("dtype").as<dtype>());
  if (const list_argument stated = list_of(c.input("shape")); stated.is_sized()) c.set_shape(0, stated.items);
}

constexpr void block_floating_point(op_def& op) {
  op.type_var("T", up_to_single).required_attr<int>("bfp_type").attr("block_dim", -1);
}

inline constexpr dtype_set linearly_quantized = byte_ints | i16 | u16 | i4 | u4;

}  // namespace opsig::inline v2::onnxruntime::detail

namespace opsig::inline v2::onnxruntime::detail::families::inline quantization_family {

OPSIG_DETAIL_MICROSOFT_OP(QuantizeLinear)
    .doc("Divides by a scale, rounds, adds a zero point and saturates.")
    .type_var("T1", half_or_single)
    .type_var("T2", linearly_quantized)
    .input("x", "T1[*S]")
    .input("y_scale", "T1")
    .optional_input("y_zero_point", "T2")
    .optional_attr<int>("axis")
    .verify(check_sliced_scale)
    .output("y", "T2[*S]")
    .infer([](rule_context& c) {
      if (c.input("y_zero_point").is_none()) c.set_element(0, u8);
    });

OPSIG_DETAIL_MICROSOFT_OP(DequantizeLinear)
    .doc("Subtracts a zero point and multiplies by a scale.")
    .type_var("T1", linearly_quantized | i32)
    .type_var("T2", half_or_single)
    .input("x", "T1[*S]")
    .input("x_scale", "T2")
    .optional_input("x_zero_point", "T1")
    .optional_attr<int>("axis")
    .verify(check_sliced_scale)
    .output("y", "T2[*S]");

OPSIG_DETAIL_MICROSOFT_OP(GatherBlockQuantized)
    .doc("Gathers slices of a table that is quantised in blocks, and dequantises them.")
    .type_var("T1", i4 | u4 | u8)
    .type_var("T2", up_to_single)
    .type_var("Tind", index_ints)
    .input("data", "T1[?, ?, *]")
    .input("indices", "Tind")
    .input("scales", "T2")
    .optional_input("zero_points", "T1")
    .attr("bits", 4, one_of(4, 8))
    .attr("block_size", 128, at_least(1))
    .attr("gather_axis", 0)
    .attr("quantize_axis", 1)
    .output("output", "T2")
    .infer(infer_gather_blocks);

OPSIG_DETAIL_MICROSOFT_OP(QuantizeBFP)
    .doc("Packs floats into blocks that share an exponent.")
    .with(block_floating_point)
    .input("x", "T[*S]")
    .output("y", "u8[?]")
    .output("shape", "i64[len(S)]")
    .output("strides", "i64[len(S)]");

OPSIG_DETAIL_MICROSOFT_OP(DequantizeBFP)
    .doc("Unpacks floats from blocks that share an exponent.")
    .with(block_floating_point)
    .input("x", "u8")
    .input("shape", "i64[Rank]")
    .input("strides", "i64[Rank]")
    .attr("dtype", f32)
    .output("y", "T")
    .infer(infer_dequantize_blocks);

OPSIG_DETAIL_MICROSOFT_OP(MulInteger)
    .doc("The product of 8-bit integers less their zero points, in 32 bits.")
    .type_var("T", byte_ints)
    .input("A", "T[...]")
    .optional_input("A_zero_point", "T")
    .input("B", "T[...]")
    .optional_input("B_zero_point", "T")
    .verify(check_per_tensor)
    .output("C", "i32[...]");

OPSIG_DETAIL_MICROSOFT_OP(ReduceSumInteger)
    .doc("The sum of 8-bit integers over some axes, in 32 bits.")
    .combinations({"T1", "T2"}, {{i8, i32}, {u8, u32}})
    .input("data", "T1")
    .required_attr<int_list>("axes")
    .required_attr<int>("keepdims")
    .output("reduced", "T2")
    .infer(infer_reduction);

OPSIG_COLLECT(quantization_ops);

}  // namespace opsig::inline v2::onnxruntime::detail::families::inline quantization_family
