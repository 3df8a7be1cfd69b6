// What the decoders of every message share: field selectors, repeated fields and the storage of the result.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <protozero/pbf_reader.hpp>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

#include "decode.hpp"
#include "limits.hpp"
#include "wording.hpp"

namespace opsig::onnx_tool::wire {

using reader = protozero::pbf_reader;

// Switching on both number and wire type makes a field of the wrong wire type an unknown one, as in protobuf.
constexpr std::uint32_t varint(std::uint32_t field) {
  return protozero::tag_and_type(field, protozero::pbf_wire_type::varint);
}
constexpr std::uint32_t fixed32(std::uint32_t field) {
  return protozero::tag_and_type(field, protozero::pbf_wire_type::fixed32);
}
constexpr std::uint32_t fixed64(std::uint32_t field) {
  return protozero::tag_and_type(field, protozero::pbf_wire_type::fixed64);
}
constexpr std::uint32_t sized(std::uint32_t field) {
  return protozero::tag_and_type(field, protozero::pbf_wire_type::length_delimited);
}

inline std::string_view chars(reader& from) {
  const auto view = from.get_view();
  return {view.data(), view.size()};
}

/// Holds what is decoded, and refuses a file whose few bytes stand for a huge structure.
class store {
 public:
  explicit store(std::pmr::memory_resource& memory) : memory_(&memory) {}

  template <class T>
  void add(std::vector<T>& list, const std::type_identity_t<T>& item) {
    used_ += sizeof(T);
    if (used_ > limits::structure_bytes) {
      throw decode_error("the model's nodes and attributes take more than 1 GiB, which is the limit", errc::limit);
    }
    list.push_back(item);
  }

  /// Reads one occurrence of a repeated integer field, packed or not.
  void add_integers(std::vector<std::int64_t>& list, reader& from) {
    if (from.wire_type() == protozero::pbf_wire_type::varint) {
      add(list, from.get_int64());
      return;
    }
    for (const std::int64_t value : from.get_packed_int64()) {
      add(list, value);
    }
  }

  template <class T>
  std::span<const T> keep(const std::vector<T>& list) {
    static_assert(std::is_trivially_destructible_v<T>);
    if (list.empty()) {
      return {};
    }
    T* const copy = std::pmr::polymorphic_allocator<T>(memory_).allocate(list.size());
    std::uninitialized_copy(list.begin(), list.end(), copy);
    return {copy, list.size()};
  }

 private:
  std::pmr::memory_resource* memory_;
  std::size_t used_ = 0;
};

proto::value_type read_type(reader from, store& into, int depth = 0);
proto::value_info read_value_info(reader from, store& into);
proto::tensor read_tensor(reader from, store& into);

/// The dense tensor that a sparse one stands for, without its elements.
proto::tensor read_sparse_tensor(reader from, store& into);

}  // namespace opsig::onnx_tool::wire
