"""Matrix products, fused or quantised."""

import math
from typing import Any

import numpy as np
from draft import Dim, Draft
from onnxruntime import OrtDevice, OrtValue, SparseTensor

from .common import byte_type, microsoft, scale_and_zero


def _matmul_shapes(d: Draft) -> tuple[list[Dim], list[Dim]]:
    batch, inner = d.shape(0, 2), d.dim()
    return d.pick([inner], [*batch, d.dim(), inner]), d.pick([inner], [*d.stretchable(batch), inner, d.dim()])


def _stored(shape: list[Dim], matrix: int, batch: int = 0) -> list[Dim]:
    """What gives `shape` once it is transposed."""
    if len(shape) < 2:
        return shape
    rows, columns = shape[-2:][:: -1 if matrix else 1]
    return [rows, *shape[:-2], columns] if batch else [*shape[:-2], rows, columns]


@microsoft("FusedMatMul TransposeMatMul")
def fused_matmul(d: Draft) -> None:
    a, b = _matmul_shapes(d)
    flags = {"transA": d.number(0, 1), "transB": d.number(0, 1)}
    if d.op == "FusedMatMul" and d.coin():
        batch, inner = d.shape(1, 2), d.dim()
        a, b = [*batch, d.dim(), inner], [*batch, inner, d.dim()]
        flags |= {"transBatchA": d.number(0, 1), "transBatchB": d.number(0, 1)}
    stored = [_stored(s, flags[f"trans{n}"], flags.get(f"transBatch{n}", 0)) for s, n in ((a, "A"), (b, "B"))]
    d.call(*map(d.input, stored), alpha=d.maybe(0.5), **flags)


@microsoft("FusedGemm QGemm")
def gemm(d: Draft) -> None:
    rows, inner, columns = d.shape(3, 3)
    flags = {"transA": d.number(0, 1), "transB": d.number(0, 1)}
    a, b = _stored([rows, inner], flags["transA"]), _stored([inner, columns], flags["transB"])
    summand = d.stretchable([rows, columns])
    if d.op == "FusedGemm":
        d.call(d.input(a), d.input(b), d.maybe_input(summand), activation="Relu", **flags)
        return
    dtype, scales = byte_type(d), d.pick([], [1], [columns])
    operands = [d.input(a, dtype), *scale_and_zero(d, dtype), d.input(b, dtype), d.input(scales)]
    operands += [d.input(scales, dtype, fill=0), d.maybe_input(summand, np.int32)]
    d.call(*operands, *(scale_and_zero(d, dtype) if d.coin() else []), **flags)


@microsoft("MatMulInteger16")
def matmul_16(d: Draft) -> None:
    d.call(*(d.input(shape, np.int16) for shape in _matmul_shapes(d)))


@microsoft("MatMulIntegerToFloat DynamicQuantizeMatMul")
def matmul_to_float(d: Draft) -> None:
    a, b = _matmul_shapes(d)
    dtype, scales = byte_type(d), d.pick([], b[-1:]) if len(b) == 2 else []
    scale, zero = d.input(scales), d.maybe_input(scales, dtype)
    bias = d.maybe_input(b[-1:]) if len(b) > 1 else None
    if d.op == "DynamicQuantizeMatMul":
        d.call(d.input(a), d.input(b, dtype), scale, zero, bias)
    else:
        d.call(d.input(a, np.uint8), d.input(b, dtype), d.input([]), scale, d.maybe_input([], np.uint8), zero, bias)


@microsoft("MatMulNBits")
def matmul_n_bits(d: Draft) -> None:
    inner, columns, block, bits = d.pick(16, 24, 32, 80), d.number(1, 5), d.pick(16, 32), d.pick(2, 4, 8)
    blocks, dtype = math.ceil(inner / block), d.pick(np.float32, np.float16) if bits > 2 else np.float32
    weights = d.constant(np.ones([columns, blocks, block * bits // 8]), np.uint8)
    scales = d.constant(np.ones(d.pick([columns, blocks], [columns * blocks])), dtype)
    zeros = d.constant(d.maybe(np.ones([columns, math.ceil(blocks * bits / 8)])), np.uint8)
    if bits == 4 and d.coin():
        zeros = d.constant(np.ones([columns, blocks]), dtype)
    x, bias = d.input([*d.shape(0, 3), inner], dtype), d.constant(d.maybe(np.ones(columns)), dtype)
    d.call(x, weights, scales, zeros, None, bias, K=inner, N=columns, bits=bits, block_size=block)


@microsoft("MatMulBnb4")
def matmul_bnb(d: Draft) -> None:
    inner, columns = d.pick(16, 32), d.number(1, 5)
    weights = d.input([inner * columns // 2], np.uint8), d.input([inner * columns // 16])
    d.call(d.input([*d.shape(0, 3), inner]), *weights, K=inner, N=columns, block_size=16, quant_type=d.number(0, 1))


@microsoft("MatMulFpQ4")
def matmul_blob(d: Draft) -> None:
    blocks, columns = d.number(1, 2), d.number(1, 5)
    blob = d.input([columns * blocks * 21], np.uint8, fill=0)  # a scale, a zero point and 32 values in each block
    d.call(d.input([*d.shape(1, 3), 32 * blocks]), blob, d.constant([32 * blocks, columns]))


def _run_sparse(session: Any, feeds: dict[str, np.ndarray]) -> list[np.ndarray]:
    """Of the first input, only one element is stored."""
    (first, matrix), (second, dense) = feeds.items()
    elements, places = np.ones(1, np.float32), np.zeros([1, 2], np.int64)
    sparse = SparseTensor.sparse_coo_from_numpy(np.array(matrix.shape), elements, places, OrtDevice.make("cpu", 0))
    values = {first: OrtValue.ort_value_from_sparse_tensor(sparse), second: OrtValue.ortvalue_from_numpy(dense)}
    return [result.numpy() for result in session.run_with_ort_values(None, values)]


@microsoft("SparseToDenseMatMul")
def sparse_matmul(d: Draft) -> None:
    rows, inner, columns = d.shape(3, 3)
    flags = {"transA": d.number(0, 1), "transB": d.number(0, 1)}
    a = d.input(_stored([rows, inner], flags["transA"]))
    d.sparse_inputs.add(a)
    d.run = _run_sparse
    d.call(a, d.input(_stored([inner, columns], flags["transB"])), **flags)


@microsoft("CDist")
def distances(d: Draft) -> None:
    width = d.dim()
    d.call(d.input([d.dim(), width]), d.input([d.dim(), width]), metric=d.pick("euclidean", "sqeuclidean"))


@microsoft("Inverse")
def inverse(d: Draft) -> None:
    side = d.dim()
    d.call(d.input([*d.shape(0, 2), side, side]))
