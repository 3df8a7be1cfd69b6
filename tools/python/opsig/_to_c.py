"""Fills the C header's structs from Python values. ctypes keeps all that a struct points to alive with it."""

from collections.abc import Iterable, Mapping, Sequence
from ctypes import POINTER, c_char, c_char_p, c_double, c_int64, c_uint32, cast, pointer
from functools import lru_cache
from itertools import chain
from typing import Any

from . import _c
from ._attributes import Attribute, item_kind, kind_of
from ._errors import Diagnostic, Error
from ._from_c import ATTR_KINDS
from ._types import Region

KIND_NUMBERS = {kind: number for number, kind in ATTR_KINDS.items()}


def text(source: str) -> bytes:
    """For a C string, which a NUL would cut short."""
    try:
        if "\0" not in source:
            return str.encode(source, "utf-8", "surrogateescape")
    except UnicodeEncodeError:
        pass
    message = f"{source[:200]!r} cannot be a name or a type: it holds a NUL or a lone surrogate"
    raise Error(Diagnostic("bad_encoding", message))


def array(item_type: Any, items: Sequence[object]) -> Any:
    return (item_type * len(items))(*items) if items else None


def texts(sources: Iterable[str]) -> Any:
    return array(c_char_p, list(map(text, sources)))


def pointers(struct: type, items: Iterable[Any]) -> Any:
    return array(POINTER(struct), list(map(pointer, items)))


def _put_bytes(out: _c.Value, data: bytes) -> None:
    out.count, out.bytes = len(data), cast(c_char_p(data), POINTER(c_char))


def value(source: Any, kind: str, name: str = "") -> _c.Value:
    """`source` is already converted to `kind`."""
    out = _c.new(_c.Value, kind=KIND_NUMBERS[kind], name=text(name))
    match kind:
        case "bool" | "int":
            out.integer = source
        case "float":
            out.real = source
        case "string":
            _put_bytes(out, source.encode("utf-8", "surrogateescape"))
        case "dtype" | "type":
            out.type = text(source)
        case "bytes":
            _put_bytes(out, source)
        case "tensor":
            out.type = text(source.type)
            _put_bytes(out, source.data)
        case "list<int>":
            out.count, out.integers = len(source), array(c_int64, source)
        case "list<float>":
            out.count, out.reals = len(source), array(c_double, source)
        case "map":
            entries = (value(item, kind_of(item), key) for key, item in source.items())
            out.count, out.items = len(source), pointers(_c.Value, entries)
        case _:
            items = (value(item, item_kind(kind) or "") for item in source)
            out.count, out.items = len(source), pointers(_c.Value, items)
    return out


def _region(region: Region) -> _c.RegionType:
    return _c.new(
        _c.RegionType,
        argument_count=len(region.arguments),
        arguments=texts(region.arguments),
        result_count=len(region.results),
        results=texts(region.results),
    )


def _block(arguments: Sequence[str]) -> _c.BlockType:
    return _c.new(_c.BlockType, argument_count=len(arguments), arguments=texts(arguments))


def _call_with(inputs: Sequence[Sequence[str]]) -> _c.Call:
    sizes = list(map(len, inputs))
    out = _c.new(_c.Call, input_count=sum(sizes), input_group_count=len(sizes))
    out.inputs, out.input_groups = texts(chain(*inputs)), array(c_uint32, sizes)
    return out


# Many calls have the same operand types and nothing else. Nobody writes to what this gives.
_shared_call_with = lru_cache(4096)(_call_with)


def call(
    inputs: tuple[tuple[str, ...], ...],
    attrs: Mapping[str, tuple[Attribute, str]],
    regions: Sequence[Sequence[Region]],
    blocks: Sequence[Sequence[str]],
    results: Sequence[str] | None,
    result_count: int | Sequence[int] | None,
) -> _c.Call:
    """`inputs` and `regions` have a group for each field, and `attrs` a value and its kind for each name."""
    if not (attrs or regions or blocks) and results is None and result_count is None:
        return _shared_call_with(inputs)
    out = _call_with(inputs)
    if attrs:
        out.attr_count = len(attrs)
        out.attrs = pointers(_c.Value, (value(item, kind, name) for name, (item, kind) in attrs.items()))
    if regions:
        out.region_group_count = len(regions)
        out.region_count = sum(map(len, regions))
        out.regions = pointers(_c.RegionType, (_region(region) for group in regions for region in group))
        out.region_groups = array(c_uint32, list(map(len, regions)))
    if blocks:
        out.successor_count = len(blocks)
        out.successors = pointers(_c.BlockType, map(_block, blocks))
    if isinstance(result_count, Sequence):
        out.output_group_count, out.output_groups = len(result_count), array(c_uint32, result_count)
        result_count = sum(result_count)
    if results is not None:
        out.results, result_count = texts(results), len(results)
    if result_count is not None:
        out.has_result_count, out.result_count = 1, result_count
    return out
