// Sampling of images.
#pragma once

#include <opsig/dialects/onnxruntime/common.hpp>

namespace opsig::inline v2::onnxruntime::detail {

constexpr void infer_crop_and_resize(rule_context& c) {
  const list_argument size = list_of(c.input("crop_size"));
  c.set_shape(0, {dim(), dim(), size.items[0], size.items[1]});
}

}  // namespace opsig::inline v2::onnxruntime::detail

namespace opsig::inline v2::onnxruntime::detail::families::inline vision_family {

OPSIG_DETAIL_MICROSOFT_OP(CropAndResize)
    .doc("Cuts out each region of interest and resamples it to one size.")
    .type_var("T", ieee_floats)
    .input("X", "T[?, C, ?, ?]")
    .input("rois", "T[R, 4]")
    .input("batch_indices", "i32[R]")
    .input("crop_size", "i32[2]")
    .attr("mode", "bilinear")
    .attr("extrapolation_value", 0.0)
    .output("Y", "T[R, C, ?, ?]")
    .infer(infer_crop_and_resize);

OPSIG_DETAIL_MICROSOFT_OP(GridSample)
    .doc("Interpolates a tensor at the points of a grid.")
    .type_var("T1", all_v1)
    .type_var("T2", ieee_floats)
    .input("X", "T1[N, C, *In]")
    .input("Grid", "T1[N, *Out, R]")
    .attr("mode", "bilinear", one_of("bilinear", "nearest", "bicubic"))
    .attr("padding_mode", "zeros", one_of("zeros", "border", "reflection"))
    .attr("align_corners", 0)
    .where("len(In) == R && len(Out) == R")
    .output("Y", "T2[N, C, *Out]")
    .infer([](rule_context& c) { c.set_element(0, c.bound_element("T1")); });

OPSIG_COLLECT(vision_ops);

}  // namespace opsig::inline v2::onnxruntime::detail::families::inline vision_family
