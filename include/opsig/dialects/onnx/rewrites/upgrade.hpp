// Brings each call to the version of its op that the graph's opset has, from opset 11 on.
#pragma once

#include <algorithm>
#include <array>
#include <opsig/dialects/onnx/rewrites/nodes.hpp>

namespace opsig::onnx::detail::upgrade {

struct change {
  std::string_view op;
  int version;
};

// Where the same call would mean something else, or be invalid. Each has a rule below.
inline constexpr auto changes = std::to_array<change>({
    {"onnx.Dropout", 12},         {"onnx.Hardmax", 13},
    {"onnx.LogSoftmax", 13},      {"onnx.Softmax", 13},
    {"onnx.ReduceSum", 13},       {"onnx.Resize", 13},
    {"onnx.Split", 13},           {"onnx.Squeeze", 13},
    {"onnx.Unsqueeze", 13},       {"onnx.BatchNormalization", 14},
    {"onnx.RoiAlign", 16},        {"onnx.ReduceL1", 18},
    {"onnx.ReduceL2", 18},        {"onnx.ReduceLogSum", 18},
    {"onnx.ReduceLogSumExp", 18}, {"onnx.ReduceMax", 18},
    {"onnx.ReduceMean", 18},      {"onnx.ReduceMin", 18},
    {"onnx.ReduceProd", 18},      {"onnx.ReduceSumSquare", 18},
    {"onnx.Split", 18},           {"onnx.DFT", 20},
    {"onnx.GridSample", 20},      {"onnx.GroupNormalization", 21},
});

inline constexpr int first_opset = 11;

// Whether any call of `old` is a call of the same meaning at that opset.
constexpr bool keeps_meaning(const op_view& old, int opset, const registry_view& ops) {
  const lookup oldest = ops.find(old.name(), first_opset);
  if (oldest && old.since() < oldest->since()) return false;
  return std::ranges::none_of(changes, [&](const change& next) {
    return next.op == old.name() && old.since() < next.version && next.version <= opset;
  });
}

inline int opset_of(const replacement& right) {
  const int stated = right.version_for(right.op().name());
  return stated == 0 ? opsig::detail::newest_version : stated;
}

// The op at that version. It refuses the match if the graph is older.
inline lookup step_to(replacement& right, int version) {
  if (opset_of(right) < version) right.refuse("the graph is older than opset ", version);
  return right.ops().find(right.op().name(), version);
}

inline void renumber(replacement& right) {
  const op_view old = right.op();
  if (opsig::detail::namespace_of(old.name()) != "onnx") return right.refuse("it is of another domain");
  const lookup wanted = right.ops().find(old.name(), opset_of(right));
  if (!wanted) return right.refuse(wanted.error().message().view());
  if (wanted->since() <= old.since()) return right.refuse("it is of that opset already");
  if (!keeps_meaning(old, opset_of(right), right.ops())) return right.refuse("its meaning has changed");
  right.give_call(*wanted, right.operands(), right.attrs());
}

// The old ones work on all axes from theirs on, as if the tensor were a matrix.
inline void work_on_one_axis(replacement& right) {
  const lookup wanted = step_to(right, 13);
  const nodes op(right);
  const value_id x = right.operands()[0];
  const auto axis = right.attr("axis").as<int64_t>();
  const type& known = right.type_of(x);
  const bool is_last = axis == -1 || (known.has_rank() && axis_in(axis, known.rank()) + 1 == known.rank());
  if (is_last) return right.give_call(*wanted, {x}, {{"axis", axis}});
  const value_id rows = right.add_call(wanted->name(), {op("Flatten", {x}, {{"axis", axis}})});
  const value_id sizes = op("Shape", {x});
  right.give(op.has_version(14) ? op.reshape(rows, {sizes}) : op("Reshape", {rows, sizes}));
}

// An empty tensor stood for an operand that is left out.
inline void drop_empty_operands(replacement& right) {
  replacement::values operands = right.operands();
  for (size_t i = 1; i != operands.size(); ++i)
    if (right.type_of(operands[i]).element_count() == 0) operands[i] = {};
  right.give_call(*step_to(right, 13), operands, right.attrs());
}

inline void count_parts(replacement& right) {
  const attribute count = right.input("split") ? attribute() : attribute(right.results().size());
  right.give_call(*step_to(right, 18), right.operands(), {{"axis", right.attr("axis")}, {"num_outputs", count}});
}

inline void keep_inference_mode(replacement& right) {
  if (right.results().size() != 1) return right.refuse("it is in training mode, whose results have changed");
  right.give_call(*step_to(right, 14), right.operands(), right.attrs());
}

inline attribute renamed_mode(rule_context& c) {
  const auto mode = c.attr("mode").as<std::string_view>();
  return mode.substr(mode.starts_with("bi") ? 2 : 0);
}

OPSIG_REWRITE(dropout, "upgrade.Dropout").from<Dropout_v10>().to("onnx.Dropout@12(data, f32(ratio))");
OPSIG_REWRITE(softmax, "upgrade.Softmax").from<Softmax_v11>().to(work_on_one_axis).allow_vaguer_types();
OPSIG_REWRITE(log_softmax, "upgrade.LogSoftmax").from<LogSoftmax_v11>().to(work_on_one_axis).allow_vaguer_types();
OPSIG_REWRITE(hardmax, "upgrade.Hardmax").from<Hardmax_v11>().to(work_on_one_axis).allow_vaguer_types();
OPSIG_REWRITE(resize, "upgrade.Resize")
    .from<Resize_v11>()
    .where("coordinate_transformation_mode != 'tf_half_pixel_for_nn'")
    .to(drop_empty_operands)
    .example("X: f32[2, 3], roi: f32[0], scales: f32[2]{1, 2}");
OPSIG_REWRITE(squeeze, "upgrade.Squeeze").from<Squeeze_v11>().to("onnx.Squeeze@13(data, i64(axes))");
OPSIG_REWRITE(unsqueeze, "upgrade.Unsqueeze").from<Unsqueeze_v11>().to("onnx.Unsqueeze@13(data, i64(axes))");
OPSIG_REWRITE(split, "upgrade.Split").from<Split_v11>().to("onnx.Split@13(input, i64(split), ...)");
OPSIG_REWRITE(even_split, "upgrade.Split").from<Split_v13>().to(count_parts).allow_vaguer_types();
OPSIG_REWRITE(batch_norm, "upgrade.BatchNormalization").from<BatchNormalization_v9>().to(keep_inference_mode);
OPSIG_REWRITE(roi_align, "upgrade.RoiAlign")
    .from<RoiAlign_v10>()
    .to(R"(onnx.RoiAlign@16(X, rois, batch_indices, coordinate_transformation_mode = "output_half_pixel", ...))");
OPSIG_REWRITE(dft, "upgrade.DFT")
    .from<DFT_v17>()
    .to("onnx.DFT@20(input, dft_length, i64(axis), ...)")
    .example("input: f32[B, 8, 1]");
OPSIG_REWRITE(grid_sample, "upgrade.GridSample")
    .from<GridSample_v16>()
    .compute("renamed", renamed_mode)
    .to("onnx.GridSample@20(X, grid, mode = renamed, ...)");
// Its scale and bias were for each group, and are now for each channel.
OPSIG_REWRITE(group_norm, "upgrade.GroupNormalization").from<GroupNormalization_v18>().to(R"(
    use onnx@21..
    channels = Shape(X, start = 1, end = 2)
    groups = Div(Range(i64(0), Squeeze(channels), i64(1)), Div(channels, i64(num_groups)))
    GroupNormalization@21(X, Gather(scale, groups), Gather(bias, groups), epsilon = epsilon, num_groups = num_groups))");

// The axes of a reduction were an attribute.
template <class Old, int Version>
struct axes_as_input {
  static constexpr std::string_view op = name_of<Old>;
  static constexpr rewrite_def def = rewrite_def(to_text("upgrade", op.substr(op.find('.'))))
                                         .from<Old>(first_opset)
                                         .to(to_text(op, '@', Version, "(data, i64(axes), ...)"));
};
template <class... Old>
using reductions = op_list<axes_as_input<Old, 18>...>;

OPSIG_COLLECT_REWRITES(of_changed_ops);

struct unchanged {
  static constexpr rewrite_def def = rewrite_def("upgrade.unchanged").from("_").to(renumber).allow_vaguer_types();
};

using rules = op_list<of_changed_ops, axes_as_input<ReduceSum_v11, 13>,
                      reductions<ReduceL1_v13, ReduceL2_v13, ReduceLogSum_v13, ReduceLogSumExp_v13, ReduceMax_v13,
                                 ReduceMean_v13, ReduceMin_v13, ReduceProd_v13, ReduceSumSquare_v13>,
                      unchanged>;

}  // namespace opsig::onnx::detail::upgrade
