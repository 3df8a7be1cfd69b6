#!/usr/bin/env python3
"""What the C++ headers must not spell."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from checks import Check, report, require
from toolchain import HEADERS

COMMENT_OR_LITERAL = re.compile(r"""//[^\n]*|/\*.*?\*/|R"\(.*?\)"|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'""", re.DOTALL)
EXTENSION = re.compile(r"\b(?:gnu|clang|gsl)::|\b__builtin|\b__attribute|\b(?:__)?asm(?:__)?\b")
RETURN_VOID = re.compile(r"\breturn\s+(?:void\s*\(|\(void\)|static_cast<void>)")

COMPILER_HEADER = HEADERS / "base/compiler.hpp"
C_HEADERS = set(HEADERS.glob("abi/*.h"))
CXX_HEADERS = set(HEADERS.rglob("*.h*")) - C_HEADERS


def lines_with(pattern: re.Pattern[str], source: str) -> list[int]:
    code = COMMENT_OR_LITERAL.sub(lambda skipped: "\n" * skipped[0].count("\n"), source)
    return [code.count("\n", 0, found.start()) + 1 for found in pattern.finditer(code)]


def require_absent(pattern: re.Pattern[str], headers: set[Path], advice: str) -> None:
    places = [
        f"{header.relative_to(HEADERS)}:{line}"
        for header in sorted(headers)
        for line in lines_with(pattern, header.read_text())
    ]
    require(not places, f"{advice}: {' '.join(places)}")


def the_patterns_find_code_alone() -> None:
    source = '// asm\n[[gnu::cold]] char c = \'"\';\nf("__builtin", plasma);\nreturn void(\n__builtin_trap()); asm("");'
    require(lines_with(EXTENSION, source) == [2, 5, 5], "extensions are found in the wrong places")
    require(lines_with(RETURN_VOID, source) == [4], "`return void(` is found in the wrong places")


def checks() -> Iterator[Check]:
    yield "the patterns find code alone", the_patterns_find_code_alone
    others = CXX_HEADERS - {COMPILER_HEADER}
    yield "extensions", partial(require_absent, EXTENSION, others, "use a macro of base/compiler.hpp")
    yield "return void", partial(require_absent, RETURN_VOID, CXX_HEADERS, "do the step, then return")


if __name__ == "__main__":
    report(checks())
