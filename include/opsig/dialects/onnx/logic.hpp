// Comparisons, Boolean and bitwise logic, and Where.
#pragma once

#include <opsig/dialects/onnx/rules/broadcasting.hpp>
#include <opsig/dialects/onnx/rules/folding.hpp>

namespace opsig::onnx::detail {

constexpr void predicate(op_def& op) { op.input("A", "T[...]").input("B", "T[...]").output("C", "bool[...]"); }

constexpr void legacy_predicate(op_def& op, const dtype_set& elements) {
  op.type_var("T", elements).input("A", "T[*S]").input("B", "T").output("C", "bool[*S]").with(legacy_broadcast);
}
constexpr void numpy_predicate(op_def& op) { op.with(drop_legacy_broadcast).with(predicate); }

}  // namespace opsig::onnx::detail

namespace opsig::onnx::detail::families::inline logic_family {

OPSIG_DETAIL_ONNX_OP(Equal, 1).doc("A == B.").with(legacy_predicate, index_ints | boolean);
OPSIG_DETAIL_ONNX_REVISE(Equal, 1, 7).with(numpy_predicate).infer(fold_comparison<relation::equal>).traits(commutative);
OPSIG_DETAIL_ONNX_REVISE(Equal, 7, 11).type_var("T", ieee_numbers | boolean);
OPSIG_DETAIL_ONNX_REVISE(Equal, 11, 13).type_var("T", numbers | boolean);
OPSIG_DETAIL_ONNX_REVISE(Equal, 13, 19).type_var("T", numbers | boolean | string);

OPSIG_DETAIL_ONNX_OP(Less, 1).doc("A < B.").with(legacy_predicate, ieee_floats);
OPSIG_DETAIL_ONNX_REVISE(Less, 1, 7).with(numpy_predicate).infer(fold_comparison<relation::less>);
OPSIG_DETAIL_ONNX_REVISE(Less, 7, 9).type_var("T", ieee_numbers);
OPSIG_DETAIL_ONNX_REVISE(Less, 9, 13).type_var("T", numbers);

OPSIG_DETAIL_ONNX_OP(LessOrEqual, 12)
    .doc("A <= B.")
    .type_var("T", ieee_numbers)
    .with(predicate)
    .infer(fold_comparison<relation::less_equal>);
OPSIG_DETAIL_ONNX_REVISE(LessOrEqual, 12, 16).type_var("T", numbers);

OPSIG_DETAIL_ONNX_OP(Greater, 1).doc("A > B.").with(legacy_predicate, ieee_floats);
OPSIG_DETAIL_ONNX_REVISE(Greater, 1, 7).with(numpy_predicate).infer(fold_comparison<relation::greater>);
OPSIG_DETAIL_ONNX_REVISE(Greater, 7, 9).type_var("T", ieee_numbers);
OPSIG_DETAIL_ONNX_REVISE(Greater, 9, 13).type_var("T", numbers);

OPSIG_DETAIL_ONNX_OP(GreaterOrEqual, 12)
    .doc("A >= B.")
    .type_var("T", ieee_numbers)
    .with(predicate)
    .infer(fold_comparison<relation::greater_equal>);
OPSIG_DETAIL_ONNX_REVISE(GreaterOrEqual, 12, 16).type_var("T", numbers);

OPSIG_DETAIL_ONNX_OP(And, 1).doc("True where both are true.").with(legacy_predicate, boolean);
OPSIG_DETAIL_ONNX_REVISE(And, 1, 7).with(numpy_predicate).infer(fold<operation::both>).traits(commutative);

OPSIG_DETAIL_ONNX_OP(Or, 1).doc("True where either is true.").with(legacy_predicate, boolean);
OPSIG_DETAIL_ONNX_REVISE(Or, 1, 7).with(numpy_predicate).infer(fold<operation::either>).traits(commutative);

OPSIG_DETAIL_ONNX_OP(Xor, 1).doc("True where exactly one is true.").with(legacy_predicate, boolean);
OPSIG_DETAIL_ONNX_REVISE(Xor, 1, 7).with(numpy_predicate).infer(fold<operation::differ>).traits(commutative);

OPSIG_DETAIL_ONNX_OP(Not, 1)
    .doc("True where X is false.")
    .with(x_to_y, boolean)
    .infer(fold_unary<unary_operation::invert>);

OPSIG_DETAIL_ONNX_OP(IsNaN, 9)
    .doc("True where X is not a number.")
    .type_var("T1", ieee_floats)
    .input("X", "T1[*S]")
    .output("Y", "bool[*S]");
OPSIG_DETAIL_ONNX_REVISE(IsNaN, 9, 13).type_var("T1", floats);
OPSIG_DETAIL_ONNX_REVISE(IsNaN, 13, 20).type_var("T1", floats | float8s);

OPSIG_DETAIL_ONNX_OP(IsInf, 10)
    .doc("True where X is infinite.")
    .type_var("T1", f32 | f64)
    .input("X", "T1[*S]")
    .attr("detect_negative", 1)
    .attr("detect_positive", 1)
    .output("Y", "bool[*S]");
OPSIG_DETAIL_ONNX_REVISE(IsInf, 10, 20).type_var("T1", floats | float8s);

OPSIG_DETAIL_ONNX_OP(Where, 9)
    .doc("X where the condition holds, and Y elsewhere.")
    .type_var("T", all_v1)
    .input("condition", "bool[...]")
    .input("X", "T[...]")
    .input("Y", "T[...]")
    .output("output", "T[...]")
    .infer(fold_where);
OPSIG_DETAIL_ONNX_REVISE(Where, 9, 16).type_var("T", all_v13);

OPSIG_DETAIL_ONNX_OP(BitwiseAnd, 18).doc("A & B.").with(binary, ints).traits(commutative);
OPSIG_DETAIL_ONNX_OP(BitwiseOr, 18).doc("A | B.").with(binary, ints).traits(commutative);
OPSIG_DETAIL_ONNX_OP(BitwiseXor, 18).doc("A ^ B.").with(binary, ints).traits(commutative);
OPSIG_DETAIL_ONNX_OP(BitwiseNot, 18).doc("Flips every bit.").with(x_to_y, ints);

OPSIG_DETAIL_ONNX_OP(BitShift, 11)
    .doc("Shifts X by Y bits.")
    .type_var("T", unsigned_ints)
    .input("X", "T[...]")
    .input("Y", "T[...]")
    .required_attr<std::string_view>("direction", one_of("LEFT", "RIGHT"))
    .output("Z", "T[...]");

OPSIG_COLLECT(logic_ops);

}  // namespace opsig::onnx::detail::families::inline logic_family
