"""Real Python functions for ops. Each is one template with its parameters renamed, so no source is compiled."""

from __future__ import annotations

from collections.abc import Callable
from types import FunctionType
from typing import Any

from ._call import build_call
from ._model import Call, Op
from ._signature import Signature
from ._spelling import RESULT_COUNT

_op: Op


def _template() -> Call:
    return build_call(_op, locals())  # noqa: F821 - each copy has globals of its own


def make_function(op: Op, name: str, module: str) -> Callable[..., Call]:
    names, input_defaults, keyword_defaults = op._parameters
    positional = len(op.signature.inputs)
    code = _template.__code__.replace(
        co_name=name,
        co_qualname=name,
        co_varnames=names,
        co_nlocals=len(names),
        co_argcount=positional,
        co_kwonlyargcount=len(names) - positional,
    )
    function = FunctionType(
        code, {"_op": op, "build_call": build_call, "__name__": module}, name, input_defaults or None
    )
    function.__kwdefaults__ = keyword_defaults.copy()
    function.__doc__ = _docstring(op.signature, names)
    return function


def op_of_function(candidate: Any) -> Op | None:
    """The op that `make_function` made this for. A decorator may copy a function's attributes, but not its code."""
    if type(candidate) is FunctionType and candidate.__code__.co_filename == _template.__code__.co_filename:
        return candidate.__globals__.get("_op")
    return None


def _docstring(op: Signature, names: tuple[str, ...]) -> str:
    lines = [op.doc or f"Builds a call of {op.name}.", "", op.text]
    if op.traits:
        lines += ["", f"Traits: {', '.join(op.traits)}"]
    if op.deprecated_in:
        lines += ["", f"Deprecated since version {op.deprecated_in}" + (f": {op.advice}" if op.advice else ".")]
    lines += ["", "Args:"]
    for name, field in zip(names, op.inputs + op.attrs + op.regions + op.successors, strict=False):
        lines.append(f"    {name} ({_ARITY[field.arity]}{field.type}): {field.doc}".removesuffix(": "))
    lines.append("    result_types: The type of each result, with '?' for those to infer.")
    if names[-1] == RESULT_COUNT:
        lines.append("    result_count: The number of results, in all or for each output.")
    if op.outputs:
        lines += ["", "Returns:"]
    for field in op.outputs:
        lines.append(f"    {field.name} ({_ARITY[field.arity]}{field.type}): {field.doc}".removesuffix(": "))
    return "\n".join(lines)


_ARITY = {"required": "", "optional": "optional ", "variadic": "sequence of "}
