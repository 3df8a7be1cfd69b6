// Attributes that an IR keeps by position, and that its adapter hands over one at a time through `attr_at`.
#pragma once

#include <opsig/ir/attr_dispatch.hpp>

namespace opsig::detail {

// What `attr_at<T>(node, index)` gives, or else `attr_at(node, index)`.
struct not_stored {};

template <class T, class Node>
constexpr decltype(auto) stored_attr([[maybe_unused]] const Node& node, [[maybe_unused]] size_t index) {
  using ir = adapter_of<Node>;
  if constexpr (requires { ir::template attr_at<T>(node, index); })
    return ir::template attr_at<T>(node, index);
  else if constexpr (requires { ir::attr_at(node, index); })
    return ir::attr_at(node, index);
  else
    return not_stored();
}

template <class T, class Node>
using stored_attr_type = decltype(stored_attr<T>(std::declval<const Node&>(), 0));

template <class Stored>
concept is_attr_value = std::is_same_v<Stored, attribute> || std::is_same_v<Stored, attr_view>;
template <class Stored>
concept is_optional_value = requires(const Stored& stored) {
  stored.has_value();
  *stored;
};
template <class T>
concept integer_or_enum = std::is_integral_v<T> || std::is_enum_v<T>;

// Whether a static_cast makes a T of it: any number for a float, and an integer for a bool or an enum.
template <class Stored, class T>
concept casts_to =
    std::is_same_v<Stored, T> || (std::is_floating_point_v<T> && std::is_arithmetic_v<Stored>) ||
    (integer_or_enum<T> && std::is_integral_v<Stored>) || (std::is_integral_v<T> && std::is_enum_v<Stored>);

template <class Stored, class T>
constexpr bool can_stand_for() {
  if constexpr (is_attr_value<Stored> || casts_to<Stored, T>)
    return true;
  else if constexpr (is_optional_value<Stored>)
    return can_stand_for<std::remove_cvref_t<decltype(*std::declval<const Stored&>())>, T>();
  else
    return converts(attr_kind_of<Stored>, attr_kind_of<T>);
}

template <class Node, class T>
concept stores_attr = can_stand_for<std::remove_cvref_t<stored_attr_type<T, Node>>, T>();

template <class Node, class... Types>
constexpr bool stores_any_of(attr_type_list<Types...> /*candidates*/) {
  return (stores_attr<Node, Types> || ...);
}

// Stands for the user's enums, which an adapter may serve alone.
enum class some_enum {};

template <class Node>
concept stores_attrs = stores_attr<Node, int64_t> || stores_any_of<Node>(plain_attr_types()) ||
                       requires(const Node& node) { adapter_of<Node>::template attr_at<some_enum>(node, 0); };

// Unset where the node leaves it out.
template <class T, class Stored>
constexpr attribute attribute_from(const Stored& stored) {
  if constexpr (casts_to<Stored, T>) {
    return static_cast<T>(stored);
  } else if constexpr (is_optional_value<Stored>) {
    if (!stored.has_value()) return {};
    return attribute_from<T>(*stored);
  } else {
    return stored;
  }
}

// False if the adapter cannot give an attribute of this field's kind.
template <class Node>
constexpr bool read_stored_attr(const Node& node, const op_view& op, const attr_field& field, attribute& out) {
  return visit_attr_type<Node>(op, field, [&]<class T>(std::type_identity<T>) {
    if constexpr (stores_attr<Node, T>) out = attribute_from<T>(stored_attr<T>(node, field.index()));
    return stores_attr<Node, T>;
  });
}

OPSIG_DETAIL_COLD constexpr diagnostic unreadable_attr(const signature& op, size_t index) {
  const attr_field field = op.attrs()[index];
  text advice = to_text("attr_at in the adapter gives no ", kind_name(field.kind()).view());
  if (field.kind() == attr_kind::string || field.kind() == attr_kind::strings)
    advice << "; to be asked for an enum, the adapter must name a registry that has the op";
  return diagnostic(errc::attribute_kind, advice).in_op(op.name()).in_field(field_kind::attribute, field.name());
}

}  // namespace opsig::detail
