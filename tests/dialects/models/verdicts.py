"""Judges an inferred type against a value that was really computed."""

import ast
import enum
import operator
import re
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

import onnx

Binding = Mapping[str, int]

_SPELLINGS = {
    "float": "f32",
    "double": "f64",
    "bfloat16": "bf16",
    "complex64": "c64",
    "complex128": "c128",
}
_OPERATORS: dict[type, Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.floordiv,
}


class Verdict(enum.IntEnum):
    """Ordered, so that the verdict on several values is the least of theirs."""

    REJECTED = 0
    WRONG = 1
    UNRESOLVED = 2
    RESOLVED = 3


def element_name(onnx_name: str) -> str:
    """opsig's spelling of an element type, such as f8e5m2 for FLOAT8E5M2."""
    name = onnx_name.lower()
    return _SPELLINGS.get(name) or re.sub(r"^(f)loat|^(u)int|^(i)nt", r"\1\2\3", name)


def element_of(array: np.ndarray) -> str:
    if array.dtype.kind in "OSU":
        return "string"
    return element_name(onnx.TensorProto.DataType.Name(onnx.helper.np_dtype_to_tensor_dtype(array.dtype)))


def _evaluate(node: ast.expr, binding: Binding) -> int:
    match node:
        case ast.Constant(int(value)):
            return value
        case ast.Name(name):
            return binding[name]
        case ast.UnaryOp(ast.USub(), operand):
            return -_evaluate(operand, binding)
        case ast.BinOp(left, op, right):
            return _OPERATORS[type(op)](_evaluate(left, binding), _evaluate(right, binding))
        case ast.Call(ast.Name("min" | "max" as name), operands):
            return (min if name == "min" else max)(_evaluate(operand, binding) for operand in operands)
    raise ValueError(f"not a dimension: {ast.unparse(node)}")


def dimensions(shape: str, binding: Binding) -> list[int | None]:
    """The sizes in a text such as "[2*N, ?]", with None for an unknown one."""
    parsed = ast.parse(shape.replace("?", "..."), mode="eval").body
    assert isinstance(parsed, ast.List)
    unknown = ast.dump(ast.Constant(...))
    return [None if ast.dump(dim) == unknown else _evaluate(dim, binding) for dim in parsed.elts]


def _admits_tensor(inferred: str, value: np.ndarray, binding: Binding) -> bool:
    element, bracket, shape = inferred.partition("[")
    if element not in ("?", "any", element_of(value)):
        return False
    if shape in ("", "*]"):
        return True
    try:
        dims = dimensions(bracket + shape, binding)
    except (KeyError, ZeroDivisionError):
        return False
    return len(dims) == value.ndim and all(dim in (None, size) for dim, size in zip(dims, value.shape, strict=True))


def admits(inferred: str, value: Any, binding: Binding) -> bool:
    """A sequence is a list, a map is a dict, and an optional is its content or None."""
    if inferred == "?":
        return True
    if inferred.startswith("opt<"):
        return value is None or admits(inferred[4:-1], value, binding)
    if inferred.startswith("seq<"):
        return isinstance(value, list) and all(admits(inferred[4:-1], item, binding) for item in value)
    if inferred.startswith("map<"):
        return isinstance(value, dict)
    return isinstance(value, np.ndarray | np.generic) and _admits_tensor(inferred, np.asarray(value), binding)


def is_resolved(inferred: str) -> bool:
    return not any(mark in inferred for mark in ("?", "[*]", "any["))


def judge(inferred: str, value: Any, binding: Binding) -> Verdict:
    if not admits(inferred, value, binding):
        return Verdict.WRONG
    return Verdict.RESOLVED if is_resolved(inferred) else Verdict.UNRESOLVED


def describe(value: Any) -> str:
    if isinstance(value, list):
        return "(" + ", ".join(map(describe, value)) + ")"
    if isinstance(value, np.ndarray | np.generic):
        return f"{element_of(np.asarray(value))}{list(value.shape)}"
    return type(value).__name__
