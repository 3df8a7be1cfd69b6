"""The example compiler's interpreter runs an op written in NumPy."""

import math
import os
import runpy
import unittest

from toolchain import ROOT

example = runpy.run_path(str(ROOT / "examples/compiler/numpy/entropy.py"))
interpreter = example["Interpreter"](os.environ["OPSIG_NUMPY_HOST"])
ROWS = [[1, 2, 3, 4], [-1, 0.5, 0, -2], [0, 0, 0, 0]]


class Example(unittest.TestCase):
    def bind(self):
        interpreter.host.bind("user.entropy", example["Entropy"])
        self.addCleanup(interpreter.host.unbind, "user.entropy")

    def test_numpy_computes_from_what_the_kernels_gave(self):
        self.bind()
        probabilities, entropies = interpreter.run(ROWS)
        # With no input, the logits are relu(b1) @ w2 + b2 = (0.175, 0.0375).
        self.assertAlmostEqual(probabilities[2][0], 1 / (1 + math.exp(0.0375 - 0.175)), places=5)
        for row, entropy in zip(probabilities, entropies, strict=True):
            self.assertAlmostEqual(entropy, -sum(p * math.log2(p) for p in row), places=5)

    def test_an_empty_batch(self):
        self.bind()
        self.assertEqual(interpreter.run([])[1].shape, (0,))

    def test_an_exception_stops_the_run(self):
        self.bind()
        with self.assertRaisesRegex(RuntimeError, "user.entropy: ValueError: the probabilities are not finite"):
            interpreter.run([[math.inf] * 4])

    def test_without_the_class_the_op_cannot_run(self):
        with self.assertRaisesRegex(RuntimeError, "user.entropy: it has no implementation"):
            interpreter.run(ROWS)
