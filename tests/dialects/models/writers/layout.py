"""Ops that rearrange elements."""

import numpy as np
from draft import Draft, family

from onnx import numpy_helper


@family("Reshape", since=5)
def reshape(d: Draft) -> None:
    lead, tail = d.shape(0, 2), d.numbers(d.number(0, 3), 1, 4)
    target = d.rng.sample(tail, len(tail)) + [1] * d.number(0, 1)
    target = [0] * len(lead) + d.pick(target, [int(np.prod(tail))])
    if target and d.coin():
        target[d.number(0, len(target) - 1)] = -1
    d.call(d.input([*lead, *tail]), d.constant(target))


@family("Reshape", since=14)
def reshape_of_nothing(d: Draft) -> None:
    d.call(d.input([d.dim(), 0, d.dim()]), d.constant([0, *d.numbers(d.number(0, 2), 0, 3)]), allowzero=1)


@family("Flatten")
def flatten(d: Draft) -> None:
    shape = d.shape(1, low=0)
    d.call(d.input(shape), axis=d.pick(None, len(shape), d.axis(len(shape))))


def _with_axes(d: Draft, x: str, axes: list[int] | None) -> None:
    if d.opset < 13:
        d.call(x, axes=axes)
    else:
        d.call(x, d.constant(axes))


@family("Squeeze")
def squeeze(d: Draft) -> None:
    shape = d.shape(1)
    axes = d.axes(len(shape)) if d.opset >= 11 else sorted(d.axes(len(shape)))
    for axis in axes:
        shape[axis] = d.dim(1, 1)
    _with_axes(d, d.input(shape), d.pick(axes, axes, None))


@family("Unsqueeze")
def unsqueeze(d: Draft) -> None:
    shape, added = d.shape(), d.number(1, 3)
    rank = len(shape) + added
    _with_axes(d, d.input(shape), [d.spell(axis, rank) for axis in d.rng.sample(range(rank), added)])


@family("Transpose")
def transpose(d: Draft) -> None:
    shape = d.shape(1, 5, low=0)
    d.call(d.input(shape), perm=d.maybe(d.rng.sample(range(len(shape)), len(shape))))


@family("Concat", since=4)
def concat(d: Draft) -> None:
    shape = d.shape(1)
    axis = d.axis(len(shape))
    at = axis % len(shape)
    d.call(*(d.input([*shape[:at], d.dim(0), *shape[at + 1 :]]) for _ in range(d.number(1, 4))), axis=axis)


@family("Split", since=2)
def split(d: Draft) -> None:
    shape, count = d.shape(1), d.number(1, 4)
    axis = d.axis(len(shape))
    if d.coin():
        sizes = d.numbers(count, 0, 3)
        shape[axis] = d.dim(sum(sizes), sum(sizes))
        if d.opset < 13:
            d.call(d.input(shape), outputs=count, axis=axis, split=sizes)
        else:
            d.call(d.input(shape), d.constant(sizes), outputs=count, axis=axis)
    elif d.opset < 18:
        shape[axis] = d.dim(count, 3 * count, count)
        d.call(d.input(shape), outputs=count, axis=axis)
    else:
        shape[axis] = d.dim(count * count, count * count + 6)
        d.call(d.input(shape), outputs=count, axis=axis, num_outputs=count)


@family("Expand")
def expand(d: Draft) -> None:
    sizes = d.numbers(d.number(0, 4), 1, 4)
    shape = [d.dim() if size == 1 else d.pick(size, 1, d.dim(1, size, size - 1)) for size in sizes]
    d.call(d.input(shape[d.number(0, len(shape)) :]), d.constant(sizes[d.number(0, len(sizes)) :]))


@family("Tile", since=6)
def tile(d: Draft) -> None:
    shape = d.shape(1)
    d.call(d.input(shape), d.constant(d.numbers(len(shape), 0, 3)))


@family("Pad", since=2)
def pad(d: Draft) -> None:
    shape = d.shape(1, low=3)
    axes = d.maybe(d.axes(len(shape)), 18)
    pads = d.numbers(2 * len(axes or shape), -1, 3)
    if d.opset < 11:
        d.call(d.input(shape), pads=pads)
    else:
        d.call(d.input(shape), d.constant(pads), d.maybe_input([]), d.constant(axes))


@family("CenterCropPad")
def center_crop_pad(d: Draft) -> None:
    shape = d.shape(1)
    axes = d.maybe(d.axes(len(shape)))
    d.call(d.input(shape), d.constant(d.numbers(len(axes or shape), 1, 6)), axes=axes)


@family("DepthToSpace")
def depth_to_space(d: Draft) -> None:
    block = d.number(1, 3)
    d.call(d.input([d.dim(), d.dim(block**2, 3 * block**2, block**2), d.dim(), d.dim()]), blocksize=block)


@family("SpaceToDepth")
def space_to_depth(d: Draft) -> None:
    block = d.number(1, 3)
    d.call(d.input([d.dim(), d.dim(), *(d.dim(block, 3 * block, block) for _ in range(2))]), blocksize=block)


@family("Shape")
def shape_of(d: Draft) -> None:
    sizes = d.call(d.input(d.shape()), start=d.maybe(d.number(-6, 6), 15), end=d.maybe(d.number(-6, 6), 15))
    if d.opset >= 9:
        d.add("ConstantOfShape", sizes)


@family("ConstantOfShape")
def constant_of_shape(d: Draft) -> None:
    value = numpy_helper.from_array(np.ones([1], d.pick(np.int64, np.float16, bool)))
    d.call(d.constant(d.numbers(d.number(0, 4), 0, 4)), value=d.maybe(value))


@family("EyeLike Trilu")
def matrices(d: Draft) -> None:
    d.call(d.input(d.shape(2, 2 if d.op == "EyeLike" else 4)))


@family("ReverseSequence")
def reverse_sequence(d: Draft) -> None:
    shape, batch_axis = d.shape(2), d.number(0, 1)
    d.call(d.input(shape), d.input([shape[batch_axis]], np.int64), batch_axis=batch_axis, time_axis=1 - batch_axis)
