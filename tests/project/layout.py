#!/usr/bin/env python3
"""What each header may include, and which macros it may define."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from checks import report, require
from toolchain import HEADERS

FOLDERS = (
    "base type signature facts infer declare registry runtime ir graph reflect text rewrite abi lint"
    " compat dialects onnx"
).split()
OP_SETS = ["compat", "dialects"]
INCLUDE = re.compile(r'^\s*#\s*include\s*[<"]([^>"]+)[>"]', re.MULTILINE)
DEFINE = re.compile(r"^\s*#\s*define\s+(\w+)", re.MULTILINE)
ALL_HEADERS = sorted(HEADERS.rglob("*.h*"))


@cache
def includes(header: Path) -> list[Path | str]:
    """What a header includes directly: a path for one of ours, the spelling for any other."""
    found: list[Path | str] = []
    for name in INCLUDE.findall(header.read_text()):
        candidates = [base / name for base in (header.parent, HEADERS.parent, HEADERS / "compat/ge")]
        found.append(next((path.resolve() for path in candidates if path.is_file()), name))
    return found


def reached_from(header: Path) -> set[Path | str]:
    reached: set[Path | str] = set()
    pending = list(includes(header))
    while pending:
        item = pending.pop()
        if item not in reached:
            reached.add(item)
            pending += includes(item) if isinstance(item, Path) else []
    return reached


def folder_of(header: Path) -> str | None:
    parts = header.relative_to(HEADERS).parts
    return parts[0] if len(parts) > 1 else None


def folders_reached(header: Path) -> set[str]:
    return {folder for item in reached_from(header) if isinstance(item, Path) and (folder := folder_of(item))}


def require_none(faults: Iterator[str]) -> None:
    found = list(faults)
    require(not found, "\n".join(found))


def every_folder_is_listed() -> None:
    require_none(f"{path} is not in the layout" for path in ALL_HEADERS if folder_of(path) not in [None, *FOLDERS])


def folders_include_only_earlier_ones() -> None:
    require_none(
        f"{header} reaches {other}/"
        for header in ALL_HEADERS
        if (own := folder_of(header)) in FOLDERS
        for other in folders_reached(header)
        if other not in FOLDERS[: FOLDERS.index(own) + 1]
    )


def folders_include_no_top_level_header() -> None:
    """Those headers gather the folders for users, among whom are the op sets."""
    require_none(
        f"{header} includes {item.name}; include what it needs from a folder"
        for header in ALL_HEADERS
        if folder_of(header) not in [None, *OP_SETS]
        for item in includes(header)
        if isinstance(item, Path) and folder_of(item) is None
    )


def the_core_needs_neither_fmt_nor_hana() -> None:
    reached = reached_from(HEADERS / "opsig.hpp")
    require_none(f"opsig.hpp reaches {name}" for name in reached if isinstance(name, str) and "/" in name)


def the_registry_view_includes_no_declarations() -> None:
    require("declare" not in folders_reached(HEADERS / "registry_view.hpp"), "registry_view.hpp reaches declare/")


def depth_of(target: Path, header: Path, seen: set[Path]) -> int | None:
    """How many includes deep `header` first meets `target`."""
    if header == target:
        return 0
    seen.add(header)
    for item in includes(header):
        if isinstance(item, Path) and item not in seen and (depth := depth_of(target, item, seen)) is not None:
            return depth + 1
    return None


def compile_errors_come_early() -> None:
    """GCC prints a line for each include that led to an error, before the sentence."""
    manual = "".join(page.read_text() for page in (HEADERS.parents[1] / "docs").glob("*.md"))
    documented = {
        *HEADERS.glob("*.hpp"),
        *(path for path in ALL_HEADERS if f"{path.relative_to(HEADERS.parent)}>" in manual),
    }
    require_none(
        f"{header} must include base/compile_error.hpp first"
        for header in documented
        if (depth_of(HEADERS / "base/compile_error.hpp", header, set()) or 0) > 6
    )


def names_are_in_the_release_namespace() -> None:
    """An older plugin in the same process would take the place of a symbol outside it."""
    opened = re.compile(r"^namespace opsig(?!::inline v2|::detail|::onnx)", re.MULTILINE)
    require_none(f"{header} must open opsig::inline v2" for header in ALL_HEADERS if opened.search(header.read_text()))


def macros_are_prefixed() -> None:
    require_none(
        f"{header} defines {name}"
        for header in ALL_HEADERS
        if folder_of(header) != "compat"
        for name in DEFINE.findall(header.read_text())
        if not name.startswith("OPSIG_")
    )


if __name__ == "__main__":
    rules = [
        every_folder_is_listed,
        folders_include_only_earlier_ones,
        folders_include_no_top_level_header,
        the_core_needs_neither_fmt_nor_hana,
        the_registry_view_includes_no_declarations,
        compile_errors_come_early,
        names_are_in_the_release_namespace,
        macros_are_prefixed,
    ]
    report((rule.__name__, rule) for rule in rules)
