#!/usr/bin/env python3
"""With the library compiled once, a source file holds little of its code.

usage: compiled.py PROGRAM   (built from the folder `compiled`)
"""

import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from checks import Check, report, require, run, scratch
from toolchain import COMPILE_CXX, ROOT

PASSES = Path(__file__).parent / "compiled"
MOST_BYTES = 30_000
EXPECTED = [
    "y = t.neg(x)",
    "f32[B, N] in tiles of N, one batch; needs K == 64, needed by t.matmul",
    "it needs K == 64, but it is known that K <= 32",
    "twice: 1",
]


def holds_little_code(source: Path, macro: str, folder: Path) -> None:
    made = folder / "made.o"
    run([*COMPILE_CXX, "-O2", f"-D{macro}", "-iquote", ROOT / "examples/compiler", "-c", source, "-o", made])
    size = int(run(["size", made]).splitlines()[1].split()[0])
    print(f"{source.name}: {size} bytes")
    require(size <= MOST_BYTES, f"{source.name} holds {size} bytes")


def passes_work(program: str) -> None:
    printed = run([program])
    require(all(line in printed for line in EXPECTED), f"the passes printed:\n{printed}")


def checks() -> Iterator[Check]:
    yield "the passes work", partial(passes_work, sys.argv[1])
    with scratch() as folder:
        released = ROOT / "tests/release/fuse/fuse.cpp"
        yield "a pass of the first release", partial(holds_little_code, released, "OPSIG_EXTERN_ENGINE", folder)
        for name in ("text", "facts", "graph", "rewrite"):
            yield name, partial(holds_little_code, PASSES / f"{name}.cpp", "OPSIG_COMPILED", folder)


if __name__ == "__main__":
    report(checks())
