#include <opsig/abi/export.hpp>

#include "sample_ops.hpp"

OPSIG_EXPORT(sample::registry);
