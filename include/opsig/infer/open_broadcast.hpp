// The sizes behind each `?` of a broadcast.
//
// Two different symbols broadcast to `?`, as either may be the 1. A third size must still broadcast with both.
#pragma once

#include <opsig/facts/assumptions.hpp>

namespace opsig::detail {

// An axis counts from the end of the shape.
class open_broadcast {
 public:
  // Over all axes. Each pair at one axis makes an assumption, so what further sizes require is left unstated.
  static constexpr size_t max_sizes = 256;

  // `store` keeps the sizes that are expressions.
  constexpr explicit open_broadcast(dim_store<128>& store) : store_(store) {}
  [[nodiscard]] constexpr bool empty() const { return count_ == 0; }

  // Notes that `next` made the `earlier` size at an axis unknown, or left it so.
  OPSIG_DETAIL_NOINLINE constexpr void join(size_t axis, const dim& earlier, const dim& next) {
    if (!has_axis(axis)) add(axis, earlier);
    if (next != 1) add(axis, next);
  }

  OPSIG_DETAIL_NOINLINE constexpr void assume_broadcasts(size_t axis, const dim& next, assumptions& assumed) const {
    if (contains(axis, next)) return;
    if (count_ == max_sizes) return assumptions_access::add_unstated(assumed);
    for (size_t i = 0; i != count_; ++i)
      if (entries_[i].axis == axis) assumed.assume(size_of(i), relation::broadcasts_with, next);
  }

  // Sizes that broadcast give the largest of them, unless one is 0.
  OPSIG_DETAIL_NOINLINE constexpr dim exact_size(size_t axis, assumptions& assumed) const {
    if (!has_axis(axis) || contains(axis, dim()) || count_ == max_sizes) return {};
    dim largest = 0;
    dim zero_if_empty = 1;
    for (size_t i = 0; i != count_; ++i) {
      if (entries_[i].axis != axis) continue;
      largest = (max)(largest, size_of(i));
      zero_if_empty = (min)(zero_if_empty, size_of(i));
    }
    const dim size = largest * zero_if_empty;
    if (!size.is_known()) assumptions_access::add_unstated(assumed);
    return size;
  }

 private:
  struct entry {
    size_t axis;
    word size;
  };

  [[nodiscard]] constexpr dim size_of(size_t i) const { return dim_access::load(entries_[i].size, store_.pool.data()); }
  [[nodiscard]] constexpr bool has_axis(size_t axis) const {
    for (size_t i = 0; i != count_; ++i)
      if (entries_[i].axis == axis) return true;
    return false;
  }
  [[nodiscard]] constexpr bool contains(size_t axis, const dim& size) const {
    for (size_t i = 0; i != count_; ++i)
      if (entries_[i].axis == axis && size_of(i) == size) return true;
    return false;
  }
  constexpr void add(size_t axis, const dim& size) {
    if (count_ != max_sizes && !contains(axis, size)) entries_[count_++] = {axis, dim_access::store(size, store_.pool)};
  }

  dim_store<128>& store_;
  size_t count_ = 0;
  entry entries_[max_sizes];
};

}  // namespace opsig::detail
