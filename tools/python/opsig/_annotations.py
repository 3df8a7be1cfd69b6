"""The types that a Python function states for its parameters and results."""

import __future__

import inspect
import typing
from collections.abc import Callable
from typing import Any

from ._errors import Error
from ._table import table_of
from ._types import Type


def signature_of(function: Callable[..., Any]) -> inspect.Signature:
    """A type's text must not be evaluated, unless the module has turned every annotation into text."""
    code = getattr(inspect.unwrap(function), "__code__", None)
    is_postponed = code is not None and bool(code.co_flags & __future__.annotations.compiler_flag)
    return inspect.signature(function, eval_str=is_postponed)


def stated_type(annotation: object, subject: str) -> Type | None:
    """From "f32[N]" or Annotated[Any, "f32[N]"]; None for any other annotation."""
    parts = typing.get_args(annotation)[1:] if typing.get_origin(annotation) is typing.Annotated else (annotation,)
    text = next((part for part in parts if isinstance(part, str)), None)
    try:
        return None if text is None else table_of().type(text)
    except Error as error:
        raise Error(error.diagnostic._replace(message=f"{subject}: {error}")) from None


def parameter_types(signature: inspect.Signature, owner: str) -> dict[str, Type | None]:
    """A parameter that has a default but no type stays Python's own, and is left out."""
    types = {}
    for name, parameter in signature.parameters.items():
        if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            raise TypeError(f"{owner}: the number of parameters must be fixed, so it cannot have {parameter}")
        stated = stated_type(parameter.annotation, f"{owner}: parameter {name!r}")
        if stated is not None or parameter.default is parameter.empty:
            types[name] = stated
    return types


def result_types(signature: inspect.Signature, owner: str) -> tuple[Type, ...] | None:
    """From one type, a tuple of them, or None for no result. None if it does not state them all."""
    annotation = signature.return_annotation
    if annotation is None:
        return ()
    if typing.get_origin(annotation) is tuple:
        annotation = typing.get_args(annotation)
    items = annotation if isinstance(annotation, tuple) else (annotation,)
    stated = [stated_type(item, f"{owner}: its result") for item in items]
    return None if None in stated else tuple(filter(None, stated))
