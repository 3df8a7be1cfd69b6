// From the values of a user's IR to those of the work graph. Open addressing: a node of std::unordered_map for each
// value would cost more than matching does.
#pragma once

#include <bit>
#include <opsig/rewrite/work_graph.hpp>
#include <string_view>  // for std::hash, at a tenth of the cost of <functional>
#include <vector>

namespace opsig::detail::rewriting {

template <class Value>
class value_table {
 public:
  // By value_id.
  std::vector<Value> handles;

  // Before any is added.
  void expect(size_t count) {
    handles.reserve(2 * count);
    cells_.resize(std::bit_ceil(3 * count + cells_.size()));
  }
  // Absent if it is not there.
  [[nodiscard]] value_id find(const Value& value) const { return cells_[cell_of(value)]; }
  // The value becomes the next id, in place of any that it had.
  void add(const Value& value) {
    if (2 * handles.size() >= cells_.size()) grow();
    cells_[cell_of(value)] = {static_cast<uint32_t>(handles.size())};
    handles.push_back(value);
  }

 private:
  // Values that lie near each other get cells that do, since a miss of the cache for each would cost a fifth of the
  // time.
  static size_t first_cell(const Value& value) {
    constexpr size_t spacing = std::is_pointer_v<Value> ? 32 : 1;
    constexpr size_t neighbours = 32;
    const size_t position = std::hash<Value>()(value) / spacing;
    return folded_product(position / neighbours, 0x9e3779b97f4a7c15) + position % neighbours;
  }
  [[nodiscard]] size_t cell_of(const Value& value) const {
    const size_t mask = cells_.size() - 1;
    size_t cell = first_cell(value) & mask;
    while (cells_[cell] && !(handles[cells_[cell].index] == value)) cell = (cell + 1) & mask;
    return cell;
  }
  void grow() {
    cells_.assign(4 * cells_.size(), {});
    for (uint32_t id = 0; id != handles.size(); ++id) cells_[cell_of(handles[id])] = {id};
  }

  std::vector<value_id> cells_ = std::vector<value_id>(64);
};

}  // namespace opsig::detail::rewriting
