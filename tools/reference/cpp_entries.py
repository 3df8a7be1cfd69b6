"""Reads the public declarations of the C++ headers, with their comments."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from clang.cindex import AccessSpecifier, CursorKind, Diagnostic, Index, TranslationUnit
from entries import ROOT, Entry

HEADERS = ROOT / "include/opsig"
ENTRY_POINTS = [*HEADERS.glob("*.hpp"), *HEADERS.glob("abi/*.hpp"), HEADERS / "text/infer_program.hpp"]
PUBLIC_NAMESPACES = {"opsig", "v2", "literals", "dsl", "onnx"}

CLASSES = (CursorKind.CLASS_DECL, CursorKind.STRUCT_DECL, CursorKind.CLASS_TEMPLATE)
CLASS_NAMES = (CursorKind.TYPE_REF, CursorKind.TEMPLATE_REF)
FUNCTIONS = (
    CursorKind.FUNCTION_DECL,
    CursorKind.FUNCTION_TEMPLATE,
    CursorKind.CXX_METHOD,
    CursorKind.CONSTRUCTOR,
    CursorKind.CONVERSION_FUNCTION,
)
VALUES = (CursorKind.TYPE_ALIAS_DECL, CursorKind.VAR_DECL)
VARIABLE_TEMPLATE = CursorKind.UNEXPOSED_DECL
OTHERS = (
    CursorKind.ENUM_DECL,
    CursorKind.VAR_DECL,
    CursorKind.FIELD_DECL,
    CursorKind.TYPE_ALIAS_DECL,
    CursorKind.TYPE_ALIAS_TEMPLATE_DECL,
    CursorKind.CONCEPT_DECL,
    VARIABLE_TEMPLATE,
)
# What says nothing to a reader of the reference.
NOISE = re.compile(r"\[\[nodiscard\]\]|\bOPSIG_DETAIL_\w+|\b(constexpr|inline|friend|noexcept|override)\b|/\*|\*/")
COMMENT = re.compile(r"\s*///? ?(.*)")
# A comment that starts so keeps a member out of the reference.
INTERNAL = ("The library's own", "These are the library's own", "These only catch")
PUBLIC_MACRO = re.compile(r"#define (OPSIG_(?!DETAIL_|EXTERN_ENGINE)\w+)(\(.*?\))?")


@cache
def lines_of(file: Path) -> list[str]:
    return file.read_text().splitlines()


def comment_of(file: Path, first: int, last: int) -> str:
    """The lines just above a declaration, or else the end of its last line. Lines count from 1."""
    lines = lines_of(file)
    above: list[str] = []
    while found := COMMENT.fullmatch(lines[first - 2 - len(above)]):
        above.insert(0, found[1])
    trailing = re.search(r"[;,]\s+///?<? (?!NOLINT)(.*)", lines[last - 1])
    return "\n".join(line for line in above if not line.startswith("NOLINT")) or (trailing[1] if trailing else "")


def up_to_body(source: str, keeps_value: bool) -> str:
    """The part of a declaration's text before its body, its list of initialisers or its value."""
    depth = 0
    for token in re.finditer(r"operator\s*(\(\)|\[\]|[^\s\w(]+)|::|->|==|.", source):
        depth += (token[0] in "([<") - (token[0] in ")]>")
        if depth == 0 and (token[0] in "{:;" or (token[0] == "=" and not keeps_value)):
            return source[: token.start()]
    return source


def lines_spanned(cursor: Any) -> tuple[int, int]:
    """Clang gives a function with an `auto` parameter no extent, but its body has one."""
    if cursor.extent.start.line:
        return cursor.extent.start.line, cursor.extent.end.line
    return cursor.location.line, max(part.extent.end.line for part in cursor.get_children())


def spelling_of(cursor: Any, file: Path) -> str:
    first, last = lines_spanned(cursor)
    lines = lines_of(file)[first - 1 : last]
    source = " ".join(line.split("//")[0] for line in lines)
    if cursor.kind == CursorKind.FIELD_DECL and "," in source:
        source = f"{cursor.type.spelling} {cursor.spelling}"
    shows_value = cursor.kind == CursorKind.FIELD_DECL or (cursor.kind in VALUES and "detail::" not in source)
    head = NOISE.sub("", up_to_body(re.sub(r"OPSIG_DETAIL_\w+\(\)", "...", source), shows_value))
    return re.sub(r"\s+([,)])|(?<=\()\s+", r"\1", " ".join(head.split()))


def is_unremarkable(cursor: Any) -> bool:
    """Copying, moving and destroying work as one expects, and what is deleted cannot be used."""
    if cursor.kind not in FUNCTIONS:
        return False
    is_copy_or_move = cursor.is_copy_constructor() or cursor.is_move_constructor()
    is_assignment = cursor.is_copy_assignment_operator_method() or cursor.is_move_assignment_operator_method()
    return bool(is_copy_or_move or is_assignment or cursor.is_deleted_method())


def is_listed(cursor: Any, scope: Any) -> bool:
    if cursor.kind not in (*CLASSES, *FUNCTIONS, *OTHERS) or not cursor.spelling or is_unremarkable(cursor):
        return False
    if cursor.kind in (*CLASSES, CursorKind.ENUM_DECL) and not cursor.is_definition():
        return False
    is_defined_outside = cursor.semantic_parent != cursor.lexical_parent and scope.kind == CursorKind.NAMESPACE
    is_hidden = cursor.access_specifier in (AccessSpecifier.PRIVATE, AccessSpecifier.PROTECTED)
    return not is_defined_outside and not is_hidden and not cursor.spelling.startswith("<deduction guide")


def children_of(scope: Any) -> Iterator[Any]:
    """With the operators that a class defines as its friends."""
    for child in scope.get_children():
        if child.kind == CursorKind.FRIEND_DECL:
            yield from (friend for friend in child.get_children() if friend.spelling.startswith("operator"))
        elif scope.kind != CursorKind.ENUM_DECL:
            yield child


def enumerators_of(enum: Any, file: Path) -> list[Entry]:
    items = (item for item in enum.get_children() if item.kind == CursorKind.ENUM_CONSTANT_DECL)
    lines = ((item.spelling, item.location.line) for item in items)
    is_own_line = enum.extent.start.line != enum.extent.end.line
    return [Entry(name, name, comment_of(file, at, at) if is_own_line else "", file, at) for name, at in lines]


def inherited_by(derived: Any) -> list[Entry]:
    """The members of public bases that are in `detail`, and so have no entry of their own."""
    bases = (child for child in derived.get_children() if child.kind == CursorKind.CXX_BASE_SPECIFIER)
    hidden = (base for base in bases if base.access_specifier == AccessSpecifier.PUBLIC and "detail::" in base.spelling)
    named = ([part.referenced for part in base.get_children() if part.kind in CLASS_NAMES][0] for base in hidden)
    return [member for base in named for member in declarations_in(base) if member.name != base.spelling]


def declarations_in(scope: Any) -> list[Entry]:
    """One without a comment shares that of its overload above, or of a run of lines whose comment starts "These"."""
    found: list[Entry] = []
    previous_end = 0
    for cursor in children_of(scope):
        if not is_listed(cursor, scope):
            continue
        file = Path(cursor.location.file.name)
        first, last = lines_spanned(cursor)
        if found and (found[-1].name, found[-1].line) == (cursor.spelling, first):
            continue  # an instance of a variable template
        made = Entry(cursor.spelling, spelling_of(cursor, file), comment_of(file, first, last), file, first)
        if found and not made.comment:
            continues_run = found[-1].comment.startswith("These") and first <= previous_end + 1
            made.comment = found[-1].comment if continues_run or found[-1].name == made.name else ""
        if cursor.kind in CLASSES:
            made.members = declarations_in(cursor) + inherited_by(cursor)
        if cursor.kind == CursorKind.ENUM_DECL:
            made.members = enumerators_of(cursor, file)
        found.append(made)
        previous_end = last
    return [each for each in found if not each.comment.startswith(INTERNAL)]


def declarations_under(namespace: Any, prefix: str) -> Iterator[Entry]:
    for each in declarations_in(namespace) if namespace.kind == CursorKind.NAMESPACE else []:
        each.name = prefix + each.name
        yield each
    for child in namespace.get_children():
        if child.kind == CursorKind.NAMESPACE and child.spelling == "limits" and not prefix:
            file, line = Path(child.location.file.name), child.location.line
            yield Entry("limits", "namespace limits", comment_of(file, line, line), file, line, declarations_in(child))
        elif child.kind == CursorKind.NAMESPACE and child.spelling in PUBLIC_NAMESPACES:
            is_spelt = child.spelling not in ("opsig", "v2")
            yield from declarations_under(child, f"{prefix}{child.spelling}::" if is_spelt else prefix)


def macros_in(file: Path) -> list[Entry]:
    found: list[Entry] = []
    for number, line in enumerate(lines_of(file), start=1):
        if macro := PUBLIC_MACRO.match(line):
            shared = found[-1].comment if found and found[-1].line == number - 1 else ""
            spelling = macro[0].removeprefix("#define ")
            found.append(Entry(macro[1], spelling, comment_of(file, number, number) or shared, file, number))
    return found


def public_declarations() -> list[Entry]:
    source = "".join(f'#include "{header}"\n' for header in sorted(ENTRY_POINTS))
    flags = ["-std=c++20", f"-I{HEADERS.parent}"]
    unit: TranslationUnit = Index.create().parse("all.cpp", flags, [("all.cpp", source)])
    if errors := [str(each) for each in unit.diagnostics if each.severity >= Diagnostic.Error]:
        raise SystemExit("The headers do not compile:\n" + "\n".join(errors))
    files = {Path(included.include.name) for included in unit.get_includes()}
    macros = [macro for file in files if HEADERS in file.parents and file.suffix == ".hpp" for macro in macros_in(file)]
    everything = [*declarations_under(unit.cursor, ""), *macros]
    return [each for each in everything if "dialects" not in each.file.parts]
