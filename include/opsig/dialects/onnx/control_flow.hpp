// Ops that run a subgraph. ONNX's graph attributes are regions.
#pragma once

#include <opsig/dialects/onnx/common.hpp>
#include <opsig/dialects/onnx/rules/control_flow.hpp>
#include <opsig/dialects/onnx/rules/region_arguments.hpp>

namespace opsig::onnx::detail {

constexpr void over_tensors(op_def& op, const dtype_set& elements) { op.type_var("V", tensor_of(elements)); }
constexpr void over_sequences_too(op_def& op) { op.type_var("V", tensor_of(all_v1) | seq_of(tensor_of(all_v1))); }

// An optional sequence never gained the narrow types.
constexpr void over_containers(op_def& op, const dtype_set& elements) {
  const type_set tensors = tensor_of(elements);
  op.type_var("V", tensors | seq_of(tensors) | opt_of(tensors) | opt_of(seq_of(tensor_of(all_v13))));
}

}  // namespace opsig::onnx::detail

namespace opsig::onnx::detail::families::inline control_flow_family {

// These are as pure as their regions, which a declaration cannot know.
OPSIG_REG_OP(If_v1, "onnx.If")
    .doc("Runs one of two subgraphs and gives its results.")
    .with(over_tensors, all_v1)
    .input("cond", "bool")
    .region("then_branch")
    .region("else_branch")
    .variadic_output("outputs", "some V", min_count(1))
    .enter(enter_branch)
    .infer(infer_if);
OPSIG_DETAIL_ONNX_REVISE(If, 1, 11);
OPSIG_DETAIL_ONNX_REVISE(If, 11, 13).with(over_sequences_too);
OPSIG_DETAIL_ONNX_REVISE(If, 13, 16).with(over_containers, all_v13);
OPSIG_DETAIL_ONNX_REVISE(If, 16, 19).with(over_containers, all_v19);
OPSIG_DETAIL_ONNX_REVISE(If, 19, 21).with(over_containers, all_v21);
OPSIG_DETAIL_ONNX_REVISE(If, 21, 23).with(over_containers, all_v23);
OPSIG_DETAIL_ONNX_REVISE(If, 23, 24).with(over_containers, all_v24);
OPSIG_DETAIL_ONNX_REVISE(If, 24, 25).with(over_containers, all_v25);

OPSIG_REG_OP(Loop_v1, "onnx.Loop")
    .doc("Repeats a subgraph at most M times while a condition holds, carrying some values and stacking others.")
    .with(over_tensors, all_v1)
    .optional_input("M", "i64")
    .optional_input("cond", "bool")
    .variadic_input("v_initial", "some V", min_count(1))
    .region("body")
    .variadic_output("v_final_and_scan_outputs", "some V", min_count(1))
    .enter(enter_loop)
    .infer(infer_loop);
OPSIG_DETAIL_ONNX_REVISE(Loop, 1, 11).variadic_input("v_initial", "some V");
OPSIG_DETAIL_ONNX_REVISE(Loop, 11, 13).with(over_sequences_too);
OPSIG_DETAIL_ONNX_REVISE(Loop, 13, 16).with(over_containers, all_v13);
OPSIG_DETAIL_ONNX_REVISE(Loop, 16, 19).with(over_containers, all_v19);
OPSIG_DETAIL_ONNX_REVISE(Loop, 19, 21).with(over_containers, all_v21);
OPSIG_DETAIL_ONNX_REVISE(Loop, 21, 23).with(over_containers, all_v23);
OPSIG_DETAIL_ONNX_REVISE(Loop, 23, 24).with(over_containers, all_v24);
OPSIG_DETAIL_ONNX_REVISE(Loop, 24, 25).with(over_containers, all_v25);

OPSIG_REG_OP(Scan_v8, "onnx.Scan")
    .since(8)
    .doc("Runs a subgraph on each slice of some tensors, carrying a state and stacking the other results.")
    .with(over_tensors, all_v1)
    .optional_input("sequence_lens", "i64[N]")
    .variadic_input("initial_state_and_scan_inputs", "some V", min_count(1))
    .required_attr<int>("num_scan_inputs", at_least(1))
    .optional_attr<int_list>("directions", between(0, 1))
    .region("body")
    .variadic_output("final_state_and_scan_outputs", "some V", min_count(1))
    .enter(enter_scan)
    .infer(infer_batched_scan);
OPSIG_DETAIL_ONNX_REVISE(Scan, 8, 9)
    .without(field_kind::input, "sequence_lens")
    .with(drop_attrs, "directions")
    .optional_attr<int_list>("scan_input_axes")
    .optional_attr<int_list>("scan_input_directions", between(0, 1))
    .optional_attr<int_list>("scan_output_axes")
    .optional_attr<int_list>("scan_output_directions", between(0, 1))
    .infer(infer_scan);
OPSIG_DETAIL_ONNX_REVISE(Scan, 9, 11);
OPSIG_DETAIL_ONNX_REVISE(Scan, 11, 16).with(over_tensors, all_v13);
OPSIG_DETAIL_ONNX_REVISE(Scan, 16, 19).with(over_tensors, all_v19);
OPSIG_DETAIL_ONNX_REVISE(Scan, 19, 21).with(over_tensors, all_v21);
OPSIG_DETAIL_ONNX_REVISE(Scan, 21, 23).with(over_tensors, all_v23);
OPSIG_DETAIL_ONNX_REVISE(Scan, 23, 24).with(over_tensors, all_v24);
OPSIG_DETAIL_ONNX_REVISE(Scan, 24, 25).with(over_tensors, all_v25);

OPSIG_REG_OP(SequenceMap_v17, "onnx.SequenceMap")
    .since(17)
    .doc("Runs a subgraph on each item of one or more sequences.")
    .type_var("S", seq_of(tensor_of(all_v1)))
    .with(over_sequences_too)
    .input("input_sequence", "some S")
    .variadic_input("additional_inputs", "some V")
    .region("body")
    .variadic_output("out_sequence", "some S", min_count(1))
    .enter(enter_sequence_map)
    .infer(infer_sequence_map);

OPSIG_COLLECT(control_flow_ops);

}  // namespace opsig::onnx::detail::families::inline control_flow_family
