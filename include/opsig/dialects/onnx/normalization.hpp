// Ops that rescale a tensor by statistics of its own.
#pragma once

#include <opsig/dialects/onnx/common.hpp>

namespace opsig::onnx::detail {

// The parameters have one entry for each channel; with spatial = 0, which ended in version 9, for each activation.
constexpr void check_batch_normalization(rule_context& c) {
  const type& data = c.input(0);
  const type& scale = c.input(1);
  if (!data.has_rank() || !scale.has_rank()) return;
  if (data.rank() == 0) return c.fail("X must have a batch axis, but it is ", data);
  if (scale.rank() == 1) {
    c.require(scale.dim(0), relation::equal, data.rank() == 1 ? dim(1) : data.dim(1), "the length of scale");
    return;
  }
  if (flag(c, "spatial")) return c.fail("scale must have one entry for each channel, but it is ", scale);
  c.same(scale.shape(), data.shape().slice(1), "the shape of scale");
}

constexpr void infer_layer_normalization(rule_context& c) {
  const type& data = c.input(0);
  shape dims = data.shape();
  if (data.has_rank())
    for (size_t i = c.axis(int_attr(c, "axis"), data.rank()); i < data.rank(); ++i) dims.set(i, 1);
  for (size_t statistic = 1; statistic < c.result_count(); ++statistic) {
    c.set_element(statistic, c.attr("stash_type").as<dtype>());
    if (data.has_rank()) c.set_shape(statistic, dims);
  }
}

constexpr void check_normalized_axes(rule_context& c) {
  if (c.input(0).has_rank()) axis_list(c, shape(ints_attr(c, "axes")), c.input(0).rank(), "axes", true);
}

constexpr void over_trailing_axes(op_def& op) { op.attr("axis", -1).attr("epsilon", 1e-5).attr("stash_type", f32); }

}  // namespace opsig::onnx::detail

namespace opsig::onnx::detail::families::inline normalization_family {

OPSIG_DETAIL_ONNX_OP(BatchNormalization, 1)
    .doc("Normalises each channel over the batch, then scales and shifts it.")
    .type_var("T", ieee_floats)
    .input("X", "T[*S]")
    .input("scale", "T[*P]")
    .input("B", "T[*P]")
    .input("mean", "T[*P]")
    .input("var", "T[*P]")
    .attr("epsilon", 1e-5)
    .attr("momentum", 0.9)
    .attr("is_test", 0)
    .attr("spatial", 1)
    .required_attr<int_list>("consumed_inputs")
    .output("Y", "T[*S]")
    .optional_output("mean", "T[*P]")
    .optional_output("var", "T[*P]")
    .optional_output("saved_mean", "T[*P]")
    .optional_output("saved_var", "T[*P]")
    .verify(check_batch_normalization);
OPSIG_DETAIL_ONNX_REVISE(BatchNormalization, 1, 6).with(drop_consumed_inputs);
OPSIG_DETAIL_ONNX_REVISE(BatchNormalization, 6, 7).with(drop_attrs, "is_test");
OPSIG_DETAIL_ONNX_REVISE(BatchNormalization, 7, 9)
    .with(drop_attrs, "spatial")
    .input("scale", "T[C]")
    .input("B", "T[C]")
    .input("mean", "T[C]")
    .input("var", "T[C]")
    .optional_output("mean", "T[C]")
    .optional_output("var", "T[C]")
    .optional_output("saved_mean", "T[C]")
    .optional_output("saved_var", "T[C]");
// Too little of version 9 remains to derive from it.
OPSIG_DETAIL_ONNX_OP(BatchNormalization, 14)
    .doc("Normalises each channel over the batch, then scales and shifts it.")
    .type_var("T", floats)
    .type_var("U", floats)
    .input("X", "T[*S]")
    .input("scale", "T[C]")
    .input("B", "T[C]")
    .input("input_mean", "U[C]")
    .input("input_var", "U[C]")
    .attr("epsilon", 1e-5)
    .attr("momentum", 0.9)
    .attr("training_mode", 0)
    .output("Y", "T[*S]")
    .optional_output("running_mean", "U[C]")
    .optional_output("running_var", "U[C]")
    .verify(check_batch_normalization);
OPSIG_DETAIL_ONNX_REVISE(BatchNormalization, 14, 15)
    .without(field_kind::type_var, "U")
    .type_var("T1", floats)
    .type_var("T2", floats)
    .input("scale", "T1[C]")
    .input("B", "T1[C]")
    .input("input_mean", "T2[C]")
    .input("input_var", "T2[C]")
    .optional_output("running_mean", "T2[C]")
    .optional_output("running_var", "T2[C]");

OPSIG_DETAIL_ONNX_OP(InstanceNormalization, 1)
    .doc("Normalises each channel of each sample, then scales and shifts it.")
    .type_var("T", ieee_floats)
    .input("input", "T[N, C, *D]")
    .input("scale", "T[C]")
    .input("B", "T[C]")
    .attr("epsilon", 1e-5)
    .with(consumed_inputs)
    .output("output", "T[N, C, *D]");
OPSIG_DETAIL_ONNX_REVISE(InstanceNormalization, 1, 6).with(drop_consumed_inputs);
OPSIG_DETAIL_ONNX_REVISE(InstanceNormalization, 6, 22).type_var("T", floats);

OPSIG_DETAIL_ONNX_OP(GroupNormalization, 18)
    .doc("Normalises each group of channels of each sample, then scales and shifts it.")
    .deprecated_in(18, "use version 21, whose scale and bias are per channel")
    .type_var("T", floats)
    .input("X", "T[N, C, *D]")
    .input("scale", "T[num_groups]")
    .input("bias", "T[num_groups]")
    .attr("epsilon", 1e-5)
    .required_attr<int>("num_groups", at_least(1))
    .where("C % num_groups == 0")
    .output("Y", "T[N, C, *D]");
OPSIG_DETAIL_ONNX_REVISE(GroupNormalization, 18, 21)
    .input("scale", "T[C]")
    .input("bias", "T[C]")
    .attr("stash_type", f32);

OPSIG_DETAIL_ONNX_OP(LayerNormalization, 17)
    .doc("Normalises over the axes from `axis` on, then scales and shifts.")
    .type_var("T", floats)
    .type_var("U", bf16 | f32)
    .input("X", "T[*S]")
    .input("Scale", "T[into *S]")
    .optional_input("B", "T[into *S]")
    .with(over_trailing_axes)
    .output("Y", "T[*S]")
    .optional_output("Mean", "U")
    .optional_output("InvStdDev", "U")
    .infer(infer_layer_normalization);

OPSIG_DETAIL_ONNX_OP(RMSNormalization, 23)
    .doc("Divides by the root mean square over the axes from `axis` on, then scales.")
    .type_var("T", floats)
    .type_var("V", floats)
    .input("X", "T[*S]")
    .input("scale", "V[into *S]")
    .with(over_trailing_axes)
    .output("Y", "V[*S]")
    .verify(check_axis);

OPSIG_DETAIL_ONNX_OP(LpNormalization, 1)
    .doc("Divides by the p-norm along an axis.")
    .with(input_to_output, ieee_floats)
    .attr("axis", -1)
    .attr("p", 2, one_of(1, 2))
    .verify(check_axis);
OPSIG_DETAIL_ONNX_REVISE(LpNormalization, 1, 22).type_var("T", floats);

OPSIG_DETAIL_ONNX_OP(MeanVarianceNormalization, 9)
    .doc("Gives the elements along some axes mean 0 and variance 1.")
    .with(x_to_y, ieee_floats)
    .attr("axes", {0, 2, 3})
    .verify(check_normalized_axes);
OPSIG_DETAIL_ONNX_REVISE(MeanVarianceNormalization, 9, 13).type_var("T", floats);

OPSIG_DETAIL_ONNX_OP(LRN, 1)
    .doc("Divides each element by a power of the energy in neighbouring channels.")
    .type_var("T", ieee_floats)
    .input("X", "T[N, C, *D]")
    .attr("alpha", 1e-4)
    .attr("beta", 0.75)
    .attr("bias", 1.0)
    .required_attr<int>("size", at_least(1))
    .output("Y", "T[N, C, *D]");
OPSIG_DETAIL_ONNX_REVISE(LRN, 1, 13).type_var("T", floats);

OPSIG_COLLECT(normalization_ops);

}  // namespace opsig::onnx::detail::families::inline normalization_family
