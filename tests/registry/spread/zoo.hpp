#pragma once

#include <opsig/opsig.hpp>

namespace spread {
OPSIG_REG_OP(zebra, "spread.zebra");
}

// Cuts this file in two, unless it was included before.
#include "basics.hpp"

namespace spread {
OPSIG_REG_OP(ant, "spread.ant");
}
