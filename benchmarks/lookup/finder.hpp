#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace bench {

using names = std::vector<std::string>;

// Indices are small, so that reading them does not push the tables out of the cache.
struct queries {
  names pool;
  std::vector<std::uint16_t> order;
};

// Counts the queries that name an op.
using finder = std::function<std::size_t(const queries&)>;

// Each table's lookup is inlined into the loop, as far as its library allows.
template <class Find>
[[gnu::flatten]] std::size_t count_found(const queries& all, const Find& find) {
  std::size_t found = 0;
  for (const std::uint16_t index : all.order) found += find(all.pool[index]) ? 1 : 0;
  return found;
}

template <class Find>
finder counting(Find find) {
  return [find](const queries& all) { return count_found(all, find); };
}

finder opsig_finder();
finder gperf_finder();
finder abseil_finder(const names& ops);
finder mlir_finder(const names& ops);
finder onnx_finder(const names& ops);

}  // namespace bench
