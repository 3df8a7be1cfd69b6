// A vendor's ops. The plugin is named after their namespace, so it can be found on demand.
#include <opsig/abi/export.hpp>
#include <opsig/opsig.hpp>

namespace acme {
OPSIG_REG_OP(project, "acme.project").input("x", "f32[M, K]").input("w", "f32[K, N]").output("y", "f32[M, N]");
}

OPSIG_EXPORT(opsig::registry<acme::project>{});
