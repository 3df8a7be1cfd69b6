// What a view asks of a registry that is compiled in parts. Its `op_source` answers the rest.
#pragma once

#include <opsig/registry/op_view.hpp>

namespace opsig::detail {

struct tables;

struct indexed_op {
  const char* record;
  const rule* rules;
};

class part_source {
 public:
  static constexpr size_t surely_absent = SIZE_MAX;
  static constexpr size_t unsure = SIZE_MAX - 1;

  // An id or one of those two, for the cases that `lookup` settles inline in a constant registry.
  [[nodiscard]] virtual size_t find_quickly(std::string_view name, int version) const = 0;
  // For an id that `find_quickly` gave.
  [[nodiscard]] op_view op(size_t id) const { return {signature({ops_[id].record}, ops_[id].rules), id}; }

  // The highest version not above `version` of the op with this canonical name.
  virtual bool find(std::string_view name, int version, op_view& found) const = 0;
  // The part that has the op with this id, and the op with its id in there; null if there is none.
  virtual const tables* locate(size_t id, op_view& in_part) const = 0;

 protected:
  constexpr explicit part_source(const indexed_op* ops OPSIG_DETAIL_VIEWED) : ops_(ops) {}
  part_source(const part_source&) = default;
  part_source& operator=(const part_source&) = default;
  ~part_source() = default;

 private:
  const indexed_op* ops_;
};

}  // namespace opsig::detail
