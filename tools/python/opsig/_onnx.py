"""`check_onnx`: whole-model inference, through the shared library that is built beside the command."""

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


@functools.cache
def _function_in(library: str) -> Any:
    try:
        function = ctypes.CDLL(library).opsig_check_onnx_1
    except (OSError, AttributeError) as cause:
        advice = (
            f"check_onnx needs the {_LIBRARY} of this release, which `meson install` builds and installs from opsig's "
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
            case _:
                raise Error(Diagnostic("rejected", row[-1]))
    return report


def check_onnx(
    model: Any,
    *,
    assume: str | Iterable[str] = (),
    sizes: Mapping[str, int] | None = None,
    ops: Iterable[Registry | str | os.PathLike[str]] = (),
    strict: bool = False,
    fresh_symbols: bool = False,
) -> ModelReport:
    """Verifies and infers a model, given as a path, as bytes or as an `onnx.ModelProto`.

    The other arguments are those of `opsig check`: `sizes` is --set, and `ops` are plugins for other domains.
    """
    sizes = sizes or {}
    plugins = [ops] if isinstance(ops, Registry | str | os.PathLike) else ops
    request = _Request(
        plugins=_ended_by_null(os.fsencode(each.path if isinstance(each, Registry) else each) for each in plugins),
        assumptions=_ended_by_null(map(_encoded, [assume] if isinstance(assume, str) else assume)),
        symbols=_ended_by_null(map(_encoded, sizes)),
        sizes=(ctypes.c_int64 * len(sizes))(*(_checked_size(symbol, size) for symbol, size in sizes.items())),
        is_strict=strict,
        names_fresh_symbols=fresh_symbols,
    )
    _give_model(request, model)
    return _report_of(_rows_of(request))
