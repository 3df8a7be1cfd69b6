"""The first program prints the lines that its source ends with, and explains a name it does not know."""

import subprocess
import sys
import unittest
from pathlib import Path

PROGRAM = sys.argv.pop(1)


def run(*args):
    return subprocess.run([PROGRAM, *args], capture_output=True, text=True, check=False)


class FirstProgram(unittest.TestCase):
    def test_prints_what_it_promises(self):
        promised = Path(__file__).with_suffix(".cpp").read_text().splitlines()[-2:]
        self.assertEqual(run().stdout.splitlines(), [line.removeprefix("// ") for line in promised])

    def test_unknown_op(self):
        done = run("nn.matmol")
        self.assertEqual((done.returncode, done.stderr), (1, "unknown op 'nn.matmol'; did you mean 'nn.matmul'?\n"))

    def test_bad_call(self):
        done = run("nn.act.relu")
        self.assertEqual((done.returncode, done.stderr), (1, "nn.act.relu: expected 1 operand (x), found 2\n"))


unittest.main()
