"""What the names of a scope stand for, as far as printing a call needs to know."""

from __future__ import annotations

import sys
import unicodedata
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Mapping
from types import ModuleType
from typing import Any

from ._function import op_of_function
from ._install import filled_modules
from ._model import Op, Value
from ._spelling import KEYWORDS
from ._wrappers import claim_of


class Scope:
    """Looks into the modules that `init_api` filled, and the packages above them. Shorter paths come first."""

    def __init__(self, names: Mapping[str, Any]) -> None:
        self.names = names
        self._paths: dict[int, str] = {}
        self._functions: dict[int, str] = {}
        self._wrappers: defaultdict[str, list[tuple[str, Callable[..., object]]]] = defaultdict(list)
        for path, value in _reachable(names):
            self._paths.setdefault(id(value), path)
            if op := op_of_function(value):
                self._functions.setdefault(id(op), path)
            elif (claim := claim_of(value)) and claim.pure:
                self._wrappers[claim.op].append((path, value))

    def name_of(self, thing: object) -> str | None:
        return self._paths.get(id(thing))

    def name_of_value(self, value: Value) -> str | None:
        namesake = self.names.get(value.name)
        if _can_be_written(value.name) and type(namesake) is Value and namesake == value:
            return value.name
        return self.name_of(value)

    def package(self) -> str:
        """An expression for the opsig package."""
        package = __name__.rpartition(".")[0]
        if name := self.name_of(sys.modules[package]):
            return name
        if "__import__" in self.names:
            raise ValueError("this scope hides __import__, so it needs a name for the opsig package")
        return f"__import__({package!r})" + package[len(package.partition(".")[0]) :]

    def builders(self, op: Op) -> Iterator[tuple[str, Callable[..., object] | None]]:
        """The paths that may build `op`: its own function with None, then each wrapper with itself."""
        if path := self._functions.get(id(op)) or self.name_of(op):
            yield path, None
        for name, wrappers in self._wrappers.items():
            if op._is_named(name):
                yield from wrappers


def _can_be_written(name: object) -> bool:
    if not isinstance(name, str) or not name.isidentifier() or name in KEYWORDS:
        return False
    return unicodedata.is_normalized("NFKC", name)  # the parser would read any other as a different name


def _reachable(names: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    packages = {
        module.__name__.rsplit(".", up)[0]
        for module in filled_modules
        for up in range(1, module.__name__.count(".") + 1)
    }
    pending, seen = deque([("", names)]), {id(names)}
    while pending:
        prefix, members = pending.popleft()
        for name, value in list(members.items()):
            # An interactive prompt rebinds `_` and `__` as soon as it has shown a value.
            if not _can_be_written(name) or (not prefix and not name.strip("_")):
                continue
            yield prefix + name, value
            if issubclass(type(value), ModuleType):
                inner = object.__getattribute__(value, "__dict__")  # without waking a lazy module
                if id(inner) not in seen and (value in filled_modules or inner.get("__name__") in packages):
                    seen.add(id(inner))
                    pending.append((f"{prefix}{name}.", inner))
