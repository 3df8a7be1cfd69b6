// What If, Loop, Scan and SequenceMap pass to their subgraphs, which must be known before a subgraph can be inferred.
#pragma once

#include <opsig/dialects/onnx/rules/conditions.hpp>

namespace opsig::onnx::detail {

constexpr void enter_branch(rule_context& c) {
  const dim cond = scalar_of(c.input("cond"));
  if (!cond.is_constant()) return;
  const bool is_taken = (cond != 0) == (c.entry().name() == "then_branch");
  c.entry().set_runs(is_taken ? truth::yes : truth::no);
}

constexpr void enter_loop(rule_context& c) {
  region_entry& body = c.entry();
  // Runtimes pass the counter and the condition as [1] to a body that asks for that.
  const auto single = [&](size_t position, const dtype& element) {
    if (body.stated(position).rank() == 1) return type::tensor(element, {1});
    return type::tensor(element, {});
  };
  body.pass(single(0, i64));
  body.carry(single(1, boolean).with_values({1}), 0);
  const type_range initial = c.inputs("v_initial");
  for (size_t i = 0; i < initial.size(); ++i) body.carry(initial[i], 1 + i);

  const bool starts = c.input("cond").is_none() || scalar_of(c.input("cond")) == 1;
  const bool has_trips =
      c.input("M").is_none() || c.decide(scalar_of(c.input("M")), relation::greater, 0) == truth::yes;
  if (starts && has_trips) body.set_runs(truth::yes);
}

// A bad axis is for the op's other rule to report.
constexpr type slice_along(const type& whole, int64_t axis) {
  const auto rank = static_cast<int64_t>(whole.rank());
  if (axis < -rank || axis >= rank) return type::unranked(whole.element());
  shape dims = whole.shape();
  dims.erase(static_cast<size_t>(axis < 0 ? axis + rank : axis));
  return whole.with_shape(dims);
}

// In version 8 every operand has a batch axis first.
constexpr void enter_scan(rule_context& c) {
  const type_range operands = c.inputs("initial_state_and_scan_inputs");
  const size_t states = operands.size() - (std::min)(c.attr("num_scan_inputs").as<size_t>(), operands.size());
  const auto axes = c.find_attr("scan_input_axes").as<int_list>();
  for (size_t i = 0; i < operands.size(); ++i) {
    type item = operands[i];
    if (c.op().since() == 8) item = slice_along(item, 0);
    if (i < states)
      c.entry().carry(item, i);
    else
      c.entry().pass(slice_along(item, axes[i - states]));
  }
}

constexpr type item_or_whole(const type& operand) {
  if (operand.kind() == type_kind::seq) return operand.param(0);
  return operand;
}

constexpr void enter_sequence_map(rule_context& c) {
  for (const type& operand : c.inputs()) c.entry().pass(item_or_whole(operand));
}

}  // namespace opsig::onnx::detail
