"""A Python program that was written for the release."""

import inspect
import os
import pickle
import types
import unittest

import opsig

# The public attributes of each class. A method has its parameters, which may gain others at the end.
MEMBERS = {
    "Call": "op inputs attrs regions outputs operands types type assumptions source(scope)",
    "Context": "op_name inputs attrs output_types set_output(index,value)",
    "Error": "code",
    "Host": "bind(op,implementation) unbind(op)",
    "Implementation": "execute(context,op)",
    "Metadata": "op_type inputs attrs outputs",
    "Region": "arguments results __init__(arguments,results)",
    "Registry": "find(name,version) get(name,version) under(prefix,version) init_api(prefix,module,version) scope() "
    "type(text)",
    "Result": "call index type",
    "Tensor": "type data __init__(type,data) layout() from_buffer",
    "Type": "dtype shape",
    "Value": "name type __init__(name,type)",
}
TUPLES = {
    "Diagnostic": "code message op field_kind field expected found note",
    "Field": "name arity type doc min_count default",
    "Signature": "name since text doc inputs attrs outputs regions deprecated_in removed_in advice",
}
OTHER_NAMES = "Attribute ClashError DType LoadError Op Operand TypeLike UnknownOpError builds load".split()


class Package(unittest.TestCase):
    def setUp(self):
        self.registry = opsig.load(os.environ["OPSIG_RELEASE_PLUGIN"])
        self.nn = self.registry.init_api("nn", types.ModuleType("nn"))

    def test_names_and_members(self):
        self.assertLessEqual({*MEMBERS, *TUPLES, *OTHER_NAMES}, set(opsig.__all__))
        for name, fields in TUPLES.items():
            self.assertEqual(getattr(opsig, name)._fields[: len(fields.split())], tuple(fields.split()))
        for name, members in MEMBERS.items():
            owner = getattr(opsig, name)
            for member in members.split():
                attribute, is_method, listed = member.partition("(")
                self.assertIn(attribute, [*dir(owner), *inspect.get_annotations(owner)], name)
                if is_method:
                    old = ["self", *filter(None, listed.removesuffix(")").split(","))]
                    self.assertEqual(list(inspect.signature(getattr(owner, attribute)).parameters)[: len(old)], old)

    def test_calls(self):
        nn = self.nn
        x = opsig.Value("x", "f32[B, K]")
        product = nn.matmul(x, b="f32[64, 10]")
        y = nn.act.relu(product)
        self.assertEqual((y.type, y.type.shape, y.type.dtype), ("f32[B, 10]", ("B", 10), "f32"))
        self.assertEqual(product.assumptions, ("K == 64",))
        self.assertEqual(y.source({"nn": nn, "x": x}), "nn.act.relu(nn.matmul(x, 'f32[64, 10]'))")
        self.assertEqual(pickle.loads(pickle.dumps(y)), y)
        first, second = nn.split("f32[6]", sizes=[2, 4])
        self.assertEqual(nn.concat([second, first], axis=0).type, "f32[6]")
        self.assertEqual(nn.pool("f32[1, 4, 9]", None, size=3, result_count=1).outputs["y"].type, "f32[1, 4, 3]")
        self.assertEqual(nn.load(result_types=["!token"]).types, ("!token",))
        branches = {"then": opsig.Region([], ["f32[2]"]), "else_": opsig.Region(results="f32[3]")}
        self.assertEqual(nn.if_("bool[]", **branches).type, "f32[?]")
        weights = opsig.Tensor("u8[2]", b"ab")
        self.assertEqual(nn.settings(weights=weights, options={"t": opsig.DType("f32")}).attrs["weights"], weights)

    def test_lookups(self):
        registry = self.registry
        self.assertEqual(registry["legacy.relu"].signature.name, "nn.act.relu")
        self.assertEqual(registry.find("nn.clip", 2).signature.attrs[0].default, 6.0)
        self.assertEqual(list(registry.under("legacy").values()), [registry["nn.act.relu"]])
        self.assertEqual(registry.type("i8[N+N]"), "i8[2*N]")
        self.assertIsNone(registry.get("nn.gone"))
        self.assertIn("ge.Scale", registry)

    def test_wrappers(self):
        module = types.ModuleType("layers")
        module.concat = opsig.builds("nn.concat", pure=False)(lambda *parts: self.registry["nn.concat"](parts))
        self.registry.init_api("nn", module, version=2)
        self.assertEqual(module.concat("f32[2]", "f32[3]").type, "f32[5]")

    def test_errors(self):
        with self.assertRaises(opsig.Error) as caught:
            self.nn.pool("f32[1, 4, 9]", size=0)
        self.assertEqual((caught.exception.code, caught.exception.diagnostic.field), ("attribute_value", "size"))
        self.assertRaises(opsig.UnknownOpError, self.registry.find, "nn.rleu")
        self.assertRaises(opsig.LoadError, opsig.load, __file__)
        self.assertRaises(TypeError, self.nn.matmul, "f32[2, 2]")
        taken = types.ModuleType("taken")
        taken.matmul = 1
        with self.assertRaises(opsig.ClashError) as clash:
            self.registry.init_api("nn", taken)
        self.assertEqual(len(clash.exception.clashes), 1)

    def test_a_plugin_of_the_release_loads(self):
        old = opsig.load(os.environ["OPSIG_OLD_PLUGIN"]).init_api("older", types.ModuleType("older"))
        self.assertEqual(inspect.signature(old.scale).parameters["factor"].default, 2.0)
        self.assertEqual(old.scale("f16[N]", factor=3).type, "f16[N]")
        with self.assertRaises(opsig.Error) as caught:
            old.scale("i8[2]")
        self.assertEqual(caught.exception.code, "type_mismatch")
