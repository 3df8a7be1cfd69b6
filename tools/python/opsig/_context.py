"""What an implementation sees of its host during one call."""

import ctypes
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from . import _c, _from_c, _to_c
from ._arguments import as_integer
from ._attributes import Attribute
from ._errors import Diagnostic, Error
from ._types import Tensor, Type


class Context:
    """Valid only during `execute`: afterwards every use raises Error. What it gave out is a copy, and stays valid."""

    def __init__(self, source: _c.Context) -> None:
        self._source: _c.Context | None = source
        # The call cannot end while another thread is reading the host's memory.
        self._lock = threading.RLock()
        self._inputs: tuple[Tensor | None, ...] | None = None

    @property
    def op_name(self) -> str:
        """The name that the implementation was bound to."""
        with self._live() as source:
            return _from_c.text(source.op_name)

    @property
    def inputs(self) -> tuple[Tensor | None, ...]:
        """The operands, with None for an optional one that is left out. `numpy.asarray` takes each."""
        with self._live() as source:
            if self._inputs is None:
                pointers = _from_c.array(source.inputs, source.input_count, "an input")
                self._inputs = tuple(_tensor(pointer) if pointer else None for pointer in pointers)
            return self._inputs

    @property
    def attrs(self) -> Mapping[str, Attribute]:
        """With the defaults, if the op is declared."""
        with self._live() as source:
            return _from_c.named_values(source.attrs, source.attr_count)

    @property
    def output_types(self) -> tuple[Type, ...]:
        """As far as the host knows them."""
        with self._live() as source:
            pointers = _from_c.array(source.output_types, source.output_count, "a type")
            return tuple(Type(_from_c.exact_text(pointer[0].text) if pointer else "?") for pointer in pointers)

    def set_output(self, index: int, value: Any) -> None:
        """Copies a Tensor, a NumPy array or another buffer into the host's output."""
        index = as_integer(index, "the index of an output")
        tensor = value if isinstance(value, Tensor) else Tensor.from_buffer(value)
        element, dims = tensor.layout()  # the host sizes its memory from these alone
        with self._live() as source:
            if not 0 <= index < 2**31:
                raise IndexError(f"there is no output {index}")
            data = ctypes.c_void_p()
            place = source, index, _to_c.text(element), len(dims), _to_c.array(ctypes.c_int64, dims)
            if source.allocate_output(*place, ctypes.byref(data)) != _c.OK:
                known = self.output_types
                advice = f"; it expects {known[index]}" if index < len(known) else f"; it has {len(known)}"
                raise _error(f"the host refused {tensor.type} as output {index}{advice}")
            if tensor.data:
                ctypes.memmove(data, tensor.data, len(tensor.data))

    @contextmanager
    def _live(self) -> Iterator[_c.Context]:
        with self._lock:
            if self._source is None:
                raise _error("this context is no longer valid: the call of execute that received it has returned")
            yield self._source

    def _invalidate(self) -> None:
        with self._lock:
            self._source = self._inputs = None


def _error(message: str) -> Error:
    return Error(Diagnostic("execution_failed", message))


def _tensor(pointer: Any) -> Tensor:
    source = _from_c.struct(pointer, "an input")
    dims = ", ".join(map(str, _from_c.array(source.dims, source.rank, "a dimension")))
    return Tensor(f"{_from_c.text(source.element)}[{dims}]", _from_c.memory(source.data, source.byte_count))
