#pragma once

#include <opsig/opsig.hpp>

namespace spread {
OPSIG_REG_OP(pool, "spread.pool");
OPSIG_REG_OP(avg_pool, "spread.avg_pool");
}  // namespace spread
