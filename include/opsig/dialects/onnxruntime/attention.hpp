// Attention with as many key heads as query heads. B is the batch size, S the length and P that of the past.
#pragma once

#include <opsig/dialects/onnxruntime/rules/attention.hpp>

namespace opsig::inline v2::onnxruntime::detail {

constexpr void heads_and_mask(op_def& op) {
  op.required_attr<int>("num_heads", at_least(1)).optional_attr<double>("mask_filter_value");
}

constexpr void projecting_attention(op_def& op) {
  op.with(heads_and_mask)
      .optional_attr<double>("scale")
      .optional_attr<int>("do_rotary")
      .optional_attr<int>("past_present_share_buffer")
      .output("output", "T[B, S, ?]");
}

constexpr void past_keys_and_values(op_def& op) {
  op.optional_input("attention_bias", "T[?, ?, ?, ?]")
      .optional_input("past_key", "T[B, num_heads, P, E]")
      .optional_input("past_value", "T[B, num_heads, P, ?]")
      .optional_input("past_sequence_length", "i32");
}

// The type of the scores is the model's to declare.
constexpr void multi_head_attention(op_def& op, const dtype_set& elements) {
  op.type_var("T", elements)
      .type_var("QK", elements)
      .input("query", "T")
      .optional_input("key", "T")
      .optional_input("value", "T")
      .with(heads_and_mask)
      .optional_attr<double>("scale")
      .output("output", "T")
      .optional_output("present_key", "T")
      .optional_output("present_value", "T")
      .optional_output("qk", "QK", partial);
}

}  // namespace opsig::inline v2::onnxruntime::detail

namespace opsig::inline v2::onnxruntime::detail::families::inline attention_family {

OPSIG_DETAIL_MICROSOFT_OP(Attention)
    .doc("Projects one input to queries, keys and values, then attends with several heads.")
    .type_var("T", up_to_single)
    .input("input", "T[B, S, I]")
    .input("weights", "T[I, W]")
    .optional_input("bias", "T[W]")
    .optional_input("mask_index", "i32")
    .optional_input("past", "T[2, B, num_heads, P, E]")
    .optional_input("attention_bias", "T[?, ?, ?, ?]")
    .optional_input("past_sequence_length", "i32")
    .with(projecting_attention)
    .attr("unidirectional", 0)
    .optional_attr<int_list>("qkv_hidden_sizes", at_least(0))
    .optional_attr<int>("rotary_embedding_dim")
    .optional_output("present", "T")
    .infer(infer_projecting_attention);

OPSIG_DETAIL_MICROSOFT_OP(QAttention)
    .doc("Attention whose input and weights are quantised.")
    .type_var("T1", byte_ints)
    .type_var("T2", byte_ints)
    .type_var("T", half_or_single)
    .input("input", "T1[B, S, I]")
    .input("weight", "T2[I, W]")
    .input("bias", "T[W]")
    .input("input_scale", "T")
    .input("weight_scale", "T[into W]")
    .optional_input("mask_index", "i32")
    .optional_input("input_zero_point", "T1")
    .optional_input("weight_zero_point", "T2[into W]")
    .optional_input("past", "T[2, B, num_heads, P, E]")
    .with(projecting_attention)
    .attr("unidirectional", 0)
    .optional_output("present", "T")
    .infer(infer_quantized_attention);

OPSIG_DETAIL_MICROSOFT_OP(DecoderMaskedSelfAttention)
    .doc("Attention for one new token, on a cache that is updated where it lies.")
    .type_var("T", half_or_single)
    .input("input", "T[B, S, I]")
    .input("weights", "T[I, W]")
    .input("bias", "T[W]")
    .optional_input("mask_index", "i32[B, ?]")
    .input("past", "T[2, B, num_heads, P, E]")
    .optional_input("attention_bias", "T[?, ?, ?, ?]")
    .input("past_sequence_length", "i32")
    .optional_input("beam_width", "i32")
    .optional_input("cache_indirection", "i32[?, ?, ?]")
    .with(projecting_attention)
    .where("S == 1")
    .output("present", "T")
    .infer([](rule_context& c) { attend_to_projection(c); });

OPSIG_DETAIL_MICROSOFT_OP(MultiHeadAttention)
    .doc("Attention on queries, keys and values that are already projected.")
    .with(multi_head_attention, up_to_single)
    .optional_input("bias", "T[?]")
    .optional_input("key_padding_mask", "i32")
    .with(past_keys_and_values)
    .optional_input("cache_indirection", "i32[?, ?, ?]")
    .attr("unidirectional", 0)
    .infer(infer_multi_head_attention);

OPSIG_DETAIL_MICROSOFT_OP(DecoderMaskedMultiHeadAttention)
    .doc("MultiHeadAttention for one new token, on a cache that is updated where it lies.")
    .with(multi_head_attention, half_or_single)
    .optional_input("mask_index", "i32")
    .with(past_keys_and_values)
    .optional_input("beam_width", "i32")
    .optional_input("cache_indirection", "i32[?, ?, ?]")
    .optional_input("bias", "T[?]")
    .optional_attr<int>("past_present_share_buffer")
    .optional_attr<int>("output_qk")
    .infer(infer_masked_multi_head_attention);

OPSIG_DETAIL_MICROSOFT_OP(DecoderAttention)
    .doc("Self or cross attention with the length before the batch, as four flags choose.")
    .type_var("T", half_or_single)
    .input("query", "T[S, B, H]")
    .input("key", "T[?, B, H]")
    .input("q_weight", "T[H, H]")
    .input("kv_weight", "T[H, 2*H]")
    .input("bias", "T[3*H]")
    .optional_input("key_padding_mask", "bool[B, ?]")
    .optional_input("key_cache", "T[B, num_heads, ?, H / num_heads]")
    .optional_input("value_cache", "T[B, num_heads, ?, H / num_heads]")
    .input("static_kv", "bool")
    .input("use_past", "bool")
    .input("has_layer_state", "bool")
    .input("has_key_padding_mask", "bool")
    .with(heads_and_mask)
    .output("output", "T[S, B, H]")
    .optional_output("new_key_cache", "T[B, num_heads, ?, H / num_heads]")
    .optional_output("new_value_cache", "T[B, num_heads, ?, H / num_heads]");

OPSIG_DETAIL_MICROSOFT_OP(LongformerAttention)
    .doc("Attention within a sliding window, and to a few global tokens.")
    .type_var("T", half_or_single)
    .input("input", "T[B, S, H]")
    .input("weight", "T")
    .input("bias", "T[?]")
    .input("mask", "T[B, S]")
    .input("global_weight", "T")
    .input("global_bias", "T[?]")
    .input("global", "i32[B, S]")
    .required_attr<int>("num_heads", at_least(1))
    .required_attr<int>("window", at_least(1))
    .output("output", "T[B, S, H]");

OPSIG_COLLECT(attention_ops);

}  // namespace opsig::inline v2::onnxruntime::detail::families::inline attention_family
