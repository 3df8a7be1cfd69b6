"""Python classes as the implementations of ops, called by a C++ host."""

import ctypes
import itertools
import os
import sys
import traceback
import warnings
from collections.abc import Callable
from typing import Any, Protocol, TypedDict

from . import _c, _from_c, _to_c
from ._arguments import require_text
from ._context import Context
from ._errors import Diagnostic, Error, NearMissWarning


class FieldMetadata(TypedDict):
    """`kind` is numbered as in opsig.h: for inputs 1 is optional and 2 variadic, and for outputs the reverse."""

    name: str
    kind: int


class AttrMetadata(TypedDict):
    """`type` is "VT_INT", "VT_LIST_FLOAT" and so on."""

    name: str
    type: str


class Metadata(TypedDict):
    """The declaration of the op `op_type`, with its `inputs`, `attrs` and `outputs` in definition order."""

    op_type: str
    inputs: list[FieldMetadata]
    attrs: list[AttrMetadata]
    outputs: list[FieldMetadata]


class Implementation(Protocol):
    """Any object that can run an op."""

    def execute(self, context: Context, op: Metadata | None, /) -> object:
        """Computes the outputs. `op` is None if the host has no declaration for the name."""


# C holds only numbers, which stand for these.
_factories: dict[int, Callable[[], Implementation]] = {}
_instances: dict[int, Implementation] = {}
_handles = itertools.count(1)


class Host:
    """A C++ host's `const opsig_host*`, given by its address. It must outlive the calls of `bind` and `unbind`."""

    def __init__(self, address: int | ctypes.c_void_p) -> None:
        if not isinstance(address, int | ctypes.c_void_p):
            raise TypeError(f"a host is given by the address of its opsig_host, not by {type(address).__name__}")
        if isinstance(address, int) and not _can_be_address(address):
            raise ValueError(f"{address:#x} cannot be the address of an opsig_host")
        self._pointer = ctypes.cast(address, ctypes.POINTER(_c.Host))
        self._handles: dict[str, int] = {}
        try:
            if self._pointer and (version := self._pointer[0].abi_version) != _c.ABI_VERSION:
                raise _from_c.Malformed(f"it has ABI version {version}, and this package needs {_c.ABI_VERSION}")
            self._table = _from_c.struct(self._pointer, "it")
            if not self._table.bind or not self._table.unbind:
                raise _from_c.Malformed("it lacks bind or unbind")
        except _from_c.Malformed as fault:
            raise Error(Diagnostic("bad_plugin", f"cannot use this host: {fault}")) from None

    def bind(self, op: str, implementation: Callable[[], Implementation]) -> None:
        """From now on, each instance that the host creates for `op` is an `implementation()`.

        Warns with NearMissWarning if the host declares no `op`, but an op with a name like it.
        """
        require_text(op, "the name of an op")
        if not callable(implementation) or (
            isinstance(implementation, type) and not hasattr(implementation, "execute")
        ):
            raise TypeError(f"an implementation is a class with execute(self, context, op), not {implementation!r}")
        name, handle = _to_c.text(op), next(_handles)
        # First, so that nothing is bound where warnings are errors.
        warning = self._near_miss(name)
        if warning:
            warnings.warn(warning, NearMissWarning, stacklevel=2)
        _factories[handle] = implementation
        # No `release`: a host that is destroyed after Python has shut down would call it too late.
        table = _c.new(_c.Implementation, user=handle, **_CALLBACKS)
        if self._table.bind(self._pointer, name, table) != _c.OK:
            del _factories[handle]
            if not op:
                raise Error(Diagnostic("unknown_op", "cannot bind an implementation to an empty name"))
            raise Error(Diagnostic("collision", f"{op} already has an implementation; unbind it first", op))
        self._handles[op] = handle

    def unbind(self, op: str) -> None:
        """The host creates no more instances for `op`. Those that it has go on working."""
        require_text(op, "the name of an op")
        if self._table.unbind(self._pointer, _to_c.text(op)) != _c.OK:
            raise Error(Diagnostic("unknown_name", f"{op!r} has no implementation to unbind", op))
        _factories.pop(self._handles.pop(op, 0), None)

    def _near_miss(self, name: bytes) -> str:
        if not _c.has(self._table, "near_miss") or not self._table.near_miss:
            return ""
        length = self._table.near_miss(self._pointer, name, None, 0)
        if length == 0:
            return ""
        sentence = ctypes.create_string_buffer(length + 1)
        self._table.near_miss(self._pointer, name, sentence, len(sentence))
        return _from_c.text(sentence.value)


def _can_be_address(number: int) -> bool:
    return 0 <= number <= sys.maxsize * 2 and number % ctypes.alignment(_c.Host) == 0


def _metadata(op: _c.Op) -> Metadata:
    def fields(pointers: Any, count: int) -> list[FieldMetadata]:
        items = _from_c.structs(pointers, count, "a field")
        return [{"name": _from_c.text(item.name), "kind": item.kind} for item in items]

    attrs = _from_c.structs(op.attrs, op.attr_count, "an attribute")
    return {
        "op_type": _from_c.text(op.name),
        "inputs": fields(op.inputs, op.input_count),
        "attrs": [{"name": _from_c.text(item.name), "type": _from_c.text(item.type)} for item in attrs],
        "outputs": fields(op.outputs, op.output_count),
    }


def _fail(context: Any, error: BaseException) -> int:
    """The traceback cannot reach the host, so the message says where it ended."""
    try:
        summary = "".join(traceback.format_exception_only(type(error), error)).strip()
        frames = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
        if theirs := [frame for frame in frames if os.path.dirname(frame[0]) != os.path.dirname(__file__)]:
            summary += " (at {}:{})".format(*theirs[-1])
        context[0].fail(context, summary.replace("\0", "\\0").encode("utf-8", "backslashreplace"))
    except BaseException:  # ctypes would answer for us, and perhaps with OK
        pass
    return _c.FAILED


def _create(user: int, context: Any, op: Any, instance: Any) -> int:
    try:
        handle = next(_handles)
        _instances[handle] = _factories[user]()
        instance[0] = handle
        return _c.OK
    except BaseException as error:
        return _fail(context, error)


def _destroy(user: int, instance: int) -> None:
    _instances.pop(instance, None)


def _execute(instance: int, context: Any, op: Any) -> int:
    try:
        view = Context(_from_c.struct(context, "the context"))
        try:
            _instances[instance].execute(view, _metadata(_from_c.struct(op, "the op")) if op else None)
        finally:
            view._invalidate()
        return _c.OK
    except BaseException as error:
        return _fail(context, error)


# They serve every binding, and live as long as the module, so no host is left with a dangling one.
_CALLBACKS = {"create": _c.Create(_create), "destroy": _c.Destroy(_destroy), "execute": _c.Execute(_execute)}
