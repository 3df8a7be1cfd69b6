// A user's Graph Engine declaration, built against an installed opsig or a subproject.
#include <opsig/format.hpp>
#include <opsig/opsig.hpp>

#include "graph/operator_reg.h"

// clang-format off
namespace ge {
REG_OP(Copy)
    .INPUT(x, TensorType({DT_FLOAT}))
    .OUTPUT(y, TensorType({DT_FLOAT}))
    .OP_END_FACTORY_REG(Copy)
}  // namespace ge

int main() { fmt::print("{}\n", std::string_view(opsig::name_of<ge::op::Copy>)); }
