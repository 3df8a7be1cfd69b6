#!/usr/bin/env python3
"""Aliases cost about as much each, however many there are: in instructions at run time, and to the compiler."""

import re
import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from checks import Check, Skip, report, require, run, scratch
from toolchain import COMPILE_CXX, LDFLAGS, is_clang

# The aliases that alias_cost.cpp works with. The larger number is also more than one constant evaluation indexes.
FEW, MANY = 100, 600
# What that may multiply a count by: for one query, and for work on all of them.
GROWTH = {"query": 1.5, "all": 1.4 * MANY / FEW}
# An op of the synthetic catalogue takes GCC about 360 kB.
KILOBYTES_AN_ALIAS = 250

Counts = dict[tuple[str, int], int]


def count_instructions(folder: Path, counts: Counts) -> None:
    if not shutil.which("valgrind"):
        raise Skip("valgrind is not installed")
    program, dump = folder / "program", folder / "counts"
    run([*COMPILE_CXX, "-O2", Path(__file__).with_suffix(".cpp"), *LDFLAGS, "-Wl,-z,now", "-o", program])
    marks = ["--zero-before=begin_count", "--dump-before=end_count", f"--callgrind-out-file={dump}"]
    for number, line in enumerate(run(["valgrind", "-q", "--tool=callgrind", *marks, program]).splitlines(), start=1):
        what, size = line.split("=")
        counts[what, int(size)] = int(re.findall(r"^totals: (\d+)", Path(f"{dump}.{number}").read_text(), re.M)[0])
    require(counts, "nothing was counted")


def require_growth(few: int, many: int, most: float) -> None:
    print(f"{few:,} instructions grow to {many:,}")
    require(0 < many <= most * few, f"that is {many / few:.2f} times, where {most:.2f} are allowed")


def compiler_kilobytes(folder: Path, aliases: int) -> int:
    """Compiles a registry under the default limits. Only GCC tells what it allocated."""
    entries = "".join(f', opsig::alias<"old.op{i}", "nn.op">' for i in range(aliases))
    source = folder / "registry.cpp"
    source.write_text(
        '#include <opsig/opsig.hpp>\nOPSIG_REG_OP(target, "nn.op");\n'
        f"constexpr opsig::registry<target{entries}> all{{}};\n"
        f'static_assert(all.aliases().size() == {aliases} && all.contains("old.op{aliases - 1}"));\n'
    )
    printed = run([*COMPILE_CXX, "-O2", "-fsyntax-only", *([] if is_clang() else ["-ftime-report"]), source])
    totals = re.findall(r"TOTAL.*\s(\d+)([kMG])", printed)
    return sum(int(amount) << 10 * "kMG".index(unit) for amount, unit in totals)


def require_cheap_to_compile(folder: Path) -> None:
    many = compiler_kilobytes(folder, MANY)
    if not is_clang():
        each = (many - compiler_kilobytes(folder, 1)) / (MANY - 1)
        print(f"{each:.0f} kB an alias")
        require(0 < each <= KILOBYTES_AN_ALIAS, f"the budget is {KILOBYTES_AN_ALIAS}")


def checks() -> Iterator[Check]:
    with scratch() as folder:
        yield "many aliases compile cheaply", partial(require_cheap_to_compile, folder)
        counts: Counts = {}
        yield "the program runs", partial(count_instructions, folder, counts)
        for what in [what for what, size in counts if size == FEW]:
            yield what, partial(require_growth, counts[what, FEW], counts[what, MANY], GROWTH[what.split(":")[0]])


if __name__ == "__main__":
    report(checks())
