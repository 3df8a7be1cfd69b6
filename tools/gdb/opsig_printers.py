"""Shows opsig's values in gdb as their text. Load it with `source opsig_printers.py`.

It only reads memory, so it serves core dumps and optimised programs too.
"""

import struct
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import gdb
import gdb.types

sys.path.append(str(Path(__file__).parent))
from opsig_attributes import spell_attribute  # noqa: E402
from opsig_words import DTYPES, USER_DTYPE, spell_dim, spell_dims, spell_polynomial, spell_type  # noqa: E402

# A variable that has no value yet may claim any size.
_MOST_BYTES = 1 << 20
_FIELD_KINDS = {"type_var": "type variable"}


def _memory(first: Any, count: Any) -> bytes:
    size = int(count) * first.type.target().sizeof
    if not 0 <= size <= _MOST_BYTES:
        raise ValueError("too large")
    return bytes(gdb.selected_inferior().read_memory(int(first), size)) if size else b""


def _contents(buffer: Any) -> bytes:
    cells = buffer["inside_"]["at"]
    is_inside = int(buffer["capacity_"]) == cells.type.range()[1] + 1
    return _memory(cells[0].address if is_inside else buffer["outside_"], buffer["size_"])


def _words(content: bytes) -> list[int]:
    return [word for (word,) in struct.iter_unpack("q", content)]


def _enumerator(value: Any) -> str:
    return str(value).rpartition(":")[2]


def _dim(value: Any) -> str:
    state = _enumerator(value["state_"])
    if state == "expression":
        return spell_polynomial(_words(_memory(value["room_"]["words"]["at"][0].address, value["value_"])))
    return str(int(value["value_"])) if state == "constant" else spell_dim(int(value["value_"]), ())


def _shape(value: Any) -> str:
    store = value["store_"]
    return f"[{spell_dims(_words(_contents(store['words'])), _words(_contents(store['pool'])))}]"


def _dtype(value: Any) -> str:
    if int(value["id_"]) == USER_DTYPE:
        return _memory(value["name_"][0].address, value["name_size_"]).decode()
    return DTYPES[int(value["id_"])]


def _diagnostic(value: Any) -> str:
    chars = _contents(value["chars_"])
    ends = [int(value["ends_"][part]) for part in range(6)]
    parts = (chars[begin:end].decode(errors="replace") for begin, end in zip([0, *ends], ends, strict=False))
    file, op, field, expected, found, note = parts
    kind = _enumerator(value["kind_"])
    place = ":".join(str(part) for part in (file, int(value["line_"]), int(value["column_"])) if part)
    subjects = [place, op, field and f"{_FIELD_KINDS.get(kind, kind)} '{field}'"]
    reason = "; ".join(filter(None, [expected and f"expected {expected}, found {found}", note]))
    return f"{': '.join(filter(None, [*subjects, reason]))} [{_enumerator(value['code_'])}]"


_SPELLINGS: dict[str, Callable[[Any], str]] = {
    "type": lambda value: spell_type(_words(_contents(value["words_"]))),
    "dim": _dim,
    "shape": _shape,
    "dtype": _dtype,
    "attribute": lambda value: spell_attribute(_contents(value["bytes_"])),
    "attr_view": lambda value: spell_attribute(_memory(value["bytes_"], value["size_"])),
    "text": lambda value: _contents(value["chars_"]).decode(errors="replace"),
    "diagnostic": _diagnostic,
}


class _Printer:
    def __init__(self, text: str) -> None:
        self._text = text

    def to_string(self) -> str:
        return self._text


def _printer_for(value: Any) -> _Printer | None:
    space, _, name = (gdb.types.get_basic_type(value.type).tag or "").rpartition("::")
    if space != "opsig::v2" or name not in _SPELLINGS:
        return None
    try:
        return _Printer(_SPELLINGS[name](value))
    except (
        gdb.error,
        gdb.MemoryError,
        AttributeError,
        LookupError,
        RecursionError,
        TypeError,
        ValueError,
        struct.error,
    ):
        return _Printer(f"<unreadable opsig::{name}>")


gdb.pretty_printers.append(_printer_for)
