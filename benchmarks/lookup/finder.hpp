#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <fstream>
#include <functional>
#include <iterator>
#include <random>
#include <string>
#include <vector>

namespace bench {

using names = std::vector<std::string>;

// Indices are small, so that reading them does not push the tables out of the cache.
struct queries {
  names pool;
  std::vector<std::uint16_t> order;
};

// Long enough that no branch predictor learns the order.
inline constexpr std::size_t query_count = 200'000;

inline names read_names(const char* path) {
  std::ifstream file(path);
  return {std::istream_iterator<std::string>(file), {}};
}

inline queries shuffled(const names& ops, const names& misses, std::size_t hits) {
  queries made{ops, {}};
  made.pool.insert(made.pool.end(), misses.begin(), misses.end());
  for (std::size_t i = 0; i < query_count; ++i)
    made.order.push_back(static_cast<std::uint16_t>(i < hits ? i % ops.size() : ops.size() + i % misses.size()));
  std::shuffle(made.order.begin(), made.order.end(), std::mt19937(1));
  return made;
}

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
