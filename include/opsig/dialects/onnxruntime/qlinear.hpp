// Ops from quantised operands to a quantised result. Products, convolutions and pools are with their kin.
#pragma once

#include <opsig/dialects/onnx/rules/reduction.hpp>
#include <opsig/dialects/onnxruntime/common.hpp>

namespace opsig::inline v2::onnxruntime::detail {

// After the result's scale and zero point, each part comes with its own two.
constexpr void infer_qlinear_concat(rule_context& c) {
  const type_range items = c.inputs("inputs");
  if (items.size() % 3 != 0)
    return c.fail("inputs must be triples of a tensor, a scale and a zero point, but there are ", items.size());
  type common = type::unranked(c.bound_element("T"));
  dim total = 0;
  size_t axis = 0;
  for (size_t i = 0; i < items.size(); i += 3) {
    const type& part = items[i];
    c.same(items[i + 1], type::unranked(f32), "a scale");
    require_single(c, items[i + 1], "a scale");
    require_single(c, items[i + 2], "a zero point");
    if (!part.has_rank()) {
      total = dim();
      continue;
    }
    axis = c.axis(int_attr(c, "axis"), part.rank());
    total += part.dim(axis);
    shape others = part.shape();
    others.set(axis, dim());
    common = c.same(part.with_shape(others), common, "a part, apart from its axis,");
  }
  if (!common.has_rank()) return;
  shape dims = common.shape();
  dims.set(axis, total);
  c.set_shape(0, dims);
}

constexpr void per_tensor(op_def& op) { op.type_var("T", byte_ints).verify(check_per_tensor); }

constexpr void qlinear_unary(op_def& op) {
  op.with(per_tensor)
      .input("X", "T[*S]")
      .input("X_scale", "f32")
      .optional_input("X_zero_point", "T")
      .input("Y_scale", "f32")
      .optional_input("Y_zero_point", "T")
      .output("Y", "T[*S]");
}

constexpr void qlinear_binary(op_def& op) {
  op.with(per_tensor)
      .input("A", "T[...]")
      .input("A_scale", "f32")
      .optional_input("A_zero_point", "T")
      .input("B", "T[...]")
      .input("B_scale", "f32")
      .optional_input("B_zero_point", "T")
      .input("C_scale", "f32")
      .optional_input("C_zero_point", "T")
      .output("C", "T[...]");
}

}  // namespace opsig::inline v2::onnxruntime::detail

namespace opsig::inline v2::onnxruntime::detail::families::inline qlinear_family {

OPSIG_DETAIL_MICROSOFT_OP(QLinearAdd).doc("The sum of two quantised tensors, which broadcast.").with(qlinear_binary);
OPSIG_DETAIL_MICROSOFT_OP(QLinearMul)
    .doc("The product of two quantised tensors, which broadcast.")
    .with(qlinear_binary);
OPSIG_DETAIL_MICROSOFT_OP(QLinearSigmoid).doc("The sigmoid of a quantised tensor.").with(qlinear_unary);
OPSIG_DETAIL_MICROSOFT_OP(QLinearLeakyRelu)
    .doc("LeakyRelu on a quantised tensor.")
    .with(qlinear_unary)
    .attr("alpha", 0.01);

OPSIG_DETAIL_MICROSOFT_OP(QLinearSoftmax)
    .doc("The softmax of a quantised tensor, as the given opset of ONNX defines it.")
    .with(per_tensor)
    .input("X", "T[*S]")
    .input("X_scale", "f32")
    .optional_input("x_zero_point", "T")
    .input("y_scale", "f32")
    .input("y_zero_point", "T")
    .attr("axis", -1)
    .required_attr<int>("opset")
    .verify(check_axis)
    .output("Y", "T[*S]");

OPSIG_DETAIL_MICROSOFT_OP(QLinearWhere)
    .doc("Chooses each element from one of two quantised tensors.")
    .with(per_tensor)
    .input("condition", "bool[...]")
    .input("X", "T[...]")
    .input("x_scale", "f32")
    .input("x_zero_point", "T")
    .input("Y", "T[...]")
    .input("y_scale", "f32")
    .input("y_zero_point", "T")
    .input("z_scale", "f32")
    .input("z_zero_point", "T")
    .output("Z", "T[...]");

OPSIG_DETAIL_MICROSOFT_OP(QLinearConcat)
    .doc("Joins quantised tensors along an axis.")
    .with(per_tensor)
    .type_var("TV", byte_ints | f32)
    .input("Y_scale", "f32")
    .input("Y_zero_point", "T")
    .variadic_input("inputs", "some TV", min_count(1))
    .required_attr<int>("axis")
    .output("Y", "T")
    .infer(infer_qlinear_concat);

OPSIG_DETAIL_MICROSOFT_OP(QLinearReduceMean)
    .doc("The mean of a quantised tensor over some axes.")
    .with(per_tensor)
    .input("data", "T")
    .input("data_scale", "f32")
    .optional_input("data_zero_point", "T")
    .input("reduced_scale", "f32")
    .optional_input("reduced_zero_point", "T")
    .required_attr<int_list>("axes")
    .required_attr<int>("keepdims")
    .output("reduced", "T")
    .infer(infer_reduction);

OPSIG_COLLECT(qlinear_ops);

}  // namespace opsig::inline v2::onnxruntime::detail::families::inline qlinear_family
