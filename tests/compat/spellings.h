// One declaration for each way of writing types, clauses and defaults. None has a mistake.
#pragma once

#include "graph/graph.h"
#include "graph/operator.h"
#include "graph/operator_factory.h"
#include "graph/operator_reg.h"
#include "graph/tensor.h"
#include "graph/types.h"
#include "register/op_impl_registry.h"

#define SMALL_FLOATS DT_FLOAT16, DT_BF16
#define BRACED_INTS {DT_INT8, DT_INT16}
#define shadowed_field replaced

// clang-format off
namespace ge {

REG_OP(Reference)
    .INPUT(x, TensorType({DT_FLOAT}))
    .OPTIONAL_INPUT(bias, TensorType({DT_FLOAT}))
    .DYNAMIC_INPUT(rest, TensorType({DT_FLOAT, DT_INT32}))
    .OUTPUT(y, TensorType({DT_FLOAT}))
    .DYNAMIC_OUTPUT(parts, TensorType({DT_FLOAT, DT_INT32}))
    .ATTR(z_attr, Int, 0)
    .REQUIRED_ATTR(a_attr, Float)
    .OP_END_FACTORY_REG(Reference)

REG_OP(Empty).OP_END_FACTORY_REG(Empty);

REG_OP(Layout)
    .DYNAMIC_INPUT(keys, TensorType({DT_INT64}))
    .OPTIONAL_INPUT(new, TensorType({DT_BOOL}))
    .INPUT(var, TensorType({DT_FLOAT}))
    .DYNAMIC_INPUT(shadowed_field, TensorType({DT_INT8}))
    .OUTPUT(var, TensorType({DT_FLOAT}))
    .ATTR(default, Bool, true)
    .GRAPH(else)
    .DYNAMIC_GRAPH(branches)
    .OP_END_FACTORY_REG(Layout)

REG_OP(Digits)
    .INPUT(3d_x, TensorType({DT_FLOAT}))
    .OUTPUT(2d_y, "T")
    .ATTR(2nd, Int, SHAPE_RANGE_LOWER_LIMIT)
    .ATTR(T, Type, DT_INT8)
    .DATATYPE(T, TensorType::ALL())
    .GRAPH(1st)
    .INFER_SHAPE_AND_TYPE()
    .OP_END_FACTORY_REG(Digits)

REG_OP(FloatOrInt)
    .INPUT(plain, TensorType({DT_FLOAT, DT_INT32}))
    .INPUT(prefixed, ge::TensorType({ge::DT_FLOAT, ::ge::DataType::DT_INT32}))
    .INPUT(no_braces, TensorType(DT_FLOAT, DT_INT32))
    .INPUT(no_parentheses, TensorType{DT_FLOAT, DT_INT32})
    .INPUT(inside_out, TensorType{(DT_FLOAT, DT_INT32)})
    .INPUT(continued, TensorType({DT_FLOAT, \
                                  DT_INT32}))
    .INPUT(commented, TensorType({DT_FLOAT, /* DT_BOOL, */ DT_INT32}))
    .INPUT(no_comma, TensorType({DT_FLOAT DT_INT32}))
    .INPUT(spare_comma, TensorType({DT_FLOAT,, DT_INT32,}))
    .INPUT(no_opening, TensorType(DT_FLOAT, DT_INT32}))
    .INPUT(no_closing, TensorType({DT_FLOAT, DT_INT32))
    .INPUT(colons, TensorType::({DT_FLOAT, DT_INT32}))
    .INPUT(repeated, TensorType({DT_INT32, DT_FLOAT, DT_FLOAT32, DT_UNDEFINED}))
    .OP_END_FACTORY_REG(FloatOrInt)

REG_OP(IndexOrBool)
    .INPUT(called, TensorType({TensorType::IndexNumberType(), DT_BOOL}))
    .INPUT(unqualified, TensorType({IndexNumberType(), DT_BOOL}))
    .INPUT(uncalled, TensorType({DT_BOOL, IndexNumberType}))
    .INPUT(capitals, TensorType({TensorType::INDEXNUMBERTYPE(), DT_BOOL}))
    .OP_END_FACTORY_REG(IndexOrBool)

REG_OP(OtherForms)
    .INPUT(bare_type, DT_DOUBLE)
    .INPUT(bare_set, IndexNumberType)
    .INPUT(one_colon, TensorType:FLOAT())
    .INPUT(macro, TensorType({SMALL_FLOATS}))
    .INPUT(braced_macro, TensorType(BRACED_INTS))
    .INPUT(aliases, TensorType({DT_BFLOAT16, DT_FLOAT64, DT_FP8_E5M2, DT_FP8_E4M3FN, DT_FP4_E2M1}))
    .INPUT(undefined, TensorType({DT_UNDEFINED}))
    .INPUT(unquoted, T)
    .DATATYPE(T, TensorType{DT_HIFLOAT8, DT_HIFLOAT4_SCALE})
    .OP_END_FACTORY_REG(OtherForms)

REG_OP(Sets)
    .INPUT(a, TensorType::SignedDataType())
    .INPUT(b, TensorType::UnsignedDataType())
    .INPUT(c, TensorType::IntegerDataType())
    .INPUT(d, TensorType::IndexNumberType())
    .INPUT(e, TensorType::FloatingDataType())
    .INPUT(f, TensorType::FLOAT())
    .INPUT(g, TensorType::ComplexDataType())
    .INPUT(h, TensorType::QuantifiedType())
    .INPUT(i, TensorType::RealNumberType())
    .INPUT(j, TensorType::UnaryDataType())
    .INPUT(k, TensorType::NumberType())
    .INPUT(l, TensorType::BasicType())
    .INPUT(m, TensorType::OrdinaryType())
    .INPUT(n, TensorType::ALL())
    .OP_END_FACTORY_REG(Sets)

constexpr int kHeadersOwn = 7;

REG_OP(Scalars)
    .ATTR(negative, Int, -1)
    .ATTR(numbered, Int, DT_INT64)
    .ATTR(computed, Int, kHeadersOwn * 2)
    .ATTR(largest, Int, std::numeric_limits<int64_t>::max())
    .ATTR(format, Int, FORMAT_ND)
    .ATTR(whole, Int, 2.0)
    .ATTR(braced, Int, {})
    .ATTR(one, Float, 1)
    .ATTR(infinite, Float, -std::numeric_limits<float>::infinity())
    .ATTR(zero, Bool, 0)
    .ATTR(name, String, "N" "HWC")
    .ATTR(ascend, AscendString, "x")
    .ATTR(type, Type, ge::DT_BF16)
    .ATTR(no_type, Type, DT_UNDEFINED)
    .ATTR(tensor, Tensor, Tensor())
    .ATTR(raw, Bytes, {104, 105})
    .ATTR(named, NamedAttrs, NamedAttrs())
    .OP_END_FACTORY_REG(Scalars)

REG_OP(Floats)
    .ATTR(suffixed, Float, 1e-5f)
    .ATTR(narrowed, Float, 0.1)
    .ATTR(thirds, ListFloat, {1.f / 3, 1.0 / 3, 2})
    .OP_END_FACTORY_REG(Floats)

REG_OP(Lists)
    .ATTR(none, ListInt, {})
    .ATTR(ones, ListInt, {1, 1, 1, 1, 1, 1, 1, 1, 1, -300})
    .ATTR(shape, ListInt, ge::UNKNOWN_SHAPE)
    .ATTR(rank, ListInt, UNKNOWN_RANK)
    .ATTR(vector, ListInt, std::vector<int64_t>{4, 5})
    .ATTR(no_floats, ListFloat, {})
    .ATTR(flags, ListBool, {true, 0})
    .ATTR(names, ListString, {"tanh", "relu"})
    .ATTR(ascend, ListAscendString, {"tanh"})
    .ATTR(types, ListType, {DT_FLOAT, DT_INT8})
    .ATTR(tensors, ListTensor, {Tensor()})
    .ATTR(no_rows, ListListInt, {})
    .ATTR(empty_rows, ListListInt, {{}, {}})
    .ATTR(rows, ListListInt, {{1, 2}, UNKNOWN_RANK, {3}})
    .ATTR(maps, ListNamedAttrs, {})
    .OP_END_FACTORY_REG(Lists)

REG_OP(NamedKinds)
    .ATTR(a, Int, OpInt(3))
    .ATTR(b, Float, OpFloat{0.5})
    .ATTR(c, String, OpString("x"))
    .ATTR(d, Bytes, OpBytes({104}))
    .ATTR(e, ListInt, OpListInt({1, 2}))
    .ATTR(f, ListInt, OpListInt(3, 1))
    .ATTR(g, ListFloat, OpListFloat{0.5})
    .ATTR(h, ListBool, OpListBool({true, false}))
    .ATTR(i, ListString, OpListString({"a", "b", "c"}))
    .ATTR(j, ListType, OpListType{DT_INT8})
    .ATTR(k, ListListInt, OpListListInt{{1, 2}, {3}})
    .OP_END_FACTORY_REG(NamedKinds)

REG_OP(Required)
    .REQUIRED_ATTR(a, Int).REQUIRED_ATTR(b, Float).REQUIRED_ATTR(c, Bool).REQUIRED_ATTR(d, String)
    .REQUIRED_ATTR(e, Type).REQUIRED_ATTR(f, Tensor).REQUIRED_ATTR(g, Bytes).REQUIRED_ATTR(h, NamedAttrs)
    .REQUIRED_ATTR(i, ListInt).REQUIRED_ATTR(j, ListFloat).REQUIRED_ATTR(k, ListBool).REQUIRED_ATTR(l, ListString)
    .REQUIRED_ATTR(m, ListType).REQUIRED_ATTR(n, ListTensor).REQUIRED_ATTR(o, ListListInt)
    .REQUIRED_ATTR(p, ListNamedAttrs).REQUIRED_ATTR(q, AscendString).REQUIRED_ATTR(r, ListAscendString)
    .OP_END_FACTORY_REG(Required)

}  // namespace ge
// clang-format on
