"""Printing calls as Python source."""

import functools
import gc
import sys
from types import ModuleType
from unittest import mock

from plugin import TestCase, api, registry

import opsig

x = opsig.Value("x", "f32[N, 3, 32]")
w = opsig.Value("w", "f32[8, 3, 5]")
conv1d, relu, concat = registry["nn.conv1d"], registry["nn.act.relu"], registry["nn.concat"]
BASE = {"ops": registry, "x": x, "w": w}


class SourceTestCase(TestCase):
    def check(self, call, scope, expected):
        self.assertEqual(call.source(scope), expected)
        self.assertEqual(eval(expected, dict(scope)), call)


class Names(SourceTestCase):
    def test_an_exposed_name_is_used(self):
        nn, call = api("nn"), relu(conv1d(x, w, stride=2, pad=0))
        self.check(call, {**BASE, "net": nn}, "net.act.relu(net.conv1d(x, w, stride=2))")
        self.check(call, {**BASE, **vars(nn)}, "act.relu(conv1d(x, w, stride=2))")
        self.check(call, {**BASE, "net": nn, "f": nn.act.relu}, "f(net.conv1d(x, w, stride=2))")

    def test_a_module_is_reached_through_its_package(self):
        package = ModuleType("package")
        package.nn = api("nn", "package.nn")
        self.check(relu(x), {"package": package, "x": x}, "package.nn.act.relu(x)")

    def test_otherwise_the_generic_form(self):
        self.check(relu(x), BASE, "ops['nn.act.relu'](x)")
        self.check(relu("f32[2]"), {"o": opsig}, f"o.load({registry.path!r})['nn.act.relu']('f32[2]')")
        self.check(relu("f32[2]"), {}, f"__import__('opsig').load({registry.path!r})['nn.act.relu']('f32[2]')")

    def test_a_name_that_now_means_something_else(self):
        nn = api("nn")
        for impostor in (nn.act.leaky, len, functools.wraps(nn.act.relu)(lambda x: None)):
            nn.act.relu = impostor
            self.check(relu(x), {**BASE, "nn": nn}, "ops['nn.act.relu'](x)")
        self.check(relu(x), {"f": relu, "x": w, "opsig": opsig}, "f(opsig.Value('x', 'f32[N, 3, 32]'))")

    def test_another_version_is_another_op(self):
        old = registry.find("quant.trunc", 1)(x)
        self.check(old, {**BASE, "quant": api("quant")}, "ops.find('quant.trunc', 1)(x)")
        self.check(old, {**BASE, "quant": api("quant", version=1)}, "quant.trunc(x)")

    def test_repr_evaluates_in_the_scope_of_the_registry(self):
        gc.collect()
        with mock.patch.dict(sys.modules, {"my.layers": ModuleType("my.layers")}):
            call = registry.init_api("nn.act", "my.layers").leaky(x, slope=0.5)
            with mock.patch.object(registry, "_modules", {"layers": registry._modules["layers"]}):
                self.assertEqual(repr(call), "layers.leaky(opsig.Value('x', 'f32[N, 3, 32]'), slope=0.5)")
            self.assertEqual(eval(repr(call), registry.scope()), call)
            self.assertEqual(eval(repr(call[0]), registry.scope()), call[0])


class Wrappers(SourceTestCase):
    def test_used_only_for_the_arguments_that_it_accepts(self):
        @opsig.builds("nn.conv1d")
        def conv(x, w, stride=1):
            return conv1d(x, w, stride=stride)

        self.check(conv1d(x, w, stride=2), {**BASE, "conv": conv}, "conv(x, w, stride=2)")
        self.check(conv1d(x, w, pad=1), {**BASE, "conv": conv}, "ops['nn.conv1d'](x, w, pad=1)")

    def test_not_used_where_the_same_arguments_mean_another_call(self):
        @opsig.builds("nn.conv1d")
        def conv(w, x, pad=2):
            return conv1d(x, w, pad=pad)

        self.check(conv1d(x, w), {**BASE, "conv": conv}, "ops['nn.conv1d'](x, w)")
        self.check(conv1d(x, w, pad=1), {**BASE, "conv": conv}, "conv(x=x, w=w, pad=1)")

    def test_one_that_prints_its_call(self):
        @opsig.builds("nn.act.relu")
        def noisy(operand):
            relu(operand).source(scope)
            return relu(operand)

        scope = {**BASE, "noisy": noisy}
        self.check(relu(x), scope, "noisy(x)")

    def test_one_with_side_effects_is_never_tried(self):
        graph = []
        add = opsig.builds("nn.act.relu", pure=False)(lambda operand: graph.append(operand) or relu(operand))
        self.check(relu(x), {**BASE, "add": add}, "ops['nn.act.relu'](x)")
        self.assertEqual(graph, [])


class Graphs(SourceTestCase):
    def test_a_shared_call_is_written_once(self):
        scope = {"nn": api("nn"), "x": x, "_0": None}
        parts = registry["nn.split"](x, result_count=2)
        expected = "(lambda: [_1 := nn.split(x, result_count=2), nn.concat([_1[1], _1[0]])][-1])()"
        self.check(concat(parts[::-1]), scope, expected)
        eval(expected, scope)
        self.assertNotIn("_1", scope)

    def test_deeper_than_the_parser_and_the_stack_go(self):
        call = x
        for _ in range(1500):
            call = concat([call])
        self.assertTrue(eval(call.source(BASE), dict(BASE)) == call)

    def test_sharing_does_not_blow_up(self):
        call = opsig.Value("v", "f32[?]")
        for _ in range(100):
            call = concat([call, call])
        self.assertLess(len(call.source(BASE)), 5000)
        self.assertTrue(eval(call.source(BASE), dict(BASE)) == call)
