"""The nine networks that the onnx package ships without their weights."""

import pytest
from command import check
from recorded import DATA, without_declared_results
from verdicts import Verdict, dimensions, is_resolved, judge

import onnx
from onnx import numpy_helper

NETWORKS = "bvlc_alexnet densenet121 inception_v1 inception_v2 resnet50 shufflenet squeezenet vgg19 zfnet512".split()


def load(network, batch=None):
    """With `batch`, the image has that size, and the Reshapes that fix it at 1 copy it instead."""
    model = without_declared_results(onnx.load(DATA / "light" / f"light_{network}.onnx"))
    if batch is None:
        return model
    weights = {tensor.name: tensor for tensor in model.graph.initializer}
    (image,) = (value for value in model.graph.input if value.name not in weights)
    image.CopyFrom(onnx.helper.make_tensor_value_info(image.name, onnx.TensorProto.FLOAT, [batch, 3, 224, 224]))
    activations = {image.name}
    for node in model.graph.node:
        if activations.intersection(node.input):
            activations.update(node.output)
        if node.op_type == "Reshape" and node.input[0] in activations:
            target = numpy_helper.to_array(weights[node.input[1]]).copy()
            target[0] = 0
            weights[node.input[1]].CopyFrom(numpy_helper.from_array(target, node.input[1]))
    return model


def shapes_by_onnx(model):
    graph = onnx.shape_inference.infer_shapes(model, strict_mode=True).graph
    known = (value for value in (*graph.value_info, *graph.output) if value.type.tensor_type.HasField("shape"))
    return {value.name: [dim.dim_value for dim in value.type.tensor_type.shape.dim] for value in known}


def shapes(report, names, binding):
    return {name: dimensions("[" + report.values[name].partition("[")[2], binding) for name in names}


@pytest.mark.parametrize("network", NETWORKS)
def test_every_value_resolves(network):
    model = load(network)
    report = check(model)
    assert report.ok, report.text
    assert {name for node in model.graph.node for name in node.output} <= report.values.keys()
    assert [name for name, inferred in report.values.items() if not is_resolved(inferred)] == []
    recorded = numpy_helper.to_array(onnx.load_tensor(DATA / "light" / f"light_{network}_output_0.pb"))
    assert judge(report.values[model.graph.output[0].name], recorded, {}) == Verdict.RESOLVED
    expected = shapes_by_onnx(model)
    assert shapes(report, expected, {}) == expected


@pytest.mark.parametrize("network", NETWORKS)
def test_a_symbolic_batch_reaches_the_output(network):
    model = load(network, "N")
    report = check(model)
    assert report.ok, report.text
    assert [name for name, inferred in report.values.items() if not is_resolved(inferred)] == []
    assert report.values[model.graph.output[0].name].startswith("f32[N, 1000")
    expected = shapes_by_onnx(load(network, 3))
    assert shapes(report, expected, {"N": 3}) == expected
