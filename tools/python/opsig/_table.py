"""A registry that grows: by plugins, by namespaces that are found on demand, by aliases and by declarations."""

from __future__ import annotations

import ctypes
import functools
import os
import weakref
from collections.abc import Callable, Iterable
from typing import Any, NoReturn

from . import _c, _native, _op_to_c
from ._declare import OpDef
from ._errors import Diagnostic, Error, LoadError
from ._model import Op, Registry
from ._plugin import Entry, Plugin
from ._registry import PluginRegistry, load
from ._rules import CRule, c_rule
from ._signature import Signature

Path = str | os.PathLike[str]
Plugins = Registry | Path | Iterable[Registry | Path]


class _DeclaredOp(ctypes.Structure):
    """`declared_op` of tools/native/table.cpp."""

    _fields_ = (
        ("view", ctypes.POINTER(_c.Op)),
        ("file", ctypes.c_char_p),
        ("line", ctypes.c_uint32),
        ("verify", CRule),
        ("infer", CRule),
    )


class Table(PluginRegistry):
    """The ops of `plugins`, those of ONNX and onnxruntime, and all that is added later.

    A query that misses loads the plugin of its namespace from the directories in `path`. By default they are those of
    OPSIG_OPS_PATH.
    """

    def __init__(self, plugins: Plugins = (), *, path: Path | Iterable[Path] | None = None) -> None:
        directories = [path] if isinstance(path, str | os.PathLike) else path
        listed = None if directories is None else _native.ended_by_null(map(os.fsencode, directories))
        self._handle = ctypes.c_void_p()
        functions = ctypes.POINTER(_c.Plugin)()
        _native.ask("new_table", listed, ctypes.byref(self._handle), ctypes.byref(functions))
        finalizer: Any = weakref.finalize(self, _native.ask, "delete_table", self._handle)
        finalizer.atexit = False  # a thread or another handler may still be using it then
        super().__init__(Plugin("<table>", functions))
        self._rules: list[object] = []  # the engine calls them for as long as the table lives
        for plugin in [plugins] if isinstance(plugins, Registry | str | os.PathLike) else plugins:
            self.load(plugin)

    def load(self, plugin: Registry | Path) -> None:
        """Adds all the ops of a plugin, or raises LoadError and adds none."""
        if isinstance(plugin, Table):
            raise TypeError("a table takes plugins, and not another table")
        registry = plugin if isinstance(plugin, Registry) else load(plugin)
        self._change(LoadError, "load", registry._plugin.pointer)

    def alias(self, name: str, target: str) -> None:
        """Makes `name` another spelling of the op or the namespace `target`."""
        self._change(Error, "alias", _op_to_c.text(name), _op_to_c.text(target))

    def add(self, *definitions: OpDef) -> None:
        """Declares all of these ops, or raises Error with every mistake and declares none."""
        declared = (_DeclaredOp * len(definitions))(*map(self._in_c, definitions))
        self._rules.append(declared)
        self._change(Error, "declare", declared, ctypes.c_size_t(len(definitions)))

    def find(self, name: str, version: int | None = None) -> Op:
        """As in a `Registry`, but a miss first tries to load the plugin that the name points to."""
        # Which version is the newest may change.
        return super().find(name, _c.NEWEST if version is None else version)

    def __repr__(self) -> str:
        return f"<opsig.Table of {len(self)} ops>"

    def __reduce__(self) -> NoReturn:
        raise TypeError("an opsig.Table cannot be pickled or copied, nor can its ops and their calls")

    @property
    def _entries(self) -> list[Entry]:
        return self._plugin.entries("")

    @property
    def _canonical_names(self) -> dict[str, str]:
        return {entry.spelling: entry.name for entry in self._entries}

    def _canonical_name(self, spelling: str) -> str | None:
        return found.name if (found := self.get(spelling)) else None

    def _source(self, package: Callable[[], str]) -> str:
        raise ValueError("this scope has no name for the table that holds the op")

    def _change(self, kind: type[Error], function: str, *arguments: object) -> None:
        if errors := _native.ask(function, self._handle, *arguments):
            raise kind(Diagnostic(errors[0][1], "\n".join(message for _, _, message in errors)))

    def _in_c(self, definition: OpDef) -> _DeclaredOp:
        if not isinstance(definition, OpDef):
            raise TypeError(f"expected what opsig.op(name) starts, found {type(definition).__name__}")
        view = _op_to_c.view(definition.name, definition._clauses, definition._settings)
        plugin = self._plugin

        @functools.cache
        def signature() -> Signature:
            return plugin.find(definition.name, view.since)

        verify = c_rule(definition._settings.get("verify"), signature, gives_results=False)
        infer = c_rule(definition._settings.get("infer"), signature, gives_results=True)
        file, line = definition._location
        return _DeclaredOp(ctypes.pointer(view), os.fsencode(file), line, verify, infer)


@functools.cache
def _table_of_plugin(registry: Registry | None) -> Table:
    return Table(() if registry is None else registry, path=())


def table_of(registry: Registry | None = None) -> Table:
    """One that has the ops of this registry, if any."""
    return registry if isinstance(registry, Table) else _table_of_plugin(registry)
