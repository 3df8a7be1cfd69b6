// Sorting and searching without <algorithm>, which would double the cost of including the registry.
#pragma once

#include <opsig/base/buffer.hpp>

namespace opsig::detail {

constexpr size_t next_sort_gap(size_t gap) { return gap == 2 ? 1 : gap * 5 / 11; }

// Shell sort, which is not stable.
template <class T, size_t N, class Before>
constexpr void sort_by(buffer<T, N>& all, Before before) {
  T* const items = all.data();
  const size_t size = all.size();
  for (size_t gap = size / 2; gap > 0; gap = next_sort_gap(gap)) {
    for (size_t i = gap; i < size; ++i) {
      const T moved = items[i];
      size_t at = i;
      for (; at >= gap && before(moved, items[at - gap]); at -= gap) items[at] = items[at - gap];
      items[at] = moved;
    }
  }
}

template <class T, size_t N>
constexpr void sort_ascending(buffer<T, N>& all) {
  sort_by(all, [](const T& a, const T& b) { return a < b; });
}

template <class T, size_t N>
constexpr void sort_unique(buffer<T, N>& all) {
  sort_ascending(all);
  size_t kept = 0;
  for (size_t i = 0; i < all.size(); ++i)
    if (kept == 0 || all[kept - 1] != all[i]) all[kept++] = all[i];
  all.truncate(kept);
}

// The first index in [begin, end) for which `holds`, or `end`. It must hold for all later ones too.
template <class Test>
constexpr size_t first_where(size_t begin, size_t end, Test holds) {
  while (begin != end) {
    const size_t middle = begin + (end - begin) / 2;
    if (holds(middle))
      end = middle;
    else
      begin = middle + 1;
  }
  return begin;
}

}  // namespace opsig::detail
