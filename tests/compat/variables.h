// One declaration for each way in which a result gets its element type.
#pragma once

#include "graph/operator_reg.h"

// clang-format off
namespace ge {

REG_OP(Silent)
    .INPUT(x, TensorType({DT_FLOAT, DT_FLOAT16}))
    .OUTPUT(open, TensorType({DT_FLOAT, DT_FLOAT16}))
    .OUTPUT(single, TensorType({DT_BOOL}))
    .OUTPUT(unbound, "U")
    .OUTPUT(only, "V")
    .DATATYPE(U, TensorType({DT_FLOAT, DT_FLOAT16}))
    .DATATYPE(V, TensorType({DT_INT8}))
    .OP_END_FACTORY_REG(Silent)

REG_OP(Same)
    .INPUT(x, "T")
    .DYNAMIC_INPUT(more, "T")
    .OUTPUT(y, "T")
    .ATTR(T, Type, DT_INT8)
    .DATATYPE(T, TensorType::RealNumberType())
    .OP_END_FACTORY_REG(Same)

REG_OP(FromAttrs)
    .OPTIONAL_INPUT(like, "A")
    .OUTPUT(a, "A")
    .OUTPUT(b, "B")
    .ATTR(A, Type, DT_UNDEFINED)
    .ATTR(B, Int, DT_INT32)
    .DATATYPE(A, TensorType::FLOAT())
    .DATATYPE(B, TensorType::IndexNumberType())
    .OP_END_FACTORY_REG(FromAttrs)

REG_OP(Fill)
    .DYNAMIC_OUTPUT(y, "T")
    .ATTR(T, Int, DT_UNDEFINED)
    .DATATYPE(T, TensorType::FLOAT())
    .OP_END_FACTORY_REG(Fill)

REG_OP(PassAll)
    .DYNAMIC_INPUT(x, "T")
    .DYNAMIC_OUTPUT(y, "T")
    .DATATYPE(T, ListTensorType(TensorType::NumberType()))
    .OP_END_FACTORY_REG(PassAll)

REG_OP(Dequeue)
    .DYNAMIC_OUTPUT(typed, "Types")
    .OUTPUT(count, DT_INT64)
    .DYNAMIC_OUTPUT(numbered, "Numbers")
    .REQUIRED_ATTR(Types, ListType)
    .ATTR(Numbers, ListInt, {DT_BOOL})
    .DATATYPE(Types, ListTensorType(TensorType::FLOAT()))
    .DATATYPE(Numbers, ListTensorType(TensorType::ALL()))
    .OP_END_FACTORY_REG(Dequeue)

REG_OP(Mix)
    .INPUT(a, "T1")
    .INPUT(b, "T2")
    .OUTPUT(y, "T3")
    .DATATYPE(T3, Promote({"T1", "T2"}))
    .DATATYPE(T1, TensorType::ALL())
    .DATATYPE(T2, TensorType::ALL())
    .OP_END_FACTORY_REG(Mix)

REG_OP(MixWithAttr)
    .INPUT(x, "T")
    .OUTPUT(y, "Outer")
    .REQUIRED_ATTR(Least, Type)
    .DATATYPE(Outer, ge::Promote({"Inner", "Byte"}))
    .DATATYPE(Inner, Promote({"T", "Least"}))
    .DATATYPE(T, TensorType::ALL())
    .DATATYPE(Least, TensorType::ALL())
    .DATATYPE(Byte, TensorType({DT_UINT8}))
    .OP_END_FACTORY_REG(MixWithAttr)

REG_OP(MixLists)
    .DYNAMIC_INPUT(a, "A")
    .DYNAMIC_INPUT(b, "B")
    .DYNAMIC_OUTPUT(y, "C")
    .DATATYPE(A, ListTensorType(TensorType::ALL()))
    .DATATYPE(B, ListTensorType(TensorType::ALL()))
    .DATATYPE(C, Promote({"A", "B"}))
    .OP_END_FACTORY_REG(MixLists)

REG_OP(Rows)
    .INPUT(a, "A")
    .INPUT(b, "B")
    .OUTPUT(y, "Y")
    .DATATYPE(A, OrderedTensorTypeList({DT_INT8,  DT_INT8,    DT_FLOAT16, DT_FLOAT,   DT_FLOAT}))
    .DATATYPE(B, OrderedTensorTypeList({DT_INT8,  DT_FLOAT16, DT_FLOAT16, DT_FLOAT,   DT_FLOAT}))
    .DATATYPE(Y, OrderedTensorTypeList{ DT_INT32, DT_FLOAT16, DT_FLOAT16, DT_FLOAT16, DT_FLOAT})
    .OP_END_FACTORY_REG(Rows)

}  // namespace ge
// clang-format on
