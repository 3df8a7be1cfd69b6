"""Copies the C header's structs into Python values, and checks them on the way."""

from collections.abc import Mapping
from ctypes import POINTER, c_char, cast, sizeof
from typing import Any, TypeVar

from . import _c
from ._attributes import MAX_DEPTH, Attribute, AttributeMap
from ._errors import Diagnostic
from ._types import DType, Tensor, Type

Meaning = TypeVar("Meaning")

_SINGLE_KINDS = {
    _c.VT_BOOL: "bool",
    _c.VT_INT: "int",
    _c.VT_FLOAT: "float",
    _c.VT_STRING: "string",
    _c.VT_DATA_TYPE: "dtype",
    _c.VT_TYPE: "type",
    _c.VT_BYTES: "bytes",
    _c.VT_TENSOR: "tensor",
    _c.VT_NAMED_ATTRS: "map",
}
ATTR_KINDS = {
    **_SINGLE_KINDS,
    **{number + _c.VT_LIST: f"list<{kind}>" for number, kind in _SINGLE_KINDS.items()},
    _c.VT_INT + 2 * _c.VT_LIST: "list<list<int>>",
}


class Malformed(Exception):
    """A struct breaks the header's rules. The message says how."""


def text(chars: bytes | None) -> str:
    return chars.decode("utf-8", "replace") if chars else ""


def exact_text(chars: bytes | None) -> str:
    """For what may go back to C: bytes that are no UTF-8 survive the trip."""
    return chars.decode("utf-8", "surrogateescape") if chars else ""


def name(chars: bytes | None, owner: str) -> str:
    if chars and chars.isascii() and (word := chars.decode()).isidentifier():
        return word
    raise Malformed(f"{owner} is named {chars!r}, which is no identifier" if chars else f"{owner} has no name")


def dotted_name(chars: bytes | None) -> str:
    if chars and chars.isascii() and all(map(str.isidentifier, (word := chars.decode()).split("."))):
        return word
    raise Malformed(f"an op is named {chars!r}, which is no dotted name" if chars else "an op has no name")


def struct(pointer: Any, what: str) -> Any:
    if not pointer:
        raise Malformed(f"{what} is null")
    item = pointer[0]
    if item.struct_size < sizeof(item):
        needed = _c.first_size(type(item))
        if item.struct_size < needed:
            raise Malformed(f"{what} has a struct_size of {item.struct_size}, and needs at least {needed}")
    return item


def array(first: Any, count: int, what: str) -> list[Any]:
    if not count:
        return []
    if not first:
        raise Malformed(f"the array that should hold {what} is null, with a count of {count}")
    return first[:count]  # type: ignore[no-any-return]


def structs(pointers: Any, count: int, what: str) -> list[Any]:
    return [struct(pointer, what) for pointer in array(pointers, count, what)]


def memory(address: Any, size: int) -> bytes:
    if size and not address:
        raise Malformed(f"the data of a value is null, with a count of {size}")
    return bytes(cast(address, POINTER(c_char))[:size]) if address else b""


def meaning_of(meanings: Mapping[int, Meaning], number: int, owner: str) -> Meaning:
    if number not in meanings:
        raise Malformed(f"{owner} has the unknown kind {number}")
    return meanings[number]


def value(source: _c.Value, depth: int = 0) -> Attribute:
    match meaning_of(ATTR_KINDS, source.kind, "a value"):
        case "int":
            return int(source.integer)
        case "bool":
            return bool(source.integer)
        case "float":
            return float(source.real)
        case "string":
            return exact_text(memory(source.bytes, source.count))
        case "list<int>":
            return tuple(array(source.integers, source.count, "an integer"))
        case "list<float>":
            return tuple(array(source.reals, source.count, "a float"))
        case "dtype":
            return DType(exact_text(source.type))
        case "type":
            return Type(exact_text(source.type))
        case "bytes":
            return memory(source.bytes, source.count)
        case "tensor":
            return Tensor(exact_text(source.type), memory(source.bytes, source.count))
        case _ if depth > MAX_DEPTH:
            raise Malformed(f"values are nested more than {MAX_DEPTH} deep")
        case "map":
            return named_values(source.items, source.count, depth + 1)
    return tuple(value(item, depth + 1) for item in structs(source.items, source.count, "a value"))


def named_values(pointers: Any, count: int, depth: int = 0) -> AttributeMap:
    items = structs(pointers, count, "a value")
    return AttributeMap({exact_text(item.name): value(item, depth) for item in items if item.kind})


def diagnostic(source: _c.Diagnostic) -> Diagnostic:
    return Diagnostic(*(text(getattr(source, part)) for part in Diagnostic._fields))
