"""A compiler's own enums, element types, traits, effects and branches."""

import inspect
import pickle

from plugin import TestCase, api, registry

own = api("own")


class Signatures(TestCase):
    def test_traits_are_names(self):
        self.assertEqual(registry["own.pool"].signature.traits, ("pure", "acme.slides"))
        self.assertEqual(registry["own.switch"].signature.traits, ("terminator",))
        self.assertEqual(registry["nn.matmul"].signature.traits, ())
        self.assertIn("\nTraits: pure, acme.slides\n", own.pool.__doc__)

    def test_fields_have_needs_effects_and_views(self):
        store = registry["own.store"].signature
        self.assertEqual([field.effects for field in store.inputs], [("reads",), ("reads", "writes")])
        self.assertEqual(store.outputs[0].view_of, "to")
        self.assertIn("rows(T, R; f32, f64; acme.q4(144, 32), u8)", store.text)
        self.assertEqual(registry["own.pool"].signature.inputs[0].needs, ("contiguous",))

    def test_successors_are_keyword_parameters(self):
        fields = [(field.name, field.arity, field.forwards) for field in registry["own.switch"].signature.successors]
        self.assertEqual(fields, [("else", "required", ""), ("cases", "variadic", "args")])
        self.assertEqual(str(inspect.signature(own.switch)), "(args=(), *, else_, cases=(), result_types=None)")
        self.assertIn("else_ (block): The default.", own.switch.__doc__)


class Filters(TestCase):
    def test_an_op_must_have_every_trait(self):
        self.assertEqual(list(registry.under(traits="acme.slides")), ["own.pool", "own.store"])
        self.assertEqual(list(registry.under("own", traits=iter(["acme.slides", "writes"]))), ["own.store"])
        self.assertEqual(registry.under("nn", traits="acme.slides"), {})
        self.assertEqual(registry.under(traits="commutative"), {})

    def test_init_api_installs_only_those(self):
        self.assertEqual([name for name in vars(api("own", traits="terminator")) if name[0] != "_"], ["switch"])
        self.assertFalse(hasattr(api("nn", traits="terminator"), "matmul"))

    def test_a_wrong_name_is_an_error(self):
        with self.fails("unknown_name", "unknown trait 'acme.slide'; the traits are acme.slides, commutative,"):
            registry.under(traits=["pure", "acme.slide"])
        for wrong in [None, 1, [b"pure"]]:
            self.assertRaisesRegex(TypeError, "the name of a trait is a str", registry.under, traits=wrong)


class Calls(TestCase):
    def test_an_enum_is_its_name_and_flags_are_a_list_of_names(self):
        self.assertEqual(own.pool("f32[2, 3]").attrs, {"format": "nchw", "math": ()})
        self.assertEqual(own.pool("f32[2, 3]", format="nhwc", math=["no_inf"]).type, "f32[3, 1]")
        with self.fails("attribute_value", 'expected one of ["nchw", "nhwc"], found "nhcw"'):
            own.pool("f32[2, 3]", format="nhcw")

    def test_rows_and_sizes_give_the_result(self):
        self.assertEqual(own.store("acme.q4[64]").type, "u8[36]")

    def test_parameters_may_be_floats_lists_and_packs(self):
        call = own.unpack("!tuple<5e-1,[N+1,-3],i8[],!token>")
        self.assertEqual(call.types, ("!head<0.5, [-3, N + 1]>", "i8[]", "!token"))
        self.assertEqual((call.types[0].dtype, call.types[0].shape), (None, None))
        self.assertEqual(eval(repr(call), registry.scope()), call)

    def test_a_branch_is_checked_against_its_blocks(self):
        call = own.switch(["f32[N]", "i8[]"], else_=[], cases=[["f32[ 4 ]"], [], ["i8[]"]])
        self.assertEqual(call.successors, {"else": (), "cases": (("f32[4]",), (), ("i8[]",))})
        self.assertEqual(call.assumptions, ("N == 4",))
        self.assertEqual(pickle.loads(pickle.dumps(call)).successors, call.successors)
        self.assertEqual(own.switch(else_=[]).source({"own": own}), "own.switch(else_=[])")
        self.assertNotEqual(own.switch(else_=[]), own.switch(else_=[], cases=[[]]))
        with self.fails("type_mismatch", "successor 'cases'", "expected i8[], found f32[]") as caught:
            own.switch(["f32[]"], else_=[], cases=[["i8[]"]])
        self.assertEqual(caught.exception.diagnostic.field_kind, "successor")

    def test_what_is_no_block(self):
        for blocks, reason in [
            ({"else_": None}, "successor 'else': it cannot be left out"),
            ({"else_": "f32[]"}, "successor 'else': a block is a list of the types of its arguments, not str"),
            ({"else_": [], "cases": ["f32[]"]}, "successor 'cases': a block is a list"),
            ({"else_": [3]}, "successor 'else': a type is text"),
        ]:
            self.assertRaisesRegex(TypeError, reason, own.switch, **blocks)
        with self.fails("syntax", "own.switch: successor 'else': "):
            own.switch(else_=["f32["])
