// Where a tensor's elements are stored, and reading them from the file's bytes on demand.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <opsig/onnx/decode/wire.hpp>
#include <opsig/onnx/proto.hpp>
#include <optional>
#include <span>

namespace opsig::inline v2::onnx::detail::models::wire {

enum class number_form : std::uint8_t { unread, signed_int, unsigned_int, truth, f16, bf16, f32, f64 };

struct layout {
  unsigned bits = 0;  ///< 0 for a string
  number_form form = number_form::unread;
  proto::data_field field = proto::data_field::int32s;  ///< holds the elements, unless they are raw
};

/// Indexed by TensorProto.DataType.
inline constexpr auto layouts = [] {
  using enum number_form;
  using enum proto::data_field;
  return std::to_array<layout>({
      {},
      {32, f32, floats},
      {8, unsigned_int},
      {8, signed_int},
      {16, unsigned_int},
      {16, signed_int},
      {32, signed_int},
      {64, signed_int, int64s},
      {0, unread, strings},
      {8, truth},
      {16, f16},
      {64, f64, doubles},
      {32, unsigned_int, uint64s},
      {64, unsigned_int, uint64s},
      {64, unread, floats},
      {128, unread, doubles},
      {16, bf16},
      {8},
      {8},
      {8},
      {8},
      {4},
      {4},
      {4},
      {8},
      {2},
      {2},
  });
}();

/// Null for a number that is no element type.
inline const layout* layout_of(const proto::tensor& stored) {
  const auto code = static_cast<std::size_t>(stored.element);
  return code != 0 && code < layouts.size() ? &layouts[code] : nullptr;
}

/// Nothing for a negative dimension, and the largest i64 for an overflow.
inline std::optional<std::uint64_t> element_count(std::span<const std::int64_t> dims) {
  std::int64_t count = 1;
  for (const std::int64_t size : dims) {
    if (size < 0) {
      return std::nullopt;
    }
    if (OPSIG_DETAIL_MUL_OVERFLOWS(count, size, count)) {
      count = INT64_MAX;
    }
  }
  return static_cast<std::uint64_t>(count);
}

/// Of one item of a typed field; 0 where that varies.
constexpr std::size_t width_of(proto::data_field field) {
  if (field == proto::data_field::floats) {
    return 4;
  }
  return field == proto::data_field::doubles ? 8 : 0;
}

/// Calls `visit` with the bytes of each occurrence of a typed field.
template <class Visit>
void each_run(const proto::tensor& stored, proto::data_field field, const Visit& visit) {
  const auto number = static_cast<std::uint32_t>(field);
  const std::size_t width = width_of(field);
  const std::uint32_t fixed = width == 4 ? fixed32(number) : fixed64(number);
  const std::uint32_t unpacked = width == 0 ? varint(number) : fixed;
  for (const std::string_view piece : stored.encoding) {
    for (reader from(piece); from.next();) {
      if (from.key() == sized(number) || (from.key() == unpacked && field != proto::data_field::strings)) {
        visit(from.get_items());
      } else {
        from.skip();
      }
    }
  }
}

/// Whether the data is as long as `count` elements. Raw data comes first, as in runtimes.
inline bool holds(const proto::tensor& stored, const layout& how, std::uint64_t count) {
  if (count > std::uint64_t{1} << 40) {
    return false;
  }
  const std::uint64_t bytes = (count * how.bits + 7) / 8;
  if (!stored.raw.empty()) {
    return stored.raw.size() == bytes;
  }
  // Counting varints means reading them, so a long run only gives bounds.
  constexpr std::size_t longest_counted = 4096;
  constexpr std::size_t longest_varint = 10;
  const std::size_t width = width_of(how.field);
  std::uint64_t least = 0;
  std::uint64_t doubt = 0;
  each_run(stored, how.field, [&](std::string_view run) {
    if (how.field == proto::data_field::strings) {
      ++least;
    } else if (width != 0) {
      least += run.size();
    } else if (run.size() <= longest_counted) {
      least += static_cast<std::uint64_t>(std::ranges::count_if(run, [](char byte) { return (byte & 0x80) == 0; }));
    } else {
      least += run.size() / longest_varint;
      doubt += run.size() - run.size() / longest_varint;
    }
  });
  // Elements of under a byte are packed one byte to an item.
  const bool counts_bytes = width != 0 || (how.bits != 0 && how.bits < 8);
  const std::uint64_t needed = counts_bytes ? bytes : count;
  return least <= needed && needed <= least + doubt;
}

/// Calls `visit` with the bits of each element. They are whole bytes, and the tensor `holds` them.
template <class Visit>
void each_element(const proto::tensor& stored, const layout& how, const Visit& visit) {
  const std::size_t width = stored.raw.empty() ? width_of(how.field) : how.bits / 8;
  const auto split = [&](std::string_view run) {
    for (reader items(run); !items.empty();) {
      visit(width == 0 ? items.get_varint() : items.get_fixed(width));
    }
  };
  if (stored.raw.empty()) {
    each_run(stored, how.field, split);
  } else {
    split(stored.raw);
  }
}

struct entry {
  std::string_view key;
  std::optional<std::string_view> value;
};

/// A StringStringEntryProto.
inline entry read_entry(std::string_view bytes) {
  entry result;
  for (reader from(bytes); from.next();) {
    if (from.key() == sized(1)) {
      result.key = from.get_bytes();
    } else if (from.key() == sized(2)) {
      result.value = from.get_bytes();
    } else {
      from.skip();
    }
  }
  return result;
}

}  // namespace opsig::inline v2::onnx::detail::models::wire
