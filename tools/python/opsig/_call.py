"""Making a call: binds the arguments to the fields of an op, and asks the plugin's engine.

Pickles of the first release look for Call, Result and Value in this module.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

from . import _c, _to_c
from ._arguments import as_integer
from ._attributes import Attribute, convert, key_of, with_types
from ._errors import Diagnostic, Error
from ._model import Block, Call, Op, Result, Value, members
from ._plugin import Inference
from ._signature import Field
from ._spelling import RESULT_COUNT, RESULT_TYPES
from ._tracing import active
from ._types import Region, Type, as_types

Item = TypeVar("Item")

_MAX_RESULTS = 65_535
_type_of = attrgetter("type")


def build_call(op: Op, arguments: Mapping[str, Any]) -> Call:
    """`arguments` has an entry for each of the op's parameters."""
    tracer = active.get()
    call: Call = _Builder(op).build(arguments) if tracer is None else tracer.call_op(op, arguments)
    return call


def build_untraced_call(op: Op, arguments: Mapping[str, Any]) -> Call:
    return _Builder(op).build(arguments)


def entered_types(op: Op, arguments: Mapping[str, Any], region: int) -> tuple[Type, ...] | None:
    """What this call would pass to one of its regions; None if the op does not say."""
    return op.registry._plugin.enter(op.signature, _Builder(op).bind(arguments).in_c, region)


class _Bound(NamedTuple):
    inputs: dict[str, Any]
    attrs: dict[str, Attribute]
    regions: dict[str, Any]
    successors: dict[str, Any]
    options: dict[str, Any]
    in_c: _c.Call


class _Builder:
    def __init__(self, op: Op) -> None:
        self.op = op
        self.name = op.name
        self.registry = op.registry

    def bind(self, arguments: Mapping[str, Any]) -> _Bound:
        op = self.op.signature
        passed = map(arguments.__getitem__, self.op._parameters.names)
        inputs = {field.name: self._group("input", field, next(passed), self._operand) for field in op.inputs}
        attrs, changed = self._attributes(zip(op.attrs, passed, strict=False)) if op.attrs else ({}, {})
        regions = self._regions(passed) if op.regions else {}
        successors, blocks = self._successors(passed) if op.successors else ({}, [])
        options = self._result_options(arguments[RESULT_TYPES], arguments.get(RESULT_COUNT))
        in_c = _to_c.call(
            tuple([tuple(map(_type_of, members(group))) for group in inputs.values()]),
            changed,
            list(map(members, regions.values())),
            blocks,
            options.get(RESULT_TYPES),
            options.get(RESULT_COUNT),
        )
        return _Bound(inputs, attrs, regions, successors, options, in_c)

    def build(self, arguments: Mapping[str, Any]) -> Call:
        inputs, attrs, regions, successors, options, in_c = self.bind(arguments)
        types, groups, assumptions = self._infer(in_c)
        if declared := options.get(RESULT_TYPES):
            declared = tuple(map(self.registry.type, declared))
            types = tuple(found if stated == "?" else stated for stated, found in zip(declared, types, strict=True))
            options[RESULT_TYPES] = declared[0] if len(declared) == 1 else declared
        return Call(self.op, inputs, attrs, regions, types, assumptions, options, groups, successors)

    def _infer(self, call: _c.Call) -> Inference:
        try:
            return self.registry._plugin.infer(self.op.signature, call)
        except Error as error:
            if error.code != "missing_result_type":
                raise
            raise Error(error.diagnostic._replace(message=f"{error}; pass it in {RESULT_TYPES}")) from None

    def _group(
        self, kind: str, field: Field, argument: Any, item: Callable[[Any], Item]
    ) -> Item | tuple[Item, ...] | None:
        """The engine reports a missing operand or region, as it does for C++."""
        try:
            if field.arity != "variadic":
                return None if argument is None else item(argument)
            if isinstance(argument, (str, Set, Mapping)) or not isinstance(argument, Iterable):
                raise TypeError(f"it is variadic, so give a list, not {type(argument).__name__}")
            return tuple(map(item, argument))
        except TypeError as error:
            raise TypeError(f"{self.name}: {kind} '{field.name}': {error}") from None
        except Error as error:
            raise self._in_field(kind, field, error.diagnostic) from None

    def _operand(self, argument: object) -> Value | Result:
        if isinstance(argument, Value):
            canonical = self.registry.type(argument.type)
            return argument if argument.name else Value("", canonical)
        if isinstance(argument, str):
            return Value("", self.registry.type(argument))
        if isinstance(argument, Call):
            if len(argument) != 1:
                raise TypeError(f"the call of {argument.op.name} has {len(argument)} results; pick one by its index")
            return Result(argument, 0)
        if not isinstance(argument, Result):
            raise TypeError(f"an operand is a Value, a Call, a Result or a type's text, not {type(argument).__name__}")
        return argument

    def _regions(self, passed: Iterator[Any]) -> dict[str, Any]:
        fields = self.op.signature.regions
        return {field.name: self._group("region", field, next(passed), self._region) for field in fields}

    def _region(self, argument: object) -> Region:
        if not isinstance(argument, Region):
            raise TypeError(f"expected a Region(argument_types, result_types), found {type(argument).__name__}")
        return Region(map(self.registry.type, argument.arguments), map(self.registry.type, argument.results))

    def _block(self, argument: object) -> Block:
        if isinstance(argument, (str, Set, Mapping)) or not isinstance(argument, Iterable):
            raise TypeError(f"a block is a list of the types of its arguments, not {type(argument).__name__}")
        return tuple(map(self.registry.type, argument))

    def _successors(self, passed: Iterator[Any]) -> tuple[dict[str, Any], list[Block]]:
        """By the names of the fields; and all blocks in order, which is how the engine takes them."""
        successors: dict[str, Any] = {}
        blocks: list[Block] = []
        for field, argument in zip(self.op.signature.successors, passed, strict=False):
            if argument is None:
                raise TypeError(f"{self.name}: successor '{field.name}': it cannot be left out, so give a list")
            successors[field.name] = self._group("successor", field, argument, self._block)
            blocks += successors[field.name] if field.arity == "variadic" else [successors[field.name]]
        return successors, blocks

    def _attributes(
        self, arguments: Iterable[tuple[Field, Any]]
    ) -> tuple[dict[str, Attribute], dict[str, tuple[Attribute, str]]]:
        """All that are set; and those that differ from their defaults, with their kinds. None leaves one out."""
        attrs, changed = {}, {}
        for field, argument in arguments:
            value = field.default
            if argument is not None and argument is not value:
                try:
                    value = with_types(convert(argument, field.type), self.registry.type)
                except Error as error:
                    raise self._in_field("attribute", field, error.diagnostic) from None
                if key_of(value) != key_of(field.default):
                    changed[field.name] = value, field.type
            if value is not None:
                attrs[field.name] = value
        return attrs, changed

    def _in_field(self, kind: str, field: Field, cause: Diagnostic) -> Error:
        message = f"{self.name}: {kind} '{field.name}': {cause.message}"
        return Error(cause._replace(message=message, op=self.name, field_kind=kind, field=field.name))

    def _result_options(self, types: Any, count: Any) -> dict[str, Any]:
        options: dict[str, Any] = {}
        declared: tuple[Type, ...] | None = None
        if types is not None:
            declared = options[RESULT_TYPES] = as_types(types)
        if count is None:
            return options
        is_grouped = isinstance(count, Iterable) and getattr(count, "ndim", 1) != 0
        counts = tuple(as_integer(each, f"{self.name}: {RESULT_COUNT}") for each in (count if is_grouped else [count]))
        options[RESULT_COUNT] = counts if is_grouped else counts[0]
        if min(counts, default=0) < 0 or sum(counts) > _MAX_RESULTS:
            fault = f"{RESULT_COUNT} must be from 0 to {_MAX_RESULTS}"
        elif declared is not None and len(declared) != sum(counts):
            fault = f"{RESULT_COUNT} says {sum(counts)}, and {RESULT_TYPES} has {len(declared)}"
        else:
            return options
        raise Error(Diagnostic("result_count", f"{self.name}: {fault}", self.name))
