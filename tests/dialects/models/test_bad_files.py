"""Every bad file gets an error that names the cause."""

import gzip
import os
import random
import resource
import subprocess

import numpy as np
import pytest
from command import check, check_all, parse

import onnx
from onnx import TensorProto, helper, numpy_helper

SOUND = """g (float[N,4] x) => (float[N,2,2] y) <int64[3] s = {0,2,2}> {
    r = LeakyRelu <alpha = 0.5> (x)  y = Reshape (r, s) }"""
LOCAL = ', "local" : 1'
FUNCTION = '<domain: "local", opset_import: ["" : 21, "local" : 1]>'


def assert_refused(model, code, words):
    report = check(model)
    assert not report.ok
    assert any(d["code"] == code and words in d["message"] for d in report.diagnostics), report.text


def varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def header(field, size):
    return varint(field << 3 | 2) + varint(size)


def wrapped(fields, content):
    """`content` as a field of a field of a field..., outermost first."""
    for field in reversed(fields):
        content = header(field, len(content)) + content
    return content


def test_every_truncation_is_an_error():
    data = parse(SOUND).SerializeToString()
    assert check(data).ok
    reports = check_all(data[:size] for size in range(len(data)))
    assert [size for size, report in enumerate(reports) if report.ok] == []
    assert all("truncated" in report.text for report in reports[1:])


def test_damaged_bytes_never_crash():
    rng = random.Random(0)
    data = parse(SOUND).SerializeToString()
    damaged = [bytes(rng.randrange(256) if rng.random() < 0.02 else byte for byte in data) for _ in range(1000)]
    reports = check_all(damaged)
    assert all(report.ok or report.diagnostics for report in reports)
    assert {report.ok for report in reports} == {False, True}


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "empty"),
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n", "Git LFS"),
        (b"PK\x03\x04" + bytes(40), "zip"),
        (gzip.compress(parse(SOUND).SerializeToString()), "gzip"),
        (SOUND.encode(), "text"),
        (SOUND.encode("utf-8-sig"), "text"),
        (SOUND.encode("utf-16"), "UTF-16"),
        (b"\x08\x0a" + b"\xff" * 20, "corrupt"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_formats_are_named(content, words):
    assert_refused(content, "bad_file", words)


def test_unknown_fields_and_a_graph_in_pieces_read_as_protobuf_says():
    model = parse(SOUND)
    rest = onnx.ModelProto(graph=onnx.GraphProto(node=[model.graph.node.pop()]))
    report = check(model.SerializeToString() + wrapped([999], b"later") + rest.SerializeToString())
    assert (report.diagnostics, report.values["y"]) == ([], "f32[N, 2, 2]")


@pytest.mark.parametrize(
    ("nodes", "code", "words"),
    [
        ("a = Add (x, y)  y = Relu (a)", "bad_file", "cycle: 'a' needs 'y' needs 'a'"),
        ("y = Relu (y)", "bad_file", "cycle"),
        ("y = If (c) <then_branch = t () => (p) { p = Neg (y) }, else_branch = e () => (x) {}>", "bad_file", "cycle"),
        ("y = Add (x, nowhere)", "unknown_name", "'nowhere'"),
        ("z = Relu (x)", "unknown_name", "'y'"),
        ("y = Relu (x)  y = Neg (x)", "redefinition", "'y'"),
        ("x = Relu (x)  y = Neg (x)", "redefinition", "'x'"),
        ("y = LeakyRelu <alpha: float = @slope> (x)", "unknown_name", "outside any function"),
        ("y = Relu <body = b () => (x) {}> (x)", "unknown_attribute", "'body'"),
        ("y = If (c) <then_branch = t () => (x) {}>", "region_count", ""),
        ("y = Loop (, c, x) <body = b (i) => (c, x) {}>", "operand_count", "has 1 inputs, but is passed 3"),
    ],
)
def test_malformed_graphs(nodes, code, words):
    assert_refused(parse(f"g (float[2] x, bool c) => (y) {{ {nodes} }}"), code, words)


def test_a_negative_dimension_of_an_initializer():
    model = parse(SOUND)
    model.graph.initializer[0].dims[0] = -3
    assert_refused(model, "negative_dimension", "negative dimension")


@pytest.mark.parametrize(
    ("tensor", "code", "words"),
    [
        (TensorProto(data_type=7, dims=[3], int64_data=[1, 2]), "bad_file", "does not hold the 3 elements"),
        (TensorProto(data_type=1, dims=[1000], raw_data=bytes(3999)), "bad_file", "does not hold the 1000 elements"),
        (TensorProto(data_type=1, dims=[2**62, 4], raw_data=bytes(4)), "bad_file", "does not hold"),
        (TensorProto(data_type=99), "malformed_type", "99"),
        (TensorProto(data_type=1, dims=[1] * 65), "limit", "64 dimensions"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_malformed_tensors(tensor, code, words):
    model = parse(SOUND)
    model.graph.initializer.append(tensor)
    assert_refused(model, code, words)


def test_deep_nesting():
    start = parse(SOUND).SerializeToString()
    assert_refused(start + wrapped([7] + [1, 5, 6] * 3000, b""), "limit", "subgraphs are nested more than 64")
    assert_refused(start + wrapped([7, 11, 2] + [4, 1] * 3000, b""), "limit", "type is nested more than 64")


def functions(bodies):
    definitions = "".join(f"{FUNCTION} F{number} (v) => (w) {{ {body} }}\n" for number, body in enumerate(bodies))
    return parse(f"g (float[2] x) => (y) {{ y = local.F0 (x) }} {definitions}", imports=LOCAL)


def test_recursive_functions():
    assert_refused(functions(["w = local.F0 (v)"]), "bad_file", "'F0' calls 'F0'")
    assert_refused(functions(["w = Neg (v)", "w = local.F2 (v)", "w = local.F1 (v)"]), "bad_file", "'F1' calls 'F2'")


def test_calls_too_deep_or_too_many():
    assert check(functions([*(f"w = local.F{n + 1} (v)" for n in range(200)), "w = Neg (v)"])).values["y"] == "f32[2]"
    assert_refused(functions([*(f"w = local.F{n + 1} (v)" for n in range(300)), "w = Neg (v)"]), "limit", "256 deep")
    doubling = (f"u = local.F{n + 1} (v)  w = local.F{n + 1} (u)" for n in range(50))
    assert_refused(functions([*doubling, "w = Neg (v)"]), "limit", "unfold")


def test_errors_stop_at_the_limit():
    model = parse(SOUND)
    model.graph.node.extend(helper.make_node("Not", ["x"], [f"n{number}"]) for number in range(1500))
    report = check(model)
    assert len(report.diagnostics) == 1001
    assert report.diagnostics[-1]["code"] == "limit"


def test_any_bytes_in_a_name_stay_text():
    model = parse("g (float[2] x) => (y) { [NAME] y = Not (x)  VALUE = Relu (x) }").SerializeToString()
    report = check(model.replace(b"NAME", b"\x1b[\xff\n").replace(b"VALUE", b'\xc3\xa9"\\\x00'))
    assert r"node '\x1b[\xff\n' (Not)" in report.text
    assert report.values['é"\\\0'] == "f32[2]"


@pytest.mark.parametrize("field", [9, 4], ids=["raw_data", "float_data"])
@pytest.mark.parametrize("holder", ["initializer", "constant"])
def test_a_gigabyte_of_weights_is_never_copied(tmp_path, holder, field):
    size = 2**30
    weight = numpy_helper.from_array(np.zeros(0, np.float32), "w")
    weight.dims[:] = [size // 4096, 1024]
    levels = [(field, b""), (5, weight.SerializeToString())]
    if holder == "constant":
        levels += [(5, onnx.AttributeProto(name="value", type=4).SerializeToString())]
        levels += [(1, helper.make_node("Constant", [], ["w"]).SerializeToString())]
    levels += [(7, b"")]
    head = b""
    for number, before in levels:
        head = header(number, len(before + head) + size) + before + head
    path = tmp_path / "large.onnx"
    with path.open("wb") as file:
        file.write(parse("g () => () {}").SerializeToString() + head)
        file.seek(size, os.SEEK_CUR)  # a hole, which costs no disk
        file.write(wrapped([7, 1], helper.make_node("Transpose", ["w"], ["y"]).SerializeToString()))

    def limit_heap():
        if not os.environ.get("OPSIG_SANITIZED"):  # their shadow memory counts as data
            resource.setrlimit(resource.RLIMIT_DATA, (50 << 20, 50 << 20))

    command = [os.environ["OPSIG_COMMAND"], "check", "--json", path]
    assert (
        b'"f32[1024, 262144]"' in subprocess.run(command, preexec_fn=limit_heap, capture_output=True, check=True).stdout
    )
