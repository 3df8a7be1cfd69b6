// Ops that ONNX once had as experiments, and that onnxruntime keeps in ONNX's domain for old models.
#pragma once

#include <opsig/dialects/onnx/rules/slicing.hpp>
#include <opsig/dialects/onnxruntime/common.hpp>

namespace opsig::inline v2::onnxruntime::detail {

// The border is left, top, right and bottom. A scale is the height and the width, and replaces the last two of those.
constexpr void infer_crop(rule_context& c) {
  const type& image = c.input("input");
  const int_list border = ints_attr(c, "border");
  const int_list size = ints_attr(c, "scale");
  c.require(border.size(), relation::equal, 4, "the length of border");
  if (size.size() != 0) c.require(size.size(), relation::equal, 2, "the length of scale");
  shape dims{image.dim(0), image.dim(1)};
  for (size_t i = 0; i < 2; ++i) {
    const dim room = image.dim(2 + i) - border[1 - i];
    if (size.size() != 0) c.require(size[i], relation::less_equal, room, "an entry of scale");
    dims.push_back(size.size() != 0 ? dim(size[i]) : room - border[3 - i]);
  }
  c.set_shape(0, dims);
}

constexpr void infer_given_fill(rule_context& c) {
  if (c.attr("shape")) c.set_shape(0, shape(ints_attr(c, "shape")));
}

constexpr void alpha_and_beta(op_def& op) { op.optional_attr<double>("alpha").optional_attr<double>("beta"); }
constexpr void withdrawn(op_def& op) { op.deprecated_in(10, "onnxruntime runs it only up to opset 9"); }

}  // namespace opsig::inline v2::onnxruntime::detail

namespace opsig::inline v2::onnxruntime::detail::families::inline experimental_family {

OPSIG_DETAIL_ONNX_OP(Affine, 1).doc("alpha * x + beta.").with(x_to_y, ieee_floats).attr("alpha", 1.0).attr("beta", 0.0);
OPSIG_DETAIL_ONNX_REVISE(Affine, 1, 10).with(withdrawn);

OPSIG_DETAIL_ONNX_OP(Scale, 1).doc("scale * x.").with(input_to_output, ieee_floats).attr("scale", 1.0);
OPSIG_DETAIL_ONNX_REVISE(Scale, 1, 10).with(withdrawn);

OPSIG_DETAIL_ONNX_OP(ScaledTanh, 1)
    .doc("alpha * tanh(beta * x).")
    .with(input_to_output, ieee_floats)
    .with(alpha_and_beta);
OPSIG_DETAIL_ONNX_REVISE(ScaledTanh, 1, 10).with(withdrawn);

OPSIG_DETAIL_ONNX_OP(ParametricSoftplus, 1)
    .doc("alpha * softplus(beta * x).")
    .with(x_to_y, ieee_floats)
    .with(alpha_and_beta);
OPSIG_DETAIL_ONNX_REVISE(ParametricSoftplus, 1, 10).with(withdrawn);

OPSIG_DETAIL_ONNX_OP(ThresholdedRelu, 1)
    .doc("Zeroes each element that is not above alpha.")
    .with(x_to_y, ieee_floats)
    .attr("alpha", 1.0);

OPSIG_DETAIL_ONNX_OP(MeanVarianceNormalization, 1)
    .doc("Gives each channel, or all of them together, mean 0 and variance 1.")
    .with(input_to_output, ieee_floats)
    .attr("across_channels", 0)
    .attr("normalize_variance", 1);

OPSIG_DETAIL_ONNX_OP(ImageScaler, 1)
    .doc("Scales an image and adds a bias to each channel.")
    .type_var("T", ieee_floats)
    .input("input", "T[N, C, H, W]")
    .optional_attr<float_list>("bias")
    .attr("scale", 1.0)
    .verify([](rule_context& c) {
      if (const size_t count = c.attr("bias").size(); count != 0)
        c.require(count, relation::equal, c.bound_dim("C"), "the length of bias");
    })
    .output("output", "T[N, C, H, W]");
OPSIG_DETAIL_ONNX_REVISE(ImageScaler, 1, 10).with(withdrawn);

OPSIG_DETAIL_ONNX_OP(Crop, 1)
    .doc("Cuts the border off an image.")
    .type_var("T", ieee_floats)
    .input("input", "T[?, ?, ?, ?]")
    .optional_attr<int_list>("border", at_least(0))
    .optional_attr<int_list>("scale", at_least(0))
    .output("output", "T")
    .infer(infer_crop);
OPSIG_DETAIL_ONNX_REVISE(Crop, 1, 10).with(withdrawn).required_attr<int_list>("border", at_least(0));

OPSIG_DETAIL_ONNX_OP(DynamicSlice, 1)
    .doc("Slice with a step of 1, whose bounds are operands.")
    .type_var("T", all_v1)
    .type_var("Tind", index_ints)
    .input("data", "T")
    .input("starts", "Tind[?]")
    .input("ends", "Tind[?]")
    .optional_input("axes", "Tind[?]")
    .output("output", "T")
    .infer(infer_slice);
OPSIG_DETAIL_ONNX_REVISE(DynamicSlice, 1, 10).with(withdrawn);

OPSIG_DETAIL_ONNX_OP(GRUUnit, 1)
    .doc("One step of a GRU, from gates that are already computed.")
    .type_var("T", ieee_floats)
    .input("hidden_prev", "T")
    .input("gates", "T")
    .input("seq_lengths", "T")
    .input("t", "T")
    .optional_attr<int>("drop_states")
    .output("hidden", "T");
OPSIG_DETAIL_ONNX_REVISE(GRUUnit, 1, 10).with(withdrawn);

OPSIG_DETAIL_ONNX_OP(GivenTensorFill, 1)
    .doc("A tensor of the given values.")
    .type_var("T", ieee_floats)
    .optional_input("shape", "T")
    .optional_attr<float_list>("values")
    .optional_attr<int_list>("shape", at_least(0))
    .optional_attr<int_list>("extra_shape")
    .optional_attr<int>("input_as_shape")
    .output("X", "T")
    .infer(infer_given_fill);
OPSIG_DETAIL_ONNX_REVISE(GivenTensorFill, 1, 10).with(withdrawn);

OPSIG_COLLECT(experimental_ops);

}  // namespace opsig::inline v2::onnxruntime::detail::families::inline experimental_family
