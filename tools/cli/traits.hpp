// Traits by name, built-in ones and the user's alike.
#pragma once

#include <opsig/registry_view.hpp>
#include <string>
#include <vector>

namespace opsig::cli {

[[nodiscard]] std::vector<std::string> trait_names(trait traits);
// The built-in ones, and then the user's.
[[nodiscard]] std::vector<std::string> trait_names(const signature& op);

// What --trait asks for: the ops that have all of these.
struct trait_filter {
  std::vector<std::string> wanted;

  [[nodiscard]] bool accepts(const signature& op) const;
  // Reports each name that is neither built in nor a trait of any of the ops.
  [[nodiscard]] bool check_names(registry_view ops) const;
};

}  // namespace opsig::cli
