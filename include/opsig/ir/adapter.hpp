// How opsig reads and makes the nodes of a user's IR. It includes no declarations.
#pragma once

#include <concepts>
#include <iterator>
#include <opsig/base/compile_error.hpp>
#include <opsig/ir/node_parts.hpp>
#include <opsig/ir/stored_attr.hpp>
#include <opsig/registry/compiled_part.hpp>

namespace opsig::inline v2 {

// Tells opsig how to read and change the user's nodes. Specialise it beside the node type, with static members.
// A range of values has size() and operator[].
//
// To read (ir_node):
//   using value                  a cheap handle of an operand or result
//   op(node)                     its op_view
//   operands(node)               a range of values
//   results(node)                a range of values
//   attrs(node)                  a range of named_attr, or of pairs of a name and what converts to an attribute
//   or attr_at<T>(node, index)   one attribute as a T, or as what stands for one; it need not be a template
//   type_of(value)               its opsig::type, by reference or by value; type::none() for one that is left out
// To infer in place (mutable_ir_node):
//   set_type(value, type)
// To build (buildable_ir_node):
//   using graph                  where new nodes go
//   create(graph&, node_parts)   the new node, by reference or pointer, or by value if it is a handle
// Where the IR has them:
//   where(node)                  its opsig::location
//   input_groups(node), output_groups(node), region_groups(node)   as in opsig::call
//   using region, regions(node), arguments(region), yields(region) a handle, a range of them, and ranges of values
//   using successor, successors(node), arguments(successor)        a handle of a block, those branched to, its values
//   has_property(value, name)    a bool or a truth, for the inputs that need a property
//   absent()                     the value of a skipped operand; a null pointer needs no mention
//   erase_orphan(graph&, node), is_used(node)                      to take back the nested calls of one that fails
//   nodes(region)                the nodes of a region, or pointers to them, in order; for infer_graph
//   name(node)                   its name in messages
//   callee(node)                 the region of the function that it calls, as an optional or a pointer
//   is_handle = true             the node is a small value to copy, not an object to point at
//   using registry               the constant registry of all ids in nodes, for a fast `isa` and enums in attr_at
// To rewrite:
//   nodes(graph), yields(graph)  its nodes in order, or pointers to them, and the values that it gives
//   set_operand(node, position, value)
//   set_body(graph&, nodes, yields)    the same from now on; also for a region
//   constant(value), create_constant(graph&, tensor, location), name_of(value), set_name(value, name)   if it can
template <class Node>
struct adapter {
  // The library's own.
  using unspecialised = void;
};

namespace detail {

struct optional_members {
  int attr_at;
  int erase_orphan;
  int has_property;
};
// In this class a name is ambiguous if the adapter has it too, in whatever form. Nothing can derive from a final one.
template <class Adapter>
struct member_probe : Adapter, optional_members {};
template <class Adapter>
  requires std::is_final_v<Adapter>
struct member_probe<Adapter> {};

template <class Node>
concept mentions_attr_at = !requires { &member_probe<adapter_of<Node>>::attr_at; };
template <class Node>
concept mentions_erase_orphan = !requires { &member_probe<adapter_of<Node>>::erase_orphan; };
template <class Node>
concept mentions_has_property = !requires { &member_probe<adapter_of<Node>>::has_property; };

template <class Range, class Item>
concept range_of = requires(Range range) {
  { std::size(range) } -> std::convertible_to<size_t>;
  { range[size_t{}] } -> std::convertible_to<Item>;
};

template <class Range>
concept attr_range = requires(Range range) {
  { *std::begin(range) } -> std::convertible_to<const named_attr&>;
} || requires(Range range) {
  { (*std::begin(range)).first } -> std::convertible_to<std::string_view>;
  { (*std::begin(range)).second } -> std::convertible_to<attribute>;
};

template <class Node>
concept is_adapted = !requires { typename adapter_of<Node>::unspecialised; };
template <class Node>
concept names_value = requires { typename value_of<Node>; } && std::semiregular<value_of<Node>>;
template <class Node>
concept gives_op = requires(const Node& node) {
  { adapter_of<Node>::op(node) } -> std::convertible_to<op_view>;
};
template <class Node>
concept gives_operands = requires(const Node& node) {
  { adapter_of<Node>::operands(node) } -> range_of<value_of<Node>>;
};
template <class Node>
concept gives_results = requires(const Node& node) {
  { adapter_of<Node>::results(node) } -> range_of<value_of<Node>>;
};
template <class Node>
concept gives_attrs = requires(const Node& node) {
  { adapter_of<Node>::attrs(node) } -> attr_range;
};
template <class Node>
concept gives_types = requires(const value_of<Node>& value) {
  { adapter_of<Node>::type_of(value) } -> std::convertible_to<type>;
};
template <class Node>
concept gives_regions = requires(const Node& node, const region_of<Node>& region) {
  { adapter_of<Node>::regions(node) } -> range_of<region_of<Node>>;
  { adapter_of<Node>::arguments(region) } -> range_of<value_of<Node>>;
  { adapter_of<Node>::yields(region) } -> range_of<value_of<Node>>;
};
template <class Node>
concept gives_successors =
    std::semiregular<successor_of<Node>> && requires(const Node& node, const successor_of<Node>& block) {
      { adapter_of<Node>::successors(node) } -> range_of<successor_of<Node>>;
      { adapter_of<Node>::arguments(block) } -> range_of<value_of<Node>>;
    };
template <class Answer>
concept bool_or_truth =
    std::same_as<std::remove_cvref_t<Answer>, bool> || std::same_as<std::remove_cvref_t<Answer>, truth>;
template <class Node>
concept gives_properties = requires(const value_of<Node>& value, std::string_view name) {
  { adapter_of<Node>::has_property(value, name) } -> bool_or_truth;
};
template <class Node>
concept sets_types = requires(const value_of<Node>& value, const type& t) { adapter_of<Node>::set_type(value, t); };
template <class Node>
concept gives_attrs_by_index = mentions_attr_at<Node> && stores_attrs<Node>;
template <class Node>
concept erases_orphans = requires(graph_of<Node>& graph, Node& node) {
  adapter_of<Node>::erase_orphan(graph, node);
  { adapter_of<Node>::is_used(node) } -> std::convertible_to<bool>;
};

template <class Made, class Node>
concept new_node =
    std::same_as<Made, Node&> || std::same_as<Made, Node*> || (std::same_as<Made, Node> && is_handle<Node>);
template <class Node>
concept creates_nodes = requires(typename adapter_of<Node>::graph& graph, const node_parts<Node>& parts) {
  { adapter_of<Node>::create(graph, parts) } -> new_node<Node>;
};

}  // namespace detail

// The adapter has what is needed to read and verify a node.
template <class Node>
concept ir_node =
    detail::is_adapted<Node> && detail::names_value<Node> && detail::gives_op<Node> && detail::gives_operands<Node> &&
    detail::gives_results<Node> && (detail::gives_attrs<Node> || detail::gives_attrs_by_index<Node>) &&
    detail::gives_types<Node> && (!detail::has_regions<Node> || detail::gives_regions<Node>) &&
    (!detail::has_successors<Node> || detail::gives_successors<Node>);
// It can also set types, for inference in place.
template <class Node>
concept mutable_ir_node = ir_node<Node> && detail::sets_types<Node>;
// It can also create nodes, for a builder.
template <class Node>
concept buildable_ir_node = ir_node<Node> && detail::creates_nodes<Node>;

namespace detail {

enum class adapter_use : uint8_t { read, update, build };

// A final adapter seems to mention every optional member.
template <class Node>
constexpr bool is_misshapen(bool is_mentioned, bool is_usable) {
  return is_mentioned && !is_usable && !std::is_final_v<adapter_of<Node>>;
}

// The first member that the adapter lacks or has in another form, as the user should write it.
template <class Node>
constexpr std::string_view missing_member(adapter_use use) {
  if (!names_value<Node>) return "'using value = ...', a handle that can be copied and default-constructed";
  if (!gives_op<Node>) return "'static opsig::op_view op(const node&)'";
  if (!gives_operands<Node>) return "'static ... operands(const node&)', giving values through size() and operator[]";
  if (!gives_results<Node>) return "'static ... results(const node&)', giving values through size() and operator[]";
  if (is_misshapen<Node>(mentions_attr_at<Node>, gives_attrs_by_index<Node>))
    return "'template <class T> static T attr_at(const node&, size_t index)', or one that gives an opsig::attribute";
  if (!gives_attrs<Node> && !gives_attrs_by_index<Node>)
    return "'static ... attrs(const node&)', giving a range of opsig::named_attr or of pairs of name and attribute";
  if (!gives_types<Node>) return "'static const opsig::type& type_of(value)'";
  if (has_regions<Node> && !gives_regions<Node>)
    return "'regions(const node&)', 'arguments(region)' and 'yields(region)', since it names a region type";
  if (has_successors<Node> && !gives_successors<Node>)
    return "'successors(const node&)' and 'arguments(successor)', since it names a successor type, a copyable handle";
  if (is_misshapen<Node>(mentions_has_property<Node>, gives_properties<Node>))
    return "'static bool has_property(value, std::string_view name)', which may also give an opsig::truth";
  if (use == adapter_use::update && !sets_types<Node>)
    return "'static void set_type(value, const opsig::type&)' to infer in place";
  if (use == adapter_use::build && !creates_nodes<Node>)
    return "'using graph = ...' and 'static node& create(graph&, const opsig::node_parts<node>&)' to build nodes";
  if (use == adapter_use::build && is_misshapen<Node>(mentions_erase_orphan<Node>, erases_orphans<Node>))
    return "'static void erase_orphan(graph&, node&)' and 'static bool is_used(const node&)' to erase nodes";
  return "";
}

template <class Node>
constexpr sentence adapter_mistake(adapter_use use) {
  if (!is_adapted<Node>)
    return sentence("the type ", named(type_name<Node>()), " has no adapter; specialise opsig::adapter for it");
  if (missing_member<Node>(use).empty()) return {};
  return sentence("the adapter of ", named(type_name<Node>()), " needs ", missing_member<Node>(use));
}

// For a use of an op that has successors.
template <class Node>
constexpr sentence successors_mistake(std::string_view op) {
  if (has_successors<Node>) return {};
  return sentence(op, ": it branches, so the adapter of ", named(type_name<std::remove_cv_t<Node>>()),
                  " needs 'using successor = ...', 'successors(const node&)' and 'arguments(successor)'");
}

// Whether the adapter serves this use. If not, it stops compilation with one sentence.
template <class Node, adapter_use Use = adapter_use::read>
inline constexpr bool adapter_serves = [] {
  constexpr sentence mistake = adapter_mistake<std::remove_cv_t<Node>>(Use);
  return check<mistake>() && mistake.size == 0;
}();

}  // namespace detail
}  // namespace opsig::inline v2
