// Ops for the tests of rewrites: `t` is the set that is rewritten, and `low` a second one to lower it to.
#pragma once

#include <opsig/opsig.hpp>
#include <opsig/rewrite.hpp>

namespace t {
using namespace opsig::dsl;

inline constexpr auto unary = [](opsig::op_def& op) {
  op.type_var("T", floats).input("x", "T[*S]").output("y", "T[*S]").traits(pure);
};
inline constexpr auto binary = [](opsig::op_def& op) {
  op.type_var("T", floats | i64).input("a", "T[...]").input("b", "T[...]").output("y", "T[...]").traits(pure);
};
inline constexpr auto layer = [](auto& op) { op.type_var("T", floats).input("x", "T[M, K]").input("w", "T[K, N]"); };

constexpr void give_branch_result(opsig::rule_context& c) {
  c.set_result(0, opsig::join(c.region("yes").results[0], c.region("no").results[0]));
}

OPSIG_REG_OP(add, "t.add").with(binary).traits(commutative);
OPSIG_REG_OP(mul, "t.mul").with(binary).traits(commutative);
OPSIG_REG_OP(sub, "t.sub").with(binary);
OPSIG_REG_OP(div, "t.div").with(binary);
OPSIG_REG_OP(pow, "t.pow").with(binary);
OPSIG_REG_OP(neg, "t.neg").with(unary);
OPSIG_REG_OP(relu, "t.relu").with(unary);
OPSIG_REG_OP(sin, "t.sin").with(unary);
OPSIG_REG_OP(cos, "t.cos").with(unary);
OPSIG_REG_OP(copy, "t.copy").with(unary);
OPSIG_REG_OP(square, "t.square").with(unary);
OPSIG_REG_OP(sincos, "t.sincos").with(unary).output("c", "T[*S]");
OPSIG_REG_OP(roll, "t.roll").with(unary).required_attr<int>("by").attr("wrap", true);
OPSIG_REG_OP(scale, "t.scale").with(unary).attr("factor", 1.0).body("t.mul(x, T(factor))");
OPSIG_REG_OP(act, "t.act")
    .with(unary)
    .attr("kind", "relu", one_of("relu", "wave"))
    .body("use t  if(kind == 'relu', relu(x), add(sin(x), cos(x)))");
OPSIG_REG_OP(softmax_1, "t.softmax").with(unary).attr("axis", 1);
OPSIG_REG_OP(softmax_2, "t.softmax").extends<softmax_1>().since(2).attr("axis", -1);
OPSIG_REG_OP(softmax_3, "t.softmax").extends<softmax_2>().since(3).attr("stable", true);
OPSIG_REG_OP(matmul, "t.matmul").with(layer).output("y", "T[M, N]").traits(pure);
OPSIG_REG_OP(dense, "t.dense")
    .with(layer)
    .optional_input("bias", "T[N]")
    .attr("activation", "none", one_of("none", "relu"))
    .attr("precision", 0)
    .output("y", "T[M, N]")
    .traits(pure);
OPSIG_REG_OP(concat, "t.concat")
    .type_var("T")
    .variadic_input("parts", "T[each K, *B]", min_count(1))
    .output("y", "T[sum(K), *B]")
    .traits(pure);
OPSIG_REG_OP(flatten, "t.flatten").type_var("T").input("x", "T[*S]").output("y", "T[prod(S)]").traits(pure);
OPSIG_REG_OP(reshape, "t.reshape")
    .type_var("T")
    .input("x", "T[*S]")
    .required_attr<opsig::list<int>>("to")
    .where("prod(S) == prod(to)")
    .output("y", "T[*to]")
    .traits(pure);
OPSIG_REG_OP(zip, "t.zip").variadic_input("as", "f32").variadic_input("bs", "f32").output("y", "f32[]").traits(pure);
OPSIG_REG_OP(nonzero, "t.nonzero").input("x", "f32").output("y", "i64[?]").traits(pure);
OPSIG_REG_OP(branch, "t.if")
    .input("cond", "bool[]")
    .region("yes")
    .region("no")
    .output("y", "f32")
    .infer(give_branch_result)
    .traits(pure);
OPSIG_REG_OP(noise, "t.noise").input("x", "f32[*S]").output("y", "f32[*S]");
OPSIG_REG_OP(print, "t.print").input("x", "any");
OPSIG_COLLECT(ops);
}  // namespace t

namespace low {
using namespace opsig::dsl;

OPSIG_REG_OP(normalise, "low.normalise").with(t::unary).attr("axis", 0).attr("stable", true);
OPSIG_REG_OP(narrow_relu, "low.narrow_relu").input("x", "f16|bf16|f32[*S]").output("y", "f32[*S]").traits(pure);
OPSIG_REG_OP(small_relu, "low.small_relu").with(t::unary).where("len(S) <= 3");
OPSIG_REG_OP(zip, "low.zip").extends<t::zip>();
OPSIG_REG_OP(nonzero, "low.nonzero").extends<t::nonzero>();
OPSIG_REG_OP(branch, "low.if").extends<t::branch>();
OPSIG_REG_OP(gather, "low.gather").input("x", "f32").output("y", "f32[?]").traits(pure);
OPSIG_REG_OP(log, "low.log").input("x", "any").required_attr<int>("level");
OPSIG_COLLECT(ops);
}  // namespace low

inline constexpr opsig::registry<t::ops, low::ops> test_ops{};
