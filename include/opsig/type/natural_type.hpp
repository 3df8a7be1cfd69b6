// The type of a constant that is given as an attribute's value.
#pragma once

#include <opsig/type/attribute.hpp>

namespace opsig::detail {

constexpr bool holds_integer(const dtype& element, int64_t value) {
  const int bits = element.bits();
  if (element.category() == dtype_class::unsigned_int) return value >= 0 && (bits == 64 || value >> bits == 0);
  return element.is_integer() && (value >> (bits - 1) == 0 || value >> (bits - 1) == -1);
}

// Numbers take the declared element type where it can hold them.
constexpr dtype element_of_numbers(attr_view value, attr_kind item, const dtype& declared) {
  if (item == attr_kind::boolean) return dsl::boolean;
  if (declared.is_float()) return declared;
  if (item == attr_kind::floating) return dsl::f64;
  bool fits = declared.is_integer() && holds_integer(declared, value.as<int64_t>());
  for (const int64_t number : value.as<list<int64_t>>()) fits = fits && holds_integer(declared, number);
  return fits ? declared : dsl::i64;
}

// Unknown for a kind of attribute that is no tensor.
constexpr type natural_type(attr_view value, const dtype& declared) {
  if (value.kind() == attr_kind::tensor) return value.as<tensor>().type;
  if (value.kind() == attr_kind::type) return value.as<type>();
  const bool listed = is_list(value.kind());
  const attr_kind item = listed ? item_kind(value.kind()) : value.kind();
  shape dims;
  if (listed) dims.push_back(value.size());
  if (item == attr_kind::string) return type::tensor(dsl::string, dims);
  if (item != attr_kind::boolean && item != attr_kind::integer && item != attr_kind::floating) return {};
  type sized = type::tensor(element_of_numbers(value, item, declared), dims);
  if (value.size() > limits::values) return sized;
  shape integers;
  buffer<double, 8> floats;
  for (size_t i = 0; i < (listed ? value.size() : 1); ++i) {
    if (sized.element().is_float())
      floats.push_back(listed ? value.as<list<double>>()[i] : value.as<double>());
    else if (item == attr_kind::boolean)
      integers.push_back((listed ? value.as<list<bool>>()[i] : value.as<bool>()) ? 1 : 0);
    else
      integers.push_back(listed ? value.as<list<int64_t>>()[i] : value.as<int64_t>());
  }
  if (sized.element().is_float()) return sized.with_float_values(floats);
  return sized.with_values(integers);
}

}  // namespace opsig::detail
