// Whether the data of a tensor attribute can be the elements of its type.
#pragma once

#include <opsig/type/attr_view.hpp>
#include <opsig/type/compare.hpp>

namespace opsig::detail {

// Of one element. A bool takes a byte, and other elements of under eight bits are packed. 0 where opsig does not know
// the width, as for every type that is stored in blocks: a tensor's type keeps only the name of a user's element type.
constexpr int64_t stored_bits(const type& dense) {
  return dense.element() == dsl::boolean ? 8 : dense.element().bits();
}

// The number of elements is a multiple of this. It is invalid where that overflows.
constexpr dim product_of_constant_dims(const type& declared) {
  shape constants;
  for (const dim& extent : declared.shape())
    if (extent.is_constant()) constants.push_back(extent);
  return constants.product();
}

// Tries each number of elements that takes `size` bytes, of which there are several where elements are packed.
constexpr bool can_take_bytes(const type& declared, int64_t size) {
  const dim step = product_of_constant_dims(declared);
  if (!declared.is_valid() || !step.is_valid() || step == 0) return false;
  const int64_t bits = stored_bits(declared);
  if (bits == 0) return true;
  const int64_t fewest = (size - 1) * 8 / bits + 1;
  const int64_t most = size * 8 / bits;
  const dim elements = declared.element_count();
  for (int64_t count = fewest; count <= most; ++count)
    if (count % step.value() == 0 && compare(elements, relation::equal, count) != truth::no) return true;
  return false;
}

// No data at all stands for data that is elsewhere or in the type, and so fits any type.
constexpr bool data_fits(const tensor& value) {
  if (value.data.empty() || !value.type.is_tensor()) return true;
  return can_take_bytes(value.type, static_cast<int64_t>(value.data.size()));
}

// For a tensor whose data does not fit.
OPSIG_DETAIL_COLD constexpr diagnostic wrong_data_size(const tensor& value) {
  const type declared = value.type.without_values();
  const int64_t bits = stored_bits(declared);
  const dim size = ceil_div(declared.element_count() * bits, 8);
  text expected;
  if (declared.is_valid() && size.is_constant()) {
    expected << counted{static_cast<size_t>(size.value()), "byte"} << " of data for " << declared;
  } else {
    expected << "data of a size that " << declared << " can have";
  }
  const bool packed = bits % 8 != 0;
  diagnostic error(errc::attribute_value, packed ? "elements of under eight bits are packed" : "");
  return error.mismatch(expected, to_text(counted{value.data.size(), "byte"}));
}

constexpr bool can_hold_tensors(attr_kind kind) {
  return kind == attr_kind::tensor || kind == attr_kind::tensors || kind == attr_kind::map || kind == attr_kind::maps;
}

// Checks every tensor in `value`, in lists and maps too. A failure is described in `error`, without an op or a field.
OPSIG_DETAIL_NOINLINE constexpr bool check_tensor_sizes(attr_view value, diagnostic& error) {
  if (!can_hold_tensors(value.kind())) return true;
  if (value.kind() == attr_kind::tensor) {
    const auto found = value.as<tensor>();
    if (data_fits(found)) return true;
    error = wrong_data_size(found);
    return false;
  }
  const bool is_map = value.kind() == attr_kind::map;
  for (size_t i = 0; i < value.size(); ++i) {
    const attr_view item = is_map ? value.as<attr_map>()[i].value : nested_item(value, i);
    if (!check_tensor_sizes(item, error)) return false;
  }
  return true;
}

}  // namespace opsig::detail
