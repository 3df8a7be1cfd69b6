#!/usr/bin/env python3
"""What a registry costs a program: nothing at start-up, no allocation, and a bounded number of instructions."""

import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from budgets import require_within_budget
from checks import Check, Command, Skip, attempt, report, require, run, scratch
from counts import allocations, initialisers, instructions, relocations, sections
from toolchain import COMPILE_CXX, LDFLAGS

SOURCES = Path(__file__).parent / "cost"
PROGRAM = ["early", "main", "ops", "rival"]
WORKLOADS = ["link", "hit", "miss", "conv", "rank8"]
USER_FUNCTIONS = 2
REPEATS = 1000


def require_nothing_to_start(folder: Path, optimisation: str) -> None:
    """Compares a shared object that holds the registry with an empty one."""
    empty, library = folder / "empty.so", folder / "ops.so"
    shared = [*COMPILE_CXX, optimisation, "-fPIC", "-shared", *LDFLAGS]
    run([*shared, "-x", "c++", "/dev/null", "-o", empty])
    run([*shared, SOURCES / "ops.cpp", "-o", library])
    require(initialisers(library) == initialisers(empty), "there is a static initialiser")
    symbols = run(["nm", library])
    require("cost_ops" in symbols, "the registry is not in the library")
    require(all(name not in symbols for name in ("_ZGV", "__cxa_guard", "__cxa_atexit")), "there is a guard variable")
    added = relocations(library) - relocations(empty)
    require(added <= USER_FUNCTIONS, f"{added} relocations for {USER_FUNCTIONS} user functions")
    require(sections(library)[".bss"] == sections(empty)[".bss"], "there is mutable state")


def require_right_answers(program: Path) -> None:
    for workload in WORKLOADS:
        run([program, workload, "1"])


def from_a_static_archive(folder: Path, program: Path) -> None:
    early, main, *members = objects = [folder / f"{name}.o" for name in PROGRAM]
    for path in objects:
        flags = ["-O2", "-ffunction-sections", "-fdata-sections"]
        run([*COMPILE_CXX, *flags, "-c", SOURCES / f"{path.stem}.cpp", "-o", path])
    run(["ar", "rcs", folder / "libops.a", *members])
    run([*COMPILE_CXX, early, main, folder / "libops.a", "-Wl,--gc-sections", *LDFLAGS, "-o", program])
    require_right_answers(program)


def under_lto(folder: Path) -> None:
    empty: Command = [*COMPILE_CXX, "-flto", "-x", "c++", "-", *LDFLAGS, "-o", folder / "lto"]
    if attempt(empty, input="int main() {}").returncode != 0:
        raise Skip("this toolchain cannot link any program under LTO")
    sources = [SOURCES / f"{name}.cpp" for name in PROGRAM]
    run([*COMPILE_CXX, "-O2", "-flto", "-fno-exceptions", "-fno-rtti", *sources, *LDFLAGS, "-o", folder / "lto"])
    require_right_answers(folder / "lto")


def require_valgrind() -> None:
    if not shutil.which("valgrind"):
        raise Skip("valgrind is not installed")


def require_no_allocation(program: Path, workload: str) -> None:
    require_valgrind()
    added = allocations([program, workload, "3"]) - allocations([program, workload, "0"])
    require(added == 0, f"{added} allocations in three runs")


def require_few_instructions(program: Path, workload: str) -> None:
    require_valgrind()
    twice, once = (instructions([program, workload, str(count)]) for count in (2 * REPEATS, REPEATS))
    require_within_budget(f"instructions for {workload}", (twice - once) / REPEATS)


def checks() -> Iterator[Check]:
    with scratch() as folder:
        program = folder / "program"
        for optimisation in ("-O0", "-O2"):
            yield f"nothing to start at {optimisation}", partial(require_nothing_to_start, folder, optimisation)
        yield "from a static archive with --gc-sections", partial(from_a_static_archive, folder, program)
        yield "under LTO, without exceptions or RTTI", partial(under_lto, folder)
        for workload in WORKLOADS[1:] if program.exists() else []:
            yield f"{workload} allocates nothing", partial(require_no_allocation, program, workload)
            yield f"{workload} keeps to its instructions", partial(require_few_instructions, program, workload)


if __name__ == "__main__":
    report(checks())
