// Constants in rewrites: making one from numbers, reading one as an attribute, and comparing one with a literal.
#pragma once

#include <bit>
#include <opsig/type/attribute_conversion.hpp>
#include <opsig/type/natural_type.hpp>
#include <opsig/type/tensor_size.hpp>

namespace opsig::detail::rewriting {

struct float_format {
  int fraction_bits;
  int exponent_bits;
};

// Of f16, bf16 and f32.
constexpr float_format format_of(const dtype& element) {
  if (element == dsl::f16) return {10, 5};
  return element == dsl::bf16 ? float_format{7, 8} : float_format{23, 8};
}

// The bits of the nearest number of that format, with ties to even.
constexpr uint64_t narrowed_bits(double number, float_format to) {
  constexpr int wide_fraction = 52;
  constexpr int wide_bias = 1023;
  const uint64_t wide = bits_of(number);
  const uint64_t sign = wide >> 63U << (to.fraction_bits + to.exponent_bits);
  const uint64_t infinity = ((uint64_t{1} << to.exponent_bits) - 1) << to.fraction_bits;
  const uint64_t fraction = wide & ((uint64_t{1} << wide_fraction) - 1);
  const int exponent = static_cast<int>(wide >> wide_fraction & 0x7ffU) - wide_bias;
  if (exponent > wide_bias) return sign | infinity | (fraction == 0 ? 0 : uint64_t{1} << (to.fraction_bits - 1));

  const int least_exponent = 2 - (1 << (to.exponent_bits - 1));
  const int below_normal = exponent < least_exponent ? least_exponent - exponent : 0;
  const int dropped = wide_fraction - to.fraction_bits + below_normal;
  if (dropped > wide_fraction + 1) return sign;
  const uint64_t digits = fraction | uint64_t{1} << wide_fraction;
  const uint64_t rounded = (digits + (uint64_t{1} << (dropped - 1)) - 1 + (digits >> dropped & 1U)) >> dropped;
  // The leading digit carries into the exponent.
  const uint64_t bits = (static_cast<uint64_t>(exponent + below_normal - least_exponent) << to.fraction_bits) + rounded;
  return sign | (bits < infinity ? bits : infinity);
}

constexpr double widened(uint64_t bits, float_format from) {
  const uint64_t unit = uint64_t{1} << from.fraction_bits;
  const uint64_t all_ones = (uint64_t{1} << from.exponent_bits) - 1;
  const uint64_t exponent = bits >> from.fraction_bits & all_ones;
  const uint64_t sign = bits >> (from.fraction_bits + from.exponent_bits) << 63U;
  if (exponent == all_ones)
    return double_of(sign | uint64_t{0x7ff} << 52U | (bits % unit) << (52 - from.fraction_bits));
  const uint64_t scale =
      1023 + (exponent == 0 ? 1 : exponent) - all_ones / 2 - static_cast<uint64_t>(from.fraction_bits);
  return static_cast<double>(bits % unit + (exponent == 0 ? 0 : unit)) * double_of(sign | scale << 52U);
}

constexpr bool can_spell(const dtype& element) {
  if (element.is_float()) return element.bits() >= 16;
  return element == dsl::boolean || (element.is_integer() && element.bits() >= 8);
}

constexpr size_t width_of(const dtype& element) {
  return element == dsl::boolean ? 1 : static_cast<size_t>(element.bits()) / 8;
}

// Whether the type has every element, as a number.
constexpr bool has_all_numbers(const type& t) {
  if (!t.has_values()) return false;
  if (!t.element().is_float()) return t.values().is_static();
  for (size_t i = 0; i != t.value_count(); ++i)
    if (t.float_value(i) != t.float_value(i)) return false;
  return true;
}

// The data of a tensor whose type has all its elements.
constexpr text bytes_of(const type& known) {
  const dtype element = known.element();
  const size_t width = width_of(element);
  text bytes;
  for (size_t i = 0; i != known.value_count(); ++i) {
    auto bits = static_cast<uint64_t>(known.value(i).value_or(0));
    if (element == dsl::f64)
      bits = bits_of(known.float_value(i));
    else if (element.is_float())
      bits = narrowed_bits(known.float_value(i), format_of(element));
    char item[8]{};
    store(item, bits, width);
    bytes << std::string_view(item, width);
  }
  return bytes;
}

// Whether a constant of this type could show its elements, and does not.
constexpr bool hides_few_elements(const type& t) {
  return !t.has_values() && t.element_count().value_or(INT64_MAX) <= int64_t{limits::values} && can_spell(t.element());
}

// Its type, with the elements of its data if they are few.
constexpr type type_with_elements(const tensor& content) {
  const dtype element = content.type.element();
  if (!hides_few_elements(content.type) || content.data.empty() || !data_fits(content)) return content.type;
  const size_t width = width_of(element);
  shape integers;
  buffer<double, 8> floats;
  for (size_t at = 0; at != content.data.size(); at += width) {
    const int64_t number = load_signed(content.data.data() + at, width);
    const uint64_t bits = static_cast<uint64_t>(number) & (UINT64_MAX >> (64 - 8 * width));
    if (element.is_float())
      floats.push_back(element == dsl::f64 ? double_of(bits) : widened(bits, format_of(element)));
    else
      integers.push_back(element.category() == dtype_class::signed_int ? dim(number) : dim(bits));
  }
  return element.is_float() ? content.type.with_float_values(floats) : content.type.with_values(integers);
}

// With the elements that its element type can really hold.
constexpr type rounded_to_element(const type& known) {
  if (!known.element().is_float() || known.element() == dsl::f64) return known;
  const float_format format = format_of(known.element());
  buffer<double, 8> numbers;
  for (size_t i = 0; i != known.value_count(); ++i)
    numbers.push_back(widened(narrowed_bits(known.float_value(i), format), format));
  return known.with_float_values(numbers);
}

// A float that is a whole number serves an integer type.
constexpr attribute as_whole_number(attr_view value) {
  const double number = value.as<double>();
  const bool is_whole =
      number > -0x1p53 && number < 0x1p53 && number == static_cast<double>(static_cast<int64_t>(number));
  return value.kind() == attr_kind::floating && is_whole ? attribute(static_cast<int64_t>(number)) : attribute(value);
}

// A scalar or a vector with those elements; unknown if the element type cannot hold them.
constexpr type constant_type(attr_view value, const dtype& element) {
  if (value.kind() == attr_kind::type) return value.as<type>();
  if (element == dsl::boolean && value.kind() == attr_kind::integer)
    return natural_type(attribute(value.as<int64_t>() != 0), element);
  const type natural = natural_type(element.is_integer() ? as_whole_number(value) : attribute(value), element);
  const bool fits = natural.has_values() && can_spell(natural.element()) && (!element || natural.element() == element);
  return fits ? rounded_to_element(natural) : type();
}

constexpr double number_at(const type& known, size_t i) {
  return known.element().is_float() ? known.float_value(i) : static_cast<double>(known.value(i).value());
}

// A fraction stands for its nearest float of that type, or of f32. An exporter may be off by one place in the last
// digit.
constexpr bool stands_for(double literal, double found, const dtype& element) {
  if (literal == found) return true;
  if (!element.is_float() || as_whole_number(attribute(literal)).kind() == attr_kind::integer) return false;
  const float_format format = format_of(element);
  return narrowed_bits(literal, format) - narrowed_bits(found, format) + 1 <= 2;
}

constexpr bool has_element(const type& known, size_t i, attr_view wanted) {
  if (wanted.kind() == attr_kind::floating || known.element().is_float())
    return stands_for(wanted.as<double>(), number_at(known, i), known.element());
  return known.value(i) == (wanted.kind() == attr_kind::boolean ? int64_t{wanted.as<bool>()} : wanted.as<int64_t>());
}

// A number is every element, and a list is all of them in order. The shape does not matter.
constexpr bool has_elements(const type& known, attr_view literal) {
  if (!has_all_numbers(known) || (is_list(literal.kind()) && literal.size() != known.value_count())) return false;
  for (size_t i = 0; i != known.value_count(); ++i) {
    attribute wanted = literal;
    if (literal.kind() == attr_kind::integers) wanted = literal.as<list<int64_t>>()[i];
    if (literal.kind() == attr_kind::floats) wanted = literal.as<list<double>>()[i];
    if (literal.kind() == attr_kind::booleans) wanted = literal.as<list<bool>>()[i];
    if (!has_element(known, i, wanted)) return false;
  }
  return true;
}

// Its only element, or the list of all, as an attribute of that kind; unset if it is not that.
constexpr attribute elements_as(const type& known, attr_kind kind) {
  const bool is_float = known.element().is_float();
  if (!has_all_numbers(known) || (!is_list(kind) && known.value_count() != 1)) return {};
  if (kind == attr_kind::floating) return number_at(known, 0);
  if (kind == attr_kind::integer && !is_float) return known.value(0).value();
  if (kind == attr_kind::boolean && known.element() == dsl::boolean) return known.value(0) != 0;
  if (kind != attr_kind::floats && (kind != attr_kind::integers || is_float)) return {};
  buffer<int64_t, 8> integers;
  buffer<double, 8> floats;
  for (size_t i = 0; i != known.value_count(); ++i) {
    integers.push_back(known.value(i).value_or(0));
    floats.push_back(number_at(known, i));
  }
  if (kind == attr_kind::floats) return array_view<double>(floats);
  return array_view<int64_t>(integers);
}

// An integer equals the float that it serves as, and a float the f32 that a file keeps it as.
constexpr bool is_same_value(attr_view a, attr_view b) {
  if (a == b) return true;
  if (is_list(a.kind()) && is_list(b.kind()) && a.size() == 0 && b.size() == 0) return true;
  const bool are_floats = converts(a.kind(), attr_kind::floating) && converts(b.kind(), attr_kind::floating) &&
                          (a.kind() == attr_kind::floating || b.kind() == attr_kind::floating);
  if (!are_floats) return a && b && serves_as(a, b.kind()) && converted(a, b.kind()) == b;
  const auto as_f32 = [](attr_view value) {
    return widened(narrowed_bits(value.as<double>(), format_of(dsl::f32)), format_of(dsl::f32));
  };
  return as_f32(a) == b.as<double>() || as_f32(b) == a.as<double>() || a.as<double>() == b.as<double>();
}

}  // namespace opsig::detail::rewriting
