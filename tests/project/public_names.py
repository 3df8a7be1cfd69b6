#!/usr/bin/env python3
"""Every public name is a promise, so the namespace holds exactly what docs/api.md lists."""

import re
import shutil
from functools import cache

from checks import Skip, attempt, report, require
from toolchain import CXX, CXXFLAGS, HEADERS, INCLUDES, ROOT, is_clang

ENTRY_POINTS = [
    *HEADERS.glob("*.hpp"),
    *HEADERS.glob("abi/*.hpp"),
    HEADERS / "text/infer_program.hpp",
    *HEADERS.glob("dialects/*.hpp"),
    HEADERS / "dialects/onnx/rewrites.hpp",
]
FROM_THE_STANDARD = {"int64_t", "size_t"}
OF_THE_ONNX_DIALECT = re.compile(r"[A-Z]\w*_v\d+|\w+_ops|\w+_family|ops|aliases|opsig_slot|opsig_is_collected")


@cache
def names_in(namespace: str) -> set[str]:
    """As Clang would complete them."""
    clang = [CXX, *CXXFLAGS] if is_clang() else ["clang++-19", "-std=c++20"]
    if not shutil.which(clang[0]):
        raise Skip("it needs Clang")
    lines = [*(f'#include "{header}"' for header in ENTRY_POINTS), f"void probe() {{ {namespace}::"]
    at = f"-code-completion-at=-:{len(lines)}:{len(lines[-1]) + 1}"
    printed = attempt([*clang, *INCLUDES, "-fsyntax-only", "-Xclang", at, "-x", "c++", "-"], input="\n".join(lines))
    found = set(re.findall(r"^COMPLETION: (?!operator)(\w+)", printed.stdout, re.MULTILINE))
    require("detail" in found, f"Clang lists no names:\n{printed.stdout}")
    return found - {"detail", "v2"}


def require_listed(declared: set[str], *, in_onnx: bool) -> None:
    rows = [line for line in (ROOT / "docs/api.md").read_text().splitlines() if line.startswith("|")]
    cells = "".join(row.split("in `onnx`:")[-1] for row in rows if ("in `onnx`:" in row) == in_onnx)
    listed = set(re.findall(r"`([a-z]\w*)`", cells))
    require(listed == declared, f"not listed: {sorted(declared - listed)}; not declared: {sorted(listed - declared)}")


def the_index_lists_each_name() -> None:
    require_listed(names_in("opsig") - FROM_THE_STANDARD, in_onnx=False)


def onnx_has_only_ops_their_lists_and_what_the_index_lists() -> None:
    require_listed({name for name in names_in("opsig::onnx") if not OF_THE_ONNX_DIALECT.fullmatch(name)}, in_onnx=True)


def onnxruntime_has_only_ops_and_their_lists() -> None:
    others = {name for name in names_in("opsig::onnxruntime") if not OF_THE_ONNX_DIALECT.fullmatch(name)}
    require(not others, f"not listed: {sorted(others)}")


if __name__ == "__main__":
    report(
        (rule.__name__, rule)
        for rule in [
            the_index_lists_each_name,
            onnx_has_only_ops_their_lists_and_what_the_index_lists,
            onnxruntime_has_only_ops_and_their_lists,
        ]
    )
