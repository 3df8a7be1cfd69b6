// Ops on strings.
#pragma once

#include <opsig/dialects/onnx/common.hpp>

namespace opsig::onnx::detail {

// Where every word is dropped, one empty string is left.
constexpr void infer_string_normalizer(rule_context& c) {
  const type& x = c.input("X");
  if (!x.has_rank()) return;
  if (x.rank() == 0 || x.rank() > 2 || (x.rank() == 2 && surely(x.dim(0), relation::not_equal, 1)))
    return c.fail("X must have the shape [C] or [1, C], but it is ", x);
  const dim words = x.dim(x.rank() - 1);
  const dim kept = words == 1 || (c.attr("stopwords").size() == 0 && words != 0) ? words : dim();
  c.set_shape(0, x.rank() == 1 ? shape{kept} : shape{1, kept});
}

constexpr void infer_tf_idf(rule_context& c) {
  const type& x = c.input("X");
  dim width = 0;
  for (const int64_t index : ints_attr(c, "ngram_indexes")) width = (max)(width, dim(index) + 1);
  if (x.rank() > 2) return c.fail("X must be one sequence or a batch of them, but it is ", x);
  if (x.has_rank()) c.set_shape(0, x.rank() == 2 ? shape{x.dim(0), width} : shape{width});
}

}  // namespace opsig::onnx::detail

namespace opsig::onnx::detail::families::inline text_family {

OPSIG_DETAIL_ONNX_OP(StringConcat, 20)
    .doc("Appends each string of Y to that of X.")
    .input("X", "string[...]")
    .input("Y", "string[...]")
    .output("Z", "string[...]");

OPSIG_DETAIL_ONNX_OP(StringSplit, 20)
    .doc("Cuts each string at a delimiter, and counts the pieces.")
    .input("X", "string[*S]")
    .optional_attr<std::string_view>("delimiter")
    .optional_attr<int>("maxsplit")
    .output("Y", "string[*S, ?]")
    .output("Z", "i64[*S]");

OPSIG_DETAIL_ONNX_OP(StringNormalizer, 10)
    .doc("Drops stop words and changes the case of the others.")
    .input("X", "string")
    .attr("case_change_action", "NONE", one_of("NONE", "LOWER", "UPPER"))
    .attr("is_case_sensitive", 0)
    .optional_attr<std::string_view>("locale")
    .optional_attr<string_list>("stopwords")
    .output("Y", "string")
    .infer(infer_string_normalizer);

OPSIG_DETAIL_ONNX_OP(RegexFullMatch, 20)
    .doc("Whether each string, as a whole, matches a regular expression.")
    .input("X", "string[*S]")
    .optional_attr<std::string_view>("pattern")
    .output("Y", "bool[*S]");

OPSIG_DETAIL_ONNX_OP(TfIdfVectorizer, 9)
    .doc("Counts or weighs the n-grams of each sequence.")
    .type_var("T", index_ints | string)
    .input("X", "T")
    .required_attr<std::string_view>("mode", one_of("TF", "IDF", "TFIDF"))
    .required_attr<int>("min_gram_length", at_least(1))
    .required_attr<int>("max_gram_length")
    .required_attr<int>("max_skip_count", at_least(0))
    .required_attr<int_list>("ngram_counts", at_least(0))
    .required_attr<int_list>("ngram_indexes", at_least(0))
    .optional_attr<int_list>("pool_int64s")
    .optional_attr<string_list>("pool_strings")
    .optional_attr<float_list>("weights")
    .where("max_gram_length >= min_gram_length")
    .output("Y", "f32")
    .infer(infer_tf_idf);

OPSIG_COLLECT(text_ops);

}  // namespace opsig::onnx::detail::families::inline text_family
