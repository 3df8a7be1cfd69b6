// Mistakes that Graph Engine accepts. The tests name these lines by number.
#pragma once

#include "graph/operator_reg.h"

// clang-format off
namespace ge {

// Names that mean nothing.
REG_OP(Misspelt)
    .INPUT(a, TensorType({DT_FLOAT, DT_B16}))
    .INPUT(b, TensorType({DI_UINT16, float32}))
    .INPUT(c, TensorType::NumbrType())
    .INPUT(d, TensorType({DT_NEXT_CHIP}))
    .INPUT(e, TensorType({}))
    .OUTPUT(y, TensorType({DT_RESOURSE}))
    .OP_END_FACTORY_REG(Misspelt)

REG_OP(BadDefaults)
    .ATTR(flag, Bool, "false")
    .ATTR(name, String, 0)
    .ATTR(count, Int, 1.5)
    .ATTR(huge, Float, 1e300)
    .ATTR(sizes, ListInt, {1, 2.5})
    .OP_END_FACTORY_REG(BadDefaults)

REG_OP(BadVariables)
    .INPUT(a, "T")
    .INPUT(b, "List")
    .DYNAMIC_INPUT(b, "T1")
    .OUTPUT(y, "Sum")
    .OUTPUT(z, "Loop")
    .DATATYPE(T1, TensorType({DT_FLAOT}))
    .DATATYPE(List, ListTensorType(TensorType::FLOAT()))
    .DATATYPE(Sum, Promote({"T1", "T2"}))
    .DATATYPE(Loop, Promote({"T1", "Loop"}))
    .DATATYPE(Long, OrderedTensorTypeList({DT_INT8, DT_INT16}))
    .DATATYPE(Short, OrderedTensorTypeList({DT_INT8}))
    .OP_END_FACTORY_REG(BadVariables)

#define EIGHT_TYPOS DT_FLOAT8_E4M3, DT_FLOAT8_E5M3, DT_COMPLEX46, DT_INT33, DT_UINT7, DT_FLOAT61, DT_DUBLE, DT_BOL

REG_OP(ManyMistakes)
    .INPUT(a, TensorType({EIGHT_TYPOS, EIGHT_TYPOS, EIGHT_TYPOS}))
    .INPUT(b, TensorType({EIGHT_TYPOS, EIGHT_TYPOS, EIGHT_TYPOS}))
    .OP_END_FACTORY_REG(ManyMistakes)

REG_OP(UnreadSet).INPUT(x, "T").DATATYPE(T, kIndices).OP_END_FACTORY_REG(UnreadSet)

}  // namespace ge
// clang-format on
