#!/usr/bin/env python3
"""1,600 ops in one source file and in parts: what an edit costs, and what a lookup does.

usage: parts.py [NUMBER_OF_PARTS]
"""

import sys
from pathlib import Path

from catalogue import as_part, as_source, make_catalogue, missing_names
from checks import Command, run, scratch
from measure import in_turns, print_goal, print_table
from toolchain import CXX, INCLUDES, LIBRARIES, ROOT

COMPILE = [CXX, "-std=c++20", "-O2", *INCLUDES, f"-I{ROOT / 'benchmarks'}"]


def compiling(source: Path, text: str) -> Command:
    source.write_text(text)
    return [*COMPILE, "-c", source, "-o", source.with_suffix(".o")]


def precompiled_header(folder: Path) -> Path:
    header = folder / "precompiled.hpp"
    header.write_text("#include <opsig/opsig.hpp>\n")
    run([*COMPILE, "-x", "c++-header", header, "-o", f"{header}.gch"])
    return header


def linking_source(count: int) -> str:
    parts = ", ".join(f"part_{number}" for number in range(count))
    return (
        f"#include <opsig/parts.hpp>\nextern const opsig::registry_view {parts};\n"
        f"constexpr opsig::linked_registry<{parts}> all{{}};\nopsig::registry_view linked_view() {{ return all; }}\n"
    )


def measure(folder: Path, count: int) -> None:
    ops = make_catalogue(1600)
    sources = {number: as_part(ops[number::count], number) for number in range(count)}
    largest_first = sorted(sources, key=lambda number: -len(sources[number]))
    parts = [compiling(folder / f"part_{number}.cpp", sources[number]) for number in largest_first]
    whole = compiling(folder / "whole.cpp", as_source(ops, docs=False))
    edits = {
        "one source file": whole,
        f"the largest of {count} parts": parts[0],
        "with a precompiled header": [*parts[0], "-include", precompiled_header(folder)],
    }
    seconds = {name: samples.median for name, samples in in_turns(edits, 5).items()}
    shares = {name: each / seconds["one source file"] for name, each in seconds.items()}
    rows = [[name, f"{seconds[name]:.2f}", f"{shares[name]:.3f}"] for name in edits]
    print_table(f"Compiling 1,600 ops again after an edit, with {CXX}", ["seconds", "share"], rows)
    for name, share in list(shares.items())[1:]:
        print_goal(f"{name}: {share:.3f} of the whole", share < 0.1, "a tenth")

    for command in [*parts[1:], compiling(folder / "linked.cpp", linking_source(count))]:
        run(command)
    (folder / "names").write_text("".join(op.name + "\n" for op in ops))
    (folder / "misses").write_text("".join(name + "\n" for name in missing_names(ops)))
    run([*COMPILE, Path(__file__).with_name("lookup.cpp"), *folder.glob("*.o"), "-o", folder / "lookup", *LIBRARIES])
    print(run([folder / "lookup", folder / "names", folder / "misses"]))


if __name__ == "__main__":
    with scratch() as scratch_folder:
        measure(scratch_folder, int(sys.argv[1]) if len(sys.argv) > 1 else 16)
