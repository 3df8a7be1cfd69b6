// Orders things by what they need: the nodes of a graph, or the functions of a model.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace opsig::inline v2::onnx::detail::models {

struct ordering {
  std::vector<std::uint32_t> order;  ///< every item, after all that it needs where there is no cycle
  std::vector<std::uint32_t> cycle;  ///< the first one met: each item needs the next, and the last the first
};

/// `needs[i]` lists the items that item `i` needs. Items that are already in order keep it.
inline ordering order_by_need(const std::vector<std::vector<std::uint32_t>>& needs) {
  enum class state : std::uint8_t { unseen, open, done };
  std::vector<state> states(needs.size(), state::unseen);
  std::vector<std::size_t> followed(needs.size());
  std::vector<std::uint32_t> path;
  ordering result;
  for (std::uint32_t root = 0; root < needs.size(); ++root) {
    if (states[root] == state::unseen) {
      path.push_back(root);
    }
    while (!path.empty()) {
      const std::uint32_t item = path.back();
      states[item] = state::open;
      if (followed[item] == needs[item].size()) {
        states[item] = state::done;
        result.order.push_back(item);
        path.pop_back();
      } else if (const std::uint32_t next = needs[item][followed[item]++]; states[next] == state::unseen) {
        path.push_back(next);
      } else if (states[next] == state::open && result.cycle.empty()) {
        result.cycle.assign(std::ranges::find(path, next), path.end());
      }
    }
  }
  return result;
}

}  // namespace opsig::inline v2::onnx::detail::models
