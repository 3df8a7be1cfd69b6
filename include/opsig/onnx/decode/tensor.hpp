// TensorProto: the type always, the elements only when there are few.
#pragma once

#include <bit>
#include <cmath>
#include <limits>
#include <opsig/onnx/decode/store.hpp>
#include <opsig/onnx/decode/tensor_data.hpp>

namespace opsig::inline v2::onnx::detail::models::wire {

inline double from_half(std::uint64_t bits) {
  const auto exponent = static_cast<int>((bits >> 10U) & 0x1FU);
  const auto fraction = static_cast<double>(bits & 0x3FFU);
  double size = exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(fraction + 1024, exponent - 25);
  if (exponent == 0x1F) {
    size = fraction == 0 ? std::numeric_limits<double>::infinity() : std::numeric_limits<double>::quiet_NaN();
  }
  return (bits & 0x8000U) != 0 ? -size : size;
}

inline double to_real(std::uint64_t bits, number_form form) {
  switch (form) {
    case number_form::f16:
      return from_half(bits);
    case number_form::bf16:
      return std::bit_cast<float>(static_cast<std::uint32_t>(bits << 16U));
    case number_form::f32:
      return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
    default:
      return std::bit_cast<double>(bits);
  }
}

inline std::int64_t to_integer(std::uint64_t bits, const layout& how) {
  const unsigned unused = 64 - how.bits;
  switch (how.form) {
    case number_form::signed_int:
      return static_cast<std::int64_t>(bits << unused) >> unused;
    case number_form::unsigned_int:
      return static_cast<std::int64_t>(bits << unused >> unused);
    default:
      return bits != 0 ? 1 : 0;
  }
}

/// After the last piece. Data that does not fit the tensor stays unread, and the conformance pass reports it.
inline void read_elements(proto::tensor& result, store& into) {
  const layout* const how = layout_of(result);
  const std::uint64_t count = element_count(result.dims).value_or(UINT64_MAX);
  if (how == nullptr || how->form == number_form::unread || count > proto::max_read_elements || result.is_external ||
      !holds(result, *how, count)) {
    return;
  }
  const auto all = [&]<class T>(std::span<T> list, const auto& convert) {
    std::size_t filled = 0;
    each_element(result, *how, [&](std::uint64_t bits) { list[filled++] = convert(bits); });
    return list;
  };
  if (how->form >= number_form::f16) {
    result.floats = all(into.make_list<double>(count), [&](std::uint64_t bits) { return to_real(bits, how->form); });
  } else {
    result.ints = all(into.make_list<std::int64_t>(count), [&](std::uint64_t bits) { return to_integer(bits, *how); });
  }
  // A u64 may be past the range of known elements.
  result.has_elements = how->form != number_form::unsigned_int ||
                        std::ranges::none_of(result.ints, [](std::int64_t value) { return value < 0; });
}

/// Notes that a typed field has data, without reading that.
inline void note_data(reader& from, proto::tensor& result) {
  const auto field = static_cast<proto::data_field>(from.field());
  const std::string_view run = from.get_items();
  const std::size_t width = width_of(field);
  const bool is_string = field == proto::data_field::strings;
  if (run.empty() && !is_string) {
    return;
  }
  if (!is_string && (width == 0 ? (run.back() & 0x80) != 0 : run.size() % width != 0)) {
    throw protozero::invalid_length_exception();
  }
  result.filled.add(field);
}

inline void merge_tensor(std::string_view bytes, proto::tensor& result, store& into) {
  into.append(result.encoding, bytes);
  for (reader from(bytes); from.next();) {
    switch (from.key()) {
      case varint(1):
      case sized(1):
        into.append_integers(result.dims, from);
        break;
      case varint(2):
        result.element = from.get_int32();
        break;
      case sized(3):
        result.is_segment = true;
        from.skip();
        break;
      case sized(8):
        result.name = from.get_bytes();
        break;
      case sized(9):
        result.raw = from.get_bytes();
        break;
      case sized(13):
        if (const entry found = read_entry(from.get_bytes()); found.key == "location" && found.value) {
          result.location = into.keep(*found.value);
        }
        break;
      case varint(14):
        // A number that the enum lacks makes this an unknown field.
        if (const std::uint64_t where = from.get_varint(); where <= 1) {
          result.is_external = where == 1;
        }
        break;
      case fixed32(4):
      case sized(4):
      case varint(5):
      case sized(5):
      case sized(6):
      case varint(7):
      case sized(7):
      case fixed64(10):
      case sized(10):
      case varint(11):
      case sized(11):
        note_data(from, result);
        break;
      default:
        from.skip();
    }
  }
}

inline proto::tensor read_tensor(std::string_view bytes, store& into) {
  proto::tensor result;
  merge_tensor(bytes, result, into);
  read_elements(result, into);
  return result;
}

inline void merge_sparse_tensor(std::string_view bytes, proto::tensor& result, store& into) {
  into.append(result.encoding, bytes);
  proto::sparse_parts& parts = into.reopen(result.sparse);
  for (reader from(bytes); from.next();) {
    switch (from.key()) {
      case sized(1):
        merge_tensor(from.get_bytes(), into.reopen(parts.values), into);
        result.name = parts.values->name;
        result.element = parts.values->element;
        break;
      case sized(2):
        merge_tensor(from.get_bytes(), into.reopen(parts.indices), into);
        break;
      case varint(3):
      case sized(3):
        into.append_integers(result.dims, from);
        break;
      default:
        from.skip();
    }
  }
}

inline proto::tensor read_sparse_tensor(std::string_view bytes, store& into) {
  proto::tensor result;
  merge_sparse_tensor(bytes, result, into);
  return result;
}

}  // namespace opsig::inline v2::onnx::detail::models::wire
