"""`opsig fmt` on a model gives text that checks, to the same types, and prints again unchanged."""

import pytest
from command import check, check_files, parse, run
from corpus import SAMPLES
from recorded import DATA, recordings, with_constants

import onnx


def as_text(model):
    done = run("fmt", "-", stdin=model.SerializeToString())
    assert done.returncode == 0, done.stderr
    return done.stdout


def sample(name):
    return parse(SAMPLES[name], imports=', "local" : 1')


@pytest.mark.parametrize("name", ["convolution", "loop", "function", "resnet50"])
def test_text_checks_to_the_same_types_and_is_canonical(tmp_path, name):
    model = sample(name) if name in SAMPLES else onnx.load(DATA / "light" / f"light_{name}.onnx")
    path = tmp_path / "model.ops"
    path.write_bytes(as_text(model))
    assert b"raw " not in path.read_bytes()
    assert run("fmt", path).stdout == path.read_bytes()
    (report,) = check_files([path])
    assert report.ok, report.text
    assert set(check(model).values.values()) <= set(report.values.values())


def test_a_model_of_each_op_reads_back(tmp_path):
    by_op = {node.op_type: each for each in reversed(recordings("node")) for node in each.model.graph.node}
    paths = []
    for name, recording in {each.name: each for each in by_op.values()}.items():
        paths.append(tmp_path / f"{name}.ops")
        paths[-1].write_bytes(as_text(with_constants(recording).model))
    assert [path.name for path in paths if b"raw " in path.read_bytes()] == []
    assert [report.text for report in check_files(paths) if not report.ok] == []


def test_a_rejected_call_is_still_printed():
    done = run("fmt", "-", stdin=sample("mismatch").SerializeToString())
    assert done.returncode == 1
    assert b"raw " in done.stdout


def test_an_unknown_op_keeps_its_domain_and_attributes():
    text = as_text(parse("g (float[2] x) => (y) { y = com.acme.Blend <rate = 3> (x) }", imports=', "com.acme" : 2'))
    assert b"com.acme.Blend" in text
    assert b"rate = 3" in text


def test_a_malformed_graph_prints_nothing():
    done = run("fmt", "-", stdin=sample("cycle").SerializeToString())
    assert (done.returncode, done.stdout) == (1, b"")
    assert b"cycle" in done.stderr
