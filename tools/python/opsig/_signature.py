"""An op's signature as plain Python data."""

from typing import Literal, NamedTuple, TypeAlias

from ._attributes import Attribute

Arity: TypeAlias = Literal["required", "optional", "variadic"]


class Field(NamedTuple):
    """An input, attribute, output, region or successor.

    `type` is the pattern of an input or output, and the kind of an attribute. An attribute with a default is optional.
    An input `needs` properties of its operands, and has `effects` on their memory: "reads" and "writes". An output may
    be a `view_of` an input, and a successor `forwards` the operands of one to its block.
    """

    name: str
    arity: Arity
    type: str
    doc: str
    min_count: int
    default: Attribute | None
    needs: tuple[str, ...] = ()
    effects: tuple[str, ...] = ()
    view_of: str = ""
    forwards: str = ""


class Signature(NamedTuple):
    """What a declaration says of an op. `deprecated_in` and `removed_in` are 0 where that never happens.

    `traits` has the names of the built-in ones, such as "pure", and then the user's own, which are dotted.
    """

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
    traits: tuple[str, ...] = ()
    successors: tuple[Field, ...] = ()
