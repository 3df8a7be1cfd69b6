"""Ops that make, rearrange and inspect tensors."""

import numpy as np
from draft import Draft, family

from .common import experiment, microsoft


@family("MemcpyFromHost MemcpyToHost", since=17)
def copy(d: Draft) -> None:
    d.call(d.input(d.shape(), d.pick(np.float32, np.int64)))


@microsoft("ExpandDims")
def expand_dims(d: Draft) -> None:
    shape = d.shape()
    d.call(d.input(shape), d.constant(d.number(-len(shape) - 1, len(shape)), np.int32))


@microsoft("GatherND")
def gather(d: Draft) -> None:
    shape = d.shape(1)
    d.call(d.input(shape), d.input([*d.shape(0, 2), d.number(1, len(shape))], np.int64, fill=0))


@microsoft("Pad")
def pad(d: Draft) -> None:
    shape = d.shape(1, low=2)
    pads = d.numbers(len(shape), -1, 2) + d.numbers(len(shape), 0, 2)
    d.call(d.input(shape), d.constant(d.pick(pads, [pads])), d.maybe_input([1]))


@microsoft("Range")
def numbers(d: Draft) -> None:
    dtype = d.pick(np.int32, np.int64, np.float32)
    limit = d.constant(d.number(-2, 9), dtype) if dtype == np.float32 else d.size_of(d.input([d.dim()]), 0, dtype)
    d.call(d.constant(d.number(-2, 3), dtype), limit, d.constant(d.maybe(d.pick(1, 2, -1)), dtype))


@microsoft("Trilu")
def triangle(d: Draft) -> None:
    d.call(d.input(d.shape(2)), d.constant(d.maybe(d.number(-2, 2))), upper=d.maybe(0))


@microsoft("UnfoldTensor")
def unfold(d: Draft) -> None:
    shape = d.shape(1, low=3)
    axis = d.maybe(d.number(-len(shape), len(shape) - 1))
    d.call(d.input(shape), dim=axis, size=d.number(1, 3), step=d.maybe(d.number(1, 3)))


@experiment("DynamicSlice")
def dynamic_slice(d: Draft) -> None:
    shape = d.shape(1)
    axes = d.maybe(d.axes(len(shape)))
    bounds = [d.constant(d.numbers(len(axes or shape), -4, 6)) for _ in range(2)]
    d.call(d.input(shape), *bounds, d.constant(axes))


@microsoft("MurmurHash3")
def hashes(d: Draft) -> None:
    d.call(d.input(d.shape(), d.pick(np.int32, np.int64, np.float32)), positive=d.maybe(d.number(0, 1)))


@microsoft("Unique")
def unique(d: Draft) -> None:
    d.may_stay_unknown = True
    d.call(d.input([d.dim()]), outputs=3)


@microsoft("Tokenizer")
def tokenize(d: Draft) -> None:
    d.may_stay_unknown = True
    x = d.input(d.shape(1, 2, low=0), object, fill="two words")
    d.call(x, mark=d.number(0, 1), mincharnum=1, pad_value="#", separators=[" "])


@microsoft("DynamicTimeWarping")
def warp(d: Draft) -> None:
    d.may_stay_unknown = True
    d.call(d.input([*d.pick([], [1]), d.dim(), d.dim()]))
