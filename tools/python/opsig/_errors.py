"""The exceptions. Each carries a diagnostic with one of the library's stable codes."""

from collections.abc import Iterable
from typing import NamedTuple


class Diagnostic(NamedTuple):
    """What went wrong: a stable `code` and the whole `message`.

    The parts of the message are `op`, `field_kind`, `field`, `expected`, `found` and `note`. One that does not apply is
    empty.
    """

    code: str
    message: str
    op: str = ""
    field_kind: str = ""
    field: str = ""
    expected: str = ""
    found: str = ""
    note: str = ""

    def __str__(self) -> str:
        return self.message


class Error(Exception):
    """The base of opsig's exceptions, and what a call that its op rejects raises."""

    def __init__(self, diagnostic: Diagnostic) -> None:
        super().__init__(diagnostic)
        self.diagnostic = diagnostic

    @property
    def code(self) -> str:
        """The stable name of the cause, such as "type_mismatch"."""
        return self.diagnostic.code

    def __str__(self) -> str:
        return self.diagnostic.message


class LoadError(Error):
    """A file is no usable plugin."""


class UnknownOpError(Error, KeyError):
    """A registry has no op of this name, or none at this version."""


class NearMissWarning(UserWarning):
    """An implementation is bound to a name that has no declaration, but resembles one that has."""


class ClashError(Error):
    """`init_api` installed nothing. `clashes` has a sentence for every name in its way."""

    def __init__(self, clashes: Iterable[str]) -> None:
        self.clashes = tuple(clashes)
        super().__init__(Diagnostic("collision", "\n  ".join(["nothing was installed:", *self.clashes])))
        self.args = (self.clashes,)
