#!/usr/bin/env python3
"""Every header, and a use of the main templates and macros, after other libraries' macros and under strict warnings.

usage: strict_build.py [COMPILER_FLAG...]
"""

import re
import sys
from pathlib import Path

from checks import attempt, report, require
from layout import ALL_HEADERS, includes
from toolchain import COMPILE_CXX, HEADERS, is_clang

MACROS = """
#define slots
#define emit
#define signals public
#undef I
#define I (__extension__ 1.0iF)
#define min(a, b) (((a) < (b)) ? (a) : (b))
#define max(a, b) (((a) > (b)) ? (a) : (b))
"""
WARNINGS = ["-Wshadow", "-Wsign-conversion", "-Wnon-virtual-dtor"]
CLANG_WARNINGS = ["-Wcomma", "-Wdangling-assignment-gsl", "-ferror-limit=0"]
USE = Path(__file__).with_suffix(".cpp")
FAULT = re.compile(r"^\S+ (?:fatal error|error|warning): .*", re.MULTILINE)


def source() -> str:
    """What is not ours comes before the macros: it need not survive them, and some of it would undefine them."""
    outside = sorted({name for header in ALL_HEADERS for name in includes(header) if isinstance(name, str)})
    lines = [f"#if __has_include(<{name}>)\n#include <{name}>\n#endif" for name in outside]
    lines += ["#include <deque>", "#include <map>", MACROS]
    lines += [f"#include <{path.relative_to(HEADERS.parent)}>" for path in ALL_HEADERS]
    lines += [f'#include "{USE}"']
    lines += ["#if !defined(min) || !defined(max) || !defined(I)", "#error a macro was undefined", "#endif"]
    return "\n".join(lines)


def compiles_quietly() -> None:
    # As errors, warnings would make Clang drop whole functions, and report what follows from that.
    flags = ["-Wno-error", *WARNINGS, *(CLANG_WARNINGS if is_clang() else []), *sys.argv[1:]]
    done = attempt([*COMPILE_CXX, *flags, "-fsyntax-only", "-x", "c++", "-"], input=source())
    faults = dict.fromkeys(fault[:300] for fault in FAULT.findall(done.stdout))
    require(done.returncode == 0 and not faults, "\n" + ("\n".join(faults) or done.stdout))


if __name__ == "__main__":
    report([("compiles quietly", compiles_quietly)])
