// A read-only span that also takes a braced list, as std::span does only from C++26.
#pragma once

#include <initializer_list>
#include <opsig/base/config.hpp>
#include <type_traits>

namespace opsig::inline v2 {
namespace detail {

// Whether a range only refers to its items, as std::span does, so that a view of it may outlive it. An owner either
// has work to do when it is copied, or passes its own constness on to its items.
template <class Range>
concept refers_to_items = OPSIG_DETAIL_IS_TRIVIALLY_COPYABLE(Range) && requires(Range& range, const Range& constant) {
  requires std::is_same_v<decltype(range.data()), decltype(constant.data())>;
};

template <class Range, class T>
concept contiguous_range_of = requires(const Range& items, void (*take)(const T*)) { take(items.data()); };

}  // namespace detail

// A view of items that lie side by side, like a std::span of constants.
template <class T>
class OPSIG_DETAIL_VIEW array_view {
 public:
  // The type of an item.
  using value_type = T;

  // These view nothing, a pointer with a size, or an array.
  constexpr array_view() = default;
  constexpr array_view(const T* items OPSIG_DETAIL_VIEWED, size_t size) : items_(items), size_(size) {}
  template <size_t N>
  constexpr array_view(const T (&items OPSIG_DETAIL_VIEWED)[N]) : items_(items), size_(N) {}
  // The list lives until the end of the statement, which is enough for an argument.
  constexpr array_view(const std::initializer_list<T>& items OPSIG_DETAIL_VIEWED)
      : array_view(items.begin(), items.size()) {}
  // A view of any contiguous range, such as a std::vector.
  template <detail::contiguous_range_of<T> Range>
    requires(!detail::refers_to_items<Range>)
  constexpr array_view(const Range& items OPSIG_DETAIL_VIEWED) : items_(items.data()), size_(items.size()) {}
  template <detail::contiguous_range_of<T> Range>
    requires detail::refers_to_items<Range>
  constexpr array_view(const Range& items) : items_(items.data()), size_(items.size()) {}

  // These read it as those of std::span do. An index is not checked.
  [[nodiscard]] constexpr const T* data() const { return items_; }
  [[nodiscard]] constexpr size_t size() const { return size_; }
  [[nodiscard]] constexpr bool empty() const { return size_ == 0; }
  [[nodiscard]] constexpr const T* begin() const { return items_; }
  [[nodiscard]] constexpr const T* end() const { return size_ == 0 ? items_ : items_ + size_; }
  constexpr const T& operator[](size_t i) const { return items_[i]; }

 private:
  const T* items_ = nullptr;
  size_t size_ = 0;
};

}  // namespace opsig::inline v2
