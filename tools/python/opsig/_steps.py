"""What tracing a function records. Each of these objects is equal only to itself."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from ._attributes import Attribute
from ._frames import Location
from ._model import Call
from ._types import Type


@dataclass(eq=False)
class Slot:
    """A value. Its name is only a wish, and may be empty."""

    name: str
    type: Type


@dataclass(frozen=True)
class External:
    """A value or a callable that is defined elsewhere. Those of equal content are the same."""

    name: str
    type: Type | None = None
    parameters: tuple[Type, ...] | None = None
    results: tuple[Type, ...] = ()


@dataclass(eq=False)
class Constant:
    value: Attribute


@dataclass(eq=False)
class Step:
    callee: Call | Definition | External | Constant
    operands: list[Slot | External]
    results: list[Slot]
    location: Location
    regions: list[Block] = field(default_factory=list)


@dataclass(eq=False)
class Block:
    location: Location
    parameters: list[Slot]
    steps: list[Step] = field(default_factory=list)
    returned: list[Slot | External] = field(default_factory=list)

    def all_steps(self) -> Iterator[Step]:
        """In the order in which Python made them, so a call follows its regions."""
        for step in self.steps:
            for region in step.regions:
                yield from region.all_steps()
            yield step


@dataclass(eq=False)
class Definition:
    name: str
    body: Block
    declared_results: tuple[Type, ...] | None
    # The other functions and the externs that it uses itself, in order of first use.
    captures: dict[Definition | External, None] = field(default_factory=dict)
    is_complete: bool = False

    @property
    def results(self) -> tuple[Type, ...]:
        if self.declared_results is not None:
            return self.declared_results
        return tuple(value.type or Type("?") for value in self.body.returned)
