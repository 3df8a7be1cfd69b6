"""Checks of what a caller passes, made before ctypes can cut it short or complain in its own words."""

import operator
from typing import Any


def as_integer(value: Any, what: str) -> int:
    """Python's or NumPy's."""
    try:
        return operator.index(value)
    except TypeError:
        raise TypeError(f"{what} is an int, not {type(value).__name__}") from None


def require_text(value: object, what: str) -> None:
    if not isinstance(value, str):
        raise TypeError(f"{what} is a str, not {type(value).__name__}")
