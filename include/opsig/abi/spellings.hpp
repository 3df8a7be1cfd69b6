// Every way to write the ops of a registry: canonical names, and what aliases and mounts make of them.
#pragma once

#include <opsig/registry/registry_view.hpp>

namespace opsig::detail::abi {

// Calls `visit(spelling, op)` for each version under each spelling below `prefix`, sorted segment by segment.
template <class Visit>
void each_spelling(const registry_view& ops, std::string_view prefix, const Visit& visit) {
  for (const std::string_view segment : ops.children(prefix)) {
    const text spelling = to_text(prefix, prefix.empty() ? "" : ".", segment);
    if (spelling.size() > limits::name) continue;
    for (const op_view op : ops.versions(spelling)) visit(spelling.view(), op);
    each_spelling(ops, spelling, visit);
  }
}

}  // namespace opsig::detail::abi
