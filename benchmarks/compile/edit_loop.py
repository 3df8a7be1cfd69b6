#!/usr/bin/env python3
"""What one source file of a compiler costs at -O2, header-only and with the library compiled once."""

from pathlib import Path

from checks import Command, run, scratch
from measure import in_turns, print_goal, print_table
from toolchain import CXX, INCLUDES, ROOT

ROUNDS = 5
PASSES = ROOT / "tests/project/compiled"
SOURCES = {
    "a pass that builds nodes": (ROOT / "tests/release/fuse/fuse.cpp", "OPSIG_EXTERN_ENGINE"),
    "text": (PASSES / "text.cpp", "OPSIG_COMPILED"),
    "facts": (PASSES / "facts.cpp", "OPSIG_COMPILED"),
    "the graph driver": (PASSES / "graph.cpp", "OPSIG_COMPILED"),
    "applying a rewriter": (PASSES / "rewrite.cpp", "OPSIG_COMPILED"),
}


def compiling(source: Path, made: Path, *flags: str) -> Command:
    return [
        CXX,
        "-std=c++20",
        "-O2",
        *INCLUDES,
        "-iquote",
        ROOT / "examples/compiler",
        *flags,
        "-c",
        source,
        "-o",
        made,
    ]


def kilobytes(made: Path) -> str:
    return f"{int(run(['size', made]).splitlines()[1].split()[0]) / 1000:.0f}"


def measure(folder: Path) -> None:
    yardstick = folder / "std.cpp"
    yardstick.write_text("#include <bits/stdc++.h>\n")
    commands = {"yardstick": compiling(yardstick, folder / "std.o")}
    for name, (source, macro) in SOURCES.items():
        commands[name] = compiling(source, folder / f"{name}.o", f"-D{macro}")
    times = in_turns(commands, ROUNDS)
    alone = in_turns({name: compiling(source, folder / f"{name} alone.o") for name, (source, _) in SOURCES.items()}, 1)

    unit = times["yardstick"].median
    rows = [
        [
            name,
            f"{alone[name].median / unit:.1f}",
            kilobytes(folder / f"{name} alone.o"),
            f"{times[name].median / unit:.2f}",
            kilobytes(folder / f"{name}.o"),
        ]
        for name in SOURCES
    ]
    title = f"One source file with {CXX}, in parses of <bits/stdc++.h> ({unit:.2f} s)"
    print_table(title, ["header-only", "kB", "compiled", "kB"], rows)
    slowest = max(times[name].median for name in SOURCES) / unit
    print_goal(f"{slowest:.2f} at most", slowest <= 1.3, "1.3")


if __name__ == "__main__":
    with scratch() as scratch_folder:
        measure(scratch_folder)
