"""Every model that one small edit of its protobuf fields makes from another."""

from collections.abc import Callable, Iterator
from functools import partial
from operator import methodcaller
from typing import Any

import onnx

Edit = Callable[[Any], object]
Path = tuple[tuple[str, int | None], ...]

# The empty name, a new one, one that the models already use, and the other name of the default domain.
NAMES = ("", "other", "x", "ai.onnx")
NUMBERS = (-1, 0, 1, 3, 7, 99)
SKIPPED = {"doc_string", "denotation", "producer_name", "producer_version", "model_version", "segment"}


def _values(field: Any) -> tuple[Any, ...]:
    if field.type == field.TYPE_ENUM:
        return tuple(field.enum_type.values_by_number)[:9]
    if field.type == field.TYPE_STRING:
        return NAMES
    if field.type == field.TYPE_BYTES:
        return (b"", b"1234")
    return (1,) if field.type in (field.TYPE_FLOAT, field.TYPE_DOUBLE, field.TYPE_UINT64) else NUMBERS


def _set(name: str, value: Any, message: Any) -> None:
    setattr(message, name, value)


def _on_list(name: str, method: str, arguments: tuple[Any, ...], message: Any) -> None:
    getattr(getattr(message, name), method)(*arguments)


def _list_edits(message: Any, field: Any) -> Iterator[tuple[str, Edit]]:
    items = getattr(message, field.name)
    calls: list[tuple[str, tuple[Any, ...]]] = [("pop", (index,)) for index in range(min(len(items), 4))]
    if items:
        calls += [("append", (items[0],)), ("reverse", ())]
    if field.message_type:
        calls.append(("add", ()))
    else:
        calls += [("append", (value,)) for value in _values(field)[:2]]
        calls += [("__setitem__", (len(items) - 1, value)) for value in _values(field) if items]
    for method, arguments in calls:
        shown = "first" if field.message_type and method == "append" else ", ".join(map(repr, arguments))
        yield f"{field.name}.{method}({shown})", partial(_on_list, field.name, method, arguments)


def _edits(message: Any, path: Path) -> Iterator[tuple[Path, str, Edit]]:
    for field in message.DESCRIPTOR.fields:
        name = field.name
        if name in SKIPPED:
            continue
        if field.is_repeated:
            yield from ((path, label, edit) for label, edit in _list_edits(message, field))
            for index, item in enumerate(getattr(message, name) if field.message_type else ()):
                yield from _edits(item, (*path, (name, index)))
            continue
        if message.HasField(name):
            yield path, f"{name} cleared", methodcaller("ClearField", name)
        if not field.message_type:
            yield from ((path, f"{name} = {value!r}", partial(_set, name, value)) for value in _values(field))
        elif message.HasField(name):
            yield from _edits(getattr(message, name), (*path, (name, None)))


def edited(model: onnx.ModelProto) -> dict[str, bytes]:
    """By a description of the edit, such as "graph.node[0].op_type = ''"."""
    results = {}
    for path, label, edit in _edits(model, ()):
        copy = onnx.ModelProto.FromString(model.SerializeToString())
        message: Any = copy
        for name, index in path:
            message = getattr(message, name) if index is None else getattr(message, name)[index]
        edit(message)
        steps = [name if index is None else f"{name}[{index}]" for name, index in path]
        results[".".join([*steps, label])] = copy.SerializeToString()
    return results
