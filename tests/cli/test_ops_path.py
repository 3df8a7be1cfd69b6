"""Plugins that are found on demand, and aliases."""

import os
import shutil

from command import SAMPLE, CommandTest

PROGRAM = "extern a: f32[2, 2]\ny = {}.matmul(a, a)\n"


class OpsPath(CommandTest):
    def setUp(self):
        super().setUp()
        shutil.copy(SAMPLE, self.folder / "libt.so")
        self.path = ["--ops-path", str(self.folder)]

    def test_each_command_finds_the_plugin(self):
        self.assertIn("y: f32[2, 2]", self.output("check", *self.path, "-", input=PROGRAM.format("t.nn")))
        self.assertIn("t.nn.matmul", self.output("list", *self.path, "t.nn"))
        self.assertIn("Matrix product.", self.output(*self.path, "show", "t.nn.matmul"))
        self.assertIn('"t.nn.matmul"', self.output("export", *self.path, "t"))

    def test_the_environment_adds_directories(self):
        environment = os.environ | {"OPSIG_OPS_PATH": f"/absent::{self.folder}"}
        self.assertIn("t.nn.matmul", self.output("show", "t.nn.matmul", env=environment))
        self.assertEqual(self.output("list", env=environment), self.output("list"))

    def test_the_current_directory_is_not_searched(self):
        environment = os.environ | {"OPSIG_OPS_PATH": ":"}
        self.assert_fails(1, "unknown op", "show", "t.nn.matmul", cwd=self.folder, env=environment)

    def test_a_miss_says_where_it_looked(self):
        looked = f"there is no [lib]a.b.so or [lib]a.so in {self.folder}"
        self.assert_fails(1, looked, "check", "-q", *self.path, "-", input=PROGRAM.format("a.b"))

    def test_every_command_honours_an_alias(self):
        options = [*self.path, "--alias", "com.acme=t.nn", "--alias", "plus=onnx.Add"]
        self.assertIn("y: f32[2, 2]", self.output("check", *options, "-", input=PROGRAM.format("com.acme")))
        self.assertIn("y = t.nn.matmul(a, a)", self.output("fmt", *options, "-", input=PROGRAM.format("com.acme")))
        self.assertIn("com.acme.matmul", self.output("list", *options, "com.acme"))
        self.assertIn("onnx.Add@", self.output("show", *options, "plus"))
        self.assertIn('"com.acme.matmul"', self.output("export", *options, "com.acme"))

    def test_wrong_usage(self):
        self.assert_fails(2, "--alias takes FROM=TO", "list", "--alias", "a")
        self.assert_fails(2, "[lib]absent.so", "list", *self.path, "--alias", "a=absent")
        self.assert_fails(2, "is no directory", "list", "--ops-path", str(self.folder / "absent"))
