// Iteration for any class with size() and operator[].
#pragma once

#include <opsig/base/config.hpp>

namespace opsig::detail {

template <class Range>
class index_iterator {
 public:
  using difference_type = std::ptrdiff_t;
  using value_type = typename Range::value_type;

  constexpr index_iterator() = default;
  constexpr index_iterator(const Range* range OPSIG_DETAIL_VIEWED, size_t index) : range_(range), index_(index) {}
  constexpr decltype(auto) operator*() const { return (*range_)[index_]; }
  constexpr index_iterator& operator++() {
    ++index_;
    return *this;
  }
  constexpr index_iterator operator++(int) { return {range_, index_++}; }
  constexpr bool operator==(const index_iterator& other) const { return index_ == other.index_; }

 private:
  const Range* range_ = nullptr;
  size_t index_ = 0;
};

template <class Range>
struct indexed {
  // These make it a standard range.
  [[nodiscard]] constexpr index_iterator<Range> begin() const OPSIG_DETAIL_VIEWED { return {&self(), 0}; }
  [[nodiscard]] constexpr index_iterator<Range> end() const OPSIG_DETAIL_VIEWED { return {&self(), self().size()}; }
  [[nodiscard]] constexpr bool empty() const { return self().size() == 0; }

 private:
  [[nodiscard]] constexpr const Range& self() const { return static_cast<const Range&>(*this); }
};

}  // namespace opsig::detail
