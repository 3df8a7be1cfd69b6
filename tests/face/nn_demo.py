"""The demo prints a type for every layer of both networks, and the broken variant's error."""

import subprocess
import sys
import unittest

OUTPUT = subprocess.run([sys.argv.pop(1)], capture_output=True, text=True, check=True).stdout
ROWS = [line.split(None, 2) for line in OUTPUT.splitlines() if line.startswith("  ")]


class Demo(unittest.TestCase):
    def test_resnet_has_its_53_convolutions(self):
        convolutions = [row[2] for row in ROWS if row[1] == "nn.conv2d"]
        self.assertEqual(len(convolutions), 53)
        self.assertEqual((convolutions[0], convolutions[-1]), ("f32[N, 64, 112, 112]", "f32[N, 2048, 7, 7]"))

    def test_the_length_comes_back_from_a_flat_batch(self):
        reshapes = [row[2] for row in ROWS if row[:2] == ["feed-forward", "nn.reshape"]]
        self.assertEqual(reshapes, ["bf16[B*T, 512]", "bf16[B, T, 512]"])

    def test_broken_variant(self):
        self.assertIn("nn.attention: expected H % G == 0, found H = 8, G = 3", OUTPUT)


unittest.main()
