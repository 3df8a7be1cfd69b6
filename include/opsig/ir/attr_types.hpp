// The C++ type of each kind of attribute: a view, and a form that owns its data.
#pragma once

#include <opsig/type/attribute.hpp>
#include <optional>
#include <string>
#include <vector>

namespace opsig::detail {

template <class View, class Owner = View>
struct attr_types {
  using view = View;
  using owner = Owner;
};

template <attr_kind Kind>
struct types_of_kind : attr_types<list<typename types_of_kind<item_kind(Kind)>::view>,
                                  std::vector<typename types_of_kind<item_kind(Kind)>::owner>> {};
template <>
struct types_of_kind<attr_kind::unset> : attr_types<attr_view, attribute> {};
template <>
struct types_of_kind<attr_kind::boolean> : attr_types<bool> {};
template <>
struct types_of_kind<attr_kind::integer> : attr_types<int64_t> {};
template <>
struct types_of_kind<attr_kind::floating> : attr_types<double> {};
template <>
struct types_of_kind<attr_kind::string> : attr_types<std::string_view, std::string> {};
template <>
struct types_of_kind<attr_kind::dtype> : attr_types<dtype> {};
template <>
struct types_of_kind<attr_kind::type> : attr_types<type> {};
template <>
struct types_of_kind<attr_kind::bytes> : attr_types<bytes, std::string> {};
template <>
struct types_of_kind<attr_kind::tensor> : attr_types<tensor, attribute> {};
template <>
struct types_of_kind<attr_kind::map> : attr_types<attr_map, attribute> {};

template <attr_kind Kind>
using attr_view_type = typename types_of_kind<Kind>::view;
template <attr_kind Kind>
using attr_owner_type = typename types_of_kind<Kind>::owner;

template <attr_kind Kind>
constexpr attr_owner_type<Kind> to_owner(const attr_view_type<Kind>& value) {
  if constexpr (is_list(Kind)) {
    attr_owner_type<Kind> items;
    items.reserve(value.size());
    for (const auto& item : value) items.push_back(to_owner<item_kind(Kind)>(item));
    return items;
  } else if constexpr (Kind == attr_kind::bytes) {
    return std::string(value.data);
  } else {
    return attr_owner_type<Kind>(value);
  }
}

template <attr_kind Kind>
constexpr attribute from_owner(const attr_owner_type<Kind>& value) {
  if constexpr (Kind == attr_kind::byte_strings || Kind == attr_kind::tensors || Kind == attr_kind::maps) {
    const std::vector<attribute> items(value.begin(), value.end());
    return attribute::list_of(Kind, items);
  } else if constexpr (Kind == attr_kind::bytes) {
    return bytes{value};
  } else {
    return value;
  }
}

// Reads a value that serves as `Kind`.
template <attr_kind Kind, bool Owning>
constexpr auto read_attr(attr_view value) {
  if constexpr (Owning)
    return to_owner<Kind>(value.as<attr_view_type<Kind>>());
  else
    return value.as<attr_view_type<Kind>>();
}

}  // namespace opsig::detail
