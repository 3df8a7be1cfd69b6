#!/usr/bin/env python3
"""Runs the example programs, and reads from the build's dependency files what their sources include.

usage: programs.py BUILD_FOLDER COMPILER_DEMO INTRINSICS_DEMO SCALAR_DEMO
"""

import os
import re
import shutil
import sys
from functools import cache
from pathlib import Path

from checks import Skip, report, require, run

BUILD, COMPILER_DEMO, INTRINSICS_DEMO, SCALAR_DEMO = sys.argv[1:]
OP_HEADERS = {"blas_ops.hpp", "core_ops.hpp", "nn_ops.hpp"}


@cache
def recorded_dependencies() -> dict[str, list[Path]]:
    """The files behind each object of the example compiler. Ninja keeps the compiler's .d files in a log of its own."""
    ninja = shutil.which(os.environ.get("NINJA", "ninja"))
    if not ninja or not Path(BUILD, ".ninja_deps").exists():
        raise Skip("this is not a Ninja build")
    records = run([ninja, "-C", BUILD, "-t", "deps"])
    found = re.findall(r"^.*libtiny_compiler\.a\.p/(\w+\.cpp)\.o: #deps.*\n((?: {4}.*\n)+)", records, re.MULTILINE)
    return {source: [Path(line.strip()) for line in lines.splitlines()] for source, lines in found}


def included_by(source: str) -> list[Path]:
    require(source in recorded_dependencies(), f"the build has recorded nothing for {source}")
    return recorded_dependencies()[source]


def op_headers_of(source: str) -> set[str]:
    return {path.name for path in included_by(source)} & OP_HEADERS


def generic_passes_depend_on_no_op_header() -> None:
    for source in ["analysis.cpp", "interpreter.cpp"]:
        require(any(path.name == "registry_view.hpp" for path in included_by(source)), f"{source} uses no view")
        require(not op_headers_of(source), f"{source} depends on {op_headers_of(source)}")
        require(all(path.parent.name != "declare" for path in included_by(source)), f"{source} depends on declare/")


def typed_passes_depend_on_the_ops_that_they_name() -> None:
    for source, headers in {"constants.cpp": {"core_ops.hpp"}, "mlp.cpp": {"core_ops.hpp", "nn_ops.hpp"}}.items():
        require(op_headers_of(source) == headers, f"{source} depends on {op_headers_of(source)}")


def require_printed(program: str, *parts: str) -> None:
    output = run([program])
    for part in parts:
        require(part in output, f"{part!r} is not in:\n{output}")


def the_compiler_runs_its_mlp() -> None:
    require_printed(COMPILER_DEMO, 'f32[B, 3] = nn.dense(%0, %1, %2, activation = "relu")', "f32[2, 2]\n0.9688")


def the_intrinsics_are_built_and_lowered() -> None:
    source = (Path(__file__).parents[2] / "examples/intrinsics/main.cpp").read_text().splitlines()
    barrier_line = next(number for number, line in enumerate(source, 1) if "create<gpu::barrier>" in line)
    require_printed(
        INTRINSICS_DEMO,
        "r2: !token = copy.b128 r1 r0\n",
        f"line {barrier_line}: gpu.barrier\n",
        "r3: f16[] = load.shared.f16 r1\n",
        "store.global.f16 r0 r3\n",
        "refused: gpu.async.copy: input 'to': expected !ptr<T, \"shared\">",
    )


def the_scalar_loop_is_verified_and_run() -> None:
    require_printed(
        SCALAR_DEMO,
        "returns !int<20>.\n",
        "Below 0 the sum is 0.\n",
        f"Below 10 the sum is {sum(i for i in range(10) if i % 4)}.\n",
        "Below 200 the sum wraps",
        "Refused: scalar.br: successor 'dest': expected !int<8>, found !int<12>",
        "Refused: scalar.switch: it needs one key for each case",
        "Refused: scalar.constant: the value does not fit the width",
        "Refused: scalar.add: it ends its block, but is no terminator",
    )


if __name__ == "__main__":
    tests = [
        generic_passes_depend_on_no_op_header,
        typed_passes_depend_on_the_ops_that_they_name,
        the_compiler_runs_its_mlp,
        the_intrinsics_are_built_and_lowered,
        the_scalar_loop_is_verified_and_run,
    ]
    report((test.__name__, test) for test in tests)
