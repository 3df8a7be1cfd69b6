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

[[noreturn]] inline void read_of_missing_property() {
  misuse("this op has no value in this property table; ask with find or contains first");
}

struct property_access;

template <class T>
struct values_by_id {
  const property_cell<T>* cells;
  size_t size;

  [[nodiscard]] constexpr bool contains(size_t id) const { return id < size && cells[id].present; }
  [[nodiscard]] constexpr const T* find(size_t id) const { return contains(id) ? &cells[id].value : nullptr; }
  constexpr const T& operator[](size_t id) const {
    if (!contains(id)) read_of_missing_property();
    return cells[id].value;
  }
};

}  // namespace detail

// A small value that reads a property table. An op may come from any constant registry, and an id only from the
// table's. Ops without an id have no value.
template <class T>
class property_view {
 public:
  // A view in which no op has a value.
  constexpr property_view() = default;
  // The library's own. `cells` has one for each op of `ops`.
  constexpr property_view(const detail::property_cell<T>* cells OPSIG_DETAIL_VIEWED, const registry_view& ops)
      : cells_(cells), ops_(ops) {}

  // Whether the op has a value.
  [[nodiscard]] OPSIG_DETAIL_INLINE constexpr bool contains(detail::op_id op) const {
    return parts_.empty() ? values().contains(id_of(op)) : find_in_parts(op) != nullptr;
  }
  // Null where the op has none.
  [[nodiscard]] OPSIG_DETAIL_INLINE constexpr const T* find(detail::op_id op) const {
    return parts_.empty() ? values().find(id_of(op)) : find_in_parts(op);
  }
  // The value of an op that has one. Ask `contains` or `find` first if it may have none.
  OPSIG_DETAIL_INLINE constexpr const T& operator[](detail::op_id op) const {
    if (parts_.empty()) return values()[id_of(op)];
    const T* const found = find_in_parts(op);
    if (found == nullptr) detail::read_of_missing_property();
    return *found;
  }

 private:
  friend struct detail::property_access;

  // In the table that was made for the op's part, or else by name in all.
  [[nodiscard]] OPSIG_DETAIL_NOINLINE const T* find_in_parts(detail::op_id op) const {
    op_view local;
    const detail::tables* const part = op.part_in(detail::view_access::of(ops_), local);
    if (part == nullptr && op.is_bare()) return nullptr;
    if (part != nullptr) {
      op = local;
      for (const property_view* const table : parts_)
        if (detail::view_access::of(table->ops_).block == part->block) return table->values().find(local.id());
    }
    for (const property_view* const table : parts_)
      if (const T* const found = table->values().find(table->id_of(op))) return found;
    return nullptr;
  }
  [[nodiscard]] constexpr detail::values_by_id<T> values() const {
    return {cells_, detail::view_access::of(ops_).size};
  }
  [[nodiscard]] OPSIG_DETAIL_INLINE constexpr size_t id_of(detail::op_id op) const { return op.in(ops_); }

  const detail::property_cell<T>* cells_ = nullptr;
  registry_view ops_;
  array_view<const property_view*> parts_;  // of linked properties, which have no cells of their own
};

namespace detail {
struct property_access {
  template <class View>
  static constexpr View linked(const registry_view& ops, array_view<const View*> parts) {
    View whole(nullptr, ops);
    whole.parts_ = parts;
    return whole;
  }
};
}  // namespace detail

}  // namespace opsig::inline v2
