"""Arguments, exit statuses, colour, and files that are no plugin."""

import os
import pty
import re
import shutil
import subprocess
from pathlib import Path

from command import SAMPLE, CommandTest, opsig


class Usage(CommandTest):
    def test_help_and_version(self):
        self.assertRegex(self.output("--version"), r"^opsig \d+\.\d+\.\d+\n$")
        for command in ["list", "show", "check", "fmt", "export", "diff", "lint"]:
            self.assertIn(f"  {command} ", self.output("--help"))
        self.assertIn("--json", self.output("check", "--help"))

    def test_wrong_usage(self):
        self.assert_fails(2, "a command is required")
        self.assert_fails(2, "frobnicate", "frobnicate")
        self.assert_fails(2, "NAME is required", "show")
        self.assert_fails(2, "yaml", "export", "--format", "yaml")
        self.assert_fails(2, "--ops", "list", "--ops")
        self.assert_fails(2, "is no version", "show", "t.zip@x")
        self.assert_fails(2, "give each with --ops", "lint")

    def test_plugins_may_repeat_and_stand_anywhere(self):
        once = self.output("list", "--ops", SAMPLE, "t.nn")
        self.assertEqual(self.output("--ops", SAMPLE, "list", "t.nn", "--ops", SAMPLE, f"--ops={SAMPLE}"), once)
        self.assertEqual(self.output("list", "t.nn", "--ops", Path(SAMPLE).name, cwd=Path(SAMPLE).parent), once)

    def test_two_plugins_with_one_op_collide(self):
        copy = shutil.copy(SAMPLE, self.folder / "copy.so")
        self.assert_fails(2, "copy.so: t.zip: version 1 is already in", "list", "--ops", SAMPLE, "--ops", copy)

    def test_lost_output_is_an_error(self):
        with open("/dev/full", "w") as full:
            self.assert_fails(2, "cannot write the output", "list", "--ops", SAMPLE, stdout=full)

    def on_terminal(self, **variables):
        reader, terminal = pty.openpty()
        opsig("list", "--ops", SAMPLE, "t.nn", stdout=terminal, env={**os.environ, "TERM": "xterm", **variables})
        shown = os.read(reader, 4096)
        os.close(terminal)
        os.close(reader)
        return shown

    def test_colour_on_a_terminal_only(self):
        self.assertIn(b"\x1b[1mt.nn.*", self.on_terminal(NO_COLOR=""))
        self.assertNotIn(b"\x1b", self.on_terminal(NO_COLOR="1"))
        self.assertNotIn("\x1b", self.output("show", "--ops", SAMPLE, "t.int"))


class BadPlugins(CommandTest):
    def assert_refused(self, reason, path):
        self.assert_fails(2, f"{path}: cannot load the plugin: {reason}", "list", "--ops", path)

    def test_missing(self):
        self.assert_refused("No such file", str(self.folder / "missing.so"))
        self.assert_refused("it is a directory", str(self.folder))

    def test_truncated(self):
        intact = Path(SAMPLE).read_bytes()
        self.assert_refused("the file is empty", self.file("cut.so", b""))
        for size in [3, 40, 100, 4096, len(intact) // 2, len(intact) - 1]:
            self.assert_refused("the file is truncated", self.file("cut.so", intact[:size]))

    def test_truncated_without_section_headers(self):
        start = bytearray(Path(SAMPLE).read_bytes()[:8192])
        start[40:48] = bytes(8)
        start[60:62] = bytes(2)
        self.assert_refused("the file is truncated", self.file("cut.so", start))

    def test_zeros_in_place_of_a_part(self):
        intact = Path(SAMPLE).read_bytes()
        half, size = len(intact) // 2, len(intact)
        for start, end in [(100, size), (half, size), (size - 4096, size), (0x1000, 0x3000)]:
            path = self.file("zeros.so", intact[:start] + bytes(end - start) + intact[end:])
            self.assert_refused("the file is truncated or damaged", path)

    def test_damage_that_only_running_shows(self):
        intact = Path(SAMPLE).read_bytes()
        sections = subprocess.check_output(["readelf", "--sections", "--wide", SAMPLE], text=True)
        start, size = (int(number, 16) for number in re.search(r" \.text +\w+ +\w+ (\w+) (\w+)", sections).groups())
        path = self.file("garbled.so", intact[:start] + b"\xff" * size + intact[start + size :])
        self.assert_refused("it crashed while it was read", path)

    def test_foreign(self):
        self.assert_refused("it is not a shared object", self.file("text.so", "int main() {}\n" * 20))
        self.assert_refused("it is no opsig plugin", os.environ["OPSIG_NO_PLUGIN"])
        self.assert_refused("it has ABI version 2", os.environ["OPSIG_FUTURE_PLUGIN"])
        other = bytearray(Path(SAMPLE).read_bytes())
        other[4] ^= 3
        self.assert_refused("it was built for another kind of machine", self.file("other.so", other))
