"""A wrong argument to a public function gets the package's own error, and never one of ctypes."""

import ctypes
import math
from types import ModuleType

import numpy as np
import test_host
from plugin import TestCase, registry

import opsig

WRONG = [None, True, -1, 1.5, math.nan, 2**31, 2**64, -(2**70), "", "x", "\0", "\ud800", b"x", [], [1.5], [2**64], {}]
WRONG += [{1: 1}, object(), 1j, np.float32(2), np.zeros(2), ctypes.c_int(1)]

relu, split = registry["nn.act.relu"], registry["nn.split"]
call = relu("f32[2]")


def bind_and_unbind(name, implementation=lambda: None):
    test_host.host.bind(name, implementation)
    test_host.host.unbind(name)


USES = [
    opsig.load,
    opsig.builds,
    opsig.Tensor.from_buffer,
    registry.find,
    registry.get,
    registry.under,
    registry.type,
    registry.__contains__,
    lambda wrong: registry.find("nn.matmul", wrong),
    lambda wrong: registry.get("nn.matmul", wrong),
    lambda wrong: registry.under("quant", wrong),
    lambda wrong: registry.init_api(wrong, ModuleType("m")),
    lambda wrong: registry.init_api("quant", wrong),
    lambda wrong: registry.init_api("quant", ModuleType("m"), version=wrong),
    relu,
    lambda wrong: relu(opsig.Value(wrong, "f32[2]")),
    lambda wrong: relu(opsig.Value("x", wrong)),
    lambda wrong: relu("f32[2]", result_types=wrong),
    lambda wrong: split("f32[2]", result_count=wrong),
    lambda wrong: registry["scf.reduce"](wrong),
    lambda wrong: registry["scf.reduce"](bodies=[opsig.Region(wrong, wrong)]),
    lambda wrong: registry["odd.kinds"](tensor=opsig.Tensor("u8[1]", wrong)),
    lambda wrong: registry["odd.kinds"](map={"a": wrong}),
    *(
        lambda wrong, name=field.name: registry["odd.kinds"](**{name: wrong})
        for field in registry["odd.kinds"].signature.attrs
    ),
    call.source,
    call.__getitem__,
    bind_and_unbind,
    test_host.host.unbind,
    lambda wrong: bind_and_unbind("my.op", wrong),
]


class Arguments(TestCase):
    def try_each(self, use):
        for wrong in WRONG:
            with self.subTest(use=use, wrong=wrong):
                try:
                    use(wrong)
                except (opsig.Error, TypeError, ValueError, IndexError) as error:
                    self.assertNotRegex(str(error), r"ctypes\.|wrong type|not supported between|descriptor")

    def test_every_function(self):
        for use in USES:
            self.try_each(use)

    def test_the_context(self):
        def execute(context, op):
            self.try_each(lambda wrong: context.set_output(wrong, np.ones(1, "f4")))
            self.try_each(lambda wrong: context.set_output(0, wrong))
            context.set_output(np.int8(0), np.ones(1, "f4"))

        test_host.host.bind("nn.act.relu", test_host.implementation(execute))
        self.addCleanup(test_host.host.unbind, "nn.act.relu")
        self.assertEqual(test_host.Instance("nn.act.relu").execute(test_host.ONE), test_host.ONE)

    def test_the_message_names_the_argument(self):
        for use, message in [
            (lambda: registry.find("nn.matmul", 1.5), "a version is an int, not float"),
            (lambda: registry.under("nn", "1"), "a version is an int, not str"),
            (lambda: split("f32[2]", result_count=[1.5]), "nn.split: result_count is an int, not float"),
            (lambda: test_host.host.unbind(5), "the name of an op is a str, not int"),
            (lambda: call.source(5), "a scope is a dict or a module, not int"),
        ]:
            with self.assertRaisesRegex(TypeError, message):
                use()

    def test_a_number_that_is_no_address(self):
        for number in (True, -8, 2**64, 2**70, 4097):
            with self.assertRaisesRegex(ValueError, "cannot be the address"):
                opsig.Host(number)

    def test_any_number_beyond_the_versions_gives_the_newest(self):
        for version in (np.int64(9), 2**70, math.inf):
            self.assertEqual(registry.find("quant.trunc", version).since, 4)
