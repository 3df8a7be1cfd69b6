// What a pass sees of a property table. It includes no declarations.
#pragma once

// First, so that GCC has few includes to list before an error's sentence.
#include <opsig/base/compile_error.hpp>

#include <opsig/registry/op_id.hpp>

namespace opsig::inline v2 {
namespace detail {

template <class T>
struct property_cell {
  T value{};
  bool present = false;
};

template <class T>
struct values_by_id {
  const property_cell<T>* cells;
  size_t size;

  [[nodiscard]] constexpr bool contains(size_t id) const { return id < size && cells[id].present; }
  [[nodiscard]] constexpr const T* find(size_t id) const { return contains(id) ? &cells[id].value : nullptr; }
  constexpr const T& operator[](size_t id) const {
    if (!contains(id)) misuse("this op has no value in this property table; ask with find or contains first");
    return cells[id].value;
  }
};

}  // namespace detail

// An op may come from any constant registry, and an id only from the table's. Ops without an id have no value.
template <class T>
class property_view {
 public:
  constexpr property_view() = default;
  // `cells` has one for each op of `ops`.
  constexpr property_view(const detail::property_cell<T>* cells OPSIG_DETAIL_VIEWED, const registry_view& ops)
      : cells_(cells), ops_(ops) {}

  [[nodiscard]] OPSIG_DETAIL_INLINE constexpr bool contains(detail::op_id op) const {
    return values().contains(id_of(op));
  }
  // Null where the op has none.
  [[nodiscard]] OPSIG_DETAIL_INLINE constexpr const T* find(detail::op_id op) const { return values().find(id_of(op)); }
  OPSIG_DETAIL_INLINE constexpr const T& operator[](detail::op_id op) const { return values()[id_of(op)]; }

 private:
  [[nodiscard]] constexpr detail::values_by_id<T> values() const {
    return {cells_, detail::view_access::of(ops_).size};
  }
  [[nodiscard]] OPSIG_DETAIL_INLINE constexpr size_t id_of(detail::op_id op) const { return op.in(ops_); }

  const detail::property_cell<T>* cells_ = nullptr;
  registry_view ops_;
};

}  // namespace opsig::inline v2
