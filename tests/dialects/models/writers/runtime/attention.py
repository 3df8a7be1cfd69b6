"""Attention and rotary embedding."""

from typing import Any

import numpy as np
from draft import Dim, Draft
from onnxruntime import OrtValue

from .common import byte_type, microsoft


def _over_all_keys(d: Draft, leading: list[Dim], lengths: list[Dim], dtype: type = np.float32) -> str:
    """A tensor whose last dimension is the sum of `lengths`."""
    return d.add("Concat", *(d.input([*leading, length], dtype) for length in lengths), axis=-1)


def _bias(d: Draft, batch: Dim, heads: int, queries: Dim, keys: list[Dim]) -> str | None:
    return _over_all_keys(d, [d.pick(batch, 1), d.pick(heads, 1), queries], keys) if d.coin() else None


def _mask(d: Draft, batch: Dim, queries: Dim, keys: list[Dim]) -> str | None:
    leading = d.pick(None, [], [batch], [batch, queries])
    if leading is None:
        return None
    return _over_all_keys(d, leading, keys, np.int32) if leading else d.input([batch], np.int32)


def _declare_scores(d: Draft, first_result: str) -> None:
    d.float_results.add(first_result.removesuffix("0") + "3")


@microsoft("Attention QAttention")
def projecting_attention(d: Draft) -> None:
    batch, length, width, heads, size = d.dim(), d.dim(), d.dim(), d.number(1, 3), d.number(1, 4)
    past_length = d.maybe(d.dim())
    keys = [past_length, length] if past_length else [length]
    past = d.input([2, batch, heads, past_length, size]) if past_length else None
    widths = None if past or d.op == "QAttention" else d.maybe([heads * size, heads * size, heads * d.number(1, 4)])
    columns = sum(widths) if widths else 3 * heads * size
    bias, mask = d.input([columns]), _mask(d, batch, length, keys)
    if d.op == "Attention":
        scores = None if past else _bias(d, batch, heads, length, keys)
        operands = [d.input([batch, length, width]), d.input([width, columns]), bias, mask, past, scores]
    else:
        dtype, per_column = byte_type(d), d.pick([], [1], [columns])
        operands = [d.input([batch, length, width], np.uint8), d.input([width, columns], dtype), bias]
        operands += [d.input([]), d.input(per_column), mask, d.input([], np.uint8), d.input(per_column, dtype), past]
    outputs = 2 if past else 1 if widths else d.number(1, 2)
    d.call(*operands, outputs=outputs, num_heads=heads, qkv_hidden_sizes=widths, unidirectional=d.maybe(1))


@microsoft("MultiHeadAttention")
def multi_head_attention(d: Draft) -> None:
    batch, queries, fresh, heads, size = d.dim(), d.dim(), d.dim(), d.number(1, 3), d.number(1, 4)
    past_length = d.maybe(d.dim())
    value_size = size if past_length else d.pick(size, d.number(1, 4))
    keys = [past_length, fresh] if past_length else [fresh]
    has_heads_axis = not past_length and value_size == size and d.coin()
    shapes = [[batch, heads, fresh, e] if has_heads_axis else [batch, fresh, heads * e] for e in (size, value_size)]
    operands = [d.input([batch, queries, heads * size]), *map(d.input, shapes)]
    operands += [d.maybe_input([heads * (2 * size + value_size)]), _mask(d, batch, queries, keys)]
    operands.append(_bias(d, batch, heads, queries, keys))
    if past_length:
        operands += [d.input([batch, heads, past_length, size]) for _ in range(2)]
    outputs = 1 if has_heads_axis else d.pick(3, 4) if past_length else d.pick(1, 3, 4)
    _declare_scores(d, d.call(*operands, outputs=outputs, num_heads=heads))


@microsoft("DecoderMaskedMultiHeadAttention")
def masked_attention(d: Draft) -> None:
    batch, heads, size = d.dim(), d.number(1, 3), d.number(1, 4)
    query = d.input([batch, 1, heads * size])
    if d.coin():
        encoded = [batch, heads, d.dim(), size]
        d.call(query, d.input(encoded), d.input(encoded), num_heads=heads)
        return
    room, used, gives_scores = d.dim(4, 8), d.number(1, 3), d.number(0, 1)
    key, value = (d.input([batch, 1, heads * size]) for _ in range(2))
    cache = [d.input([batch, heads, room, size]) for _ in range(2)]
    mask = d.maybe_input([batch, used + 1], np.int32)
    operands = query, key, value, mask, None, *cache, d.constant([used], np.int32)
    attributes = {"num_heads": heads, "past_present_share_buffer": 1, "output_qk": gives_scores}
    _declare_scores(d, d.call(*operands, outputs=3 + gives_scores, **attributes))


def _grouped(d: Draft, batch: Dim, length: Dim, heads: int, key_heads: int, size: int) -> list[str | None]:
    if d.coin():
        return [d.input([batch, length, (heads + 2 * key_heads) * size]), None, None]
    return [d.input([batch, length, count * size]) for count in (heads, key_heads, key_heads)]


@microsoft("GroupQueryAttention")
def group_query_attention(d: Draft) -> None:
    """With no cache, one that grows, or a buffer that has room."""
    key_heads, size, cache = d.number(1, 2), d.pick(16, 32), d.pick(None, "grows", "buffer")
    heads = key_heads * d.number(1, 3)
    batch, length = d.pick((d.dim(), 1), (1, d.dim())) if cache == "grows" else (d.dim(), d.dim())
    operands = _grouped(d, batch, length, heads, key_heads, size)
    stored = d.dim(5, 8) if cache == "buffer" else d.dim()
    operands += [d.input([batch, key_heads, stored, size]) if cache else None for _ in range(2)]
    mask = _over_all_keys(d, [batch], [stored, length] if cache == "grows" else [length], np.int32)
    last_positions = d.add("Sub", d.add("ReduceSum", mask, d.constant([1]), keepdims=0), d.constant(1, np.int32))
    operands += [last_positions, d.size_of(mask, 1, np.int32)]
    rotates, gives_scores = d.number(0, 1), d.number(0, 1)
    operands += [d.input([16, 8]) if rotates else None for _ in range(2)]
    attributes = {"num_heads": heads, "kv_num_heads": key_heads, "do_rotary": rotates, "qk_output": gives_scores}
    d.call(*operands, outputs=3 + gives_scores, **attributes)


def _run_in_place(session: Any, feeds: dict[str, np.ndarray], caches: list[str]) -> list[np.ndarray]:
    """The last results are written over the inputs `caches`."""
    values = {name: OrtValue.ortvalue_from_numpy(array) for name, array in feeds.items()}
    names = [output.name for output in session.get_outputs()]
    bound = session.io_binding()
    for name, value in values.items():
        bound.bind_ortvalue_input(name, value)
    for name in names[: -len(caches)]:
        bound.bind_output(name)
    for name, cache in zip(names[-len(caches) :], caches, strict=True):
        bound.bind_ortvalue_output(name, values[cache])
    session.run_with_iobinding(bound)
    return list(bound.copy_outputs_to_cpu())


@microsoft("SparseAttention")
def sparse_attention(d: Draft) -> None:
    batch, length, key_heads, size = d.dim(), d.dim(2, 5), d.number(1, 2), d.pick(8, 16)
    heads = key_heads * d.number(1, 3)
    operands = _grouped(d, batch, length, heads, key_heads, size)
    caches = [d.input([batch, key_heads, 16, size]) for _ in range(2)]
    d.run = lambda session, feeds: _run_in_place(session, feeds, caches)
    operands += [*caches, d.constant([[0, 1, 3]], np.int32), d.constant([[0, 0, 1]], np.int32)]
    total = d.size_of(operands[0], 1, np.int32)
    operands += [total, d.add("Mul", d.input([batch], np.int32), total)]
    d.call(*operands, outputs=3, num_heads=heads, kv_num_heads=key_heads, sparse_block_size=8)


@microsoft("RotaryEmbedding")
def rotary_embedding(d: Draft) -> None:
    batch, length, heads, pairs = d.dim(), d.dim(), d.number(1, 3), d.number(1, 4)
    part = d.maybe(d.number(1, pairs))
    x = d.input(d.pick([batch, length, heads * 2 * pairs], [batch, heads, length, 2 * pairs]))
    positions = d.input(d.pick([1], [batch, length]), np.int64, fill=0)
    angles = [d.dim(5, 9), part or pairs]
    attributes = {"num_heads": heads if part else d.maybe(heads), "rotary_embedding_dim": part and 2 * part}
    d.call(x, positions, d.input(angles), d.input(angles), interleaved=d.maybe(1), **attributes)


@microsoft("LinearAttention")
def linear_attention(d: Draft) -> None:
    batch, length, key_size, value_size = d.dim(), d.dim(), d.number(1, 3), d.number(1, 3)
    heads, key_heads = d.pick((1, 1), (2, 2), (4, 2), (2, 1), (1, 2), (2, 4))
    rule = d.pick("linear", "gated", "delta", "gated_delta")
    widths = [heads * key_size, d.pick(key_heads, min(heads, key_heads)) * key_size, key_heads * value_size]
    operands = [d.input([batch, length, width]) for width in widths]
    operands.append(d.maybe_input([batch, key_heads, key_size, value_size]))
    operands.append(d.input([batch, length, key_heads * d.pick(1, key_size)]) if "gated" in rule else None)
    operands.append(d.input([batch, length, d.pick(1, key_heads)]) if "delta" in rule else None)
    d.call(*operands, outputs=2, q_num_heads=heads, kv_num_heads=key_heads, update_rule=rule)
