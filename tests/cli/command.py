"""Runs the opsig command. Meson names it and the plugins in the environment."""

import json
import os
import subprocess
import tempfile
import unittest
from functools import cache
from pathlib import Path

OPSIG = os.environ["OPSIG"]
SAMPLE = os.environ["OPSIG_SAMPLE_PLUGIN"]


def opsig(*arguments, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "input": "", **options}
    return subprocess.run([OPSIG, *arguments], encoding="utf-8", check=False, **options)


@cache
def exported(form):
    return opsig("export", "--ops", SAMPLE, "--format", form).stdout


def sample_schema():
    return json.loads(exported("json"))


class CommandTest(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def file(self, name, content):
        path = self.folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return str(path)

    def output(self, *arguments, status=0, **options):
        done = opsig(*arguments, **options)
        self.assertEqual(done.returncode, status, done.stderr + (done.stdout or ""))
        return done.stdout

    def assert_fails(self, status, reason, *arguments, **options):
        done = opsig(*arguments, **options)
        self.assertIn(reason, done.stderr)
        self.assertEqual(done.returncode, status, done.stderr)
        self.assertRegex(done.stdout or "", r"\A(.*: 1 error\n)?\Z")
