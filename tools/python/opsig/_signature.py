"""An op's signature as plain Python data."""

from typing import Literal, NamedTuple, TypeAlias

from ._attributes import Attribute

Arity: TypeAlias = Literal["required", "optional", "variadic"]


class Field(NamedTuple):
    """An input, attribute, output or region.

    `type` is the pattern of an input or output, and the kind of an attribute. An attribute with a default is optional.
    """

    name: str
    arity: Arity
    type: str
    doc: str
    min_count: int
    default: Attribute | None


class Signature(NamedTuple):
    """What a declaration says of an op. `deprecated_in` and `removed_in` are 0 where that never happens."""

    name: str
    since: int
    text: str
    doc: str
    inputs: tuple[Field, ...]
    attrs: tuple[Field, ...]
    outputs: tuple[Field, ...]
    regions: tuple[Field, ...]
    deprecated_in: int
    removed_in: int
    advice: str
