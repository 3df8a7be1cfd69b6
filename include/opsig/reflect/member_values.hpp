// One member of a user's struct as an attribute: its kind, its value, and reading it back without loss.
#pragma once

#include <opsig/infer/bind_attributes.hpp>
#include <opsig/type/enums.hpp>
#include <optional>
#include <utility>

namespace opsig::detail {

template <class T>
inline constexpr bool is_std_optional = false;
template <class T>
inline constexpr bool is_std_optional<std::optional<T>> = true;

template <class T>
concept char_array = std::is_bounded_array_v<T> && std::is_same_v<std::remove_extent_t<T>, char>;

template <class T>
concept list_member = !adapted<T> && is_list(attr_kind_of<T>);
// A C array or a std::array.
template <class T>
concept fixed_list = list_member<T> && (std::is_bounded_array_v<T> || requires { std::tuple_size<T>::value; });
template <class T>
concept growing_list = list_member<T> && requires(T items, typename T::value_type item) {
  items.clear();
  items.push_back(item);
};

template <class List>
struct list_item {
  using type = typename List::value_type;
};
template <class Item, size_t N>
struct list_item<Item[N]> {
  using type = Item;
};
template <class List>
using item_of = typename list_item<List>::type;

template <fixed_list List>
constexpr size_t fixed_length() {
  if constexpr (std::is_array_v<List>)
    return std::extent_v<List>;
  else
    return std::tuple_size_v<List>;
}

// Whether a T can be both made into an attribute and read back from one.
template <class T>
constexpr bool holds_attr() {
  if constexpr (attr_kind_of<T> == attr_kind::unset)
    return false;
  else if constexpr (adapted<T> || char_array<T>)
    return true;
  else if constexpr (fixed_list<T> || growing_list<T>)
    return !char_array<item_of<T>> && holds_attr<item_of<T>>();
  else if constexpr (list_member<T>)
    return std::is_same_v<T, list<item_of<T>>>;
  else
    return attr_kind_of<T> != attr_kind::string || std::is_constructible_v<T, std::string_view>;
}

// Whether a member still refers to the attribute that it was read from.
template <class T>
constexpr bool refers_to_attr() {
  if constexpr (is_std_optional<T>)
    return refers_to_attr<typename T::value_type>();
  else if constexpr (fixed_list<T> || growing_list<T>)
    return refers_to_attr<item_of<T>>();
  else
    return reads_as_view<T>();
}

// Unset for an empty std::optional.
template <class T>
constexpr attribute attribute_of_member(const T& member) {
  if constexpr (is_std_optional<T>) {
    return member ? attribute_of_member(*member) : attribute();
  } else if constexpr (char_array<T>) {
    size_t size = 0;
    while (size != sizeof member && member[size] != '\0') ++size;
    return std::string_view(member, size);
  } else {
    return member;
  }
}

template <class T>
concept narrow_integer = builtin_integer<T> && !std::is_same_v<T, bool> && sizeof(T) < sizeof(int64_t);
template <narrow_integer T>
inline constexpr int64_t least_of = narrowed<T>(INT64_MIN);
template <narrow_integer T>
inline constexpr int64_t most_of = narrowed<T>(INT64_MAX);

// Whether rounding a finite number to a float would make it infinite.
constexpr bool overflows_float(double value) {
  constexpr double halfway_past_the_largest = 0x1.ffffffp127;
  const uint64_t magnitude = bits_of(value) & ~sign_bit;
  return magnitude >= bits_of(halfway_past_the_largest) && magnitude < infinity_bits;
}

constexpr attribute item_at(attr_view items, size_t index) {
  if (items.kind() == attr_kind::integers) return items.as<list<int64_t>>()[index];
  if (items.kind() == attr_kind::floats) return items.as<list<double>>()[index];
  return nested_item(items, index);
}

template <named_enum E>
constexpr bool names_an_enumerator(std::string_view name) {
  if constexpr (flag_set<E>) return OPSIG_DETAIL_ONES(bits_of_enum(enumerator_named<E>(name))) == 1;
  for (size_t i = 0; i != decltype(enumerators<E>)::size; ++i)
    if (enumerator_name<E>(i) == name) return true;
  return false;
}

template <named_enum E>
constexpr bool names_enumerators(attr_view value) {
  if (!is_list(value.kind())) return names_an_enumerator<E>(value.as<std::string_view>());
  for (const std::string_view name : value.as<list<std::string_view>>())
    if (!names_an_enumerator<E>(name)) return false;
  return true;
}

// What a value of the right kind would have to be for a T to hold it; empty if a T does.
template <class T>
constexpr text unmet_by([[maybe_unused]] attr_view value) {
  if constexpr (named_enum<T>) {
    if (!names_enumerators<T>(value)) return text("one of ") << written_names<T>();
  } else if constexpr (adapted<T>) {
    return unmet_by<typename attr_adapter<T>::stored>(value);
  } else if constexpr (narrow_integer<T>) {
    const auto number = value.as<int64_t>();
    if (number < least_of<T> || number > most_of<T>) return to_text("in [", least_of<T>, ", ", most_of<T>, ']');
  } else if constexpr (std::is_same_v<T, float>) {
    if (overflows_float(value.as<double>())) return text("a number within the range of a float");
  } else if constexpr (char_array<T>) {
    const auto characters = value.as<std::string_view>();
    if (characters.size() >= sizeof(T)) return to_text("length in [0, ", sizeof(T) - 1, ']');
    for (const char c : characters)
      if (c == '\0') return text("a string without a NUL");
  } else if constexpr (list_member<T>) {
    if constexpr (fixed_list<T>)
      if (value.size() != fixed_length<T>()) return text("length ") << fixed_length<T>();
    for (size_t i = 0; i != value.size(); ++i)
      if (const text unmet = unmet_by<item_of<T>>(item_at(value, i)); unmet.size() != 0) return unmet;
  }
  return {};
}

template <class T>
constexpr void assign_member(T& member, attr_view value);

template <class Item>
constexpr void assign_item(Item& item, attr_view items, size_t index) {
  if (items.kind() == attr_kind::integers || items.kind() == attr_kind::floats)
    assign_member(item, item_at(items, index));
  else
    assign_member(item, nested_item(items, index));  // not a copy, as the item may be a view
}

template <class T>
constexpr T read_item(attr_view items, size_t index) {
  if constexpr (adapted<T>) {
    return items.as<list<T>>()[index];
  } else {
    T item{};
    assign_item(item, items, index);
    return item;
  }
}

// For a value that a T holds.
template <class T>
constexpr void assign_member(T& member, attr_view value) {
  if constexpr (char_array<T>) {
    const auto characters = value.as<std::string_view>();
    for (size_t i = 0; i != sizeof member; ++i) member[i] = i < characters.size() ? characters[i] : '\0';
  } else if constexpr (fixed_list<T>) {
    for (size_t i = 0; i != fixed_length<T>(); ++i) assign_item(member[i], value, i);
  } else if constexpr (growing_list<T>) {
    member.clear();
    for (size_t i = 0; i != value.size(); ++i) member.push_back(read_item<item_of<T>>(value, i));
  } else {
    member = value.as<T>();
  }
}

// A type of the user's may have no default constructor.
template <class T>
constexpr T read_value(attr_view value) {
  if constexpr (adapted<T>) {
    return value.as<T>();
  } else {
    T member{};
    assign_member(member, value);
    return member;
  }
}

template <class T>
constexpr bool check_member(std::string_view name, attr_view value, diagnostic& error) {
  if (!serves_as(value, attr_kind_of<T>)) {
    error = diagnostic(errc::attribute_kind);
    error.mismatch(kind_name(attr_kind_of<T>), kind_name(value.kind()) << ' ' << excerpt(value).view());
  } else if (const text unmet = unmet_by<T>(value); unmet.size() != 0) {
    error = diagnostic(errc::attribute_value);
    error.mismatch(unmet, excerpt(value));
  } else {
    return true;
  }
  error.in_field(field_kind::attribute, name);
  return false;
}

// Takes any value. An unset one leaves the member as it is, and so does one that it cannot hold, which `error` says.
template <class T>
constexpr bool read_member(T& member, std::string_view name, attr_view value, diagnostic& error) {
  if (!value) return true;
  if constexpr (is_std_optional<T>) {
    using held = typename T::value_type;
    if (!check_member<held>(name, value, error)) return false;
    member = read_value<held>(value);
  } else {
    if (!check_member<T>(name, value, error)) return false;
    assign_member(member, value);
  }
  return true;
}

}  // namespace opsig::detail
