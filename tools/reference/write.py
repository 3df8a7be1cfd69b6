#!/usr/bin/env python3
"""Writes docs/reference from the comments of the public headers and the docstrings of the Python package.

It needs Clang's Python bindings, which Debian has as python3-clang-19.
"""

from cpp_entries import HEADERS, public_declarations
from entries import ROOT, Entry, without_comment
from pages import page
from python_entries import public_python_names

FOLDER = ROOT / "docs/reference"
# Each page has a title, and the folders and top-level headers whose names it lists.
PAGES = {
    "basics": ("Errors and text", {"base"}),
    "types": ("Types and attributes", {"type"}),
    "declaring": ("Declaring ops", {"declare", "lint"}),
    "signatures": ("Signatures and reflection", {"signature", "reflect"}),
    "inference": ("Calls, rules and facts", {"infer", "facts"}),
    "registries": ("Registries and tables", {"registry", "runtime"}),
    "graphs": ("Your own IR, graphs and ONNX models", {"ir", "graph", "hash", "onnx"}),
    "programs": ("Programs and their text", {"text"}),
    "rewrites": ("Rewrites", {"rewrite"}),
    "plugins": ("Plugins", {"abi"}),
}


def page_of(entry: Entry) -> str:
    layer = entry.file.relative_to(HEADERS).parts[0].removesuffix(".hpp")
    return next(name for name, (_, layers) in PAGES.items() if layer in layers)


def reference() -> dict[str, str]:
    """The text of each page by its file name. It stops at members that have no comment."""
    cpp, python = public_declarations(), list(public_python_names())
    if bare := [f"{each.file}:{each.line}: {each.name}" for each in without_comment(cpp + python)]:
        raise SystemExit("These are public and have no comment:\n" + "\n".join(bare))
    texts = {"python.md": page("The Python package", python)}
    for name, (title, _) in PAGES.items():
        texts[f"{name}.md"] = page(title, [entry for entry in cpp if page_of(entry) == name])
    return texts


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for file_name, text in reference().items():
        (FOLDER / file_name).write_text(text)
