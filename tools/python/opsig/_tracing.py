"""Whether a function is being traced, which changes what calls and values do."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from numbers import Number
from typing import Any, Protocol


class Tracer(Protocol):
    def call_op(self, op: Any, arguments: Mapping[str, Any]) -> Any: ...


active: ContextVar[Tracer | None] = ContextVar("opsig's tracer", default=None)


@contextmanager
def tracing(tracer: Tracer | None) -> Iterator[None]:
    before = active.set(tracer)
    try:
        yield
    finally:
        active.reset(before)


def _refuse_branching() -> None:
    if active.get() is not None:
        raise TypeError(
            "Python cannot test or compare a traced value, which has only a type. To branch on its data, call an op "
            "that takes regions. To see whether an operand was given, write `is None`."
        )


class WithoutData:
    """What stands for data that exists only when the program runs."""

    __slots__ = ()

    def __bool__(self) -> bool:
        _refuse_branching()
        return True

    def _compare(self, other: object) -> Any:
        _refuse_branching()
        return NotImplemented

    __lt__ = __le__ = __gt__ = __ge__ = _compare

    def _equals_foreign(self, other: object) -> Any:
        return self._compare(other) if isinstance(other, Number) else NotImplemented
