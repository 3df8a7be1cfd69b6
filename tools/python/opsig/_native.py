"""The shared library that is built beside the command. It answers in rows of text, whose first cell names the row."""

import ctypes
import functools
import os
from collections.abc import Iterable
from typing import Any, NamedTuple

from ._errors import Diagnostic, Error, LoadError

Rows = list[list[str]]
TEXTS = ctypes.POINTER(ctypes.c_char_p)

_LIBRARY = "libopsig_native.so"
_VARIABLE = "OPSIG_NATIVE_LIBRARY"
_AddRow = ctypes.CFUNCTYPE(None, ctypes.POINTER(ctypes.c_void_p), ctypes.POINTER(ctypes.c_size_t), ctypes.c_size_t)


class _RowSink(ctypes.Structure):
    _fields_ = (("add", _AddRow),)


class Requirement(NamedTuple):
    """A condition on the symbols of the inputs, and the call that needs it."""

    condition: str
    origin: str


@functools.cache
def _function_in(library: str, name: str) -> Any:
    try:
        function = ctypes.CDLL(library)[f"opsig_native_1_{name}"]
    except (OSError, AttributeError) as cause:
        advice = (
            f"this needs the {_LIBRARY} of this release, which `meson install` builds and installs from opsig's "
            f"source. If it is not on the loader's path, name the file in {_VARIABLE}. ({cause})"
        )
        raise LoadError(Diagnostic("bad_file", advice)) from None
    function.restype = None
    return function


def ask(name: str, *arguments: object) -> Rows:
    """Calls a function of the library, and raises what it has caught."""
    rows: Rows = []

    def add_row(cells: Any, sizes: Any, count: int) -> None:
        rows.append([ctypes.string_at(cells[i], sizes[i]).decode(errors="surrogateescape") for i in range(count)])

    _function_in(os.environ.get(_VARIABLE) or _LIBRARY, name)(_RowSink(_AddRow(add_row)), *arguments)
    match rows:
        case [*_, ["bad argument", message]]:
            raise ValueError(message)
        case [*_, ["unwritable", message]]:
            raise OSError(message)
        case [*_, ["failure", message]]:
            raise Error(Diagnostic("rejected", message))
    return rows


def encoded(text: str) -> bytes:
    if not isinstance(text, str):
        raise TypeError(f"expected a str, found {text!r}")
    return text.encode(errors="surrogateescape")


def c_text(content: bytes) -> bytes:
    if b"\0" in content:
        raise ValueError(f"{content!r} has a NUL in it")
    return content


def ended_by_null(items: Iterable[bytes]) -> Any:
    listed = [c_text(item) for item in items]
    return (ctypes.c_char_p * (len(listed) + 1))(*listed)


def names(given: str | Iterable[str]) -> Any:
    """One or several, as a list that ends with a null."""
    return ended_by_null(map(encoded, [given] if isinstance(given, str) else given))
