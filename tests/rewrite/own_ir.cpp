// An IR in which each block owns its nodes, and a region is a block. It has no constants.
#include <list>
#include <map>
#include <opsig/graph.hpp>
#include <opsig/ir.hpp>
#include <string>

#include "rules.hpp"
#include "support/test.hpp"

namespace owning {

struct block;
struct value {
  opsig::type type;
  std::string name;
};
struct node {
  opsig::op_view op;
  std::vector<value*> operands;
  std::vector<value*> results;
  std::map<std::string, opsig::attribute> attrs;
  std::vector<block*> regions;
  opsig::location where;
  std::list<value> storage;
};
struct block {
  std::list<node> nodes;
  std::list<value> inputs;
  std::vector<value*> outputs;
};

}  // namespace owning

template <>
struct opsig::adapter<owning::node> {
  using node = owning::node;
  using value = owning::value*;
  using graph = owning::block;
  using region = owning::block*;

  static op_view op(const node& n) { return n.op; }
  static const auto& operands(const node& n) { return n.operands; }
  static const auto& results(const node& n) { return n.results; }
  static const auto& attrs(const node& n) { return n.attrs; }
  static const auto& regions(const node& n) { return n.regions; }
  static location where(const node& n) { return n.where; }
  static type type_of(value v) { return v->type; }
  static void set_type(value v, const type& t) { v->type = t; }
  static std::string_view name_of(value v) { return v->name; }
  static void set_name(value v, std::string_view name) { v->name = name; }
  static std::vector<value> arguments(region /*body*/) { return {}; }
  static const auto& yields(region body) { return body->outputs; }
  static const auto& yields(const graph& g) { return g.outputs; }
  static auto& nodes(region body) { return body->nodes; }
  static auto& nodes(graph& g) { return g.nodes; }

  static node& create(graph& g, const node_parts<node>& parts) {
    node& made = g.nodes.emplace_back();
    made.op = parts.op;
    made.where = parts.where;
    made.operands.assign(parts.operands.begin(), parts.operands.end());
    made.regions.assign(parts.regions.begin(), parts.regions.end());
    for (const named_attr& attr : parts.attrs) made.attrs.emplace(attr.name, attr.value);
    for (const type& t : parts.result_types) made.results.push_back(&made.storage.emplace_back(owning::value{t, ""}));
    return made;
  }
  static void set_operand(node& n, size_t position, value v) { n.operands[position] = v; }
  static void set_body(region body, array_view<node*> kept, array_view<value> outputs) {
    set_body(*body, kept, outputs);
  }
  static void set_body(graph& g, array_view<node*> kept, array_view<value> outputs) {
    std::list<node> all = std::move(g.nodes);
    g.nodes.clear();
    for (const node* next : kept) {
      const auto own = std::find_if(all.begin(), all.end(), [&](const node& n) { return &n == next; });
      REQUIRE(own != all.end());
      g.nodes.splice(g.nodes.end(), all, own);
    }
    g.outputs.assign(outputs.begin(), outputs.end());
  }
};

namespace {
using namespace opsig::literals;
using owning::block;
using owning::node;
using owning::value;

value* input(block& in, const std::string& name, std::string_view type) {
  return &in.inputs.emplace_back(value{*opsig::parse_type(type), name});
}
value* call(block& in, const std::string& name, std::string_view op, const std::vector<value*>& operands,
            const std::vector<opsig::named_attr>& attrs = {}, const std::vector<block*>& regions = {}) {
  const opsig::location where{"model.py", static_cast<std::uint32_t>(in.nodes.size() + 1)};
  const auto made =
      opsig::builder<node>(in, all_ops())
          .create(
              {.op = *all_ops().find(op), .operands = operands, .attrs = attrs, .regions = regions, .where = where});
  (*made)->results[0]->name = name;
  return (*made)->results[0];
}

// It also verifies each node.
std::string shown(const block& in) {
  std::string all;
  for (const node& next : in.nodes) {
    CHECK(opsig::verify(next));
    all += next.results[0]->name + "=" + std::string(next.op.name()) + "(";
    for (const value* operand : next.operands) all += operand->name;
    all += ")@" + std::to_string(next.where.line) + " ";
    for (const block* region : next.regions) all += "{" + shown(*region) + "} ";
  }
  for (const value* output : in.outputs) all += output->name;
  return all;
}

}  // namespace

TEST_CASE("a user's graph is edited in place, and new nodes keep the name and the place") {
  block g;
  value* x = input(g, "x", "f32[B, 8]");
  value* first = call(g, "a", "t.relu", {x});
  value* product = call(g, "p", "t.matmul", {first, input(g, "w", "f32[8, 4]")});
  value* sum = call(g, "s", "t.add", {product, input(g, "b", "f32[4]")});
  g.outputs = {call(g, "y", "t.sin", {sum}), sum};
  const node* untouched = &g.nodes.front();

  g.outputs.push_back(product);
  CHECK(simplifier().why_not("fuse.bias", g, *std::next(g.nodes.begin(), 2)) ==
        "fuse.bias: `p` has another use, as an output");
  CHECK(simplifier().apply<node>(g).times() == 0);
  g.outputs.pop_back();
  CHECK(simplifier().apply<node>(g).times() == 1);
  CHECK(shown(g) == "a=t.relu(x)@1 s=t.dense(awb)@3 y=t.sin(s)@4 ys");
  CHECK(&g.nodes.front() == untouched);
}

TEST_CASE("regions are rewritten, handed on and inlined") {
  block g;
  block yes;
  block no;
  value* x = input(g, "x", "f32[2]");
  value* condition = input(g, "c", "bool[]");
  yes.outputs = {call(yes, "q", "t.square", {x})};
  no.outputs = {call(no, "r", "t.roll", {x}, {"by"_attr = 1})};
  g.outputs = {call(g, "y", "t.if", {condition}, {}, {&yes, &no})};

  SECTION("lowered") {
    REQUIRE(lowering().apply<node>(g));
    CHECK(shown(g) == "y=low.if(c)@1 {q=t.mul(xx)@1 q} {r=t.roll(x)@1 r} y");
  }
  SECTION("inlined") {
    condition->type = "bool[]{0}"_t;
    g.outputs = {call(g, "z", "t.sin", {g.outputs[0]})};
    REQUIRE(simplifier().apply<node>(g));
    no.nodes.clear();
    CHECK(shown(g) == "r=t.roll(x)@1 z=t.sin(r)@2 z");
  }
}

TEST_CASE("the facts of an inferred graph serve its rewrites") {
  block g;
  value* w = input(g, "w", "f32[8, N]");
  value* b = input(g, "b", "f32[P]");
  value* sum = call(g, "s", "t.add", {call(g, "p", "t.matmul", {input(g, "x", "f32[?, 8]"), w}), b});
  g.outputs = {sum, call(g, "d", "t.dense", {input(g, "z", "f32[2, 8]"), w, b})};
  CHECK(simplifier().apply<node>(g).times() == 0);
  opsig::rewrite_options options;
  REQUIRE(opsig::infer_graph(g.nodes, options.known));
  CHECK(simplifier().apply<node>(g, options).times("fuse.bias") == 1);
}

TEST_CASE("a rewrite that makes a constant needs the adapter's help") {
  block g;
  g.outputs = {call(g, "y", "t.scale", {input(g, "x", "f32[2]")})};
  CHECK(lowering().apply<node>(g).times() == 0);
  CHECK(lowering().why_not("expand.t.scale", g, g.nodes.front()) ==
        "expand.t.scale: it makes a constant, and the adapter has no create_constant");
}
