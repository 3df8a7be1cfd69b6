// Sampling grids, regions of interest and images.
#pragma once

#include <opsig/dialects/onnx/common.hpp>
#include <opsig/dialects/onnx/rules/conditions.hpp>

namespace opsig::onnx::detail {

constexpr void infer_affine_grid(rule_context& c) {
  const shape size = c.input("size").values();
  const dim rank = c.same(c.bound_dim("R"), c.bound_dim("L") - 2, "theta's rows, one for each spatial axis of size,");
  if (!rank.is_constant() || !c.ok()) return;
  if (rank != 2 && rank != 3) return c.fail("a grid has 2 or 3 spatial axes, not ", rank);
  shape dims{c.same(c.bound_dim("N"), size[0], "the batch size")};
  for (size_t i = 0; i < static_cast<size_t>(rank.value()); ++i) dims.push_back(size[2 + i]);
  dims.push_back(rank);
  c.set_shape(0, dims);
}

constexpr void check_grid_rank(rule_context& c) {
  const type& x = c.input("X");
  const type& grid = c.input("grid");
  if (x.has_rank()) c.require(c.bound_dim("R"), relation::equal, x.rank() - 2, "the coordinates of a grid point");
  if (x.has_rank() && grid.has_rank()) c.require(grid.rank(), relation::equal, x.rank(), "the grid's rank");
}

constexpr void check_thresholds(rule_context& c) {
  for (const std::string_view name : {"max_output_boxes_per_class", "iou_threshold", "score_threshold"})
    require_single(c, c.input(name), name);
}

constexpr void bound_selection(rule_context& c) {
  if (!c.has_facts()) return;
  const type& limit = c.input("max_output_boxes_per_class");
  const dim allowed = limit.is_none() ? dim(0) : (max)(scalar_of(limit), 0);
  const dim for_each_class = allowed.is_known() ? (min)(c.bound_dim("B"), allowed) : c.bound_dim("B");
  c.set_shape(0, {named(c, {}, 0, c.bound_dim("N") * c.bound_dim("C") * for_each_class), 3});
}

}  // namespace opsig::onnx::detail

namespace opsig::onnx::detail::families::inline vision_family {

OPSIG_DETAIL_ONNX_OP(AffineGrid, 20)
    .doc("The sampling grid of a batch of affine maps.")
    .type_var("T1", floats)
    .input("theta", "T1[N, R, R + 1]")
    .input("size", "i64[L]")
    .attr("align_corners", 0)
    .output("grid", "T1")
    .infer(infer_affine_grid);

OPSIG_DETAIL_ONNX_OP(GridSample, 16)
    .doc("Interpolates a tensor at the points of a grid.")
    .type_var("T1", all_v1)
    .type_var("T2", ieee_floats)
    .input("X", "T1[N, C, H, W]")
    .input("grid", "T2[N, P, Q, 2]")
    .attr("mode", "bilinear", one_of("bilinear", "nearest", "bicubic"))
    .attr("padding_mode", "zeros", one_of("zeros", "border", "reflection"))
    .attr("align_corners", 0)
    .output("Y", "T1[N, C, P, Q]");
OPSIG_DETAIL_ONNX_REVISE(GridSample, 16, 20)
    .input("X", "T1[N, C, *I]")
    .input("grid", "T2[N, *O, R]")
    .attr("mode", "linear", one_of("linear", "nearest", "cubic"))
    .verify(check_grid_rank)
    .output("Y", "T1[N, C, *O]");
OPSIG_DETAIL_ONNX_REVISE(GridSample, 20, 22).type_var("T1", all_v13).type_var("T2", floats);

OPSIG_DETAIL_ONNX_OP(RoiAlign, 10)
    .doc("Resamples each region of interest to one size.")
    .type_var("T1", ieee_floats)
    .input("X", "T1[N, C, H, W]")
    .input("rois", "T1[R, 4]")
    .input("batch_indices", "i64[R]")
    .attr("mode", "avg", one_of("avg", "max"))
    .attr("output_height", 1, at_least(1))
    .attr("output_width", 1, at_least(1))
    .attr("sampling_ratio", 0)
    .attr("spatial_scale", 1.0)
    .output("Y", "T1[R, C, output_height, output_width]");
OPSIG_DETAIL_ONNX_REVISE(RoiAlign, 10, 16)
    .attr("coordinate_transformation_mode", "half_pixel", one_of("half_pixel", "output_half_pixel"));
OPSIG_DETAIL_ONNX_REVISE(RoiAlign, 16, 22).type_var("T1", floats);

OPSIG_DETAIL_ONNX_OP(MaxRoiPool, 1)
    .doc("Max-pools each region of interest to one size.")
    .type_var("T", ieee_floats)
    .input("X", "T[N, C, H, W]")
    .input("rois", "T[R, 5]")
    .required_attr<int_list>("pooled_shape", length(2), at_least(1))
    .attr("spatial_scale", 1.0)
    .output("Y", "T[R, C, *pooled_shape]");
OPSIG_DETAIL_ONNX_REVISE(MaxRoiPool, 1, 22).type_var("T", floats);

OPSIG_DETAIL_ONNX_OP(NonMaxSuppression, 10)
    .doc("Selects the boxes that no better box overlaps, as triples of batch, class and box.")
    .input("boxes", "f32[N, B, 4]")
    .input("scores", "f32[N, C, B]")
    .optional_input("max_output_boxes_per_class", "i64")
    .optional_input("iou_threshold", "f32")
    .optional_input("score_threshold", "f32")
    .attr("center_point_box", 0, between(0, 1))
    .verify(check_thresholds)
    .output("selected_indices", "i64[?, 3]")
    .infer(bound_selection);
OPSIG_DETAIL_ONNX_REVISE(NonMaxSuppression, 10, 11);

OPSIG_DETAIL_ONNX_OP(ImageDecoder, 20)
    .doc("Decodes the bytes of an image file into rows, columns and channels.")
    .input("encoded_stream", "u8[L]")
    .attr("pixel_format", "RGB", one_of("RGB", "BGR", "Grayscale"))
    .output("image", "u8[?, ?, ?]")
    .infer([](rule_context& c) {
      c.set_shape(0, {dim(), dim(), string_attr(c, "pixel_format") == "Grayscale" ? 1 : 3});
    });

OPSIG_COLLECT(vision_ops);

}  // namespace opsig::onnx::detail::families::inline vision_family
