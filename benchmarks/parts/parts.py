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


def linking_source(count: int) -> str:
    parts = ", ".join(f"part_{number}" for number in range(count))
    return (
        f"#include <opsig/parts.hpp>\nextern const opsig::registry_view {parts};\n"
        f"constexpr opsig::linked_registry<{parts}> all{{}};\nopsig::registry_view linked_view() {{ return all; }}\n"
    )


def measure(folder: Path, count: int) -> None:
    ops = make_catalogue(1600)
    parts = [compiling(folder / f"part_{n}.cpp", as_part(ops[n::count], n)) for n in range(count)]
    whole = compiling(folder / "whole.cpp", as_source(ops, docs=False))
    times = in_turns({"whole": whole, "first": parts[0], "second": parts[1], "third": parts[2]}, 3)
    one_part = max(times[name].median for name in ("first", "second", "third"))
    rows = [["one source file", f"{times['whole'].median:.2f}"], [f"one part of {count}", f"{one_part:.2f}"]]
    print_table(f"Compiling 1,600 ops again after an edit, with {CXX}", ["seconds"], rows)
    share = one_part / times["whole"].median
    print_goal(f"{share:.3f} of the whole", share < 0.1, "a tenth")

    for command in [*parts[3:], compiling(folder / "linked.cpp", linking_source(count))]:
        run(command)
    (folder / "names").write_text("".join(op.name + "\n" for op in ops))
    (folder / "misses").write_text("".join(name + "\n" for name in missing_names(ops)))
    run([*COMPILE, Path(__file__).with_name("lookup.cpp"), *folder.glob("*.o"), "-o", folder / "lookup", *LIBRARIES])
    print(run([folder / "lookup", folder / "names", folder / "misses"]))


if __name__ == "__main__":
    with scratch() as scratch_folder:
        measure(scratch_folder, int(sys.argv[1]) if len(sys.argv) > 1 else 16)
