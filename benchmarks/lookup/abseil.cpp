#include <absl/container/flat_hash_map.h>

#include <string_view>

#include "finder.hpp"

bench::finder bench::abseil_finder(const names& ops) {
  absl::flat_hash_map<std::string_view, std::size_t> ids;
  for (const std::string& name : ops) ids.emplace(name, ids.size());
  return counting([ids](const std::string& name) { return ids.find(name) != ids.end(); });
}
