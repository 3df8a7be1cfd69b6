// A list that a source file collects is its own, so it stays in the order of the includes.
// clang-format off
#include "zoo.hpp"
#include "pool/ops.hpp"
// clang-format on

namespace spread {
OPSIG_COLLECT(ops);
static_assert(std::is_same_v<ops, opsig::op_list<zebra, sub, add, ant, pool, avg_pool>>);
}  // namespace spread
