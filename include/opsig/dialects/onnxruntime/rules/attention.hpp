// The layouts in which attention takes its queries, keys and values, and the masks that go with them.
#pragma once

#include <opsig/dialects/onnx/rules/attention.hpp>
#include <opsig/dialects/onnxruntime/common.hpp>

namespace opsig::inline v2::onnxruntime::detail {

// `scores` is [batch, heads, queries, keys], here and below. Only the first two may be broadcast.
constexpr void check_attention_bias(rule_context& c, const shape& scores) {
  const type& bias = c.input("attention_bias");
  if (!bias.has_rank()) return;
  for (size_t i = 0; i < 4; ++i) {
    const relation how = i < 2 ? relation::broadcasts_into : relation::equal;
    c.require(bias.dim(i), how, scores[i], to_text("dimension ", i, " of attention_bias"));
  }
}

// A mask of rank 1 holds positions, in one of a few layouts; any other holds a flag for each key.
constexpr void check_key_mask(rule_context& c, std::string_view name, const shape& scores, const shape& lengths) {
  const type& mask = c.input(name);
  if (!mask.has_rank()) return;
  if (mask.rank() == 1) return require_one_of(c, mask.dim(0), lengths, text("the length of ") << name);
  if (mask.rank() == 2) return require_shape(c, name, {scores[0], scores[3]});
  require_shape(c, name, {scores[0], scores[2], scores[3]});
}

// Attention also takes a dummy mask of one column, and a square one for the longest sequence.
constexpr void check_mask_index(rule_context& c, const shape& scores) {
  const type& mask = c.input("mask_index");
  const dim batch = scores[0];
  if (mask.rank() == 4) return require_shape(c, "mask_index", {batch, 1, mask.dim(3), mask.dim(2)});
  if (mask.rank() == 2 && !surely(mask.dim(1), relation::not_equal, 1))
    return require_into(c, mask, {batch, scores[3]}, "mask_index");
  check_key_mask(c, "mask_index", scores, {batch, 2 * batch, 3 * batch + 2});
}

// The widths of the queries, keys and values that one matrix of W columns projects to.
constexpr shape projected_widths(rule_context& c) {
  const dim columns = c.bound_dim("W");
  shape widths(ints_attr(c, "qkv_hidden_sizes"));
  if (widths.size() == 0) {
    c.require(columns % 3, relation::equal, 0, "the columns of the weights modulo 3");
    return shape::filled(3, columns / 3);
  }
  if (!c.require(widths.size(), relation::equal, 3, "the length of qkv_hidden_sizes")) return {};
  c.require(widths[1], relation::equal, widths[0], "the width of the keys");
  c.require(columns, relation::equal, widths.sum(), "the columns of the weights");
  for (const dim& width : widths)
    c.require(width % int_attr(c, "num_heads"), relation::equal, 0, "an entry of qkv_hidden_sizes modulo num_heads");
  return widths;
}

// For the ops that project their own input. Gives the shape of the scores.
constexpr shape attend_to_projection(rule_context& c) {
  const dim batch = c.bound_dim("B");
  const dim length = c.bound_dim("S");
  const int64_t heads = int_attr(c, "num_heads");
  const shape widths = projected_widths(c);
  const bool has_past = !c.input("past").is_none();
  if (has_past) c.require(widths[2], relation::equal, widths[1], "with a past, the width of the values");
  const dim size = c.same(c.bound_dim("E"), widths[2] / heads, "the size of a head in past");
  const dim past = has_past ? c.bound_dim("P") : dim(0);
  // A shared buffer keeps its size, and only an operand says how much of it is in use.
  const bool shared = has_past && flag(c, "past_present_share_buffer");
  c.set_shape(0, {batch, length, widths[2]});
  c.set_shape(1, {2, batch, heads, shared ? past : past + length, size});
  return {batch, heads, length, shared ? dim() : past + length};
}

constexpr void infer_projecting_attention(rule_context& c) {
  const shape scores = attend_to_projection(c);
  check_mask_index(c, scores);
  check_attention_bias(c, scores);
}

constexpr void infer_quantized_attention(rule_context& c) {
  require_single(c, c.input("input_scale"), "input_scale");
  require_single(c, c.input("input_zero_point"), "input_zero_point");
  check_mask_index(c, attend_to_projection(c));
}

// Each is [batch, heads, length, head size].
struct attention_operands {
  shape query;
  shape key;
  shape value;
};

// One of the `parts` tensors that an operand holds: side by side at rank 3, or along axis 3 at rank 5.
constexpr shape unpacked(rule_context& c, std::string_view name, int64_t parts) {
  const type& operand = c.input(name);
  const int64_t heads = int_attr(c, "num_heads");
  const dim batch = operand.dim(0);
  const dim length = operand.dim(1);
  if (operand.rank() == 3) return {batch, heads, length, head_size(c, operand.dim(2), dim(heads) * parts, name)};
  if (parts == 1)
    require_shape(c, name, shape::filled(3));
  else
    require_shape(c, name, {batch, length, heads, parts, dim()});
  return {batch, heads, length, operand.dim(4)};
}

// Keys or values, which may already have a heads axis.
constexpr shape with_heads(rule_context& c, std::string_view name) {
  const type& operand = c.input(name);
  if (operand.rank() == 3) return unpacked(c, name, 1);
  require_shape(c, name, {dim(), int_attr(c, "num_heads"), dim(), dim()});
  return {operand.dim(0), int_attr(c, "num_heads"), operand.dim(2), operand.dim(3)};
}

constexpr attention_operands separate_operands(rule_context& c) {
  const type& key = c.input("key");
  const type& value = c.input("value");
  if (key.is_none()) {
    require_together(c, "key", "value");
    const shape each = unpacked(c, "query", 3);
    return {each, each, each};
  }
  const shape query = unpacked(c, "query", 1);
  if (value.is_none()) {
    require_shape(c, "key", shape::filled(5));
    const shape each = unpacked(c, "key", 2);
    return {query, each, each};
  }
  if (key.has_rank() && value.has_rank()) c.require(value.rank(), relation::equal, key.rank(), "the rank of value");
  return {query, with_heads(c, "key"), with_heads(c, "value")};
}

// For the ops that are given queries, keys and values. Gives the shape of the scores.
constexpr shape attend_with_heads(rule_context& c, bool shares_buffers) {
  require_together(c, "past_key", "past_value");
  const attention_operands given = separate_operands(c);
  dim batch = given.query[0];
  for (const dim& other : {given.key[0], given.value[0], c.bound_dim("B")})
    batch = c.same(batch, other, "the batch size");
  dim size = given.query[3];
  for (const dim& other : {given.key[3], c.bound_dim("E")}) size = c.same(size, other, "the size of a head");
  const dim fresh = c.same(given.key[2], given.value[2], "the number of keys and values");
  const int64_t heads = int_attr(c, "num_heads");
  const bool has_past = !c.input("past_key").is_none();
  const bool shared = has_past && shares_buffers;
  dim past = has_past ? c.bound_dim("P") : dim(0);
  const dim stored = shared ? past : past + fresh;
  if (shared) past = scalar_of(c.input("past_sequence_length"));
  const shape scores{batch, heads, given.query[2], past + fresh};
  c.set_shape(0, {batch, given.query[2], heads * given.value[3]});
  c.set_shape(1, {batch, heads, stored, size});
  c.set_shape(2, {batch, heads, stored, given.value[3]});
  c.set_shape(3, scores);
  const dim bias_length = heads * (2 * size + given.value[3]);
  if (!c.input("value").is_none()) require_shape(c, "bias", {bias_length});
  check_attention_bias(c, scores);
  return scores;
}

constexpr void infer_multi_head_attention(rule_context& c) {
  if (c.input("key").is_none()) require_shape(c, "query", shape::filled(5));
  const shape scores = attend_with_heads(c, !c.input("past_sequence_length").is_none());
  check_key_mask(c, "key_padding_mask", scores, {scores[0], 3 * scores[0] + 2});
}

constexpr void infer_masked_multi_head_attention(rule_context& c) {
  const shape scores = attend_with_heads(c, flag(c, "past_present_share_buffer"));
  c.require(scores[2], relation::equal, 1, "the number of queries");
  require_shape(c, "mask_index", {scores[0], scores[3]});
}

}  // namespace opsig::inline v2::onnxruntime::detail
