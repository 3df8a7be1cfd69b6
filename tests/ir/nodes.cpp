#include <array>
#include <opsig/runtime.hpp>
#include <random>

#include "graphs.hpp"
#include "support/test.hpp"

namespace {
using namespace opsig::literals;
using opsig::errc;

static_assert(opsig::buildable_ir_node<linked::node>);
static_assert(opsig::mutable_ir_node<linked::node>);
static_assert(opsig::buildable_ir_node<flat::node>);
static_assert(opsig::mutable_ir_node<flat::node>);
static_assert(!opsig::ir_node<linked::graph>);

struct fixture {
  linked::graph graph;
  opsig::builder<linked::node> b{graph, t::registry};
  opsig::type* x = graph.value("f32[12]"_t);
  opsig::type* s = graph.value("f32[]"_t);
};

constexpr void refuse(opsig::rule_context& c) { c.fail("not on this target"); }

template <class T>
std::string str(const T& value) {
  return std::string(opsig::to_text(value).view());
}

}  // namespace

TEST_CASE_METHOD(fixture, "a builder infers results and takes earlier ones as operands") {
  const auto pooled = b.create<t::pool>(b.create<t::relu>(x), "stride"_attr = 3);
  REQUIRE(pooled);
  CHECK(*pooled->output<"y">() == "f32[4]"_t);
  CHECK(pooled->input<"x">() == graph.nodes[0].results[0]);
  CHECK(pooled->node().op.id() == t::registry.id_of<t::pool>);
  CHECK(*b.create<t::source>(opsig::returning("i8[B]"_t))->output<"y">() == "i8[B]"_t);
  for (const linked::node& node : graph.nodes) CHECK(opsig::verify(node));
}

TEST_CASE_METHOD(fixture, "every call records its own place, with or without operands and results") {
  const std::uint32_t line = __LINE__;
  REQUIRE(b.create<t::barrier>());
  REQUIRE(b.create<t::relu>(x));
  REQUIRE(b.create({.op = *t::registry.find("t.barrier")}));
  for (std::uint32_t i = 0; i < 3; ++i) {
    CHECK(graph.nodes[i].where.line == line + i + 1);
    CHECK(graph.nodes[i].where.file == __FILE__);
  }
  const auto nested = b.create<t::relu>(b.create<t::relu>(x));
  CHECK(nested->node().where.column != graph.nodes[3].where.column);
  CHECK(b.create_at<t::barrier>({"model.py", 7, 2})->node().where == opsig::location{"model.py", 7, 2});
}

TEST_CASE_METHOD(fixture, "a refused call makes no node, and its diagnostic reaches the end of the chain") {
  const std::uint32_t line = __LINE__;
  const auto bad = b.create<t::pool>(x, "stride"_attr = 0);
  const auto later = b.create<t::relu>(bad);
  REQUIRE(!later);
  CHECK(later.error().code() == errc::attribute_value);
  CHECK(later.error().where().line == line + 1);
  CHECK(b.create<t::relu>(std::nullopt).error().code() == errc::operand_count);
  CHECK(graph.nodes.empty());
}

TEST_CASE_METHOD(fixture, "a builder uses its registry's op, or says that it has none") {
  static constexpr opsig::registry<t::relu, opsig::rule_for<t::relu, refuse>> small{};
  CHECK_THAT(str(opsig::builder<linked::node>(graph, small).create<t::relu>(x).error()),
             ContainsSubstring("not the one in the adapter's registry"));

  flat::graph rows;
  opsig::builder<flat::node> limited(rows, small);
  const flat::value v = flat::add_value(rows, "f32[]"_t);
  CHECK(limited.create<t::relu>(v).error().note() == "not on this target");
  CHECK(limited.create<t::barrier>().error().code() == errc::unknown_op);
  CHECK_THAT(str(limited.create<t::relu_v2>(v).error()), ContainsSubstring("lacks version 2; it has t.relu@1"));
}

TEST_CASE_METHOD(fixture, "attributes have real types, and defaults where the node has none") {
  const auto plain = *b.create<t::pool>(x);
  STATIC_REQUIRE(std::is_same_v<decltype(plain.attr<"stride">()), std::int64_t>);
  STATIC_REQUIRE(std::is_same_v<decltype(plain.attr<"mode">()), std::string_view>);
  STATIC_REQUIRE(std::is_same_v<decltype(plain.attr<"pads">()), opsig::list<std::int64_t>>);
  CHECK(plain.attr<"stride">() == 1);
  CHECK(plain.attr<"mode">() == "max");
  CHECK(plain.attr<"pads">()[1] == 1);
  CHECK(!plain.attr<"limit">());

  const std::vector<opsig::named_attr> more{{"limit", 6}, {"stride", {}}};
  const auto set = *b.create<t::pool>(x, "pads"_attr = {4, 5, 6}, "mode"_attr = "mean", more);
  CHECK(set.attr<"stride">() == 1);
  CHECK(set.attr<"mode">() == "mean");
  CHECK(set.attr<"pads">().size() == 3);
  CHECK(set.attr<"limit">() == 6.0);
}

TEST_CASE_METHOD(fixture, "optional operands can be left out or skipped") {
  CHECK(!b.create<t::pool>(x)->input<"scale">());
  const auto skipping = *b.create<t::pool>(x, std::nullopt, s);
  CHECK(!skipping.input<"scale">());
  CHECK(skipping.input<"bias">() == s);
  CHECK(opsig::verify(skipping.node()));
  CHECK(b.create<t::pool>(x, skipping.input<"bias">(), skipping.input<"scale">())->node().operands.size() == 2);
}

TEST_CASE_METHOD(fixture, "variadic operands keep their groups only where their order does not tell") {
  const auto joined = *b.create<t::concat>(std::array{x, x, x}, s);
  CHECK(*joined.output<"y">() == "f32[36]"_t);
  CHECK(joined.input<"parts">().size() == 3);
  CHECK(joined.input<"fill">() == s);
  CHECK(joined.node().input_groups.empty());
  CHECK(b.create<t::concat>(joined.input<"parts">(), s)->node().operands == joined.node().operands);

  const auto zipped = *b.create<t::zip>(std::vector{x}, std::vector{s, x});
  CHECK(zipped.node().input_groups == std::vector<std::uint32_t>{1, 2});
  CHECK(zipped.input<"left">().size() == 1);
  CHECK(zipped.input<"right">()[0] == s);
  CHECK(opsig::verify(zipped.node()));
}

TEST_CASE_METHOD(fixture, "results can be optional, counted by the call or counted by an expression") {
  CHECK(b.create<t::top>(x)->output<"index">());
  CHECK(!b.create<t::top>(x, opsig::result_count(1))->output<"index">());
  CHECK(b.create<t::split>(x, opsig::result_count(5))->output<"parts">().size() == 5);
  const auto dealt = *b.create<t::deal>("n"_attr = 2);
  CHECK(dealt.output<"cards">().size() == 2);
  CHECK(dealt.output<"chips">().size() == 4);
  for (const opsig::type* chip : dealt.output<"chips">()) CHECK(*chip == "i64[]"_t);
}

TEST_CASE_METHOD(fixture, "rules see the types of a node's regions") {
  const linked::region first{{s}, {x}};
  linked::region second{{}, {graph.value("f32[N]"_t)}};
  const auto branch = *b.create<t::branch>(graph.value("bool[]"_t), &first, &second);
  CHECK(*branch.output<"y">() == "f32[12]"_t);
  CHECK(branch.region<"otherwise">() == &second);
  second.yields = {s};
  CHECK(opsig::verify(branch.node()).error().code() == errc::type_mismatch);
}

TEST_CASE_METHOD(fixture, "isa and the casts go by name and version") {
  linked::node& old = b.create<t::relu>(x)->node();
  CHECK(opsig::isa<t::relu>(old));
  CHECK(!opsig::isa<t::relu_v2>(&old));
  CHECK(!opsig::dyn_cast<t::pool>(old));
  CHECK(!opsig::dyn_cast<t::relu>(static_cast<linked::node*>(nullptr)));
  CHECK(&opsig::cast<t::relu>(std::as_const(old)).node() == &old);
  CHECK(b.create<t::relu_v2>(opsig::cast<t::relu>(std::as_const(old)))->attr<"slope">() == 0.25);
}

namespace {
struct late {
  static constexpr auto def = opsig::op("t.late").attr("n", 7);
};
}  // namespace

TEST_CASE_METHOD(fixture, "an op of a run-time table has builders and accessors too") {
  opsig::op_table table;
  REQUIRE(table.add(opsig::op_batch().add(late::def)));
  const opsig::chain all(t::registry, table);
  const linked::node& node = opsig::builder<linked::node>(graph, all).create<late>()->node();
  CHECK(opsig::cast<late>(node).attr<"n">() == 7);
  CHECK(!opsig::isa<t::barrier>(node));
}

TEST_CASE_METHOD(fixture, "verify finds what an edit broke, at the node's place") {
  linked::node& node = b.create_at<t::pool>({"model.py", 3}, x)->node();
  *node.results[0] = "f32[13]"_t;
  CHECK_THAT(str(opsig::verify(node)), StartsWith("model.py:3: t.pool: output 'y': expected f32[12], found f32[13]"));
  node.results.clear();
  CHECK(opsig::verify(node).error().code() == errc::result_count);
  node.operands.clear();
  CHECK(opsig::verify(node).error().code() == errc::operand_count);
}

TEST_CASE_METHOD(fixture, "inference in place replaces stale types and keeps the caller's") {
  const auto source = *b.create<t::source>(opsig::returning("f32[8]"_t));
  const auto pooled = *b.create<t::pool>(source, "stride"_attr = 2);
  const auto parts = *b.create<t::split>(pooled, opsig::returning("f32[1]"_t, "?"_t));
  const auto top = *b.create<t::top>(pooled, opsig::returning("?"_t, opsig::type::none()));
  *source.output<"y">() = "f32[2*B]"_t;
  for (const linked::node& node : graph.nodes) CHECK(opsig::infer_in_place(node));
  CHECK(*source.output<"y">() == "f32[2*B]"_t);
  CHECK(*top.output<"y">() == "f32[B]"_t);
  CHECK(!top.output<"index">());
  CHECK(*parts.output<"parts">()[0] == "f32[1]"_t);

  *source.output<"y">() = "i8[3]"_t;
  CHECK(!opsig::infer_in_place(pooled.node()));
  CHECK(*pooled.output<"y">() == "f32[B]"_t);
}

TEST_CASE("an IR of handles with its own types works the same") {
  flat::graph graph;
  opsig::builder<flat::node> b(graph, t::registry);
  const flat::value x = flat::add_value(graph, "f32[12]"_t);
  const flat::value s = flat::add_value(graph, "f32[]"_t);
  const auto pooled = *b.create<t::pool>(x, std::nullopt, s, "stride"_attr = 4, "mode"_attr = "mean");
  CHECK(graph.types.back() == "f32[3]");
  CHECK(!pooled.input<"scale">());
  CHECK(pooled.input<"bias">() == s);
  // The adapter's map is a copy, so a view of it would dangle.
  STATIC_REQUIRE(std::is_same_v<decltype(pooled.attr<"mode">()), std::string>);
  CHECK(pooled.attr<"mode">() == "mean");
  CHECK(pooled.attr<"pads">() == std::vector<std::int64_t>{0, 1});

  graph.types[0] = "f32[40]";
  CHECK(!opsig::verify(flat::node{&graph, 0}));
  CHECK(opsig::infer_in_place(flat::node{&graph, 0}));
  CHECK(graph.types.back() == "f32[10]");
  CHECK(opsig::cast<t::pool>(flat::node{&graph, 0}).attr<"stride">() == 4);

  const flat::node relu = b.create<t::relu_v2>(pooled)->node();
  CHECK(opsig::isa<t::relu_v2>(relu));
  CHECK(!opsig::isa<t::relu>(relu));
  CHECK(b.create<t::concat>(std::vector{x, x}, s)->input<"parts">()[1] == x);
  CHECK_THAT(str(b.create<t::zip>(std::vector{x}, std::vector{s}).error()),
             ContainsSubstring("give the adapter input_groups"));
}

TEST_CASE("accessors place operands as the engine does") {
  std::mt19937 random(1);
  int compared = 0;
  for (int round = 0; round < 200; ++round) {
    opsig::op_def def("t.random");
    for (const char* name : {"a", "b", "c", "d"}) {
      const auto choice = random() % 4;
      if (choice < 2) choice == 0 ? def.input(name, "f32") : def.optional_input(name, "f32");
      if (choice == 2) def.variadic_input(name, "f32", opsig::dsl::min_count(static_cast<int>(random() % 3)));
    }
    opsig::op_table table;
    REQUIRE(table.add(opsig::op_batch().add(def)));
    const auto fields = opsig::detail::signature_access::record(table.view()[0]).fields(opsig::field_kind::input);
    const std::size_t total = random() % 7;
    std::vector<std::uint32_t> starts(fields.size + 1, opsig::detail::unsettled);
    if (share_out(fields, total, starts.data()) != opsig::detail::spread::done) continue;
    for (std::size_t i = 0; i < fields.size; ++i, ++compared) {
      const auto [first, count] = opsig::detail::field_place(fields, i).among(total);
      CHECK(std::pair(first, first + count) == std::pair<std::size_t, std::size_t>(starts[i], starts[i + 1]));
    }
  }
  CHECK(compared > 100);
}
