"""examples/prototype."""

import os
import subprocess
import sys
import unittest
from pathlib import Path


class Prototype(unittest.TestCase):
    def test_it_prints_the_function_and_what_it_requires(self):
        script = Path(__file__).parents[2] / "examples/prototype/main.py"
        folder = Path(os.environ["OPSIG_EXAMPLE_PLUGIN"]).parent
        printed = subprocess.run([sys.executable, script, folder], capture_output=True, text=True, check=True).stdout
        self.assertIn("  folded = my.fold(x)\n  y = acme.project(folded, w)\n", printed)
        self.assertRegex(printed, r"requires .*K.*, needed by 'y' at .*main.py:\d+")
