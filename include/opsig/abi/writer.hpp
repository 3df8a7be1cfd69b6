// Appends C structs to a caller's storage.
#pragma once

#include <opsig/abi/opsig.h>

#include <new>
#include <opsig/base/text.hpp>

namespace opsig::detail::abi {

// A struct of the C interface with its size set, and zero elsewhere.
template <class Struct>
constexpr Struct sized() {
  Struct blank{};
  blank.struct_size = sizeof(Struct);
  return blank;
}

// Once it is out of room it gives null pointers and goes on counting, so that one pass learns the size needed.
class writer {
 public:
  explicit writer(const opsig_storage& storage)
      : base_(static_cast<char*>(storage.data)), capacity_(storage.capacity), start_(storage.used), end_(start_) {}

  [[nodiscard]] bool fits() const { return end_ <= capacity_; }
  // Keeps what was written, or says how much room it takes.
  bool commit(opsig_storage& storage) const {
    if (fits()) storage.used = end_;
    storage.needed = fits() ? 0 : end_ - start_ + alignof(std::max_align_t);
    return fits();
  }

  const char* string(std::string_view chars) {
    char* to = allocate<char>(chars.size() + 1);
    if (to == nullptr) return nullptr;
    chars.copy(to, chars.size());
    to[chars.size()] = '\0';
    return to;
  }
  template <printable T>
  const char* printed(const T& value) {
    return string(to_text(value));
  }
  template <class T>
  const T* object(const T& value) {
    T* to = allocate<T>(1);
    return to == nullptr ? nullptr : new (to) T(value);
  }
  // An array of `make(0)`, `make(1)` and so on; null if it is empty.
  template <class Make>
  auto array(size_t count, Make make) {
    using item = decltype(make(count));
    item* to = count == 0 ? nullptr : allocate<item>(count);
    for (size_t i = 0; i < count; ++i) {
      const item made = make(i);
      if (to != nullptr) new (to + i) item(made);
    }
    return to;
  }
  // An array of `convert(*this, item)`, whose size goes to `count`.
  template <class Range, class Convert>
  auto each(size_t& count, const Range& items, Convert convert) {
    count = items.size();
    return array(count, [&](size_t i) { return convert(*this, items[i]); });
  }

 private:
  // The caller's memory may start anywhere, so it is the address that must be aligned, and not the offset.
  [[nodiscard]] size_t padding_for(size_t alignment) const {
    const size_t excess = (reinterpret_cast<std::uintptr_t>(base_) + end_) % alignment;
    return (alignment - excess) % alignment;
  }
  template <class T>
  T* allocate(size_t count) {
    const size_t begin = end_ + padding_for(alignof(T));
    end_ = begin + count * sizeof(T);
    return fits() ? static_cast<T*>(static_cast<void*>(base_ + begin)) : nullptr;
  }

  char* base_;
  size_t capacity_;
  size_t start_;
  size_t end_;
};

}  // namespace opsig::detail::abi
