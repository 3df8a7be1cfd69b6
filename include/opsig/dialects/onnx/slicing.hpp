// Ops that join, cut and pad tensors.
#pragma once

#include <opsig/dialects/onnx/common.hpp>
#include <opsig/dialects/onnx/rules/slicing.hpp>

namespace opsig::onnx::detail::families::inline slicing_family {

OPSIG_DETAIL_ONNX_OP(Concat, 1)
    .doc("Joins tensors along an axis.")
    .type_var("T", ieee_floats)
    .variadic_input("inputs", "T[*A, each K@axis, *B]", min_count(1))
    .optional_attr<int>("axis")
    .output("concat_result", "T[*A, sum(K), *B]")
    .infer(infer_concat_with_optional_axis);
OPSIG_DETAIL_ONNX_REVISE(Concat, 1, 4).type_var("T", all_v1).required_attr<int>("axis").infer(concat_cells);
OPSIG_DETAIL_ONNX_REVISE(Concat, 4, 11);
OPSIG_DETAIL_ONNX_REVISE(Concat, 11, 13).type_var("T", all_v13);

OPSIG_DETAIL_ONNX_OP(Split, 1)
    .doc("Cuts a tensor along an axis, into given sizes or equal ones.")
    .type_var("T", ieee_floats)
    .input("input", "T")
    .optional_input("split", "T")
    .optional_attr<int>("axis")
    .optional_attr<int_list>("split")
    .variadic_output("outputs", "T", min_count(1))
    .infer(infer_split);
OPSIG_DETAIL_ONNX_REVISE(Split, 1, 2).type_var("T", all_v1).without(field_kind::input, "split").attr("axis", 0);
OPSIG_DETAIL_ONNX_REVISE(Split, 2, 11);
OPSIG_DETAIL_ONNX_REVISE(Split, 11, 13)
    .type_var("T", all_v13)
    .with(drop_attrs, "split")
    .optional_input("split", "i64[Parts]");
OPSIG_DETAIL_ONNX_REVISE(Split, 13, 18).optional_attr<int>("num_outputs", at_least(1));

OPSIG_DETAIL_ONNX_OP(Slice, 1)
    .doc("The elements from starts up to ends on some axes.")
    .type_var("T", all_v1)
    .input("data", "T")
    .required_attr<int_list>("starts")
    .required_attr<int_list>("ends")
    .optional_attr<int_list>("axes")
    .output("output", "T")
    .infer(infer_slice);
OPSIG_DETAIL_ONNX_REVISE(Slice, 1, 10)
    .with(drop_attrs, "starts", "ends", "axes")
    .type_var("Tind", index_ints)
    .input("starts", "Tind[Axes]")
    .input("ends", "Tind[Axes]")
    .optional_input("axes", "Tind[Axes]")
    .optional_input("steps", "Tind[Axes]");
OPSIG_DETAIL_ONNX_REVISE(Slice, 10, 11);
OPSIG_DETAIL_ONNX_REVISE(Slice, 11, 13).type_var("T", all_v13);

OPSIG_DETAIL_ONNX_OP(Pad, 1)
    .doc("Adds elements at both ends of axes, or removes them for a negative count.")
    .type_var("T", ieee_floats)
    .input("data", "T")
    .attr("mode", "constant", one_of("constant", "reflect", "edge"))
    .required_attr<int_list>("paddings")
    .attr("value", 0.0)
    .output("output", "T")
    .infer(infer_pad);
OPSIG_DETAIL_ONNX_REVISE(Pad, 1, 2).with(drop_attrs, "paddings").required_attr<int_list>("pads");
OPSIG_DETAIL_ONNX_REVISE(Pad, 2, 11)
    .type_var("T", ieee_numbers)
    .with(drop_attrs, "pads", "value")
    .input("pads", "i64")
    .optional_input("constant_value", "T");
OPSIG_DETAIL_ONNX_REVISE(Pad, 11, 13).type_var("T", all_v13);
OPSIG_DETAIL_ONNX_REVISE(Pad, 13, 18).type_var("Tind", index_ints).optional_input("axes", "Tind[Axes]");
OPSIG_DETAIL_ONNX_REVISE(Pad, 18, 19).attr("mode", "constant", one_of("constant", "reflect", "edge", "wrap"));
OPSIG_DETAIL_ONNX_REVISE(Pad, 19, 21).type_var("T", all_v21);
OPSIG_DETAIL_ONNX_REVISE(Pad, 21, 23).type_var("T", all_v23);
OPSIG_DETAIL_ONNX_REVISE(Pad, 23, 24).type_var("T", all_v24);
OPSIG_DETAIL_ONNX_REVISE(Pad, 24, 25).type_var("T", all_v25);

OPSIG_DETAIL_ONNX_OP(CenterCropPad, 18)
    .doc("Crops or pads some axes to given sizes, keeping the centre.")
    .type_var("T", all_v13)
    .type_var("Tind", index_ints)
    .input("input_data", "T")
    .input("shape", "Tind[Axes]")
    .optional_attr<int_list>("axes")
    .output("output_data", "T")
    .infer(infer_center_crop_pad);

OPSIG_DETAIL_ONNX_OP(ReverseSequence, 10)
    .doc("Reverses the start of each sequence in a batch.")
    .type_var("T", all_v1)
    .input("input", "T[D0, D1, *Rest]")
    .input("sequence_lens", "i64[if(batch_axis == 0, D0, D1)]")
    .attr("batch_axis", 1, one_of(0, 1))
    .attr("time_axis", 0, one_of(0, 1))
    .where("batch_axis != time_axis")
    .output("Y", "T[D0, D1, *Rest]");

OPSIG_COLLECT(slicing_ops);

}  // namespace opsig::onnx::detail::families::inline slicing_family
