"""Spells the bytes of an attribute, as include/opsig/type/attr_view.hpp does."""

import struct

from opsig_words import DTYPES, bare_or_quoted, quoted

_KINDS = "unset bool int float string dtype type bytes tensor map".split()
_LIST = 16


def _kind_name(number: int) -> str:
    return _KINDS[number] if number < _LIST else f"list<{_kind_name(number - _LIST)}>"


def _integer(content: bytes) -> int:
    return int.from_bytes(content, "little", signed=True)


def _nested(payload: bytes) -> list[bytes]:
    count = _integer(payload[:4])
    ends = struct.unpack_from(f"<{count}I", payload, 4)
    items = payload[4 + 4 * count :]
    return [items[begin:end] for begin, end in zip((0, *ends), ends, strict=False)]


def _items(kind: str, payload: bytes) -> list[str]:
    if kind == "list<int>":
        width = payload[0]
        return [str(_integer(payload[at : at + width])) for at in range(1, len(payload), width)]
    if kind == "list<float>":
        return [repr(number) for (number,) in struct.iter_unpack("<d", payload)]
    return list(map(spell_attribute, _nested(payload)))


def spell_attribute(encoding: bytes) -> str:
    kind, payload = _kind_name(encoding[0] if encoding else 0), encoding[1:]
    match kind:
        case "unset":
            return kind
        case "bool":
            return "true" if _integer(payload) else "false"
        case "int":
            return str(_integer(payload))
        case "float":
            return repr(struct.unpack("<d", payload)[0])
        case "string":
            return quoted(payload)
        case "bytes":
            return "b" + quoted(payload)
        case "dtype":
            return DTYPES[payload[0]] if len(payload) == 1 else payload.decode()
        case "type":
            return payload.decode(errors="replace")
        case "tensor":
            end = 4 + _integer(payload[:4])
            return f"tensor({payload[4:end].decode(errors='replace')}, b{quoted(payload[end:])})"
        case "map":
            parts = _nested(payload)
            entries = zip(parts[::2], parts[1::2], strict=True)
            return (
                "{" + ", ".join(f"{bare_or_quoted(name[1:])} = {spell_attribute(item)}" for name, item in entries) + "}"
            )
    items = _items(kind, payload)
    return f"[{', '.join(items)}]" if items or kind == "list<int>" else f"{kind}[]"
