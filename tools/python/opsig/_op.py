"""An op of a registry. Calling it binds the arguments, asks the plugin's engine, and gives a Call."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Mapping, Set
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from . import _c, _to_c
from ._attributes import Attribute, convert, key_of, with_types
from ._call import Call, Result, Value, members
from ._errors import Diagnostic, Error
from ._function import make_function
from ._plugin import Inference
from ._signature import Field, Signature
from ._spelling import RESULT_COUNT, RESULT_TYPES, parameters_of
from ._types import Region, Type, as_types

if TYPE_CHECKING:
    import inspect

    from ._registry import Registry

Item = TypeVar("Item")

_MAX_RESULTS = 65_535


class Op:
    """One version of an op. It is called as its function from `init_api` is. Its name and version are its identity."""

    def __init__(self, registry: Registry, signature: Signature) -> None:
        self.registry = registry
        self.signature = signature
        self.name = signature.name
        self.since = signature.since
        self._parameters = parameters_of(signature)

    def __call__(self, /, *arguments: Any, **keywords: Any) -> Call:
        return self._function(*arguments, **keywords)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Op):
            return NotImplemented
        return (self.name, self.since) == (other.name, other.since)

    def __hash__(self) -> int:
        return hash((self.name, self.since))

    def __repr__(self) -> str:
        return f"<op {self.signature.text}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return self.registry.find, (self.name, self.since)

    @cached_property
    def __signature__(self) -> inspect.Signature:
        import inspect

        return inspect.signature(self._function)

    @cached_property
    def _function(self) -> Callable[..., Call]:
        return make_function(self, self.name, "opsig")

    def _is_named(self, spelling: str) -> bool:
        return spelling == self.name or self.registry._canonical_names.get(spelling) == self.name

    def _build(self, arguments: Mapping[str, Any]) -> Call:
        op = self.signature
        given = map(arguments.__getitem__, self._parameters.names)
        inputs = {field.name: self._group("input", field, next(given), self._operand) for field in op.inputs}
        attrs, changed = self._attributes(zip(op.attrs, given, strict=False))
        regions = {field.name: self._group("region", field, next(given), self._region) for field in op.regions}
        options = self._result_options(arguments[RESULT_TYPES], arguments.get(RESULT_COUNT))

        declared = options.get(RESULT_TYPES)
        types, groups, assumptions = self._infer(
            _to_c.call(
                [[operand.type for operand in members(group)] for group in inputs.values()],
                changed,
                list(map(members, regions.values())),
                declared,
                options.get(RESULT_COUNT),
            ),
        )
        if declared:
            declared = tuple(map(self.registry.type, declared))
            types = tuple(found if stated == "?" else stated for stated, found in zip(declared, types, strict=True))
            options[RESULT_TYPES] = declared[0] if len(declared) == 1 else declared
        return Call(self, inputs, attrs, regions, types, assumptions, options, groups)

    def _infer(self, call: _c.Call) -> Inference:
        try:
            return self.registry._plugin.infer(self.signature, call)
        except Error as error:
            if error.code != "missing_result_type":
                raise
            raise Error(error.diagnostic._replace(message=f"{error}; pass it in {RESULT_TYPES}")) from None

    def _group(
        self, kind: str, field: Field, given: Any, item: Callable[[Any], Item]
    ) -> Item | tuple[Item, ...] | None:
        """The engine reports a missing operand or region, as it does for C++."""
        try:
            if field.arity != "variadic":
                return None if given is None else item(given)
            if isinstance(given, (str, Set, Mapping)) or not isinstance(given, Iterable):
                raise TypeError(f"it is variadic, so give a list, not {type(given).__name__}")
            return tuple(map(item, given))
        except TypeError as error:
            raise TypeError(f"{self.name}: {kind} '{field.name}': {error}") from None
        except Error as error:
            raise self._in_field(kind, field, error.diagnostic) from None

    def _operand(self, given: object) -> Value | Result:
        if isinstance(given, Call):
            if len(given) != 1:
                raise TypeError(f"the call of {given.op.name} has {len(given)} results; pick one by its index")
            return Result(given, 0)
        if isinstance(given, str):
            return Value("", self.registry.type(given))
        if isinstance(given, Value):
            canonical = self.registry.type(given.type)
            return given if given.name else Value("", canonical)
        if not isinstance(given, Result):
            raise TypeError(f"an operand is a Value, a Call, a Result or a type's text, not {type(given).__name__}")
        return given

    def _region(self, given: object) -> Region:
        if not isinstance(given, Region):
            raise TypeError(f"expected a Region(argument_types, result_types), found {type(given).__name__}")
        return Region(map(self.registry.type, given.arguments), map(self.registry.type, given.results))

    def _attributes(
        self, arguments: Iterable[tuple[Field, Any]]
    ) -> tuple[dict[str, Attribute], dict[str, tuple[Attribute, str]]]:
        """All that are set; and those that differ from their defaults, with their kinds. None is "not given"."""
        attrs, changed = {}, {}
        for field, given in arguments:
            value = field.default
            if given is not None and given is not value:
                try:
                    value = with_types(convert(given, field.type), self.registry.type)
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
        counts = tuple(map(operator.index, count if is_grouped else [count]))
        options[RESULT_COUNT] = counts if is_grouped else counts[0]
        if min(counts, default=0) < 0 or sum(counts) > _MAX_RESULTS:
            fault = f"{RESULT_COUNT} must be from 0 to {_MAX_RESULTS}"
        elif declared is not None and len(declared) != sum(counts):
            fault = f"{RESULT_COUNT} says {sum(counts)}, and {RESULT_TYPES} has {len(declared)}"
        else:
            return options
        raise Error(Diagnostic("result_count", f"{self.name}: {fault}", self.name))
