#include "ops.hpp"

using namespace opsig::dsl;

inline constexpr auto any_float = [](auto& rule) { rule.input("x", "floats[*S]").use("t"); };

// onnxruntime 1.26 has this rule, which loses a dimension where the 1 has more than the other operands.
OPSIG_REWRITE(reciprocal, "reciprocal")
    .type_var("T", floats)
    .input("a", "T[*S]")
    .input("b", "T[*S]")
#ifdef FAIL_one_of_any_shape
#define FAULTY reciprocal
    // expect: the rewrite `reciprocal`: it is wrong for a: f32[1, 2], b: f32[1, 2], one: f32[2, 2]{1.0, 1.0, 1.0, 1.0}:
    // .from gives f32[2, 2] and .to gives f32[1, 2]; narrow its inputs, or add .where_it_holds()
    .input("one", "T[*R]")
#else
    .input("one", "T[]")
#endif
    .from("one = const(1)  t.mul(t.div(one, a), b)")
    .to("t.div(b, a)");

OPSIG_REWRITE(bias, "bias")
    .with(t::layer)
#ifdef FAIL_bias_of_any_shape
#define FAULTY bias
    // expect: it is wrong for x: f32[2, 2], w: f32[2, 2], b: f32[2, 2]: .from gives f32[2, 2] and .to is invalid:
    // t.dense: input `bias`: expected T[N], found f32[2, 2]
    .input("b", "T[*R]")
#elif defined(FAIL_bias_that_broadcasts)
#define FAULTY bias
    // expect: it is wrong for x: f32[2, 2], w: f32[2, 1], b: f32[2]: .from gives f32[2, 2] and .to is invalid
    .input("b", "T[P]")
#else
    .input("b", "T[N]")
#endif
    .from("t.add(t.matmul(x, w), b)")
    .to("t.dense(x, w, b)");

OPSIG_REWRITE(narrow, "narrow")
#ifdef FAIL_element_type_of_the_result
#define FAULTY narrow
    // expect: it is wrong for x: f16[2, 2]: .from gives f16[2, 2] and .to gives f32[2, 2]
    .input("x", "f16|f32")
#elif defined(FAIL_element_type_that_the_op_lacks)
#define FAULTY narrow
    // expect: it is wrong for x: f64[2, 2]: .from gives f64[2, 2] and .to is invalid: low.narrow_relu
    .input("x", "f32|f64")
#else
    .input("x", "f32")
#endif
    .from("t.relu(x)")
    .to("low.narrow_relu(x)");

OPSIG_REWRITE(rolls, "rolls")
    .with(any_float)
    .required_attr<int>("a")
#ifdef FAIL_unknown_op
#define FAULTY rolls
    // expect: the rewrite `rolls`: in .from: unknown op `t.rol`; did you mean `t.roll`?
    .from("rol(copy(x), by = a)")
#elif defined(FAIL_unknown_attribute)
#define FAULTY rolls
    // expect: in .from: t.roll: there is no attribute `wrapp`; did you mean `wrap`?
    .from("roll(copy(x), by = a, wrapp = true)")
#elif defined(FAIL_unknown_value)
#define FAULTY rolls
    // expect: in .from: there is no value `z`
    .from("roll(copy(z), by = a)")
#elif defined(FAIL_unbound_attribute)
#define FAULTY rolls
    // expect: .from does not bind the attribute `a`
    .from("roll(copy(x), by = 1)")
#elif defined(FAIL_attribute_of_another_kind)
#define FAULTY rolls
    // expect: t.roll: attribute `wrap` is of kind bool, not int
    .from("roll(copy(x), by = a, wrap = a)")
#elif defined(FAIL_operand_count)
#define FAULTY rolls
    // expect: in .from: t.copy takes at most 1 operand, not 2
    .from("roll(copy(x, x), by = a)")
#elif defined(FAIL_syntax)
#define FAULTY rolls
    // expect: in .from: expected `,` or `)`, found the end
    .from("roll(copy(x), by = a")
#elif defined(FAIL_unused_statement)
#define FAULTY rolls
    // expect: in .from: nothing uses `n`
    .from("n = neg(x)  roll(copy(x), by = a)")
#elif defined(FAIL_erased_effect)
#define FAULTY rolls
    // expect: the rewrite `rolls`: it erases t.noise, which is not pure
    .from("roll(noise(x), by = a)")
#else
    .from("roll(copy(x), by = a)")
#endif
#ifdef FAIL_unknown_name_in_expression
#define FAULTY rolls
    // expect: in .to: `a + bb`:
    .to("roll(x, by = a + bb)")
#elif defined(FAIL_unknown_variable)
#define FAULTY rolls
    // expect: in .to: `N`: nothing gives
    .to("roll(x, by = N)")
#elif defined(FAIL_missing_attribute)
#define FAULTY rolls
    // expect: in .to: t.roll needs the attribute `by`
    .to("roll(x)")
#elif defined(FAIL_feeds_itself)
#define FAULTY rolls
    // expect: the rewrite `rolls`: it feeds itself for ever
    .to("neg(roll(copy(x), by = a + 1))")
#elif defined(FAIL_bad_example)
#define FAULTY rolls
    // expect: its example `x: i32[2], a = 1` is no instance of it: t.copy: input `x`
    .to("roll(x, by = a)")
    .example("x: i32[2], a = 1")
#elif !defined(FAIL_no_right_side)
    .to("roll(x, by = a)")
#endif
#ifdef FAIL_no_right_side
#define FAULTY rolls
// expect: the rewrite `rolls`: it needs one .to
#endif
    ;

// It counts down, so it ends.
OPSIG_REWRITE(unroll, "unroll")
    .with(any_float)
    .required_attr<int>("n")
    .where("n > 1")
    .from("roll(x, by = n)")
    .to("roll(roll(x, by = n - 1), by = 1)");

OPSIG_REWRITE(any_sum, "any_sum")
    .input("a", "floats[*S]")
    .input("b", "floats[*S]")
    .from("t.sub(a, b)")
    .to("t.add(a, t.neg(b))");
OPSIG_REWRITE(double_minus, "double_minus")
    .input("a", "f32[*S]")
    .input("b", "f32[*S]")
    .from("t.sub(a, t.neg(b))")
    .to("t.add(a, b)");
// Neither is shadowed: one takes integers, and the other shapes that differ.
OPSIG_REWRITE(of_integers, "of_integers").input("a", "i64[*S]").from("t.sub(a, a)").to("t.mul(a, i64(0))");
OPSIG_REWRITE(of_a_scalar, "of_a_scalar")
    .input("a", "f32[*S]")
    .input("b", "f32[]")
    .from("t.sub(a, b)")
    .to("t.add(a, t.neg(b))");

#ifdef FAIL_shadowed
#define FAULTY sums
// expect: the rewrite `double_minus`: it never applies, as `any_sum` comes first and matches all that it does
using sums = opsig::op_list<any_sum, double_minus>;
#else
using sums = opsig::op_list<double_minus, any_sum, of_integers, of_a_scalar>;
#endif

#ifdef FAIL_wrong_body
#define FAULTY body
// expect: the rewrite `expand.t.square`: it is wrong for x: f32[2, 2]: .from gives f32[2, 2] and .to gives f32[4]
using body = opsig::expand<t::square, "t.flatten(t.mul(x, x))">;
#elif defined(FAIL_recursive_body)
#define FAULTY body
// expect: the rewrite `expand.t.square`: it feeds itself for ever
using body = opsig::expand<t::square, "t.square(t.neg(x))">;
#elif defined(FAIL_no_body)
#define FAULTY body
// expect: the rewrite `expand.t.square`: the op has no .body
using body = opsig::expand<t::square>;
#elif defined(FAIL_op_as_entry)
#define FAULTY body
// expect: the type `t::square` is no entry of a rewriter
using body = t::square;
#else
using body = opsig::expand<t::square, "t.mul(x, x)">;
#endif

#ifdef FAIL_declared_type
#define FAULTY declared
// expect: the rewrite `declared`: it is wrong for
// expect: .to is invalid
OPSIG_REWRITE(declared, "declared").input("x", "f32[N]").from("t.copy(x)").to("y: f32[N + 1] = t.neg(x)  t.neg(y)");
#elif defined(FAIL_declared_on_the_left)
#define FAULTY declared
// expect: in .from: only a call of .to takes a declared type
OPSIG_REWRITE(declared, "declared").input("x", "f32[N]").from("y: f32[N] = t.copy(x)  return y").to("t.neg(t.neg(x))");
#else
OPSIG_REWRITE(declared, "declared").input("x", "f32[N]").from("t.copy(x)").to("y: f32[N] = t.neg(x)  t.neg(y)");
#endif

// A case checks only its own rewrite, which is quicker.
#ifndef FAULTY
#define FAULTY reciprocal, bias, narrow, rolls, unroll, sums, body, declared
#endif
inline constexpr opsig::rewriter<test_ops, FAULTY> rules{};

OPSIG_REWRITE(lift_zip, "lift.zip").from<low::zip>().to("t.zip([as], [bs])");
OPSIG_REWRITE(lift_nonzero, "lift.nonzero").from<low::nonzero>().to("t.nonzero(x)");
inline constexpr opsig::registry<t::zip, t::nonzero, low::zip, low::nonzero> few_ops{};
#ifdef FAIL_uncovered
// expect: no rewrite covers 1 op under `low`: low.nonzero
inline constexpr opsig::rewriter<few_ops, lift_zip> lifting{};
#else
inline constexpr opsig::rewriter<few_ops, lift_zip, lift_nonzero> lifting{};
#endif
OPSIG_CHECK(lifting.covers("low"));
