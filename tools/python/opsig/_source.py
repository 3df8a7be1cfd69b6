"""Printing a call as a Python expression for a given scope."""

from __future__ import annotations

import itertools
import math
from collections import Counter
from collections.abc import Callable, Mapping
from contextvars import ContextVar
from types import ModuleType
from typing import Any

from ._attributes import AttributeMap, key_of
from ._graph import sources_in_order
from ._model import Call, Op, Result, Value, sources_of
from ._scope import Scope
from ._types import DType, Region, Tensor, Type

# Python's parser takes 200 open brackets, and a call opens up to two before its operand.
_MAX_NESTING = 16

# A wrapper that prints the call it builds must not be tried again for that.
_trying_wrapper = ContextVar("_trying_wrapper", default=False)

Arguments = list[tuple[str | None, Any]]


def source_of(call: Call, scope: Mapping[str, Any] | ModuleType) -> str:
    if not isinstance(scope, Mapping | ModuleType):
        raise TypeError(f"a scope is a dict or a module, not {type(scope).__name__}")
    return _Printer(Scope(vars(scope) if isinstance(scope, ModuleType) else scope)).program(call)


class _Printer:
    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.texts: dict[int, str] = {}

    def program(self, root: Call) -> str:
        """A call that is used twice, or lies deep, is given a name, so the text grows only as the graph does."""
        calls = [*sources_in_order(root, sources_of, set()), root]
        uses = Counter(id(source) for call in calls for source in sources_of(call))
        names = (name for number in itertools.count() if (name := f"_{number}") not in self.scope.names)
        steps: list[str] = []
        depths: dict[int, int] = {}
        for call in calls:
            text = self.call(call)
            depth = 1 + max((depths[id(source)] for source in sources_of(call)), default=0)
            if call is not root and (uses[id(call)] > 1 or depth >= _MAX_NESTING):
                name = next(names)
                steps.append(f"{name} := {text}")
                text, depth = name, 0
            self.texts[id(call)], depths[id(call)] = text, depth
        last = self.texts[id(root)]
        # The lambda keeps those names out of the scope.
        return f"(lambda: [{', '.join(steps)}, {last}][-1])()" if steps else last

    def call(self, call: Call) -> str:
        callee, arguments = self.callee(call)
        texts = (
            self.argument(value) if name is None else f"{name}={self.argument(value)}" for name, value in arguments
        )
        return f"{callee}({', '.join(texts)})"

    def callee(self, call: Call) -> tuple[str, Arguments]:
        usual = _arguments(call, by_position=True)
        for path, wrapper in self.scope.builders(call.op):
            if wrapper is None:
                return path, usual
            for by_position in (True, False):
                # Not `usual`: the wrapper may change the lists that it is given.
                if _rebuilds(wrapper, _arguments(call, by_position), call):
                    return path, _arguments(call, by_position)
        return self.generic(call.op), usual

    def generic(self, op: Op) -> str:
        registry = self.scope.name_of(op.registry) or op.registry._source(self.scope.package)
        if op.registry.get(op.name) is op:
            return f"{registry}[{op.name!r}]"
        return f"{registry}.find({op.name!r}, {op.since})"

    def argument(self, value: Any) -> str:
        match value:
            case Call():
                return self.texts[id(value)]
            case Result():
                return f"{self.texts[id(value.call)]}[{value.index}]"
            case Value():
                return self.scope.name_of_value(value) or self.construct(Value, value.name, value.type)
            case Region():
                return self.construct(Region, value.arguments, value.results)
            case Tensor():
                return self.construct(Tensor, value.type, value.data)
            case DType() | Type():
                return self.construct(type(value), value)
            case dict():
                return "{" + ", ".join(f"{name!r}: {self.argument(item)}" for name, item in value.items()) + "}"
            case list():
                return "[" + ", ".join(map(self.argument, value)) + "]"
            case float() if not math.isfinite(value):
                if "float" not in self.scope.names:
                    return f"float('{value}')"
                return "1e999 * 0" if math.isnan(value) else "1e999" if value > 0 else "-1e999"
        return repr(value)

    def construct(self, cls: type, *arguments: object) -> str:
        name = self.scope.name_of(cls) or f"{self.scope.package()}.{cls.__name__}"
        return f"{name}({', '.join(self.argument(_as_written(argument)) for argument in arguments)})"


def _as_written(value: Any, in_map: bool = False) -> Any:
    """The plainest form of an argument: the one to print, and so the one that a wrapper would be handed."""
    match value:
        case Result() if len(value.call) == 1:
            return value.call
        case Value(name=""):
            return str(value.type)
        case tuple():
            return [_as_written(item, in_map) for item in value]
        case AttributeMap():
            return {name: _as_written(item, in_map=True) for name, item in value.items()}
        case DType() | Type() if not in_map:  # elsewhere the signature gives the kind
            return str(value)
    return value


def _arguments(call: Call, by_position: bool) -> Arguments:
    """Those that differ from their defaults."""
    op = call.op.signature
    names, input_defaults, keyword_defaults = call.op._parameters
    arguments: Arguments = []
    for at, (name, value) in enumerate(zip(names, call.inputs.values(), strict=False)):
        if at >= len(op.inputs) - len(input_defaults) and value in (None, ()):
            by_position = False
        else:
            arguments.append((None if by_position else name, value))
    for name, field in zip(names[len(op.inputs) :], op.attrs, strict=False):
        if key_of(attribute := call.attrs.get(field.name)) != key_of(field.default):
            arguments.append((name, attribute))
    blocks = *call.regions.values(), *call.successors.values()
    for name, block in zip(names[len(op.inputs) + len(op.attrs) :], blocks, strict=False):
        if name not in keyword_defaults or block != keyword_defaults[name]:
            arguments.append((name, block))
    return [(name, _as_written(value)) for name, value in [*arguments, *call._options.items()]]


def _rebuilds(wrapper: Callable[..., object], arguments: Arguments, call: Call) -> bool:
    """A wrapper has its own calling convention, so only trying it can tell."""
    if _trying_wrapper.get():
        return False
    token = _trying_wrapper.set(True)
    try:
        positional = [value for name, value in arguments if name is None]
        built = wrapper(*positional, **{name: value for name, value in arguments if name is not None})
        return isinstance(built, Call) and built == call
    except Exception:
        return False
    finally:
        _trying_wrapper.reset(token)
