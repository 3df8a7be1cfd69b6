// Random tensors. None of these is pure: two calls give different results.
#pragma once

#include <opsig/dialects/onnx/common.hpp>

namespace opsig::onnx::detail {

constexpr void infer_sample_type(rule_context& c) {
  c.set_element(0, c.attr("dtype").value_or(c.inputs()[0].element()));
}

constexpr void sampled(op_def& op, int version) {
  op.since(version).optional_attr<double>("seed").infer(infer_sample_type);
}

constexpr void of_given_shape(op_def& op) {
  op.with(sampled, 1)
      .type_var("T", ieee_floats)
      .required_attr<int_list>("shape", at_least(0))
      .attr("dtype", f32)
      .output("output", "T[*shape]");
}

constexpr void like_input(op_def& op, int version, const dtype_set& inputs, const dtype_set& outputs) {
  op.with(sampled, version)
      .type_var("T1", inputs)
      .type_var("T2", outputs)
      .input("input", "T1[*S]")
      .optional_attr<dtype>("dtype")
      .output("output", "T2[*S]");
}

constexpr void normal(op_def& op) { op.attr("mean", 0.0).attr("scale", 1.0); }
constexpr void uniform(op_def& op) { op.attr("low", 0.0).attr("high", 1.0); }

}  // namespace opsig::onnx::detail

namespace opsig::onnx::detail::families::inline random_family {

OPSIG_REG_OP(RandomNormal_v1, "onnx.RandomNormal")
    .doc("Samples of a normal distribution.")
    .with(of_given_shape)
    .with(normal);
OPSIG_DETAIL_ONNX_REVISE(RandomNormal, 1, 22).type_var("T", floats);

OPSIG_REG_OP(RandomUniform_v1, "onnx.RandomUniform")
    .doc("Samples of a uniform distribution.")
    .with(of_given_shape)
    .with(uniform);
OPSIG_DETAIL_ONNX_REVISE(RandomUniform, 1, 22).type_var("T", floats);

OPSIG_REG_OP(RandomNormalLike_v1, "onnx.RandomNormalLike")
    .doc("Samples of a normal distribution, in the shape of the operand.")
    .with(like_input, 1, all_v1, ieee_floats)
    .with(normal);
OPSIG_DETAIL_ONNX_REVISE(RandomNormalLike, 1, 22).type_var("T1", all_v13).type_var("T2", floats);

OPSIG_REG_OP(RandomUniformLike_v1, "onnx.RandomUniformLike")
    .doc("Samples of a uniform distribution, in the shape of the operand.")
    .with(like_input, 1, all_v1, ieee_floats)
    .with(uniform);
OPSIG_DETAIL_ONNX_REVISE(RandomUniformLike, 1, 22).type_var("T1", all_v13).type_var("T2", floats);

OPSIG_REG_OP(Bernoulli_v15, "onnx.Bernoulli")
    .doc("One with the probability that each element gives, and otherwise zero.")
    .with(like_input, 15, ieee_floats, numbers | boolean);
OPSIG_DETAIL_ONNX_REVISE(Bernoulli, 15, 22).type_var("T1", floats);

OPSIG_REG_OP(Multinomial_v7, "onnx.Multinomial")
    .doc("Draws classes by the log-probabilities in each row.")
    .with(sampled, 7)
    .type_var("T1", ieee_floats)
    .type_var("T2", index_ints)
    .input("input", "T1[N, C]")
    .attr("dtype", i32)
    .attr("sample_size", 1, at_least(0))
    .output("output", "T2[N, sample_size]");
OPSIG_DETAIL_ONNX_REVISE(Multinomial, 7, 22).type_var("T1", floats);

OPSIG_COLLECT(random_ops);

}  // namespace opsig::onnx::detail::families::inline random_family
