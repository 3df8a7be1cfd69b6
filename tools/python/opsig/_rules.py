"""A Python function as a rule that the engine calls."""

import ctypes
import traceback
from collections.abc import Callable
from typing import Any

from . import _c, _from_c
from ._attributes import convert
from ._declare import Rule
from ._signature import Signature
from ._tracing import tracing
from ._types import Type, as_types

_Reply = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_bool, ctypes.c_char_p)
CRule = ctypes.CFUNCTYPE(None, ctypes.POINTER(_c.Call), ctypes.c_void_p, _Reply)


def c_rule(rule: Rule | None, signature: Callable[[], Signature], gives_results: bool) -> Any:
    """Null for None. `signature` is asked only once the op is in its table."""

    def run(call: Any, listener: int, reply: Any) -> None:
        assert rule is not None
        try:
            with tracing(None):
                answer = rule(_inputs(signature(), call[0]), _attrs(signature(), call[0]))
            for result in as_types(answer) if gives_results else ():
                reply(listener, False, _c_text(result))
        except BaseException as error:  # noqa: BLE001 (ctypes would print it and carry on)
            reply(listener, True, _c_text(_reason(error)))

    return CRule(0) if rule is None else CRule(run)


def _c_text(text: str) -> bytes:
    return text.replace("\0", "\\0").encode(errors="backslashreplace")


def _reason(error: BaseException) -> str:
    if type(error) is ValueError:
        return str(error)
    place = traceback.extract_tb(error.__traceback__)[-1]
    return f"its rule raised {type(error).__name__}: {error}, at {place.filename}:{place.lineno}"


def _inputs(op: Signature, call: _c.Call) -> dict[str, Any]:
    operands = (Type(_from_c.exact_text(call.inputs[at])) for at in range(call.input_count))
    inputs: dict[str, Any] = {}
    for at, field in enumerate(op.inputs):
        group = tuple(next(operands) for _ in range(call.input_groups[at]))
        inputs[field.name] = group if field.arity == "variadic" else None if group in ((), ("none",)) else group[0]
    return inputs


def _attrs(op: Signature, call: _c.Call) -> dict[str, Any]:
    given = _from_c.named_values(call.attrs, call.attr_count)
    return {f.name: convert(given[f.name], f.type) if f.name in given else f.default for f in op.attrs}
