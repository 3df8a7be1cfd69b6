// TensorProto: the type always, the elements only when there are few.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <optional>

#include "wire.hpp"

namespace opsig::onnx_tool::wire {
namespace {

enum class encoding : std::uint8_t { unread, signed_int, unsigned_int, truth, f16, bf16, f32, f64 };

struct layout {
  unsigned bits = 0;
  encoding how = encoding::unread;
};

/// Indexed by TensorProto.DataType.
constexpr auto layouts = [] {
  using enum encoding;
  return std::to_array<layout>({
      {0, unread},        {32, f32},          {8, unsigned_int}, {8, signed_int}, {16, unsigned_int}, {16, signed_int},
      {32, signed_int},   {64, signed_int},   {0, unread},       {8, truth},      {16, f16},          {64, f64},
      {32, unsigned_int}, {64, unsigned_int}, {64, unread},      {128, unread},   {16, bf16},         {8, unread},
      {8, unread},        {8, unread},        {8, unread},       {4, unread},     {4, unread},        {4, unread},
      {8, unread},        {2, unread},        {2, unread},
  });
}();

/// Nothing for a negative dimension, which the checker reports, and the largest number for an overflow.
std::optional<std::uint64_t> element_count(std::span<const std::int64_t> dims) {
  if (std::ranges::any_of(dims, [](std::int64_t dim) { return dim < 0; })) {
    return std::nullopt;
  }
  std::uint64_t count = 1;
  for (const std::int64_t dim : dims) {
    if (__builtin_mul_overflow(count, static_cast<std::uint64_t>(dim), &count)) {
      count = std::numeric_limits<std::uint64_t>::max();
    }
  }
  return count;
}

double from_half(std::uint64_t bits) {
  const auto exponent = static_cast<int>((bits >> 10U) & 0x1FU);
  const auto fraction = static_cast<double>(bits & 0x3FFU);
  double size = exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(fraction + 1024, exponent - 25);
  if (exponent == 0x1F) {
    size = fraction == 0 ? std::numeric_limits<double>::infinity() : std::numeric_limits<double>::quiet_NaN();
  }
  return (bits & 0x8000U) != 0 ? -size : size;
}

/// The bit patterns of a small tensor's elements, from whichever field holds them.
class element_bits {
 public:
  element_bits(reader from, layout form) {
    while (from.next()) {
      read_field(from, form);
    }
  }

  [[nodiscard]] std::span<const std::uint64_t> numbers() const { return numbers_; }

 private:
  // One element past the limit is enough to tell that the count is wrong.
  [[nodiscard]] bool full() const { return numbers_.size() > proto::max_read_elements; }

  void read_field(reader& from, layout form) {
    switch (full() ? 0 : from.tag_and_type()) {
      case sized(9):
        numbers_.clear();
        return split(chars(from), form.bits / 8);
      case sized(4):
        return split(chars(from), 4);
      case sized(10):
        return split(chars(from), 8);
      case fixed32(4):
        return numbers_.push_back(from.get_fixed32());
      case fixed64(10):
        return numbers_.push_back(from.get_fixed64());
      case varint(5):
      case varint(7):
      case varint(11):
        return numbers_.push_back(from.get_uint64());
      case sized(5):
      case sized(7):
      case sized(11):
        for (auto rest = from.get_packed_uint64(); !rest.empty() && !full(); rest.drop_front()) {
          numbers_.push_back(rest.front());
        }
        return;

      default:
        return from.skip();
    }
  }

  void split(std::string_view bytes, std::size_t width) {
    for (; width > 0 && bytes.size() >= width && !full(); bytes.remove_prefix(width)) {
      std::uint64_t bits = 0;
      for (std::size_t i = 0; i < width; ++i) {
        bits |= std::uint64_t{static_cast<unsigned char>(bytes[i])} << (8 * i);
      }
      numbers_.push_back(bits);
    }
  }

  std::vector<std::uint64_t> numbers_;
};

void convert(std::span<const std::uint64_t> numbers, layout form, proto::tensor& result, store& into) {
  std::vector<std::int64_t> ints;
  std::vector<double> floats;
  const unsigned unused = 64 - form.bits;
  for (const std::uint64_t bits : numbers) {
    switch (form.how) {
      case encoding::signed_int:
        into.add(ints, static_cast<std::int64_t>(bits << unused) >> unused);
        break;
      case encoding::unsigned_int:
        if (static_cast<std::int64_t>(bits << unused >> unused) < 0) {
          return;  // a u64 past the range of known elements
        }
        into.add(ints, static_cast<std::int64_t>(bits << unused >> unused));
        break;
      case encoding::truth:
        into.add(ints, bits != 0 ? 1 : 0);
        break;
      case encoding::f16:
        into.add(floats, from_half(bits));
        break;
      case encoding::bf16:
        into.add(floats, std::bit_cast<float>(static_cast<std::uint32_t>(bits << 16U)));
        break;
      case encoding::f32:
        into.add(floats, std::bit_cast<float>(static_cast<std::uint32_t>(bits)));
        break;
      default:
        into.add(floats, std::bit_cast<double>(bits));
    }
  }
  result.has_elements = true;
  result.ints = into.keep(ints);
  result.floats = into.keep(floats);
}

[[noreturn]] void wrong_size(const proto::tensor& tensor, std::uint64_t count) {
  throw decode_error(
      say("the data of tensor ", quote(tensor.name), " does not hold the ", count, " elements that its shape has"));
}

void read_elements(reader from, layout form, std::uint64_t count, proto::tensor& result, store& into) {
  const element_bits data(from, form);
  // A tensor without any data has had its weights taken out, which leaves its type as good as before.
  if (data.numbers().size() == count) {
    convert(data.numbers(), form, result, into);
  } else if (!data.numbers().empty()) {
    wrong_size(result, count);
  }
}

}  // namespace

proto::tensor read_tensor(reader from, store& into) {
  const reader whole = from;
  proto::tensor result;
  std::vector<std::int64_t> dims;
  std::uint64_t raw_bytes = 0;
  bool elsewhere = false;
  while (from.next()) {
    switch (from.tag_and_type()) {
      case varint(1):
      case sized(1):
        into.add_integers(dims, from);
        break;
      case varint(2):
        result.element = from.get_int32();
        break;
      case sized(8):
        result.name = chars(from);
        break;
      case sized(9):
        raw_bytes = chars(from).size();
        break;
      case varint(14):
        elsewhere = from.get_int32() != 0;
        break;
      default:
        from.skip();
    }
  }
  result.dims = into.keep(dims);
  const auto count = element_count(dims);
  const auto code = static_cast<std::size_t>(result.element);
  if (elsewhere || !count || code >= layouts.size()) {
    return result;
  }
  const layout form = layouts.at(code);
  if (raw_bytes != 0 && form.bits != 0 && (*count > raw_bytes * 8 || (*count * form.bits + 7) / 8 != raw_bytes)) {
    wrong_size(result, *count);
  }
  if (*count <= proto::max_read_elements && form.how != encoding::unread) {
    read_elements(whole, form, *count, result, into);
  }
  return result;
}

proto::tensor read_sparse_tensor(reader from, store& into) {
  proto::tensor result;
  std::vector<std::int64_t> dims;
  while (from.next()) {
    switch (from.tag_and_type()) {
      case sized(1): {
        const proto::tensor values = read_tensor(from.get_message(), into);
        result.name = values.name;
        result.element = values.element;
        break;
      }
      case varint(3):
      case sized(3):
        into.add_integers(dims, from);
        break;
      default:
        from.skip();
    }
  }
  result.dims = into.keep(dims);
  return result;
}

}  // namespace opsig::onnx_tool::wire
