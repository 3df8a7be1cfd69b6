#!/usr/bin/env python3
"""An accessor of an attribute that is kept by position compiles to the instructions that one would write."""

import re
from functools import partial
from pathlib import Path

from checks import report, require, run
from toolchain import COMPILE_CXX

SOURCE = Path(__file__).with_suffix(".cpp")


def instructions_of(assembly: str, function: str) -> list[str]:
    body = assembly.split(f"\n{function}:")[1].split(".cfi_endproc")[0]
    return re.findall(r"^\t([a-z]\w*)", body, re.MULTILINE)


def require_same_instructions(assembly: str, kind: str) -> None:
    accessor, by_hand = (instructions_of(assembly, f"{kind}_by_{way}") for way in ("accessor", "hand"))
    require(by_hand and accessor == by_hand, f"{accessor} instead of {by_hand}")


if __name__ == "__main__":
    listing = run([*COMPILE_CXX, "-O2", "-fno-sanitize=all", "-S", SOURCE, "-o", "-"])
    kinds = re.findall(r"(\w+)_by_accessor", SOURCE.read_text())
    require(kinds, "there is nothing to compare")
    report((kind, partial(require_same_instructions, listing, kind)) for kind in kinds)
