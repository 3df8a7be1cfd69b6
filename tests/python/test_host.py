"""Python classes that implement ops, called by the C++ host of host.cpp."""

import ctypes
import gc
import sys
import warnings
import weakref

import numpy as np
from plugin import TestCase, registry

import opsig
from checks import run

library = ctypes.CDLL(registry.path)
library.test_host.restype = library.test_create.restype = ctypes.c_void_p
library.test_report.restype = ctypes.c_char_p
host = opsig.Host(library.test_host())

ONE = r'tensor(f32[1], b"\x00\x00\x80?")'


def implementation(function):
    return type("Implementation", (), {"execute": staticmethod(function)})


class Instance:
    def __init__(self, op, attrs="{}"):
        self.pointer = ctypes.c_void_p(library.test_create(op.encode(), attrs.encode()))

    def execute(self, *inputs):
        library.test_execute(self.pointer, f"[{', '.join(inputs)}]".encode())
        return library.test_report().decode()

    def __del__(self):
        library.test_destroy(self.pointer)


class Implementations(TestCase):
    def bind(self, op, cls):
        host.bind(op, cls)
        self.addCleanup(host.unbind, op)

    def outcome(self, function, op="nn.act.relu", attrs="{}", inputs=(ONE,)):
        host.bind(op, implementation(function))
        instance = Instance(op, attrs)
        host.unbind(op)
        return instance.execute(*inputs)

    def test_it_computes_from_inputs_and_attributes(self):
        def scale(context, op):
            self.assertEqual((context.op_name, context.output_types), ("nn.act.leaky", ("f32[1]",)))
            context.set_output(0, np.asarray(context.inputs[0]) * np.float32(context.attrs["slope"]))

        self.assertEqual(self.outcome(scale, "nn.act.leaky"), ONE.replace("?", ">"))  # 0.25, the default
        self.assertEqual(self.outcome(scale, "nn.act.leaky", "{slope = 1}"), ONE)

    def test_the_metadata(self):
        seen = []
        inputs = ['tensor(f32[0, 0, 1], b"")'] * 2 + ['tensor(none, b"")']
        self.outcome(lambda context, op: seen.extend([op, context.inputs[2]]), "nn.conv1d", inputs=inputs)
        expected = {
            "op_type": "nn.conv1d",
            "inputs": [{"name": "x", "kind": 0}, {"name": "w", "kind": 0}, {"name": "bias", "kind": 1}],
            "attrs": [{"name": "stride", "type": "VT_INT"}, {"name": "pad", "type": "VT_INT"}],
            "outputs": [{"name": "y", "kind": 0}],
        }
        self.assertEqual(seen, [expected, None])

    def test_an_undeclared_op_runs_with_none(self):
        seen = []
        attrs = '{a = [1.5], b = "\\xff", c = tensor(u8[1], b"A"), d = [{e = [i8]}], f = f32[N], g = true}'
        self.assertEqual(self.outcome(lambda context, op: seen.extend([op, context.attrs]), "my.op", attrs), "")
        tensor = opsig.Tensor("u8[1]", b"A")
        expected = {"a": (1.5,), "b": "\udcff", "c": tensor, "d": ({"e": ("i8",)},), "f": "f32[N]", "g": True}
        self.assertEqual(seen, [None, expected])

    def test_the_context_is_invalid_afterwards_and_what_it_gave_is_not(self):
        kept = []
        self.outcome(lambda context, op: kept.extend([context, np.asarray(context.inputs[0])]))
        self.outcome(lambda context, op: kept.append(context) or 1 / 0)
        context, array, context_that_failed = kept
        self.assertEqual(array.tolist(), [1.0])
        for stale in (context, context_that_failed):
            for name in ("op_name", "inputs", "attrs", "output_types"):
                with self.fails("execution_failed", "no longer valid"):
                    getattr(stale, name)
            with self.fails("execution_failed", "no longer valid"):
                stale.set_output(0, array)

    def test_an_exception_becomes_a_failure_with_its_message(self):
        class Unprintable(Exception):
            __str__ = None

        for error, text in [
            (ValueError("too café\0 \ud800"), "ValueError: too café\\0 \\ud800 (at "),
            (SystemExit(3), "SystemExit: 3"),
            (Unprintable(), "Unprintable"),
        ]:

            def fail(context, op, error=error):
                raise error

            outcome = self.outcome(fail)
            self.assertRegex(outcome, r"^execution_failed: nn\.act\.relu: .*test_host\.py:\d+\)$")
            self.assertIn(text, outcome)

    def test_a_constructor_that_raises(self):
        self.bind("my.op", lambda: {}["weights"])
        self.assertFalse(Instance("my.op").pointer)
        self.assertIn(b"KeyError: 'weights'", library.test_report())

    def test_wrong_outputs(self):
        for index, value, text in [
            (0, np.ones(2, "f4"), "expected f32[1], found f32[2]"),
            (1, np.ones(1, "f4"), "the call has 1 result"),
            (-1, np.ones(1, "f4"), "no output -1"),
            (0, opsig.Tensor("f32[1]", bytes(4096)), "takes 4 bytes"),
            (0, opsig.Tensor("f32[N]", b""), "a number for each dimension"),
            (0, [1.0], "TypeError"),
        ]:
            self.assertIn(text, self.outcome(lambda context, op, at=index, value=value: context.set_output(at, value)))
        self.assertIn("did not give output 0", self.outcome(lambda context, op: None))

    def test_instances_have_their_own_state_and_outlive_the_binding(self):
        alive = weakref.WeakSet()

        class Counter:
            def __init__(self):
                alive.add(self)
                self.count = 0

            def execute(self, context, op):
                self.count += 1

        host.bind("my.op", Counter)
        first, second = Instance("my.op"), Instance("my.op")
        host.unbind("my.op")
        self.assertFalse(Instance("my.op").pointer)
        self.assertEqual([first.execute(), first.execute(), second.execute()], [""] * 3)
        self.assertEqual(sorted(counter.count for counter in alive), [1, 2])
        del first, second
        gc.collect()
        self.assertEqual(len(alive), 0)

    def test_mistakes_in_binding(self):
        nothing = implementation(lambda context, op: None)
        self.bind("nn.act.relu", nothing)
        with self.fails("collision", "already has an implementation"):
            host.bind("legacy.act.relu", nothing)
        with self.fails("unknown_op", "empty name"):
            host.bind("", nothing)
        with self.fails("unknown_name", "no implementation to unbind"):
            host.unbind("nn.matmul")
        with self.assertRaisesRegex(TypeError, "a class with execute"):
            host.bind("nn.matmul", dict)
        with self.fails("bad_plugin", "it is null"):
            opsig.Host(0)

    def test_a_near_miss_warns_and_still_runs(self):
        seen = []
        with self.assertWarnsRegex(opsig.NearMissWarning, "matmul: it has no declaration.*'nn.matmul'") as caught:
            self.assertEqual(self.outcome(lambda context, op: seen.append(op), "matmul"), "")
        self.assertEqual((seen, caught.filename), ([None], __file__))

    def test_other_names_do_not_warn(self):
        with warnings.catch_warnings(action="error"):
            for name in ["nn.matmul", "legacy.act.relu", "my.op"]:
                self.bind(name, lambda: None)
            with self.assertRaises(opsig.NearMissWarning):
                host.bind("nn.matmull", lambda: None)
        with self.fails("unknown_name", "no implementation to unbind"):
            host.unbind("nn.matmull")

    def test_a_host_of_the_first_release_has_no_near_misses(self):
        table = opsig._c.Host.from_buffer_copy(opsig._c.Host.from_address(library.test_host()))
        table.struct_size = opsig._c.Host.near_miss.offset
        earlier = opsig.Host(ctypes.addressof(table))
        with warnings.catch_warnings(action="error"):
            earlier.bind("matmul", lambda: None)
        earlier.unbind("matmul")

    def test_python_may_exit_with_a_class_still_bound(self):
        program = (
            f"import ctypes, opsig; library = ctypes.CDLL({registry.path!r})\n"
            "library.test_host.restype = ctypes.c_void_p\n"
            "opsig.Host(library.test_host()).bind('my.op', lambda: None); print('bound')"
        )
        self.assertEqual(run([sys.executable, "-c", program]), "bound\n")
