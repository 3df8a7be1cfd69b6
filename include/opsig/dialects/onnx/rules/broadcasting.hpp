// The two ways in which a binary op matches its operands' shapes.
#pragma once

#include <opsig/dialects/onnx/common.hpp>

namespace opsig::onnx::detail {

// Before version 7 only the second operand broadcasts, only on request, and from `axis` on if that is given.
constexpr void check_legacy_broadcast(rule_context& c) {
  const type& a = c.input(0);
  const type& b = c.input(1);
  if (!a.has_rank() || !b.has_rank()) return;
  if (!flag(c, "broadcast")) {
    c.same(b.shape(), a.shape(), "without broadcast, the second operand's shape");
    return;
  }
  const bool placed = c.find_attr("axis") && b.element_count() != 1;
  const size_t end = placed ? c.axis(int_attr(c, "axis"), a.rank()) + b.rank() : a.rank();
  if (end > a.rank()) return c.fail(b, " does not fit into ", a, " at axis ", int_attr(c, "axis"));
  require_into(c, b, a.shape().slice(0, end), "the second operand");
}

constexpr void legacy_broadcast(op_def& op) {
  op.optional_attr<int>("axis").attr("broadcast", 0).verify(check_legacy_broadcast);
}
constexpr void drop_legacy_broadcast(op_def& op) { op.without_rules().with(drop_attrs, "axis", "broadcast"); }

constexpr void binary(op_def& op, const dtype_set& elements) {
  op.type_var("T", elements).input("A", "T[...]").input("B", "T[...]").output("C", "T[...]");
}
constexpr void legacy_binary(op_def& op, const dtype_set& elements) {
  op.type_var("T", elements).input("A", "T[*S]").input("B", "T").output("C", "T[*S]").with(legacy_broadcast);
}

}  // namespace opsig::onnx::detail
