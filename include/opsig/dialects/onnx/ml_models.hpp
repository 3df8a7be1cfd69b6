// The domain ai.onnx.ml: linear models, support vector machines and ensembles of trees.
#pragma once

#include <opsig/dialects/onnx/rules/ml.hpp>

namespace opsig::onnx::detail {

// Gives the number of classes.
constexpr dim infer_classes(rule_context& c) {
  const type labels = class_labels(c);
  c.set_result(0, type::tensor(labels.element(), {example_count(c.input("X"))}));
  c.set_shape(1, {example_count(c.input("X")), dim()});
  return labels.element_count();
}

// One row of weights serves two classes, which still get a score each.
constexpr void infer_linear_classifier(rule_context& c) {
  const dim classes = infer_classes(c);
  const size_t rows = c.attr("intercepts").size();
  if (classes == rows || (classes == 2 && rows == 1)) c.set_shape(1, {dim(), classes});
}

// Without probabilities, runtimes give a score for each pair of classes.
constexpr void infer_svm_classifier(rule_context& c) {
  const dim classes = infer_classes(c);
  if (c.attr("prob_a").size() != 0 && c.attr("support_vectors").size() != 0) c.set_shape(1, {dim(), classes});
}

constexpr void infer_tree_classifier(rule_context& c) {
  if (const dim classes = infer_classes(c); classes != 1) c.set_shape(1, {dim(), classes});
}

constexpr void infer_example_count(rule_context& c) { c.set_shape(0, {example_count(c.input("X")), dim()}); }

constexpr void post_transform(op_def& op) {
  op.attr("post_transform", "NONE", one_of("NONE", "SOFTMAX", "LOGISTIC", "SOFTMAX_ZERO", "PROBIT"));
}

template <class Kind>
inline constexpr auto optional_attrs = [](op_def& op, const auto&... names) { (op.optional_attr<Kind>(names), ...); };

constexpr void classifier(op_def& op, std::string_view integer_labels, rule_function rule) {
  op.type_var("T1", features)
      .type_var("T2", i64 | string)
      .input("X", "T1")
      .optional_attr<int_list>(integer_labels)
      .optional_attr<string_list>("classlabels_strings")
      .with(post_transform)
      .output("Y", "T2")
      .output("Z", "f32")
      .infer(rule);
}

constexpr void regressor(op_def& op, std::string_view result) {
  op.type_var("T", features).input("X", "T").with(post_transform).output("Y", result).infer(infer_example_count);
}

constexpr void support_vectors(op_def& op) {
  op.attr("kernel_type", "LINEAR", one_of("LINEAR", "POLY", "RBF", "SIGMOID"))
      .with(optional_attrs<float_list>, "kernel_params", "support_vectors", "coefficients", "rho");
}

constexpr void tree_nodes(op_def& op) {
  op.with(optional_attrs<int_list>, "nodes_treeids", "nodes_nodeids", "nodes_featureids", "nodes_truenodeids",
          "nodes_falsenodeids", "nodes_missing_value_tracks_true")
      .with(optional_attrs<float_list>, "nodes_values", "nodes_hitrates", "base_values")
      .optional_attr<string_list>("nodes_modes");
}

constexpr void tree_tensors(op_def& op, std::string_view leaves) {
  op.with(optional_attrs<tensor>, "nodes_values_as_tensor", "nodes_hitrates_as_tensor", "base_values_as_tensor",
          leaves);
}

}  // namespace opsig::onnx::detail

namespace opsig::onnx::detail::families::inline ml_models_family {

OPSIG_DETAIL_ONNX_ML_OP(LinearClassifier, 1)
    .doc("The best class and all scores of a linear model.")
    .with(classifier, "classlabels_ints", &infer_linear_classifier)
    .required_attr<float_list>("coefficients")
    .optional_attr<float_list>("intercepts")
    .attr("multi_class", 0);

OPSIG_DETAIL_ONNX_ML_OP(LinearRegressor, 1)
    .doc("The targets that a linear model predicts.")
    .with(regressor, "f32[?, targets]")
    .with(optional_attrs<float_list>, "coefficients", "intercepts")
    .attr("targets", 1, at_least(1));

OPSIG_DETAIL_ONNX_ML_OP(SVMClassifier, 1)
    .doc("The best class and the scores of a support vector machine.")
    .with(classifier, "classlabels_ints", &infer_svm_classifier)
    .with(support_vectors)
    .with(optional_attrs<float_list>, "prob_a", "prob_b")
    .optional_attr<int_list>("vectors_per_class");

OPSIG_DETAIL_ONNX_ML_OP(SVMRegressor, 1)
    .doc("The target that a support vector machine predicts.")
    .with(regressor, "f32[?, 1]")
    .with(support_vectors)
    .attr("n_supports", 0)
    .attr("one_class", 0);

OPSIG_DETAIL_ONNX_ML_OP(TreeEnsembleClassifier, 1)
    .doc("The best class and all scores of an ensemble of trees.")
    .with(classifier, "classlabels_int64s", &infer_tree_classifier)
    .with(tree_nodes)
    .with(optional_attrs<int_list>, "class_treeids", "class_nodeids", "class_ids")
    .optional_attr<float_list>("class_weights");
OPSIG_DETAIL_ONNX_ML_REVISE(TreeEnsembleClassifier, 1, 3).with(tree_tensors, "class_weights_as_tensor");
OPSIG_DETAIL_ONNX_ML_REVISE(TreeEnsembleClassifier, 3, 5)
    .deprecated_in(5, "use TreeEnsemble, then ArgMax and LabelEncoder");

OPSIG_DETAIL_ONNX_ML_OP(TreeEnsembleRegressor, 1)
    .doc("The targets that an ensemble of trees predicts.")
    .with(regressor, "f32[?, n_targets]")
    .with(tree_nodes)
    .with(optional_attrs<int_list>, "target_treeids", "target_nodeids", "target_ids")
    .optional_attr<float_list>("target_weights")
    .optional_attr<int>("n_targets", at_least(1))
    .attr("aggregate_function", "SUM", one_of("AVERAGE", "SUM", "MIN", "MAX"));
OPSIG_DETAIL_ONNX_ML_REVISE(TreeEnsembleRegressor, 1, 3).with(tree_tensors, "target_weights_as_tensor");
OPSIG_DETAIL_ONNX_ML_REVISE(TreeEnsembleRegressor, 3, 5).deprecated_in(5, "use TreeEnsemble");

OPSIG_DETAIL_ONNX_ML_OP(TreeEnsemble, 5)
    .doc("Combines the leaves that each example reaches in an ensemble of trees.")
    .type_var("T", ieee_floats)
    .input("X", "T[N, F]")
    .required_attr<int_list>("tree_roots")
    .required_attr<int_list>("nodes_featureids")
    .required_attr<tensor>("nodes_modes")
    .required_attr<tensor>("nodes_splits")
    .required_attr<int_list>("nodes_truenodeids")
    .required_attr<int_list>("nodes_trueleafs")
    .required_attr<int_list>("nodes_falsenodeids")
    .required_attr<int_list>("nodes_falseleafs")
    .optional_attr<int_list>("nodes_missing_value_tracks_true")
    .with(optional_attrs<tensor>, "nodes_hitrates", "membership_values")
    .required_attr<int_list>("leaf_targetids")
    .required_attr<tensor>("leaf_weights")
    .optional_attr<int>("n_targets", at_least(1))
    .attr("aggregate_function", 1, between(0, 3))
    .attr("post_transform", 0, between(0, 4))
    .output("Y", "T[N, n_targets]");

OPSIG_COLLECT(ml_models_ops);

}  // namespace opsig::onnx::detail::families::inline ml_models_family
