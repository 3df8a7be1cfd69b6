// Ops that read a tensor's shape, or rearrange and repeat its elements.
#pragma once

#include <opsig/dialects/onnx/common.hpp>
#include <opsig/dialects/onnx/rules/reshaping.hpp>

namespace opsig::onnx::detail::families::inline reshaping_family {

OPSIG_DETAIL_ONNX_OP(Shape, 1)
    .doc("The dimensions of a tensor, as a vector.")
    .type_var("T", all_v1)
    .input("data", "T")
    .output("shape", "i64")
    .infer(infer_shape);
OPSIG_DETAIL_ONNX_REVISE(Shape, 1, 13).type_var("T", all_v13);
OPSIG_DETAIL_ONNX_REVISE(Shape, 13, 15).attr("start", 0).optional_attr<int>("end");
OPSIG_DETAIL_ONNX_REVISE(Shape, 15, 19).type_var("T", all_v19);
OPSIG_DETAIL_ONNX_REVISE(Shape, 19, 21).type_var("T", all_v21);
OPSIG_DETAIL_ONNX_REVISE(Shape, 21, 23).type_var("T", all_v23);
OPSIG_DETAIL_ONNX_REVISE(Shape, 23, 24).type_var("T", all_v24);
OPSIG_DETAIL_ONNX_REVISE(Shape, 24, 25).type_var("T", all_v25);

OPSIG_DETAIL_ONNX_OP(Size, 1)
    .doc("The number of elements of a tensor.")
    .type_var("T", all_v1)
    .input("data", "T")
    .output("size", "i64[]")
    .infer(infer_size);
OPSIG_DETAIL_ONNX_REVISE(Size, 1, 13).type_var("T", all_v13);
OPSIG_DETAIL_ONNX_REVISE(Size, 13, 19).type_var("T", all_v19);
OPSIG_DETAIL_ONNX_REVISE(Size, 19, 21).type_var("T", all_v21);
OPSIG_DETAIL_ONNX_REVISE(Size, 21, 23).type_var("T", all_v23);
OPSIG_DETAIL_ONNX_REVISE(Size, 23, 24).type_var("T", all_v24);
OPSIG_DETAIL_ONNX_REVISE(Size, 24, 25).type_var("T", all_v25);

OPSIG_DETAIL_ONNX_OP(Reshape, 1)
    .doc("The same elements in another shape, in which 0 copies a dimension and -1 takes the rest.")
    .type_var("T", ieee_floats)
    .input("data", "T")
    .optional_attr<int_list>("shape")
    .with(consumed_inputs)
    .output("reshaped", "T")
    .infer(infer_reshape);
OPSIG_DETAIL_ONNX_REVISE(Reshape, 1, 5)
    .type_var("T", all_v1)
    .with(drop_attrs, "shape", "consumed_inputs")
    .input("shape", "i64[Rank]");
OPSIG_DETAIL_ONNX_REVISE(Reshape, 5, 13).type_var("T", all_v13);
OPSIG_DETAIL_ONNX_REVISE(Reshape, 13, 14).attr("allowzero", 0);
OPSIG_DETAIL_ONNX_REVISE(Reshape, 14, 19).type_var("T", all_v19);
OPSIG_DETAIL_ONNX_REVISE(Reshape, 19, 21).type_var("T", all_v21);
OPSIG_DETAIL_ONNX_REVISE(Reshape, 21, 23).type_var("T", all_v23);
OPSIG_DETAIL_ONNX_REVISE(Reshape, 23, 24).type_var("T", all_v24);
OPSIG_DETAIL_ONNX_REVISE(Reshape, 24, 25).type_var("T", all_v25);

OPSIG_DETAIL_ONNX_OP(Flatten, 1)
    .doc("A matrix whose rows are the axes before `axis`, and whose columns are the rest.")
    .type_var("T", ieee_floats)
    .input("input", "T")
    .attr("axis", 1)
    .output("output", "T")
    .infer(infer_flatten);
OPSIG_DETAIL_ONNX_REVISE(Flatten, 1, 9).type_var("T", all_v1);
OPSIG_DETAIL_ONNX_REVISE(Flatten, 9, 11);
OPSIG_DETAIL_ONNX_REVISE(Flatten, 11, 13).type_var("T", all_v13);
OPSIG_DETAIL_ONNX_REVISE(Flatten, 13, 21).type_var("T", all_v21);
OPSIG_DETAIL_ONNX_REVISE(Flatten, 21, 23).type_var("T", all_v23);
OPSIG_DETAIL_ONNX_REVISE(Flatten, 23, 24).type_var("T", all_v24);
OPSIG_DETAIL_ONNX_REVISE(Flatten, 24, 25).type_var("T", all_v25);

OPSIG_DETAIL_ONNX_OP(Squeeze, 1)
    .doc("Removes dimensions of 1.")
    .type_var("T", all_v1)
    .input("data", "T")
    .optional_attr<int_list>("axes")
    .output("squeezed", "T")
    .infer(infer_squeeze);
OPSIG_DETAIL_ONNX_REVISE(Squeeze, 1, 11);
OPSIG_DETAIL_ONNX_REVISE(Squeeze, 11, 13).type_var("T", all_v13).with(drop_attrs, "axes").optional_input("axes", "i64");
OPSIG_DETAIL_ONNX_REVISE(Squeeze, 13, 21).type_var("T", all_v21);
OPSIG_DETAIL_ONNX_REVISE(Squeeze, 21, 23).type_var("T", all_v23);
OPSIG_DETAIL_ONNX_REVISE(Squeeze, 23, 24).type_var("T", all_v24);
OPSIG_DETAIL_ONNX_REVISE(Squeeze, 24, 25).type_var("T", all_v25);

OPSIG_DETAIL_ONNX_OP(Unsqueeze, 1)
    .doc("Inserts dimensions of 1.")
    .type_var("T", all_v1)
    .input("data", "T")
    .required_attr<int_list>("axes")
    .output("expanded", "T")
    .infer(infer_unsqueeze);
OPSIG_DETAIL_ONNX_REVISE(Unsqueeze, 1, 11);
OPSIG_DETAIL_ONNX_REVISE(Unsqueeze, 11, 13).type_var("T", all_v13).with(drop_attrs, "axes").input("axes", "i64");
OPSIG_DETAIL_ONNX_REVISE(Unsqueeze, 13, 21).type_var("T", all_v21);
OPSIG_DETAIL_ONNX_REVISE(Unsqueeze, 21, 23).type_var("T", all_v23);
OPSIG_DETAIL_ONNX_REVISE(Unsqueeze, 23, 24).type_var("T", all_v24);
OPSIG_DETAIL_ONNX_REVISE(Unsqueeze, 24, 25).type_var("T", all_v25);

OPSIG_DETAIL_ONNX_OP(Transpose, 1)
    .doc("Permutes the axes, or reverses them if perm is not given.")
    .type_var("T", all_v1)
    .input("data", "T")
    .optional_attr<int_list>("perm")
    .output("transposed", "T")
    .infer(infer_transpose);
OPSIG_DETAIL_ONNX_REVISE(Transpose, 1, 13).type_var("T", all_v13);
OPSIG_DETAIL_ONNX_REVISE(Transpose, 13, 21).type_var("T", all_v21);
OPSIG_DETAIL_ONNX_REVISE(Transpose, 21, 23).type_var("T", all_v23);
OPSIG_DETAIL_ONNX_REVISE(Transpose, 23, 24).type_var("T", all_v24);
OPSIG_DETAIL_ONNX_REVISE(Transpose, 24, 25).type_var("T", all_v25);

OPSIG_DETAIL_ONNX_OP(Expand, 8)
    .doc("Broadcasts a tensor with a shape.")
    .type_var("T", all_v1)
    .input("input", "T")
    .input("shape", "i64")
    .output("output", "T")
    .infer(infer_expand);
OPSIG_DETAIL_ONNX_REVISE(Expand, 8, 13).type_var("T", all_v13);

OPSIG_DETAIL_ONNX_OP(Tile, 1)
    .doc("Repeats a tensor along its axes.")
    .type_var("T", ieee_floats)
    .input("input", "T")
    .input("tiles", "T")
    .input("axis", "T")
    .output("output", "T")
    .infer(infer_tile_along_axis);
OPSIG_DETAIL_ONNX_REVISE(Tile, 1, 6)
    .type_var("T", all_v1)
    .without(field_kind::input, "tiles")
    .without(field_kind::input, "axis")
    .input("repeats", "i64[Rank]")
    .infer(infer_tile);
OPSIG_DETAIL_ONNX_REVISE(Tile, 6, 13).type_var("T", all_v13);

OPSIG_DETAIL_ONNX_OP(DepthToSpace, 1)
    .doc("Spreads groups of channels over square blocks of pixels.")
    .type_var("T", all_v1)
    .input("input", "T[N, C, H, W]")
    .required_attr<int>("blocksize", at_least(1))
    .where("C % (blocksize * blocksize) == 0")
    .output("output", "T[N, C / (blocksize * blocksize), H * blocksize, W * blocksize]");
OPSIG_DETAIL_ONNX_REVISE(DepthToSpace, 1, 11).attr("mode", "DCR", one_of("DCR", "CRD"));
OPSIG_DETAIL_ONNX_REVISE(DepthToSpace, 11, 13).type_var("T", all_v13);

OPSIG_DETAIL_ONNX_OP(SpaceToDepth, 1)
    .doc("Gathers square blocks of pixels into channels.")
    .type_var("T", all_v1)
    .input("input", "T[N, C, H, W]")
    .required_attr<int>("blocksize", at_least(1))
    .where("H % blocksize == 0")
    .where("W % blocksize == 0")
    .output("output", "T[N, C * blocksize * blocksize, H / blocksize, W / blocksize]");
OPSIG_DETAIL_ONNX_REVISE(SpaceToDepth, 1, 13).type_var("T", all_v13);

OPSIG_COLLECT(reshaping_ops);

}  // namespace opsig::onnx::detail::families::inline reshaping_family
