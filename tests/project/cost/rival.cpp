// The namespace and list of ops.hpp with other ops in them: the linker must keep the two registries apart.
#include <opsig/opsig.hpp>

#include "views.hpp"

namespace cost {
OPSIG_REG_OP(rival, "cost.rival").input("x", "f32");
OPSIG_COLLECT(ops);
}  // namespace cost

opsig::registry_view rival_ops() {
  static constexpr opsig::registry<cost::ops, opsig::alias<"old", "cost">> registry{};
  return registry;
}
