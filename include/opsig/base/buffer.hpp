// A growable array that stays inline while small, so that its owner can be a constexpr variable.
#pragma once

#include <new>
#include <opsig/base/config.hpp>
#include <type_traits>

namespace opsig::detail {

template <class T>
concept plain_cell = OPSIG_DETAIL_IS_TRIVIALLY_DESTRUCTIBLE(T);

template <class T, size_t N>
struct cells_of {
  T at[N];
};

// Cells that cost something to make are made when first needed. Constant evaluation cannot do that, and makes all.
template <class T, size_t N>
  requires(!plain_cell<T>)
struct cells_of<T, N> {
  static constexpr cells_of fresh() {
    if (OPSIG_DETAIL_AT_COMPILE_TIME()) return cells_of(N);
    return cells_of();
  }
  cells_of(const cells_of&) = delete;
  cells_of& operator=(const cells_of&) = delete;
  // One by one, as GCC 12 cannot evaluate the destructor of an array in a temporary.
  constexpr ~cells_of() {
    for (size_t i = 0; i != made; ++i) at[i].~T();
  }
  constexpr void make(size_t count) {
    for (; made < count; ++made) ::new (static_cast<void*>(at + made)) T;
  }

  size_t made;
  union {
    char unused;
    T at[N];
  };

 private:
  constexpr cells_of() : made(0), unused() {}
  constexpr explicit cells_of(size_t all) : made(all), at() {}
};

template <class T, size_t N>
class buffer {
 public:
  using value_type = T;

  constexpr buffer() noexcept
    requires plain_cell<T>
  {
    blank();
  }
  constexpr buffer() noexcept
    requires(!plain_cell<T>)
      : inside_(cells_of<T, N>::fresh()) {}
  constexpr buffer(const buffer& other) : buffer() { copy(other); }
  constexpr buffer(buffer&& other) noexcept : buffer() { take(other); }
  constexpr buffer& operator=(const buffer& other) {
    if (this != &other) copy(other);
    return *this;
  }
  constexpr buffer& operator=(buffer&& other) noexcept {
    if (this != &other) take(other);
    return *this;
  }
  constexpr ~buffer() {
    if (capacity_ > N) delete[] outside_;
  }

  // Refers to storage that lives for ever; growing copies it first, and it must not be written in place.
  constexpr void borrow(const T* items, size_t count) {
    release();
    outside_ = const_cast<T*>(items);
    size_ = static_cast<uint32_t>(count);
    capacity_ = 0;
  }

  [[nodiscard]] constexpr size_t size() const { return size_; }
  [[nodiscard]] constexpr bool empty() const { return size_ == 0; }
  [[nodiscard]] constexpr bool has_room(size_t count) const { return size_ + count <= capacity_; }
  [[nodiscard]] constexpr T* data() OPSIG_DETAIL_VIEWED { return capacity_ == N ? inside_.at : outside_; }
  [[nodiscard]] constexpr const T* data() const OPSIG_DETAIL_VIEWED { return capacity_ == N ? inside_.at : outside_; }
  [[nodiscard]] constexpr T* begin() OPSIG_DETAIL_VIEWED { return data(); }
  [[nodiscard]] constexpr T* end() OPSIG_DETAIL_VIEWED { return data() + size_; }
  [[nodiscard]] constexpr const T* begin() const OPSIG_DETAIL_VIEWED { return data(); }
  [[nodiscard]] constexpr const T* end() const OPSIG_DETAIL_VIEWED { return data() + size_; }
  constexpr T& operator[](size_t i) OPSIG_DETAIL_VIEWED { return (capacity_ == N ? inside_.at : outside_)[i]; }
  constexpr const T& operator[](size_t i) const OPSIG_DETAIL_VIEWED {
    return (capacity_ == N ? inside_.at : outside_)[i];
  }
  constexpr T& back() OPSIG_DETAIL_VIEWED { return data()[size_ - 1]; }

  // Adds `count` elements and returns the first. The caller gives them their values.
  OPSIG_DETAIL_INLINE constexpr T* extend(size_t count) {
    const size_t old = size_;
    if (old + count > capacity_) [[unlikely]]
      grow(old + count);
    size_ = static_cast<uint32_t>(old + count);
    if constexpr (!plain_cell<T>)
      if (capacity_ == N) inside_.make(size_);
    return (capacity_ == N ? inside_.at : outside_) + old;
  }
  // Not by value: before GCC 14, constant evaluation frees twice what was moved out of a parameter.
  constexpr void push_back(const T& item) {
    if (size_ < capacity_) [[likely]] {
      *extend(1) = item;
    } else {
      T copy = item;  // `item` may be one of ours
      *extend(1) = static_cast<T&&>(copy);
    }
  }
  // `items` must not point into this buffer.
  OPSIG_DETAIL_NOINLINE constexpr void append(const T* items, size_t count) {
    T* to = extend(count);
    if (copies_as_bytes(to, items, count)) return;
    for (size_t i = 0; i < count; ++i) to[i] = items[i];
  }
  constexpr void append_copies(size_t count, const T& item) {
    T* to = extend(count);
    for (size_t i = 0; i < count; ++i) to[i] = item;
  }
  // Opens a gap of `count` elements at `at` and returns its start.
  OPSIG_DETAIL_NOINLINE constexpr T* open(size_t at, size_t count) {
    extend(count);
    T* items = data();
    if (count != 0)
      for (size_t i = size_; i > at + count; --i) items[i - 1] = static_cast<T&&>(items[i - 1 - count]);
    return items + at;
  }
  constexpr void erase(size_t at, size_t count) {
    if (count == 0) return;
    T* items = data();
    for (size_t i = at; i + count < size_; ++i) items[i] = static_cast<T&&>(items[i + count]);
    size_ -= static_cast<uint32_t>(count);
  }
  // Gives up any outside storage, and the elements with it.
  constexpr T* inline_cells() {
    if (capacity_ != N) [[unlikely]]
      release();
    return inside_.at;
  }
  constexpr void truncate(size_t count) { size_ = static_cast<uint32_t>(count); }
  constexpr void clear() { size_ = 0; }

  friend constexpr bool operator==(const buffer& a, const buffer& b) {
    if (a.size_ != b.size_) return false;
    const T* x = a.data();
    const T* y = b.data();
    for (size_t i = 0; i < a.size_; ++i)
      if (!(x[i] == y[i])) return false;
    return true;
  }

 private:
  using cells = cells_of<T, N>;
  static constexpr bool block_copy = OPSIG_DETAIL_IS_TRIVIALLY_COPYABLE(T) && sizeof(cells) <= 128;

  // False, with nothing done, where the items must be assigned one by one.
  static constexpr bool copies_as_bytes(T* to, const T* from, size_t count) {
    if constexpr (OPSIG_DETAIL_IS_TRIVIALLY_COPYABLE(T)) {
      if (OPSIG_DETAIL_AT_COMPILE_TIME()) return false;
      if (count != 0) OPSIG_DETAIL_MEMCPY(static_cast<void*>(to), from, count * sizeof(T));
      return true;
    } else {
      return false;
    }
  }
  // A constant may hold no indeterminate byte; at run time the cells are left as they are.
  constexpr void blank() {
    if constexpr (OPSIG_DETAIL_IS_TRIVIALLY_CONSTRUCTIBLE(T))
      if (OPSIG_DETAIL_AT_COMPILE_TIME()) inside_ = cells{};
  }
  constexpr void release() {
    if (capacity_ > N) delete[] outside_;
    outside_ = nullptr;
    capacity_ = N;
    size_ = 0;
  }
  OPSIG_DETAIL_NOINLINE constexpr void grow(size_t needed) {
    if (needed > UINT32_MAX / 2) misuse("more than 2^31 elements in one value");
    const size_t capacity = (needed > N ? needed : N) * 2;
    T* items = new T[capacity];
    T* old = data();
    if (!copies_as_bytes(items, old, size_))
      for (size_t i = 0; i < size_; ++i) items[i] = static_cast<T&&>(old[i]);
    if (capacity_ > N) delete[] outside_;
    outside_ = items;
    capacity_ = static_cast<uint32_t>(capacity);
  }
  constexpr void copy_cells(const buffer& other) {
    if (OPSIG_DETAIL_AT_COMPILE_TIME()) {
      inside_ = other.inside_;
    } else {
      // Unused cells are copied too, which is faster than a loop and harmless as bytes.
      const void* from = &other.inside_;
      OPSIG_DETAIL_FORGET_MEMORY(from);
      OPSIG_DETAIL_MEMCPY(static_cast<void*>(&inside_), from, sizeof inside_);
    }
    size_ = other.size_;
  }
  constexpr void copy(const buffer& other) {
    if constexpr (block_copy)
      if (capacity_ == N && other.capacity_ == N) [[likely]]
        return copy_cells(other);
    copy_elements(other);
  }
  OPSIG_DETAIL_NOINLINE constexpr void copy_elements(const buffer& other) {
    if (other.capacity_ == 0) return borrow(other.outside_, other.size_);
    if (capacity_ == 0) release();
    size_ = 0;
    append(other.data(), other.size_);
  }
  constexpr void take(buffer& other) {
    release();
    if (other.capacity_ != N) {
      outside_ = other.outside_;
      size_ = other.size_;
      capacity_ = other.capacity_;
      other.outside_ = nullptr;
      other.capacity_ = N;
      other.size_ = 0;
    } else if constexpr (block_copy) {
      copy_cells(other);
    } else {
      // It is never more than N, but GCC 16 would warn of that case.
      extend(other.size_ < N ? other.size_ : N);
      for (size_t i = 0; i < size_; ++i) inside_.at[i] = static_cast<T&&>(other.inside_.at[i]);
    }
  }

  T* outside_ = nullptr;
  uint32_t size_ = 0;
  uint32_t capacity_ = N;  // N: inline; 0: borrowed; more: on the heap
  cells inside_;
};

}  // namespace opsig::detail
