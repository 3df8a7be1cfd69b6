"""Simplifies ONNX models with opsig and its peers, and prints the nodes that each leaves and its time.

usage: compare_simplifiers.py OPSIG MODEL...
It needs a Python that has onnx, onnxruntime, onnxscript and onnxslim. Each time runs from a file to a file. Only
opsig's includes starting a process.
"""

import functools
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import onnxruntime
import onnxscript.optimizer
import onnxslim

import onnx


def node_count(graph: onnx.GraphProto) -> int:
    """Constants do not count, since some tools turn them into initializers."""
    inner = sum(node_count(attribute.g) for node in graph.node for attribute in node.attribute)
    return inner + sum(node.op_type != "Constant" for node in graph.node)


def by_opsig(command: str, source: str, target: str) -> None:
    subprocess.run([command, "rewrite", source, "-o", target], capture_output=True, check=True)


def by_onnxruntime(source: str, target: str) -> None:
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
    options.optimized_model_filepath = target
    options.log_severity_level = 4
    onnxruntime.InferenceSession(source, options)


def by_onnxscript(source: str, target: str) -> None:
    onnx.save(onnxscript.optimizer.optimize(onnx.load(source)), target)


def by_onnxslim(source: str, target: str) -> None:
    onnx.save(onnxslim.slim(onnx.load(source)), target)


def measure(tool: Callable[[str, str], None], models: list[str]) -> tuple[int, float]:
    nodes, seconds = 0, 0.0
    with tempfile.TemporaryDirectory() as folder:
        target = str(Path(folder, "out.onnx"))
        for source in models:
            start = time.perf_counter()
            try:
                tool(source, target)
            except Exception as error:  # noqa: BLE001 (the tools share no exception type)
                print(
                    f"  the next tool fails on {Path(source).name}, which counts as unchanged: {type(error).__name__}"
                )
                shutil.copy(source, target)
            seconds += time.perf_counter() - start
            nodes += node_count(onnx.load(target).graph)
    return nodes, seconds


def main() -> None:
    command, *models = sys.argv[1:]
    print(f"{len(models)} models of {sum(node_count(onnx.load(path).graph) for path in models)} nodes")
    nodes, own_seconds = measure(functools.partial(by_opsig, command), models)
    print(f"opsig: {nodes} nodes in {own_seconds:.2f} s")
    for name, tool in [("onnxruntime", by_onnxruntime), ("onnxscript", by_onnxscript), ("onnxslim", by_onnxslim)]:
        nodes, seconds = measure(tool, models)
        print(f"{name}: {nodes} nodes in {seconds:.2f} s, {seconds / own_seconds:.1f} times as long")


if __name__ == "__main__":
    main()
