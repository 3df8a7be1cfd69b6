#!/usr/bin/env python3
"""What each further op of the synthetic catalogue costs the compiler and the binary."""

import json
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from budgets import require_within_budget
from checks import Check, report, require, run, scratch
from counts import initialisers, loaded_bytes, relocations
from toolchain import COMPILE_CXX, LDFLAGS, ROOT, is_clang

FEW, MANY = 100, 400


@dataclass
class Build:
    library: Path
    effort: float  # template instantiations on Clang, kB allocated on GCC


def build(folder: Path, count: int) -> Build:
    source = folder / f"ops{count}.cpp"
    source.write_text(run([sys.executable, ROOT / "benchmarks/catalogue.py", f"--ops={count}"]))
    trace = ["-ftime-trace", "-ftime-trace-granularity=0"] if is_clang() else ["-ftime-report"]
    compiled, library = source.with_suffix(".o"), source.with_suffix(".so")
    printed = run([*COMPILE_CXX, "-O2", "-fPIC", "-DOPSIG_NO_DOCS", *trace, "-c", source, "-o", compiled])
    run([*COMPILE_CXX, "-shared", compiled, *LDFLAGS, "-o", library])
    if is_clang():
        events = json.loads(source.with_suffix(".json").read_text())["traceEvents"]
        return Build(library, sum(event["name"] in ("InstantiateClass", "InstantiateFunction") for event in events))
    amount, unit = re.findall(r"TOTAL.*\s(\d+)([kMG])", printed)[-1]
    return Build(library, int(amount) * 1024 ** "kMG".index(unit))


def require_no_growth_at_start(few: Build, many: Build) -> None:
    for count in (relocations, initialisers):
        require(count(many.library) == count(few.library), f"the {count.__name__} grow with the ops")


def require_a_light_view() -> None:
    text = run([*COMPILE_CXX, "-E", "-P", "-x", "c++", "-"], input="#include <opsig/registry_view.hpp>")
    require_within_budget("preprocessed kB of the view", len("".join(text.split())) / 1000)


def checks() -> Iterator[Check]:
    with scratch() as folder:
        few, many = build(folder, FEW), build(folder, MANY)
        size = (loaded_bytes(many.library) - loaded_bytes(few.library)) / (MANY - FEW)
        effort = "instantiations an op" if is_clang() else "kB of compiler memory an op"
        yield "start-up", partial(require_no_growth_at_start, few, many)
        yield "table size", partial(require_within_budget, "bytes an op", size)
        yield "compile effort", partial(require_within_budget, effort, (many.effort - few.effort) / (MANY - FEW))
        yield "registry_view.hpp", require_a_light_view


if __name__ == "__main__":
    report(checks())
