"""The clauses of a declaration as the C header's view of an op."""

from collections.abc import Iterable, Mapping, Sequence
from ctypes import pointer
from typing import Any, NamedTuple

from . import _c, _to_c
from ._arguments import as_integer, require_text
from ._attributes import Attribute, convert, guess, item_kind, kind_of
from ._from_c import ATTR_KINDS
from ._read_signature import BUILTIN_TRAITS

_TRAIT_BITS = {name: bit for bit, name in BUILTIN_TRAITS.items()}
_CONSTRAINTS = ("at_least", "above", "at_most", "between", "length", "one_of")
_C_KIND_NAMES = {"dtype": "data_type", "map": "named_attrs"}


class Clause(NamedTuple):
    kind: str
    name: str
    in_c: Any
    is_inherited: bool = False


def text(source: str) -> bytes:
    require_text(source, "a name, a pattern or a doc")
    return _to_c.text(source)


def _field(struct: Any, name: str, doc: str, **members: object) -> Any:
    return _c.new(struct, name=text(name), doc=text(doc), **members)


def _arity(kind: int, variadic_kind: int, min_count: int) -> dict[str, int]:
    if as_integer(min_count, "min_count") < 0 or (min_count and kind != variadic_kind):
        raise ValueError("min_count is for variadic fields, and is at least 0")
    return {"kind": kind, "min_count": min_count}


def input_clause(
    kind: int,
    name: str,
    pattern: str,
    *,
    doc: str = "",
    min_count: int = 0,
    needs: str | Sequence[str] = (),
    reads: bool = False,
    writes: bool = False,
) -> Clause:
    made = _field(_c.Input, name, doc, pattern=text(pattern), **_arity(kind, _c.INPUT_VARIADIC, min_count))
    properties = [needs] if isinstance(needs, str) else needs
    made.need_count, made.needs = len(properties), _to_c.texts(properties)
    made.effects = (_c.TRAIT_READS if reads else 0) | (_c.TRAIT_WRITES if writes else 0)
    return Clause("input", name, made)


def output_clause(
    kind: int,
    name: str,
    pattern: str,
    *,
    doc: str = "",
    min_count: int = 0,
    times: str = "",
    in_place_of: str = "",
    view_of: str = "",
    from_caller: bool = False,
    partial: bool = False,
) -> Clause:
    made = _field(_c.Output, name, doc, pattern=text(pattern), **_arity(kind, _c.OUTPUT_VARIADIC, min_count))
    made.count, made.in_place_of, made.view_of = text(times), text(in_place_of), text(view_of)
    made.origin = _c.ORIGIN_SUPPLIED if from_caller else _c.ORIGIN_PARTIAL if partial else _c.ORIGIN_INFERRED
    return Clause("output", name, made)


def region_clause(kind: int, name: str, *, doc: str = "", min_count: int = 0) -> Clause:
    return Clause("region", name, _field(_c.Region, name, doc, **_arity(kind, _c.INPUT_VARIADIC, min_count)))


def successor_clause(kind: int, name: str, forwards: str, *, doc: str = "", min_count: int = 0) -> Clause:
    arity = _arity(kind, _c.INPUT_VARIADIC, min_count)
    return Clause("successor", name, _field(_c.Successor, name, doc, forwards=text(forwards), **arity))


def type_var_clause(name: str, pattern: str, sources: Sequence[str], doc: str) -> Clause:
    made = _field(_c.TypeVar, name, doc, pattern=text(pattern), is_whole=pattern == "?")
    made.promoted_from_count, made.promoted_from = len(sources), _to_c.texts(sources)
    return Clause("type variable", name, made)


def note_clause(key: str, value: str) -> Clause:
    return Clause("note", key, _c.new(_c.Note, key=text(key), value=text(value)))


def attr_clause(
    name: str, kind: str | None, default: Attribute | None, is_required: bool, *, doc: str = "", **limits: Any
) -> Clause:
    kind = kind_of(guess(default)) if kind is None else kind
    if kind not in _to_c.KIND_NUMBERS:
        raise ValueError(f"attribute {name!r}: {kind!r} is no kind; the kinds are {', '.join(ATTR_KINDS.values())}")
    made = _field(_c.Attr, name, doc, kind=_to_c.KIND_NUMBERS[kind], type=_c_kind_name(kind), is_required=is_required)
    if default is not None:
        made.default_value = pointer(_to_c.value(convert(default, kind), kind))
    made.constraint_count = len(limits)
    made.constraints = _to_c.pointers(_c.Constraint, (_constraint(kind, *limit) for limit in limits.items()))
    return Clause("attribute", name, made)


def _c_kind_name(kind: str) -> bytes:
    *lists, item = kind.rstrip(">").split("<")
    return "_".join(["vt", *lists, _C_KIND_NAMES.get(item, item)]).upper().encode()


def _constraint(attr_kind: str, name: str, given: Any) -> _c.Constraint:
    if name not in _CONSTRAINTS:
        raise TypeError(f"an attribute has no option {name!r}; it has doc, {', '.join(_CONSTRAINTS)}")
    if name == "length" and not isinstance(given, Iterable):
        given = (given, given)
    limit = convert(given, f"list<{item_kind(attr_kind) or attr_kind}>") if name == "one_of" else guess(given)
    return _c.new(_c.Constraint, kind=text(name), value=pointer(_to_c.value(limit, kind_of(limit))))


def view(name: str, clauses: Sequence[Clause], settings: Mapping[str, Any]) -> _c.Op:
    def of_kind(kind: str) -> list[Any]:
        return [clause.in_c for clause in clauses if clause.kind == kind]

    made = _c.new(_c.Op, name=text(name), doc=text(settings.get("doc", "")), advice=text(settings.get("advice", "")))
    made.since = settings.get("since", 1)
    made.deprecated_in = settings.get("deprecated_in", 0)
    made.removed_in = settings.get("removed_in", 0)
    for kind, member, struct in [
        ("input", "input", _c.Input),
        ("attribute", "attr", _c.Attr),
        ("output", "output", _c.Output),
        ("region", "region", _c.Region),
        ("successor", "successor", _c.Successor),
        ("type variable", "type_var", _c.TypeVar),
        ("note", "note", _c.Note),
    ]:
        setattr(made, f"{member}_count", len(of_kind(kind)))
        setattr(made, f"{member}s", _to_c.pointers(struct, of_kind(kind)))
    conditions = [clause.name for clause in clauses if clause.kind == "condition"]
    made.condition_count, made.conditions = len(conditions), _to_c.texts(conditions)
    traits = list(dict.fromkeys(settings.get("traits", ())))
    own_traits = [trait for trait in traits if trait not in _TRAIT_BITS]
    made.traits = sum(_TRAIT_BITS.get(trait, 0) for trait in traits)
    made.user_trait_count, made.user_traits = len(own_traits), _to_c.texts(own_traits)
    return made
