#include <opsig/opsig.hpp>
#include <opsig/text.hpp>
#include <string>

#include "ops.hpp"
#include "rules.hpp"
#include "support/test.hpp"

namespace {
using namespace opsig::dsl;

std::string shown(const auto& printable) { return std::string(opsig::to_text(printable).view()); }

opsig::program read(const std::string& parameters, const std::string& body) {
  opsig::parsed_program parsed =
      opsig::parse_program("use t\nfunc f(" + parameters + ") {\n" + body + "\n}", all_ops());
  INFO(shown(parsed.report));
  REQUIRE(parsed.report);
  return std::move(parsed.program);
}

// The statements of the function, on one line. They must also read back as a valid program.
std::string body_of(const opsig::program& program) {
  const std::string whole(opsig::print_program(program));
  CHECK(opsig::check_program(whole, all_ops()));
  std::string line;
  for (size_t at = whole.find("{\n") + 2; whole.find("}\n", at) != at || whole[at - 1] != '\n';) {
    const size_t start = whole.find_first_not_of(' ', at);
    at = whole.find('\n', start) + 1;
    line += (line.empty() ? "" : "; ") + whole.substr(start, at - 1 - start);
  }
  return line;
}

std::string after(const opsig::rewriter_view& rules, const std::string& parameters, const std::string& body,
                  const opsig::rewrite_options& options = {}) {
  opsig::program program = read(parameters, body);
  const opsig::rewrite_report report = rules.apply(program, options);
  return report ? body_of(program) : shown(report.error());
}
std::string simplified(const std::string& parameters, const std::string& body,
                       const opsig::rewrite_options& options = {}) {
  return after(simplifier(), parameters, body, options);
}
std::string lowered(const std::string& parameters, const std::string& body,
                    const opsig::rewrite_options& options = {}) {
  return after(lowering(), parameters, body, options);
}
bool stays(const std::string& parameters, const std::string& body) {
  return simplified(parameters, body) == body_of(read(parameters, body));
}

// At the call that gives `y`.
std::string why_not(std::string_view rule, const std::string& parameters, const std::string& body) {
  const opsig::program program = read(parameters, body);
  opsig::value_id y;
  for (const opsig::value_id next : program.values())
    if (program.name_of(next) == "y") y = next;
  return shown(simplifier().why_not(rule, program, y));
}

constexpr auto layer = "x: f32[B, 8], w: f32[8, 4], b: f32[4]";

OPSIG_REG_OP(spread, "wide.spread").input("x", "f32[N]").output("y", "f32[M, N]", from_caller).traits(pure);
OPSIG_REG_OP(halves, "wide.halves")
    .input("x", "f32[*S]")
    .output("same", "f32[*S]")
    .output("y", "f32", from_caller)
    .traits(pure);

inline constexpr auto row_and_matrix = [](opsig::rewrite_def& rule) {
  rule.input("x", "f32[M, N]").input("row", "f32[N]").from("t.sub(x, row)");
};
OPSIG_REWRITE(spread_row, "text").with(row_and_matrix).to("rows: f32[M, N] = wide.spread(row)  t.sub(x, rows)");
OPSIG_REWRITE(second_only, "second").with(row_and_matrix).to("a, b: f32[M, N] = wide.halves(x)  t.mul(a, b)");
OPSIG_REWRITE(spread_by_function, "function").with(row_and_matrix).to([](opsig::replacement& right) {
  const opsig::type wanted = right.type_of(right.input("x"));
  const opsig::value_id rows = right.add_call("wide.spread", {right.input("row")}, {}, {wanted})[0];
  right.give(right.add_call("t.sub", {right.input("x"), rows}));
});
inline constexpr opsig::registry<t::sub, t::mul, spread, halves> wide_ops{};

template <class Rewrite>
std::string widened() {
  constexpr opsig::rewriter<wide_ops, Rewrite> rules{};
  opsig::parsed_program parsed =
      opsig::parse_program("func f(x: f32[B, 4], r: f32[4]) { return t.sub(x, r) }", wide_ops);
  CHECK(rules.verdict(0).outcome == opsig::proof::proved);
  CHECK(rules.apply(parsed.program).times() == 1);
  return shown(opsig::print_program(parsed.program).view());
}

TEST_CASE("the right side declares the results that only a caller knows") {
  CHECK_THAT(widened<spread_row>(), ContainsSubstring(": f32[B, 4] = wide.spread(r)"));
  CHECK_THAT(widened<spread_by_function>(), ContainsSubstring(": f32[B, 4] = wide.spread(r)"));
  CHECK_THAT(widened<second_only>(), ContainsSubstring(": f32[B, 4] = wide.halves(x)"));
}

}  // namespace

TEST_CASE("a fusion keeps the name of its result, and takes operands in either order") {
  CHECK(simplified(layer, "y = add(matmul(x, w), b); return y") == "y = dense(x, w, b); return y");
  CHECK(simplified(layer, "y = add(b, matmul(x, w)); return y") == "y = dense(x, w, b); return y");
  CHECK(stays("x: f32[2], z: f32[2]", "y = div(const(f32[]{0.5}), x); return y"));
}

TEST_CASE("any other use of an inner result blocks a fusion") {
  CHECK(stays(layer, "p = matmul(x, w); y = add(p, b); return y, p"));
  CHECK(stays(layer, "p = matmul(x, w); y = add(p, b); print(p); return y"));
  CHECK(stays(layer + std::string(", c: bool[]"),
              "p = matmul(x, w); y = add(p, b); z = t.if(c) { return p } { return y }; return z"));
  CHECK(simplified("x: f32[2]", "a = roll(x, by = 1); y = roll(a, by = 2); return a, y") ==
        "a = roll(x, by = 1); y = roll(x, by = 3); return a, y");
}

TEST_CASE("the real types decide") {
  CHECK(stays("x: f32[B, 8], w: f32[8, 4], b: f32[1]", "return add(matmul(x, w), b)"));
  CHECK(stays("x: f32[B, 8], w: f32[8, N], b: f32[P]", "return add(matmul(x, w), b)"));
  CHECK(stays("x: f32[B, 8], w: f32[8, ?], b: f32[?]", "return add(matmul(x, w), b)"));
  CHECK(stays("x: f32[B, 8], w: f32[8, 4], b: f32[*]", "return add(matmul(x, w), b)"));
  CHECK(simplified("x: f32[?, K], w: f32[8, 4], b: f32[4]", "return add(matmul(x, w), b)") == "return dense(x, w, b)");
  CHECK(simplified("x: f32[*]", "return neg(neg(x))") == "return x");
}

TEST_CASE("facts that are stated, or that another call requires, let a rewrite apply") {
  const std::string open = "x: f32[B, 8], w: f32[8, N], b: f32[P], v: f32[N, 2]";
  opsig::rewrite_options options;
  REQUIRE(options.known.assume("N == P"));
  CHECK(simplified(open, "return add(matmul(x, w), b)", options) == "return dense(x, w, b)");
  CHECK(simplified(open + ", u: f32[1, P]", "print(matmul(u, v)); return add(matmul(x, w), b)") ==
        "print(matmul(u, v)); return dense(x, w, b)");

  CHECK(stays("x: f32[N]", "return copy(x)"));
  REQUIRE(options.known.assume("N >= 512"));
  CHECK(simplified("x: f32[N]", "return copy(x)", options) == "return x");
}

TEST_CASE("the facts of the entry function say nothing of another function's symbols") {
  opsig::parsed_program parsed = opsig::parse_program(
      "func g(x: f32[N]) { return t.copy(x) }\nfunc main(x: f32[N]) { return t.copy(x) }", all_ops());
  opsig::rewrite_options options;
  REQUIRE(options.known.assume("N >= 512"));
  CHECK(simplifier().apply(parsed.program, options).times() == 1);
  CHECK(opsig::print_program(parsed.program) ==
        "func g(x: f32[N]) {\n  return t.copy(x)\n}\n\nfunc main(x: f32[N]) {\n  return x\n}\n");
}

TEST_CASE("a conditional rewrite applies only where the types are provably the same") {
  CHECK(simplified("x: f32[N, 3]", "return add(x, const(f32[3]{0, 0, 0}))") == "return x");
  CHECK(simplified("x: f32[?]", "return add(const(f32[]{0}), x)") == "return x");
  CHECK(stays("x: f32[3]", "return add(x, const(f32[1, 1]{0}))"));
  CHECK(stays("x: f32[N]", "return add(x, const(f32[2]{0, 0}))"));
  CHECK(stays("x: f32[?]", "return add(x, const(f32[2]{0, 0}))"));
  CHECK(stays("x: f32[2]", "return add(x, const(f32[2]{0, 1}))"));
}

TEST_CASE("attributes are bound, computed, carried over, or else at their defaults") {
  CHECK(simplified("x: f32[2]", "return roll(roll(roll(x, by = 1), by = 2, wrap = true), by = -5)") ==
        "return roll(x, by = -2)");
  CHECK(stays("x: f32[2]", "return roll(roll(x, by = 1, wrap = false), by = 2)"));
  CHECK(simplified("x: f32[2]", "s = scale(x, factor = 1.5); return add(s, s)") == "return scale(x, factor = 3.0)");
  CHECK(simplified(layer, "return relu(dense(x, w, precision = 2))") ==
        R"(return dense(x, w, activation = "relu", precision = 2))");
  CHECK(simplified("x: f32[2, 3]", "return flatten(x)") == "return reshape(x, to = [6])");
  CHECK(stays("x: f32[N, 3]", "return flatten(x)"));
}

TEST_CASE("alternatives, optional calls, constants and lists need no second rule") {
  CHECK(simplified("x: f16[2]", "return mul(x, x), pow(x, const(f16[]{2}))") == "return square(x), square(x)");
  CHECK(stays("x: f32[2], z: f32[2]", "return mul(x, z), pow(x, const(f32[]{3})), pow(x, const(f32[1, 1]{2}))"));
  CHECK(simplified(layer, "return relu(copy(dense(x, w, b)))") == R"(return dense(x, w, b, activation = "relu"))");
  CHECK(simplified("x: f32[2]", "return div(x, const(f32[]{0.5}))") == "return scale(x, factor = 2.0)");
  CHECK(stays("x: f32[2]", "return div(x, const(f32[]{0.25}))"));
  CHECK(simplified("a: f32[1], b: f32[N]", "return concat(a, concat(b, a), b, concat(concat(a), b))") ==
        "return concat(a, b, a, b, a, b)");
}

TEST_CASE("an output is a pattern for a result of the left side") {
  CHECK(simplified("x: f32[2, 3]", "return reshape(x, to = [2, 3])") == "return x");
  CHECK(stays("x: f32[2, 3]", "return reshape(x, to = [3, 2])"));
}

TEST_CASE("several calls become one with several results, in front of the first") {
  CHECK(simplified("x: f32[2]", "c = cos(x); print(c); s = sin(x); return s") ==
        "s, c = sincos(x); print(c); return s");
  CHECK(stays("x: f32[2], z: f32[2]", "return sin(x), cos(z)"));
  CHECK(lowered("x: f32[2]", "s, c = sincos(x); return c, s") == "s = sin(x); c = cos(x); return c, s");
}

TEST_CASE("rewrites reach into regions, but match within one block") {
  CHECK(simplified("x: f32[2], c: bool[]", "n = neg(x); return t.if(c) { return neg(neg(x)) } { return neg(n) }") ==
        "n = neg(x); %0 = if(c) yes {; return x; } no {; return neg(n); }; return %0");
}

TEST_CASE("a function builds the replacement, or folds constants") {
  CHECK(simplified("x: f32[2]",
                   "n = neg(x); y = t.if(const(false)) { return x } { n = neg(n); return sin(n) }; return y") ==
        "return sin(x)");
  CHECK(simplified("x: f32[2]", "y = neg(const(f16[]{0.5})); return y") == "y = const(f16[]{-0.5}); return y");
}

TEST_CASE("a body depends on attributes, and can come from outside") {
  CHECK(lowered("x: f32[2]", "return act(x)") == "return relu(x)");
  CHECK(lowered("x: f32[2]", R"(return act(x, kind = "wave"))") == "return add(sin(x), cos(x))");
  CHECK(lowered("x: f16[2]", "y = scale(x, factor = 0.1); return y") ==
        "y = mul(x, const(f16[]{0.0999755859375})); return y");
  CHECK(lowered("x: f32[2]", "return square(x)") == "return mul(x, x)");
  CHECK(all_ops().find("t.scale")->body() == "t.mul(x, T(factor))");
}

TEST_CASE("a lowering takes versions, groups, regions, effects and unknown sizes") {
  CHECK(lowered("x: f32[2, 3]", "return softmax@1(x), softmax@2(x), softmax(x, axis = 0, stable = false)") ==
        "return low.normalise(x, axis = 1), low.normalise(x, axis = -1), low.normalise(x, stable = false)");
  CHECK(lowered("a: f32[1], b: f32[2]", "return t.zip([a], [b, b])") == "return low.zip([b, b], [a])");
  CHECK(lowered("x: f32[2]", "print(x); return t.nonzero(x)") == "low.log(x, level = 2); return low.nonzero(x)");
  CHECK(lowered("x: f32[2], c: bool[]", "return t.if(c) { return square(x) } { return x }") ==
        "%0 = low.if(c) yes {; return mul(x, x); } no {; return x; }; return %0");
}

TEST_CASE("a new call has the version that the graph has") {
  const auto at = [](int version) {
    return lowered("x: f32[2]", "return copy(x)", {.versions = {{"t", version}}, .only = {"lower.copy"}});
  };
  CHECK(at(1) == "return copy(x)");
  CHECK(at(2) == "return softmax@2(x, axis = 0)");
  CHECK(at(9) == "return softmax(x, axis = 0)");
}

TEST_CASE("dead and repeated nodes go only on request, and never if they have effects") {
  const std::string body =
      "dead = relu(relu(x)); n = noise(x); a = add(x, z); b = add(z, x); "
      "return sub(a, b), noise(x), roll(x, by = 1), roll(x, by = 1, wrap = true)";
  CHECK(stays("x: f32[2], z: f32[2]", body));
  CHECK(simplified("x: f32[2], z: f32[2]", body, {.remove_dead_nodes = true, .merge_equal_nodes = true}) ==
        "n = noise(x); a = add(x, z); %0 = sub(a, a); %1 = noise(x); %2 = roll(x, by = 1); return %0, %1, %2, %2");
}

TEST_CASE("what a file computes outside functions is kept, with its comments") {
  opsig::parsed_program parsed = opsig::parse_program(
      "extern x: f32[2]\n# twice\nn = t.neg(x)\n\ny = t.relu(t.neg(n))  # the result\n", all_ops());
  CHECK(simplifier().apply(parsed.program, {.remove_dead_nodes = true}).times() == 1);
  CHECK(opsig::print_program(parsed.program) == "extern x: f32[2]\n# twice\n\ny = t.relu(x)  # the result\n");
}

TEST_CASE("the report counts what fired, and rules can be chosen by prefix") {
  const std::string body = "return relu(add(matmul(neg(neg(x)), w), b)), neg(neg(b))";
  opsig::program program = read(layer, body);
  const opsig::rewrite_report report = simplifier().apply(program);
  CHECK(shown(report) == "fuse.bias: 1\nfuse.relu: 1\nsimplify.negations: 2\n");
  CHECK(report.times("fuse") == 2);
  CHECK(simplified(layer, body, {.only = {"fuse"}, .skip = {"fuse.relu"}}) ==
        "return relu(dense(neg(neg(x)), w, b)), neg(neg(b))");
  CHECK_THAT(simplified(layer, body, {.skip = {"fuse.bais"}}),
             ContainsSubstring("there is no rewrite 'fuse.bais'; did you mean 'fuse.bias'?"));
}

TEST_CASE("a budget stops rules that undo each other, and leaves the program as it was") {
  opsig::program program = read("x: f32[2]", "return sin(relu(x))");
  const opsig::rewrite_report report = seesaw().apply(program);
  REQUIRE(!report);
  CHECK_THAT(shown(report.error().message()), EndsWith("is spent, so these may undo each other: there, back"));
  CHECK(body_of(program) == "return sin(relu(x))");
}

TEST_CASE("an invalid program is refused") {
  opsig::parsed_program parsed = opsig::parse_program("extern x: f32[2]\ny = t.neg(t.neg(t.matmul(x, x)))", all_ops());
  CHECK(simplifier().apply(parsed.program).error().code() == opsig::errc::rank_mismatch);
}

TEST_CASE("it says why a rule does not match") {
  CHECK(why_not("fuse.bias", layer, "product = matmul(x, w)\ny = add(product, b)\nprint(product)") ==
        "fuse.bias: `product` has another use, at line 5");
  CHECK(why_not("fuse.bias", layer, "p = dense(x, w)\ny = add(p, b)") == "fuse.bias: `p` does not come from t.matmul");
  CHECK(why_not("fuse.bias", layer, "y = add(matmul(x, w), b)") == "fuse.bias: it applies here");
  CHECK_THAT(why_not("fuse.bias", "x: f32[B, 8], w: f32[8, 4], b: f32[1]", "y = add(matmul(x, w), b)"),
             StartsWith("fuse.bias: input 'b': expected T[N], found f32[1]"));
  CHECK(why_not("fuse.bias", "x: f32[B, 8], w: f32[8, N], b: f32[P]", "y = add(matmul(x, w), b)") ==
        "fuse.bias: it would need N == P, which is not known");
  CHECK(why_not("simplify.rolls", "x: f32[2]", "y = roll(roll(x, by = 1, wrap = false), by = 2)") ==
        "simplify.rolls: t.roll has wrap = false, which is not its default");
  CHECK(why_not("simplify.zero", "x: f32[3]", "y = add(x, const(f32[1, 1]{0}))") ==
        "simplify.zero: .from gives f32[1, 3] and .to gives f32[3]");
  CHECK(why_not("simplify.flatten", "x: f32[N, 3]", "y = flatten(x)") ==
        "simplify.flatten: it needs a number for [M*N], which is [3*N]");
  CHECK(why_not("simplify.wide_copy", "x: f32[2]", "y = copy(x)") == "simplify.wide_copy: it is not known to be wide");
}

TEST_CASE("each rule has a verdict, and the deep search agrees") {
  CHECK(shown(simplifier().verdict("simplify.scale")) == "simplify.scale: proved up to rank 3, on 4 instances");
  CHECK(shown(simplifier().verdict("simplify.zero")) == "simplify.zero: holds for some types; each match is checked");
  CHECK(shown(lowering().verdict("lower.nonzero")) == "lower.nonzero: open after 3 instances; each match is checked");
  CHECK(shown(lowering().verdict("lower.if")) ==
        "lower.if: open, as the search has not tried it; each match is checked");
  CHECK(shown(simplifier().verdict("simplify.wide_copy")) ==
        "simplify.wide_copy: untested, as no valid instance was found; give one with .example");
  for (const opsig::rewriter_view& rules : {simplifier(), lowering()}) {
    const std::vector<opsig::rewrite_verdict> deep = rules.search({.instances = 100, .max_run = 5});
    for (size_t i = 0; i != rules.size(); ++i) CHECK(deep[i].outcome == rules.verdict(i).outcome);
  }
  CHECK(shown(simplifier().search({.instances = 100, .max_run = 5})[2]) ==
        "fuse.sincos: proved up to rank 5, on 100 instances");
}

TEST_CASE("the deep search finds what needs a higher rank") {
  CHECK(seesaw().verdict("aside").outcome == opsig::proof::proved);
  const opsig::rewrite_verdict deep = seesaw().search({.max_run = 5})[1];
  CHECK(!deep);
  CHECK_THAT(shown(deep), StartsWith("aside: it is wrong for x: f32[2, 2, 2, 2"));
}

TEST_CASE("a lowering lists the ops that it leaves uncovered") {
  CHECK_THAT(shown(lowering().covers("t").error().message()),
             StartsWith("no rewrite covers 16 ops under 't': t.add, t.mul, t.sub, t.div"));
  CHECK_THAT(shown(lowering().covers("t").error().message()), !ContainsSubstring("softmax"));
}

TEST_CASE("a rule can waive the checks of purity and of precision") {
  CHECK(after(trusting(), "x: f32[3]", "y = neg(noise(x))\nreturn y") == "y = neg(x); return y");
  CHECK_THAT(after(trusting(), "x: f32[3]", "y = flatten(x)\nreturn y"), ContainsSubstring("low.gather(x)"));
  CHECK(after(trusting(), "x: f32[3]", "y = copy(x)\nreturn y") == "y = copy(x); return y");
  CHECK(trusting().verdict("quiet").outcome == opsig::proof::open);
}

TEST_CASE("a right side can ask whether an optional input is there") {
  const std::string parameters = "x: f32[2, 3], w: f32[3, 4], b: f32[4]";
  CHECK(after(trusting(), parameters, "y = dense(x, w)\nreturn y") == "y = matmul(x, w); return y");
  CHECK_THAT(after(trusting(), parameters, "y = dense(x, w, b)\nreturn y"), ContainsSubstring("y = add("));
}
