"""Attribute values: from whatever a caller gives to one immutable form for each kind."""

import math
import operator
import reprlib
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence, Set
from numbers import Real
from typing import Any, TypeAlias

from ._elements import bits_of
from ._errors import Diagnostic, Error
from ._types import DType, Tensor, Type, without_values

Attribute: TypeAlias = bool | int | float | str | bytes | Tensor | Mapping[str, "Attribute"] | Sequence["Attribute"]
"""The value of an attribute."""

MAX_DEPTH = 32


class AttributeMap(Mapping[str, Attribute]):
    """Read-only named attributes, in the order in which they were given."""

    __slots__ = ("_entries",)

    def __init__(self, entries: dict[str, Attribute]) -> None:
        self._entries = entries

    def __getitem__(self, name: str) -> Attribute:
        return self._entries[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def __repr__(self) -> str:
        return repr(self._entries)

    def __reduce__(self) -> tuple[Any, ...]:
        return AttributeMap, (self._entries,)


# In the order of testing: a bool is an int, and a DType a str.
_KINDS: dict[type, str] = {
    bool: "bool",
    int: "int",
    float: "float",
    DType: "dtype",
    Type: "type",
    str: "string",
    bytes: "bytes",
    Tensor: "tensor",
    AttributeMap: "map",
}
_TEXT_KINDS: dict[str, type[str]] = {"string": str, "dtype": DType, "type": Type}
_BYTES = (bytes, bytearray, memoryview)
_ADVICE = {
    "dtype": "give its name, such as 'f32'",
    "type": "give its text, such as 'f32[N, 3]'",
    "tensor": "give Tensor.from_buffer(array) or Tensor(type, data)",
}


def item_kind(kind: str) -> str | None:
    """For "list<float>", "float"; None if the kind is no list."""
    return kind[5:-1] if kind.startswith("list<") else None


def kind_of(value: Attribute) -> str:
    """The kind of a converted value. An empty list serves as any."""
    if isinstance(value, tuple):
        return f"list<{kind_of(value[0]) if value else 'int'}>"
    return _KINDS[type(value)]


def convert(given: Any, kind: str, depth: int = 0) -> Attribute:
    """As in C++, an integer serves as a float and a string as bytes. Nothing else converts."""
    value = _plain(given)
    if isinstance(value, bool):
        if kind == "bool":
            return value
    elif kind == "int" and hasattr(value, "__index__"):
        if -(2**63) <= (integer := operator.index(value)) < 2**63:
            return integer
        raise _unfit("overflow", "an integer of 64 bits", f"one of {integer.bit_length() + 1}")
    elif kind == "float" and isinstance(value, Real):
        try:
            return float(value)
        except OverflowError:
            raise _unfit("overflow", "a float of 64 bits", "a larger number") from None
    elif kind in _TEXT_KINDS and isinstance(value, str):
        _encoded(value)
        return _TEXT_KINDS[kind](str.__str__(value))
    elif kind == "bytes" and isinstance(value, (str, *_BYTES)):
        return _encoded(value) if isinstance(value, str) else bytes(value)
    elif kind == "tensor" and isinstance(value, Tensor):
        return Tensor(value.type, value.data)
    elif kind == "map" and isinstance(value, Mapping):
        return AttributeMap({str(convert(name, "string")): guess(item, depth + 1) for name, item in value.items()})
    elif (items := item_kind(kind)) and _is_list(value):
        return tuple(convert(item, items, depth) for item in value)
    raise _unfit("attribute_kind", kind, _described(given), _ADVICE.get(kind, ""))


def with_types(value: Attribute, canonical: Callable[[str], Type]) -> Attribute:
    """A converted value, with the canonical text for each type in it. Raises Error for a tensor of a wrong size."""
    match value:
        case Type():
            return canonical(value)
        case Tensor():
            tensor = Tensor(canonical(value.type), value.data)
            _check_data_size(tensor)
            return tensor
        case AttributeMap():
            return AttributeMap({name: with_types(item, canonical) for name, item in value.items()})
        case (Type() | Tensor() | AttributeMap(), *_):
            return tuple(with_types(item, canonical) for item in value)
    return value


def key_of(value: Attribute | None) -> Hashable:
    """Equal for equal attributes: unlike in Python, True is not 1, 0.0 is not -0.0, and a NaN is a NaN."""
    if isinstance(value, tuple):
        return tuple(map(key_of, value))
    if isinstance(value, AttributeMap):
        return AttributeMap, tuple((name, key_of(item)) for name, item in value.items())
    return type(value), (value.hex() if isinstance(value, float) else value)


def _check_data_size(tensor: Tensor) -> None:
    """The engine of a plugin may be too old to check this. No data at all fits any type: it is then elsewhere."""
    bits, size = bits_of(tensor.type.dtype or ""), len(tensor.data)
    if bits == 0 or size == 0:
        return
    shape = tensor.type.shape
    constants = tuple(dim for dim in shape or () if isinstance(dim, int))
    product = math.prod(constants)
    # The numbers of elements that take this size. There are several where elements are packed.
    counts = range((size - 1) * 8 // bits + 1, size * 8 // bits + 1)
    declared = without_values(tensor.type)
    if constants == shape:
        fits = product in counts
        expected = f"{_byte_count((product * bits + 7) // 8)} of data for {declared}"
    else:
        fits = product != 0 and any(count % product == 0 for count in counts)
        expected = f"data of a size that {declared} can have"
    if not fits:
        note = "elements of under eight bits are packed" if bits % 8 else ""
        raise _unfit("attribute_value", expected, _byte_count(size), note)


def _byte_count(size: int) -> str:
    return "1 byte" if size == 1 else f"{size} bytes"


def _unfit(code: str, expected: str, found: str, note: str = "") -> Error:
    message = f"expected {expected}, found {found}" + (f"; {note}" if note else "")
    return Error(Diagnostic(code, message, expected=expected, found=found, note=note))


def _plain(value: Any) -> Any:
    """NumPy's scalars and arrays as Python's."""
    return value.tolist() if hasattr(type(value), "tolist") and hasattr(value, "dtype") else value


def _is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, (str, Mapping, Set, *_BYTES))


def _encoded(text: str) -> bytes:
    try:
        return text.encode("utf-8", "surrogateescape")
    except UnicodeEncodeError:
        raise _unfit("bad_encoding", "text that UTF-8 can hold", _described(text)) from None


def _described(value: object) -> str:
    if isinstance(value, int) and value.bit_length() > 64:
        return "a large int"
    return "None" if value is None else f"{type(value).__name__} {reprlib.repr(value)}"


def guess(given: Any, depth: int = 0) -> Attribute:
    """Where there is no declared kind, as for an entry of a map, the Python type decides."""
    if depth > MAX_DEPTH:
        raise _unfit("limit", f"values nested at most {MAX_DEPTH} deep", "more")
    value = _plain(given)
    if isinstance(value, Mapping):
        return convert(value, "map", depth)
    for known, kind in _KINDS.items():
        if isinstance(value, _BYTES if known is bytes else known):
            return convert(value, kind)
    if not _is_list(value):
        raise _unfit("attribute_kind", "an attribute value", _described(given))
    items = tuple(guess(item, depth + 1) for item in value)
    kinds = set(map(kind_of, items))
    if kinds == {"int", "float"}:
        return convert(items, "list<float>")
    if len(kinds) > 1 or any(item_kind(kind) not in (None, "int") for kind in kinds):
        raise _unfit("attribute_kind", "a list of one kind, or of lists of int", _described(given))
    return items
