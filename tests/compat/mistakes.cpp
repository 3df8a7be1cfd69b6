#define OPSIG_GE_STRICT
#include "graph/operator_reg.h"

#pragma GCC diagnostic error "-Wdeprecated-declarations"

// clang-format off
namespace ge {

#ifdef FAIL_unknown_type
// expect: ge.Typo: input `x`: `DT_B16` is no element type or set
// expect: did you mean `DT_BF16`?
REG_OP(Typo).INPUT(x, TensorType({DT_B16})).OP_END_FACTORY_REG(Typo)
#else
REG_OP(Typo).INPUT(x, TensorType({DT_BF16})).OP_END_FACTORY_REG(Typo)
#endif

#ifdef FAIL_string_for_bool
// expect: ge.Flag: attribute `on`: the default is a string
REG_OP(Flag).ATTR(on, Bool, "false").OP_END_FACTORY_REG(Flag)
#else
REG_OP(Flag).ATTR(on, Bool, false).OP_END_FACTORY_REG(Flag)
#endif

}  // namespace ge

namespace other {
#ifdef FAIL_two_ops_of_one_name
// expect: ge.Flag: two ops have this name
REG_OP(Flag).OP_END_FACTORY_REG(Flag)
using second = op::Flag;
#else
REG_OP(Flag2).OP_END_FACTORY_REG(Flag2)
using second = op::Flag2;
#endif
}  // namespace other
// clang-format on

namespace ge::op {
OPSIG_COLLECT(ops);
}

#ifdef FAIL_left_out
// expect: this REG_OP is outside namespace ge
#else
namespace other::op {
OPSIG_COLLECT(ops);
}
#endif

constexpr opsig::registry<ge::op::Flag, other::second> registry{};
static_assert(registry.contains("ge.Flag"));
