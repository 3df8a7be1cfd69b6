// Attention in which several query heads share a key head. Q is the width of the queries, and KV that of the keys.
#pragma once

#include <opsig/dialects/onnxruntime/rules/attention.hpp>

namespace opsig::inline v2::onnxruntime::detail {

// Without keys, the query holds the keys and the values too.
constexpr dim grouped_head_size(rule_context& c) {
  require_together(c, "key", "value");
  require_together(c, "cos_cache", "sin_cache");
  const dim key_heads = int_attr(c, "kv_num_heads");
  const dim heads = int_attr(c, "num_heads") + (c.input("key").is_none() ? 2 * key_heads : dim(0));
  const dim size = head_size(c, c.bound_dim("Q"), heads, "query");
  c.require(c.bound_dim("KV"), relation::equal, key_heads * size, "the width of key");
  c.require(2 * c.bound_dim("R"), relation::less_equal, size, "twice the width of cos_cache");
  if (size.is_known()) return size;
  return c.bound_dim("KV") / key_heads;
}

// The cache grows to the total length, unless it is a buffer that has room already.
constexpr void infer_group_query_attention(rule_context& c) {
  require_together(c, "past_key", "past_value");
  require_single(c, c.input("total_sequence_length"), "total_sequence_length");
  const dim batch = c.bound_dim("B");
  const dim length = c.bound_dim("S");
  const int64_t heads = int_attr(c, "num_heads");
  const dim total = scalar_of(c.input("total_sequence_length"));
  const bool has_past = !c.input("past_key").is_none();
  const dim size = grouped_head_size(c);
  const dim packed = int_attr(c, "kv_cache_bit_width") == 4 ? ceil_div(size, 2) : size;
  const dim stored = c.same(c.bound_dim("E"), packed, "the size of a head in the cache");
  const shape cache{batch, int_attr(c, "kv_num_heads"), has_past ? (max)(total, c.bound_dim("P")) : total, stored};
  const shape scores{batch, heads, length, total};
  check_attention_bias(c, scores);
  c.set_shape(0, {batch, length, heads * size});
  for (const size_t present : {1U, 2U}) {
    c.set_shape(present, cache);
    if (!has_past && string_attr(c, "k_quant_type") == "NONE") c.set_element(present, c.bound_element("T"));
  }
  c.set_shape(3, scores);
}

// For the ops whose first result has the query's leading dimensions, and whose caches are buffers of a fixed size.
constexpr void infer_buffered_attention(rule_context& c) {
  const dim size = c.same(c.bound_dim("E"), grouped_head_size(c), "the size of a head in the cache");
  shape dims = c.result(0).shape();
  dims.set(dims.size() - 1, int_attr(c, "num_heads") * size);
  c.set_shape(0, dims);
}

constexpr void grouped_heads(op_def& op) {
  op.optional_input("cos_cache", "T[?, R]")
      .optional_input("sin_cache", "T[?, R]")
      .required_attr<int>("num_heads", at_least(1))
      .required_attr<int>("kv_num_heads", at_least(1))
      .optional_attr<double>("scale")
      .optional_attr<int>("do_rotary")
      .optional_attr<int>("rotary_interleaved")
      .where("num_heads % kv_num_heads == 0");
}

constexpr void batched_operands(op_def& op) {
  op.type_var("T", up_to_single)
      .input("query", "T[B, S, Q]")
      .optional_input("key", "T[B, S, KV]")
      .optional_input("value", "T[B, S, KV]")
      .output("output", "T[B, S, ?]");
}

}  // namespace opsig::inline v2::onnxruntime::detail

namespace opsig::inline v2::onnxruntime::detail::families::inline grouped_attention_family {

OPSIG_DETAIL_MICROSOFT_OP(GroupQueryAttention)
    .doc("Causal attention with grouped heads, a cache and optional rotary embedding.")
    .with(batched_operands)
    .type_var("Cache", up_to_single | byte_ints | f8e4m3fn)
    .optional_input("past_key", "Cache[B, kv_num_heads, P, E]")
    .optional_input("past_value", "Cache[B, kv_num_heads, P, E]")
    .input("seqlens_k", "i32")
    .input("total_sequence_length", "i32")
    .with(grouped_heads)
    .optional_input("position_ids", "i64")
    .optional_input("attention_bias", "T[?, ?, ?, ?]")
    .optional_input("head_sink", "T[num_heads]")
    .optional_input("k_scale", "f32")
    .optional_input("v_scale", "f32")
    .attr("local_window_size", -1)
    .optional_attr<double>("softcap")
    .attr("smooth_softmax", -1)
    .attr("qk_output", 0)
    .attr("k_quant_type", "NONE")
    .attr("v_quant_type", "NONE")
    .optional_attr<int>("kv_cache_bit_width")
    .output("present_key", "Cache")
    .output("present_value", "Cache")
    .optional_output("output_qk", "T")
    .infer(infer_group_query_attention);

OPSIG_DETAIL_MICROSOFT_OP(SparseAttention)
    .doc("Grouped attention that visits only the blocks of keys which a sparse layout lists.")
    .with(batched_operands)
    .input("past_key", "T[B, kv_num_heads, P, E]")
    .input("past_value", "T[B, kv_num_heads, P, E]")
    .input("block_row_indices", "i32[Layouts, ?]")
    .input("block_col_indices", "i32[Layouts, ?]")
    .input("total_sequence_length", "i32")
    .input("key_total_sequence_lengths", "i32")
    .with(grouped_heads)
    .required_attr<int>("sparse_block_size", at_least(1))
    .output("present_key", "T[B, kv_num_heads, P, E]")
    .output("present_value", "T[B, kv_num_heads, P, E]")
    .infer(infer_buffered_attention);

OPSIG_DETAIL_MICROSOFT_OP(PagedAttention)
    .doc("Grouped attention on unpadded tokens, whose cache is a pool of blocks.")
    .type_var("T", f16 | bf16)
    .input("query", "T[Tokens, Q]")
    .optional_input("key", "T[Tokens, KV]")
    .optional_input("value", "T[Tokens, KV]")
    .input("key_cache", "T[Blocks, Size, kv_num_heads, E]")
    .input("value_cache", "T[Blocks, Size, kv_num_heads, E]")
    .input("cumulative_sequence_length", "i32[B + 1]")
    .input("past_seqlens", "i32[B]")
    .input("block_table", "i32[B, ?]")
    .with(grouped_heads)
    .attr("local_window_size", -1)
    .optional_attr<double>("softcap")
    .output("output", "T[Tokens, ?]")
    .optional_output("key_cache_out", "T[Blocks, Size, kv_num_heads, E]")
    .optional_output("value_cache_out", "T[Blocks, Size, kv_num_heads, E]")
    .infer(infer_buffered_attention);

OPSIG_COLLECT(grouped_attention_ops);

}  // namespace opsig::inline v2::onnxruntime::detail::families::inline grouped_attention_family
