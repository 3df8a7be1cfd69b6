// Whole loops that generate text with a decoder graph, and the steps of such loops.
#pragma once

#include <opsig/dialects/onnxruntime/common.hpp>

namespace opsig::inline v2::onnxruntime::detail {

// The attribute, or else the last dimension of the decoder's logits.
constexpr dim vocabulary_size(rule_context& c) {
  if (const int64_t stated = int_attr(c, "vocab_size"); stated > 0) return stated;
  return last_dim(c.region("decoder").results[0]);
}

constexpr dim count_in(rule_context& c, std::string_view name) {
  require_single(c, c.input(name), name);
  return scalar_of(c.input(name));
}

constexpr void infer_single_sequences(rule_context& c) {
  c.set_shape(0, {c.bound_dim("B"), count_in(c, "max_length")});
  c.set_shape(1, {c.bound_dim("B"), vocabulary_size(c)});
}

// A model of type 0 continues input_ids. Whisper, of type 2, continues decoder_input_ids or else a start token.
constexpr dim prompt_length(rule_context& c) {
  const int64_t model = int_attr(c, "model_type");
  if (model == 0) return c.input("input_ids").dim(1);
  if (model != 2) return {};
  const type& prompt = c.input("decoder_input_ids");
  return prompt.is_none() ? dim(1) : prompt.dim(1);
}

constexpr void infer_beams(rule_context& c) {
  const dim batch = c.bound_dim("B");
  const dim length = count_in(c, "max_length");
  const dim beams = count_in(c, "num_beams");
  const dim kept = count_in(c, "num_return_sequences");
  c.require(kept, relation::less_equal, beams, "num_return_sequences");
  const dim steps = length - prompt_length(c);
  c.set_shape(0, {batch, kept, length});
  c.set_shape(1, {batch, kept});
  c.set_shape(2, {steps, batch, beams, vocabulary_size(c)});
  c.set_shape(3, {batch, kept, dim(), dim(), dim()});
}

constexpr void decoding_loop(op_def& op) {
  op.input("max_length", "i32")
      .optional_input("min_length", "i32")
      .region("decoder")
      .optional_region("encoder")
      .optional_region("init_decoder")
      .required_attr<int>("eos_token_id")
      .required_attr<int>("pad_token_id")
      .attr("decoder_start_token_id", -1)
      .attr("no_repeat_ngram_size", 0)
      .attr("model_type", 0)
      .attr("vocab_size", -1)
      .output("sequences", "i32");
}

constexpr void penalty_and_masks(op_def& op) {
  op.optional_input("repetition_penalty", "T")
      .optional_input("vocab_mask", "i32[?]")
      .optional_input("prefix_vocab_mask", "i32[B, ?]")
      .optional_input("attention_mask", "i32[B, *]");
}

}  // namespace opsig::inline v2::onnxruntime::detail

namespace opsig::inline v2::onnxruntime::detail::families::inline generation_family {

OPSIG_REG_OP(GreedySearch_v1, "com.microsoft.GreedySearch")
    .doc("Extends each sequence by its likeliest token, up to a length.")
    .type_var("T", f32)
    .input("input_ids", "i32[B, ?]")
    .with(decoding_loop)
    .with(penalty_and_masks)
    .infer(infer_single_sequences);

OPSIG_REG_OP(Sampling_v1, "com.microsoft.Sampling")
    .extends<GreedySearch_v1>()
    .doc("Extends each sequence by tokens that are drawn at random, up to a length.")
    .optional_input("presence_mask", "i32[B, ?]")
    .optional_input("seed", "i32")
    .attr("temperature", 1.0)
    .attr("top_p", 0.0)
    .attr("filter_value", -1e20)
    .attr("min_tokens_to_keep", 0)
    .attr("presence_penalty", 0.0)
    .attr("custom", 0)
    .optional_output("filtered_logits", "T");

OPSIG_REG_OP(BeamSearch_v1, "com.microsoft.BeamSearch")
    .doc("Follows several continuations of each sequence, and gives the best of them.")
    .type_var("T", half_or_single)
    .type_var("F", half_or_single | i32)
    .input("input_ids", "F[B, ?, *]")
    .with(decoding_loop)
    .input("num_beams", "i32")
    .input("num_return_sequences", "i32")
    .optional_input("length_penalty", "T")
    .with(penalty_and_masks)
    .optional_input("decoder_input_ids", "i32[B, ?]")
    .optional_input("logits_processor", "i32")
    .attr("early_stopping", 0)
    .optional_output("sequences_scores", "T")
    .optional_output("scores", "T")
    .infer(infer_beams);

OPSIG_REG_OP(WhisperBeamSearch_v1, "com.microsoft.WhisperBeamSearch")
    .extends<BeamSearch_v1>()
    .doc("BeamSearch from audio features, with Whisper's special tokens.")
    .optional_input("cross_qk_layer_head", "i32")
    .optional_input("extra_decoding_ids", "i32")
    .optional_input("temperature", "T")
    .attr("model_type", 2)
    .optional_attr<int>("decoder_output_cross_qk")
    .optional_attr<int>("translate_token_id")
    .optional_attr<int>("transcribe_token_id")
    .optional_attr<int>("start_of_lm_token_id")
    .optional_attr<int>("no_speech_token_id")
    .optional_attr<int>("no_timestamps_token_id")
    .optional_attr<int>("beginning_timestamp_token_id")
    .optional_output("cross_qk", "f32")
    .optional_output("non_speech_probs", "T[B]");

OPSIG_DETAIL_MICROSOFT_OP(NGramRepeatBlock)
    .doc("Rules out each token that would repeat an n-gram of its sequence.")
    .input("input_ids", "i64[B, ?]")
    .input("scores", "f32[B, V]")
    .required_attr<int>("ngram_size", at_least(1))
    .output("scores_out", "f32[B, V]");

OPSIG_DETAIL_MICROSOFT_OP(BifurcationDetector)
    .doc("Keeps predicted tokens for as long as they follow the source, and finds their place in it.")
    .input("src_tokens", "i64")
    .input("cur_tokens", "i64[*Current]")
    .input("prev_suffix_match_idx", "i64[*S]")
    .optional_input("pred_tokens", "i64")
    .attr("min_ngram_size", 1, at_least(1))
    .attr("max_ngram_size", 3, at_least(1))
    .output("tokens", "if(len(pred_tokens) == 0, i64[*Current], i64[?])")
    .output("suffix_match_idx", "i64[*S]");

OPSIG_DETAIL_MICROSOFT_OP(DynamicTimeWarping)
    .doc("The cheapest path between opposite corners of a matrix of costs, as rows and columns.")
    .input("input", "f32[?, ?] | f32[1, ?, ?]")
    .output("output", "i32[2, ?]");

OPSIG_COLLECT(generation_ops);

}  // namespace opsig::inline v2::onnxruntime::detail::families::inline generation_family
