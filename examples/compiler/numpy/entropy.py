#!/usr/bin/env python3
"""The example compiler's interpreter runs a network whose last op is written in NumPy.

usage: entropy.py LIBRARY
"""

import ctypes
import sys
from typing import Any

import numpy as np

import opsig


class Entropy:
    def execute(self, context: opsig.Context, op: opsig.Metadata | None) -> None:
        p = np.asarray(context.inputs[0])
        if not np.isfinite(p).all():
            raise ValueError("the probabilities are not finite")
        nats = -np.sum(p * np.log(np.where(p > 0, p, 1)), axis=-1)
        context.set_output(0, (nats / np.log(np.asarray(context.attrs["base"]))).astype(np.float32))


class Interpreter:
    """The two functions of host.cpp."""

    def __init__(self, path: str) -> None:
        self._library = ctypes.CDLL(path)
        self._library.tiny_host.restype = ctypes.c_void_p
        self._library.tiny_run.restype = ctypes.c_char_p
        self._library.tiny_run.argtypes = [ctypes.c_int64, *[ctypes.c_void_p] * 3]
        self.host = opsig.Host(self._library.tiny_host())

    def run(self, rows: Any) -> tuple[Any, Any]:
        """For each row of four features, the probabilities of two classes and their entropy."""
        x = np.ascontiguousarray(rows, np.float32).reshape(len(rows), 4)
        probabilities, entropies = np.empty((len(x), 2), np.float32), np.empty(len(x), np.float32)
        if error := self._library.tiny_run(len(x), x.ctypes.data, probabilities.ctypes.data, entropies.ctypes.data):
            raise RuntimeError(error.decode())
        return probabilities, entropies


def main(path: str) -> None:
    interpreter = Interpreter(path)
    interpreter.host.bind("user.entropy", Entropy)
    for (first, second), bits in zip(*interpreter.run([[1, 2, 3, 4], [-1, 0.5, 0, -2]]), strict=True):
        print(f"p = ({first:.3f}, {second:.3f}), entropy = {bits:.3f} bits")


if __name__ == "__main__":
    main(sys.argv[1])
