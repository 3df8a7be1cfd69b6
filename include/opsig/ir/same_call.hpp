// Whether two nodes are the same call, however each of them spells it.
#pragma once

#include <opsig/ir/verify.hpp>

namespace opsig::inline v2 {
namespace detail {

// A node's call without the choices that do not change its meaning.
template <class Node>
struct canonical_call {
  constexpr explicit canonical_call(const Node& node) : op(adapter<Node>::op(node)) {
    const node_call<Node> seen(node);
    const call& args = seen.get();
    attrs = attrs_in_order(op, args.attrs);
    add_operands(node, args);
    add_results(args);
    if constexpr (has_regions<Node>) {
      add_all(regions, adapter<Node>::regions(node));
      add_groups(field_kind::region, args.region_groups);
    }
    if constexpr (has_successors<Node>) add_all(successors, adapter<Node>::successors(node));
  }

  op_view op;
  attr_list attrs;
  buffer<value_of<Node>, 8> operands;  // without the skipped ones
  buffer<type, 2> results;             // unknown where inference gives them
  buffer<region_of<Node>, 2> regions;
  buffer<successor_of<Node>, 2> successors;
  buffer<uint32_t, 16> positions;  // which fields all those belong to

 private:
  static constexpr uint32_t next_list = UINT32_MAX;

  template <class Items, class Range>
  static constexpr void add_all(Items& items, Range&& range) {
    for (size_t i = 0; i != std::size(range); ++i) items.push_back(range[i]);
  }
  [[nodiscard]] constexpr field_table fields_of_kind(field_kind kind) const {
    return signature_access::record(op).fields(kind);
  }
  constexpr void add_groups(field_kind kind, array_view<uint32_t> groups) {
    positions.push_back(next_list);
    if (!groups_go_without_saying(fields_of_kind(kind), groups)) add_all(positions, groups);
  }
  // Notes the input of each operand, so that skipping one and leaving it out come to the same.
  constexpr void add_operands(const Node& node, const call& args) {
    const field_table inputs = fields_of_kind(field_kind::input);
    layout starts;
    const bool placed = place_items(inputs, args.input_groups, args.inputs.size(), starts);
    auto&& values = adapter<Node>::operands(node);
    uint32_t input = 0;
    for (uint32_t i = 0; i != args.inputs.size(); ++i) {
      while (placed && starts[input + 1] <= i) ++input;
      if (placed && inputs[input].arity() == arity::optional && args.inputs[i].is_none()) continue;
      operands.push_back(values[i]);
      positions.push_back(placed ? input : i);
    }
    if (!placed) add_groups(field_kind::input, args.input_groups);
  }
  constexpr void add_results(const call& args) {
    const auto declared = declared_results(op, args);
    for (size_t i = 0; i != declared.size(); ++i) results.push_back(declared[i] ? args.results[i] : unknown_type);
    add_groups(field_kind::output, args.output_groups);
  }
};

template <class Node>
constexpr sentence comparison_mistake() {
  if (!std::equality_comparable<value_of<Node>>)
    return sentence("to compare calls, the values of ", named(type_name<Node>()), " need operator==");
  if (has_regions<Node> && !std::equality_comparable<region_of<Node>>)
    return sentence("to compare calls, the regions of ", named(type_name<Node>()), " need operator==");
  if (has_successors<Node> && !std::equality_comparable<successor_of<Node>>)
    return sentence("to compare calls, the successors of ", named(type_name<Node>()), " need operator==");
  return {};
}

template <class Node>
constexpr bool can_compare_calls() {
  if constexpr (adapter_serves<Node>) {
    constexpr sentence mistake = comparison_mistake<Node>();
    return check<mistake>() && mistake.size == 0;
  } else {
    return false;
  }
}

}  // namespace detail

// Whether two nodes apply one op to the same operands, attributes, regions and successors, and declare the same
// results. An attribute counts by its value as the declared kind, or else by its default. Whether one node may replace
// the other also depends on the op's effects, which this does not ask.
template <class Node>
[[nodiscard]] constexpr bool same_call(const Node& a, const Node& b) {
  if constexpr (detail::can_compare_calls<Node>()) {
    if (op_view(adapter<Node>::op(a)) != op_view(adapter<Node>::op(b))) return false;
    const detail::canonical_call<Node> x(a);
    const detail::canonical_call<Node> y(b);
    if constexpr (detail::has_regions<Node>)
      if (x.regions != y.regions) return false;
    if constexpr (detail::has_successors<Node>)
      if (x.successors != y.successors) return false;
    return x.operands == y.operands && x.positions == y.positions && x.attrs == y.attrs && x.results == y.results;
  } else {
    return false;
  }
}

}  // namespace opsig::inline v2
