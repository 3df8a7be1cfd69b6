"""Compile time, compiler memory and table size, on GCC 12 and Clang 19 at -O2 with default limits.

usage: compile.py against_ods|scaling|includes FOLDER
OPSIG_BENCH_ROUNDS sets how often each long compile is repeated.
"""

import os
import sys
from pathlib import Path

import ods
from catalogue import as_source, make_catalogue
from checks import Command, run
from counts import loaded_bytes
from measure import in_turns, print_goal, print_table
from plot import plot
from toolchain import INCLUDES

COMPILERS = {"GCC 12": "g++", "Clang 19": "clang++-19"}
GOALS = {"GCC 12": 100, "Clang 19": 80}  # times the speed of ODS
ROUNDS = int(os.environ.get("OPSIG_BENCH_ROUNDS", "3"))
BYTES_AN_OP = 155
OPS = 1600
ODS_OPS = 100
SWEEP = [1, 100, 400, 1600, 4800, 16000]


def compile_command(compiler: str, source: Path, *flags: str) -> Command:
    return [compiler, "-std=c++20", "-O2", "-fPIC", *INCLUDES, *flags, "-c", source, "-o", source.with_suffix(".o")]


def write(path: Path, text: str) -> Path:
    path.write_text(text)
    return path


def write_catalogue(count: int, folder: Path) -> Path:
    """In namespaces of at most 1,600 ops."""
    return write(folder / f"ops{count}.cpp", as_source(make_catalogue(count, namespaces=max(1, count // OPS))))


def linked_bytes(source: Path) -> int:
    library = source.with_suffix(".so")
    run(["g++", "-shared", "-Wl,--gc-sections", source.with_suffix(".o"), "-o", library])
    return loaded_bytes(library)


def against_ods(folder: Path) -> None:
    ours = write_catalogue(OPS, folder)
    one, many = (ods.write_dialect(count, folder / f"ods{count}") for count in (1, ODS_OPS))
    for name, compiler in COMPILERS.items():
        commands = {source: compile_command(compiler, source, *ods.FLAGS) for source in (one, many)}
        times = in_turns({ours: compile_command(compiler, ours), **commands}, ROUNDS)
        # MLIR's headers are paid once, and mlir-tblgen not at all.
        ods_seconds = times[one].median + (times[many].median - times[one].median) * (OPS - 1) / (ODS_OPS - 1)
        ratio = ods_seconds / times[ours].median
        labels = {ours: f"opsig, {OPS:,} ops", one: "MLIR 19 ODS, 1 op", many: f"MLIR 19 ODS, {ODS_OPS} ops"}
        rows = [[labels[s], f"{t.median:.2f} s", t.spread, f"{t.megabytes:.0f} MB"] for s, t in times.items()]
        rows.append([f"MLIR 19 ODS, scaled to {OPS:,}", f"{ods_seconds:.0f} s"])
        print_table(f"Compile ops and their registry, {name}", ["median", "spread", "peak"], rows)
        met = ratio >= GOALS[name] and times[ours].megabytes < 600
        print_goal(f"{ratio:.0f} times the speed of ODS, an op", met, f"{GOALS[name]} times, under 600 MB")

        ods_bytes = (linked_bytes(many) - linked_bytes(one)) / (ODS_OPS - 1)
        with_docs = linked_bytes(ours)
        run(compile_command(compiler, ours, "-DOPSIG_NO_DOCS"))
        base = write(folder / "nothing.cpp", "")
        run(compile_command(compiler, base))
        without, with_docs = (size - linked_bytes(base) for size in (linked_bytes(ours), with_docs))
        sizes = {"opsig, without docs": without / OPS, "opsig, with docs": with_docs / OPS, "MLIR 19 ODS": ods_bytes}
        rows = [[label, f"{size:,.0f}", f"{size * OPS / without:.2f}"] for label, size in sizes.items()]
        print_table(f"Loaded size in a shared object, {name}", ["bytes an op", "ratio"], rows)
        print_goal(f"{without / OPS:.0f} bytes an op", round(without / OPS) <= BYTES_AN_OP, str(BYTES_AN_OP))


def scaling(folder: Path) -> None:
    sources = {count: write_catalogue(count, folder) for count in SWEEP}
    curves = {}
    for name, compiler in COMPILERS.items():
        times = in_turns({count: compile_command(compiler, source) for count, source in sources.items()}, ROUNDS)
        base = times[OPS].median
        rows = [
            [
                f"{count:,} ops",
                f"{time.median:.2f} s",
                time.spread,
                f"{time.median / base:.2f}",
                f"{time.megabytes:.0f} MB",
            ]
            for count, time in times.items()
        ]
        print_table(f"Compile time against op count, {name}", ["median", "spread", "ratio", "peak"], rows)
        ratio = times[10 * OPS].median / base
        print_goal(f"ten times the ops take {ratio:.1f} times as long", ratio <= 15, "15 at most")
        curves[name] = [(count, time.median) for count, time in times.items()]
    print("The plot is", write(folder / "compile-time.svg", plot(curves)))


def includes(folder: Path) -> None:
    headers = {
        "<string> and <vector>": ["string", "vector"],
        "opsig/registry_view.hpp": ["opsig/registry_view.hpp"],
        "opsig/opsig.hpp": ["opsig/opsig.hpp"],
    }
    sources = {
        label: write(folder / f"include{index}.cpp", "".join(f"#include <{name}>\n" for name in names))
        for index, (label, names) in enumerate(headers.items())
    }
    for name, compiler in COMPILERS.items():
        times = in_turns({label: compile_command(compiler, source) for label, source in sources.items()}, 5 * ROUNDS)
        base, view, _ = (time.median for time in times.values())
        rows = [[label, f"{t.median:.3f} s", t.spread, f"{t.median / base:.2f}"] for label, t in times.items()]
        print_table(f"A source file with only includes, {name}", ["median", "spread", "ratio"], rows)
        print_goal(f"the view takes {view / base:.2f} times as long", view / base <= 1.5, "1.5 at most")


if __name__ == "__main__":
    {"against_ods": against_ods, "scaling": scaling, "includes": includes}[sys.argv[1]](Path(sys.argv[2]))
