// The domain ai.onnx.preview.training: optimisers and gradients.
#pragma once

#include <opsig/dialects/onnx/common.hpp>

namespace opsig::onnx::detail {

// The operands are n tensors, their gradients, and n tensors for each state; the results leave out the gradients.
template <size_t States>
constexpr void infer_optimizer(rule_context& c) {
  const type_range operands = c.inputs("inputs");
  const size_t n = operands.size() / (2 + States);
  require_single(c, c.input("R"), "R");
  require_single(c, c.input("T"), "T");
  if (operands.size() % (2 + States) != 0)
    return c.fail("each tensor to optimise takes ", 2 + States, " operands, but there are ", operands.size());
  c.set_result_count("outputs", n * (1 + States));
  for (size_t i = 0; i < c.result_count() && c.ok(); ++i) c.set_result(i, operands[i < n ? i : n + i].without_values());
}

constexpr void infer_gradient(rule_context& c) {
  const size_t variables = c.attr("xs").size();
  c.require(c.inputs().size(), relation::equal, variables + c.attr("zs").size(), "the operands, one for each name,");
  c.set_result_count("Outputs", variables);
  for (size_t i = 0; i < c.result_count() && c.ok(); ++i) c.set_result(i, c.inputs()[i].without_values());
}

constexpr void optimizer(op_def& op, rule_function rule) {
  op.traits(pure)
      .type_var("T1", f32 | f64)
      .type_var("T3", f32 | f64)
      .input("R", "T1")
      .input("T", "i64")
      .variadic_input("inputs", "some T3", min_count(1))
      .variadic_output("outputs", "some T3", min_count(1))
      .infer(rule);
}

}  // namespace opsig::onnx::detail

namespace opsig::onnx::detail::families::inline training_family {

OPSIG_REG_OP(Adagrad_v1, "onnx.preview.training.Adagrad")
    .doc("One step of Adagrad.")
    .with(optimizer, &infer_optimizer<1>)
    .attr("decay_factor", 0.0)
    .attr("epsilon", 1e-6)
    .attr("norm_coefficient", 0.0);

OPSIG_REG_OP(Adam_v1, "onnx.preview.training.Adam")
    .doc("One step of Adam.")
    .with(optimizer, &infer_optimizer<2>)
    .attr("alpha", 0.9)
    .attr("beta", 0.999)
    .attr("epsilon", 1e-6)
    .attr("norm_coefficient", 0.0)
    .attr("norm_coefficient_post", 0.0);

OPSIG_REG_OP(Momentum_v1, "onnx.preview.training.Momentum")
    .doc("One step of gradient descent with momentum.")
    .with(optimizer, &infer_optimizer<1>)
    .required_attr<double>("alpha")
    .required_attr<double>("beta")
    .required_attr<double>("norm_coefficient")
    .required_attr<std::string_view>("mode", one_of("standard", "nesterov"));

OPSIG_REG_OP(Gradient_v1, "onnx.preview.training.Gradient")
    .doc("The gradient of the graph's value y with respect to each of xs.")
    .type_var("T1", all_v1)
    .type_var("T2", ieee_floats)
    .variadic_input("Inputs", "some T1", min_count(1))
    .required_attr<string_list>("xs")
    .optional_attr<string_list>("zs")
    .required_attr<std::string_view>("y")
    .variadic_output("Outputs", "some T2", min_count(1))
    .infer(infer_gradient);

OPSIG_COLLECT(training_ops);

}  // namespace opsig::onnx::detail::families::inline training_family
