// Batches with their padding taken out, and attention on them.
#pragma once

#include <opsig/dialects/onnxruntime/rules/attention.hpp>

namespace opsig::inline v2::onnxruntime::detail {

constexpr void packed_batch(op_def& op) {
  op.input("token_offset", "i32[B, S]")
      .input("cumulative_sequence_length", "i32[B + 1]")
      .optional_input("attention_bias", "T[into B, num_heads, S, S]")
      .required_attr<int>("num_heads", at_least(1))
      .optional_attr<double>("scale");
}

}  // namespace opsig::inline v2::onnxruntime::detail

namespace opsig::inline v2::onnxruntime::detail::families::inline packing_family {

OPSIG_DETAIL_MICROSOFT_OP(RemovePadding)
    .doc("Joins the real tokens of a batch, and says where each came from.")
    .type_var("T", half_or_single)
    .input("input", "T[B, S, H]")
    .input("sequence_token_count", "i32[B]")
    .output("output", "T[?, H]")
    .output("token_offset", "i32[B, S]")
    .output("cumulated_seq_len", "i32[B + 1]")
    .output("max_seq_len", "i32[1]");

OPSIG_DETAIL_MICROSOFT_OP(RestorePadding)
    .doc("Puts joined tokens back into a padded batch.")
    .type_var("T", half_or_single)
    .input("input", "T[?, H]")
    .input("token_offset", "i32[B, S]")
    .output("output", "T[B, S, H]");

OPSIG_DETAIL_MICROSOFT_OP(PackedAttention)
    .doc("Attention on a batch without padding.")
    .type_var("T", half_or_single)
    .input("input", "T[Tokens, I]")
    .input("weights", "T[I, W]")
    .input("bias", "T[W]")
    .with(packed_batch)
    .optional_attr<int_list>("qkv_hidden_sizes", at_least(0))
    .output("output", "T[Tokens, ?]")
    .infer([](rule_context& c) { c.set_shape(0, {dim(), projected_widths(c)[2]}); });

OPSIG_DETAIL_MICROSOFT_OP(PackedMultiHeadAttention)
    .doc("MultiHeadAttention on a batch without padding.")
    .type_var("T", half_or_single)
    .input("query", "if(len(key) == 0, T[Tokens, num_heads, 3, E], T[Tokens, H])")
    .optional_input("key", "T[Tokens, H]")
    .optional_input("value", "T[Tokens, V]")
    .optional_input("bias", "T[?]")
    .with(packed_batch)
    .optional_attr<double>("mask_filter_value")
    .where("len(key) == len(value)")
    .output("output", "T[Tokens, if(len(key) == 0, num_heads * E, V)]");

OPSIG_COLLECT(packing_ops);

}  // namespace opsig::inline v2::onnxruntime::detail::families::inline packing_family
