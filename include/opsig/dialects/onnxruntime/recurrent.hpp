// Layers that carry a state from one position to the next. In an LSTM, D counts the directions and H the units.
#pragma once

#include <opsig/dialects/onnx/recurrent.hpp>
#include <opsig/dialects/onnx/rules/attention.hpp>
#include <opsig/dialects/onnxruntime/common.hpp>

namespace opsig::inline v2::onnxruntime::detail {

constexpr void lstm_state(op_def& op) {
  op.optional_input("B", "T[D, 8*H]")
      .optional_input("sequence_lens", "i32[N]")
      .optional_input("initial_h", "T[D, N, H]")
      .optional_input("initial_c", "T[D, N, H]")
      .optional_input("P", "T[D, 3*H]")
      .optional_attr<int>("hidden_size", at_least(1))
      .attr("direction", "forward", one_of("forward", "reverse", "bidirectional"))
      .optional_attr<string_list>("activations")
      .optional_attr<float_list>("activation_alpha")
      .optional_attr<float_list>("activation_beta")
      .optional_attr<double>("clip")
      .attr("input_forget", 0)
      .optional_output("Y", "T")
      .optional_output("Y_h", "T")
      .optional_output("Y_c", "T")
      .infer(infer_recurrent);
}

}  // namespace opsig::inline v2::onnxruntime::detail

namespace opsig::inline v2::onnxruntime::detail::families::inline recurrent_family {

OPSIG_DETAIL_MICROSOFT_OP(DynamicQuantizeLSTM)
    .doc("An LSTM with quantised, transposed weights, which quantises its input to fit.")
    .type_var("T", f32)
    .type_var("T2", byte_ints)
    .input("X", "T[?, N, I]")
    .input("W", "T2[D, I, 4*H]")
    .input("R", "T2[D, H, 4*H]")
    .with(lstm_state)
    .input("W_scale", "T[D, *]")
    .input("W_zero_point", "T2[D, *]")
    .input("R_scale", "T[D, *]")
    .input("R_zero_point", "T2[D, *]");

OPSIG_DETAIL_MICROSOFT_OP(AttnLSTM)
    .doc("An LSTM that attends to a memory at each step, and feeds what it finds to the next.")
    .type_var("T", f32 | f64)
    .input("X", "T[?, N, I]")
    .input("W", "T[D, 4*H, I + if(len(AW) == 0, Depth, Context)]")
    .input("R", "T[D, 4*H, H]")
    .with(lstm_state)
    .optional_input("QW", "T[D, H, A]")
    .optional_input("MW", "T[D, Depth, A]")
    .optional_input("V", "T[D, A]")
    .optional_input("M", "T[N, ?, Depth]")
    .optional_input("memory_seq_lens", "i32[N]")
    .optional_input("AW", "T[D, Depth + H, Context]");

// Unlike ONNX's op, it may have more key heads than query heads, and fewer keys than values.
OPSIG_DETAIL_MICROSOFT_OP(LinearAttention)
    .doc("Attention as a recurrence on a state of fixed size.")
    .type_var("T", up_to_single)
    .type_var("S", up_to_single)
    .input("query", "T[N, L, Q]")
    .input("key", "T[N, L, ?]")
    .input("value", "T[N, L, V]")
    .optional_input("past_state", "S[N, kv_num_heads, Q / q_num_heads, V / kv_num_heads]")
    .optional_input("decay", "T[N, L, Decays]")
    .optional_input("beta", "T[N, L, Rates]")
    .required_attr<int>("q_num_heads", at_least(1))
    .required_attr<int>("kv_num_heads", at_least(1))
    .attr("update_rule", "gated_delta", one_of("linear", "gated", "delta", "gated_delta"))
    .attr("scale", 0.0)
    .attr("chunk_size", 64)
    .where("q_num_heads % kv_num_heads == 0 || kv_num_heads % q_num_heads == 0")
    .where("Q % q_num_heads == 0 && V % kv_num_heads == 0")
    .where("Decays == kv_num_heads || Decays == kv_num_heads * (Q / q_num_heads)")
    .where("Rates == 1 || Rates == kv_num_heads")
    .verify(check_linear_attention)
    .output("output", "T[N, L, max(q_num_heads / kv_num_heads, 1) * V]")
    .output("present_state", "S[N, kv_num_heads, Q / q_num_heads, V / kv_num_heads]")
    .infer([](rule_context& c) {
      if (c.input("past_state").is_none()) c.set_element(1, c.bound_element("T"));
    });

OPSIG_DETAIL_MICROSOFT_OP(CausalConvWithState)
    .doc("A depthwise convolution over the past of the last axis, which also gives the tail that the next call needs.")
    .type_var("T", up_to_single)
    .input("input", "T[N, C, *Inner, L]")
    .input("weight", "T[C, 1, *Taps, K]")
    .optional_input("bias", "T[C]")
    .optional_input("past_state", "T[N, C, *Inner, K - 1]")
    .attr("activation", "none", one_of("none", "silu", "swish"))
    .attr("ndim", 1, between(1, 3))
    .where("len(Inner) == ndim - 1 && len(Taps) == ndim - 1")
    .output("output", "T[N, C, *Inner, L]")
    .output("present_state", "T[N, C, *Inner, K - 1]");

OPSIG_COLLECT(recurrent_ops);

}  // namespace opsig::inline v2::onnxruntime::detail::families::inline recurrent_family
