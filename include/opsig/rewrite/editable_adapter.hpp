// The members that an adapter needs for rewrites, beside those to read and to build:
//
//   nodes(graph), yields(graph)            its nodes in order, or pointers to them; the values that it gives
//   set_operand(node&, position, value)
//   set_body(graph&, nodes, yields)        its nodes from now on, as an array_view of pointers or handles, and its
//   yields nodes(region), set_body(region, ...)   the same for a region, if it has regions
//
// Where the IR has them:
//
//   constant(value)                                the tensor of a constant, as an opsig::attribute, or else unset
//   create_constant(graph&, tensor, location)      a node whose one result is that constant
//   name_of(value), set_name(value, name)          so that a result keeps its name, and messages have it
#pragma once

#include <opsig/graph/graph_adapter.hpp>

namespace opsig::detail::rewriting {

template <class Node, class Block>
concept edits_block = requires(Block block, array_view<node_ref<Node>> nodes, array_view<value_of<Node>> yields) {
  std::begin(adapter<Node>::nodes(block));
  { adapter<Node>::yields(block) } -> range_of<value_of<Node>>;
  adapter<Node>::set_body(block, nodes, yields);
};
template <class Node>
concept sets_operands =
    requires(Node& node, const value_of<Node>& value) { adapter<Node>::set_operand(node, size_t{}, value); };
template <class Node>
concept hashes_values = requires(const value_of<Node>& value) {
  std::hash<value_of<Node>>()(value);
  value == value;
};
// Whether its attributes can be read where they are.
template <class Node, class Attrs = decltype(adapter<Node>::attrs(std::declval<const Node&>()))>
concept lasts_in_place = std::is_convertible_v<Attrs, array_view<named_attr>> &&
                         (std::is_lvalue_reference_v<Attrs> || std::is_trivially_copyable_v<Attrs>);
template <class Node>
concept lends_attrs = gives_attrs<Node> && lasts_in_place<Node>;
template <class Node>
concept creates_constants = requires(graph_of<Node>& graph, const tensor& content) {
  adapter<Node>::create_constant(graph, content, location());
};

template <class Node>
constexpr std::string_view missing_for_rewrites() {
  if (!edits_block<Node, graph_of<Node>&>)
    return "'nodes(graph&)', 'yields(graph&)' and 'set_body(graph&, opsig::array_view<node*>, "
           "opsig::array_view<value>)'";
  if (has_regions<Node> && !edits_block<Node, region_of<Node>>)
    return "'nodes(region)' and 'set_body(region, opsig::array_view<node*>, opsig::array_view<value>)'";
  if (!sets_operands<Node>) return "'static void set_operand(node&, size_t position, value)'";
  return hashes_values<Node> ? "" : "values that have == and a std::hash";
}

// If not, it stops compilation with one sentence.
template <class Node>
consteval bool adapter_rewrites() {
  if constexpr (!adapter_serves<Node, adapter_use::build>) {
    return false;
  } else {
    constexpr std::string_view missing = missing_for_rewrites<Node>();
    if constexpr (!missing.empty())
      check<sentence("the adapter of ", named(type_name<Node>()), " needs ", missing, " for rewrites")>();
    return missing.empty();
  }
}

}  // namespace opsig::detail::rewriting
