"""An op's signature as plain Python data."""

from typing import Literal, NamedTuple, TypeAlias

from ._attributes import Attribute

Arity: TypeAlias = Literal["required", "optional", "variadic"]


class Field(NamedTuple):
    """An input, attribute, output, region or successor, with its `name` and `doc`.

    Its `arity` says whether it is required, optional or variadic, and `min_count` how many items it needs at least.
    `type` is the pattern of an input or output, and the kind of an attribute. One with a `default` is optional.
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
    """What a declaration says of the op with this `name`, `since` a version. `text` is all of it on one line.

    It has a `doc`, and its `inputs`, `attrs`, `outputs`, `regions` and `successors` in definition order.
    `deprecated_in` and `removed_in` are 0 where that never happens, and `advice` says what to use instead.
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
