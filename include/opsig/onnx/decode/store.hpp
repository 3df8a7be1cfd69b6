// The memory of a decoded model.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <opsig/base/diagnostic.hpp>
#include <opsig/onnx/decode/wire.hpp>
#include <opsig/onnx/limits.hpp>
#include <span>
#include <stdexcept>
#include <string>
#include <type_traits>

namespace opsig::inline v2::onnx::detail::models {

/// The bytes are not a model, or it is past a limit. `what()` names the cause.
class decode_error : public std::runtime_error {
 public:
  explicit decode_error(const std::string& cause, errc code = errc::bad_file) : runtime_error(cause), code_(code) {}
  [[nodiscard]] errc code() const { return code_; }

 private:
  errc code_;
};

namespace wire {

/// Holds what is decoded, and refuses a file whose few bytes stand for a huge structure.
class store {
 public:
  explicit store(std::pmr::memory_resource& memory) : memory_(&memory) {}

  template <class T>
  T* keep(const T& item) {
    count(sizeof(T));
    return std::construct_at(allocate<T>(1), item);
  }

  /// Only this may have filled `list`. Its capacity is then the next power of two, and need not be kept anywhere.
  template <class T>
  void append(std::span<const T>& list, const std::type_identity_t<T>& item) {
    count(sizeof(T));
    const std::size_t size = list.size();
    T* items = const_cast<T*>(list.data());
    if (size == 0 || std::has_single_bit(size)) {
      items = allocate<T>(std::max<std::size_t>(1, 2 * size));
      std::uninitialized_copy(list.begin(), list.end(), items);
    }
    std::construct_at(items + size, item);
    list = {items, size + 1};
  }

  /// Reads one occurrence of a repeated integer field, packed or not.
  void append_integers(std::span<const std::int64_t>& list, reader& from) {
    if (from.type() == wire_type::varint) {
      append(list, from.get_int64());
      return;
    }
    for (reader items(from.get_bytes()); !items.empty();) {
      append(list, items.get_int64());
    }
  }

  /// For the caller to fill.
  template <class T>
  std::span<T> make_list(std::size_t size) {
    count(size * sizeof(T));
    T* const items = allocate<T>(size);
    std::uninitialized_default_construct_n(items, size);
    return {items, size};
  }

  /// Lets a later piece of a message add to what `keep` gave for an earlier one.
  template <class T>
  T& reopen(const T*& kept) {
    if (kept == nullptr) {
      kept = keep(T{});
    }
    return const_cast<T&>(*kept);
  }

 private:
  void count(std::size_t bytes) {
    used_ += bytes;
    if (used_ > limits::structure_bytes) {
      refuse();
    }
  }

  [[noreturn]] OPSIG_DETAIL_COLD static void refuse() {
    throw decode_error("the model's nodes and attributes take more than 1 GiB, which is the limit", errc::limit);
  }

  template <class T>
  T* allocate(std::size_t size) {
    static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= word);
    const std::size_t bytes = (size * sizeof(T) + word - 1) / word * word;
    if (bytes > block / 4) {
      return static_cast<T*>(memory_->allocate(bytes, word));
    }
    // Most lists are tiny, and a virtual call for each would cost more than reading them.
    if (bytes > spare_.size()) {
      spare_ = {static_cast<std::byte*>(memory_->allocate(block, word)), block};
    }
    void* const start = spare_.data();
    spare_ = spare_.subspan(bytes);
    return static_cast<T*>(start);
  }

  static constexpr std::size_t word = 8;
  static constexpr std::size_t block = 8192;

  std::pmr::memory_resource* memory_;
  std::span<std::byte> spare_;
  std::size_t used_ = 0;
};

}  // namespace wire
}  // namespace opsig::inline v2::onnx::detail::models
