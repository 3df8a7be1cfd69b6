#include "ops.hpp"

#include "views.hpp"

opsig::registry_view cost_ops() { return cost::registry; }
