#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

namespace bench {

using names = std::vector<std::string>;
using queries = std::vector<const std::string*>;

// Counts the queries that name an op. The loop is inside, so each table's lookup can be inlined into it.
using finder = std::function<std::size_t(const queries&)>;

template <class Find>
finder counting(Find find) {
  return [find](const queries& all) {
    std::size_t found = 0;
    for (const std::string* name : all) found += find(*name) ? 1 : 0;
    return found;
  };
}

finder opsig_finder();
finder gperf_finder();
finder abseil_finder(const names& ops);
finder mlir_finder(const names& ops);
finder onnx_finder(const names& ops);

}  // namespace bench
