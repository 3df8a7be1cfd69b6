#include <map>
#include <opsig/opsig.hpp>
#include <opsig/runtime.hpp>

#include "random_aliases.hpp"
#include "support/test.hpp"

namespace {
using namespace opsig::dsl;
using namespace opsig::literals;
using opsig::errc;
using opsig::op_batch;
using opsig::op_table;

OPSIG_REG_OP(relu, "nn.relu").since(3).input("x", "f32[*S]").output("y", "f32[*S]");
OPSIG_REG_OP(retired, "nn.retired").removed_in(5).output("y", "f32[]");
OPSIG_REG_OP(sine, "math.sin").input("x", "f32[*S]").output("y", "f32[*S]");

constexpr opsig::registry<relu, retired, opsig::alias<"old", "nn">> constant{};
constexpr opsig::property<int> cost_list[] = {opsig::attach<relu>(7)};
constexpr opsig::property_table<constant, cost_list> costs{};

template <class T>
std::string str(const T& value) {
  return std::string(opsig::to_text(value).view());
}

op_batch batch_of(std::initializer_list<std::pair<std::string, int>> ops) {
  op_batch batch;
  std::uint32_t line = 0;
  for (const auto& [name, version] : ops)
    batch.add(opsig::op(name, {"ops.txt", ++line}).since(version).output("y", "i32[]"));
  return batch;
}

template <class Ops>
std::string names(const Ops& ops) {
  std::string all;
  for (const opsig::op_view op : ops) all += std::string(op.name()) + '@' + std::to_string(op.since()) + ' ';
  return all;
}

}  // namespace

TEST_CASE("a legacy dictionary becomes ops that outlive it") {
  op_table table;
  {
    const std::map<std::string, std::string> legacy{{"legacy.flip", "T[N, M]"}, {"legacy.rows", "T[M]"}};
    op_batch batch;
    for (const auto& [name, result] : legacy)
      batch.add(opsig::op(name).type_var("T", floats).input("x", "T[M, N]").output("y", result));
    REQUIRE(table.add(batch));
  }
  const opsig::registry_view ops = table;
  CHECK(ops.size() == 2);
  CHECK(ops.find("legacy.flip")->infer({"f16[B, 3]"_t})[0] == "f16[3, B]"_t);
  CHECK(ops.find("legacy.rows")->infer({"i8[2, 3]"_t}).error().code() == errc::type_mismatch);
  CHECK(ops.find("legacy.rows")->id() == opsig::op_view::no_id);
  CHECK_THAT(str(ops.find("legacy.flop").error()), ContainsSubstring("did you mean 'legacy.flip'"));
}

TEST_CASE("an op made at run time has the signature of its declaration") {
  op_table table;
  REQUIRE(table.add(op_batch().add(relu::def)));
  CHECK(str(table.view()[0]) == str(opsig::signature_of<relu>));
}

TEST_CASE("versions and namespaces work as in a constant registry") {
  op_table table;
  const opsig::registry_view ops = table;
  CHECK(ops.empty());
  REQUIRE(table.add(batch_of({{"a.x", 4}, {"ab.x", 1}, {"a", 1}})));
  REQUIRE(table.add(batch_of({{"a.x", 9}, {"a.x", 2}, {"a.b.c", 1}})));
  CHECK(ops.find("a.x")->since() == 9);
  CHECK(ops.find("a.x", 8)->since() == 4);
  CHECK_THAT(str(ops.find("a.x", 1).error()), ContainsSubstring("its versions are 2, 4, 9"));
  CHECK(names(ops.under("a")) == "a.b.c@1 a.x@9 a.x@4 a.x@2 ");
  CHECK(names(ops) == "a.x@4 ab.x@1 a@1 a.x@9 a.x@2 a.b.c@1 ");
  CHECK(ops.children("a").size() == 2);
}

TEST_CASE("a refused batch reports every fault and changes nothing") {
  op_table table;
  REQUIRE(table.add(batch_of({{"t.a", 1}, {"t.b", 1}})));
  op_batch batch = batch_of({{"t.new", 1}, {"t.a", 1}, {"t.b", 1}, {"t.new", 1}, {"nn.relu", 3}});
  batch.add(opsig::op("t.bad", {}).input("x", "f33")).alias("spare", "t").alias("lost", "nowhere");

  const auto errors = table.add(batch, constant).errors();
  REQUIRE(errors.size() == 6);
  CHECK(errors[0].code() == errc::bad_declaration);
  CHECK(errors[0].op() == "t.bad");
  CHECK_THAT(str(errors[1]), StartsWith("ops.txt:2: t.a: version 1 is already in the table, from ops.txt:1;"));
  CHECK(errors[2].op() == "t.b");
  CHECK_THAT(str(errors[3]), StartsWith("ops.txt:4: t.new: version 1 is already in this batch, from ops.txt:1;"));
  CHECK_THAT(str(errors[4]), ContainsSubstring("nn.relu: version 3 is already in the registry"));
  CHECK_THAT(str(errors[5]), ContainsSubstring("'lost' of 'nowhere' dangles"));
  CHECK(names(table.view()) == "t.a@1 t.b@1 ");
  CHECK(table.view().aliases().empty());
  CHECK(table.add(batch_of({{"t.new", 1}})));
}

TEST_CASE("a chain searches the constant registry first") {
  op_table first;
  op_table second;
  const opsig::chain both(constant, first, second);
  const opsig::registry_view ops = both;
  REQUIRE(first.add(batch_of({{"nn.relu", 3}, {"nn.gelu", 2}})));
  REQUIRE(second.add(batch_of({{"nn.gelu", 2}, {"nn.gelu", 7}})));

  CHECK(ops.find("nn.relu")->id() == constant.id_of<relu>);
  CHECK(ops.find("nn.gelu")->since() == 7);
  CHECK(ops.find("nn.gelu", 2)->name().data() == first.view().find("nn.gelu")->name().data());
  CHECK(ops.find("old.gelu")->name() == "nn.gelu");
  CHECK(ops.size() == 6);
  CHECK(names(ops) == "nn.relu@3 nn.retired@1 nn.relu@3 nn.gelu@2 nn.gelu@2 nn.gelu@7 ");
  CHECK(ops.under("old").size() == 6);
}

TEST_CASE("constant registries and chains can be later links") {
  op_table table;
  REQUIRE(table.add(batch_of({{"t.a", 1}})));
  const opsig::chain inner(table, constant);
  const opsig::chain outer(opsig::registry<sine>(), inner);
  const opsig::registry_view ops = outer;
  CHECK(ops.find("math.sin")->id() == 0);
  CHECK(ops.find("old.relu")->id() == opsig::op_view::no_id);
  CHECK(ops[2].id() == opsig::op_view::no_id);
  CHECK(names(ops.under("")) == "math.sin@1 t.a@1 nn.relu@3 nn.retired@1 ");
  STATIC_REQUIRE(!std::is_convertible_v<opsig::chain, opsig::registry_view>);
  STATIC_REQUIRE(!std::is_convertible_v<op_table, opsig::registry_view>);
}

TEST_CASE("a batch is checked against the chain that holds its table") {
  op_table table;
  const opsig::chain all(constant, table);
  REQUIRE(table.add(batch_of({{"t.a", 1}, {"nn.relu", 1}, {"nn.retired", 5}}), all));
  CHECK(table.add(batch_of({{"t.a", 2}}), all));
  CHECK(all.view().find("nn.relu", 2)->since() == 1);
  CHECK(all.view().find("nn.retired")->since() == 5);
  CHECK(table.add(batch_of({{"t.a", 1}}), all).errors().size() == 1);
  CHECK_THAT(str(table.add(batch_of({{"nn.relu", 4}}), all)), ContainsSubstring("no lookup would find version 4"));
  CHECK_THAT(str(table.add(batch_of({{"old.x", 1}}), all)), ContainsSubstring("taken by the alias 'old' of 'nn'"));
}

TEST_CASE("aliases of a table resolve everywhere, and are checked") {
  op_table table;
  const opsig::chain all(constant, table);
  const opsig::registry_view ops = all;
  REQUIRE(table.add(batch_of({{"t.a", 1}, {"u.b", 1}}).alias("v", "t").alias("act", "old.relu"), all));
  CHECK(ops.find("v.a")->name() == "t.a");
  CHECK(ops.find("act")->id() == constant.id_of<relu>);
  CHECK(names(ops.under("v")) == "t.a@1 ");
  CHECK(table.add(op_batch().alias("v", "t"), all));

  const auto refusal = [&](const op_batch& batch) { return str(table.add(batch, all)); };
  CHECK_THAT(refusal(op_batch().alias("p", "q").alias("q", "p")), ContainsSubstring("cycle"));
  CHECK_THAT(refusal(op_batch().alias("v", "u")), ContainsSubstring("collides"));
  CHECK_THAT(refusal(op_batch().alias("u", "t")), ContainsSubstring("hides the op 'u.b'"));
  CHECK_THAT(refusal(op_batch().alias("u", "nn")), ContainsSubstring("hides the op 'u.b'"));
  CHECK_THAT(refusal(batch_of({{"w.c", 1}}).alias("w", "t")), ContainsSubstring("hides the op 'w.c'"));
  CHECK_THAT(refusal(op_batch().alias("a..b", "t")), ContainsSubstring("malformed"));
  CHECK(ops.aliases().size() == 3);
}

TEST_CASE("each faulty alias among many is reported") {
  op_batch batch = batch_of({{"t.a", 1}});
  for (int i = 0; i < 60; ++i) batch.alias("old" + std::to_string(i % 50), i == 53 || i == 58 ? "t" : "t.a");
  op_table table;
  const auto errors = table.add(batch).errors();
  REQUIRE(errors.size() == 2);
  CHECK_THAT(str(errors[0]), StartsWith("the alias 'old3' of 't' collides"));
  CHECK_THAT(str(errors[1]), StartsWith("the alias 'old8' of 't' collides"));
}

TEST_CASE("a new op cannot take a spelling that a mount gives") {
  op_table table;
  REQUIRE(table.add(batch_of({{"t.a", 1}, {"u.b", 1}}).add(opsig::alias_view{"u", "t", true})));
  CHECK(table.view().find("u.a")->name() == "t.a");
  CHECK_THAT(str(table.add(batch_of({{"u.a", 1}}))), ContainsSubstring("mean both"));
}

TEST_CASE("a chain of aliases is limited, from whichever end it grows") {
  const auto link = [](int i) { return "n" + std::to_string(i); };
  op_table table;
  REQUIRE(table.add(batch_of({{"n0.op", 1}, {"t.op", 1}})));
  for (int i = 1; i <= 16; ++i) REQUIRE(table.add(op_batch().alias(link(i), link(i - 1))));
  CHECK(table.view().find("n16.op")->name() == "n0.op");
  CHECK_THAT(str(table.add(op_batch().alias("n17", "n16"))), ContainsSubstring("a chain of more than 16"));
  CHECK_THAT(str(table.add(op_batch().alias("n0.more", "t"))), ContainsSubstring("a chain of more than 16"));
  CHECK(table.add(op_batch().alias("n2.more", "t")));
}

TEST_CASE("a mount is checked against canonical names, whatever aliases lie in its namespace") {
  op_table table;
  REQUIRE(table.add(batch_of({{"vendor.ops.a", 1}, {"b", 1}}).alias("vendor.ops.b", "b")));
  REQUIRE(table.add(op_batch().add(opsig::alias_view{"m", "vendor.ops", true})));
  CHECK(names(table.view().under("m")) == "vendor.ops.a@1 ");
}

TEST_CASE("random aliases mean, and are refused, as in a naive model") {
  int taken = 0;
  int refused = 0;
  for (unsigned seed = 0; seed < 150; ++seed) {
    INFO("seed " << seed);
    random_aliases::trial trial(seed);
    trial.compare_queries();
    for (int i = 0; i < 30; ++i) ++(trial.offer_a_batch() ? taken : refused);
    trial.compare_queries();
  }
  CHECK(taken > 1'000);
  CHECK(refused > 1'000);
}

TEST_CASE("an op of a table has no property and takes the fallback, whatever its name") {
  op_table table;
  REQUIRE(table.add(batch_of({{"nn.relu", 3}, {"t.a", 1}})));
  for (const opsig::op_view op : table.view()) {
    CHECK(!costs.contains(op));
    CHECK(opsig::visit(constant, op, [](auto /*op*/) { return false; }, [] { return true; }));
  }
  const opsig::chain all(constant, table);
  CHECK(costs[*all.view().find("old.relu")] == 7);
}

TEST_CASE("rules keep their state for as long as the table lives") {
  auto factor = std::make_shared<int>(3);
  const std::weak_ptr<int> watch = factor;
  {
    op_table table;
    REQUIRE(table.add(
        op_batch().add(opsig::op("t.repeat").input("x", "f32[N]").output("y", "f32"),
                       {.verify =
                            [limit = 100](opsig::rule_context& c) {
                              c.require(c.bound_dim("N"), opsig::relation::less_equal, limit, "N");
                            },
                        .infer = [factor](opsig::rule_context& c) { c.set_shape(0, {c.bound_dim("N") * *factor}); }})));
    factor.reset();
    const opsig::op_view op = table.view()[0];
    CHECK(op.infer({"f32[5]"_t})[0] == "f32[15]"_t);
    CHECK(op.infer({"f32[101]"_t}).error().code() == errc::condition_failed);
  }
  CHECK(watch.expired());
}

TEST_CASE("a foreign engine gets the call unchecked, and its origins are kept") {
  op_batch batch;
  opsig::detail::batch_access::add(
      batch, opsig::op("t.foreign").input("x", "f32").output("a", "i8[]").output("b", "f32"),
      {[](opsig::rule_context& c) { opsig::detail::rule_access::state(c).results.push_back(c.input(1)); },
       {opsig::origin::fixed, opsig::origin::inferred}});
  op_table table;
  REQUIRE(table.add(batch));
  const opsig::op_view op = table.view()[0];
  CHECK(op.outputs()[0].origin() == opsig::origin::fixed);
  CHECK(op.outputs()[1].origin() == opsig::origin::inferred);
  CHECK(op.infer({"i8[1]"_t, "i8[2]"_t})[0] == "i8[2]"_t);
}
