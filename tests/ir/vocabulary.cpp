// A user's enums, properties and branches in their own IR.
#include <memory>
#include <opsig/hash.hpp>

#include "blocks.hpp"
#include "graphs.hpp"
#include "support/test.hpp"

namespace {
using namespace opsig::literals;
using opsig::errc;
using packed::masking;
using packed::rounding;
using values = std::vector<const opsig::type*>;

constexpr auto both_masks = static_cast<masking>(5);

struct slots {
  packed::graph graph;
  opsig::builder<packed::node> b{graph, packed::registry};
  packed::node* x = &graph.nodes.emplace_back(packed::node{{}, {}, {}, "f32[12]"_t});
};

struct branches {
  cfg::graph graph;
  opsig::builder<cfg::node> b{graph, cfg::registry};
  const opsig::type flag = "bool[]"_t;
  const opsig::type key = "i32[]"_t;
  const opsig::type real = "f32[]"_t;
  const cfg::block plain{};
  const cfg::block takes_key{{&key}};
  const cfg::block takes_two{{&real, &key}};
};

template <class Outcome>
std::string error_of(const Outcome& outcome) {
  return std::string(opsig::to_text(outcome.error()).view());
}

}  // namespace

TEST_CASE_METHOD(branches, "accessors give the declared enum, flags or type of the user's") {
  const auto plainly = *b.create<cfg::tune>();
  STATIC_REQUIRE(std::is_same_v<decltype(plainly.attr<"mode">()), packed::pooling>);
  CHECK(plainly.attr<"mode">() == packed::largest);
  CHECK(plainly.attr<"mask">() == masking::causal);
  CHECK(plainly.attr<"keep">().share == 0.5);
  CHECK(!plainly.attr<"steps">());

  const auto tuned = *b.create<cfg::tune>("mode"_attr = packed::mean, "mask"_attr = both_masks,
                                          "keep"_attr = packed::percent(25), "steps"_attr = {rounding::nearest});
  CHECK(tuned.attr<"mode">() == packed::mean);
  CHECK(tuned.attr<"mask">() == both_masks);
  CHECK(tuned.attr<"keep">().share == 0.25);
  CHECK((*tuned.attr<"steps">())[0] == rounding::nearest);
  CHECK(b.create<cfg::tune>("mode"_attr = "mean")->attr<"mode">() == packed::mean);
  CHECK(b.create<cfg::tune>("mode"_attr = "median").error().code() == errc::attribute_value);
}

TEST_CASE("an IR that makes its attributes on demand gets a list of enums as a copy") {
  flat::graph graph;
  graph.rows.push_back({"p.round", 1, {}, {}, {{"steps", {"nearest", "mean"}}, {"last", "nearest"}}});
  const opsig::typed_node<packed::round, flat::node> rounded({&graph, 0});
  CHECK(rounded.attr<"steps">() == std::vector{rounding::nearest, rounding::mean});
  CHECK(rounded.attr<"last">() == rounding::nearest);
}

TEST_CASE_METHOD(slots, "slots hold the values of enums, and verification finds their names") {
  const auto pooled = *b.create<packed::pool>(x, "mode"_attr = "mean", "mask"_attr = both_masks);
  packed::node& node = pooled.node();
  CHECK(std::vector(node.slots, node.slots + 3) == std::vector{7, 5, 50});
  CHECK(pooled.attr<"mode">() == packed::mean);
  CHECK(pooled.attr<"mask">() == both_masks);
  CHECK(pooled.attr<"keep">().share == 0.5);
  CHECK(opsig::verify(node)[0] == "f32[1]"_t);

  node.slots[0] = packed::largest;
  CHECK(opsig::infer_in_place(node)[0] == "f32[12]"_t);
  node.slots[0] = 2;
  CHECK_THAT(error_of(opsig::verify(node)), StartsWith("p.pool: attribute 'mode': expected one of"));
  node.slots[0] = packed::largest;
  node.slots[1] = 2;
  CHECK(opsig::verify(node).error().field() == "mask");

  node.op = opsig::signature_of<packed::pool>;
  CHECK_THAT(error_of(opsig::verify(node)), ContainsSubstring("must name a registry that has the op"));
}

TEST_CASE_METHOD(slots, "the adapter says which operands have a property") {
  const packed::node& pooled = b.create<packed::pool>(x)->node();
  x->contiguous = false;
  CHECK(opsig::verify(pooled).error().code() == errc::missing_property);
  CHECK(opsig::infer_in_place(pooled).error().code() == errc::missing_property);
  CHECK(b.create<packed::pool>(x).error().code() == errc::missing_property);
  CHECK(b.create<packed::slide>(x));

  flat::graph silent;
  CHECK(opsig::builder<flat::node>(silent, packed::registry).create<packed::pool>(add_value(silent, x->type)));
}

TEST_CASE_METHOD(branches, "a rule reaches the node that is verified, or the graph that is built") {
  cfg::node& node = b.create<cfg::nop>()->node();
  graph.is_sealed = true;
  CHECK(opsig::verify(node));
  CHECK(b.create<cfg::nop>().error().note() == "the graph is sealed");
  node.is_cold = true;
  CHECK(opsig::verify(node).error().note() == "the node is cold");
}

TEST_CASE_METHOD(branches, "a branch passes its operands to the arguments of its block") {
  const auto jump = *b.create<cfg::br>(&real, &key, &takes_two);
  CHECK(jump.successor<"dest">() == &takes_two);
  CHECK(opsig::verify(jump.node()));
  CHECK(b.create<cfg::br>(&plain));
  CHECK(b.create<cfg::br>(&key, &real, &takes_two).error().code() == errc::type_mismatch);
  CHECK(b.create<cfg::br>(&takes_key).error().code() == errc::operand_count);

  jump.node().successors = {&takes_key};
  CHECK(opsig::verify(jump.node()).error().field() == "dest");
  jump.node().successors.clear();
  CHECK(opsig::verify(jump.node()).error().code() == errc::successor_count);
  const opsig::op_view br = *cfg::registry.find("c.br");
  CHECK(b.create({.op = br, .operands = {&key}, .successors = {&takes_key}}));
  CHECK(!b.create({.op = br, .operands = {&key}, .successors = {&plain}}));
}

TEST_CASE_METHOD(branches, "a conditional branch has a group of operands for each block") {
  const auto fork = *b.create<cfg::cond_br>(&flag, values{&key}, values{&real, &key}, &takes_key, &takes_two);
  CHECK(fork.successor<"then">() == &takes_key);
  CHECK(fork.successor<"else">() == &takes_two);
  CHECK(fork.input<"else_args">()[0] == &real);
  CHECK(opsig::verify(fork.node()));
  CHECK(b.create<cfg::cond_br>(&flag, &plain, &plain));
  CHECK(b.create<cfg::cond_br>(&flag, values{}, values{&key}, &plain, &takes_key));
  CHECK(b.create<cfg::cond_br>(&flag, values{}, values{&key}, &takes_key, &plain).error().field() == "then");
}

TEST_CASE_METHOD(branches, "a switch has any number of blocks") {
  const std::vector cases{&takes_key, &plain, &takes_two};
  const auto chosen = *b.create<cfg::select>(&key, values{&key, &real, &key}, &plain, cases);
  CHECK(chosen.successor<"fallback">() == &plain);
  REQUIRE(chosen.successor<"cases">().size() == 3);
  CHECK(chosen.successor<"cases">()[2] == &takes_two);
  CHECK(opsig::verify(chosen.node()));
  CHECK(b.create<cfg::select>(&key, &plain)->successor<"cases">().empty());
  CHECK(!b.create<cfg::select>(&key, values{&key, &key, &real}, &plain, cases));
  CHECK(b.create<cfg::select>(&key, std::vector<const cfg::block*>()).error().code() == errc::successor_count);

  const auto spelt_out = *b.create<cfg::select>(&key, &key, &real, &key, &plain, &takes_key, &plain, &takes_two);
  CHECK(opsig::same_call(chosen.node(), spelt_out.node()));
  const cfg::block other{};
  spelt_out.node().successors[0] = &other;
  CHECK(!opsig::same_call(chosen.node(), spelt_out.node()));
}

TEST_CASE_METHOD(branches, "of blocks of one type, the regions come before the successors") {
  const auto guarded = *b.create<cfg::guard>(&takes_two, &plain);
  CHECK(guarded.region<"body">() == &takes_two);
  CHECK(guarded.successor<"next">() == &plain);
}

TEST_CASE_METHOD(branches, "a block ends in its only terminator") {
  CHECK(error_of(opsig::verify_terminator(graph.nodes)) == "the block is empty; it needs a terminator");
  REQUIRE(b.create_at<cfg::nop>({"f.c", 1}));
  CHECK(error_of(opsig::verify_terminator(graph.nodes)) == "f.c:1: c.nop: it ends its block, but is no terminator");
  REQUIRE(b.create_at<cfg::br>({"f.c", 2}, &plain));
  CHECK(opsig::verify_terminator(graph.nodes)->name() == "c.br");

  std::vector<std::unique_ptr<cfg::node>> twice;
  twice.push_back(std::make_unique<cfg::node>(graph.nodes[1]));
  twice.push_back(std::make_unique<cfg::node>(graph.nodes[1]));
  CHECK(error_of(opsig::verify_terminator(twice)) == "f.c:2: c.br: it is a terminator, but does not end its block");
}
