"""Hand-written functions that stand in for generated ones."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

Wrapper = TypeVar("Wrapper", bound=Callable[..., object])

_MARK = "__opsig_builds__"


class Claim(NamedTuple):
    op: str
    pure: bool


def builds(op: str, *, pure: bool = True) -> Callable[[Wrapper], Wrapper]:
    """Declares that a function builds calls of the op with this name, so `init_api` leaves it in the op's place.

    Printing a call tries the function to see whether it rebuilds that call. Give `pure=False` if calling it has
    side effects: printing then never calls it, nor names it.
    """
    if not isinstance(op, str):
        raise TypeError('builds takes the name of an op: write @opsig.builds("nn.relu")')

    def mark(wrapper: Wrapper) -> Wrapper:
        setattr(wrapper, _MARK, Claim(op, pure))
        return wrapper

    return mark


def claim_of(candidate: object) -> Claim | None:
    # Not getattr: a proxy or a lazy module would run code for it.
    try:
        claim = object.__getattribute__(candidate, "__dict__").get(_MARK)
    except AttributeError:
        return None
    return claim if isinstance(claim, Claim) else None
