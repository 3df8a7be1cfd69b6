// The domain ai.onnx.ml: ops that prepare features and results.
#pragma once

#include <opsig/dialects/onnx/rules/ml.hpp>

namespace opsig::onnx::detail {

// Runtimes give a vector's selection as one row.
constexpr void infer_feature_extractor(rule_context& c) {
  const type& x = c.input("X");
  if (!x.has_rank()) return;
  shape dims = x.rank() == 1 ? shape{1} : x.shape().slice(0, x.rank() - 1);
  dims.push_back(c.input("Y").element_count());
  c.set_shape(0, dims);
}

constexpr void infer_cast_map(rule_context& c) {
  const std::string_view to = string_attr(c, "cast_to");
  const dim length = string_attr(c, "map_form") == "SPARSE" ? dim(int_attr(c, "max_map")) : dim();
  dtype element = string;
  if (to == "TO_FLOAT") element = f32;
  if (to == "TO_INT64") element = i64;
  c.set_result(0, type::tensor(element, {1, length}));
}

constexpr void infer_strings_for_ints(rule_context& c) {
  if (const dtype from = c.bound_element("T1")) c.set_element(0, from == string ? i64 : string);
}

constexpr void infer_label_encoder(rule_context& c) {
  const type keys = table_in(c, {"keys_floats", "keys_int64s", "keys_strings", "keys_tensor"});
  const type values = table_in(c, {"values_floats", "values_int64s", "values_strings", "values_tensor"});
  c.same(without_shapes(c.input("X")), without_shapes(keys), "X, like the keys,");
  c.require(values.element_count(), relation::equal, keys.element_count(), "the number of values");
  c.set_element(0, values.element());
}

// Runtimes differ on whether the result is a vector or a row.
constexpr void infer_dict_vectorizer(rule_context& c) {
  const type vocabulary = table_in(c, {"int64_vocabulary", "string_vocabulary"});
  c.same(c.input("X").param(0), type::param_of(vocabulary.element()), "the map's key, like the vocabulary,");
  c.set_element(0, c.input("X").param(1).element());
}

constexpr void infer_feature_vectorizer(rule_context& c) {
  const attr_view widths = c.attr("inputdimensions");
  if (widths) c.require(widths.size(), relation::equal, c.inputs().size(), "the length of inputdimensions");
  dim rows;
  for (const type& x : c.inputs())
    if (x.rank() > 1) rows = c.same(rows, x.dim(0), "the number of examples");
  c.set_shape(0, {rows, widths ? shape(widths.as<int_list>()).sum() : dim()});
}

constexpr void infer_one_hot_encoder(rule_context& c) {
  shape dims = c.input("X").shape();
  dims.push_back(table_in(c, {"cats_int64s", "cats_strings"}).element_count());
  if (c.input("X").has_rank()) c.set_shape(0, dims);
}

constexpr void infer_zip_map(rule_context& c) {
  const type labels = class_labels(c);
  c.require(labels.element_count(), relation::equal, c.bound_dim("C"), "the number of labels");
  if (c.ok()) c.set_result(0, type::seq(type::map(labels.element(), type::tensor(f32, {}))));
}

constexpr void between_strings_and_ints(op_def& op) {
  op.type_var("T1", i64 | string)
      .type_var("T2", i64 | string)
      .input("X", "T1[*S]")
      .attr("default_int64", -1)
      .attr("default_string", "_Unused")
      .output("Y", "T2[*S]")
      .infer(infer_strings_for_ints);
}

constexpr void features_to_floats(op_def& op) { op.type_var("T", features).input("X", "T[*S]").output("Y", "f32[*S]"); }

}  // namespace opsig::onnx::detail

namespace opsig::onnx::detail::families::inline ml_features_family {

OPSIG_DETAIL_ONNX_ML_OP(ArrayFeatureExtractor, 1)
    .doc("Picks features along the last axis.")
    .type_var("T", features | string)
    .input("X", "T[*S, C]")
    .input("Y", "i64")
    .output("Z", "T")
    .infer(infer_feature_extractor);

OPSIG_DETAIL_ONNX_ML_OP(Binarizer, 1)
    .doc("One for elements above a threshold, and zero for the others.")
    .with(x_to_y, features)
    .attr("threshold", 0.0);

OPSIG_DETAIL_ONNX_ML_OP(Imputer, 1)
    .doc("Replaces a marker of missing data with a value for each feature.")
    .with(x_to_y, features)
    .optional_attr<float_list>("imputed_value_floats")
    .optional_attr<int_list>("imputed_value_int64s")
    .attr("replaced_value_float", 0.0)
    .attr("replaced_value_int64", 0);

OPSIG_DETAIL_ONNX_ML_OP(Normalizer, 1)
    .doc("Divides each example by its norm.")
    .with(features_to_floats)
    .attr("norm", "MAX", one_of("MAX", "L1", "L2"));

OPSIG_DETAIL_ONNX_ML_OP(Scaler, 1)
    .doc("Shifts and scales each feature.")
    .with(features_to_floats)
    .optional_attr<float_list>("offset")
    .optional_attr<float_list>("scale");

OPSIG_DETAIL_ONNX_ML_OP(CategoryMapper, 1)
    .doc("Maps strings to integers, or back.")
    .with(between_strings_and_ints)
    .optional_attr<int_list>("cats_int64s")
    .optional_attr<string_list>("cats_strings");

OPSIG_DETAIL_ONNX_ML_OP(LabelEncoder, 1)
    .doc("Looks each element up in a table.")
    .with(between_strings_and_ints)
    .optional_attr<string_list>("classes_strings");
OPSIG_DETAIL_ONNX_ML_REVISE(LabelEncoder, 1, 2)
    .with(drop_attrs, "classes_strings")
    .type_var("T1", f32 | i64 | string)
    .type_var("T2", f32 | i64 | string)
    .attr("default_float", -0.0)
    .optional_attr<float_list>("keys_floats")
    .optional_attr<int_list>("keys_int64s")
    .optional_attr<string_list>("keys_strings")
    .optional_attr<float_list>("values_floats")
    .optional_attr<int_list>("values_int64s")
    .optional_attr<string_list>("values_strings")
    .infer(infer_label_encoder);
OPSIG_DETAIL_ONNX_ML_REVISE(LabelEncoder, 2, 4)
    .type_var("T1", features | i16 | string)
    .type_var("T2", features | i16 | string)
    .optional_attr<tensor>("default_tensor")
    .optional_attr<tensor>("keys_tensor")
    .optional_attr<tensor>("values_tensor");

OPSIG_DETAIL_ONNX_ML_OP(OneHotEncoder, 1)
    .doc("Adds an axis that marks the category of each element.")
    .type_var("T", features | string)
    .input("X", "T")
    .optional_attr<int_list>("cats_int64s")
    .optional_attr<string_list>("cats_strings")
    .attr("zeros", 1)
    .output("Y", "f32")
    .infer(infer_one_hot_encoder);

OPSIG_DETAIL_ONNX_ML_OP(FeatureVectorizer, 1)
    .doc("Joins the features of its operands, each cut or padded to a stated width.")
    .type_var("T1", features)
    .variadic_input("X", "T1", min_count(1))
    .optional_attr<int_list>("inputdimensions", at_least(0))
    .output("Y", "f32")
    .infer(infer_feature_vectorizer);

OPSIG_DETAIL_ONNX_ML_OP(CastMap, 1)
    .doc("The values of a map, in the order of their keys.")
    .type_var("T1", map_of(i64, tensor_of(f32 | string)))
    .type_var("T2", f32 | i64 | string)
    .input("X", "T1")
    .attr("cast_to", "TO_FLOAT", one_of("TO_FLOAT", "TO_INT64", "TO_STRING"))
    .attr("map_form", "DENSE", one_of("DENSE", "SPARSE"))
    .attr("max_map", 1)
    .output("Y", "T2")
    .infer(infer_cast_map);

OPSIG_DETAIL_ONNX_ML_OP(DictVectorizer, 1)
    .doc("The values of a map, in the order of a vocabulary.")
    .type_var("T1", map_of(i64, tensor_of(f32 | f64 | string)) | map_of(string, tensor_of(f32 | f64 | i64)))
    .type_var("T2", f32 | f64 | i64 | string)
    .input("X", "T1")
    .optional_attr<int_list>("int64_vocabulary")
    .optional_attr<string_list>("string_vocabulary")
    .output("Y", "T2")
    .infer(infer_dict_vectorizer);

OPSIG_DETAIL_ONNX_ML_OP(ZipMap, 1)
    .doc("For each example, a map from the labels to its scores.")
    .type_var("T", seq_of(map_of(i64 | string, tensor_of(f32))))
    .input("X", "f32[*S, C]")
    .optional_attr<int_list>("classlabels_int64s")
    .optional_attr<string_list>("classlabels_strings")
    .output("Z", "T")
    .infer(infer_zip_map);

OPSIG_COLLECT(ml_features_ops);

}  // namespace opsig::onnx::detail::families::inline ml_features_family
