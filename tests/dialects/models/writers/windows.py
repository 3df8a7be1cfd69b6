"""Ops that slide a window, and resampling."""

from typing import Any

import numpy as np
from draft import Dim, Draft, family


def random_window(d: Draft, *, dilates: bool = True, pads_itself: bool = True) -> tuple[list[Dim], dict[str, Any]]:
    """Spatial sizes that hold at least one window, and the window's attributes."""
    rank = d.number(1, 3)
    kernel = d.numbers(rank, 1, 3)
    auto_pad = d.pick(None, None, None, "NOTSET", "VALID", "SAME_UPPER", "SAME_LOWER") if pads_itself else None
    dilations = d.maybe(d.numbers(rank, 1, 2)) if dilates and not str(auto_pad).startswith("SAME") else None
    pads = d.maybe([d.number(0, size - 1) for size in kernel * 2]) if auto_pad in (None, "NOTSET") else None
    spans = [(size - 1) * gap + 1 for size, gap in zip(kernel, dilations or [1] * rank, strict=True)]
    strides = d.maybe(d.numbers(rank, 1, 3))
    attributes = {"kernel_shape": kernel, "auto_pad": auto_pad, "dilations": dilations, "pads": pads}
    return [d.dim(span, span + 6) for span in spans], attributes | {"strides": strides}


@family("Conv ConvInteger")
def conv(d: Draft) -> None:
    sizes, window = random_window(d)
    kernel = window["kernel_shape"] if d.coin() else window.pop("kernel_shape")
    group, per_group = d.number(1, 3), d.number(1, 2)
    maps = d.dim(group, 3 * group, group)
    dtype = np.float32 if d.op == "Conv" else np.uint8
    x, w = d.input([d.dim(), group * per_group, *sizes], dtype), d.input([maps, per_group, *kernel], dtype)
    d.call(x, w, d.maybe_input([maps]) if d.op == "Conv" else None, group=group, **window)


@family("ConvTranspose", since=11)
def conv_transpose(d: Draft) -> None:
    sizes, window = random_window(d)
    kernel = window["kernel_shape"]
    if str(window["auto_pad"]).startswith("SAME"):
        window["strides"] = [d.number(1, size) for size in kernel]
    elif window["strides"]:
        window["output_padding"] = d.maybe([d.number(0, stride - 1) for stride in window["strides"]])
    group, maps = d.number(1, 2), d.number(1, 2)
    channels = d.dim(group, 3 * group, group)
    x, w = d.input([d.dim(), channels, *sizes]), d.input([channels, maps, *kernel])
    d.call(x, w, d.maybe_input([maps * group]), group=group, **window)


@family("MaxPool AveragePool LpPool", since=2)
def pool(d: Draft) -> None:
    sizes, window = random_window(d, dilates=d.opset >= {"MaxPool": 10, "AveragePool": 19, "LpPool": 18}[d.op])
    if window["auto_pad"] in (None, "NOTSET"):
        window["ceil_mode"] = d.maybe(1, 18 if d.op == "LpPool" else 10)
    outputs = 2 if d.op == "MaxPool" and d.maybe(True, 8) else 1
    d.call(d.input([d.dim(), d.dim(), *sizes]), outputs=outputs, **window)


@family("GlobalAveragePool GlobalMaxPool")
def global_pool(d: Draft) -> None:
    d.call(d.input(d.shape(3, 5)))


@family("MaxUnpool")
def unpool(d: Draft) -> None:
    sizes, window = random_window(d, dilates=False, pads_itself=False)
    window["strides"] = window["kernel_shape"]
    shape = [d.dim(), d.dim(), *sizes]
    d.call(d.input(shape), d.input(shape, np.int64, fill=0), **window)


@family("Col2Im")
def columns_to_image(d: Draft) -> None:
    block, strides = d.numbers(2, 1, 3), d.numbers(2, 1, 2)
    image = [size + d.number(0, 4) for size in block]
    count = int(np.prod([(i - b) // s + 1 for i, b, s in zip(image, block, strides, strict=True)]))
    area = block[0] * block[1]
    d.call(
        d.input([d.dim(), d.dim(area, 3 * area, area), count]), d.constant(image), d.constant(block), strides=strides
    )


def _scales(d: Draft, count: int) -> list[float]:
    return [d.pick(0.5, 0.6, 0.75, 1.0, 1.5, 2.0, 2.5, 3.0) for _ in range(count)]


@family("Resize")
def resize(d: Draft) -> None:
    shape = [d.dim(2, 9) for _ in range(d.number(1, 4))]
    x = d.input(shape)
    axes = d.maybe([axis % len(shape) for axis in d.axes(len(shape))], 18)  # onnxruntime crashes on negative ones
    count = len(axes or shape)
    empty = d.constant([], np.float32) if d.opset == 11 else None
    if d.opset == 10:
        d.call(x, d.constant(_scales(d, count), np.float32))
    elif d.coin():
        d.call(x, empty, d.constant(_scales(d, count), np.float32), axes=axes)
    else:
        policy = d.maybe(d.pick("stretch", "not_larger", "not_smaller"), 18)
        d.call(x, empty, empty, d.constant(d.numbers(count, 4, 9)), axes=axes, keep_aspect_ratio_policy=policy)


@family("Upsample", since=7)
def upsample(d: Draft) -> None:
    shape = d.shape(1)
    scales = [max(scale, 1.0) for scale in _scales(d, len(shape))]
    if d.opset < 9:
        d.call(d.input(shape), scales=scales)
    else:
        d.call(d.input(shape), d.constant(scales, np.float32))


@family("GridSample")
def grid_sample(d: Draft) -> None:
    rank, batch = d.number(2, 2 if d.opset < 20 else 3), d.dim()
    d.call(d.input([batch, d.dim(), *d.shape(rank, rank)]), d.input([batch, *d.shape(rank, rank), rank]))


@family("AffineGrid")
def affine_grid(d: Draft) -> None:
    rank, batch = d.number(2, 3), d.number(1, 3)
    d.call(d.input([batch, rank, rank + 1]), d.constant([batch, *d.numbers(rank + 1, 2, 4)]))


@family("RoiAlign")
def roi_align(d: Draft) -> None:
    count = d.dim()
    operands = d.input(d.shape(4, 4)), d.input([count, 4]), d.input([count], np.int64, fill=0)
    d.call(*operands, output_height=d.maybe(d.number(1, 3)), output_width=d.maybe(d.number(1, 3)))


@family("MaxRoiPool", until=21)
def roi_pool(d: Draft) -> None:
    d.call(d.input(d.shape(4, 4)), d.input([d.dim(), 5], fill=0), pooled_shape=d.numbers(2, 1, 3))
