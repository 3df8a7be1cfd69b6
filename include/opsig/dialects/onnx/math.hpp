// Mathematical functions of one tensor, element by element.
#pragma once

#include <opsig/dialects/onnx/common.hpp>
#include <opsig/dialects/onnx/rules/folding.hpp>

namespace opsig::onnx::detail {

constexpr void infer_clip(rule_context& c) {
  const type& source = c.input(0);
  require_single(c, c.input(1), "min");
  require_single(c, c.input(2), "max");
  if (!source.has_values()) return;
  const auto bounded = [&](const dim& cell, operation op, const type& bound) {
    return bound.is_none() ? cell : fold_cells(c, op, cell, cell_at(bound, 0), source.element());
  };
  set_cells(c, 0, [&](size_t i) {
    return bounded(bounded(cell_at(source, i), operation::maximum, c.input(1)), operation::minimum, c.input(2));
  });
}

}  // namespace opsig::onnx::detail

namespace opsig::onnx::detail::families::inline math_family {

OPSIG_DETAIL_ONNX_OP(Abs, 1)
    .doc("The absolute value.")
    .with(x_to_y, ieee_floats)
    .with(consumed_inputs)
    .infer(fold_unary<unary_operation::magnitude>);
OPSIG_DETAIL_ONNX_REVISE(Abs, 1, 6).type_var("T", ieee_numbers).with(drop_consumed_inputs);
OPSIG_DETAIL_ONNX_REVISE(Abs, 6, 13).type_var("T", numbers);

OPSIG_DETAIL_ONNX_OP(Neg, 1)
    .doc("The negative.")
    .with(x_to_y, ieee_floats)
    .with(consumed_inputs)
    .infer(fold_unary<unary_operation::negate>);
OPSIG_DETAIL_ONNX_REVISE(Neg, 1, 6).type_var("T", ieee_floats | signed_ints).with(drop_consumed_inputs);
OPSIG_DETAIL_ONNX_REVISE(Neg, 6, 13).type_var("T", floats | signed_ints);

OPSIG_DETAIL_ONNX_OP(Floor, 1)
    .doc("Rounds down.")
    .with(x_to_y, ieee_floats)
    .with(consumed_inputs)
    .infer(fold_unary<unary_operation::round_down>);
OPSIG_DETAIL_ONNX_REVISE(Floor, 1, 6).with(drop_consumed_inputs);
OPSIG_DETAIL_ONNX_REVISE(Floor, 6, 13).type_var("T", floats);

OPSIG_DETAIL_ONNX_OP(Ceil, 1)
    .doc("Rounds up.")
    .with(x_to_y, ieee_floats)
    .with(consumed_inputs)
    .infer(fold_unary<unary_operation::round_up>);
OPSIG_DETAIL_ONNX_REVISE(Ceil, 1, 6).with(drop_consumed_inputs);
OPSIG_DETAIL_ONNX_REVISE(Ceil, 6, 13).type_var("T", floats);

OPSIG_DETAIL_ONNX_OP(Reciprocal, 1)
    .doc("1 / x.")
    .with(x_to_y, ieee_floats)
    .with(consumed_inputs)
    .infer(fold_unary_under_facts<unary_operation::reciprocal>);
OPSIG_DETAIL_ONNX_REVISE(Reciprocal, 1, 6).with(drop_consumed_inputs);
OPSIG_DETAIL_ONNX_REVISE(Reciprocal, 6, 13).type_var("T", floats);

OPSIG_DETAIL_ONNX_OP(Sqrt, 1)
    .doc("The square root.")
    .with(x_to_y, ieee_floats)
    .with(consumed_inputs)
    .infer(fold_unary<unary_operation::root>);
OPSIG_DETAIL_ONNX_REVISE(Sqrt, 1, 6).with(drop_consumed_inputs);
OPSIG_DETAIL_ONNX_REVISE(Sqrt, 6, 13).type_var("T", floats);

OPSIG_DETAIL_ONNX_OP(Exp, 1).doc("e to the power of x.").with(input_to_output, ieee_floats).with(consumed_inputs);
OPSIG_DETAIL_ONNX_REVISE(Exp, 1, 6).with(drop_consumed_inputs);
OPSIG_DETAIL_ONNX_REVISE(Exp, 6, 13).type_var("T", floats);

OPSIG_DETAIL_ONNX_OP(Log, 1).doc("The natural logarithm.").with(input_to_output, ieee_floats).with(consumed_inputs);
OPSIG_DETAIL_ONNX_REVISE(Log, 1, 6).with(drop_consumed_inputs);
OPSIG_DETAIL_ONNX_REVISE(Log, 6, 13).type_var("T", floats);

OPSIG_DETAIL_ONNX_OP(Tanh, 1).doc("The hyperbolic tangent.").with(input_to_output, ieee_floats).with(consumed_inputs);
OPSIG_DETAIL_ONNX_REVISE(Tanh, 1, 6).with(drop_consumed_inputs);
OPSIG_DETAIL_ONNX_REVISE(Tanh, 6, 13).type_var("T", floats);

OPSIG_DETAIL_ONNX_OP(Sin, 7).doc("The sine.").with(input_to_output, ieee_floats);
OPSIG_DETAIL_ONNX_REVISE(Sin, 7, 22).type_var("T", floats);

OPSIG_DETAIL_ONNX_OP(Cos, 7).doc("The cosine.").with(input_to_output, ieee_floats);
OPSIG_DETAIL_ONNX_REVISE(Cos, 7, 22).type_var("T", floats);

OPSIG_DETAIL_ONNX_OP(Tan, 7).doc("The tangent.").with(input_to_output, ieee_floats);
OPSIG_DETAIL_ONNX_REVISE(Tan, 7, 22).type_var("T", floats);

OPSIG_DETAIL_ONNX_OP(Asin, 7).doc("The inverse sine.").with(input_to_output, ieee_floats);
OPSIG_DETAIL_ONNX_REVISE(Asin, 7, 22).type_var("T", floats);

OPSIG_DETAIL_ONNX_OP(Acos, 7).doc("The inverse cosine.").with(input_to_output, ieee_floats);
OPSIG_DETAIL_ONNX_REVISE(Acos, 7, 22).type_var("T", floats);

OPSIG_DETAIL_ONNX_OP(Atan, 7).doc("The inverse tangent.").with(input_to_output, ieee_floats);
OPSIG_DETAIL_ONNX_REVISE(Atan, 7, 22).type_var("T", floats);

OPSIG_DETAIL_ONNX_OP(Sinh, 9).doc("The hyperbolic sine.").with(input_to_output, ieee_floats);
OPSIG_DETAIL_ONNX_REVISE(Sinh, 9, 22).type_var("T", floats);

OPSIG_DETAIL_ONNX_OP(Cosh, 9).doc("The hyperbolic cosine.").with(input_to_output, ieee_floats);
OPSIG_DETAIL_ONNX_REVISE(Cosh, 9, 22).type_var("T", floats);

OPSIG_DETAIL_ONNX_OP(Asinh, 9).doc("The inverse hyperbolic sine.").with(input_to_output, ieee_floats);
OPSIG_DETAIL_ONNX_REVISE(Asinh, 9, 22).type_var("T", floats);

OPSIG_DETAIL_ONNX_OP(Acosh, 9).doc("The inverse hyperbolic cosine.").with(input_to_output, ieee_floats);
OPSIG_DETAIL_ONNX_REVISE(Acosh, 9, 22).type_var("T", floats);

OPSIG_DETAIL_ONNX_OP(Atanh, 9).doc("The inverse hyperbolic tangent.").with(input_to_output, ieee_floats);
OPSIG_DETAIL_ONNX_REVISE(Atanh, 9, 22).type_var("T", floats);

OPSIG_DETAIL_ONNX_OP(Erf, 9).doc("The error function.").with(input_to_output, ieee_numbers);
OPSIG_DETAIL_ONNX_REVISE(Erf, 9, 13).type_var("T", floats);

OPSIG_DETAIL_ONNX_OP(Sign, 9)
    .doc("-1, 0 or 1, by the sign of x.")
    .with(input_to_output, ieee_numbers)
    .infer(fold_unary<unary_operation::sign>);
OPSIG_DETAIL_ONNX_REVISE(Sign, 9, 13).type_var("T", numbers);

OPSIG_DETAIL_ONNX_OP(Round, 11)
    .doc("Rounds to the nearest integer, and a half to the even one.")
    .with(x_to_y, ieee_floats);
OPSIG_DETAIL_ONNX_REVISE(Round, 11, 22).type_var("T", floats);

OPSIG_DETAIL_ONNX_OP(Clip, 1)
    .doc("Keeps each element between two bounds.")
    .with(input_to_output, ieee_floats)
    .optional_attr<double>("min")
    .optional_attr<double>("max")
    .with(consumed_inputs);
OPSIG_DETAIL_ONNX_REVISE(Clip, 1, 6).attr("min", -3.4028235e+38).attr("max", 3.4028235e+38).with(drop_consumed_inputs);
OPSIG_DETAIL_ONNX_REVISE(Clip, 6, 11)
    .with(drop_attrs, "min", "max")
    .optional_input("min", "T")
    .optional_input("max", "T")
    .infer(infer_clip);
OPSIG_DETAIL_ONNX_REVISE(Clip, 11, 12).type_var("T", ieee_numbers);
OPSIG_DETAIL_ONNX_REVISE(Clip, 12, 13).type_var("T", numbers);

OPSIG_COLLECT(math_ops);

}  // namespace opsig::onnx::detail::families::inline math_family
