// What is an error or a warning without OPSIG_GE_STRICT too.
#include "graph/operator_reg.h"

#pragma GCC diagnostic error "-Wdeprecated-declarations"

// clang-format off
namespace ge {

#ifdef FAIL_names_differ
// expect: OP_END_FACTORY_REG_must_repeat_the_name_given_to_REG_OP
REG_OP(Opened).OP_END_FACTORY_REG(Closed)
#else
REG_OP(Opened).OP_END_FACTORY_REG(Opened)
#endif

}  // namespace ge

namespace vendor {
REG_OP(Stray).OP_END_FACTORY_REG(Stray)
}
// clang-format on

namespace ge::op {
OPSIG_COLLECT(ops);
}

#ifdef FAIL_left_out
// expect: this REG_OP is outside namespace ge
#else
namespace vendor::op {
OPSIG_COLLECT(ops);
}
#endif
