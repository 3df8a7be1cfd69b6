// A list with room for an entry for each field of a kind, and one more. That always fits, so it costs less than a
// buffer.
#pragma once

#include <opsig/base/config.hpp>

namespace opsig::detail {

template <class T>
class per_field {
 public:
  constexpr per_field() {}  // NOLINT(modernize-use-equals-default): "= default" would zero the items
  per_field(const per_field&) = delete;
  per_field& operator=(const per_field&) = delete;
  ~per_field() = default;

  [[nodiscard]] constexpr size_t size() const { return size_; }
  [[nodiscard]] constexpr bool empty() const { return size_ == 0; }
  [[nodiscard]] constexpr T* data() { return items_; }
  [[nodiscard]] constexpr const T* begin() const { return items_; }
  [[nodiscard]] constexpr const T* end() const { return items_ + size_; }
  constexpr T& operator[](size_t i) { return items_[i]; }
  constexpr T operator[](size_t i) const { return items_[i]; }
  [[nodiscard]] constexpr T back() const { return items_[size_ - 1]; }
  // size() where there is none.
  [[nodiscard]] constexpr size_t find(size_t wanted) const {
    size_t at = 0;
    while (at != size_ && items_[at] != wanted) ++at;
    return at;
  }
  [[nodiscard]] constexpr bool contains(size_t wanted) const { return find(wanted) != size_; }

  // Adds `count` entries and returns the first. The caller gives them their values.
  constexpr T* extend(size_t count) {
    T* const first = items_ + size_;
    size_ += count;
    return first;
  }
  constexpr void push_back(T item) { items_[size_++] = item; }
  constexpr void append_copies(size_t count, T item) {
    for (; count != 0; --count) push_back(item);
  }
  // The last entry takes its place.
  constexpr void remove(size_t at) { items_[at] = items_[--size_]; }

 private:
  size_t size_ = 0;
  T items_[limits::clauses + 1];
};

// Where the items of each field start, and where the last one ends.
using layout = per_field<uint32_t>;

constexpr size_t items_of(const layout& starts, size_t field) { return starts[field + 1] - starts[field]; }

}  // namespace opsig::detail
