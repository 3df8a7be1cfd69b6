// Linked first, so this runs before any initialiser that the registry's own file might have.
#include "views.hpp"

const bool found_before_main = cost_ops().contains("cost.conv") && cost_ops().contains("old.add");
