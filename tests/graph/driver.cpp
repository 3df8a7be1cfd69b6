#include <array>

#include "net.hpp"
#include "support/test.hpp"

using namespace opsig::literals;
using net::block;
using net::value;

namespace {

std::string shown(const auto& printable) { return std::string(opsig::to_text(printable).view()); }
std::string checked(const block& graph) { return shown(opsig::infer_graph(graph.nodes)); }

// x times a matrix with that many rows.
value project(block& in, const std::string& name, value x, const std::string& rows) {
  return in.add(name, "t.matmul", {x, in.make("f32[" + rows + ", 64]")});
}

}  // namespace

TEST_CASE("a contradiction names both nodes, and other errors are still found") {
  block g;
  value x = g.argument("f32[B, K]");
  value a = project(g, "a", x, "64");
  value b = project(g, "b", g.add("copy", "t.same", {x, x}), "32");
  g.add("after", "t.same", {a, b});
  g.add("other", "t.up", {x});
  const auto report = opsig::infer_graph(g.nodes);
  REQUIRE(report.errors.size() == 2);
  CHECK(shown(report.errors[0]) == "node 'b': t.matmul: it needs K == 32, but node 'a' needs K == 64");
  CHECK(report.errors[0].node == &g.nodes[2]);
  CHECK(report.errors[1].error.code() == opsig::errc::rank_mismatch);
  CHECK(shown(*b) == "?");
}

TEST_CASE("the requirements are short, and name their nodes") {
  block g;
  std::vector<value> levels{g.argument("f32[H]")};
  for (int i = 0; i != 5; ++i) levels.push_back(g.add("down", "t.down", {levels.back()}));
  value y = levels.back();
  for (size_t i = 5; i != 0; --i)
    y = g.add("up" + std::to_string(i), "t.same", {g.add("", "t.up", {y}), levels[i - 1]});
  const auto report = opsig::infer_graph(g.nodes);
  CHECK(shown(report) == "requires H % 32 == 0, needed by node 'up1'\n");
  CHECK(report.requirements.at(0).node == &g.nodes.back());
  CHECK(shown(*y) == "f32[H]");
  CHECK(shown(*g.nodes[5].results[0]) == "f32[H / 16]");

  opsig::facts known;
  REQUIRE(known.assume("H % 64 == 0"));
  CHECK(shown(opsig::infer_graph(g.nodes, known)).empty());
  known = {};
  REQUIRE(known.assume("H == 48", "the user"));
  CHECK_THAT(shown(opsig::infer_graph(g.nodes, known, {.afresh = true})),
             ContainsSubstring("but the user says H == 48"));
}

TEST_CASE("a repeated call has its own fresh symbols, and its own node") {
  block g;
  value x = g.argument("f32[N]");
  value kept = g.add("", "t.filter", {x});
  value kept_again = g.add("", "t.filter", {x});
  value two = g.add("ab", "t.spell", {});
  value three = g.add("abc", "t.spell", {});
  CHECK(checked(g).empty());
  CHECK(*kept != *kept_again);
  CHECK(shown(*two) == "f32[2]");
  CHECK(shown(*three) == "f32[3]");
}

TEST_CASE("a repeated call has all its results, however many calls came between") {
  constexpr size_t sizes = 5000;  // more than the driver remembers at once
  const auto dims_of = [](size_t size) {
    const std::string too_long_to_be_inline = ", 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14";
    return std::to_string(size) + (size % 100 == 0 ? too_long_to_be_inline : "");
  };
  block g;
  std::vector<std::string> operand_dims;
  for (size_t size = 0; size != sizes; ++size) {
    for (const size_t used : {size, size / 2, size}) {
      operand_dims.push_back(dims_of(used));
      g.add("", "t.grow", {g.make("f32[" + operand_dims.back() + "]")});
      g.nodes.back().results.push_back(g.make("?"));
    }
  }
  REQUIRE(checked(g).empty());
  for (size_t i = 0; i != g.nodes.size(); ++i) {
    REQUIRE(shown(*g.nodes[i].results[0]) == "f32[2, " + operand_dims[i] + "]");
    REQUIRE(shown(*g.nodes[i].results[1]) == "f32[" + operand_dims[i] + ", 3]");
  }
}

TEST_CASE("a call that a branch repeats is required again after it") {
  block g;
  block yes;
  block no;
  value x = g.argument("f32[B, K]");
  yes.yields = {project(yes, "inside", x, "64")};
  no.yields = {project(no, "inside", x, "64")};
  g.add("", "t.if", {g.argument("bool[]")}, {&yes, &no});
  project(g, "after", x, "64");
  CHECK(checked(g) == "requires K == 64, needed by node 'after'\n");
}

TEST_CASE("declared types are checked and refined, unless the graph is inferred afresh") {
  block g;
  value x = g.argument("f32[N]");
  value y = g.add("y", "t.up", {x});
  *y = "f32[8]"_t;
  CHECK(checked(g) == "requires N == 4, needed by node 'y'\n");
  *x = "f32[5]"_t;
  CHECK_THAT(checked(g), ContainsSubstring("the declared type contradicts the inferred one"));
  CHECK(opsig::infer_graph(g.nodes, {.afresh = true}));
  CHECK(shown(*y) == "f32[10]");
}

TEST_CASE("an unknown size equals itself, also when the graph is inferred again") {
  block g;
  value x = g.argument("f32[?]");
  value kept = g.add("kept", "t.filter", {x});
  value both = g.add("both", "t.concat", {kept, x});
  opsig::facts known;
  CHECK(shown(opsig::infer_graph(g.nodes, known)).empty());
  CHECK(shown(*both) == "f32[_u1 + _u2]");
  CHECK(known.decide("_u2 <= _u1") == opsig::truth::yes);
  CHECK(checked(g).empty());
  CHECK(shown(*both) == "f32[_u1 + _u3]");
}

TEST_CASE("facts stay in the branch that learnt them") {
  block g;
  block yes;
  block no;
  value cond = g.argument("bool[]");
  value x = g.argument("f32[B, K]");
  yes.yields = {project(yes, "wide", x, "64")};
  no.yields = {project(no, "narrow", x, "32")};
  value y = g.add("if", "t.if", {cond}, {&yes, &no});
  CHECK(checked(g).empty());
  CHECK(shown(*y) == "f32[B, 64]");

  *cond = "bool[]{1}"_t;
  CHECK(checked(g) ==
        "warning: node 'narrow': t.matmul: it needs K == 32, but node 'wide' needs K == 64\n"
        "requires K == 64, needed by node 'wide'\n");
}

TEST_CASE("a size that a region made up does not leave it") {
  block g;
  block yes;
  block no;
  value x = g.argument("f32[N]");
  yes.yields = {yes.add("", "t.filter", {x})};
  no.yields = {x};
  value y = g.add("if", "t.if", {g.argument("bool[]")}, {&yes, &no});
  opsig::facts known;
  CHECK(opsig::infer_graph(g.nodes, known));
  CHECK(shown(*yes.yields[0]) == "f32[_u1]");
  CHECK(shown(*y) == "f32[_u2]");
  CHECK(known.decide("_u1 <= N") == opsig::truth::maybe);
}

TEST_CASE("a loop runs to a fixed point") {
  block g;
  block body;
  value x = g.argument("f32[N]");
  SECTION("a size that grows is unknown, and fresh each time round") {
    body.yields = {body.add("grow", "t.concat", {body.argument(), x})};
    value y = g.add("loop", "t.loop", {g.argument("f32[0]")}, {&body});
    CHECK(checked(g).empty());
    CHECK(shown(*body.yields[0]) == "f32[N + _u1]");
    CHECK(shown(*y) == "f32[_u2]");
  }
  SECTION("a size that the body keeps stays, and what the body needs stays inside") {
    body.yields = {project(body, "step", body.argument(), "64")};
    value y = g.add("loop", "t.loop", {g.argument("f32[B, K]")}, {&body});
    CHECK(checked(g).empty());
    CHECK(shown(*y) == "f32[B, K]");
  }
  SECTION("a declared argument holds for every iteration") {
    body.yields = {body.add("grow", "t.up", {body.argument("f32[3]")})};
    g.add("loop", "t.loop", {g.argument("f32[3]")}, {&body});
    CHECK(checked(g) ==
          "error: node 'loop': t.loop: expected f32[3], found f32[6]; this is argument 0 in the next iteration\n");
  }
  SECTION("the body must take what it is passed") {
    g.add("loop", "t.loop", {x}, {&body});
    CHECK(checked(g) == "error: node 'loop': t.loop: expected a region with 1 argument, found 0\n");
  }
}

TEST_CASE("each call of a function meets what its body requires") {
  block g;
  block f;
  f.yields = {project(f, "inner", f.argument("f32[N, K]"), "64")};
  g.add("f", "t.define", {}, {&f});
  CHECK(checked(g).empty());

  value first = g.call("first", f, {g.argument("f32[K, N]")});
  value second = g.call("second", f, {g.argument("f32[7, 64]")});
  CHECK(checked(g) == "requires N == 64, needed by node 'inner', called by node 'first'\n");
  CHECK(shown(*first) == "f32[K, 64]");
  CHECK(shown(*second) == "f32[7, 64]");
  CHECK(shown(*f.yields[0]) == "f32[N, 64]");

  g.call("third", f, {g.argument("f32[7, 32]")});
  g.call("fourth", f, {g.argument("f32[7]")});
  g.call("fifth", f, {});
  const auto report = opsig::infer_graph(g.nodes);
  REQUIRE(report.errors.size() == 3);
  CHECK_THAT(shown(report.errors[0]), StartsWith("node 'inner', called by node 'third': t.matmul"));
  CHECK(shown(report.errors[1]) == "node 'fourth': expected f32[?, ?], found f32[7]; this is argument 0");
  CHECK(shown(report.errors[2]) == "node 'fifth': expected 1 operand, found 0");
}

TEST_CASE("recursion ends, and so does a chain of calls that is too deep") {
  block g;
  block f;
  f.yields = {f.add("up", "t.up", {f.call("again", f, {f.argument("f32[N]")})})};
  value y = g.call("call", f, {g.argument("f32[3]")});
  CHECK(checked(g).empty());
  CHECK(shown(*y) == "f32[_u1]");

  std::deque<block> chain(100);
  chain[0].yields = {chain[0].argument()};
  for (size_t i = 1; i != chain.size(); ++i)
    chain[i].yields = {chain[i].call("call", chain[i - 1], {chain[i].argument()})};
  g.call("deep", chain.back(), {y});
  CHECK_THAT(checked(g), ContainsSubstring("regions and calls nest more than 64 deep"));
}

TEST_CASE("what one block of a control-flow graph learns does not reach another") {
  block g;
  block header;
  const auto jump = [&](value passed) {
    g.add("jump", "t.jump", {passed});
    g.nodes.back().successors = {&header};
  };
  value x = g.argument("f32[B, K]");
  value state = header.argument("f32[?]");
  jump(g.argument("f32[1]"));
  project(g, "wide", x, "64");
  jump(g.add("grow", "t.concat", {state, g.argument("f32[1]")}));
  project(g, "narrow", x, "32");
  jump(state);
  CHECK(checked(g).empty());
}

TEST_CASE("an unknown op is an error that hides no other") {
  block g;
  g.add("up", "t.up", {g.add("what", "t.nothing", {}), g.argument()});
  const auto report = opsig::infer_graph(g.nodes);
  REQUIRE(report.errors.size() == 2);
  CHECK(report.errors[0].error.code() == opsig::errc::unknown_op);
  CHECK(report.errors[1].error.code() == opsig::errc::operand_count);
}

namespace {
struct plain_node {
  opsig::op_view op;
  std::array<opsig::type*, 2> operands;
  std::array<opsig::type*, 1> results;
};
}  // namespace

template <>
struct opsig::adapter<plain_node> {
  using value = type*;
  static constexpr op_view op(const plain_node& n) { return n.op; }
  static constexpr const auto& operands(const plain_node& n) { return n.operands; }
  static constexpr const auto& results(const plain_node& n) { return n.results; }
  static constexpr array_view<named_attr> attrs(const plain_node& /*n*/) { return {}; }
  static constexpr const type& type_of(value v) { return *v; }
  static constexpr void set_type(value v, const type& t) { *v = t; }
};

namespace {
constexpr bool names_both_steps() {
  opsig::type x = "f32[B, K]"_t;
  opsig::type wide = "f32[64, 2]"_t;
  opsig::type narrow = "f32[32, 2]"_t;
  opsig::type a;
  opsig::type b;
  const opsig::op_view matmul = *net::ops.find("t.matmul");
  const plain_node nodes[] = {{matmul, {&x, &wide}, {&a}}, {matmul, {&x, &narrow}, {&b}}};
  const auto report = opsig::infer_graph(nodes);
  return a == "f32[B, 2]"_t &&
         opsig::to_text(report.errors.at(0)) ==
             "the t.matmul at step 2: t.matmul: it needs K == 32, but the t.matmul at step 1 needs K == 64";
}
}  // namespace

TEST_CASE("a graph without names or regions is inferred in a constant expression") {
  OPSIG_CHECK_BOTH(names_both_steps());
}
