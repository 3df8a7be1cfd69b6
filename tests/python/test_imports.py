"""No module of the package imports itself by way of others, even in a function or only for its annotations."""

import ast
import graphlib
from pathlib import Path

from plugin import TestCase

import opsig

SOURCES = {path.stem: path.read_text() for path in Path(opsig.__file__).parent.glob("*.py")}


def dotted_names(node):
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names]
    if isinstance(node, ast.ImportFrom):
        origin = ".".join(filter(None, ["opsig" if node.level else "", node.module]))
        return [f"{origin}.{alias.name}" for alias in node.names]
    return []


def imports_of(source):
    paths = [name.split(".") for node in ast.walk(ast.parse(source)) for name in dotted_names(node)]
    return {path[1] if len(path) > 1 and path[1] in SOURCES else "__init__" for path in paths if path[0] == "opsig"}


def in_order(sources):
    graph = {module: imports_of(source) for module, source in sources.items()}
    return list(graphlib.TopologicalSorter(graph).static_order())


class Imports(TestCase):
    def test_there_is_no_circle(self):
        self.assertEqual(in_order(SOURCES)[-1], "__init__")

    def test_any_form_of_import_would_close_one(self):
        for line in ["from ._source import x", "from . import _source", "import opsig._source", "from . import load"]:
            with self.subTest(line), self.assertRaises(graphlib.CycleError):
                in_order({**SOURCES, "_model": f"def later():\n    {line}"})
