"""`check_onnx` and `rewrite_onnx`, through the shared library that is built beside the command."""

from __future__ import annotations

import ctypes
import operator
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from . import _native
from ._native import TEXTS, Requirement, c_text, names
from ._table import Path, Plugins, Table

_LARGEST_SIZE = 2**63 - 1
_OPSET_LIMIT = 2**16


class _Request(ctypes.Structure):
    """As in tools/native/models.cpp."""

    _fields_ = (
        ("path", ctypes.c_char_p),
        ("bytes", ctypes.c_char_p),
        ("byte_count", ctypes.c_size_t),
        ("ops", ctypes.c_void_p),
        ("assumptions", TEXTS),
        ("symbols", TEXTS),
        ("sizes", ctypes.POINTER(ctypes.c_int64)),
        ("is_strict", ctypes.c_bool),
        ("names_fresh_symbols", ctypes.c_bool),
        ("output", ctypes.c_char_p),
        ("rewrites", ctypes.c_bool),
        ("only", TEXTS),
        ("skip", TEXTS),
        ("expand", TEXTS),
        ("explain", TEXTS),
        ("opset", ctypes.c_int),
    )


@dataclass(frozen=True)
class ModelReport:
    """What `check_onnx` found. It is true if it has no `errors`, whatever its `warnings`.

    `values` has the type of each value by its name, and `requires` what the model needs of its inputs' symbols.
    """

    class Finding(NamedTuple):
        """An error or a warning: a stable `code`, a `message`, and the node or value `where` it was found."""

        code: str
        message: str
        where: str

    values: dict[str, str] = field(default_factory=dict)
    requires: list[Requirement] = field(default_factory=list)
    errors: list[Finding] = field(default_factory=list)
    warnings: list[Finding] = field(default_factory=list)

    def __bool__(self) -> bool:
        return not self.errors


@dataclass
class RewriteReport:
    """What `rewrite_onnx` did. It is true if it has no `errors`, whatever its `warnings`.

    After an error nothing has been written. `model` has the new model unless that went to a file. `fired` counts each
    rewrite, `nodes_before` and `nodes_after` count the nodes, and `explanations` say why the rewrites that were asked
    about did not fire.
    """

    model: bytes | None = None
    fired: dict[str, int] = field(default_factory=dict)
    nodes_before: int = 0
    nodes_after: int = 0
    explanations: list[str] = field(default_factory=list)
    errors: list[ModelReport.Finding] = field(default_factory=list)
    warnings: list[ModelReport.Finding] = field(default_factory=list)

    def __bool__(self) -> bool:
        return not self.errors


def _checked_size(symbol: str, size: int) -> int:
    if not 0 <= operator.index(size) <= _LARGEST_SIZE:
        raise ValueError(f"the size of {symbol!r} must be from 0 to {_LARGEST_SIZE}, found {size}")
    return operator.index(size)


def _give_model(request: _Request, model: Any) -> None:
    if isinstance(model, str | os.PathLike):
        request.path = c_text(os.fsencode(os.path.abspath(model)))
        return
    if hasattr(model, "SerializeToString"):
        model = model.SerializeToString()
    if not isinstance(model, bytes | bytearray | memoryview):
        raise TypeError(f"expected a path, bytes or an onnx.ModelProto, found {type(model).__name__}")
    content = bytes(model)
    request.bytes = content
    request.byte_count = len(content)


def _report_of(rows: list[list[str]]) -> ModelReport:
    report = ModelReport()
    for row in rows:
        match row:
            case ["value", name, spelling]:
                report.values[name] = spelling
            case ["requirement", condition, origin]:
                report.requires.append(Requirement(condition, origin))
            case ["error", *finding]:
                report.errors.append(ModelReport.Finding(*finding))
            case ["warning", *finding]:
                report.warnings.append(ModelReport.Finding(*finding))
    return report


def _request_for(
    model: Any, assume: str | Iterable[str], sizes: Mapping[str, int], ops: Plugins, output: Path | None
) -> _Request:
    table = ops if isinstance(ops, Table) else Table(ops)
    request = _Request(
        ops=table._handle,
        assumptions=names(assume),
        symbols=names(sizes),
        sizes=(ctypes.c_int64 * len(sizes))(*(_checked_size(symbol, size) for symbol, size in sizes.items())),
        output=None if output is None else c_text(os.fsencode(os.path.abspath(output))),
    )
    request.table = table  # keeps it alive
    _give_model(request, model)
    return request


def check_onnx(
    model: Any,
    *,
    assume: str | Iterable[str] = (),
    sizes: Mapping[str, int] | None = None,
    ops: Plugins = (),
    strict: bool = False,
    fresh_symbols: bool = False,
    save: Path | None = None,
) -> ModelReport:
    """Verifies and infers a model, given as a path, as bytes or as an `onnx.ModelProto`.

    The other arguments are those of `opsig check`: `sizes` is --set, and `ops` are plugins for other domains.
    """
    request = _request_for(model, assume, sizes or {}, ops, save)
    request.is_strict = strict
    request.names_fresh_symbols = fresh_symbols
    return _report_of(_native.ask("model", ctypes.byref(request)))


def rewrite_onnx(
    model: Any,
    output: Path | None = None,
    *,
    only: str | Iterable[str] = (),
    skip: str | Iterable[str] = (),
    expand: str | Iterable[str] = (),
    opset: int | None = None,
    explain: str | Iterable[str] = (),
    assume: str | Iterable[str] = (),
    sizes: Mapping[str, int] | None = None,
    ops: Plugins = (),
) -> RewriteReport:
    """Simplifies, expands or upgrades a model, as `opsig rewrite` does. Without `output`, the report has its bytes."""
    if opset is not None and not 0 < operator.index(opset) < _OPSET_LIMIT:
        raise ValueError(f"{opset} is no opset")
    request = _request_for(model, assume, sizes or {}, ops, output)
    request.rewrites = True
    request.only, request.skip, request.expand, request.explain = map(names, (only, skip, expand, explain))
    request.opset = opset or 0
    report = RewriteReport()
    others = []
    for row in _native.ask("model", ctypes.byref(request)):
        match row:
            case ["model", content]:
                report.model = _native.encoded(content)
            case ["fired", rule, times]:
                report.fired[rule] = int(times)
            case ["nodes", before, after]:
                report.nodes_before, report.nodes_after = int(before), int(after)
            case ["explanation", where, sentence]:
                report.explanations.append(f"{where}: {sentence}")
            case _:
                others.append(row)
    found = _report_of(others)
    report.errors, report.warnings = found.errors, found.warnings
    return report
