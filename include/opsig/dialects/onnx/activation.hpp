// Activation functions, Softmax and its kin, and Dropout.
#pragma once

#include <opsig/dialects/onnx/common.hpp>
#include <opsig/dialects/onnx/rules/folding.hpp>

namespace opsig::onnx::detail {

// Before version 11 the axis only says where to fold the tensor into a matrix, so it may equal the rank.
constexpr void check_fold_axis(rule_context& c) {
  if (int_attr(c, "axis") != static_cast<int64_t>(c.input(0).rank())) check_axis(c);
}

constexpr void over_folded_rows(op_def& op) {
  op.with(input_to_output, ieee_floats).attr("axis", 1).verify(check_fold_axis);
}
constexpr void with_axis_in_range(op_def& op) { op.without_rules().verify(check_axis); }
constexpr void along_one_axis(op_def& op) { op.type_var("T", floats).attr("axis", -1); }

constexpr void check_dropout(rule_context& c) {
  require_single(c, c.input(1), "ratio");
  require_single(c, c.input(2), "training_mode");
}

}  // namespace opsig::onnx::detail

namespace opsig::onnx::detail::families::inline activation_family {

OPSIG_DETAIL_ONNX_OP(Relu, 1)
    .doc("Replaces negative elements with zero.")
    .with(x_to_y, ieee_floats)
    .with(consumed_inputs)
    .infer(fold_unary<unary_operation::rectify>);
OPSIG_DETAIL_ONNX_REVISE(Relu, 1, 6).with(drop_consumed_inputs);
OPSIG_DETAIL_ONNX_REVISE(Relu, 6, 13).type_var("T", floats);
OPSIG_DETAIL_ONNX_REVISE(Relu, 13, 14).type_var("T", floats | signed_ints);

OPSIG_DETAIL_ONNX_OP(LeakyRelu, 1)
    .doc("Scales negative elements by alpha.")
    .with(x_to_y, ieee_floats)
    .attr("alpha", 0.01)
    .with(consumed_inputs);
OPSIG_DETAIL_ONNX_REVISE(LeakyRelu, 1, 6).with(drop_consumed_inputs);
OPSIG_DETAIL_ONNX_REVISE(LeakyRelu, 6, 16).type_var("T", floats);

OPSIG_DETAIL_ONNX_OP(PRelu, 1)
    .doc("Scales negative elements by a learned slope.")
    .with(x_to_y, ieee_floats)
    .input("slope", "T")
    .with(consumed_inputs);
OPSIG_DETAIL_ONNX_REVISE(PRelu, 1, 6).with(drop_consumed_inputs);
OPSIG_DETAIL_ONNX_REVISE(PRelu, 6, 7).input("slope", "T[into *S]");
OPSIG_DETAIL_ONNX_REVISE(PRelu, 7, 9).type_var("T", ieee_floats | wide_ints);
OPSIG_DETAIL_ONNX_REVISE(PRelu, 9, 16).type_var("T", floats | wide_ints);

OPSIG_DETAIL_ONNX_OP(ThresholdedRelu, 10)
    .doc("Zeroes the elements that are not above alpha.")
    .with(x_to_y, ieee_floats)
    .attr("alpha", 1.0);
OPSIG_DETAIL_ONNX_REVISE(ThresholdedRelu, 10, 22).type_var("T", floats);

OPSIG_DETAIL_ONNX_OP(Elu, 1)
    .doc("x above zero, and alpha * (exp(x) - 1) below.")
    .with(x_to_y, ieee_floats)
    .attr("alpha", 1.0)
    .with(consumed_inputs);
OPSIG_DETAIL_ONNX_REVISE(Elu, 1, 6).with(drop_consumed_inputs);
OPSIG_DETAIL_ONNX_REVISE(Elu, 6, 22).type_var("T", floats);

OPSIG_DETAIL_ONNX_OP(Selu, 1)
    .doc("Elu, multiplied by gamma.")
    .with(x_to_y, ieee_floats)
    .attr("alpha", 1.6732)
    .attr("gamma", 1.0507)
    .with(consumed_inputs);
OPSIG_DETAIL_ONNX_REVISE(Selu, 1, 6).attr("alpha", 1.6732632).attr("gamma", 1.050701).with(drop_consumed_inputs);
OPSIG_DETAIL_ONNX_REVISE(Selu, 6, 22).type_var("T", floats);

OPSIG_DETAIL_ONNX_OP(Celu, 12)
    .doc("x above zero, and alpha * (exp(x / alpha) - 1) below.")
    .with(x_to_y, f32)
    .attr("alpha", 1.0);

OPSIG_DETAIL_ONNX_OP(Gelu, 20)
    .doc("Weights x by the normal distribution's cumulative probability at x.")
    .with(x_to_y, floats)
    .attr("approximate", "none", one_of("none", "tanh"));

OPSIG_DETAIL_ONNX_OP(Sigmoid, 1).doc("The logistic function.").with(x_to_y, ieee_floats).with(consumed_inputs);
OPSIG_DETAIL_ONNX_REVISE(Sigmoid, 1, 6).with(drop_consumed_inputs);
OPSIG_DETAIL_ONNX_REVISE(Sigmoid, 6, 13).type_var("T", floats);

OPSIG_DETAIL_ONNX_OP(HardSigmoid, 1)
    .doc("alpha * x + beta, kept between 0 and 1.")
    .with(x_to_y, ieee_floats)
    .attr("alpha", 0.2)
    .attr("beta", 0.5)
    .with(consumed_inputs);
OPSIG_DETAIL_ONNX_REVISE(HardSigmoid, 1, 6).with(drop_consumed_inputs);
OPSIG_DETAIL_ONNX_REVISE(HardSigmoid, 6, 22).type_var("T", floats);

OPSIG_DETAIL_ONNX_OP(Swish, 24).doc("x * sigmoid(alpha * x).").with(x_to_y, floats).attr("alpha", 1.0);

OPSIG_DETAIL_ONNX_OP(HardSwish, 14).doc("Swish with a piecewise linear sigmoid.").with(x_to_y, ieee_floats);
OPSIG_DETAIL_ONNX_REVISE(HardSwish, 14, 22).type_var("T", floats);

OPSIG_DETAIL_ONNX_OP(Mish, 18).doc("x * tanh(softplus(x)).").with(x_to_y, ieee_floats);
OPSIG_DETAIL_ONNX_REVISE(Mish, 18, 22).type_var("T", floats);

OPSIG_DETAIL_ONNX_OP(Softplus, 1).doc("log(1 + exp(x)).").with(x_to_y, ieee_floats);
OPSIG_DETAIL_ONNX_REVISE(Softplus, 1, 22).type_var("T", floats);

OPSIG_DETAIL_ONNX_OP(Softsign, 1).doc("x / (1 + abs(x)).").with(input_to_output, ieee_floats);
OPSIG_DETAIL_ONNX_REVISE(Softsign, 1, 22).type_var("T", floats);

OPSIG_DETAIL_ONNX_OP(Shrink, 9)
    .doc("Zeroes what is within lambd of zero, and moves the rest toward zero by bias.")
    .with(input_to_output, ieee_numbers)
    .attr("bias", 0.0)
    .attr("lambd", 0.5);

OPSIG_DETAIL_ONNX_OP(Softmax, 1).doc("Exponentials, scaled to add up to one.").with(over_folded_rows);
OPSIG_DETAIL_ONNX_REVISE(Softmax, 1, 11).with(with_axis_in_range);
OPSIG_DETAIL_ONNX_REVISE(Softmax, 11, 13).with(along_one_axis);

OPSIG_DETAIL_ONNX_OP(LogSoftmax, 1).doc("The logarithm of Softmax.").with(over_folded_rows);
OPSIG_DETAIL_ONNX_REVISE(LogSoftmax, 1, 11).with(with_axis_in_range);
OPSIG_DETAIL_ONNX_REVISE(LogSoftmax, 11, 13).with(along_one_axis);

OPSIG_DETAIL_ONNX_OP(Hardmax, 1)
    .doc("One at the first largest element, and zero at the others.")
    .with(over_folded_rows);
OPSIG_DETAIL_ONNX_REVISE(Hardmax, 1, 11).with(with_axis_in_range);
OPSIG_DETAIL_ONNX_REVISE(Hardmax, 11, 13).with(along_one_axis);

// It draws random numbers, so it is not pure.
OPSIG_REG_OP(Dropout_v1, "onnx.Dropout")
    .doc("In training, zeroes random elements and scales up the others.")
    .type_var("T", ieee_floats)
    .input("data", "T[*S]")
    .attr("is_test", 0)
    .attr("ratio", 0.5)
    .with(consumed_inputs)
    .output("output", "T[*S]")
    .optional_output("mask", "T[*S]");
OPSIG_DETAIL_ONNX_REVISE(Dropout, 1, 6).with(drop_consumed_inputs);
OPSIG_DETAIL_ONNX_REVISE(Dropout, 6, 7).with(drop_attrs, "is_test");
OPSIG_DETAIL_ONNX_REVISE(Dropout, 7, 10).optional_output("mask", "bool[*S]");
OPSIG_DETAIL_ONNX_REVISE(Dropout, 10, 12)
    .with(drop_attrs, "ratio")
    .type_var("T1", ieee_floats)
    .optional_input("ratio", "T1")
    .optional_input("training_mode", "bool")
    .optional_attr<int>("seed")
    .verify(check_dropout);
OPSIG_DETAIL_ONNX_REVISE(Dropout, 12, 13).type_var("T", floats);
OPSIG_DETAIL_ONNX_REVISE(Dropout, 13, 22).type_var("T", floats | float8s).type_var("T1", floats | float8s);

OPSIG_COLLECT(activation_ops);

}  // namespace opsig::onnx::detail::families::inline activation_family
