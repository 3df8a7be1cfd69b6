#!/usr/bin/env python3
"""Facts, the graph driver and a rewriter keep to a bounded number of instructions."""

import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from budgets import require_within_budget
from checks import Check, report, run, scratch
from cost import SOURCES, require_valgrind
from counts import instructions
from toolchain import COMPILE_CXX, LDFLAGS

CLAIM_COUNT = 18
NODE_COUNT = 200


def instructions_of(program: Path, workload: str) -> int:
    require_valgrind()
    run([program, workload, "1"])
    return instructions([program, workload, "2"]) - instructions([program, workload, "1"])


def require_cheap_claims(program: Path) -> None:
    require_within_budget("instructions a claim", instructions_of(program, "claims") / CLAIM_COUNT)


def require_cheap_nodes(program: Path, workload: str) -> None:
    beyond_parsing = instructions_of(program, workload) - instructions_of(program, "parse")
    require_within_budget(f"instructions a node for {workload}", beyond_parsing / NODE_COUNT)


def checks() -> Iterator[Check]:
    with scratch() as folder:
        program = folder / "layers"
        run([*COMPILE_CXX, "-O2", SOURCES / "layers.cpp", *LDFLAGS, "-o", program])
        yield "claims", partial(require_cheap_claims, program)
        for workload in ("graph", "rewrite"):
            yield workload, partial(require_cheap_nodes, program, workload)


if __name__ == "__main__":
    os.environ.pop("MALLOC_PERTURB_", None)  # Meson sets it, and malloc then fills every block
    report(checks())
