// What the inference of a whole graph asks of an adapter, beyond what one node needs.
#pragma once

#include <opsig/ir/verify.hpp>

namespace opsig::detail {

// The type of the nodes in a range of nodes or of pointers to them.
template <class Nodes>
using node_type_in = std::remove_cvref_t<decltype(node_in(*std::begin(std::declval<Nodes&>())))>;

template <class Node>
concept lists_nodes = requires(const region_of<Node>& region) { adapter_of<Node>::nodes(region); };
template <class Node>
concept has_callees = requires(const Node& node) { adapter_of<Node>::callee(node); };
template <class Node>
concept has_node_names = requires(const Node& node) {
  { adapter_of<Node>::name(node) } -> std::convertible_to<std::string_view>;
};

// The answer of `callee` is false for a node that calls no function. Otherwise it is the region, or points to it.
template <class Node, class Callee>
constexpr region_of<Node> region_in(const Callee& callee) {
  if constexpr (std::is_convertible_v<const Callee&, region_of<Node>>)
    return callee;
  else
    return *callee;
}

template <class Node>
constexpr sentence graph_adapter_mistake() {
  const auto needs = [](std::string_view what) {
    return sentence("the adapter of ", named(type_name<Node>()), " needs ", what);
  };
  if (has_regions<Node> && !lists_nodes<Node>)
    return needs("'static ... nodes(region)', giving the nodes of a region in order, to infer a graph");
  if (has_callees<Node> && !has_regions<Node>) return needs("'using region = ...', since its 'callee' gives one");
  if (has_callees<Node> && !std::equality_comparable<region_of<Node>>)
    return needs("a region type with operator==, so that a function that calls itself is recognised");
  return {};
}

// Whether the adapter serves. If not, it stops compilation with one sentence.
template <class Node>
inline constexpr bool adapter_serves_graphs = [] {
  if constexpr (adapter_serves<Node, adapter_use::update>) {
    constexpr sentence mistake = graph_adapter_mistake<Node>();
    return check<mistake>() && mistake.size == 0;
  } else {
    return false;
  }
}();

template <class Node, class Values>
constexpr buffer<type, 4> types_of_values(Values&& values) {
  buffer<type, 4> types;
  for (size_t i = 0; i != std::size(values); ++i) types.push_back(type_of_value<Node>(values[i]));
  return types;
}

}  // namespace opsig::detail
