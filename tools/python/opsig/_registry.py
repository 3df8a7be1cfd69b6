"""Loading a plugin, and its ops by name."""

from __future__ import annotations

import os
import stat
import sys
import threading
from collections.abc import Iterator
from functools import cached_property, lru_cache
from types import ModuleType
from typing import Any
from weakref import WeakValueDictionary

from ._c import NEWEST
from ._errors import Diagnostic, UnknownOpError
from ._install import install
from ._op import Op
from ._plugin import Entry, Plugin, load_error
from ._shared_object import fault_of
from ._types import Type, TypeLike, as_type


class Registry:
    """The ops of a plugin; `load` makes it. Iterating gives every version of every op, once."""

    def __init__(self, plugin: Plugin) -> None:
        self.path = plugin.path
        self._plugin = plugin
        self._ops: dict[tuple[str, int], Op] = {}
        self._canonical_type = lru_cache(4096)(plugin.parse_type)
        self._newest: dict[str, Op] = {}
        self._modules: WeakValueDictionary[str, ModuleType] = WeakValueDictionary()

    def find(self, name: str, version: int | None = None) -> Op:
        """The op with this spelling, in its highest version not above `version`. Raises UnknownOpError."""
        if not isinstance(name, str):
            raise TypeError(f"the name of an op is a str, not {type(name).__name__}")
        if version is None:
            if name not in self._newest:
                self._newest[name] = self.find(name, NEWEST)
            return self._newest[name]
        signature = self._plugin.find(name, max(0, min(version, NEWEST)))
        return self._ops.setdefault((signature.name, signature.since), Op(self, signature))

    def get(self, name: str, version: int | None = None) -> Op | None:
        """As `find`, but None if there is no such op."""
        try:
            return self.find(name, version)
        except UnknownOpError:
            return None

    def under(self, prefix: str = "", version: int | None = None) -> dict[str, Op]:
        """The ops that `find` gives for the spellings below `prefix`, by those spellings."""
        if not isinstance(prefix, str):
            raise TypeError(f"a prefix is a str, and '' stands for every op; found {type(prefix).__name__}")
        version = NEWEST if version is None else version
        chosen: dict[str, Entry] = {}
        for entry in self._plugin.entries(prefix):
            if entry.since <= version:
                chosen.setdefault(entry.spelling, entry)
        return {name: self._op_of(entry) for name, entry in chosen.items() if not 0 < entry.removed_in <= version}

    def init_api(self, prefix: str, module: ModuleType | str, *, version: int | None = None) -> ModuleType:
        """Gives `module` a function for each op below `prefix`, and a submodule for each namespace. Returns it.

        `module` may be the name of an imported module, such as `__name__`. If any name is in use for something else,
        this raises ClashError and changes nothing. What an earlier run installed stays, and so does a wrapper marked
        with `builds`.
        """
        target = sys.modules.get(module) if isinstance(module, str) else module
        if not isinstance(target, ModuleType):
            raise TypeError(f"init_api fills a module, or an imported one by its name, and not {module!r}")
        ops = self.under(prefix, version)
        if prefix and not ops:
            raise UnknownOpError(Diagnostic("unknown_name", self._why_empty(prefix, version)))
        install(prefix, ops.items(), target)
        self._modules[target.__name__.rpartition(".")[2]] = target
        return target

    def scope(self) -> dict[str, Any]:
        """Globals in which the `repr` of a call evaluates.

        They are `opsig`, `registry`, and each module that `init_api` filled, by the last part of its name.
        """
        return {**self._modules, "opsig": sys.modules[__name__.rpartition(".")[0]], "registry": self}

    def type(self, text: TypeLike) -> Type:
        """The canonical text of a type. Raises Error if it is malformed."""
        return self._canonical_type(as_type(text))

    def __getitem__(self, name: str) -> Op:
        return self.find(name)

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and name.isascii() and name.isprintable() and self.get(name) is not None

    def __iter__(self) -> Iterator[Op]:
        return (self._op_of(entry) for entry in self._entries if entry.spelling == entry.name)

    def __len__(self) -> int:
        return sum(entry.spelling == entry.name for entry in self._entries)

    def __repr__(self) -> str:
        return f"opsig.load({self.path!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return load, (self.path,)

    @cached_property
    def _entries(self) -> list[Entry]:
        return self._plugin.entries("")

    @cached_property
    def _canonical_names(self) -> dict[str, str]:
        return {entry.spelling: entry.name for entry in self._entries}

    def _op_of(self, entry: Entry) -> Op:
        return self._ops.get((entry.name, entry.since)) or self.find(entry.spelling, entry.since)

    def _why_empty(self, prefix: str, version: int | None) -> str:
        message = f"no op lies under {prefix!r}" + ("" if version is None else f" at version {version}")
        roots = sorted({name.partition(".")[0] for name in self._canonical_names if "." in name})
        return f"{message}; the outermost namespaces are {', '.join(roots[:20])}" if roots else message


# By device and inode, with the size and time of the file. A plugin is never unloaded, so its inode is never reused.
_loaded: dict[tuple[int, int], tuple[tuple[int, int], Registry]] = {}
_attempts: dict[str, int] = {}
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
            # The loader remembers names, so a file that was rebuilt needs a new spelling of its path.
            attempt = _attempts[real_path] = _attempts.get(real_path, -1) + 1
            _loaded[identity] = state, Registry(Plugin(real_path, "/." * attempt + real_path))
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
