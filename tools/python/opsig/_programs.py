"""Python functions as opsig programs: the decorator, and what a traced body can call beside ops."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, overload

from . import _program_check
from ._annotations import parameter_types, result_types, signature_of, stated_type
from ._arguments import require_text
from ._attributes import guess, with_types
from ._frames import Location
from ._model import Call, Value
from ._native import Requirement
from ._own_name import own_name_bound
from ._steps import Block, Constant, Definition, External, Slot
from ._table import table_of
from ._tracer import Tracer
from ._tracing import active, tracing
from ._types import Type, TypeLike, as_types


def _tracer_for(subject: str) -> Tracer:
    tracer = active.get()
    if not isinstance(tracer, Tracer):
        raise TypeError(f"{subject} can be called only in the body of an @opsig.function")
    return tracer


def _unpacked(results: Sequence[Value], is_tuple: bool = False) -> Any:
    return tuple(results) if is_tuple or len(results) > 1 else results[0] if results else None


def _operands(
    signature: inspect.Signature, names: Iterable[str], owner: str, given: Sequence[Any], named: dict[str, Any]
) -> list[Any]:
    bound = signature.bind(*given, **named)
    if own := bound.arguments.keys() - set(names):
        raise TypeError(f"{owner}: parameter {min(own)!r} has no type, so it always has its default")
    bound.apply_defaults()
    return [bound.arguments[name] for name in names]


class Function:
    """A traced and checked function. `str` gives its text, after that of all that it reaches.

    It has its `name`, the types of its `parameters` and `results`, and what it `requires` of their symbols.
    """

    class Call(NamedTuple):
        """A call of `name` at a Python `file` and `line`. `kind` is "op", "function", "extern" or "const"."""

        kind: str
        name: str
        file: str
        line: int

    name: str
    parameters: dict[str, Type]
    results: tuple[Type, ...]
    requires: list[Requirement]

    def __init__(self, body: Callable[..., Any], assume: str | Iterable[str]) -> None:
        functools.update_wrapper(self, body, updated=())
        self.name = body.__name__
        self._signature = signature_of(body)
        code = inspect.unwrap(body).__code__
        location = Location(code.co_filename, code.co_firstlineno)
        owner = f"{location}: {self.name}"
        self.parameters = _all_stated(parameter_types(self._signature, owner), owner)
        block = Block(location, [Slot(*parameter) for parameter in self.parameters.items()])
        self._definition = Definition(self.name, block, result_types(self._signature, owner))
        self._returns_tuple = isinstance(self._signature.return_annotation, tuple)

        tracer = Tracer(self._definition)
        with tracing(tracer), own_name_bound(body, self):
            self._returns_tuple = isinstance(tracer.run(body, self._signature), tuple | list)
        self._definition.is_complete = True
        self.results = self._definition.results
        self._text, self.requires = _program_check.check(self._definition, assume)

    @property
    def calls(self) -> list[Function.Call]:
        """Its own, with those of its helpers and regions, in the order in which they were made."""
        return [Function.Call(*_described(step.callee), *step.location) for step in self._definition.body.all_steps()]

    def __call__(self, /, *given: Any, **named: Any) -> Any:
        operands = _operands(self._signature, self.parameters, self.name, given, named)
        infer = functools.partial(_program_check.results_of_call, self._definition)
        return _unpacked(_tracer_for(self.name).call(self._definition, operands, infer), self._returns_tuple)

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<opsig function {self.name}>"


def _all_stated(types: dict[str, Type | None], owner: str) -> dict[str, Type]:
    for name, stated in types.items():
        if stated is None:
            raise TypeError(f'{owner}: parameter {name!r} needs a type, as in {name}: "f32[N]"')
    return {name: stated for name, stated in types.items() if stated is not None}


def _described(callee: Call | Definition | External | Constant) -> tuple[str, str]:
    if isinstance(callee, Call):
        return "op", callee.op.name
    if isinstance(callee, Constant):
        return "const", "const"
    return "function" if isinstance(callee, Definition) else "extern", callee.name


@overload
def function(body: Callable[..., Any], /) -> Function: ...
@overload
def function(*, assume: str | Iterable[str] = ()) -> Callable[[Callable[..., Any]], Function]: ...
def function(body: Callable[..., Any] | None = None, /, *, assume: str | Iterable[str] = ()) -> Any:
    """A decorator that traces a function at once, and checks it as a whole. `assume` states facts about its symbols."""
    return functools.partial(Function, assume=assume) if body is None else Function(body, assume)


def extern(host: Callable[..., Any], /, name: str | None = None) -> Callable[..., Any]:
    """Makes a callable opaque: a traced function records a call of an extern, and anything else calls it as before.

    It has a signature if it states the types of all its parameters and results. Otherwise each call takes any
    operands, and gives the `result_types` that it names.
    """
    return _opaque(host, host.__name__ if name is None else name)


def _opaque(host: Callable[..., Any], name: str) -> Callable[..., Any]:
    require_text(name, "the name of an extern")
    external, signature = _declared(host, name)

    @functools.wraps(host)
    def call(*given: Any, **named: Any) -> Any:
        if active.get() is None:
            return host(*given, **named)
        tracer = _tracer_for(name)
        if signature is not None:
            operands = _operands(signature, parameter_types(signature, name), name, given, named)
            return _unpacked(
                tracer.call(external, operands, functools.partial(_program_check.results_of_call, external))
            )
        results = [table_of().type(each) for each in as_types(named.pop("result_types", ()))]
        if named:
            raise TypeError(f"{name} has no signature, so it takes only operands by position, and result_types")
        return _unpacked(tracer.call(external, given, lambda *_: results))

    return call


def _declared(host: Callable[..., Any], name: str) -> tuple[External, inspect.Signature | None]:
    if not getattr(host, "__annotations__", None):
        return External(name), None
    signature = signature_of(host)
    results = result_types(signature, name)
    stated = [stated_type(each.annotation, name) for each in signature.parameters.values()]
    if not any(stated) and not results and (stated or results is None):
        return External(name), None
    parameters = _all_stated(parameter_types(signature, name), name)
    if results is None:
        raise TypeError(f'{name} states the types of its parameters, so it needs `-> "f32[N]"` or `-> None` too')
    return External(name, None, tuple(parameters.values()), results), signature


def const(value: Any, type: TypeLike = "?") -> Value:
    """A constant in a traced function: a number, a list of them or a Tensor. Numbers take the elements of `type`."""
    constant = Constant(with_types(guess(value), table_of().type))
    stated = table_of().type(type)
    (result,) = _tracer_for("opsig.const").call(
        constant, (), lambda _, location: [_program_check.type_of_constant(constant, stated, location)]
    )
    return result
