#include "rules.hpp"

#include "ops.hpp"

namespace {
using namespace opsig::dsl;
using opsig::replacement;
using opsig::rule_context;

namespace simple {

constexpr void is_wide(rule_context& c) {
  if (c.decide(c.bound_dim("N"), opsig::relation::greater, 100) != opsig::truth::yes)
    c.fail("it is not known to be wide");
}
constexpr opsig::attribute doubled(rule_context& c) { return 2 * c.attr("factor").as<double>(); }
constexpr void take_known_branch(replacement& r) {
  const opsig::dim condition = r.type_of(r.input("cond")).value(0);
  if (!condition.is_constant()) return r.refuse("the condition is not known");
  r.give(r.inline_region(condition == 0 ? 1 : 0));
}
// Not constexpr, so the search cannot run it while the program compiles.
void negate_constant(replacement& r) {
  const opsig::type& x = r.type_of(r.input("x"));
  if (x.rank() == 0) r.give(r.add_constant({x.with_float_values({-x.float_value(0)})}));
}

OPSIG_REWRITE(bias, "fuse.bias")
    .with(t::layer)
    .input("b", "T[N]")
    .use("t")
    .from("add(matmul(x, w), b)")
    .to("dense(x, w, b)");
OPSIG_REWRITE(activation, "fuse.relu")
    .with(t::layer)
    .optional_input("b", "T[N]")
    .use("t")
    .from("relu(copy?(dense(x, w, b, ...)))")
    .to(R"(dense(x, w, b, activation = "relu", ...))");
OPSIG_REWRITE(waves, "fuse.sincos")
    .input("x", "floats[*S]")
    .use("t")
    .from("s = sin(x); c = cos(x); return s, c")
    .to("sincos(x)");
OPSIG_REWRITE(squares, "simplify.square")
    .input("x", "floats[*S]")
    .use("t")
    .from("mul(x, x) | pow(x, const(2))")
    .to("square(x)");
OPSIG_REWRITE(plus_zero, "simplify.zero")
    .type_var("T", floats)
    .input("x", "T[*A]")
    .input("zero", "T[*B]")
    .from("zero = const(0)  t.add(x, zero)")
    .to("x")
    .where_it_holds();
OPSIG_REWRITE(times_constant, "simplify.scale")
    .input("x", "floats[*S]")
    .required_attr<double>("by")
    .from("t.div(x, const(by))")
    .where("by == 0.5")
    .to("t.scale(x, factor = 2.0)");
OPSIG_REWRITE(twice, "simplify.twice")
    .input("x", "floats[*S]")
    .attr("factor", 1.0)
    .compute("double", doubled)
    .from("y = t.scale(x, factor = factor)  t.add(y, y)")
    .to("t.scale(x, factor = double)");
OPSIG_REWRITE(rolls, "simplify.rolls")
    .input("x", "floats[*S]")
    .required_attr<int>("a")
    .required_attr<int>("b")
    .from("t.roll(t.roll(x, by = a), by = b)")
    .to("t.roll(x, by = a + b)")
    .allow_other_uses();
OPSIG_REWRITE(negations, "simplify.negations").input("x", "floats").from("t.neg(t.neg(x))").to("x");
OPSIG_REWRITE(concats, "simplify.concat")
    .variadic_input("before", "f32[each A]")
    .variadic_input("inner", "f32[each B]")
    .variadic_input("after", "f32[each C]")
    .from("t.concat(before, t.concat(inner), after)")
    .to("t.concat(before, inner, after)");
OPSIG_REWRITE(static_flatten, "simplify.flatten")
    .input("x", "f32[M, N]")
    .from("t.flatten(x)")
    .to("t.reshape(x, to = [M*N])");
OPSIG_REWRITE(same_shape, "simplify.reshape")
    .input("x", "f32[*S]")
    .output("y", "f32[*S]")
    .required_attr<opsig::list<int>>("sizes")
    .from("t.reshape(x, to = sizes)")
    .to("x")
    .example("x: f32[2, 3], sizes = [2, 3]");
OPSIG_REWRITE(wide_copy, "simplify.wide_copy").input("x", "f32[N]").verify(is_wide).from("t.copy(x)").to("x");
OPSIG_REWRITE(known_branch, "simplify.if").from<t::branch>().to(take_known_branch);
OPSIG_COLLECT_REWRITES(all);

}  // namespace simple

namespace lower {

OPSIG_REWRITE(softmax, "lower.softmax").input("x", "floats").from("t.softmax@1..(x, ...)").to("low.normalise(x, ...)");
OPSIG_REWRITE(zip, "lower.zip").from<t::zip>().to("low.zip([bs], [as])");
OPSIG_REWRITE(nonzero, "lower.nonzero").from<t::nonzero>().to("low.nonzero(x)");
OPSIG_REWRITE(branch, "lower.if").from<t::branch>().to("low.if(cond, ...)");
OPSIG_REWRITE(print, "lower.print").from<t::print>().to("low.log(x, level = 2)");
OPSIG_REWRITE(sincos, "lower.sincos").from<t::sincos>().to("return t.sin(x), t.cos(x)");
OPSIG_REWRITE(copy, "lower.copy").from<t::copy>().to("t.softmax@2..(x, axis = 0)");
OPSIG_COLLECT_REWRITES(all);

}  // namespace lower

namespace back_and_forth {

OPSIG_REWRITE(there, "there").input("x", "f32").from("t.sin(x)").to("t.cos(x)");
OPSIG_REWRITE(aside, "aside").input("x", "f32").from("t.relu(x)").to("low.small_relu(x)");
OPSIG_REWRITE(back, "back").input("x", "f32").from("t.cos(x)").to("t.sin(x)");
OPSIG_COLLECT_REWRITES(all);

}  // namespace back_and_forth

namespace waiving {

OPSIG_REWRITE(quiet, "quiet").input("x", "f32").from("t.noise(x)").to("x").assume_pure();
OPSIG_REWRITE(vague, "vague").input("x", "f32[N]").from("t.flatten(x)").to("low.gather(x)").allow_vaguer_types();
OPSIG_REWRITE(exact, "exact").input("x", "f32[N]").from("t.copy(x)").to("low.gather(x)");
OPSIG_REWRITE(parts, "parts").from<t::dense>().to("p = t.matmul(x, w)  return if(bias, t.add(p, bias), p)");
OPSIG_COLLECT_REWRITES(all);

}  // namespace waiving

constexpr opsig::rewriter<test_ops, simple::all, opsig::fold<t::neg, simple::negate_constant>> simplify{};
using bodies = opsig::rewriter<test_ops, opsig::expand<t::scale>, opsig::expand<t::act>>;
constexpr opsig::rewriter<test_ops, lower::all, bodies, opsig::expand<t::square, "t.mul(x, x)">, lower::zip>
    lower_all{};

static_assert(lower_all.size() == 10, "an entry that is listed twice counts once");
static_assert(simplify.verdict("fuse.bias").outcome == opsig::proof::proved);

}  // namespace

opsig::registry_view all_ops() { return test_ops; }
opsig::rewriter_view simplifier() { return simplify; }
opsig::rewriter_view lowering() { return lower_all; }
opsig::rewriter_view trusting() { return opsig::rewriter<test_ops, opsig::without_search, waiving::all>(); }
opsig::rewriter_view seesaw() { return opsig::rewriter<test_ops, back_and_forth::all>(); }
