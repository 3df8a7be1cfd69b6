"""Runs `opsig rewrite`, and judges its result by executing it beside the original."""

import tempfile
import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from command import run
from differential import open_in_onnxruntime
from onnx.reference import ReferenceEvaluator
from verdicts import Binding, describe

import onnx

Feeds = Mapping[str, Any]


@dataclass(frozen=True)
class Rewritten:
    model: onnx.ModelProto | None  # None after an error
    said: str

    @property
    def fired(self) -> set[str]:
        return {line.partition(": ")[0] for line in self.said.splitlines() if line.rpartition(": ")[2].isdigit()}

    @property
    def ops(self) -> list[str]:
        assert self.model is not None, self.said
        return [node.op_type for node in self.model.graph.node if node.op_type != "Constant"]


def rewrite(model: onnx.ModelProto, *options: str | Path) -> Rewritten:
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "model.onnx")
        source.write_bytes(model.SerializeToString())
        done = run("rewrite", source, "-o", "-", *options)
    return Rewritten(onnx.ModelProto.FromString(done.stdout) if done.returncode == 0 else None, done.stderr.decode())


def all_nodes(graph: onnx.GraphProto) -> Iterator[onnx.NodeProto]:
    for node in graph.node:
        yield node
        for attribute in node.attribute:
            yield from all_nodes(attribute.g)


def random_feeds(model: onnx.ModelProto, binding: Binding, seed: int = 0) -> dict[str, np.ndarray]:
    """Floats have both signs. Integers are 0 or 1, so that they serve as indices."""
    rng = np.random.default_rng(seed)
    feeds = {}
    for value in model.graph.input:
        tensor = value.type.tensor_type
        shape = [binding[dim.dim_param] if dim.dim_param else dim.dim_value for dim in tensor.shape.dim]
        dtype = onnx.helper.tensor_dtype_to_np_dtype(tensor.elem_type)
        feeds[value.name] = np.asarray(
            2 * rng.normal(size=shape) if dtype.kind == "f" else rng.integers(0, 2, shape), dtype
        )
    return feeds


def execute(engine: Any, model: onnx.ModelProto, feeds: Feeds) -> list[Any] | str:
    """The results, or why the engine gave none."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return list(engine(model).run(None, dict(feeds)))
    except Exception as error:  # noqa: BLE001 (the engines share no exception type)
        return f"{type(error).__name__}: {error}"


def is_same(found: Any, wanted: Any) -> bool:
    if isinstance(wanted, list):
        return isinstance(found, list) and len(found) == len(wanted) and all(map(is_same, found, wanted))
    if not isinstance(wanted, np.ndarray | np.generic):
        return bool(found == wanted)
    found, wanted = np.asarray(found), np.asarray(wanted)
    if wanted.dtype.kind in "OSU":
        return bool(found.tolist() == wanted.tolist())
    if (found.shape, found.dtype) != (wanted.shape, wanted.dtype):
        return False
    tolerance = 0.0 if wanted.dtype.kind in "biu" else 2e-2 if wanted.itemsize == 2 else 1e-4
    return bool(np.allclose(found.astype(complex), wanted.astype(complex), tolerance, tolerance, equal_nan=True))


def difference(found: list[Any] | str, wanted: Sequence[Any]) -> str:
    if isinstance(found, str):
        return found
    if is_same(found, list(wanted)):
        return ""
    return f"{describe(found)} for {describe(list(wanted))}: {str(found)[:200]} for {str(wanted)[:200]}"


def fault_of(original: onnx.ModelProto, result: onnx.ModelProto, feeds: Feeds) -> str | None:
    """Empty if both compute the same, and None if the original does not run.

    onnxruntime judges. The reference evaluator stands in for it where it lacks the opset or a kernel.
    """
    for engine in (open_in_onnxruntime, ReferenceEvaluator):
        wanted = execute(engine, original, feeds)
        if isinstance(wanted, str):
            continue
        found = execute(engine, result, feeds)
        if isinstance(found, str) and ("NOT_IMPLEMENTED" in found or "official support" in found):
            found = execute(ReferenceEvaluator, result, feeds)
        return difference(found, wanted)
    return None


def checker_s_complaint(model: onnx.ModelProto) -> str:
    try:
        onnx.checker.check_model(model, full_check=True)
    except (onnx.checker.ValidationError, onnx.shape_inference.InferenceError) as error:
        return str(error)
    return ""
