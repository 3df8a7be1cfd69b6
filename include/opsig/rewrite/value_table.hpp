// From the values of a user's IR to those of the work graph. Open addressing: a node of std::unordered_map for each
// value would cost more than matching does.
#pragma once

#include <functional>
#include <opsig/rewrite/work_graph.hpp>
#include <vector>

namespace opsig::detail::rewriting {

template <class Value>
class value_table {
 public:
  // By value_id.
  std::vector<Value> handles;

  // Absent if it is not there.
  [[nodiscard]] value_id find(const Value& value) const { return cells_[cell_of(value)]; }
  // The value becomes the next id, in place of any that it had.
  void add(const Value& value) {
    if (2 * handles.size() >= cells_.size()) grow();
    cells_[cell_of(value)] = {static_cast<uint32_t>(handles.size())};
    handles.push_back(value);
  }

 private:
  [[nodiscard]] size_t cell_of(const Value& value) const {
    const size_t mask = cells_.size() - 1;
    size_t cell = folded_product(std::hash<Value>()(value), 0x9e3779b97f4a7c15) & mask;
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
