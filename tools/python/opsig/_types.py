"""Types as Python sees them: their text. Only a plugin's engine parses one in full."""

import math
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, TypeAlias

from ._elements import NUMPY_NAMES, bits_of, element_of

TypeLike: TypeAlias = str
"""A `Type`, or the text of one."""

_QUOTED = r'"(?:[^"\\]|\\.)*"'
_TENSOR = re.compile(rf'([\w.]+|\?)\[((?:{_QUOTED}|[^"\]])*)\]')
_TOKEN = re.compile(rf"{_QUOTED}|.")


class DType(str):
    """The name of an element type, such as "f32"."""

    __slots__ = ()


class Type(str):
    """The text of a type, such as "f32[N, 64]". Results have the canonical text."""

    __slots__ = ()

    @property
    def dtype(self) -> DType | None:
        """The element type of a tensor; None if it is unknown or this is no tensor."""
        tensor = _TENSOR.match(self)
        return DType(tensor[1]) if tensor and tensor[1] != "?" else None

    @property
    def shape(self) -> tuple[int | str | None, ...] | None:
        """For each dimension a number, a symbolic expression, or None for `?`. None if there is no known rank."""
        tensor = _TENSOR.match(self)
        if not tensor or tensor[2].strip() == "*":
            return None
        return tuple(None if dim == "?" else int(dim) if dim.isdecimal() else dim for dim in _dimensions(tensor[2]))


def _dimensions(text: str) -> list[str]:
    dims, depth = [""], 0
    for token in _TOKEN.findall(text):
        depth += (token == "(") - (token == ")")
        if token == "," and depth == 0:
            dims.append("")
        else:
            dims[-1] += token
    return [dim.strip() for dim in dims if dim.strip()]


def without_values(text: Type) -> str:
    """For "i64[2]{B, 16}", "i64[2]"."""
    tensor = _TENSOR.match(text)
    return tensor[0] if tensor else text


def as_type(text: object) -> Type:
    if not isinstance(text, str):
        raise TypeError(f"a type is text such as 'f32[N, 3]', not {type(text).__name__}")
    return text if type(text) is Type else Type(str.__str__(text))


def as_types(types: TypeLike | Iterable[TypeLike]) -> tuple[Type, ...]:
    return (as_type(types),) if isinstance(types, str) else tuple(map(as_type, types))


@dataclass(frozen=True, init=False, slots=True)
class Tensor:
    """A `type`, and its elements as `data` in row-major order, little-endian. `numpy.asarray` views it, read-only."""

    type: Type
    data: bytes

    def __init__(self, type: TypeLike, data: bytes | bytearray | memoryview) -> None:
        object.__setattr__(self, "type", as_type(type))
        object.__setattr__(self, "data", data if data.__class__ is bytes else memoryview(data).tobytes())

    @classmethod
    def from_buffer(cls, array: Any) -> "Tensor":
        """A copy of a NumPy array, or of anything else with the buffer protocol."""
        with memoryview(array) as view:
            return cls(f"{element_of(view)}[{', '.join(map(str, view.shape or ()))}]", view.tobytes())

    def layout(self) -> tuple[DType, tuple[int, ...]]:
        """The element type and the dimensions. Raises ValueError unless they give exactly the size of the data."""
        element, shape = self.type.dtype, self.type.shape
        dims = tuple(dim for dim in shape or () if isinstance(dim, int) and dim < 2**63)
        if element is None or dims != shape or not bits_of(element):
            raise ValueError(f"{self.type} needs elements of a known size, and a number for each dimension")
        if (size := (math.prod(dims) * bits_of(element) + 7) // 8) != len(self.data):
            raise ValueError(f"{self.type} takes {size} bytes, and this tensor has {len(self.data)}")
        return element, dims

    @property
    def __array_interface__(self) -> dict[str, Any]:
        element, dims = self.layout()
        if element not in NUMPY_NAMES:
            raise ValueError(f"NumPy has no element type for {element}; read `data`")
        return {"version": 3, "shape": dims, "typestr": NUMPY_NAMES[element], "data": self.data}


@dataclass(frozen=True, init=False, slots=True)
class Region:
    """All that inference sees of a region: the types of its `arguments` and of its `results`."""

    arguments: tuple[Type, ...]
    results: tuple[Type, ...]

    def __init__(self, arguments: Iterable[TypeLike] = (), results: Iterable[TypeLike] = ()) -> None:
        object.__setattr__(self, "arguments", as_types(arguments))
        object.__setattr__(self, "results", as_types(results))


RegionLike: TypeAlias = Region | Callable[..., object]
"""What an op takes for a region. In a traced function, a region is given as a Python function."""
