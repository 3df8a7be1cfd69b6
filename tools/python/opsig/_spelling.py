"""How ops and their fields are spelt in Python. `opsig export --format pyi` follows the same rules."""

import keyword
from typing import NamedTuple

from ._signature import Signature

KEYWORDS = frozenset([*keyword.kwlist, "__debug__"])
RESULT_TYPES = "result_types"
RESULT_COUNT = "result_count"
_RESERVED = KEYWORDS | {RESULT_TYPES, RESULT_COUNT}


def namespace_name(segment: str) -> str:
    return segment + "_" if segment in KEYWORDS else segment


def function_name(segment: str, is_also_namespace: bool) -> str:
    return namespace_name(segment) + "_" if is_also_namespace else namespace_name(segment)


class Parameters(NamedTuple):
    """The inputs, which may be positional; then the attributes, regions, successors and options for results."""

    names: tuple[str, ...]
    input_defaults: tuple[object, ...]
    keyword_defaults: dict[str, object]


def parameters_of(op: Signature) -> Parameters:
    names = [field.name for field in op.inputs + op.attrs + op.regions + op.successors]
    if not _RESERVED.isdisjoint(names) or len(set(names)) != len(names):
        names = _made_distinct(names)

    input_defaults: tuple[object, ...] = ()
    for field in reversed(op.inputs):
        if field.min_count:
            break
        input_defaults = (() if field.arity == "variadic" else None, *input_defaults)

    keyword_defaults: dict[str, object] = {}
    for at, field in enumerate(op.attrs + op.regions + op.successors, len(op.inputs)):
        if not field.min_count:
            keyword_defaults[names[at]] = () if field.arity == "variadic" else field.default

    names.append(RESULT_TYPES)
    keyword_defaults[RESULT_TYPES] = None
    for field in op.outputs:
        if field.arity != "required":
            names.append(RESULT_COUNT)
            keyword_defaults[RESULT_COUNT] = None
            break
    return Parameters(tuple(names), input_defaults, keyword_defaults)


def _made_distinct(names: list[str]) -> list[str]:
    """The first to have a usable name keeps it, so renaming one field never renames another."""
    taken = {*_RESERVED, *names}
    distinct: list[str] = []
    for name in names:
        if name in _RESERVED or name in distinct:
            while name in taken:
                name += "_"
            taken.add(name)
        distinct.append(name)
    return distinct
