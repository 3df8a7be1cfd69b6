// The shapes that Resize and Upsample give. Runtimes compute them in f32 or in f64; where that matters, they are
// unknown.
#pragma once

#include <opsig/dialects/onnx/rules/cells.hpp>

namespace opsig::onnx::detail {

inline constexpr int64_t exact_in_f32 = int64_t{1} << 24;

// floor(extent * scale). An extent too large for an f32 is scaled exactly, as the specification says.
constexpr dim scaled(rule_context& c, const dim& extent, const dim& scale_cell) {
  if (!is_moderate(scale_cell)) return {};
  const double scale = real_of(scale_cell);
  if (scale <= 0) {
    c.fail("a scale must be above 0, but one is ", scale);
    return {};
  }
  if (scale > 0x1p62) return {};
  for (int64_t denominator = 1; denominator <= 1024; denominator *= 2) {
    const double numerator = scale * static_cast<double>(denominator);
    if (rounded_down(numerator) == rounded_up(numerator)) return extent * rounded_down(numerator) / denominator;
  }
  if (!extent.is_constant()) return {};
  const double product = static_cast<double>(extent.value()) * scale;
  const bool agree =
      extent.value() > exact_in_f32 || rounded_down(static_cast<float>(product)) == rounded_down(product);
  return agree ? rounded_down(product) : dim();
}

// Scales all of `axes` by the one factor that makes them just fit in `sizes`, or just cover them.
constexpr void keep_aspect_ratio(shape& dims, const axis_list& axes, const shape& sizes, bool fit) {
  bool known = true;
  double scale = 0;
  for (size_t i = 0; i < axes.size(); ++i) {
    const int64_t extent = dims[axes[i]].value_or(0);
    known = known && extent > 0 && sizes[i].value_or(-1) >= 0;
    if (!known) break;
    const double own = static_cast<double>(sizes[i].value()) / static_cast<double>(extent);
    if (i == 0 || (own < scale) == fit) scale = own;
  }
  for (size_t i = 0; i < axes.size(); ++i) {
    const int64_t extent = dims[axes[i]].value_or(0);
    const dim wide = rounded_down(scale * static_cast<double>(extent) + 0.5);
    const dim narrow = rounded_down(static_cast<double>(static_cast<float>(scale) * static_cast<float>(extent)) + 0.5);
    dims.set(axes[i], known && (wide == narrow || extent > exact_in_f32) ? wide : dim());
  }
}

constexpr void resize(rule_context& c, const type& scales, const type& sizes) {
  const type& data = c.input(0);
  // An empty tensor stands for one that is left out.
  const dim scale_count = list_of(scales).length;
  const list_argument wanted = list_of(sizes);
  const bool by_scales = surely(scale_count, relation::greater, 0) || wanted.length == 0;
  const bool by_sizes = surely(wanted.length, relation::greater, 0) || scale_count == 0;
  if (by_scales && by_sizes) return c.fail("exactly one of scales and sizes must be given");
  const list_argument stated = list_of(c, "axes", SIZE_MAX);
  dim length;
  if (by_scales) length = scale_count;
  if (by_sizes) length = wanted.length;
  if (!data.has_rank() && (stated.present || !length.is_constant() || length.value() > int64_t{limits::rank})) return;

  shape dims = shape::filled(data.has_rank() ? data.rank() : static_cast<size_t>(length.value()));
  if (data.has_rank()) dims = data.shape();
  const axis_list axes = axes_or_all(c, stated, dims.size());
  c.require(length, relation::equal, axes.size(), by_scales ? "the length of scales" : "the length of sizes");
  for (const dim& size : wanted.items) c.require(size, relation::greater_equal, 0, "an entry of sizes");
  const std::string_view policy = string_attr(c, "keep_aspect_ratio_policy");
  // The specification scales the cropped region, and runtimes the whole axis.
  const bool cropped = string_attr(c, "coordinate_transformation_mode") == "tf_crop_and_resize";
  if (by_sizes && !policy.empty() && policy != "stretch") {
    keep_aspect_ratio(dims, axes, wanted.items, policy == "not_larger");
  } else if (by_scales && !cropped) {
    for (size_t i = 0; i < axes.size(); ++i) dims.set(axes[i], scaled(c, dims[axes[i]], cell_at(scales, i)));
  } else {
    for (size_t i = 0; i < axes.size(); ++i) dims.set(axes[i], by_sizes ? wanted.items[i] : dim());
  }
  c.set_shape(0, dims);
}

constexpr void infer_resize(rule_context& c) { resize(c, c.input(2), c.input(3)); }
constexpr void infer_resize_by_scales(rule_context& c) { resize(c, c.input(1), type::none()); }

constexpr void infer_upsample_by_attribute(rule_context& c) {
  const auto stated = c.attr("scales").as<float_list>();
  double scales[limits::rank]{};
  for (size_t i = 0; i < stated.size(); ++i) scales[i] = stated[i];
  resize(c, type::tensor(f32, {stated.size()}).with_float_values({scales, stated.size()}), type::none());
}

constexpr void infer_upsample_image(rule_context& c) {
  const double scales[] = {1, 1, c.attr("height_scale").as<double>(), c.attr("width_scale").as<double>()};
  resize(c, type::tensor(f32, {4}).with_float_values(scales), type::none());
}

}  // namespace opsig::onnx::detail
