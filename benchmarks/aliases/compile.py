"""What an alias for each op adds to compiling the catalogue, at -O2 with default limits.

usage: compile.py FOLDER
OPSIG_BENCH_ROUNDS sets how often each compile is repeated.
"""

import os
import sys
from pathlib import Path

from catalogue import as_header, make_catalogue
from measure import in_turns, print_goal, print_table
from toolchain import INCLUDES

COMPILERS = {"GCC 12": "g++", "Clang 19": "clang++-19"}
ROUNDS = int(os.environ.get("OPSIG_BENCH_ROUNDS", "3"))
COUNT = 1600


def write_source(folder: Path, op_count: int, alias_count: int) -> Path:
    ops = make_catalogue(op_count)
    declarations, _, _ = as_header(ops).partition("inline constexpr opsig::registry")
    entries = [f"{ops[0].namespace}::ops"]
    entries += [f'opsig::alias<"old.{op.leaf}", "{op.name}">' for op in ops[:alias_count]]
    source = folder / f"ops{op_count}_aliases{alias_count}.cpp"
    source.write_text(
        f"{declarations}inline constexpr opsig::registry<{', '.join(entries)}> catalogue{{}};\n"
        "opsig::registry_view catalogue_view() { return catalogue; }\n"
    )
    return source


def main(folder: Path) -> None:
    sources = {
        "1 op": write_source(folder, 1, 0),
        f"{COUNT:,} ops": write_source(folder, COUNT, 0),
        f"{COUNT:,} ops, an alias each": write_source(folder, COUNT, COUNT),
    }
    for name, compiler in COMPILERS.items():
        flags = ["-std=c++20", "-O2", *INCLUDES, "-c", "-o", os.devnull]
        times = in_turns({label: [compiler, *flags, source] for label, source in sources.items()}, ROUNDS)
        rows = [[label, f"{t.median:.2f} s", t.spread, f"{t.megabytes:.0f} MB"] for label, t in times.items()]
        print_table(f"Compile a registry, {name}", ["median", "spread", "peak"], rows)
        one, plain, aliased = (samples.median for samples in times.values())
        ratio = (aliased - plain) / (plain - one)
        print_goal(f"an alias costs {ratio:.2f} of an op", ratio <= 1, "1.00")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
