// Copies of lists that never move, also in a constant expression. The newest can be taken back.
#pragma once

#include <opsig/base/array_view.hpp>
#include <opsig/base/buffer.hpp>

namespace opsig::detail::rewriting {

template <class T>
class stable_pool {
 public:
  struct mark {
    size_t page = 0;
    size_t used = 0;
  };

  constexpr stable_pool() = default;
  stable_pool(const stable_pool&) = delete;
  stable_pool& operator=(const stable_pool&) = delete;
  constexpr ~stable_pool() {
    for (const page& next : pages_) delete[] next.items;
  }

  constexpr T* keep(array_view<T> items) OPSIG_DETAIL_VIEWED {
    while (at_.page != pages_.size() && pages_[at_.page].size - at_.used < items.size()) at_ = {at_.page + 1, 0};
    if (at_.page == pages_.size()) add_page(items.size());
    T* const kept = pages_[at_.page].items + at_.used;
    for (size_t i = 0; i != items.size(); ++i) kept[i] = items[i];
    at_.used += items.size();
    return kept;
  }
  [[nodiscard]] constexpr mark here() const { return at_; }
  constexpr void undo_to(const mark& earlier) { at_ = earlier; }

 private:
  struct page {
    T* items;
    size_t size;
  };

  // Constant evaluation pays for each item that it makes.
  constexpr void add_page(size_t least) {
    size_t usual = 128;
    if (OPSIG_DETAIL_AT_COMPILE_TIME()) usual = 1;
    const size_t size = least > usual ? least : usual;
    pages_.push_back({new T[size], size});
  }

  buffer<page, 8> pages_;
  mark at_;
};

}  // namespace opsig::detail::rewriting
