"""What the writers for onnxruntime's ops share."""

import functools

import numpy as np
from draft import Draft, family
from numpy.typing import DTypeLike
from runtime_schemas import MICROSOFT

microsoft = functools.partial(family, domain=MICROSOFT)
# ONNX's former experiments are withdrawn in opset 10, and onnxruntime runs no opset before 7.
experiment = functools.partial(family, since=7, until=9)


def byte_type(d: Draft) -> DTypeLike:
    return d.pick(np.uint8, np.int8)


def scale_and_zero(d: Draft, dtype: DTypeLike) -> list[str | None]:
    """Of a tensor that is quantised as a whole."""
    return [d.constant(0.5, np.float32), d.constant(0, dtype)]
