#!/usr/bin/env python3
"""Checks that each mistake in a source file stops compilation with one readable error.

usage: compile_fail.py SOURCE [CASE...] [COMPILER_FLAG...]
docs/contributing.md describes the source file.
"""

import os
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from checks import Check, Command, attempt, report, require, run, scratch
from toolchain import COMPILE_CXX, ROOT, is_clang

FIRST_LINES = 15
CASE = re.compile(r"\s*#\s*(?:ifdef\s+|(?:el)?if\s+defined\s*\(\s*)FAIL_(\w+)")
EXPECT = re.compile(r"\s*// expect: (.*\S)")
ECHOED_SOURCE = re.compile(r"\s*(\d+|\+\+\+)?\s+\|")
ERROR = re.compile(r"\S.*?: (fatal )?error: ")
PREAMBLE = re.compile(r"(?:(?://.*|#include.*|#define.*[^\\\n]|)\n)*")


@dataclass
class Mistake:
    name: str
    expected: list[str] = field(default_factory=list)


def read_mistakes(source: str) -> list[Mistake]:
    mistakes: dict[str, Mistake] = {}
    current = None
    for line in source.splitlines():
        if case := CASE.match(line):
            current = mistakes.setdefault(case[1], Mistake(case[1]))
        elif (expect := EXPECT.match(line)) and current:
            current.expected.append(expect[1])
    return list(mistakes.values())


def require_one_error(command: Command, expected: list[str]) -> None:
    """The compiler must stop with one error and say all of `expected` early, in its own words."""
    require(expected, "no expected text is given")
    done = attempt(command, env={**os.environ, "LC_ALL": "C"})
    require(done.returncode != 0, "it compiled")
    lines = done.stdout.splitlines()
    shown = "\n".join(line[:600] for line in lines[:40])
    # Clang 19 has no way to put a computed sentence into an error, which therefore names the note that has it.
    prominent = lines[:FIRST_LINES] + [line for line in lines if ": note: because " in line][:1]
    early = "\n".join(line for line in prominent if not ECHOED_SOURCE.match(line))
    early = re.sub(r"""\\(['"?\\])""", r"\1", early)  # a computed sentence is printed as a string literal
    for text in expected:
        require(text in early, f"the first {FIRST_LINES} lines do not say: {text}\n{shown}")
    errors = sum(1 for line in lines if ERROR.match(line))
    require(errors == 1, f"{errors} errors instead of one\n{shown}")


def precompile(source: Path, command: Command, folder: Path) -> list[str]:
    """Flags that load the source's leading includes from a precompiled header."""
    header = folder / "preamble.hpp"
    preamble = PREAMBLE.match(source.read_text())
    header.write_text(preamble[0] if preamble else "")
    compiled = f"{header}.pch" if is_clang() else f"{header}.gch"
    run([*command, f"-I{source.parent}", "-c", "-x", "c++-header", header, "-o", compiled])
    return ["-include-pch", compiled] if is_clang() else ["-include", str(header)]


def checks(source: Path, chosen: list[str], flags: list[str]) -> Iterator[Check]:
    mistakes = [m for m in read_mistakes(source.read_text()) if not chosen or m.name in chosen]
    compiler = [*COMPILE_CXX, f"-I{ROOT / 'tests'}", *flags]
    command = [*compiler, "-fsyntax-only", str(source)]
    yield "the file has cases", partial(require, mistakes, "found no `#ifdef FAIL_name`")
    yield "the right spellings compile", partial(run, command)
    with scratch() as folder:
        if len(mistakes) > 4:
            yield "the includes precompile", lambda: command.extend(precompile(source, compiler, folder))
        for mistake in mistakes:
            # Warnings stay warnings, as for a user: only a real error may stop the case.
            wrong = [*command, "-Wno-error", f"-DFAIL_{mistake.name}"]
            yield mistake.name, partial(require_one_error, wrong, mistake.expected)


if __name__ == "__main__":
    rest = sys.argv[2:]
    report(checks(Path(sys.argv[1]).resolve(), [a for a in rest if a[0] != "-"], [a for a in rest if a[0] == "-"]))
