// IRs that keep attributes by position, that erase nodes, and that look for equal calls.
#include <opsig/hash.hpp>
#include <random>
#include <set>
#include <unordered_set>

#include "graphs.hpp"
#include "packed.hpp"
#include "support/test.hpp"

// Rows with indices for handles, attributes in definition order, and a `create` that shares equal nodes.
namespace shared {
struct row {
  opsig::op_view op;
  std::vector<std::size_t> operands;
  std::vector<opsig::attribute> attrs;
  opsig::type type;
};
std::vector<row> rows;
struct node {
  std::size_t number = 0;
  bool operator==(const node&) const = default;
};
}  // namespace shared

template <>
struct opsig::adapter<shared::node> final {
  using node = shared::node;
  using value = size_t;
  using graph = std::vector<shared::row>;
  static constexpr bool is_handle = true;

  static op_view op(node n) { return shared::rows[n.number].op; }
  static const auto& operands(node n) { return shared::rows[n.number].operands; }
  static std::array<value, 1> results(node n) { return {n.number}; }
  static const attribute& attr_at(node n, size_t index) { return shared::rows[n.number].attrs[index]; }
  static const type& type_of(value v) { return shared::rows[v].type; }
  static node create(graph& g, const node_parts<node>& parts) {
    shared::row made{parts.op, {parts.operands.begin(), parts.operands.end()}, {}, parts.result_types[0]};
    for (const named_attr& attr : parts.ordered_attrs()) made.attrs.push_back(attr.value);
    g.push_back(made);
    node first;
    while (!same_call(first, node{g.size() - 1})) ++first.number;
    if (first.number != g.size() - 1) g.pop_back();
    return first;
  }
  static bool is_used(node n) {
    return std::ranges::any_of(shared::rows, [&](auto& row) { return std::ranges::count(row.operands, n.number); });
  }
  static void erase_orphan(graph& g, node n) {
    REQUIRE(n.number == g.size() - 1);
    g.pop_back();
  }
};

namespace {
using namespace opsig::literals;
using opsig::errc;

static_assert(opsig::buildable_ir_node<packed::node>);
static_assert(opsig::buildable_ir_node<shared::node>);

struct slots {
  packed::graph graph;
  opsig::builder<packed::node> b{graph, packed::registry};
  packed::node* x = &graph.nodes.emplace_back(packed::node{{}, {}, {}, "f32[12]"_t});

  slots() { packed::current = &graph; }
  auto half(packed::node* of) { return b.create<packed::slide>(of, "s0"_attr = 2); }
  [[nodiscard]] std::size_t added() const { return graph.nodes.size() - 1; }
};

struct table {
  opsig::builder<shared::node> b{shared::rows, t::registry};

  table() { shared::rows.clear(); }
  auto source(const opsig::type& type) { return b.create<t::source>(opsig::returning(type)); }
};

struct links {
  linked::graph graph;
  opsig::builder<linked::node> b{graph, t::registry};
  opsig::type* x = graph.value("f32[12]"_t);
  opsig::type* s = graph.value("f32[]"_t);

  // Whether the two calls are the same; if so their hashes must agree, and for these few calls only then.
  template <class First, class Second>
  static bool same(const First& first, const Second& second) {
    const bool equal = opsig::same_call(first->node(), second->node());
    CHECK(equal == (opsig::hash_call(first->node()) == opsig::hash_call(second->node())));
    return equal;
  }
};

template <class T>
std::size_t hash_of(const T& value) {
  return std::hash<T>()(value);
}

}  // namespace

TEST_CASE_METHOD(slots, "attributes go into slots converted and with defaults, and come back with their types") {
  const auto slid = *b.create<packed::slide>(x, "scale"_attr = 3, "exact"_attr = true);
  CHECK(slid.node().slots[0] == 1);
  CHECK(std::bit_cast<float>(slid.node().slots[1]) == 3.0F);
  STATIC_REQUIRE(std::is_same_v<decltype(slid.attr<"s0">()), std::int64_t>);
  STATIC_REQUIRE(std::is_same_v<decltype(slid.attr<"scale">()), double>);
  STATIC_REQUIRE(std::is_same_v<decltype(slid.attr<"exact">()), bool>);
  CHECK(slid.attr<"scale">() == 3.0);
  CHECK(slid.attr<"exact">());
  CHECK(b.create<packed::pad>(x, "sides"_attr = {1, 2})->attr<"sides">() == std::vector<std::int64_t>{1, 2});
}

TEST_CASE_METHOD(slots, "verification reads slots by their declared kinds") {
  packed::node& slid = b.create<packed::slide>(x, "exact"_attr = true)->node();
  CHECK(opsig::verify(slid));
  slid.slots[0] = 0;
  CHECK(opsig::verify(slid).error().code() == errc::attribute_value);
  slid.slots[0] = 4;
  CHECK(opsig::infer_in_place(slid));
  CHECK(slid.type == "f32[3]"_t);
  CHECK(opsig::verify(b.create<packed::pad>(x, "sides"_attr = {1, 2})->node())[0] == "f32[15]"_t);

  const packed::node labelled{*packed::registry.find("p.label"), {x}, {}, x->type};
  CHECK_THAT(std::string(opsig::verify(labelled).error().message().view()),
             StartsWith("p.label: attribute 'text': attr_at in the adapter gives no string"));
  CHECK(!opsig::infer_in_place(labelled));
}

TEST_CASE_METHOD(table, "attributes in definition order are read in place") {
  const auto pooled = *b.create<t::pool>(source("f32[8]"_t), "mode"_attr = "mean", "stride"_attr = 2);
  CHECK(shared::rows[1].attrs == std::vector<opsig::attribute>{2, "mean", {0, 1}, {}});
  STATIC_REQUIRE(std::is_same_v<decltype(pooled.attr<"mode">()), std::string_view>);
  CHECK(pooled.attr<"mode">() == "mean");
  CHECK(!pooled.attr<"limit">());
  CHECK(opsig::verify(pooled.node()));
  shared::rows[1].attrs[0] = {};
  CHECK(pooled.attr<"stride">() == 1);
  const auto limited = *b.create<t::pool>(pooled, "limit"_attr = 6);
  CHECK(shared::rows[limited.node().number].attrs[3] == opsig::attribute(6.0));
}

TEST_CASE_METHOD(slots, "a call that fails erases the calls nested in it") {
  CHECK(!b.create<packed::add>(half(x), x));
  CHECK(!b.create<packed::add>(b.create<packed::slide>(b.create<packed::slide>(half(x))), x));
  CHECK(!b.create_at<packed::add>({}, half(x), b.create<packed::slide>(half(x), "s0"_attr = 0)));
  CHECK(added() == 0);
  CHECK(b.create<packed::add>(half(x), half(x)));
  CHECK(added() == 3);
}

TEST_CASE_METHOD(slots, "a call that fails keeps every node that the user could hold") {
  const auto named = half(x);
  CHECK(!b.create<packed::add>(b.create<packed::slide>(named), x));
  CHECK(!b.create<packed::add>(decltype(named)(named), x));
  CHECK(added() == 1);

  packed::node* remembered = nullptr;
  const auto remembering = [&] {
    auto made = b.create<packed::slide>(half(x));
    remembered = made->output<"y">();
    return made;
  };
  CHECK(!b.create<packed::add>(remembering(), x));
  CHECK(added() == 3);
  CHECK(opsig::verify(*remembered));

  const opsig::result<opsig::typed_node<packed::slide, packed::node>> plain = half(x);
  CHECK(!b.create<packed::add>(plain, x));
  CHECK(added() == 4);
}

TEST_CASE_METHOD(slots, "a call that fails keeps a nested node that something uses, and what that one uses") {
  auto nested = b.create<packed::slide>(half(x));
  graph.pinned = &graph.nodes.back();
  const auto outer = b.create<packed::add>(std::move(nested), x);
  CHECK(!outer);
  CHECK(added() == 2);
}

TEST_CASE_METHOD(table, "nested nodes are erased once each, the newest first") {
  CHECK(!b.create<t::pool>(source("f32[8]"_t), b.create<t::relu>(source("f32[2]"_t)), source("f32[8]"_t)));
  CHECK(shared::rows.empty());
  const auto kept = *b.create<t::relu>(source("f32[8]"_t));
  CHECK(!b.create<t::pool>(source("f32[8]"_t), "stride"_attr = 0));
  CHECK(shared::rows.size() == 2);
  CHECK(opsig::verify(kept.node()));
}

TEST_CASE_METHOD(links, "the spelling of a call does not make it another") {
  const auto plain = b.create<t::pool>(x);
  CHECK(same(plain, b.create<t::pool>(x, "stride"_attr = 1, "pads"_attr = {0, 1})));
  CHECK(same(b.create<t::pool>(x, "limit"_attr = 2, "mode"_attr = "mean"),
             b.create<t::pool>(x, "mode"_attr = "mean", "limit"_attr = 2.0)));
  const auto skipping = b.create<t::pool>(x);
  skipping->node().operands.push_back(nullptr);
  *skipping->output<"y">() = "f32[?]"_t;
  CHECK(same(plain, skipping));
  const auto grouped = b.create<t::concat>(std::array{x, x}, s);
  grouped->node().input_groups = {2, 1};
  CHECK(same(grouped, b.create<t::concat>(x, x, s)));
}

TEST_CASE_METHOD(links, "any part of a call makes it another") {
  const auto plain = b.create<t::pool>(x);
  CHECK(!same(plain, b.create<t::pool>(graph.value(*x))));
  CHECK(!same(plain, b.create<t::pool>(x, "mode"_attr = "mean")));
  CHECK(!same(plain, b.create<t::pool>(x, "limit"_attr = 0)));
  CHECK(!same(b.create<t::pool>(x, "limit"_attr = -0.0), b.create<t::pool>(x, "limit"_attr = 0)));
  CHECK(!same(b.create<t::pool>(x, s), b.create<t::pool>(x, std::nullopt, s)));
  CHECK(!same(b.create<t::relu>(x), b.create<t::relu_v2>(x)));
  CHECK(!same(b.create<t::zip>(std::array{x, x}, std::array{x}), b.create<t::zip>(std::array{x}, std::array{x, x})));
  CHECK(!same(b.create<t::top>(x), b.create<t::top>(x, opsig::result_count(1))));
  CHECK(!same(b.create<t::source>(opsig::returning(*x)), b.create<t::source>(opsig::returning(*s))));

  const auto broken = b.create<t::pool>(x);
  broken->node().attrs.push_back({"stride", "1"});
  CHECK(!same(plain, broken));
  const linked::region first{{}, {x}};
  const linked::region second{{}, {x}};
  opsig::type* flag = graph.value("bool[]"_t);
  const linked::node& branch = b.create<t::branch>(flag, &first, &second)->node();
  CHECK(opsig::same_call(branch, b.create<t::branch>(flag, &first, &second)->node()));
  CHECK(!opsig::same_call(branch, b.create<t::branch>(flag, &second, &first)->node()));
}

TEST_CASE("equal values hash alike, however they were made") {
  const opsig::dim b = opsig::dim::symbol("B");
  const opsig::dim long_name = opsig::dim::symbol("a long name");
  CHECK(hash_of((b + 1) * 2) == hash_of(2 + b + b));
  opsig::shape edited{b * b, long_name};
  edited.set(0, b + 3);
  CHECK(hash_of(edited) == hash_of(opsig::shape{3 + b, long_name}));
  CHECK(hash_of(opsig::type::tensor(opsig::dsl::f32, {b + 3, 2})) == hash_of("f32[B + 3, 2]"_t));
  CHECK(hash_of(opsig::dtype::named("my.q4")) == hash_of(opsig::dtype::named(std::string("my.q4"))));
  const opsig::attribute pads{1, 2};
  CHECK(hash_of(pads.view()) == hash_of(opsig::attribute(std::vector<short>{1, 2})));
  CHECK(hash_of(*t::registry.find("t.pool")) == hash_of(opsig::signature_of<t::pool>));
  CHECK(hash_of(opsig::signature_of<t::relu>) != hash_of(opsig::signature_of<t::relu_v2>));
  CHECK(hash_of(opsig::named_attr{"a", 1}) != hash_of(opsig::named_attr{"b", 1}));
}

TEST_CASE("types that differ seldom share a hash") {
  std::mt19937 random(1);
  std::unordered_set<opsig::type> types;
  std::unordered_set<opsig::shape> shapes;
  std::set<std::string> spellings;
  std::set<std::size_t> hashes;
  for (int round = 0; round < 2000; ++round) {
    opsig::shape dims;
    for (auto rank = random() % 4; rank != 0; --rank)
      dims.push_back(opsig::dim::symbol("B") * (random() % 3) + random() % 4);
    const opsig::type made = opsig::type::tensor(opsig::dsl::f32, dims);
    types.insert(made);
    shapes.insert(dims);
    spellings.emplace(opsig::to_text(made).view());
    hashes.insert(hash_of(made));
  }
  CHECK(types.size() == spellings.size());
  CHECK(shapes.size() == spellings.size());
  CHECK(hashes.size() == spellings.size());
}
