"""A written model loses nothing, and its file appears whole or not at all."""

import os
import resource
import signal
import subprocess

import numpy as np
import pytest
from command import check, parse, run
from recorded import recordings
from rewriting import checker_s_complaint, rewrite

import onnx
from onnx import helper, numpy_helper

UNKNOWN_FIELD = b"\xfa\xff\x01\x03new"  # field 4095


def small():
    model = parse("g (float[N,64] x) => (float[?,?] y) { a = Identity (x)  [product] p = MatMul (a, w)  y = Relu (p) }")
    model.graph.initializer.append(numpy_helper.from_array(np.arange(4096, dtype=np.float32).reshape(64, 64), "w"))
    return model


def decorated():
    """With everything that a rewrite has no business with."""
    model = small()
    model.functions.append(
        onnx.parser.parse_function('<domain: "local", opset_import: ["" : 21]> F (v) => (w) { w = Abs (v) }')
    )
    model.opset_import.append(helper.make_opsetid("local", 1))
    model.graph.value_info.append(helper.make_tensor_value_info("p", onnx.TensorProto.FLOAT, ["N", 64]))
    model.producer_name = "a producer"
    graph = model.graph
    for part in (
        model,
        graph,
        graph.node[1],
        graph.initializer[0],
        graph.input[0],
        graph.value_info[0],
        model.functions[0],
    ):
        part.doc_string = "A doc."
        part.metadata_props.add(key="key", value="value")
        part.MergeFromString(UNKNOWN_FIELD)
    return model


def saved(model, path, **options):
    path.parent.mkdir(exist_ok=True)
    onnx.save(model, path, **options)
    return path


def with_external_data(folder):
    return saved(small(), folder / "model.onnx", save_as_external_data=True, location="weights.bin")


def limited(limit, value, *arguments):
    def restrict():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(limit, (value, value))

    command = [os.environ["OPSIG_COMMAND"], *arguments]
    return subprocess.run(command, preexec_fn=restrict, capture_output=True, text=True, check=False)


def test_with_no_rule_a_model_stays_equal():
    models = [decorated(), *(recording.model for recording in recordings("node")[::10])]
    assert [m.graph.name for m in models if rewrite(m, "--skip", "simplify", "--skip", "fuse").model != m] == []


def test_a_rewrite_changes_only_its_nodes():
    wanted = decorated()
    del wanted.graph.node[0]
    wanted.graph.node[0].input[0] = "x"
    assert rewrite(decorated()).model == wanted


def test_saving_adds_the_inferred_types_and_keeps_the_rest(tmp_path):
    source = saved(decorated(), tmp_path / "model.onnx")
    assert run("check", "-q", source, "--save", tmp_path / "typed.onnx").returncode == 0
    typed, wanted = onnx.load(tmp_path / "typed.onnx"), decorated()
    shown = {value.name: helper.printable_type(value.type) for value in (*typed.graph.value_info, *typed.graph.output)}
    assert shown == {"a": "FLOAT, Nx64", "p": "FLOAT, Nx64", "y": "FLOAT, Nx64"}
    assert wanted.graph.value_info[0] in typed.graph.value_info
    for model in (typed, wanted):
        model.graph.ClearField("value_info")
        model.graph.ClearField("output")
    assert typed == wanted


def test_saved_types_satisfy_the_checker_and_read_back(tmp_path):
    for recording in recordings("node")[::5]:
        source = saved(recording.model, tmp_path / "model.onnx")
        assert run("check", "-q", source, "--save", source).returncode == 0, recording.name
        typed = onnx.load(source)
        assert checker_s_complaint(recording.model) or not checker_s_complaint(typed), recording.name
        assert check(typed).ok, recording.name


def test_a_faulty_model_is_not_written(tmp_path):
    source = saved(parse("g (float[2,3] a) => (y) { y = MatMul (a, a) }"), tmp_path / "model.onnx")
    assert run("check", source, "--save", tmp_path / "out.onnx").returncode == 1
    assert run("rewrite", source, "-o", tmp_path / "out.onnx").returncode == 1
    assert os.listdir(tmp_path) == ["model.onnx"]


def test_the_output_may_be_the_input(tmp_path):
    source = saved(small(), tmp_path / "model.onnx")
    source.chmod(0o640)
    assert run("rewrite", source, "-o", source).returncode == 0
    assert onnx.load(source) == rewrite(small()).model
    assert source.stat().st_mode & 0o777 == 0o640


def test_a_write_that_fails_leaves_the_old_file(tmp_path):
    source = saved(small(), tmp_path / "model.onnx")
    done = limited(resource.RLIMIT_FSIZE, 4096, "rewrite", source, "-o", source)
    assert done.returncode == 2
    assert "cannot write" in done.stderr
    assert onnx.load(source) == small()
    assert os.listdir(tmp_path) == ["model.onnx"]


def test_external_data_follows_to_another_folder(tmp_path):
    source = with_external_data(tmp_path / "old")
    (tmp_path / "new").mkdir()
    assert run("rewrite", source, "-o", tmp_path / "new/out.onnx").returncode == 0
    assert onnx.load(tmp_path / "new/out.onnx").graph.initializer[0].raw_data == small().graph.initializer[0].raw_data


def test_external_data_overwrites_nothing(tmp_path):
    source = with_external_data(tmp_path / "old")
    (tmp_path / "weights.bin").write_text("another model's")
    assert b"another file of that name is there" in run("rewrite", source, "-o", tmp_path / "out.onnx").stderr
    assert (
        b"is where the model's external data lies" in run("rewrite", source, "-o", tmp_path / "old/weights.bin").stderr
    )
    assert sorted(os.listdir(tmp_path)) == ["old", "weights.bin"]
    assert (tmp_path / "weights.bin").read_text() == "another model's"


def test_external_data_outside_the_model_s_folder_is_not_copied(tmp_path):
    model = onnx.load(with_external_data(tmp_path), load_external_data=False)
    model.graph.initializer[0].external_data[0].value = "../weights.bin"
    source = saved(model, tmp_path / "inner/model.onnx")
    (tmp_path / "new").mkdir()
    assert b"outside the model's folder" in run("rewrite", source, "-o", tmp_path / "new/out.onnx").stderr
    assert os.listdir(tmp_path / "new") == []


@pytest.mark.skipif(bool(os.environ.get("OPSIG_SANITIZED")), reason="the sanitizer's own memory is past the limit")
def test_weights_need_no_heap(tmp_path):
    model = parse("g (float[N,8192] x) => (y) { a = Identity (x)  y = MatMul (a, w) }")
    model.graph.initializer.append(numpy_helper.from_array(np.zeros((8192, 4096), np.float32), "w"))
    source = saved(model, tmp_path / "model.onnx")
    done = limited(resource.RLIMIT_DATA, 32 << 20, "rewrite", source, "-o", tmp_path / "out.onnx")
    assert done.returncode == 0, done.stderr
    assert (tmp_path / "out.onnx").stat().st_size > 128 << 20
