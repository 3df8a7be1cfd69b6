// All that the whole sees of its parts.
#pragma once

#include <opsig/opsig.hpp>

namespace parted {

extern const opsig::registry_view nn_part, math_part, many_part, empty_part;
extern const opsig::property_view<int> nn_costs, math_costs;

// Each of these collides with `nn_part` in its own way.
extern const opsig::registry_view same_op, later_version, hiding_alias, rival_alias, ambiguous_mount;

}  // namespace parted
