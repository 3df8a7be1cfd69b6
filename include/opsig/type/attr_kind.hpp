// The kinds of attribute, and the C++ types that stand for them.
#pragma once

#include <opsig/type/type.hpp>

namespace opsig::inline v2 {

// The kinds of attribute values. Those in the plural are lists.
enum class attr_kind : std::uint8_t {
  unset,
  boolean,
  integer,
  floating,
  string,
  dtype,
  type,
  bytes,
  tensor,
  map,
  // Each list is its item's kind plus 16.
  booleans = 17,
  integers,
  floats,
  strings,
  dtypes,
  types,
  byte_strings,
  tensors,
  maps,
  integer_lists = 34,
};

// Whether the values of a kind are lists.
constexpr bool is_list(attr_kind kind) { return kind >= attr_kind::booleans; }

namespace detail {

constexpr attr_kind item_kind(attr_kind list) { return static_cast<attr_kind>(static_cast<int>(list) - 16); }
constexpr attr_kind list_kind(attr_kind item) { return static_cast<attr_kind>(static_cast<int>(item) + 16); }
constexpr bool can_be_listed(attr_kind item) {
  return (item != attr_kind::unset && item <= attr_kind::map) || item == attr_kind::integers;
}

inline constexpr char attr_kind_names[][8] = {"unset", "bool", "int",   "float",  "string",
                                              "dtype", "type", "bytes", "tensor", "map"};

// An integer serves as a float and a string as bytes, in lists too.
constexpr bool converts(attr_kind found, attr_kind wanted) {
  if (found == wanted) return true;
  if (is_list(found) && is_list(wanted)) return converts(item_kind(found), item_kind(wanted));
  return (found == attr_kind::integer && wanted == attr_kind::floating) ||
         (found == attr_kind::string && wanted == attr_kind::bytes);
}

}  // namespace detail

// The kind as messages spell it, such as "int" or "list<float>".
constexpr text kind_name(attr_kind kind) {
  if (is_list(kind)) return to_text("list<", kind_name(detail::item_kind(kind)).view(), '>');
  return text(kind > attr_kind::map ? "?" : detail::attr_kind_names[static_cast<size_t>(kind)]);
}

// A bytes attribute, as opposed to a string.
struct bytes {
  // A view of the bytes.
  std::string_view data{};

  // Compares the bytes.
  friend constexpr bool operator==(const bytes&, const bytes&) = default;
};

// A tensor attribute.
struct tensor {
  // The element type and the shape.
  opsig::type type{};
  // A view of the elements in row-major order, little-endian. It is empty where they are elsewhere.
  std::string_view data{};

  // Compares the types and the bytes.
  friend constexpr bool operator==(const tensor&, const tensor&) = default;
};

class attr_map;

// Makes a C++ type of the user's an attribute of an existing kind. Specialise it beside the type, with:
//   using stored     what the attribute is read as, such as int64_t or list<int>
//   to(const T&)     the attribute: a value of that kind
//   from(stored)     the T
template <class T>
struct attr_adapter {};

namespace detail {

template <class T>
concept adapted =
    (OPSIG_DETAIL_IS_CLASS(T) || std::is_enum_v<T>) && requires { typename attr_adapter<std::remove_cv_t<T>>::stored; };

// The type that has the attr_adapter: T, or the items of a list.
template <class T>
struct adapted_part {
  using type = T;
};
template <class T>
  requires(!adapted<T> && adapted<typename T::value_type>)
struct adapted_part<T> {
  using type = typename T::value_type;
};

template <class T>
constexpr attr_kind kind_of_type() {
  if constexpr (std::is_same_v<T, bool>)
    return attr_kind::boolean;
  else if constexpr (builtin_integer<T>)
    return attr_kind::integer;
  else if constexpr (builtin_number<T>)
    return attr_kind::floating;
  else if constexpr (std::is_same_v<T, dtype>)
    return attr_kind::dtype;
  else if constexpr (std::is_same_v<T, type>)
    return attr_kind::type;
  else if constexpr (std::is_same_v<T, bytes>)
    return attr_kind::bytes;
  else if constexpr (std::is_same_v<T, tensor>)
    return attr_kind::tensor;
  else if constexpr (std::is_same_v<T, attr_map>)
    return attr_kind::map;
  else if constexpr (adapted<T>)
    return kind_of_type<typename attr_adapter<T>::stored>();
  else if constexpr (requires(const T& value, void (*take)(std::string_view)) { take(value); })
    return attr_kind::string;
  else if constexpr (std::is_array_v<T>)
    return kind_of_type<array_view<std::remove_extent_t<T>>>();
  else if constexpr (requires(const T& range) {
                       typename T::value_type;
                       range.begin();
                       range.size();
                     }) {
    constexpr attr_kind item = kind_of_type<std::remove_cv_t<typename T::value_type>>();
    return can_be_listed(item) ? list_kind(item) : attr_kind::unset;
  } else
    return attr_kind::unset;
}

}  // namespace detail

// The attribute kind that a C++ type stands for; `unset` if there is none.
template <class T>
inline constexpr attr_kind attr_kind_of = detail::kind_of_type<std::remove_cvref_t<T>>();

}  // namespace opsig::inline v2
