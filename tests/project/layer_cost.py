#!/usr/bin/env python3
"""Facts, the graph driver and a rewriter keep to a bounded number of instructions."""

from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path

from budgets import require_within_budget
from checks import Check, report, run, scratch
from cost import SOURCES, require_valgrind
from counts import instructions
from toolchain import COMPILE_CXX, LDFLAGS


@cache
def instructions_an_item(program: Path, workload: str) -> float:
    require_valgrind()
    items = int(run([program, workload, "1"]))
    return (instructions([program, workload, "2"]) - instructions([program, workload, "1"])) / items


def require_cheap_claims(program: Path) -> None:
    require_within_budget("instructions a claim", instructions_an_item(program, "claims"))


def require_cheap_nodes(program: Path, workload: str) -> None:
    beyond_parsing = instructions_an_item(program, workload) - instructions_an_item(program, "parse")
    require_within_budget(f"instructions a node for {workload}", beyond_parsing)


def checks() -> Iterator[Check]:
    with scratch() as folder:
        program = folder / "layers"
        run([*COMPILE_CXX, "-O2", SOURCES / "layers.cpp", *LDFLAGS, "-o", program])
        yield "claims", partial(require_cheap_claims, program)
        for workload in ("graph", "rewrite"):
            yield workload, partial(require_cheap_nodes, program, workload)


if __name__ == "__main__":
    report(checks())
