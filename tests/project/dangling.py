#!/usr/bin/env python3
"""Clang warns on each line of dangling.cpp that ends in `// dangles`, and on no other."""

import re
import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from checks import Check, Skip, attempt, report, require
from toolchain import CXX, CXXFLAGS, INCLUDES, is_clang

SOURCE = Path(__file__).with_suffix(".cpp")
WARNING = re.compile(r"^(\S+):(\d+):\d+: warning: .*\[-W(?:dangling|return-stack-address).*\]$", re.MULTILINE)


def skip() -> None:
    raise Skip("only Clang gives these warnings, and it is not installed")


def checks() -> Iterator[Check]:
    clang = CXX if is_clang() else shutil.which("clang++-19")
    if not clang:
        yield "dangling views", skip
        return
    flags = [*(CXXFLAGS if is_clang() else ["-std=c++20"]), *INCLUDES, "-Wdangling-assignment-gsl", "-DWITH_MISTAKES"]
    done = attempt([clang, *flags, "-fsyntax-only", SOURCE])
    output = done.stdout
    yield "it compiles", partial(require, done.returncode == 0, output)
    warned = {(Path(path), int(line)) for path, line in WARNING.findall(output)}
    lines = enumerate(SOURCE.read_text().splitlines(), start=1)
    marked = {(SOURCE, number): line.strip() for number, line in lines if line.endswith("// dangles")}
    for place, line in marked.items():
        yield line, partial(require, place in warned, "there is no warning")
    yield (
        "no false warning",
        partial(require, warned <= marked.keys(), f"see {sorted(warned - marked.keys())}\n{output}"),
    )


if __name__ == "__main__":
    report(checks())
