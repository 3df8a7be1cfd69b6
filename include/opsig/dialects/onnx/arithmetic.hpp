// Arithmetic on two or more tensors, element by element.
#pragma once

#include <opsig/dialects/onnx/rules/broadcasting.hpp>
#include <opsig/dialects/onnx/rules/folding.hpp>

namespace opsig::onnx::detail {

constexpr void numpy_arithmetic(op_def& op) { op.with(drop_legacy_broadcast).with(binary, ieee_floats | wide_ints); }

constexpr void of_equal_shapes(op_def& op, std::string_view output) {
  op.type_var("T", ieee_floats).variadic_input("data_0", "T[*S]", min_count(1)).output(output, "T[*S]");
  op.with(consumed_inputs).traits(commutative);
}
constexpr void of_broadcast_shapes(op_def& op, std::string_view output) {
  op.variadic_input("data_0", "T[...]", min_count(1)).output(output, "T[...]");
}

}  // namespace opsig::onnx::detail

namespace opsig::onnx::detail::families::inline arithmetic_family {

OPSIG_DETAIL_ONNX_OP(Add, 1).doc("A + B.").with(legacy_binary, ieee_floats).with(consumed_inputs);
OPSIG_DETAIL_ONNX_REVISE(Add, 1, 6).type_var("T", ieee_floats | wide_ints).with(drop_consumed_inputs);
OPSIG_DETAIL_ONNX_REVISE(Add, 6, 7).with(numpy_arithmetic).infer(fold<operation::add>).traits(commutative);
OPSIG_DETAIL_ONNX_REVISE(Add, 7, 13).type_var("T", floats | wide_ints);
OPSIG_DETAIL_ONNX_REVISE(Add, 13, 14).type_var("T", numbers);

OPSIG_DETAIL_ONNX_OP(Sub, 1).doc("A - B.").with(legacy_binary, ieee_floats).with(consumed_inputs);
OPSIG_DETAIL_ONNX_REVISE(Sub, 1, 6).type_var("T", ieee_floats | wide_ints).with(drop_consumed_inputs);
OPSIG_DETAIL_ONNX_REVISE(Sub, 6, 7).with(numpy_arithmetic).infer(fold<operation::subtract>);
OPSIG_DETAIL_ONNX_REVISE(Sub, 7, 13).type_var("T", floats | wide_ints);
OPSIG_DETAIL_ONNX_REVISE(Sub, 13, 14).type_var("T", numbers);

OPSIG_DETAIL_ONNX_OP(Mul, 1).doc("A * B.").with(legacy_binary, ieee_floats).with(consumed_inputs);
OPSIG_DETAIL_ONNX_REVISE(Mul, 1, 6).type_var("T", ieee_floats | wide_ints).with(drop_consumed_inputs);
OPSIG_DETAIL_ONNX_REVISE(Mul, 6, 7).with(numpy_arithmetic).infer(fold<operation::multiply>).traits(commutative);
OPSIG_DETAIL_ONNX_REVISE(Mul, 7, 13).type_var("T", floats | wide_ints);
OPSIG_DETAIL_ONNX_REVISE(Mul, 13, 14).type_var("T", numbers);

OPSIG_DETAIL_ONNX_OP(Div, 1)
    .doc("A / B; integers round toward zero.")
    .with(legacy_binary, ieee_floats)
    .with(consumed_inputs);
OPSIG_DETAIL_ONNX_REVISE(Div, 1, 6).type_var("T", ieee_floats | wide_ints).with(drop_consumed_inputs);
OPSIG_DETAIL_ONNX_REVISE(Div, 6, 7).with(numpy_arithmetic).infer(fold<operation::divide>);
OPSIG_DETAIL_ONNX_REVISE(Div, 7, 13).type_var("T", floats | wide_ints);
OPSIG_DETAIL_ONNX_REVISE(Div, 13, 14).type_var("T", numbers);

OPSIG_DETAIL_ONNX_OP(Mod, 10)
    .doc("The remainder of A / B, with the sign of B, or of A if fmod is set.")
    .with(binary, ieee_numbers)
    .attr("fmod", 0, one_of(0, 1))
    .infer(fold<operation::modulo>);
OPSIG_DETAIL_ONNX_REVISE(Mod, 10, 13).type_var("T", numbers);

OPSIG_DETAIL_ONNX_OP(Pow, 1)
    .doc("X to the power of Y.")
    .type_var("T", ieee_floats)
    .input("X", "T[*S]")
    .input("Y", "T")
    .output("Z", "T[*S]")
    .with(legacy_broadcast);
OPSIG_DETAIL_ONNX_REVISE(Pow, 1, 7)
    .with(drop_legacy_broadcast)
    .input("X", "T[...]")
    .input("Y", "T[...]")
    .output("Z", "T[...]")
    .infer(fold_power);
OPSIG_DETAIL_ONNX_REVISE(Pow, 7, 12)
    .type_var("T", ieee_floats | index_ints)
    .type_var("T1", ieee_numbers)
    .input("Y", "T1[...]");
OPSIG_DETAIL_ONNX_REVISE(Pow, 12, 13).type_var("T", floats | index_ints);
OPSIG_DETAIL_ONNX_REVISE(Pow, 13, 15).type_var("T1", numbers);

OPSIG_DETAIL_ONNX_OP(Max, 1)
    .doc("The largest of the operands, element by element.")
    .with(of_equal_shapes, "max")
    .infer(fold<operation::maximum>);
OPSIG_DETAIL_ONNX_REVISE(Max, 1, 6).with(drop_consumed_inputs);
OPSIG_DETAIL_ONNX_REVISE(Max, 6, 8).with(of_broadcast_shapes, "max");
OPSIG_DETAIL_ONNX_REVISE(Max, 8, 12).type_var("T", ieee_numbers);
OPSIG_DETAIL_ONNX_REVISE(Max, 12, 13).type_var("T", numbers);

OPSIG_DETAIL_ONNX_OP(Min, 1)
    .doc("The smallest of the operands, element by element.")
    .with(of_equal_shapes, "min")
    .infer(fold<operation::minimum>);
OPSIG_DETAIL_ONNX_REVISE(Min, 1, 6).with(drop_consumed_inputs);
OPSIG_DETAIL_ONNX_REVISE(Min, 6, 8).with(of_broadcast_shapes, "min");
OPSIG_DETAIL_ONNX_REVISE(Min, 8, 12).type_var("T", ieee_numbers);
OPSIG_DETAIL_ONNX_REVISE(Min, 12, 13).type_var("T", numbers);

OPSIG_DETAIL_ONNX_OP(Sum, 1)
    .doc("The sum of the operands, element by element.")
    .with(of_equal_shapes, "sum")
    .infer(fold<operation::add>);
OPSIG_DETAIL_ONNX_REVISE(Sum, 1, 6).with(drop_consumed_inputs);
OPSIG_DETAIL_ONNX_REVISE(Sum, 6, 8).with(of_broadcast_shapes, "sum");
OPSIG_DETAIL_ONNX_REVISE(Sum, 8, 13).type_var("T", floats);

OPSIG_DETAIL_ONNX_OP(Mean, 1).doc("The mean of the operands, element by element.").with(of_equal_shapes, "mean");
OPSIG_DETAIL_ONNX_REVISE(Mean, 1, 6).with(drop_consumed_inputs);
OPSIG_DETAIL_ONNX_REVISE(Mean, 6, 8).with(of_broadcast_shapes, "mean");
OPSIG_DETAIL_ONNX_REVISE(Mean, 8, 13).type_var("T", floats);

OPSIG_COLLECT(arithmetic_ops);

}  // namespace opsig::onnx::detail::families::inline arithmetic_family
