// What a pass sees of a property table. It includes no declarations.
#pragma once

// First, so that GCC has few includes to list before an error's sentence.
#include <opsig/base/compile_error.hpp>

#include <opsig/registry/op_view.hpp>

namespace opsig {
namespace detail {

template <class T>
struct property_cell {
  T value{};
  bool present = false;
};

// An op, or its id.
struct op_id {
  constexpr op_id(size_t id) : value(id) {}
  constexpr op_id(const op_view& op) : value(op.id()) {}

  size_t value;
};

}  // namespace detail

// Ops must come from the table's registry, or from a chain that starts with it. Those added at run time have no value.
template <class T>
class property_view {
 public:
  constexpr property_view() = default;
  constexpr explicit property_view(array_view<detail::property_cell<T>> cells) : cells_(cells) {}

  [[nodiscard]] constexpr bool contains(detail::op_id op) const {
    return op.value < cells_.size() && cells_[op.value].present;
  }
  // Null where the op has none.
  [[nodiscard]] constexpr const T* find(detail::op_id op) const {
    return contains(op) ? &cells_[op.value].value : nullptr;
  }
  constexpr const T& operator[](detail::op_id op) const {
    if (!contains(op)) detail::misuse("this op has no value in this property table; ask with find or contains first");
    return cells_[op.value].value;
  }

 private:
  array_view<detail::property_cell<T>> cells_;
};

}  // namespace opsig
