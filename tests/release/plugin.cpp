// A plugin as it was written for the release.
#include <opsig/abi/export.hpp>

#include "ops.hpp"

OPSIG_DEFINE_ENGINE();
OPSIG_EXPORT(registry);
