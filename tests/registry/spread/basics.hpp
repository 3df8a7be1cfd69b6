#pragma once

#include <opsig/opsig.hpp>

namespace spread {
OPSIG_REG_OP(sub, "spread.sub");
OPSIG_REG_OP(add, "spread.add");
}  // namespace spread
