// What may follow a field's name and pattern or default: constraints, counts, docs.
#pragma once

#include <opsig/signature/record.hpp>
#include <opsig/type/attribute.hpp>
#include <opsig/type/dtype_set.hpp>

namespace opsig::inline v2 {

// What may follow the name of a field. The functions in `dsl` make one.
struct field_option {
  // These are the library's own.
  detail::option_tag tag{};
  attribute value{};
};

namespace detail {
template <class T>
concept number = std::is_arithmetic_v<T> && !std::is_same_v<T, bool>;

// A bound as the attribute compares it. No integer attribute is above INT64_MAX, so SIZE_MAX means "no limit".
template <number T>
constexpr auto as_bound(T value) {
  if constexpr (std::is_floating_point_v<T>)
    return static_cast<double>(value);
  else
    return std::is_unsigned_v<T> && static_cast<int64_t>(value) < 0 ? INT64_MAX : static_cast<int64_t>(value);
}

}  // namespace detail

namespace dsl {

// These are the traits, for `.traits` and as options of an input.
inline constexpr trait pure = trait::pure;
inline constexpr trait commutative = trait::commutative;
inline constexpr trait reads = trait::reads;
inline constexpr trait writes = trait::writes;
inline constexpr trait terminator = trait::terminator;

// A description of any field.
constexpr field_option doc(std::string_view sentence) { return {detail::option_tag::doc, sentence}; }

// These bound the value of an attribute, or each item of a list. `between` includes both ends.
constexpr field_option at_least(detail::number auto bound) {
  return {detail::option_tag::at_least, detail::as_bound(bound)};
}
constexpr field_option above(detail::number auto bound) { return {detail::option_tag::above, detail::as_bound(bound)}; }
constexpr field_option at_most(detail::number auto bound) {
  return {detail::option_tag::at_most, detail::as_bound(bound)};
}
template <detail::number Least, detail::number Most>
constexpr field_option between(Least least, Most most) {
  using both = std::conditional_t<std::is_integral_v<Least> && std::is_integral_v<Most>, int64_t, double>;
  return {detail::option_tag::between,
          {static_cast<both>(detail::as_bound(least)), static_cast<both>(detail::as_bound(most))}};
}
// Bounds the size of an attribute that is a list, a string or bytes.
template <class Most>
  requires std::is_integral_v<Most>
constexpr field_option length(int64_t least, Most most) {
  return {detail::option_tag::length, {least, detail::as_bound(most)}};
}
constexpr field_option length(int64_t exactly) { return length(exactly, exactly); }
// The values that an attribute, or each item of a list, may have.
template <class... Choices>
  requires(sizeof...(Choices) > 0 && (detail::can_be_listed(attr_kind_of<Choices>) && ...))
constexpr field_option one_of(const Choices&... choices) {
  const attribute items[] = {choices...};
  const bool fractional = ((attr_kind_of<Choices> == attr_kind::floating) || ...);
  return {detail::option_tag::one_of,
          attribute::list_of(fractional ? attr_kind::floats : detail::list_kind(items[0].kind()), items)};
}
constexpr field_option one_of(const dtype_set& choices) { return {detail::option_tag::one_of, choices.members()}; }

// The least number of items of a variadic input, output or region.
constexpr field_option min_count(int64_t count) { return {detail::option_tag::min_count, count}; }

// For inputs, which also take the traits `reads` and `writes`. The call's context says whether an operand has a
// property.
constexpr field_option needs(std::string_view property) { return {detail::option_tag::needs, property}; }

// The number of results of a variadic output, as an expression.
constexpr field_option times(std::string_view expression) { return {detail::option_tag::count, expression}; }
// The output reuses the storage of that input.
constexpr field_option in_place_of(std::string_view input) { return {detail::option_tag::in_place, input}; }
// The output is another view of the storage of that input.
constexpr field_option view_of(std::string_view input) { return {detail::option_tag::view_of, input}; }
// The caller must give the type, which must fit the pattern.
inline constexpr field_option from_caller{detail::option_tag::supplied};
// What the pattern leaves open is unknown, unless the caller or a rule says more.
inline constexpr field_option partial{detail::option_tag::partial};

}  // namespace dsl
}  // namespace opsig::inline v2
