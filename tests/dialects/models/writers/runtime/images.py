"""Convolution, pooling and sampling."""

import numpy as np
from draft import Dim, Draft

from ..windows import random_window
from .common import byte_type, experiment, microsoft, scale_and_zero


def _image(d: Draft, channels: Dim, sizes: list[Dim], channels_last: int) -> list[Dim]:
    return [d.dim(), *sizes, channels] if channels_last else [d.dim(), channels, *sizes]


@microsoft("FusedConv QLinearConv")
def conv(d: Draft) -> None:
    sizes, window = random_window(d)
    kernel = window["kernel_shape"] if d.coin() else window.pop("kernel_shape")
    group, per_group = d.number(1, 3), d.number(1, 2)
    maps = d.dim(group, 3 * group, group)
    if d.op == "FusedConv":
        x, w = d.input(_image(d, group * per_group, sizes, 0)), d.input([maps, per_group, *kernel])
        bias, summand = d.maybe_input([maps]), d.maybe(d.add("Conv", x, w, group=group, **window))
        d.call(x, w, bias, summand, group=group, activation="Relu", **window)
        return
    dtype, last, scales = byte_type(d), d.number(0, 1), d.pick([], [maps])
    operands = [d.input(_image(d, group * per_group, sizes, last), dtype), *scale_and_zero(d, dtype)]
    operands += [d.input([maps, per_group, *kernel], dtype), d.input(scales), d.input(scales, dtype, fill=0)]
    operands += [*scale_and_zero(d, dtype), d.maybe_input([maps], np.int32)]
    d.call(*operands, group=group, channels_last=last, **window)


@microsoft("ConvTransposeWithDynamicPads")
def conv_transpose(d: Draft) -> None:
    sizes, window = random_window(d, pads_itself=False)
    pads = window.pop("pads") or [0] * 2 * len(sizes)
    group, maps = d.number(1, 2), d.number(1, 2)
    channels = d.dim(group, 3 * group, group)
    x, w = d.input([d.dim(), channels, *sizes]), d.input([channels, maps, *window["kernel_shape"]])
    d.call(x, w, d.constant(pads), d.maybe_input([maps * group]), group=group, **window)


@microsoft("NhwcMaxPool QLinearAveragePool")
def quantized_pool(d: Draft) -> None:
    sizes, window = random_window(d, dilates=d.op == "NhwcMaxPool")
    if window["auto_pad"] in (None, "NOTSET"):
        window["ceil_mode"] = d.maybe(1)
    dtype, last = byte_type(d), d.number(0, 1)
    if d.op == "NhwcMaxPool":
        d.call(d.input(_image(d, d.dim(), sizes, 1), dtype), **window)
    else:
        x = d.input(_image(d, d.dim(), sizes, last), dtype)
        d.call(x, *scale_and_zero(d, dtype), *scale_and_zero(d, dtype), channels_last=last, **window)


@microsoft("MaxpoolWithMask")
def masked_pool(d: Draft) -> None:
    sizes, window = random_window(d, dilates=False)
    shape = _image(d, d.dim(), sizes, 0)
    d.call(d.input(shape), d.input(shape, np.int32), **window)


@microsoft("QLinearGlobalAveragePool")
def global_pool(d: Draft) -> None:
    dtype = byte_type(d)
    x = d.input(d.shape(3, 5), dtype)
    d.call(x, *scale_and_zero(d, dtype), *scale_and_zero(d, dtype), channels_last=d.maybe(1))


@microsoft("CropAndResize")
def crop_and_resize(d: Draft) -> None:
    count = d.dim()
    regions = d.input([count, 4]), d.input([count], np.int32, fill=0)
    d.call(d.input(d.shape(4, 4)), *regions, d.constant(d.numbers(2, 1, 4), np.int32))


@microsoft("GridSample")
def grid_sample(d: Draft) -> None:
    batch = d.dim()
    d.call(d.input([batch, *d.shape(3, 3)]), d.input([batch, *d.shape(2, 2), 2]), mode=d.maybe("nearest"))


@experiment("Crop")
def crop(d: Draft) -> None:
    x = d.input([d.dim(), d.dim(), d.dim(5, 9), d.dim(5, 9)])
    d.call(x, border=d.numbers(4, 0, 2), scale=d.maybe(d.numbers(2, 1, 3)))


@experiment("ImageScaler")
def scale_image(d: Draft) -> None:
    channels = d.number(1, 3)
    d.call(d.input([d.dim(), channels, d.dim(), d.dim()]), bias=[0.5] * channels, scale=2.0)
