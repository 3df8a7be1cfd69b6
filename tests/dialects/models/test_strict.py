"""`opsig check --strict` against onnx.checker, on every small edit of some models."""

import re

import numpy as np
import pytest
from command import check, check_all, parse
from edits import edited

import onnx
from onnx import helper, numpy_helper

FUNCTION = '<domain: "local", opset_import: ["" : 21, "local" : 1]>'


def with_tensors():
    model = parse("""g (float[2,3] x, float[3] w) => (float[3,2] y) <int64[2] s = {3,2}, float[2,3] a> {
        a = Add (x, w)  c = Constant <value = float[1] {2}> ()  m = Mul (a, c)  y = Reshape <allowzero = 1> (m, s) }""")
    model.graph.initializer.append(numpy_helper.from_array(np.ones(3, np.float32), "w"))
    values = numpy_helper.from_array(np.ones(2, np.float32), "sparse")
    indices = helper.make_tensor("indices", onnx.TensorProto.INT64, [2], [1, 4])
    model.graph.sparse_initializer.append(helper.make_sparse_tensor(values, indices, [2, 3]))
    helper.set_model_props(model, {"author": "nobody"})
    return model


def with_subgraphs():
    return parse("""g (float[N] x, bool c, int64 n) => (float[N] y) {
        r = Relu (x)
        y = Loop (n, c, r) <body = b (int64 i, bool go, float[N] v) => (bool more, float[N] next) {
            more = Identity (go)
            next = If (go) <then_branch = t () => (float[N] p) <float k = {2}> { p = Mul (v, k) },
                            else_branch = e () => (q) { q = Elu <alpha = 0.5> (x) }> }> }""")


def with_functions():
    graph = f"""g (float[2,3] x) => (float[2,3] y) {{ y = local.Outer <slope = 0.5> (x) }}
        {FUNCTION} Outer <slope, along: int = 1> (v) => (w) <float[2,3] t> {{
            t = local.Inner <a: float = @slope> (v)  w = Softmax <axis: int = @along> (t) }}
        {FUNCTION} Inner <a> (v) => (w) {{ w = LeakyRelu <alpha: float = @a> (v) }}
        {FUNCTION} Unused (v) => (w) {{
            t, u = Split <num_outputs = 2> (v)  c = Cast <to = 9> (u)
            w = If (c) <then_branch = a () => (p) {{ p = Neg (t) }}, else_branch = b () => (q) {{ q = Abs (t) }}> }}"""
    return parse(graph, imports=', "local" : 1')


def with_containers():
    graph = """g (seq(float[2]) x, map(int64, float) m, optional(float[2]) o) => (float[?] y, bool h, float[1,2] d) {
        y = ConcatFromSequence <axis = 0> (x)  h = OptionalHasElement (o)
        d = ai.onnx.ml.DictVectorizer <int64_vocabulary = [1, 2]> (m) }"""
    return parse(graph, imports=', "ai.onnx.ml" : 3')


def with_optional_operands():
    return parse("""g (float[1,2,4] x, float[2] s, float top) => (float[1,2,4] y) {
        n, mean, variance = BatchNormalization <training_mode = 1> (x, s, s, s, s)
        p = MaxPool <kernel_shape = [1], auto_pad = "VALID"> (n)  y = Clip (p, , top) }""")


def of_ir_version_3():
    model = parse("g (float[2] x, float[2] w = {1,2}) => (float[2] y) { y = Sum (x, w) }", opset=8)
    model.ir_version = 3
    return model


MODELS = [with_tensors, with_subgraphs, with_functions, with_containers, with_optional_operands, of_ir_version_3]

# Edits that onnx.checker refuses for how it reads a field, although the specification allows them.
CHECKER_QUIRKS = [
    r"ref_attr_name = ''$",  # it tests whether the field is present, not whether it is empty
    r"indices\.raw_data = b''$",  # likewise
    r"functions\[\d]\.opset_import\[1]\.version = -1$",  # it uses -1 for a domain that is not imported
    r"functions\[\d]\.opset_import\[1]\.domain( cleared| = '')$",  # of two imports it takes the last, not the highest
]
# Rules of the specification, or of an op, that onnx.checker does not hold every model to.
BEYOND_THE_CHECKER = [
    "has no element type with the number",
    "outside any function",
    "does not hold the",
    "states no element type",
    "does not state its type",
    "is declared as",
    "negative dimension",
    "expected at most",
    "no input, initializer or node defines the value",
    "a function must have a name",
    "this op differs between them",
    r"^onnx\.(Mul|Clip|MaxPool|ml\.DictVectorizer): ",
]


def checker_accepts(model, with_inference):
    try:
        onnx.checker.check_model(model, full_check=with_inference)
    except (onnx.checker.ValidationError, onnx.shape_inference.InferenceError, ValueError, RuntimeError):
        return False
    return True


def matches(patterns, text):
    return any(re.search(pattern, text) for pattern in patterns)


@pytest.mark.parametrize("make", MODELS)
def test_the_models_themselves_conform(make):
    assert checker_accepts(make(), with_inference=True)
    assert check(make(), "--strict").ok


@pytest.mark.parametrize("make", MODELS)
def test_every_edit_gets_the_verdict_of_the_checker(make):
    edits = edited(make())
    reports = zip(edits.items(), check_all(edits.values(), "--strict"), check_all(edits.values()), strict=True)
    refused = 0
    for (edit, model), strict, lenient in reports:
        error = next((d["message"] for d in strict.diagnostics if not d.get("warning")), "")
        if not checker_accepts(model, with_inference=False) and not matches(CHECKER_QUIRKS, edit):
            refused += 1
            assert not strict.ok, edit
            assert lenient.diagnostics or "of the main graph's outputs" in error, edit
        elif not strict.ok and checker_accepts(model, with_inference=True):
            # The checker never looks at the defaults of a function's attributes.
            assert matches(BEYOND_THE_CHECKER, error) or "attribute_proto" in edit, (edit, error)
    assert refused > 50
