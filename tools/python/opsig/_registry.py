"""Loading a plugin, and its ops by name."""

from __future__ import annotations

import os
import stat
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property, lru_cache, partial
from types import ModuleType
from typing import Any
from weakref import WeakValueDictionary

from ._arguments import as_integer, require_text
from ._c import NEWEST
from ._errors import Diagnostic, Error, UnknownOpError
from ._function import make_function
from ._install import install
from ._model import Call, Op, Registry
from ._plugin import Entry, Plugin, load_error, loader_name, open_plugin
from ._read_signature import BUILTIN_TRAITS
from ._shared_object import fault_of
from ._source import source_of
from ._tracing import tracing
from ._types import Type, TypeLike, as_type


class PluginRegistry(Registry):
    def __init__(self, plugin: Plugin) -> None:
        self.path = plugin.path
        self._plugin = plugin
        self._ops: dict[tuple[str, int], Op] = {}
        self._canonical_type = lru_cache(4096)(plugin.parse_type)
        self._newest: dict[str, Op] = {}
        self._modules: WeakValueDictionary[str, ModuleType] = WeakValueDictionary()

    def find(self, name: str, version: int | None = None) -> Op:
        require_text(name, "the name of an op")
        if version is None:
            if name not in self._newest:
                self._newest[name] = self.find(name, NEWEST)
            return self._newest[name]
        return self._read(name, as_integer(_in_range(version), "a version"))

    def get(self, name: str, version: int | None = None) -> Op | None:
        try:
            return self.find(name, version)
        except UnknownOpError:
            return None

    def under(self, prefix: str = "", version: int | None = None, *, traits: str | Iterable[str] = ()) -> dict[str, Op]:
        return {name: self._op_of(entry) for name, entry in self._entries_under(prefix, version, traits).items()}

    def _entries_under(self, prefix: str, version: int | None, traits: str | Iterable[str]) -> dict[str, Entry]:
        if not isinstance(prefix, str):
            raise TypeError(f"a prefix is a str, and '' stands for every op; found {type(prefix).__name__}")
        version = NEWEST if version is None else _in_range(version)
        wanted = _trait_set(traits)
        chosen: dict[str, Entry] = {}
        for entry in self._plugin.entries(prefix):
            if entry.since <= version:
                chosen.setdefault(entry.spelling, entry)
        live = {name: entry for name, entry in chosen.items() if not 0 < entry.removed_in <= version}
        if not wanted:
            return live
        self._check_traits(wanted)
        return {name: entry for name, entry in live.items() if wanted.issubset(self._op_of(entry).signature.traits)}

    def init_api(
        self, prefix: str, module: ModuleType | str, *, version: int | None = None, traits: str | Iterable[str] = ()
    ) -> ModuleType:
        target = sys.modules.get(module) if isinstance(module, str) else module
        if not isinstance(target, ModuleType):
            raise TypeError(f"init_api fills a module, or an imported one by its name, and not {module!r}")
        entries = self._entries_under(prefix, version, traits)
        if prefix and not entries and not self.under(prefix, version):
            raise UnknownOpError(Diagnostic("unknown_name", self._why_empty(prefix, version)))
        install(prefix, ((name, partial(self._op_of, entry)) for name, entry in entries.items()), target)
        self._modules[target.__name__.rpartition(".")[2]] = target
        return target

    def scope(self) -> dict[str, Any]:
        return {**self._modules, "opsig": sys.modules[__name__.rpartition(".")[0]], "registry": self}

    def type(self, text: TypeLike) -> Type:
        return self._canonical_type(as_type(text))

    def __iter__(self) -> Iterator[Op]:
        return (self._op_of(entry) for entry in self._entries if entry.spelling == entry.name)

    def __len__(self) -> int:
        return sum(entry.spelling == entry.name for entry in self._entries)

    def __repr__(self) -> str:
        return f"opsig.load({self.path!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return load, (self.path,)

    def _canonical_name(self, spelling: str) -> str | None:
        return self._canonical_names.get(spelling)

    def _function_of(self, op: Op) -> Callable[..., Call]:
        return make_function(op, op.name, "opsig")

    def _source_of(self, call: Call, scope: Mapping[str, Any] | ModuleType) -> str:
        with tracing(None):  # printing tries wrappers, whose calls are no part of any function
            return source_of(call, scope)

    def _source(self, package: Callable[[], str]) -> str:
        return f"{package()}.load({self.path!r})"

    @cached_property
    def _entries(self) -> list[Entry]:
        return self._plugin.entries("")

    @cached_property
    def _canonical_names(self) -> dict[str, str]:
        return {entry.spelling: entry.name for entry in self._entries}

    def _op_of(self, entry: Entry) -> Op:
        return self._ops.get((entry.name, entry.since)) or self._read(entry.spelling, entry.since)

    def _read(self, name: str, version: int) -> Op:
        signature = self._plugin.find(name, version)
        return self._ops.setdefault((signature.name, signature.since), Op(self, signature))

    def _check_traits(self, wanted: set[str]) -> None:
        known = set(BUILTIN_TRAITS.values())
        for op in self:
            if wanted <= known:
                return
            known.update(op.signature.traits)
        if unknown := wanted - known:
            message = f"unknown trait {min(unknown)!r}; the traits are {', '.join(sorted(known))}"
            raise Error(Diagnostic("unknown_name", message))

    def _why_empty(self, prefix: str, version: int | None) -> str:
        message = f"no op lies under {prefix!r}" + ("" if version is None else f" at version {version}")
        roots = sorted({name.partition(".")[0] for name in self._canonical_names if "." in name})
        return f"{message}; the outermost namespaces are {', '.join(roots[:20])}" if roots else message


def _trait_set(traits: str | Iterable[str]) -> set[str]:
    names = [traits] if isinstance(traits, str) or not isinstance(traits, Iterable) else list(traits)
    for name in names:
        require_text(name, "the name of a trait")
    return set(names)


def _in_range(version: int) -> int:
    """Any number beyond the range of versions stands for the nearer end of it."""
    try:
        return max(0, min(version, NEWEST))
    except (TypeError, ValueError):
        raise TypeError(f"a version is an int, not {type(version).__name__}") from None


# By device and inode, with the size and time of the file. A plugin is never unloaded, so its inode is never reused.
_loaded: dict[tuple[int, int], tuple[tuple[int, int], Registry]] = {}
_loading = threading.RLock()


def load(path: str | os.PathLike[str]) -> Registry:
    """The registry of the plugin in this file; the same one each time. Raises LoadError.

    Loading runs the file's code, so load only what you trust.
    """
    path = os.fsdecode(path)
    with _loading:
        status = _checked_status(path)
        identity, state = (status.st_dev, status.st_ino), (status.st_size, status.st_mtime_ns)
        if identity not in _loaded:
            real_path = os.path.realpath(path)
            _loaded[identity] = state, PluginRegistry(open_plugin(real_path, loader_name(real_path, identity + state)))
        if _loaded[identity][0] != state:
            raise load_error(path, "it was modified in place after this process loaded it; restart Python")
        return _loaded[identity][1]


def _checked_status(path: str) -> os.stat_result:
    try:
        status = os.stat(path)
        if not stat.S_ISREG(status.st_mode):
            cause = "it is a directory" if stat.S_ISDIR(status.st_mode) else "it is not a regular file"
            raise load_error(path, cause, "bad_file")
        with open(path, "rb") as file:
            if fault := fault_of(file.fileno(), status.st_size):
                raise load_error(path, fault)
    except (OSError, ValueError) as error:
        raise load_error(path, getattr(error, "strerror", None) or str(error), "bad_file") from None
    return status
