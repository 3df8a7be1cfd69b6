"""The plugin that the tests share, built from ops.cpp. Meson passes its path."""

import os
import unittest
from contextlib import contextmanager
from types import ModuleType

import opsig

PATH = os.environ["OPSIG_TEST_PLUGIN"]
registry = opsig.load(PATH)


def api(prefix, name=None, **options):
    return registry.init_api(prefix, ModuleType(name or prefix or "api"), **options)


class TestCase(unittest.TestCase):
    @contextmanager
    def fails(self, code, *fragments, kind=opsig.Error):
        with self.assertRaises(kind) as caught:
            yield caught
        self.assertEqual(caught.exception.code, code, caught.exception)
        for fragment in fragments:
            self.assertIn(fragment, str(caught.exception))
