// A user's node read as a known op: its fields by name, with real types and defaults applied.
#pragma once

#include <opsig/ir/attr_reader.hpp>
#include <opsig/ir/maybe.hpp>
#include <opsig/ir/node_call.hpp>
#include <opsig/ir/placement.hpp>

namespace opsig::inline v2 {
namespace detail {

// The values, regions or successors of a variadic field. `Range` is what the adapter gives, a reference or not.
template <class Range, class Item>
class item_range : public indexed<item_range<Range, Item>> {
 public:
  using value_type = Item;

  constexpr item_range(Range all, item_span span) : all_(static_cast<Range&&>(all)), span_(span) {}
  [[nodiscard]] constexpr size_t size() const { return span_.count; }
  constexpr Item operator[](size_t i) const { return all_[span_.first + i]; }

 private:
  Range all_;
  item_span span_;
};

template <class Op>
inline constexpr fixed_string<name_of<Op>.size() + 1> name_chars{name_of<Op>};

template <class Op, class Node>
constexpr size_t id_in_nodes() {
  if constexpr (names_registry<Node>)
    return adapter_of<Node>::registry::template id_of<Op>;
  else
    return op_view::no_id;
}

}  // namespace detail

// A view of a node as a call of `Op`, whose fields are read by name. Valid while the node is. The node must pass
// opsig::verify, at least in the number of its operands and results.
template <class Op, class Node>
class typed_node {
  using ir = detail::adapter_of<Node>;

 public:
  // The op's type.
  using op = Op;

  // A view of no node.
  constexpr typed_node() = default;
  // Unchecked; opsig::cast and opsig::dyn_cast check.
  constexpr explicit typed_node(detail::node_ref<Node> node) : node_(node) {}

  // The node itself, or its handle.
  [[nodiscard]] constexpr std::conditional_t<detail::is_handle<Node>, Node, Node&> node() const { return stored(); }

  // These give the values of a field: one for a required field, what reads like a std::optional for an optional one,
  // and a range for a variadic one.
  template <fixed_string Name>
  [[nodiscard]] constexpr auto input() const {
    return items<field_kind::input, Name, detail::value_of<Node>>(ir::operands(stored()));
  }
  template <fixed_string Name>
  [[nodiscard]] constexpr auto output() const {
    return items<field_kind::output, Name, detail::value_of<Node>>(ir::results(stored()));
  }
  template <fixed_string Name>
  [[nodiscard]] constexpr auto region() const {
    return items<field_kind::region, Name, detail::region_of<Node>>(ir::regions(stored()));
  }
  template <fixed_string Name>
  [[nodiscard]] constexpr auto successor() const {
    if constexpr (detail::has_successors<Node>) {
      return items<field_kind::successor, Name, detail::successor_of<Node>>(ir::successors(stored()));
    } else {
      detail::check<detail::successors_mistake<Node>(name_of<Op>)>();
      return detail::any_value();
    }
  }

  // The node's value or else the default, as its declared enum or other type of the user's, or else as bool, int64_t,
  // double, std::string_view, list<T> and so on.
  // It is a std::optional where the attribute is optional and has no default.
  template <fixed_string Name>
  [[nodiscard]] constexpr auto attr() const {
    constexpr size_t index = detail::field_index<Op, field_kind::attribute, Name>;
    if constexpr (index == detail::no_field)
      return detail::any_value();
    else
      return detail::attr_of_node<Op, index, Name>(stored());
  }

 private:
  [[nodiscard]] constexpr auto& stored() const {
    if constexpr (detail::is_handle<Node>)
      return node_;
    else
      return *node_;
  }

  template <field_kind Kind, size_t Index>
  [[nodiscard]] constexpr detail::item_span span_among([[maybe_unused]] size_t total) const {
    constexpr detail::field_place place(detail::fields_of<Op>(Kind), Index);
    if constexpr (place.is_fixed()) {
      return {Index, 1};
    } else {
      if constexpr (detail::keeps_groups<Kind, Node>)
        if (const auto& sizes = detail::groups_of<Kind>(stored()); std::size(sizes) > Index)
          return place.in_groups(sizes);
      // An output's count may come from an expression, which only the engine can work out.
      if constexpr (Kind == field_kind::output && place.shares_with_variadic) {
        inference ignored;
        const detail::node_call<std::remove_cv_t<Node>> args(stored());
        const detail::group_sizes sizes = detail::infer_with_groups(op_view(ir::op(stored())), args.get(), ignored);
        if (sizes.size() > Index) return place.in_groups(sizes);
      }
      return place.among(total);
    }
  }

  template <field_kind Kind, fixed_string Name, class Item, class Range>
  [[nodiscard]] constexpr auto items(Range&& all) const {
    constexpr size_t index = detail::field_index<Op, Kind, Name>;
    if constexpr (index == detail::no_field) {
      return detail::any_value();
    } else {
      constexpr arity how = detail::fields_of<Op>(Kind)[index].arity();
      const detail::item_span span = span_among<Kind, index>(std::size(all));
      if constexpr (how == arity::required) {
        return Item(all[span.first]);
      } else if constexpr (how == arity::variadic) {
        return detail::item_range<Range, Item>(static_cast<Range&&>(all), span);
      } else {
        if (span.count == 0) return detail::maybe<Item>();
        const Item item = all[span.first];
        if constexpr (std::is_pointer_v<Item>)
          if (item == nullptr) return detail::maybe<Item>();
        return detail::maybe<Item>(item, !detail::type_of_value<Node>(item).is_none());
      }
    }
  }

  detail::node_ref<Node> node_{};
};

// Whether the node's op has the name and version of `Op`. A pointer to a node serves too, and may be null.
template <class Op, class Node>
[[nodiscard]] constexpr bool isa(const Node& node) {
  if constexpr (std::is_pointer_v<Node> && !detail::is_adapted<Node>) {
    return node != nullptr && isa<Op>(*node);
  } else if constexpr (!detail::adapter_serves<Node>) {
    return false;
  } else if constexpr (constexpr size_t id = detail::id_in_nodes<Op, Node>(); id != op_view::no_id) {
    return op_view(adapter<Node>::op(node)).id() == id;
  } else {
    constexpr int since = signature_of<Op>.since();
    op_view op = adapter<Node>::op(node);  // GCC 12 would copy a const one to the stack
    return op.name() == detail::name_chars<Op>.view() && op.since() == since;
  }
}

// The typed_node, in what reads like a std::optional.
template <class Op, class NodeOrPointer>
[[nodiscard]] constexpr auto dyn_cast(NodeOrPointer&& node) {
  using plain = std::remove_cvref_t<NodeOrPointer>;
  if constexpr (std::is_pointer_v<plain> && !detail::is_adapted<plain>) {
    return node != nullptr ? dyn_cast<Op>(*node) : decltype(dyn_cast<Op>(*node))();
  } else {
    static_assert(std::is_lvalue_reference_v<NodeOrPointer> || detail::is_handle<plain>,
                  "opsig: this node is a temporary; if it is a handle, set is_handle in its adapter");
    using typed =
        typed_node<Op, std::conditional_t<detail::is_handle<plain>, plain, std::remove_reference_t<NodeOrPointer>>>;
    return detail::maybe<typed>(typed(detail::refer_to(node)), isa<Op>(node));
  }
}

// For a node that is known to be an `Op`. Any other stops the program with a message.
template <class Op, class NodeOrPointer>
[[nodiscard]] constexpr auto cast(NodeOrPointer&& node) {
  const auto typed = dyn_cast<Op>(static_cast<NodeOrPointer&&>(node));
  if (!typed) [[unlikely]]
    detail::misuse(
        to_text("cast of a node that is not ", name_of<Op>, '@', signature_of<Op>.since(), '\0').view().data());
  return *typed;
}

}  // namespace opsig::inline v2
