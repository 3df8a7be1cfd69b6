"""ONNX's own test models compute what they did after they are simplified, expanded or upgraded."""

import pytest
from onnx.reference import ReferenceEvaluator
from recorded import recordings, with_constants
from rewriting import all_nodes, checker_s_complaint, difference, execute, fault_of, rewrite

import onnx

FUNCTIONS = {s.name for s in onnx.defs.get_all_schemas() if s.has_function or s.has_context_dependent_function}
RANDOM = ("bernoulli", "random", "training_dropout")


def opset_of(model):
    return max((entry.version for entry in model.opset_import if entry.domain in ("", "ai.onnx")), default=0)


def at_least_of_opset_13(model):
    """The few functions whose models are older have not changed since."""
    copy = onnx.ModelProto.FromString(model.SerializeToString())
    for entry in copy.opset_import:
        if entry.domain == "":
            entry.version = max(entry.version, 13)
    return copy


def node_models():
    return [recording for recording in recordings("node") if not any(word in recording.name for word in RANDOM)]


def faults(recording, model, *options, must_lack=frozenset()):
    result = rewrite(model, *options)
    if result.model is None:
        return [f"{recording.name}: {result.said}"]
    if result.model == model and not must_lack:
        return []
    fed = {value.name for value in model.graph.input}
    feeds = {name: value for name, value in recording.inputs.items() if name in fed}
    fault = fault_of(model, result.model, feeds)
    # Where an engine errs on the original, the recorded outputs decide.
    if fault and not difference(execute(ReferenceEvaluator, result.model, feeds), list(recording.outputs.values())):
        fault = ""
    left = must_lack & {node.op_type for node in all_nodes(result.model.graph)}
    found = [fault, "" if checker_s_complaint(model) else checker_s_complaint(result.model), left and f"{left} is left"]
    return [f"{recording.name}: {text}" for text in found if text]


def test_simplified():
    assert [fault for r in node_models() for fault in faults(r, r.model)] == []


def test_simplified_with_small_inputs_as_constants():
    assert [fault for r in node_models() for fault in faults(r, with_constants(r).model)] == []


def test_expanded():
    found, expanded = [], set()
    for recording in node_models():
        used = FUNCTIONS & {node.op_type for node in recording.model.graph.node}
        if used and "expanded" not in recording.name:
            found += faults(recording, at_least_of_opset_13(recording.model), "--only", "expand", must_lack=FUNCTIONS)
            expanded |= used
    assert found == []
    assert FUNCTIONS - expanded == {"Bernoulli"}


@pytest.mark.parametrize("opset", [18, 26])
def test_upgraded(opset):
    old = [recording for recording in node_models() if 11 <= opset_of(recording.model) < opset]
    assert len(old) > 300
    assert [fault for r in old for fault in faults(r, r.model, "--only", "upgrade", "--opset", str(opset))] == []
