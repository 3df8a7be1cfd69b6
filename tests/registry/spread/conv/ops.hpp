#pragma once

#include <opsig/opsig.hpp>

namespace spread {
OPSIG_REG_OP(conv3d, "spread.conv3d");
OPSIG_REG_OP(conv2d, "spread.conv2d");
}  // namespace spread
