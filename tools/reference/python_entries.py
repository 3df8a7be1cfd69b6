"""Reads the public names of the Python package, with their docstrings."""

import ast
from collections.abc import Iterator
from pathlib import Path

from entries import ROOT, Entry

PACKAGE = ROOT / "tools/python/opsig"


def text_after(statement: ast.stmt, body: list[ast.stmt]) -> str:
    """The docstring of an assignment is the string that follows it."""
    match body[body.index(statement) + 1 :]:
        case [ast.Expr(ast.Constant(str(text))), *_]:
            return " ".join(text.split())
    return ""


def spelling_of(function: ast.FunctionDef) -> str:
    result = ast.unparse(function.returns) if function.returns else "None"
    if any("property" in ast.unparse(decorator) for decorator in function.decorator_list):
        return f"{function.name}: {result}"
    parameters = ast.unparse(function.args).removeprefix("self").removeprefix(", ")
    return f"{function.name}({parameters}) -> {result}"


def is_public(name: str) -> bool:
    return not name.startswith("_")


def is_overload(function: ast.FunctionDef) -> bool:
    return any(ast.unparse(decorator) == "overload" for decorator in function.decorator_list)


def class_entry(definition: ast.ClassDef, file: Path) -> Entry:
    """A field is described by the class's docstring, if that names it."""
    docstring = ast.get_docstring(definition) or ""
    members = list(entries_in(definition.body, file))
    for member in members:
        if not member.comment and f"`{member.name}`" in docstring:
            member.comment = "See above."
    return Entry(definition.name, f"class {definition.name}", docstring, file, definition.lineno, members)


def entries_in(body: list[ast.stmt], file: Path) -> Iterator[Entry]:
    for each in body:
        match each:
            case ast.ClassDef(name) if is_public(name):
                yield class_entry(each, file)
            case ast.FunctionDef(name) if is_public(name) and not is_overload(each):
                yield Entry(name, spelling_of(each), ast.get_docstring(each) or "", file, each.lineno)
            case ast.AnnAssign(ast.Name(name)) | ast.Assign([ast.Name(name)]) if is_public(name):
                yield Entry(name, ast.unparse(each).split(" = field(")[0], text_after(each, body), file, each.lineno)


def public_python_names() -> Iterator[Entry]:
    for statement in ast.parse((PACKAGE / "__init__.py").read_text()).body:
        if isinstance(statement, ast.ImportFrom):
            file = PACKAGE / f"{statement.module}.py"
            exported = {alias.name for alias in statement.names}
            yield from (each for each in entries_in(ast.parse(file.read_text()).body, file) if each.name in exported)
