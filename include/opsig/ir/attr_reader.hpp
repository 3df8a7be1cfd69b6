// Reads one attribute of a node whose op is known while the program compiles.
#pragma once

#include <opsig/ir/adapter.hpp>
#include <opsig/ir/attr_types.hpp>
#include <opsig/ir/declared_attrs.hpp>
#include <opsig/ir/named_field.hpp>

namespace opsig::detail {

template <class Attr>
constexpr std::string_view name_in(const Attr& attr OPSIG_DETAIL_VIEWED) {
  if constexpr (requires { attr.first; })
    return attr.first;
  else
    return attr.name;
}
template <class Attr>
constexpr const auto& value_in(const Attr& attr OPSIG_DETAIL_VIEWED) {
  if constexpr (requires { attr.second; })
    return attr.second;
  else
    return attr.value;
}

// Whether a view of an attribute stays valid after the adapter's range of them is gone.
template <class Node, class Range = decltype(adapter_of<Node>::attrs(std::declval<const Node&>())),
          class Attr = decltype(*std::begin(std::declval<Range&>())),
          class Value = std::remove_cvref_t<decltype(value_in(std::declval<Attr>()))>>
inline constexpr bool attrs_last =
    std::is_same_v<Value, attr_view> ||
    (std::is_same_v<Value, attribute> && std::is_lvalue_reference_v<Attr> && std::is_trivially_destructible_v<Range>);

// The same for what `attr_at` gives when it is asked for a T.
template <class Stored, class T>
constexpr bool stored_lasts() {
  using plain = std::remove_cvref_t<Stored>;
  constexpr bool in_node = std::is_lvalue_reference_v<Stored>;
  if constexpr (std::is_same_v<plain, attr_view> || std::is_same_v<plain, T>)
    return true;
  else if constexpr (is_optional_value<plain>)
    return stored_lasts<std::conditional_t<in_node, const typename plain::value_type&, typename plain::value_type>,
                        T>();
  else if constexpr (std::is_same_v<T, std::string_view>)
    return in_node || std::is_pointer_v<plain>;
  else
    return in_node && std::is_same_v<plain, attribute>;
}

// The type that an accessor gives: the user's own if the attribute was declared with one, and else that of its kind.
template <class Declared, attr_kind Kind>
struct accessor_types : attr_types<Declared> {};
template <class Item, attr_kind Kind>
struct accessor_types<list<Item>, Kind> : attr_types<list<Item>, std::vector<Item>> {};
template <attr_kind Kind>
struct accessor_types<void, Kind> : types_of_kind<Kind> {};

template <class Range, class Vector>
concept has_items_of = std::is_same_v<Vector, std::vector<typename Range::value_type>>;

// One attribute of an op as an accessor gives it: as a view, or if `Owning`, as a copy.
template <class Op, size_t Index, bool Owning>
struct attr_reading {
  static constexpr attr_kind kind = signature_of<Op>.attrs()[Index].kind();
  static constexpr bool is_optional = signature_of<Op>.attrs()[Index].is_optional();
  using types = accessor_types<declared_type<Op, Index>, kind>;
  using plain = std::conditional_t<Owning, typename types::owner, typename types::view>;
  using type = std::conditional_t<is_optional, std::optional<plain>, plain>;

  static constexpr type from_value(attr_view value) {
    if constexpr (std::is_void_v<declared_type<Op, Index>>)
      return read_attr<kind, Owning>(value);
    else
      return value.as<plain>();
  }

  static constexpr type left_out() {
    constexpr attr_view fallback = signature_of<Op>.attrs()[Index].default_value();
    if constexpr (is_optional) {
      return type();
    } else if constexpr (std::is_scalar_v<plain>) {
      constexpr plain folded = from_value(fallback);
      return folded;
    } else {
      return from_value(fallback);
    }
  }

  // `stored` is what `attr_at<Asked>` gave.
  template <class Asked, class Stored>
  static constexpr type from_stored(const Stored& stored) {
    constexpr bool is_asked_type = std::is_same_v<Asked, typename types::view>;
    constexpr bool is_string = std::is_same_v<Asked, std::string_view> && std::is_convertible_v<Stored, Asked>;
    if constexpr (is_attr_value<Stored>) {
      if (!stored) return left_out();
      return from_value(stored);
    } else if constexpr (is_asked_type && (casts_to<Stored, plain> || is_string)) {
      return static_cast<plain>(stored);
    } else if constexpr (is_optional_value<Stored>) {
      if (!stored.has_value()) return left_out();
      return from_stored<Asked>(*stored);
    } else if constexpr (has_items_of<Stored, plain>) {
      return plain(stored.begin(), stored.end());
    } else {
      return from_value(attribute_from<Asked>(stored));
    }
  }
};

template <class Op, size_t Index, fixed_string Name, class Node>
constexpr auto attr_by_name(const Node& node) {
  constexpr bool owning = !attrs_last<Node>;
  using reading = attr_reading<Op, Index, owning>;
  for (const auto& attr : adapter<Node>::attrs(node)) {
    if (name_in(attr) != Name.view()) continue;
    const std::conditional_t<owning, attribute, attr_view> value = value_in(attr);
    if (value) return reading::from_value(value);
  }
  return reading::left_out();
}

template <class Node, class T>
concept gives_by_index = mentions_attr_at<Node> && stores_attr<Node, T>;

template <class Op, size_t Index, class Asked, class Node>
constexpr auto attr_by_index(const Node& node) {
  constexpr bool owning = !stored_lasts<stored_attr_type<Asked, Node>, Asked>();
  return attr_reading<Op, Index, owning>::template from_stored<Asked>(stored_attr<Asked>(node, Index));
}

template <class Op, size_t Index, fixed_string Name, class Node>
constexpr auto attr_of_node(const Node& node) {
  constexpr attr_kind kind = signature_of<Op>.attrs()[Index].kind();
  using of_kind = attr_view_type<kind>;
  using declared = typename accessor_types<declared_type<Op, Index>, kind>::view;
  if constexpr (gives_by_index<Node, declared>) {
    return attr_by_index<Op, Index, declared>(node);
  } else if constexpr (gives_by_index<Node, of_kind>) {
    return attr_by_index<Op, Index, of_kind>(node);
  } else if constexpr (gives_attrs<Node>) {
    return attr_by_name<Op, Index, Name>(node);
  } else {
    if constexpr (adapter_serves<Node>) check<sentence(unreadable_attr(signature_of<Op>, Index))>();
    return any_value();
  }
}

}  // namespace opsig::detail
