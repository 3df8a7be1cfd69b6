// std::hash for opsig's values, and a hash and an equality for the calls in a user's IR. It includes no declarations.
// A hash agrees with ==, and may change with the release or the standard library, so never store one.
#pragma once

#include <opsig/base/compile_error.hpp>
#include <opsig/ir/same_call.hpp>
#include <opsig/ir/value_hashes.hpp>

namespace opsig::inline v2 {

// Equal for nodes that are the same_call.
template <class Node>
[[nodiscard]] size_t hash_call(const Node& node) {
  if constexpr (!detail::adapter_serves<Node>) {
    return 0;
  } else if constexpr (!std::is_default_constructible_v<std::hash<detail::value_of<Node>>>) {
    detail::check<detail::sentence("to hash calls, the values of ", detail::named(detail::type_name<Node>()),
                                   " need a std::hash")>();
    return 0;
  } else {
    const detail::canonical_call<Node> hashed(node);
    detail::hasher all;
    all.add(hashed.op).add_each(hashed.operands).add_each(hashed.positions).add_each(hashed.results);
    for (const named_attr& attr : hashed.attrs) all.add(attr.value);
    return all.value();
  }
}

}  // namespace opsig::inline v2
