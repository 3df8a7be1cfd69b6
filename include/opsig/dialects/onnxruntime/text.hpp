// Tokens, their hashes and their embeddings.
#pragma once

#include <opsig/dialects/onnxruntime/common.hpp>

namespace opsig::inline v2::onnxruntime::detail {

// The tokens are a new last axis. But an empty input keeps its rank, and its last dimension becomes 0.
constexpr void infer_tokens(rule_context& c) {
  const type& strings = c.input("X");
  if (!strings.has_rank()) return;
  shape dims = strings.shape();
  if (strings.element_count() == 0) {
    dims.set(dims.size() - 1, 0);
    c.set_shape(0, dims);
  } else if (surely(strings.element_count(), relation::greater, 0)) {
    dims.push_back(dim());
    c.set_shape(0, dims);
  }
}

}  // namespace opsig::inline v2::onnxruntime::detail

namespace opsig::inline v2::onnxruntime::detail::families::inline text_family {

OPSIG_DETAIL_MICROSOFT_OP(Tokenizer)
    .doc("Splits each string into tokens, and pads them all to one number.")
    .input("X", "string[?] | string[?, ?]")
    .required_attr<int>("mark")
    .required_attr<int>("mincharnum", at_least(1))
    .required_attr<std::string_view>("pad_value")
    .optional_attr<string_list>("separators")
    .optional_attr<std::string_view>("tokenexp")
    .output("Y", "string")
    .infer(infer_tokens);

OPSIG_DETAIL_MICROSOFT_OP(MurmurHash3)
    .doc("A 32-bit hash of each element.")
    .type_var("T", wide_ints | f32 | f64 | string)
    .input("X", "T[*S]")
    .attr("positive", 1)
    .attr("seed", 0)
    .output("Y", "if(positive == 1, u32[*S], i32[*S])");

OPSIG_DETAIL_MICROSOFT_OP(WordConvEmbedding)
    .doc("Embeds each word by convolving the embeddings of its characters.")
    .input("Sequence", "i32[Words, ?]")
    .input("W", "f32[Filters, 1, K, E]")
    .input("B", "f32[Filters]")
    .input("C", "f32[?, E]")
    .optional_attr<int>("embedding_size")
    .optional_attr<int>("conv_window_size")
    .optional_attr<int>("char_embedding_size")
    .where("embedding_size == -1 || embedding_size == Filters")
    .where("conv_window_size == -1 || conv_window_size == K")
    .where("char_embedding_size == -1 || char_embedding_size == E")
    .output("Y", "f32[Words, Filters]");

OPSIG_DETAIL_MICROSOFT_OP(TorchEmbedding)
    .doc("Looks up a row of a table for each index.")
    .type_var("T", numbers)
    .input("weight", "T[?, E]")
    .input("indices", "i64[*S]")
    .optional_input("padding_idx", "i64")
    .optional_input("scale_grad_by_freq", "bool")
    .output("Y", "T[*S, E]");

OPSIG_COLLECT(text_ops);

}  // namespace opsig::inline v2::onnxruntime::detail::families::inline text_family
