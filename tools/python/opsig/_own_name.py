"""`def` binds a name only after its decorator has run. Until then it is unbound, or means an older function."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from types import CellType
from typing import Any


def own_name_bound(body: Callable[..., Any], meaning: object) -> AbstractContextManager[None]:
    """Binds the variable that the function's `def` will bind, for the function and its helpers alike."""
    function = inspect.unwrap(body)
    name = function.__name__
    if name in function.__code__.co_freevars:
        return _in_cell(function.__closure__[function.__code__.co_freevars.index(name)], meaning)
    is_global = function.__qualname__ == name
    return _in_globals(function.__globals__, name, meaning) if is_global else nullcontext()


@contextmanager
def _in_cell(cell: CellType, meaning: object) -> Iterator[None]:
    try:
        before = [cell.cell_contents]
    except ValueError:
        before = []
    cell.cell_contents = meaning
    try:
        yield
    finally:
        if before:
            cell.cell_contents = before[0]
        else:
            del cell.cell_contents


@contextmanager
def _in_globals(variables: dict[str, Any], name: str, meaning: object) -> Iterator[None]:
    before = {name: variables[name]} if name in variables else {}
    variables[name] = meaning
    try:
        yield
    finally:
        del variables[name]
        variables.update(before)
