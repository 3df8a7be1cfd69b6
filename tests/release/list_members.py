#!/usr/bin/env python3
"""Prints a use of every public name and member in a release's headers. members.cpp compiles them against today's.

usage: list_members.py INCLUDE_FOLDER > members.inc

It is run once for a release, and needs Clang's Python bindings (python3-clang-19).
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from clang.cindex import AccessSpecifier, Cursor, Index, RefQualifierKind, Type
from clang.cindex import CursorKind as Kind

HEADERS = """opsig.hpp format.hpp ir.hpp reflect.hpp runtime.hpp text.hpp abi/export.hpp abi/load.hpp
    abi/implementations.hpp dialects/onnx.hpp compat/ge/graph/types.h""".split()
CLASSES = (Kind.CLASS_DECL, Kind.STRUCT_DECL)
TYPES = (*CLASSES, Kind.ENUM_DECL, Kind.TYPE_ALIAS_DECL, Kind.TYPE_ALIAS_TEMPLATE_DECL)
VARIABLE_TEMPLATE = Kind.UNEXPOSED_DECL
MEMBERS = (*TYPES, Kind.FIELD_DECL, Kind.VAR_DECL, Kind.CXX_METHOD, Kind.FUNCTION_TEMPLATE, VARIABLE_TEMPLATE)

# The members of a class template are looked for in one instance of it. Its arguments are in members.cpp.
INSTANCES = {
    "array_view": "int",
    "attr_values": "some_op",
    "builder": "some_node",
    "call_site": "int",
    "fields": "opsig::input_field",
    "fixed_string": "2",
    "ir_builder": "some_node",
    "ir_dumper": "some_node",
    "list": "std::int64_t",
    "node_parts": "some_node",
    "op_list": "some_op",
    "property": "int",
    "property_table": "some_registry, some_properties",
    "property_view": "int",
    "reflect": "some_op",
    "registry": "some_op",
    "result": "int",
    "typed_node": "some_op, some_node",
}


def spelt(written: Type) -> str | None:
    """None for a type that a user cannot name."""
    name = written.get_canonical().spelling
    if re.search(r"detail|type-parameter|auto|unnamed|lambda", name):
        return None
    name = re.sub(r"\blong\b", "std::int64_t", name.replace("unsigned long", "std::size_t"))
    return name.replace("std::basic_string_view<char>", "std::string_view").replace(" &", "&").replace(" *", "*")


def argument_lists(function: Cursor) -> list[list[str]]:
    """With and without the arguments that have defaults."""
    parameters = list(function.get_arguments())
    types = [spelt(parameter.type) for parameter in parameters]
    required = sum(not any(token.spelling == "=" for token in parameter.get_tokens()) for parameter in parameters)
    return [types[:count] for count in sorted({required, len(types)}) if None not in types[:count]]


def values_of(types: list[str]) -> str:
    return ", ".join(f"a<{name}>()" for name in types)


def calls(function: Cursor, callee: str) -> Iterator[str]:
    for types in argument_lists(function):
        yield f"GIVES({spelt(function.result_type) or 'anything'})({callee}({values_of(types)}));"


def receiver(method: Cursor, owner: str) -> str:
    if method.is_static_method():
        return f"{owner}::"
    if method.type.get_ref_qualifier() == RefQualifierKind.RVALUE:
        return f"a<{owner}&&>()."
    return f"a<const {owner}&>()." if method.is_const_method() else f"a<{owner}&>()."


def constructions(constructor: Cursor, owner: str) -> Iterator[str]:
    for types in argument_lists(constructor):
        yield f"static_assert(std::is_constructible_v<{', '.join([owner, *types])}>);"
        if len(types) == 1 and not constructor.is_explicit_method():
            yield f"static_assert(std::is_convertible_v<{types[0]}, {owner}>);"


def open_members(owner: Cursor, inherited: bool = False) -> Iterator[Cursor]:
    """Those that a user, or a user's derived class, can reach."""
    for member in owner.get_children():
        if member.access_specifier == AccessSpecifier.PRIVATE:
            continue
        if member.kind == Kind.CXX_BASE_SPECIFIER:
            base = next(part for part in member.get_children() if part.kind in (Kind.TEMPLATE_REF, Kind.TYPE_REF))
            if definition := base.referenced.get_definition():
                yield from open_members(definition, inherited=True)
        elif not (inherited and member.kind == Kind.CONSTRUCTOR):
            yield member


def typed_uses(member: Cursor, owner: str) -> Iterator[str]:
    """Nothing for a template, or for a member whose parameters a user cannot name."""
    if member.access_specifier != AccessSpecifier.PUBLIC or member.semantic_parent.kind not in CLASSES:
        return
    if member.kind == Kind.CXX_METHOD:
        yield from calls(member, receiver(member, owner) + member.spelling)
    elif member.kind == Kind.CONSTRUCTOR:
        yield from constructions(member, owner)
    elif member.kind == Kind.CONVERSION_FUNCTION and (target := spelt(member.result_type)):
        yield f"static_assert(std::is_constructible_v<{target}, const {owner}&>);"
    elif member.kind == Kind.FIELD_DECL and (held := spelt(member.type)):
        yield f"GIVES({held})(a<{owner}&>().{member.spelling});"
    elif member.kind == Kind.FRIEND_DECL:
        for friend in member.get_children():
            if friend.kind == Kind.FUNCTION_DECL and friend.spelling.startswith("operator"):
                yield from calls(friend, friend.spelling)
    elif member.kind in CLASSES and member.is_definition():
        yield from class_uses(member, f"{owner}::{member.spelling}")


def class_uses(owner: Cursor, name: str) -> Iterator[str]:
    for member in open_members(owner):
        if member.is_deleted_method():
            continue
        typed = list(typed_uses(member, name))
        yield from typed
        is_named = re.fullmatch(r"(?!operator)\w+", member.spelling) and member.spelling != owner.spelling
        if not typed and is_named and member.kind in MEMBERS:
            yield f"MEMBER({member.spelling}, {name});"
    yield from field_order(owner, name)


def field_order(owner: Cursor, name: str) -> Iterator[str]:
    """Braces fill an aggregate by position, so its members keep their places."""
    members = list(owner.get_children())
    fields = [member for member in members if member.kind == Kind.FIELD_DECL]
    is_open = all(field.access_specifier == AccessSpecifier.PUBLIC for field in fields)
    is_plain = not any(member.kind in (Kind.CONSTRUCTOR, Kind.CXX_BASE_SPECIFIER) for member in members)
    if fields and is_open and is_plain:
        values = [f"a<decltype({name}::{field.spelling})>()" for field in fields]
        designated = ", ".join(f".{field.spelling} = {value}" for field, value in zip(fields, values, strict=True))
        yield f"GIVES({name})({name}{{{', '.join(values)}}});"
        yield f"GIVES({name})({name}{{{designated}}});"


def onnx_ops(hidden: Cursor) -> Iterator[str]:
    """They are declared in `detail`, and brought out by a using-directive."""
    for member in hidden.get_children():
        if member.kind == Kind.NAMESPACE:
            yield from onnx_ops(member)
        elif re.fullmatch(r"[A-Z]\w*_v\d+|(?!opsig_)\w+_ops", member.spelling) and member.kind in TYPES:
            yield f"NAME(opsig::onnx::{member.spelling});"


def namespace_uses(namespace: Cursor, path: str) -> Iterator[str]:
    for member in namespace.get_children():
        name = f"{path}::{member.spelling}"
        if member.kind == Kind.NAMESPACE:
            if member.spelling not in ("", "detail"):
                yield from namespace_uses(member, name)
            elif path == "opsig::onnx":
                yield from onnx_ops(member)
            continue
        if member.semantic_parent is None or member.semantic_parent.spelling != namespace.spelling:
            continue
        if not re.fullmatch(r'(?!operator|opsig_)\w+|operator""\w+', member.spelling):
            continue
        yield f"NAME({name});"
        if member.kind == Kind.FUNCTION_DECL:
            yield from calls(member, name)
        elif member.kind == Kind.ENUM_DECL:
            for item in member.get_children():
                if item.kind == Kind.ENUM_CONSTANT_DECL:
                    yield f"static_assert(static_cast<int>({name}::{item.spelling}) == {item.enum_value});"
        elif member.kind == Kind.VAR_DECL and path == "opsig::limits":
            tokens = [token.spelling for token in member.get_tokens()]
            yield f"static_assert({name} >= ({' '.join(tokens[tokens.index('=') + 1 :])}));"
        elif member.kind == Kind.VAR_DECL and (held := spelt(member.type)):
            yield f"GIVES({held})({name});"
        elif member.kind in CLASSES and member.is_definition():
            yield from class_uses(member, name)
        elif member.kind == Kind.CLASS_TEMPLATE and member.is_definition() and member.spelling in INSTANCES:
            yield from class_uses(member, f"{name}<{INSTANCES[member.spelling]}>")


def c_uses(declaration: Cursor) -> Iterator[str]:
    for member in declaration.get_children():
        if member.kind == Kind.FIELD_DECL:
            yield f"SAME_PLACE({declaration.spelling}, {member.spelling});"
        elif member.kind == Kind.ENUM_CONSTANT_DECL:
            yield f"static_assert({member.spelling} == {member.enum_value});"


def uses(cursor: Cursor) -> Iterator[str]:
    for member in cursor.get_children():
        if member.kind == Kind.NAMESPACE and member.spelling in ("opsig", "ge"):
            yield from namespace_uses(member, member.spelling)
        elif member.location.file and Path(member.location.file.name).name == "opsig.h":
            yield from c_uses(member) if member.kind in (*CLASSES, Kind.ENUM_DECL) else uses(member)


def main() -> None:
    source = "".join(f"#include <opsig/{header}>\n" for header in HEADERS)
    unit = Index.create().parse("all.cpp", ["-std=c++20", f"-I{sys.argv[1]}"], [("all.cpp", source)])
    if unit.diagnostics:
        sys.exit("\n".join(map(str, unit.diagnostics)))
    print("// Written by list_members.py from the headers of opsig 0.1.0. No line may go.")
    print("\n".join(dict.fromkeys(uses(unit.cursor))))


if __name__ == "__main__":
    main()
