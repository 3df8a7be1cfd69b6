"""The command keeps its flags and exit statuses, and opens what the release wrote."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

FILES = Path(__file__).parent / "files"
PROGRAM = FILES / "program.ops"
EXPORT = FILES / "export.json"
PLUGIN = os.environ["OPSIG_RELEASE_PLUGIN"]
OLD_PLUGIN = os.environ["OPSIG_OLD_PLUGIN"]


def losses(old, new, path="$"):
    """Where `new` lacks or changes something of `old`. Objects may gain members."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [loss for key in old for loss in losses(old[key], new.get(key, ...), f"{path}.{key}")]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [loss for i in range(len(old)) for loss in losses(old[i], new[i], f"{path}[{i}]")]
    return [] if type(old) is type(new) and old == new else [f"{path} was {old!r} and is {new!r}"]


class Command(unittest.TestCase):
    maxDiff = None

    def output(self, *arguments, status=0, stdin=""):
        command = [os.environ["OPSIG"], *arguments]
        done = subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", check=False)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stdout

    def test_losses_are_noticed(self):
        self.assertEqual(losses({"a": [{"b": 1}]}, {"a": [{"b": 1, "c": 2}], "d": 3}), [])
        for changed in [{}, {"a": []}, {"a": [{}]}, {"a": [{"b": 2}]}, {"a": [{"b": True}]}]:
            self.assertEqual(len(losses({"a": [{"b": 1}]}, changed)), 1)

    def test_a_program_of_the_release_keeps_its_text_and_its_types(self):
        self.assertEqual(self.output("fmt", "--ops", PLUGIN, PROGRAM), PROGRAM.read_text(encoding="utf-8"))
        verdict = json.loads(self.output("check", "--json", "--ops", PLUGIN, PROGRAM))
        self.assertEqual(losses(json.loads((FILES / "verdict.json").read_text()), verdict), [])

    def test_an_export_of_the_release_opens_whole(self):
        self.assertEqual(self.output("diff", EXPORT, PLUGIN), "no changes\n")
        self.assertEqual(self.output("diff", PLUGIN, "-", stdin=EXPORT.read_text()), "no changes\n")

    def test_an_export_only_gains_members(self):
        exported = json.loads(self.output("export", "--ops", PLUGIN))
        self.assertEqual(losses(json.loads(EXPORT.read_text()), exported), [])

    def test_a_plugin_of_the_release_loads(self):
        self.assertIn("old.scale", self.output("--ops", OLD_PLUGIN, "list"))
        self.assertIn("Scales a vector.", self.output("show", "--ops", OLD_PLUGIN, "older.scale@1"))
        source = "extern x: f32[N]\ny = nn.act.relu(old.scale(x, factor = 3))"
        self.assertIn("y: f32[N]", self.output("check", "--ops", OLD_PLUGIN, "--ops", PLUGIN, "-", stdin=source))

    def test_flags(self):
        self.assertRegex(self.output("--version"), r"^opsig \d")
        self.assertIn("check", self.output("--help"))
        self.assertIn("onnx.Relu", self.output("list", "onnx"))
        for quiet in ["-q", "--quiet"]:
            self.assertEqual(len(self.output("check", quiet, "--ops", PLUGIN, PROGRAM, PROGRAM).splitlines()), 2)
        self.output("check", "--allow-unknown-ops", "-", stdin='raw "acme.op"()')
        for form, expected in [("json", '"nn.act.relu"'), ("markdown", "nn.act.relu"), ("pyi", "def relu(")]:
            self.assertIn(expected, self.output("export", "--ops", PLUGIN, "--format", form, "nn.act"))
        self.output("lint", "--ops", OLD_PLUGIN)

    def test_errors_in_the_input_exit_with_1(self):
        verdict = json.loads(self.output("check", "--json", "-", stdin='raw "acme.op"()', status=1))
        self.assertEqual(
            losses({"ok": False, "diagnostics": [{"code": "unknown_op", "where": "<stdin>:1:1"}]}, verdict), []
        )
        self.output("fmt", "-", stdin="y = (", status=1)
        self.output("show", "no.such", status=1)
        self.output("diff", EXPORT, OLD_PLUGIN, status=1)

    def test_wrong_usage_and_unusable_files_exit_with_2(self):
        with tempfile.TemporaryDirectory() as folder:
            self.output("check", Path(folder) / "missing.ops", status=2)
        for arguments in [[], ["check"], ["lint"], ["list", "--ops", PROGRAM], ["diff", PROGRAM, EXPORT]]:
            self.output(*arguments, status=2)
