// Ops that make a tensor from attributes or a few numbers.
#pragma once

#include <opsig/dialects/onnx/common.hpp>
#include <opsig/dialects/onnx/rules/constants.hpp>

namespace opsig::onnx::detail::families::inline constant_family {

OPSIG_DETAIL_ONNX_OP(Constant, 1)
    .doc("The tensor that its attribute holds.")
    .type_var("T", ieee_floats)
    .required_attr<tensor>("value")
    .output("output", "T")
    .infer(infer_constant);
OPSIG_DETAIL_ONNX_REVISE(Constant, 1, 9).type_var("T", all_v1);
OPSIG_DETAIL_ONNX_REVISE(Constant, 9, 11).optional_attr<tensor>("value").optional_attr<tensor>("sparse_value");
OPSIG_DETAIL_ONNX_REVISE(Constant, 11, 12)
    .optional_attr<double>("value_float")
    .optional_attr<float_list>("value_floats")
    .optional_attr<int>("value_int")
    .optional_attr<int_list>("value_ints")
    .optional_attr<std::string_view>("value_string")
    .optional_attr<string_list>("value_strings");
OPSIG_DETAIL_ONNX_REVISE(Constant, 12, 13).type_var("T", all_v13);
OPSIG_DETAIL_ONNX_REVISE(Constant, 13, 19).type_var("T", all_v19);
OPSIG_DETAIL_ONNX_REVISE(Constant, 19, 21).type_var("T", all_v21);
OPSIG_DETAIL_ONNX_REVISE(Constant, 21, 23).type_var("T", all_v23);
OPSIG_DETAIL_ONNX_REVISE(Constant, 23, 24).type_var("T", all_v24);
OPSIG_DETAIL_ONNX_REVISE(Constant, 24, 25).type_var("T", all_v25);

OPSIG_DETAIL_ONNX_OP(ConstantOfShape, 9)
    .doc("A tensor of the given shape, filled with one value.")
    .type_var("T2", ieee_numbers | boolean)
    .input("input", "i64[Rank]")
    .optional_attr<tensor>("value")
    .output("output", "T2")
    .infer(infer_constant_of_shape);
OPSIG_DETAIL_ONNX_REVISE(ConstantOfShape, 9, 20).type_var("T2", numbers | boolean | narrow_v19);
OPSIG_DETAIL_ONNX_REVISE(ConstantOfShape, 20, 21).type_var("T2", numbers | boolean | narrow_v21);
OPSIG_DETAIL_ONNX_REVISE(ConstantOfShape, 21, 23).type_var("T2", numbers | boolean | narrow_v23);
OPSIG_DETAIL_ONNX_REVISE(ConstantOfShape, 23, 24).type_var("T2", numbers | boolean | narrow_v24);
OPSIG_DETAIL_ONNX_REVISE(ConstantOfShape, 24, 25).type_var("T2", numbers | boolean | narrow_v25);

OPSIG_DETAIL_ONNX_OP(EyeLike, 9)
    .doc("A matrix of the input's shape, with ones on its k-th diagonal.")
    .type_var("T1", ieee_numbers | boolean)
    .type_var("T2", ieee_numbers | boolean)
    .input("input", "T1[M, N]")
    .optional_attr<dtype>("dtype")
    .attr("k", 0)
    .output("output", "T2[M, N]")
    .infer(infer_eye_like);
OPSIG_DETAIL_ONNX_REVISE(EyeLike, 9, 22).type_var("T1", numbers | boolean).type_var("T2", numbers | boolean);

OPSIG_DETAIL_ONNX_OP(Range, 11)
    .doc("The numbers from start up to limit, in steps of delta.")
    .type_var("T", f32 | f64 | i16 | index_ints)
    .input("start", "T")
    .input("limit", "T")
    .input("delta", "T")
    .output("output", "T")
    .infer(infer_range);
OPSIG_DETAIL_ONNX_REVISE(Range, 11, 27).type_var("T", floats | i16 | index_ints).attr("stash_type", f32);

OPSIG_DETAIL_ONNX_OP(OneHot, 9)
    .doc("Adds an axis on which each index selects the second value, and the rest get the first.")
    .type_var("T1", ieee_numbers)
    .type_var("T2", ieee_numbers)
    .type_var("T3", all_v1)
    .input("indices", "T1")
    .input("depth", "T2")
    .input("values", "T3[2]")
    .attr("axis", -1)
    .output("output", "T3")
    .infer(infer_one_hot);
OPSIG_DETAIL_ONNX_REVISE(OneHot, 9, 11);

OPSIG_COLLECT(constant_ops);

}  // namespace opsig::onnx::detail::families::inline constant_family
