"""Ops that pick elements by position."""

import numpy as np
from draft import Draft, family

INT64_MAX = 2**63 - 1


@family("Slice")
def slice_(d: Draft) -> None:
    shape = [d.dim(0, 7) for _ in range(d.number(1, 3))]
    axes = d.maybe(d.axes(len(shape)))
    count = len(axes or shape)
    steps = d.maybe([d.pick(1, 1, 2, 3, -1, -2) for _ in range(count)], 10)
    starts = [d.pick(0, -1, d.number(-8, 8), d.number(-8, 8), INT64_MAX) for _ in range(count)]
    # onnxruntime takes the largest integer as "to the end" even backwards, which the specification does not.
    far_ends = [INT64_MAX if step > 0 else d.pick(-INT64_MAX, -INT64_MAX - 1) for step in steps or [1] * count]
    ends = [d.pick(d.number(-8, 8), d.number(-8, 8), far) for far in far_ends]
    if d.opset < 10:
        d.call(d.input(shape), starts=starts, ends=ends, axes=axes)
    else:
        d.call(d.input(shape), *map(d.constant, (starts, ends, axes, steps)))


@family("Gather")
def gather(d: Draft) -> None:
    shape = d.shape(1)
    d.call(d.input(shape), d.input(d.shape(0, 2), np.int64, fill=0), axis=d.maybe(d.axis(len(shape))))


@family("GatherElements ScatterElements Scatter")
def by_element(d: Draft) -> None:
    shape = d.shape(1, low=3)
    picked = [d.dim(1, 3) for _ in shape]
    operands = d.input(shape), d.input(picked, d.pick(np.int32, np.int64), fill=0)
    d.call(*operands, None if d.op == "GatherElements" else d.input(picked), axis=d.axis(len(shape)))


@family("GatherND")
def gather_nd(d: Draft) -> None:
    batch, rest = d.shape(0, 2 if d.opset >= 12 else 0), d.shape(1, 3)
    indices = d.input([*batch, *d.shape(0, 2), d.number(1, len(rest))], np.int64, fill=0)
    d.call(d.input([*batch, *rest]), indices, batch_dims=len(batch) or None)


@family("ScatterND")
def scatter_nd(d: Draft) -> None:
    shape, picks = d.shape(1), d.shape(1, 2)
    depth = d.number(1, len(shape))
    d.call(d.input(shape), d.input([*picks, depth], np.int64, fill=0), d.input([*picks, *shape[depth:]]))


@family("TopK")
def top_k(d: Draft) -> None:
    shape, k = d.shape(1, low=3), d.number(1, 3)
    axis = d.maybe(d.axis(len(shape)))
    if d.opset < 10:
        d.call(d.input(shape), outputs=2, axis=axis, k=k)
    else:
        d.call(d.input(shape), d.constant([k]), outputs=2, axis=axis)


@family("OneHot")
def one_hot(d: Draft) -> None:
    shape = d.shape(1, 3)
    depth = d.constant(d.pick(d.number(1, 4), [d.number(1, 4)]), d.pick(np.int64, np.float32))
    d.call(d.input(shape, np.int64, fill=0), depth, d.input([2]), axis=d.maybe(d.axis(len(shape) + 1)))


@family("Compress")
def compress(d: Draft) -> None:
    shape = d.shape(1, low=3)
    d.may_stay_unknown = True
    condition = d.constant(d.numbers(3, 0, 1), bool) if d.coin() else d.input([d.dim(1, 3)], bool, d.number(0, 1))
    d.call(d.input(shape), condition, axis=d.maybe(d.axis(len(shape))))


@family("NonZero")
def non_zero(d: Draft) -> None:
    d.may_stay_unknown = True
    d.call(d.constant([d.numbers(3, 0, 1)]) if d.coin() else d.input(d.shape(1), fill=d.number(0, 1)))


@family("Unique")
def unique(d: Draft) -> None:
    shape = d.shape(2, 2)
    d.may_stay_unknown = True
    x = d.constant([d.numbers(2, 0, 1) for _ in range(4)]) if d.coin() else d.input(shape)
    d.call(x, outputs=d.number(1, 4), axis=d.maybe(d.axis(2)))


@family("NonMaxSuppression")
def suppress(d: Draft) -> None:
    batch, boxes = d.dim(), d.dim()
    d.may_stay_unknown = True
    d.call(d.input([batch, boxes, 4]), d.input([batch, d.dim(), boxes]), d.constant(d.maybe([2])))


@family("ArrayFeatureExtractor", domain="ai.onnx.ml")
def extract_features(d: Draft) -> None:
    d.call(d.input(d.shape(2, 3)), d.input(d.shape(1, 1), np.int64, fill=0))
