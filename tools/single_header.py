#!/usr/bin/env python3
"""Prints opsig as a single header, for trying it in one file. What it prints still includes fmt."""

import argparse
import re
import sys
from collections.abc import Iterator
from pathlib import Path

HEADERS = Path(__file__).resolve().parents[1] / "include/opsig"
DEFAULT = ["opsig.hpp", "format.hpp", "facts.hpp", "ir.hpp", "graph.hpp", "text.hpp", "rewrite.hpp", "runtime.hpp"]
OWN_INCLUDE = re.compile(r"#include <opsig/([^>]+)>")


def lines_of(name: str, included: set[str]) -> Iterator[str]:
    if name in included:
        return
    included.add(name)
    for line in (HEADERS / name).read_text(encoding="utf-8").splitlines():
        if own := OWN_INCLUDE.match(line):
            yield from lines_of(own[1], included)
        elif line != "#pragma once":
            yield line


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "headers", nargs="*", default=DEFAULT, help=f"below include/opsig; by default {' '.join(DEFAULT)}"
    )
    names = parser.parse_args().headers
    if missing := [name for name in names if not (HEADERS / name).is_file()]:
        parser.error(f"there is no header {missing[0]} in {HEADERS}")
    included: set[str] = set()
    lines = ["// opsig in one header, written by tools/single_header.py.", "#pragma once"]
    lines += [line for name in names for line in lines_of(name, included)]
    sys.stdout.buffer.write("\n".join([*lines, ""]).encode())


if __name__ == "__main__":
    main()
