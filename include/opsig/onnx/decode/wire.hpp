// Protobuf's wire format. protozero's own reader refuses groups and some field numbers, which a parser must skip.
#pragma once

#include <cstddef>
#include <cstdint>
#include <opsig/base/config.hpp>
#include <protozero/exception.hpp>
#include <protozero/varint.hpp>
#include <string_view>

namespace opsig::inline v2::onnx::detail::models::wire {

enum class wire_type : std::uint8_t { varint, fixed64, sized, group_start, group_end, fixed32 };

// Switching on both number and wire type makes a field of the wrong wire type an unknown one, as in protobuf.
constexpr std::uint32_t key_of(std::uint32_t field, wire_type type) {
  return field << 3U | static_cast<std::uint32_t>(type);
}
constexpr std::uint32_t varint(std::uint32_t field) { return key_of(field, wire_type::varint); }
constexpr std::uint32_t fixed32(std::uint32_t field) { return key_of(field, wire_type::fixed32); }
constexpr std::uint32_t fixed64(std::uint32_t field) { return key_of(field, wire_type::fixed64); }
constexpr std::uint32_t sized(std::uint32_t field) { return key_of(field, wire_type::sized); }

/// Steps through the fields of one message, or the items of a packed field. Throws protozero's exceptions.
class reader {
 public:
  explicit reader(std::string_view bytes) : at_(bytes.data()), end_(bytes.data() + bytes.size()) {}

  [[nodiscard]] bool empty() const { return at_ == end_; }
  [[nodiscard]] const char* position() const { return at_; }

  /// Moves to the next field, whose value must then be read or skipped.
  bool next() {
    if (empty()) {
      return false;
    }
    const std::uint64_t key = get_varint();
    if (key > UINT32_MAX) {
      throw protozero::invalid_tag_exception();
    }
    key_ = static_cast<std::uint32_t>(key);
    return true;
  }

  [[nodiscard]] std::uint32_t key() const { return key_; }
  [[nodiscard]] std::uint32_t field() const { return key_ >> 3U; }
  [[nodiscard]] wire_type type() const { return static_cast<wire_type>(key_ & 7U); }

  std::uint64_t get_varint() { return protozero::decode_varint(&at_, end_); }
  std::int64_t get_int64() { return static_cast<std::int64_t>(get_varint()); }
  std::int32_t get_int32() { return static_cast<std::int32_t>(get_varint()); }
  std::string_view get_bytes() { return take(get_varint()); }

  /// A little-endian number of at most eight bytes.
  std::uint64_t get_fixed(std::size_t width) {
    const std::string_view bytes = take(width);
    std::uint64_t bits = 0;
    for (std::size_t i = 0; i < width; ++i) {
      bits |= std::uint64_t{static_cast<unsigned char>(bytes[i])} << (8 * i);
    }
    return bits;
  }

  /// The items in one occurrence of a repeated number, packed or not, as if it were packed.
  std::string_view get_items() {
    if (type() == wire_type::sized) {
      return get_bytes();
    }
    const char* const start = at_;
    skip();
    return {start, at_};
  }

  void skip(int group_depth = 0) {
    if (field() == 0) {
      throw protozero::invalid_tag_exception();
    }
    switch (type()) {
      case wire_type::varint:
        get_varint();
        break;
      case wire_type::fixed64:
        take(8);
        break;
      case wire_type::sized:
        get_bytes();
        break;
      case wire_type::fixed32:
        take(4);
        break;
      case wire_type::group_start:
        skip_group(group_depth + 1);
        break;
      default:
        throw protozero::unknown_pbf_wire_type_exception();
    }
  }

 private:
  static constexpr int max_group_depth = 100;  // protobuf's own

  std::string_view take(std::uint64_t size) {
    if (size > static_cast<std::uint64_t>(end_ - at_)) {
      throw protozero::end_of_buffer_exception();
    }
    const std::string_view bytes(at_, size);
    at_ += size;
    return bytes;
  }

  OPSIG_DETAIL_COLD void skip_group(int depth) {
    if (depth > max_group_depth) {
      throw protozero::invalid_tag_exception();
    }
    const std::uint32_t closing = key_of(field(), wire_type::group_end);
    while (next()) {
      if (key_ == closing) {
        return;
      }
      skip(depth);
    }
    throw protozero::end_of_buffer_exception();
  }

  const char* at_;
  const char* end_;
  std::uint32_t key_ = 0;
};

}  // namespace opsig::inline v2::onnx::detail::models::wire
