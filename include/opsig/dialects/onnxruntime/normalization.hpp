// Normalisations, most of them fused with the sum before them. Two are in ONNX's own domain.
#pragma once

#include <opsig/dialects/onnx/normalization.hpp>
#include <opsig/dialects/onnxruntime/common.hpp>

namespace opsig::inline v2::onnxruntime::detail {

constexpr void layer_normalization(op_def& op) {
  op.type_var("T", floats)
      .type_var("U", f32 | f64)
      .type_var("V", floats)
      .input("X", "T[*S]")
      .with(over_trailing_axes)
      .output("Y", "V[*S]")
      .infer(infer_layer_normalization);
}

// The residual may lack the batch axis, or repeat along it.
constexpr void skip_normalization(op_def& op) {
  op.type_var("T", up_to_single)
      .input("input", "T[*Batch, S, H]")
      .input("skip", "T[*Repeated, S, H]")
      .input("gamma", "T[H]")
      .attr("epsilon", 1e-12)
      .where("len(Batch) <= 1")
      .where("len(Repeated) <= len(Batch)")
      .output("output", "T[*Batch, S, H]")
      .optional_output("mean", "f32[*Batch, S, 1]")
      .optional_output("inv_std_var", "f32[*Batch, S, 1]")
      .optional_output("input_skip_bias_sum", "T[*Batch, S, H]");
}

constexpr void group_normalization(op_def& op) {
  op.type_var("T", half_or_single)
      .type_var("M", half_or_single)
      .input("X", "if(channels_last != 0, T[N, H, W, C], T[N, C, H, W])")
      .input("gamma", "M[C]")
      .input("beta", "M[C]")
      .required_attr<int>("activation", one_of(0, 1))
      .required_attr<int>("groups", at_least(1))
      .attr("channels_last", 1)
      .attr("epsilon", 1e-5)
      .where("C % groups == 0")
      .output("Y", "if(channels_last != 0, T[N, H, W, C], T[N, C, H, W])");
}

constexpr void token_ids(op_def& op) {
  op.input("input_ids", "i32[B, S]")
      .optional_input("segment_ids", "i32[B, S]")
      .attr("epsilon", 1e-12)
      .where("len(segment_ids) == len(segment_embedding)");
}

}  // namespace opsig::inline v2::onnxruntime::detail

namespace opsig::inline v2::onnxruntime::detail::families::inline normalization_family {

OPSIG_DETAIL_ONNX_OP(LayerNormalization, 1)
    .doc("Normalises over the axes from `axis` on, then scales and shifts.")
    .with(layer_normalization)
    .input("Scale", "V[into *S]")
    .optional_input("B", "V[into *S]")
    .optional_output("Mean", "U")
    .optional_output("InvStdDev", "U");

OPSIG_DETAIL_ONNX_OP(SimplifiedLayerNormalization, 1)
    .doc("Divides by the root mean square over the axes from `axis` on, then scales.")
    .with(layer_normalization)
    .input("scale", "V[into *S]")
    .optional_output("inv_std_var", "U");

OPSIG_DETAIL_MICROSOFT_OP(SkipLayerNormalization)
    .doc("Adds a residual and a bias, then normalises over the last axis.")
    .with(skip_normalization)
    .optional_input("beta", "T[H]")
    .optional_input("bias", "T[H]");

OPSIG_DETAIL_MICROSOFT_OP(SkipSimplifiedLayerNormalization)
    .doc("Adds a residual and a bias, then divides by the root mean square over the last axis.")
    .with(skip_normalization)
    .optional_input("bias", "T[H]");

OPSIG_DETAIL_MICROSOFT_OP(EmbedLayerNormalization)
    .doc("Sums the embeddings of words, positions and segments, then normalises them.")
    .type_var("T", half_or_single)
    .with(token_ids)
    .input("word_embedding", "T[?, H]")
    .input("position_embedding", "T[?, H]")
    .optional_input("segment_embedding", "T[?, H]")
    .input("gamma", "T[H]")
    .input("beta", "T[H]")
    .optional_input("mask", "i32[B, S]")
    .optional_input("position_ids", "i32[Rows, S]")
    .optional_attr<int>("mask_index_type")
    .where("Rows == 1 || Rows == B")
    .output("output", "T[B, S, H]")
    .optional_output("mask_index", "i32[B]")
    .optional_output("embedding_sum", "T[B, S, H]");

OPSIG_DETAIL_MICROSOFT_OP(QEmbedLayerNormalization)
    .doc("EmbedLayerNormalization with quantised tables.")
    .type_var("T", byte_ints)
    .with(token_ids)
    .input("word_embedding_quant", "T[?, H]")
    .input("position_embedding_quant", "T[?, H]")
    .optional_input("segment_embedding", "T[?, H]")
    .input("gamma_quant", "T[H]")
    .input("beta_quant", "T[H]")
    .optional_input("mask", "i32[B, S]")
    .input("word_embedding_scale", "f32")
    .input("position_embedding_scale", "f32")
    .optional_input("segment_embedding_scale", "f32")
    .input("gamma_scale", "f32")
    .input("beta_scale", "f32")
    .input("word_embedding_zero_point", "T")
    .input("position_embedding_zero_point", "T")
    .optional_input("segment_embedding_zero_point", "T")
    .input("gamma_zero_point", "T")
    .input("beta_zero_point", "T")
    .verify(check_per_tensor)
    .output("layernorm_out", "f32[B, S, H]")
    .output("mask_index_out", "i32[B]");

OPSIG_DETAIL_MICROSOFT_OP(GroupNorm)
    .doc("Normalises each group of channels of an image, then may apply SiLU.")
    .with(group_normalization);

OPSIG_DETAIL_MICROSOFT_OP(SkipGroupNorm)
    .doc("Adds a residual and a bias to an image, then applies GroupNorm.")
    .with(group_normalization)
    .input("skip", "T")
    .optional_input("bias", "T[C]")
    .optional_output("S", "if(channels_last != 0, T[N, H, W, C], T[N, C, H, W])");

OPSIG_COLLECT(normalization_ops);

}  // namespace opsig::inline v2::onnxruntime::detail::families::inline normalization_family
