// One namespace in several headers, two of which share a name. elsewhere.cpp includes them in another order.
#pragma once

#include "basics.hpp"
#include "conv/ops.hpp"
#include "pool/ops.hpp"
#include "zoo.hpp"

namespace spread {
OPSIG_REG_OP(own, "spread.own");
OPSIG_COLLECT(ops);

inline constexpr opsig::registry<ops> registry{};
inline constexpr opsig::property<int> cost_list[] = {opsig::attach<zebra>(1), opsig::attach<pool>(2)};
inline constexpr opsig::property_table<registry, cost_list> costs{};

// What elsewhere.cpp sees. This links only if the registry has one type in both files.
struct sighting {
  opsig::registry_view ops;
  opsig::property_view<int> costs;
  std::size_t id_of_pool;
};
sighting elsewhere(const decltype(registry)& same);
}  // namespace spread
