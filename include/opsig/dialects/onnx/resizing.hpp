// Ops that interpolate a tensor to another size.
#pragma once

#include <opsig/dialects/onnx/common.hpp>
#include <opsig/dialects/onnx/rules/resizing.hpp>

namespace opsig::onnx::detail {

inline constexpr auto coordinate_modes = [](op_def& op, const auto&... extra) {
  op.attr("coordinate_transformation_mode", "half_pixel",
          one_of("half_pixel", "pytorch_half_pixel", "align_corners", "asymmetric", "tf_crop_and_resize", extra...));
};

}  // namespace opsig::onnx::detail

namespace opsig::onnx::detail::families::inline resizing_family {

OPSIG_DETAIL_ONNX_OP(Resize, 10)
    .doc("Interpolates a tensor to given sizes, or by given scales.")
    .type_var("T", all_v1)
    .input("X", "T")
    .input("scales", "f32")
    .attr("mode", "nearest", one_of("nearest", "linear"))
    .output("Y", "T")
    .infer(infer_resize_by_scales);
OPSIG_DETAIL_ONNX_REVISE(Resize, 10, 11)
    .without(field_kind::type_var, "T")
    .type_var("T1", all_v1)
    .type_var("T2", ieee_floats)
    .input("X", "T1")
    .input("roi", "T2")
    .before("scales")
    .optional_input("sizes", "i64")
    .attr("mode", "nearest", one_of("nearest", "linear", "cubic"))
    .with(coordinate_modes, "tf_half_pixel_for_nn")
    .attr("cubic_coeff_a", -0.75)
    .attr("exclude_outside", 0)
    .attr("extrapolation_value", 0.0)
    .attr("nearest_mode", "round_prefer_floor", one_of("round_prefer_floor", "round_prefer_ceil", "floor", "ceil"))
    .output("Y", "T1")
    .infer(infer_resize);
OPSIG_DETAIL_ONNX_REVISE(Resize, 11, 13)
    .type_var("T1", all_v13)
    .optional_input("roi", "T2")
    .optional_input("scales", "f32")
    .with(coordinate_modes);
OPSIG_DETAIL_ONNX_REVISE(Resize, 13, 18)
    .attr("antialias", 0)
    .optional_attr<int_list>("axes")
    .attr("keep_aspect_ratio_policy", "stretch", one_of("stretch", "not_larger", "not_smaller"));
OPSIG_DETAIL_ONNX_REVISE(Resize, 18, 19).with(coordinate_modes, "half_pixel_symmetric");

OPSIG_DETAIL_ONNX_OP(Upsample, 1)
    .doc("Enlarges a tensor by given scales.")
    .type_var("T", ieee_floats | index_ints | boolean)
    .input("X", "T[N, C, H, W]")
    .required_attr<double>("height_scale", at_least(1.0))
    .required_attr<double>("width_scale", at_least(1.0))
    .attr("mode", "nearest", one_of("nearest", "bilinear"))
    .output("Y", "T")
    .infer(infer_upsample_image);
OPSIG_DETAIL_ONNX_REVISE(Upsample, 1, 7)
    .type_var("T", all_v1)
    .input("X", "T")
    .with(drop_attrs, "height_scale", "width_scale")
    .required_attr<float_list>("scales", at_least(1.0), length(1, limits::rank))
    .attr("mode", "nearest", one_of("nearest", "linear"))
    .infer(infer_upsample_by_attribute);
OPSIG_DETAIL_ONNX_REVISE(Upsample, 7, 9)
    .with(drop_attrs, "scales")
    .input("scales", "f32")
    .infer(infer_resize_by_scales);
OPSIG_DETAIL_ONNX_REVISE(Upsample, 9, 10).deprecated_in(10, "use Resize");

OPSIG_COLLECT(resizing_ops);

}  // namespace opsig::onnx::detail::families::inline resizing_family
