#include "region_arguments.hpp"

#include <algorithm>

namespace opsig::onnx_tool {
namespace {

attr_view attribute_named(const call& use, std::string_view name) {
  const auto* found = std::ranges::find(use.attrs, name, &named_attr::name);
  return found == use.attrs.end() ? attr_view() : found->value.view();
}

/// A bad axis is for the op to report.
type without_axis(const type& whole, std::int64_t axis) {
  const auto rank = static_cast<std::int64_t>(whole.rank());
  if (axis < -rank || axis >= rank) {
    return type::unranked(whole.element());
  }
  shape dims = whole.shape();
  dims.erase(static_cast<std::size_t>(axis < 0 ? axis + rank : axis));
  return whole.with_shape(dims);
}

region_arguments of_if(const call& use, std::string_view region) {
  const dim condition = use.inputs[0].value_count() == 1 ? use.inputs[0].value(0) : dim();
  return {.types = {}, .never_runs = condition.is_constant() && (condition != 0) != (region == "then_branch")};
}

region_arguments of_loop(const call& use, std::span<const type> declared) {
  // Runtimes pass the counter and the condition as [1] to a body that asks for that.
  const auto single = [&](std::size_t position, const dtype& element) {
    const bool listed = position < declared.size() && declared[position].rank() == 1;
    return type::tensor(element, listed ? shape{1} : shape{});
  };
  region_arguments result{{single(0, dsl::i64), single(1, dsl::boolean).with_values({1})}, 1, 1};
  for (const type& initial : use.inputs.slice(2)) {
    result.types.push_back(initial);
    ++result.carried;
  }
  return result;
}

region_arguments of_scan(const signature& op, const call& use) {
  const bool batched = op.since() < 9;
  const type_range operands = use.inputs.slice(batched ? 1 : 0);
  const auto scanned = attribute_named(use, "num_scan_inputs").as<std::size_t>();
  const auto axes = attribute_named(use, "scan_input_axes").as<list<std::int64_t>>();
  region_arguments result{{}, 0, operands.size() - std::min(scanned, operands.size())};
  for (std::size_t i = 0; i < operands.size(); ++i) {
    const type item = batched ? without_axis(operands[i], 0) : operands[i];
    result.types.push_back(i < result.carried ? item : without_axis(item, axes[i - result.carried]));
  }
  return result;
}

region_arguments of_sequence_map(const call& use) {
  region_arguments result;
  for (const type& operand : use.inputs) {
    result.types.push_back(operand.kind() == type_kind::seq ? operand.param(0) : operand);
  }
  return result;
}

region_arguments of_flex_attention(const call& use, std::span<const type> declared) {
  const type& query = use.inputs[0];
  const shape scores{query.dim(0), query.dim(1), query.dim(2), use.inputs[1].dim(2)};
  return {{type::tensor(declared.empty() ? dtype() : declared[0].element(), scores)}};
}

}  // namespace

region_arguments arguments_of(const signature& op, const call& use, std::string_view region,
                              std::span<const type> declared) {
  const std::string_view name = op.name();
  if (name == "onnx.If") {
    return of_if(use, region);
  }
  if (name == "onnx.Loop") {
    return of_loop(use, declared);
  }
  if (name == "onnx.Scan") {
    return of_scan(op, use);
  }
  if (name == "onnx.SequenceMap") {
    return of_sequence_map(use);
  }
  if (name == "onnx.preview.FlexAttention") {
    return of_flex_attention(use, declared);
  }
  return {{declared.begin(), declared.end()}};
}

}  // namespace opsig::onnx_tool
