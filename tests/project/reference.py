#!/usr/bin/env python3
"""Every public member has a doc comment and an entry in docs/reference."""

import importlib.util
import shutil
import sys

from checks import Skip, attempt, report, require, scratch
from toolchain import ROOT

WRITER = "tools/reference/write.py"


def require_bindings() -> None:
    if importlib.util.find_spec("clang") is None:
        raise Skip("it needs Clang's Python bindings")


def written_by_a_copy(header: str = "", old: str = "", new: str = "") -> tuple[str, dict[str, str]]:
    """What the writer prints and writes in a copy of the project, with one change to a header."""
    require_bindings()
    with scratch() as copy:
        for folder in ("include", "tools/reference", "tools/python"):
            shutil.copytree(ROOT / folder, copy / folder)
        (copy / "docs").mkdir()
        if header:
            changed = copy / "include/opsig" / header
            changed.write_text(changed.read_text().replace(old, new))
        printed = attempt([sys.executable, copy / WRITER]).stdout
        return printed, {page.name: page.read_text() for page in copy.glob("docs/reference/*")}


def the_pages_are_those_of_the_source() -> None:
    printed, wanted = written_by_a_copy()
    require(wanted, printed)
    kept = {page.name: page.read_text() for page in ROOT.glob("docs/reference/*")}
    stale = sorted(name for name in wanted.keys() | kept.keys() if wanted.get(name) != kept.get(name))
    require(not stale, f"run {WRITER}; these differ: {stale}")


def a_member_without_a_comment_is_refused() -> None:
    printed, pages = written_by_a_copy("infer/window.hpp", "struct window {", "struct window {\n  int novelty;\n")
    require(not pages and "have no comment" in printed and ": novelty" in printed, printed)


if __name__ == "__main__":
    report((rule.__name__, rule) for rule in [the_pages_are_those_of_the_source, a_member_without_a_comment_is_refused])
