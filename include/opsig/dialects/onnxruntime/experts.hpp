// Mixtures of E experts. The order of a weight's last two axes has varied, so it is left open.
#pragma once

#include <opsig/dialects/onnxruntime/common.hpp>

namespace opsig::inline v2::onnxruntime::detail {

constexpr void routed(op_def& op) {
  op.type_var("T", up_to_single)
      .input("input", "T[*Tokens, H]")
      .input("router_probs", "T[Rows, E]")
      .attr("k", 1, at_least(1))
      .attr("activation_type", "relu", one_of("relu", "gelu", "silu", "swiglu", "identity"))
      .attr("activation_alpha", 1.0)
      .attr("activation_beta", 0.0)
      .attr("normalize_routing_weights", 0)
      .attr("use_sparse_mixer", 0)
      .attr("swiglu_fusion", 0)
      .optional_attr<double>("swiglu_limit")
      .where("len(Tokens) == 1 || len(Tokens) == 2")
      .where("Rows == prod(Tokens)")
      .output("output", "T[*Tokens, H]");
}

}  // namespace opsig::inline v2::onnxruntime::detail

namespace opsig::inline v2::onnxruntime::detail::families::inline experts_family {

OPSIG_DETAIL_MICROSOFT_OP(MoE)
    .doc("Sends each token through the k feed-forward networks that its router likes best.")
    .with(routed)
    .input("fc1_experts_weights", "T[E, ?, ?]")
    .optional_input("fc1_experts_bias", "T[E, ?]")
    .input("fc2_experts_weights", "T[E, ?, ?]")
    .optional_input("fc2_experts_bias", "T[E, H]")
    .optional_input("fc3_experts_weights", "T[E, ?, ?]")
    .optional_input("fc3_experts_bias", "T[E, ?]");

OPSIG_DETAIL_MICROSOFT_OP(QMoE)
    .doc("MoE with quantised weights.")
    .with(routed)
    .type_var("T2", up_to_single)
    .input("fc1_experts_weights", "u8[E, ?, ?]")
    .input("fc1_scales", "T2[E, ?, *]")
    .optional_input("fc1_experts_bias", "T[E, ?]")
    .input("fc2_experts_weights", "u8[E, ?, ?]")
    .input("fc2_scales", "T2[E, H, *]")
    .optional_input("fc2_experts_bias", "T[E, H]")
    .optional_input("fc3_experts_weights", "u8[E, ?, ?]")
    .optional_input("fc3_scales", "T2[E, ?, *]")
    .optional_input("fc3_experts_bias", "T[E, ?]")
    .optional_input("fc1_zero_points", "u8")
    .optional_input("fc2_zero_points", "u8")
    .optional_input("fc3_zero_points", "u8")
    .optional_input("router_weights", "T[Rows, E]")
    .attr("expert_weight_bits", 4)
    .optional_attr<int>("block_size");

OPSIG_COLLECT(experts_ops);

}  // namespace opsig::inline v2::onnxruntime::detail::families::inline experts_family
