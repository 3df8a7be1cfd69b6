"""A module whose members are made when they are first asked for."""

from collections.abc import Callable
from types import ModuleType
from typing import Any

_stored_members: Callable[[ModuleType], dict[str, Any]] = vars(ModuleType)["__dict__"].__get__


class LazyModule(ModuleType):
    """No code runs with its dictionary as globals, so every way to a member leads through here."""

    __slots__ = ("__pending",)

    def __init__(self, name: str, doc: str, pending: dict[str, Callable[[], object]]) -> None:
        object.__setattr__(self, "_LazyModule__pending", pending)
        super().__init__(name, doc)

    def __getattr__(self, name: str) -> Any:
        """Threads may make a member twice, and all get the first."""
        stored = _stored_members(self)
        if make := self.__pending.get(name):
            stored.setdefault(name, make())
            self.__pending.pop(name, None)
        if name not in stored:
            raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}", name=name, obj=self)
        return stored[name]

    def __delattr__(self, name: str) -> None:
        self.__make_all()
        super().__delattr__(name)

    @property
    def __dict__(self) -> dict[str, Any]:  # type: ignore[override]
        self.__make_all()
        return _stored_members(self)

    def __make_all(self) -> None:
        for name in list(self.__pending):
            self.__getattr__(name)
