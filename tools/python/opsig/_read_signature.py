"""Copies the C view of an op into a Signature."""

from collections.abc import Callable, Hashable, Mapping
from ctypes import Structure, sizeof
from functools import cache
from operator import attrgetter
from typing import Any

from . import _c
from ._from_c import ATTR_KINDS, Malformed, array, dotted_name, meaning_of, name, struct, structs, text, value
from ._signature import Arity, Field, Signature

_INPUT_ARITIES: dict[int, Arity] = {
    _c.INPUT_REQUIRED: "required",
    _c.INPUT_OPTIONAL: "optional",
    _c.INPUT_VARIADIC: "variadic",
}
_OUTPUT_ARITIES: dict[int, Arity] = {
    _c.OUTPUT_REQUIRED: "required",
    _c.OUTPUT_VARIADIC: "variadic",
    _c.OUTPUT_OPTIONAL: "optional",
}
_SUCCESSOR_ARITIES: dict[int, Arity] = {_c.INPUT_REQUIRED: "required", _c.INPUT_VARIADIC: "variadic"}
BUILTIN_TRAITS = {
    _c.TRAIT_PURE: "pure",
    _c.TRAIT_COMMUTATIVE: "commutative",
    _c.TRAIT_READS: "reads",
    _c.TRAIT_WRITES: "writes",
    _c.TRAIT_TERMINATOR: "terminator",
}


def _texts(first: Any, count: int, what: str) -> tuple[str, ...]:
    items = array(first, count, what)
    if None in items:
        raise Malformed(f"{what} is null")
    return tuple(map(text, items))


@cache
def _trait_names(bits: int) -> tuple[str, ...]:
    """Bits that a later version added are ignored."""
    return tuple(trait for bit, trait in BUILTIN_TRAITS.items() if bits & bit)


def _field(item: Any, arities: Mapping[int, Arity], pattern: str, what: str) -> Field:
    return Field(
        name(item.name, what), meaning_of(arities, item.kind, what), pattern, text(item.doc), item.min_count, None
    )


def _input(item: _c.Input) -> Field:
    field = _field(item, _INPUT_ARITIES, text(item.pattern), "an input")
    if not _c.has(item, "needs") or not (item.effects or item.need_count):
        return field
    needs = _texts(item.needs, item.need_count, "a needed property")
    return field._replace(needs=needs, effects=_trait_names(item.effects & (_c.TRAIT_READS | _c.TRAIT_WRITES)))


def _output(item: _c.Output) -> Field:
    field = _field(item, _OUTPUT_ARITIES, text(item.pattern), "an output")
    return field._replace(view_of=text(item.view_of)) if _c.has(item, "view_of") and item.view_of else field


def _region(item: _c.Region) -> Field:
    return _field(item, _INPUT_ARITIES, "region", "a region")


def _successor(item: _c.Successor) -> Field:
    return _field(item, _SUCCESSOR_ARITIES, "block", "a successor")._replace(forwards=text(item.forwards))


def _attr(item: _c.Attr) -> Field:
    what = "an attribute"
    kind = meaning_of(ATTR_KINDS, item.kind, what)
    if item.is_required:
        return Field(name(item.name, what), "required", kind, text(item.doc), 1, None)
    default = value(struct(pointer, "a default")) if (pointer := item.default_value) else None
    return Field(name(item.name, what), "optional", kind, text(item.doc), 0, default)


class _FieldReader:
    """Ops share most of their fields, so it makes one Field for each content, which `members` must settle."""

    def __init__(self, kind: type[Structure], what: str, make: Callable[[Any], Field], members: str) -> None:
        self._size = sizeof(kind)
        self._what = what
        self._make = make
        self._content_of = attrgetter(*members.split())
        self._known: dict[Hashable, Field] = {}

    def read(self, pointers: Any, count: int) -> tuple[Field, ...]:
        fields = []
        for pointer in array(pointers, count, self._what):
            is_whole = pointer and (item := pointer[0]).struct_size >= self._size
            content = self._content_of(item) if is_whole else None
            fields.append(self._known.get(content) or self._read_new(pointer, content))
        return tuple(fields)

    def _read_new(self, pointer: Any, content: Hashable) -> Field:
        item = struct(pointer, self._what)
        field = self._make(item)
        has_unspelt_default = field.default is not None and not item.default_text
        if content is not None and not field.needs and not has_unspelt_default:
            self._known[content] = field
        return field


class SignatureReader:
    """For the ops of one plugin."""

    def __init__(self) -> None:
        self._inputs = _FieldReader(_c.Input, "an input", _input, "name kind pattern doc min_count effects need_count")
        self._outputs = _FieldReader(_c.Output, "an output", _output, "name kind pattern doc min_count view_of")
        self._attrs = _FieldReader(_c.Attr, "an attribute", _attr, "name kind doc is_required default_text")

    def read(self, op: _c.Op) -> Signature:
        traits = _trait_names(op.traits)
        successors: tuple[Field, ...] = ()
        if _c.has(op, "user_traits") and op.user_trait_count:
            traits += _texts(op.user_traits, op.user_trait_count, "the name of a trait")
        if _c.has(op, "successors") and op.successor_count:
            successors = tuple(map(_successor, structs(op.successors, op.successor_count, "a successor")))
        return Signature(
            dotted_name(op.name),
            op.since,
            text(op.text),
            text(op.doc),
            self._inputs.read(op.inputs, op.input_count),
            self._attrs.read(op.attrs, op.attr_count),
            self._outputs.read(op.outputs, op.output_count),
            tuple(map(_region, structs(op.regions, op.region_count, "a region"))) if op.region_count else (),
            op.deprecated_in,
            op.removed_in,
            text(op.advice),
            traits,
            successors,
        )
