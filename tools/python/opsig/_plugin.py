"""A plugin's table of C functions, behind methods that take and give Python values."""

import ctypes
import os
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple, TypeVar

from . import _c, _from_c, _to_c
from ._errors import Diagnostic, Error, LoadError, UnknownOpError
from ._from_c import Malformed
from ._read_signature import SignatureReader
from ._shared_object import NO_ENTRY_POINT
from ._signature import Signature
from ._types import Type

Answer = TypeVar("Answer")

_FIRST_CAPACITY = 1 << 16


class Entry(NamedTuple):
    spelling: str
    name: str
    since: int
    removed_in: int


class Inference(NamedTuple):
    types: tuple[Type, ...]
    groups: tuple[int, ...]
    assumptions: tuple[str, ...]


def load_error(path: str, cause: str, code: str = "bad_plugin") -> LoadError:
    return LoadError(Diagnostic(code, f"cannot load {path!r}: {cause}"))


def loader_name(path: str, identity: Hashable) -> str:
    """A spelling of an absolute path that the loader cannot take for an earlier file, whoever had it load that.

    The loader remembers names. So if it knows this one, the identity of the file goes into it, as "./" and "/".
    """
    try:
        known = ctypes.CDLL(path, os.RTLD_LAZY | os.RTLD_NOLOAD)
    except (OSError, UnicodeDecodeError):
        return path
    ctypes.CDLL(None).dlclose(ctypes.c_void_p(known._handle))
    folder, name = os.path.split(path)
    bits = f"{abs(hash(identity)):b}"
    return f"{folder}/{bits.replace('1', './').replace('0', '/')}{name}"


class _Storage:
    """Memory for one answer at a time."""

    def __init__(self, capacity: int) -> None:
        self.memory = ctypes.create_string_buffer(capacity)
        self.header = _c.new(_c.Storage, data=ctypes.addressof(self.memory), capacity=capacity)
        self.pointer = ctypes.pointer(self.header)


# Taken while an answer is read, so threads, and code that interrupts the reading, get another.
_spare_storage: list[_Storage] = []


class Plugin:
    def __init__(self, path: str, table: Any) -> None:
        self.path = path
        if table and (version := table[0].abi_version) != _c.ABI_VERSION:
            raise load_error(path, f"it has ABI version {version}, and this package reads version {_c.ABI_VERSION}")
        try:
            self._table = _from_c.struct(table, "its table of functions")
        except Malformed as fault:
            raise load_error(path, str(fault)) from None
        if missing := [name for name in ("find", "list", "infer", "parse_type") if not getattr(self._table, name)]:
            raise load_error(path, f"its table of functions lacks {', '.join(missing)}")
        self.pointer = table
        self._signatures = SignatureReader()

    def entries(self, prefix: str) -> list[Entry]:
        """Every version of every spelling below `prefix`, newest first."""
        return self._ask(self._table.list, (_to_c.text(prefix),), _c.Entries, _read_entries)

    def find(self, name: str, version: int) -> Signature:
        return self._ask(self._table.find, (_to_c.text(name), version), _c.Op, self._signatures.read)

    def infer(self, op: Signature, call: _c.Call) -> Inference:
        return self._ask(self._table.infer, (op.name.encode(), op.since, call), _c.Inference, _read_inference)

    def enter(self, op: Signature, call: _c.Call, region: int) -> tuple[Type, ...] | None:
        """What the op first passes to a region; None if it does not say."""
        if not _c.has(self._table, "enter") or not self._table.enter:
            return None
        return self._ask(
            self._table.enter, (op.name.encode(), op.since, call, region), _c.RegionEntry, _read_region_entry
        )

    def parse_type(self, text: str) -> Type:
        return self._ask(self._table.parse_type, (_to_c.text(text),), _c.Type, _read_type)

    def _ask(self, function: Any, arguments: tuple[object, ...], struct: Any, read: Callable[[Any], Answer]) -> Answer:
        try:
            storage = _spare_storage.pop()
        except IndexError:
            storage = _Storage(_FIRST_CAPACITY)
        out = ctypes.POINTER(struct)()
        try:
            storage.header.used = 0
            while (status := function(self.pointer, *arguments, storage.pointer, ctypes.byref(out))) == _c.NO_ROOM:
                if storage.header.needed <= storage.header.capacity:
                    raise Malformed("it reports no room, yet needs no more than it has")
                storage = _Storage(storage.header.needed)
            if status == _c.OK:
                return read(_from_c.struct(out, "its answer"))
            diagnostic = _from_c.diagnostic(_from_c.struct(storage.header.error, "the diagnostic of a failure"))
            raise (UnknownOpError if diagnostic.code in ("unknown_op", "unknown_version") else Error)(diagnostic)
        except Malformed as fault:
            raise LoadError(Diagnostic("bad_plugin", f"{self.path!r} is not a valid plugin: {fault}")) from None
        finally:
            if storage.header.capacity <= 16 * _FIRST_CAPACITY:
                _spare_storage.append(storage)


def open_plugin(path: str, loader_path: str) -> Plugin:
    """It stays open for good."""
    try:
        entry_point = _c.EntryPoint((_c.ENTRY_POINT, ctypes.CDLL(loader_path, os.RTLD_NOW | os.RTLD_LOCAL)))
    except (OSError, UnicodeDecodeError) as error:
        raise load_error(path, str(error).removeprefix(f"{loader_path}: ")) from None
    except AttributeError:
        raise load_error(path, NO_ENTRY_POINT) from None
    return Plugin(path, entry_point())


def _read_region_entry(entry: _c.RegionEntry) -> tuple[Type, ...] | None:
    arguments = _from_c.array(entry.arguments, entry.argument_count, "an argument")
    return tuple(Type(_from_c.exact_text(argument)) for argument in arguments) if entry.is_answered else None


def _read_entries(entries: _c.Entries) -> list[Entry]:
    return [
        Entry(_from_c.dotted_name(item.spelling), _from_c.text(item.name), item.since, item.removed_in)
        for item in _from_c.structs(entries.items, entries.count, "an entry")
    ]


def _read_type(source: _c.Type) -> Type:
    return Type(_from_c.exact_text(source.text))


def _read_inference(source: _c.Inference) -> Inference:
    return Inference(
        tuple(map(_read_type, _from_c.structs(source.results, source.result_count, "a result"))),
        tuple(_from_c.array(source.output_groups, source.output_group_count, "a group size")),
        _read_assumptions(source) if source.assumption_count else (),
    )


def _read_assumptions(source: _c.Inference) -> tuple[str, ...]:
    assumptions = _from_c.structs(source.assumptions, source.assumption_count, "an assumption")
    return tuple(" ".join(map(_from_c.text, (fact.left, fact.relation, fact.right))) for fact in assumptions)
