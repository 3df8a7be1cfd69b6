// Declarations under all three switches. The strict one shows that none of them counts as a mistake.
#define OPSIG_GE_ADVISORY_TYPES
#define OPSIG_GE_NAMED_SETS
#define OPSIG_GE_STRICT
#include "catalogue.hpp"
#include "graph/operator_reg.h"

// clang-format off
namespace ge {

REG_OP(Advised)
    .INPUT(x, TensorType({DT_FLOAT, DT_INT32}))
    .DYNAMIC_INPUT(more, TensorType::FLOAT())
    .OUTPUT(y, TensorType({DT_FLOAT16}))
    .OP_END_FACTORY_REG(Advised)

REG_OP(StillTied)
    .INPUT(a, "A")
    .INPUT(b, "B")
    .OUTPUT(y, "C")
    .DATATYPE(A, TensorType::FLOAT())
    .DATATYPE(B, OrderedTensorTypeList({DT_BF16, DT_FLOAT}))
    .DATATYPE(C, Promote({"A", "B"}))
    .OP_END_FACTORY_REG(StillTied)

constexpr TensorType kConstant({DT_FLOAT, DT_INT32});
constexpr ListTensorType kConstantList(kConstant);
constexpr DataType kByte = DT_INT8;

REG_OP(ConstantSet)
    .INPUT(x, "T")
    .DYNAMIC_INPUT(more, "L")
    .OUTPUT(y, "T")
    .DYNAMIC_OUTPUT(others, "L")
    .OUTPUT(z, "M")
    .DATATYPE(T, ::ge::kConstant)
    .DATATYPE(L, kConstantList)
    .DATATYPE(M, TensorType({kByte}))
    .OP_END_FACTORY_REG(ConstantSet)

static const TensorType kOrdinary = TensorType({DT_FLOAT, DT_INT32});

REG_OP(RunTimeSet)
    .INPUT(x, "T")
    .DYNAMIC_INPUT(more, "L")
    .OUTPUT(y, "T")
    .OUTPUT(z, "To")
    .ATTR(To, Type, DT_FLOAT)
    .DATATYPE(T, kOrdinary)
    .DATATYPE(L, ListTensorType(kOrdinary))
    .DATATYPE(To, kOrdinary)
    .OP_END_FACTORY_REG(RunTimeSet)

}  // namespace ge
// clang-format on

namespace {
constexpr opsig::registry<ge::op::Advised, ge::op::StillTied, ge::op::ConstantSet, ge::op::RunTimeSet> registry{};
}

opsig::registry_view switched_catalogue() { return registry; }
