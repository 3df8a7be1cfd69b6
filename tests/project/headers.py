#!/usr/bin/env python3
"""Each public header compiles alone, without warnings, exceptions or RTTI.

A few headers that many others reach are precompiled. A header starts from one only if it includes that one anyway, so
it sees no name that it would not see alone.

usage: headers.py [PATH_UNDER_INCLUDE_OPSIG...]
Without a path it takes the top-level and the C headers, or all if OPSIG_THOROUGH is set, as it is in .ci/run.
"""

import os
import sys
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path

from checks import Check, report, run, scratch
from layout import ALL_HEADERS, reached_from
from toolchain import COMPILE_C, COMPILE_CXX, HEADERS, is_clang

COMPILE = [*COMPILE_CXX, "-fno-exceptions", "-fno-rtti", "-Winvalid-pch"]
PRECOMPILING_COST = 3  # in compilations of the same header
OUTSIDE_WEIGHT = 10  # a standard header takes about as long as this many of ours


def name_of(header: Path) -> str:
    return str(header.relative_to(HEADERS))


def shared_starts(headers: list[Path]) -> dict[Path, Path]:
    """The precompiled header that each one starts from, if any. Picks whichever saves most, while any saves."""
    reached = {header: reached_from(header) | {header} for header in ALL_HEADERS}
    weight = {
        header: sum(1 if isinstance(item, Path) else OUTSIDE_WEIGHT for item in items)
        for header, items in reached.items()
    }
    starts: dict[Path, Path] = {}

    def savings(start: Path) -> dict[Path, int]:
        users = [header for header in headers if start in reached[header]]
        saved = {user: weight[starts[user]] if user in starts else 0 for user in users}
        return {user: weight[start] - saved[user] for user in users if weight[start] > saved[user]}

    def gain(start: Path) -> int:
        return sum(savings(start).values()) - PRECOMPILING_COST * weight[start]

    while True:
        best = max(ALL_HEADERS, key=gain)
        if gain(best) <= 0:
            return starts
        starts.update(dict.fromkeys(savings(best), best))


@cache
def precompiled(start: Path, folder: Path) -> list[str]:
    """The flags that load it."""
    source = folder / name_of(start).replace("/", "_")
    source.write_text(f"#include <opsig/{name_of(start)}>\n")
    compiled = f"{source}.pch" if is_clang() else f"{source}.gch"
    run([*COMPILE, "-c", "-x", "c++-header", source, "-o", compiled])
    return ["-include-pch", compiled] if is_clang() else ["-include", str(source)]


def included_twice(header: Path) -> str:
    return f"#include <opsig/{name_of(header)}>\n" * 2


def compile_alone(header: Path, start: Path | None, folder: Path) -> None:
    if name_of(header).startswith("onnx"):  # protozero throws
        flags = ["-fexceptions"]
    else:
        flags = precompiled(start, folder) if start else []
    run([*COMPILE, *flags, "-fsyntax-only", "-x", "c++", "-"], input=included_twice(header))


def is_entry_point(header: Path) -> bool:
    """The inner headers of the op sets and the model reader are none, and one that is includes them."""
    return not {"rules", "detail", "decode", "conformance"} & set(header.relative_to(HEADERS).parts)


def is_c_header(header: Path) -> bool:
    return header.parent.name == "abi" and header.suffix == ".h"


def chosen(prefixes: tuple[str, ...]) -> list[Path]:
    headers = [header for header in ALL_HEADERS if is_entry_point(header)]
    if prefixes:
        return [header for header in headers if name_of(header).startswith(prefixes)]
    if os.environ.get("OPSIG_THOROUGH"):
        return headers
    return [header for header in headers if header.parent == HEADERS or is_c_header(header)]


def checks(headers: list[Path]) -> Iterator[Check]:
    starts = shared_starts(headers)
    with scratch() as folder:
        for header in headers:
            name = name_of(header)
            yield name, partial(compile_alone, header, starts.get(header), folder)
            if is_c_header(header):
                as_c = [*COMPILE_C, "-fsyntax-only", "-x", "c", "-"]
                source = included_twice(header) + "int c_forbids_an_empty_file;\n"
                yield f"{name} as C99", partial(run, as_c, input=source)


if __name__ == "__main__":
    report(checks(chosen(tuple(sys.argv[1:]))))
