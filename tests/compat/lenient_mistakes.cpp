// What is an error without OPSIG_GE_STRICT too.
#include "graph/operator_reg.h"

// clang-format off
namespace ge {

#ifdef FAIL_names_differ
// expect: OP_END_FACTORY_REG_must_repeat_the_name_given_to_REG_OP
REG_OP(Opened).OP_END_FACTORY_REG(Closed)
#else
REG_OP(Opened).OP_END_FACTORY_REG(Opened)
#endif

}  // namespace ge
// clang-format on
