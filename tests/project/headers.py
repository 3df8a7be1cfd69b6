#!/usr/bin/env python3
"""Each public header compiles alone, without warnings, exceptions or RTTI.

usage: headers.py [PATH_UNDER_INCLUDE_OPSIG...]
"""

import sys
from collections.abc import Iterator
from functools import partial

from checks import Check, report, run
from toolchain import COMPILE_C, COMPILE_CXX, HEADERS


def checks(prefixes: tuple[str, ...]) -> Iterator[Check]:
    for header in sorted(HEADERS.rglob("*.h*")):
        name = str(header.relative_to(HEADERS))
        # The op sets' inner headers are no entry points, and each family that is one includes them.
        if not name.startswith(prefixes) or {"rules", "detail"} & set(header.relative_to(HEADERS).parts):
            continue
        source = f"#include <opsig/{name}>\n" * 2
        as_cxx = [*COMPILE_CXX, "-fno-exceptions", "-fno-rtti", "-fsyntax-only", "-x", "c++", "-"]
        yield name, partial(run, as_cxx, input=source)
        if name.startswith("abi/") and header.suffix == ".h":
            yield f"{name} as C99", partial(run, [*COMPILE_C, "-fsyntax-only", "-x", "c", "-"], input=source)


if __name__ == "__main__":
    report(checks(tuple(sys.argv[1:]) or ("",)))
