#!/usr/bin/env python3
"""Ops can be declared in a C++20 module, with the compilers whose modules work: Clang 19 and GCC 16 or later."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from checks import Check, Skip, report, run, scratch
from toolchain import COMPILE_CXX, CXX, LDFLAGS, is_clang

SOURCES = Path(__file__).parent / "module"
FIRST_GCC = 16


def require_module_works(optimisation: str) -> None:
    if not is_clang() and int(run([CXX, "-dumpversion"]).split(".")[0]) < FIRST_GCC:
        raise Skip(f"modules need GCC {FIRST_GCC}")
    compiler = [*COMPILE_CXX, optimisation]
    with scratch() as folder:
        if is_clang():
            run([*compiler, "-fmodule-output=ops.pcm", "-c", SOURCES / "ops.cppm", "-o", "ops.o"], cwd=folder)
            compiler.append("-fmodule-file=ops=ops.pcm")
        else:
            compiler.append("-fmodules")
            run([*compiler, "-c", SOURCES / "ops.cppm", "-o", "ops.o"], cwd=folder)
        run([*compiler, SOURCES / "registry.cpp", SOURCES / "main.cpp", "ops.o", "-o", "main", *LDFLAGS], cwd=folder)
        run([folder / "main"])


def checks() -> Iterator[Check]:
    for optimisation in ("-O0", "-O2"):
        yield f"a module at {optimisation}", partial(require_module_works, optimisation)


if __name__ == "__main__":
    report(checks())
