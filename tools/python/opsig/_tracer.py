"""Runs a Python function on values that have only types, and records the calls that it makes."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, TypeVar

from ._annotations import parameter_types, signature_of
from ._call import build_untraced_call, entered_types
from ._errors import Error
from ._frames import Location, assigned_names, calling_frame, location_of
from ._model import Call, Op, Result, Value
from ._signature import Field
from ._steps import Block, Constant, Definition, External, Slot, Step
from ._table import table_of
from ._types import Region, Type, without_values

Answer = TypeVar("Answer")


class TracedValue(Value):
    """A parameter, or a result of something that is no op."""

    __slots__ = ()


class Tracer:
    def __init__(self, definition: Definition) -> None:
        self._definition = definition
        self._block = definition.body
        # By the id of a TracedValue or a Call, which is kept alive beside its slots. A region's go when it ends.
        self._scopes: list[dict[int, tuple[object, list[Slot]]]] = [{}]

    def run(self, function: Callable[..., Any], signature: inspect.Signature) -> Any:
        """Traces the body of the open block, and gives what the function returned."""
        bound = signature.bind_partial()
        for slot in self._block.parameters:
            bound.arguments[slot.name] = self._value_of(slot)
        bound.apply_defaults()
        returned = function(*bound.args, **bound.kwargs)
        items = () if returned is None else returned if isinstance(returned, tuple | list | Call) else (returned,)
        self._block.returned = [self.operand(item, self._block.location) for item in items]
        return returned

    def operand(self, given: object, location: Location) -> Slot | External:
        if isinstance(given, Call) and len(given) == 1:
            given = given[0]
        if isinstance(given, Result | TracedValue):
            owner, index = (given.call, given.index) if isinstance(given, Result) else (given, 0)
            for scope in reversed(self._scopes):
                if id(owner) in scope:
                    return scope[id(owner)][1][index]
            fault = "was made outside this function, or in a region that has ended; pass it in or return it"
            raise TypeError(f"{location}: {self._definition.name} uses a value that {fault}")
        if isinstance(given, Value) and given.name:
            external = External(given.name, table_of().type(given.type))
            self._definition.captures[external] = None
            return external
        found = "only a type" if isinstance(given, Value | str) else type(given).__name__
        advice = "opsig.const makes a constant, and opsig.Value(name, type) names what is defined elsewhere"
        raise TypeError(f"{location}: {self._definition.name}: expected one traced value, found {found}; {advice}")

    def call_op(self, op: Op, arguments: Mapping[str, Any]) -> Call:
        frame = calling_frame()
        location = location_of(frame)
        arguments = dict(arguments)
        regions = self._trace_regions(op, arguments, location) if op.signature.regions else []
        call = _located(location, lambda: build_untraced_call(op, arguments))
        operands = [self.operand(operand, location) for operand in call.operands]
        results = list(map(Slot, assigned_names(frame, len(call)), call.types))
        self._scopes[-1][id(call)] = call, results
        self._block.steps.append(Step(call, operands, results, location, regions))
        return call

    def call(
        self,
        callee: Definition | External | Constant,
        arguments: Iterable[object],
        infer: Callable[[list[Type], Location], Sequence[Type]],
    ) -> list[Value]:
        """For all that is no op. `infer` gets the types of the operands."""
        frame = calling_frame()
        location = location_of(frame)
        operands = [self.operand(argument, location) for argument in arguments]
        if isinstance(callee, Definition):
            self._require_callable(callee, location)
        if not isinstance(callee, Constant) and callee is not self._definition:
            self._definition.captures[callee] = None
        types = infer([operand.type or Type("?") for operand in operands], location)
        results = list(map(Slot, assigned_names(frame, len(types)), types))
        self._block.steps.append(Step(callee, operands, results, location))
        return [self._value_of(slot) for slot in results]

    def _require_callable(self, callee: Definition, location: Location) -> None:
        if callee is self._definition and callee.declared_results is None:
            raise TypeError(f"{location}: {callee.name} calls itself, so it must state the types of its results")
        if callee is not self._definition and not callee.is_complete:
            raise TypeError(
                f"{location}: {self._definition.name} cannot call {callee.name}, within which it is defined"
            )

    def _value_of(self, slot: Slot) -> Value:
        value = TracedValue(slot.name or "result", slot.type)
        self._scopes[-1][id(value)] = value, [slot]
        return value

    def _trace_regions(self, op: Op, arguments: dict[str, Any], location: Location) -> list[Block]:
        """Replaces each function among the arguments by the types of its region."""
        fields = op.signature.regions
        names = op._parameters.names[len(op.signature.inputs) + len(op.signature.attrs) :]
        groups = [_bodies(op, field, arguments[name], location) for field, name in zip(fields, names, strict=False)]
        bodies = [body for group in groups for body in group]
        signatures = list(map(signature_of, bodies))
        stated = [parameter_types(signature, f"{location}: a region of {op.name}") for signature in signatures]
        types = [Region([each or "?" for each in parameters.values()]) for parameters in stated]

        def pass_types() -> None:
            remaining = iter(types)
            for field, name, group in zip(fields, names, groups, strict=False):
                taken = [next(remaining) for _ in group]
                arguments[name] = taken if field.arity == "variadic" else taken[0] if taken else None

        blocks = []
        for at, body in enumerate(bodies):
            pass_types()
            if None in stated[at].values():
                entered = _located(location, partial(entered_types, op, arguments, at))
                types[at] = Region(_completed(op, stated[at], entered, location))
            block = Block(location, list(map(Slot, stated[at], types[at].arguments)))
            self._trace_region(block, body, signatures[at])
            types[at] = Region(types[at].arguments, (value.type or "?" for value in block.returned))
            blocks.append(block)
        pass_types()
        return blocks

    def _trace_region(self, block: Block, body: Callable[..., Any], signature: inspect.Signature) -> None:
        outer, self._block = self._block, block
        self._scopes.append({})
        try:
            self.run(body, signature)
        finally:
            self._scopes.pop()
            self._block = outer


def _bodies(op: Op, field: Field, given: Any, location: Location) -> list[Callable[..., Any]]:
    bodies = list(given) if isinstance(given, list | tuple) else [] if given is None else [given]
    if not all(map(callable, bodies)) or (field.arity != "variadic" and len(bodies) > 1):
        wanted = "a list of Python functions" if field.arity == "variadic" else "a Python function"
        raise TypeError(f"{location}: {op.name}: region '{field.name}': in a traced function, give {wanted}")
    return bodies


def _completed(
    op: Op, stated: Mapping[str, Type | None], entered: Sequence[Type] | None, location: Location
) -> list[str]:
    """The elements that the op passes first may be others in a later iteration."""
    if entered is None:
        raise TypeError(f"{location}: {op.name} does not say what its region takes, so annotate each parameter")
    if len(entered) != len(stated):
        raise TypeError(f"{location}: {op.name} passes its region {len(entered)} values, and it takes {len(stated)}")
    return [own or without_values(passed) for own, passed in zip(stated.values(), entered, strict=True)]


def _located(location: Location, work: Callable[[], Answer]) -> Answer:
    try:
        return work()
    except Error as error:
        raise type(error)(error.diagnostic._replace(message=f"{location}: {error}")) from None
