"""`check_onnx` and `rewrite_onnx`, through the shared library that is built beside the command."""

from __future__ import annotations

import ctypes
import functools
import operator
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ._errors import Diagnostic, Error, LoadError
from ._model import Registry

_LIBRARY = "libopsig_onnx.so"
_VARIABLE = "OPSIG_ONNX_LIBRARY"
_TEXTS = ctypes.POINTER(ctypes.c_char_p)
_ADD_ROW = ctypes.CFUNCTYPE(None, ctypes.POINTER(ctypes.c_void_p), ctypes.POINTER(ctypes.c_size_t), ctypes.c_size_t)
_LARGEST_SIZE = 2**63 - 1
_OPSET_LIMIT = 2**16
_Path = str | os.PathLike[str]
_Plugins = Iterable[Registry | _Path]


class _Request(ctypes.Structure):
    """As in tools/onnx/python_library.cpp."""

    _fields_ = (
        ("path", ctypes.c_char_p),
        ("bytes", ctypes.c_char_p),
        ("byte_count", ctypes.c_size_t),
        ("plugins", _TEXTS),
        ("assumptions", _TEXTS),
        ("symbols", _TEXTS),
        ("sizes", ctypes.POINTER(ctypes.c_int64)),
        ("is_strict", ctypes.c_bool),
        ("names_fresh_symbols", ctypes.c_bool),
        ("output", ctypes.c_char_p),
        ("rewrites", ctypes.c_bool),
        ("only", _TEXTS),
        ("skip", _TEXTS),
        ("expand", _TEXTS),
        ("explain", _TEXTS),
        ("opset", ctypes.c_int),
        ("add_row", _ADD_ROW),
    )


@dataclass(frozen=True)
class ModelReport:
    """What `check_onnx` found. It is true if there is no error."""

    class Finding(NamedTuple):
        code: str
        message: str
        where: str

    class Requirement(NamedTuple):
        condition: str
        origin: str

    values: dict[str, str] = field(default_factory=dict)
    requires: list[Requirement] = field(default_factory=list)
    errors: list[Finding] = field(default_factory=list)
    warnings: list[Finding] = field(default_factory=list)

    def __bool__(self) -> bool:
        return not self.errors


@dataclass
class RewriteReport:
    """What `rewrite_onnx` did. It is true if there is no error; after one, nothing has been written."""

    model: bytes | None = None
    fired: dict[str, int] = field(default_factory=dict)
    nodes_before: int = 0
    nodes_after: int = 0
    explanations: list[str] = field(default_factory=list)
    errors: list[ModelReport.Finding] = field(default_factory=list)
    warnings: list[ModelReport.Finding] = field(default_factory=list)

    def __bool__(self) -> bool:
        return not self.errors


@functools.cache
def _function_in(library: str) -> Any:
    try:
        function = ctypes.CDLL(library).opsig_onnx_2
    except (OSError, AttributeError) as cause:
        advice = (
            f"ONNX models need the {_LIBRARY} of this release, which `meson install` builds and installs from opsig's "
            f"source. If it is not on the loader's path, name the file in {_VARIABLE}. ({cause})"
        )
        raise LoadError(Diagnostic("bad_file", advice)) from None
    function.restype = None
    return function


def _c_text(encoded: bytes) -> bytes:
    if b"\0" in encoded:
        raise ValueError(f"{encoded!r} has a NUL in it")
    return encoded


def _ended_by_null(items: Iterable[bytes]) -> Any:
    listed = [_c_text(item) for item in items]
    return (ctypes.c_char_p * (len(listed) + 1))(*listed)


def _encoded(name: str) -> bytes:
    if not isinstance(name, str):
        raise TypeError(f"expected a str, found {name!r}")
    return name.encode(errors="surrogateescape")


def _checked_size(symbol: str, size: int) -> int:
    if not 0 <= operator.index(size) <= _LARGEST_SIZE:
        raise ValueError(f"the size of {symbol!r} must be from 0 to {_LARGEST_SIZE}, found {size}")
    return operator.index(size)


def _give_model(request: _Request, model: Any) -> None:
    if isinstance(model, str | os.PathLike):
        request.path = _c_text(os.fsencode(os.path.abspath(model)))
        return
    if hasattr(model, "SerializeToString"):
        model = model.SerializeToString()
    if not isinstance(model, bytes | bytearray | memoryview):
        raise TypeError(f"expected a path, bytes or an onnx.ModelProto, found {type(model).__name__}")
    content = bytes(model)
    request.bytes = content
    request.byte_count = len(content)


def _rows_of(request: _Request) -> list[list[str]]:
    rows: list[list[str]] = []

    def add_row(cells: Any, sizes: Any, count: int) -> None:
        rows.append([ctypes.string_at(cells[i], sizes[i]).decode(errors="surrogateescape") for i in range(count)])

    request.add_row = _ADD_ROW(add_row)
    _function_in(os.environ.get(_VARIABLE) or _LIBRARY)(ctypes.byref(request))
    return rows


def _report_of(rows: list[list[str]]) -> ModelReport:
    report = ModelReport()
    for row in rows:
        match row:
            case ["value", name, spelling]:
                report.values[name] = spelling
            case ["requirement", condition, origin]:
                report.requires.append(ModelReport.Requirement(condition, origin))
            case ["error", *finding]:
                report.errors.append(ModelReport.Finding(*finding))
            case ["warning", *finding]:
                report.warnings.append(ModelReport.Finding(*finding))
            case ["bad plugin", code, message]:
                raise LoadError(Diagnostic(code, message))
            case ["bad argument", message]:
                raise ValueError(message)
            case ["unwritable", message]:
                raise OSError(message)
            case _:
                raise Error(Diagnostic("rejected", row[-1]))
    return report


def _names(given: str | Iterable[str]) -> Any:
    return _ended_by_null(map(_encoded, [given] if isinstance(given, str) else given))


def _request_for(
    model: Any, assume: str | Iterable[str], sizes: Mapping[str, int], ops: _Plugins, output: _Path | None
) -> _Request:
    plugins = [ops] if isinstance(ops, Registry | str | os.PathLike) else ops
    request = _Request(
        plugins=_ended_by_null(os.fsencode(each.path if isinstance(each, Registry) else each) for each in plugins),
        assumptions=_names(assume),
        symbols=_names(sizes),
        sizes=(ctypes.c_int64 * len(sizes))(*(_checked_size(symbol, size) for symbol, size in sizes.items())),
        output=None if output is None else _c_text(os.fsencode(os.path.abspath(output))),
    )
    _give_model(request, model)
    return request


def check_onnx(
    model: Any,
    *,
    assume: str | Iterable[str] = (),
    sizes: Mapping[str, int] | None = None,
    ops: _Plugins = (),
    strict: bool = False,
    fresh_symbols: bool = False,
    save: _Path | None = None,
) -> ModelReport:
    """Verifies and infers a model, given as a path, as bytes or as an `onnx.ModelProto`.

    The other arguments are those of `opsig check`: `sizes` is --set, and `ops` are plugins for other domains.
    """
    request = _request_for(model, assume, sizes or {}, ops, save)
    request.is_strict = strict
    request.names_fresh_symbols = fresh_symbols
    return _report_of(_rows_of(request))


def rewrite_onnx(
    model: Any,
    output: _Path | None = None,
    *,
    only: str | Iterable[str] = (),
    skip: str | Iterable[str] = (),
    expand: str | Iterable[str] = (),
    opset: int | None = None,
    explain: str | Iterable[str] = (),
    assume: str | Iterable[str] = (),
    sizes: Mapping[str, int] | None = None,
    ops: _Plugins = (),
) -> RewriteReport:
    """Simplifies, expands or upgrades a model, as `opsig rewrite` does. Without `output`, the report has its bytes."""
    if opset is not None and not 0 < operator.index(opset) < _OPSET_LIMIT:
        raise ValueError(f"{opset} is no opset")
    request = _request_for(model, assume, sizes or {}, ops, output)
    request.rewrites = True
    request.only, request.skip, request.expand, request.explain = map(_names, (only, skip, expand, explain))
    request.opset = opset or 0
    report = RewriteReport()
    others = []
    for row in _rows_of(request):
        match row:
            case ["model", content]:
                report.model = _encoded(content)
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
