"""Filling a module: names, signatures, docstrings, clashes and wrappers."""

import importlib
import inspect
import keyword
import math
import pickle
import pydoc
import sys
from types import ModuleType
from unittest import mock

from plugin import TestCase, api, registry

import opsig
from checks import scratch
from opsig._function import make_function
from opsig._install import install


def public(module):
    return sorted(name for name in vars(module) if not name.startswith("__"))


def parameters(function):
    return str(inspect.signature(function))


class Functions(TestCase):
    def test_namespaces_become_submodules(self):
        nn = api("nn")
        self.assertEqual(public(nn), ["act", "concat", "conv1d", "matmul", "reinterpret", "split"])
        self.assertEqual((public(nn.act), nn.act.relu.__module__), (["leaky", "relu"], "nn.act"))
        self.assertEqual(public(api("")), ["legacy", "nn", "odd", "own", "quant", "scf"])
        self.assertEqual(api("legacy").act.relu("f32[2]").op.name, "nn.act.relu")

    def test_a_submodule_makes_its_functions_on_demand_and_acts_as_if_it_had_them(self):
        with mock.patch("opsig._install.make_function", wraps=make_function) as made:
            act = api("").nn.act
            self.assertEqual(made.call_count, 0)
            self.assertIs(act.relu, act.relu)
            self.assertEqual(made.call_count, 1)
        self.assertIn("leaky", dir(api("").nn.act))
        self.assertFalse(hasattr(act, "absent"))
        act.leaky = 1
        self.assertEqual(vars(act)["leaky"], 1)

        act = api("").nn.act
        del act.relu
        self.assertEqual(public(act), ["leaky"])
        scope = {}
        with mock.patch.dict(sys.modules, lazy=api("").nn.act):
            exec("from lazy import *", scope)
        self.assertEqual(scope["relu"]("f32[2]").type, "f32[2]")

    def test_they_are_real_functions(self):
        nn = api("nn")
        self.assertTrue(inspect.isfunction(nn.conv1d))
        self.assertEqual(parameters(nn.conv1d), "(x, w, bias=None, *, stride=1, pad=0, result_types=None)")
        self.assertEqual(parameters(registry["nn.conv1d"]), parameters(nn.conv1d))

    def test_docstrings(self):
        self.assertEqual(
            api("nn").matmul.__doc__,
            "Matrix product.\n\n"
            "nn.matmul<T: f16|f32>(a: T[..., M, K], b: T[..., K, N]) -> (y: T[..., M, N])\n\n"
            "Args:\n    a (T[..., M, K]): The left factor.\n    b (T[..., K, N])\n"
            "    result_types: The type of each result, with '?' for those to infer.\n\n"
            "Returns:\n    y (T[..., M, N])",
        )
        self.assertIn("Deprecated since version 6: use round", api("quant").trunc.__doc__)
        hostile = "\"\"\"; raise SystemExit # \\N{ \\x ''' {x} %s café \ufffd\r\nends in \\\n"
        self.assertTrue(api("odd").lambda_.__doc__.startswith(hostile))

    def test_keywords_and_ops_that_are_namespaces(self):
        scf = api("scf")
        self.assertEqual((public(scf), public(scf.reduce)), (["if_", "reduce", "reduce_"], ["return_"]))
        self.assertEqual(scf.reduce_().op.name, "scf.reduce")

    def test_every_keyword_can_be_reached(self):
        module = ModuleType("m")
        names = [*keyword.kwlist, *(f"{word}.{word}" for word in keyword.kwlist)]
        install("", [(name, lambda: registry["odd.opsig"]) for name in names], module)
        for word in keyword.kwlist:
            self.assertEqual(eval(f"m.{word}__() == m.{word}_.{word}_()", {"m": module}), True)

    def test_parameter_names_and_defaults(self):
        nn, odd = api("nn"), api("odd")
        options = "result_types=None, result_count=None"
        self.assertEqual(parameters(nn.split), f"(x, split=None, *, split_=None, {options})")
        self.assertEqual(parameters(odd.groups), f"(first, left, middle, right=(), last=None, *, {options})")
        self.assertEqual(parameters(api("scf").if_), f"(cond, *, then, else_, {options})")
        self.assertEqual(
            list(inspect.signature(odd.lambda_).parameters),
            "class__ self class_ class___ result_types_ locals _op None_ __debug___ result_types".split(),
        )
        call = odd.lambda_(class__="i8[]", self="u8[]", class_=5, class___=6, locals=7, _op=8)
        self.assertEqual([call.attrs[name] for name in ("class_", "class", "locals", "_op")], [5, 6, 7.0, 8.0])

    def test_a_version_picks_the_ops_of_its_time(self):
        old, new = api("quant", version=2), api("quant")
        self.assertEqual((public(old), old.trunc("f32[]").op.since), (["old", "trunc"], 1))
        self.assertEqual((public(new), new.trunc("f32[]").op.since), (["trunc"], 4))

    def test_a_prefix_is_whole_segments(self):
        with self.fails("unknown_name", "no op lies under 'nn.a'", "legacy, nn, odd"):
            api("nn.a")

    def test_submodules_of_an_imported_module_can_be_imported(self):
        with mock.patch.dict(sys.modules, {"my_ops": ModuleType("my_ops")}):
            registry.init_api("nn", "my_ops")
            from my_ops.act import relu

            self.assertIs(pickle.loads(pickle.dumps(relu)), sys.modules["my_ops"].act.relu)
            page = pydoc.plaintext.docmodule(sys.modules["my_ops"])
            self.assertIn("matmul(a, b, *, result_types=None)\n        Matrix product.", page)


class Clashes(TestCase):
    def test_all_are_listed_and_nothing_is_installed(self):
        module = ModuleType("m")
        vars(module).update(matmul=len, split=None, act=math, concat=api("nn").conv1d)
        before = dict(vars(module))
        with self.fails("collision", kind=opsig.ClashError) as caught:
            registry.init_api("nn", module)
        self.assertEqual(vars(module), before)
        clashes = caught.exception.clashes
        self.assertEqual([clash.split()[0] for clash in clashes], ["m.act", "m.concat", "m.matmul", "m.split"])
        self.assertEqual(clashes[0], "m.act cannot be the namespace nn.act: it is already the module math")
        self.assertIn("already the op nn.conv1d", clashes[1])
        self.assertIn('@opsig.builds("nn.matmul")', clashes[2])
        self.assertEqual(pickle.loads(pickle.dumps(caught.exception)).clashes, clashes)

    def test_one_deep_down_stops_everything(self):
        module = ModuleType("m")
        module.act = ModuleType("m.act")
        module.act.relu = 1
        with self.fails("collision", "m.act.relu cannot be the op nn.act.relu"):
            registry.init_api("nn", module)
        self.assertEqual((public(module), public(module.act)), (["act"], ["relu"]))

    def test_between_ops(self):
        module = ModuleType("m")
        names = ["fine", "if", "if_", "a.b", "a", "a_", "in.x", "in_.y", "__getattr__"]
        with self.fails("collision") as caught:
            install("", [(name, lambda: registry["nn.matmul"]) for name in names], module)
        self.assertEqual(
            caught.exception.clashes,
            (
                "m.in_ cannot be the namespace in_: it is also the name of the namespace in",
                "m.if_ cannot be the op if_: it is also the name of the op if",
                "m.a_ cannot be the op a_: it is also the name of the op a",
                "m.__getattr__ cannot be the op __getattr__: Python reserves such names",
            ),
        )
        self.assertEqual(public(module), [])

    def test_another_version_is_a_clash(self):
        with self.fails("collision", "already the op quant.trunc, version 4"):
            registry.init_api("quant", api("quant"), version=2)

    def test_running_again_changes_nothing(self):
        nn = api("nn")
        before = dict(vars(nn)), dict(vars(nn.act))
        opsig.load(registry.path).init_api("nn", nn)
        self.assertEqual((vars(nn), vars(nn.act)), before)

    def test_a_submodule_on_disk_is_filled_and_never_hidden(self):
        with scratch() as folder, mock.patch.dict(sys.modules), mock.patch.object(sys, "path", [str(folder)]):
            (folder / "package").mkdir()
            (folder / "package/__init__.py").touch()
            (folder / "package/act.py").write_text("mine = 1")
            package = importlib.import_module("package")
            with self.fails("collision", "import that first"):
                registry.init_api("nn", package)
            act = importlib.import_module("package.act")
            registry.init_api("nn", package)
            self.assertEqual(public(act), ["leaky", "mine", "relu"])


class Wrappers(TestCase):
    def test_a_wrapper_keeps_its_name_and_convention(self):
        @opsig.builds("nn.concat")
        def concat(*parts, dim=0):
            return registry["nn.concat"](parts, axis=dim)

        module = ModuleType("m")
        module.concat = concat
        for _ in range(2):
            registry.init_api("nn", module)
            self.assertIs(module.concat, concat)
        self.assertEqual(module.concat("f32[2, 3]", "f32[2, 4]", dim=1).type, "f32[2, 7]")

    def test_it_may_use_any_spelling_of_its_op_but_no_other_op(self):
        module = ModuleType("m")
        module.relu = opsig.builds("legacy.act.relu")(lambda: None)
        module.leaky = opsig.builds("nn.act.relu")(lambda: None)
        with self.fails("collision") as caught:
            registry.init_api("nn.act", module)
        expected = "m.leaky cannot be the op nn.act.leaky: it is already a wrapper of nn.act.relu"
        self.assertEqual(caught.exception.clashes, (expected,))
