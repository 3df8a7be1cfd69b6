// How ops and fields are spelt in Python. tools/python/opsig/_spelling.py has the same rules for the live functions.
#pragma once

#include "ops.hpp"

namespace opsig::cli {

struct python_member {
  std::string name;
  std::string spelling;
  op_view op;                          // of a function
  std::vector<python_member> members;  // of a namespace, which is never empty
};

// The functions and namespaces directly under `prefix`.
[[nodiscard]] std::vector<python_member> python_members(registry_view ops, const std::string& prefix,
                                                        const trait_filter& filter, std::vector<std::string>& clashes);
// For the inputs, the attributes, the regions and the successors, in that order.
[[nodiscard]] std::vector<std::string> parameter_names(const signature& op);

}  // namespace opsig::cli
