// Attention, and the ops that go with it in language models.
#pragma once

#include <opsig/dialects/onnx/common.hpp>
#include <opsig/dialects/onnx/rules/attention.hpp>

namespace opsig::onnx::detail::families::inline attention_family {

OPSIG_DETAIL_ONNX_OP(Attention, 23)
    .doc("Scaled dot-product attention, with grouped heads, a mask and a cache of keys and values.")
    .type_var("T1", floats)
    .type_var("T2", floats)
    .type_var("U", numbers | boolean)
    .input("Q", "T1")
    .input("K", "T1")
    .input("V", "T2")
    .optional_input("attn_mask", "U")
    .optional_input("past_key", "T1[N, G, P, E]")
    .optional_input("past_value", "T2[N, G, P, F]")
    .attr("is_causal", 0)
    .optional_attr<int>("q_num_heads")
    .optional_attr<int>("kv_num_heads")
    .optional_attr<double>("scale")
    .attr("softcap", 0.0)
    .optional_attr<dtype>("softmax_precision")
    .attr("qk_matmul_output_mode", 0, between(0, 3))
    .output("Y", "T1")
    .optional_output("present_key", "T1")
    .optional_output("present_value", "T2")
    .optional_output("qk_matmul_output", "T1")
    .infer(infer_attention);
OPSIG_DETAIL_ONNX_REVISE(Attention, 23, 24).optional_input("nonpad_kv_seqlen", "i64[N]");

OPSIG_REG_OP(FlexAttention_v1, "onnx.preview.FlexAttention")
    .doc("Attention whose scores and probabilities pass through optional subgraphs.")
    .type_var("T1", floats)
    .input("Q", "T1[N, H, L, E]")
    .input("K", "T1[N, G, S, E]")
    .input("V", "T1[N, G, S, F]")
    .optional_attr<double>("scale")
    .optional_attr<dtype>("softmax_precision")
    .optional_region("score_mod")
    .optional_region("prob_mod")
    .where("G > 0 && H % G == 0")
    .enter(enter_flex_modifier)
    .verify(check_flex_modifiers)
    .output("Y", "T1[N, H, L, F]");

OPSIG_DETAIL_ONNX_OP(LinearAttention, 27)
    .doc("Attention as a recurrence on a state of fixed size.")
    .type_var("T", f16 | bf16 | f32)
    .type_var("S", f16 | bf16 | f32)
    .input("query", "T[N, L, Q]")
    .input("key", "T[N, L, K]")
    .input("value", "T[N, L, V]")
    .optional_input("past_state", "S[N, kv_num_heads, K / kv_num_heads, V / kv_num_heads]")
    .optional_input("decay", "T[N, L, D]")
    .optional_input("beta", "T[N, L, B]")
    .required_attr<int>("q_num_heads", at_least(1))
    .required_attr<int>("kv_num_heads", at_least(1))
    .attr("update_rule", "gated_delta", one_of("linear", "gated", "delta", "gated_delta"))
    .attr("scale", 0.0)
    .attr("chunk_size", 64)
    .where("q_num_heads % kv_num_heads == 0")
    .where("K % kv_num_heads == 0 && V % kv_num_heads == 0")
    .where("Q * kv_num_heads == K * q_num_heads")
    .where("D == K || D == kv_num_heads")
    .where("B == 1 || B == kv_num_heads")
    .verify(check_linear_attention)
    .output("output", "T[N, L, q_num_heads / kv_num_heads * V]")
    .output("present_state", "S[N, kv_num_heads, K / kv_num_heads, V / kv_num_heads]")
    .infer([](rule_context& c) {
      if (c.input("past_state").is_none()) c.set_element(1, c.bound_element("T"));
    });

OPSIG_DETAIL_ONNX_OP(RotaryEmbedding, 23)
    .doc("Rotates pairs of features by angles that depend on the position.")
    .type_var("T", f16 | bf16 | f32)
    .input("X", "T[*S]")
    .input("cos_cache", "T[*C, R]")
    .input("sin_cache", "T[*C, R]")
    .optional_input("position_ids", "i64[N, L]")
    .attr("interleaved", 0)
    .optional_attr<int>("num_heads")
    .attr("rotary_embedding_dim", 0, at_least(0))
    .verify(check_rotary_embedding)
    .output("Y", "T[*S]");

OPSIG_DETAIL_ONNX_OP(CausalConvWithState, 27)
    .doc("A depthwise convolution over the past, which also gives the tail that the next call needs.")
    .type_var("T", f16 | bf16 | f32)
    .input("input", "T[N, C, L]")
    .input("weight", "T[C, 1, K]")
    .optional_input("bias", "T[C]")
    .optional_input("past_state", "T[N, C, K - 1]")
    .attr("activation", "none", one_of("none", "silu", "swish"))
    .output("output", "T[N, C, L]")
    .output("present_state", "T[N, C, K - 1]");

OPSIG_DETAIL_ONNX_OP(TensorScatter, 24)
    .doc("Writes new entries into a cache, at a position for each item of the batch.")
    .type_var("T", all_v24)
    .input("past_cache", "T[N, *A, M@axis, *B]")
    .input("update", "T[N, *A, L@axis, *B]")
    .optional_input("write_indices", "i64[N]")
    .attr("axis", -2)
    .attr("mode", "linear", one_of("linear", "circular"))
    .where("L <= M")
    .output("present_cache", "T[N, *A, M, *B]");

OPSIG_COLLECT(attention_ops);

}  // namespace opsig::onnx::detail::families::inline attention_family
