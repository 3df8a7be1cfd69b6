// clang-format off
#include "../spread/zoo.hpp"
#include "./pool/ops.hpp"
#include "all.hpp"
// clang-format on

spread::sighting spread::elsewhere(const decltype(registry)& same) { return {same, costs, registry.id_of<pool>}; }
