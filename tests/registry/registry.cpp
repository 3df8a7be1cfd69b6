#include <string>

#include "ops.hpp"
#include "spread/all.hpp"
#include "support/test.hpp"

namespace {
using namespace opsig::literals;
using opsig::alias;
using opsig::registry;
using opsig::to_text;

using base = registry<t::ops>;
constexpr base plain{};
constexpr registry<base, alias<"legacy.brevitas", "quant.general">, alias<"old", "legacy">, alias<"nn.plus", "nn.add">,
                   alias<"misc.plus", "nn.plus">>
    aliased{};

template <class Range>
constexpr opsig::text names(const Range& ops) {
  opsig::text out;
  for (const opsig::op_view op : ops) out << op.name() << '@' << op.since() << ' ';
  return out;
}
template <class Range>
constexpr opsig::text segments(const Range& children) {
  opsig::text out;
  for (const std::string_view child : children) out << child << ' ';
  return out;
}
std::string advice(opsig::registry_view ops, const std::string& name, int version = 100) {
  // The lookup outlives the string that it was asked for.
  const opsig::lookup miss = ops.find(std::string(name), version);
  return std::string(to_text(miss.error()).view());
}

// Enough bytes for several pages, and names of every length that the hash treats differently.
template <std::size_t Index>
struct filler {
  static constexpr opsig::text name() {
    opsig::text out = to_text('n', Index % 3, '.');
    for (std::size_t i = 0; i < Index; ++i) out << (i == Index / 2 ? 'y' : 'x');
    return out << 'z';
  }
  static constexpr char padding[2'500] = "Padding.";
  static constexpr auto def = opsig::op(name()).note("pad", std::string_view(padding, sizeof padding));
};
template <std::size_t... Index>
registry<filler<Index>...> fill(std::index_sequence<Index...>);

template <std::size_t Index>
constexpr opsig::fixed_string<13> old_name{to_text("legacy.Add", Index / 10, Index % 10).view()};
template <std::size_t... Index>
registry<base, alias<old_name<Index>, "nn.add">...> rename(std::index_sequence<Index...>);
}  // namespace

TEST_CASE("ids are dense and in the order listed") {
  OPSIG_CHECK_BOTH(plain.size() == 10);
  OPSIG_CHECK_BOTH(plain[1].name() == "nn.act.relu");
  OPSIG_CHECK_BOTH(plain.find("nn.add")->id() == 4);
  OPSIG_CHECK_BOTH(plain.id_of<t::add3> == 5);
  OPSIG_CHECK_BOTH(plain.id_of<vendor::fused> == opsig::op_view::no_id);
  OPSIG_CHECK_BOTH(*plain.find("nn.add", 1) == opsig::signature_of<t::add>);
  OPSIG_CHECK_BOTH(registry<>{}.size() == 0);
  OPSIG_CHECK_BOTH(!registry<>{}.find("a"));
  OPSIG_CHECK_BOTH(opsig::registry_view().under("").empty());
}

TEST_CASE("a header lists the ops of other headers by their files' names, and each file's as declared") {
  using namespace spread;
  STATIC_REQUIRE(std::is_same_v<ops, opsig::op_list<sub, add, conv3d, conv2d, pool, avg_pool, zebra, ant, own>>);
}

TEST_CASE("ids are the same in files that include the headers in different orders") {
  const spread::sighting there = spread::elsewhere(spread::registry);
  CHECK(there.id_of_pool == spread::registry.id_of<spread::pool>);
  CHECK(there.costs[spread::registry.id_of<spread::pool>] == 2);
  CHECK(spread::costs[*there.ops.find("spread.zebra")] == 1);
  for (const opsig::op_view op : there.ops) {
    CHECK(spread::registry[op.id()] == op);
    CHECK(opsig::visit(
              spread::registry, op.id(), []<class Op>(Op) { return opsig::name_of<Op>; },
              [] { return std::string_view(); }) == op.name());
  }
}

TEST_CASE("a call may be written in any braces") {
  static constexpr opsig::op_view relu = *plain.find("nn.act.relu");
  static constexpr opsig::type x = "f32[3]"_t;
  const opsig::type just_x[] = {x};
  OPSIG_CHECK_BOTH(relu.infer({.inputs = {x}})[0] == "f32[*]"_t);
  CHECK(relu.infer({.inputs = just_x})[0] == "f32[*]"_t);
  OPSIG_CHECK_BOTH(relu.infer({.inputs = {x}, .results = {x}})[0] == x);
  OPSIG_CHECK_BOTH(relu.infer({x})[0] == "f32[*]"_t);
  OPSIG_CHECK_BOTH(relu.infer({{x}})[0] == "f32[*]"_t);
  CHECK(relu.infer({x}, {})[0] == "f32[*]"_t);
  CHECK(relu.infer({just_x, 1})[0] == "f32[*]"_t);
  CHECK(relu.infer({x, x}).error().code() == opsig::errc::operand_count);
  CHECK(relu.infer({.inputs = {x, x}}).error().code() == opsig::errc::operand_count);
  CHECK(relu.infer({.results = {x}}).error().code() == opsig::errc::operand_count);
  CHECK(relu.infer({.inputs = {}, .result_count = 1}).error().code() == opsig::errc::operand_count);
  CHECK(relu.infer({}).error().code() == opsig::errc::operand_count);
}

TEST_CASE("a default op_view is no op, and says so") {
  static constexpr opsig::op_view none;
  OPSIG_CHECK_BOTH(none.id() == opsig::op_view::no_id);
  OPSIG_CHECK_BOTH(!plain.contains(none.name()));
  OPSIG_CHECK_BOTH(none.infer({}).error().code() == opsig::errc::unknown_op);
  CHECK(none.infer().error().code() == opsig::errc::unknown_op);
  CHECK(none.infer({"f32[3]"_t}).error().code() == opsig::errc::unknown_op);
  CHECK(none.infer("f32[3]"_t).error().code() == opsig::errc::unknown_op);
}

TEST_CASE("a lookup finds the highest version not above the one asked for") {
  OPSIG_CHECK_BOTH(plain.find("nn.add")->since() == 7);
  OPSIG_CHECK_BOTH(plain.find("nn.add", 6)->since() == 3);
  OPSIG_CHECK_BOTH(plain.find("nn.add", 2)->since() == 1);
  OPSIG_CHECK_BOTH(!plain.contains("nn.act.gelu", 4));
  OPSIG_CHECK_BOTH(!plain.contains("nn.add", 0));
  OPSIG_CHECK_BOTH(names(plain.versions("nn.add")) == "nn.add@7 nn.add@3 nn.add@1 ");
  OPSIG_CHECK_BOTH(plain.contains("quant.general.trunc", 8));
  OPSIG_CHECK_BOTH(!plain.contains("quant.general.trunc", 9));
  OPSIG_CHECK_BOTH(!plain.contains("quant.general.trunc"));
}

TEST_CASE("namespaces enumerate by whole segment") {
  OPSIG_CHECK_BOTH(names(plain.under("nn")) == "nn.add@1 nn.add@7 nn.add@3 nn.act.relu@1 nn.act.gelu@5 ");
  OPSIG_CHECK_BOTH(plain.under("nn.a").empty());
  OPSIG_CHECK_BOTH(plain.under("n").empty());
  OPSIG_CHECK_BOTH(plain.under("nn.").empty());
  OPSIG_CHECK_BOTH(plain.under(".").empty());
  OPSIG_CHECK_BOTH(plain.under("").size() == 10);
  OPSIG_CHECK_BOTH(names(plain.under("scf.reduce")) == "scf.reduce.return@1 ");
  OPSIG_CHECK_BOTH(plain.contains("scf.reduce"));
  OPSIG_CHECK_BOTH(!plain.contains("scf"));
  OPSIG_CHECK_BOTH(segments(plain.children("")) == "nn quant scf top ");
  OPSIG_CHECK_BOTH(segments(plain.children("scf")) == "reduce ");
}

TEST_CASE("every query agrees about an alias") {
  OPSIG_CHECK_BOTH(aliased.find("old.brevitas.trunc", 5)->name() == "quant.general.trunc");
  OPSIG_CHECK_BOTH(aliased.find("misc.plus", 3)->since() == 3);
  OPSIG_CHECK_BOTH(!aliased.contains("legacy.brevitas"));
  OPSIG_CHECK_BOTH(!aliased.contains("legacy.brevitasx.trunc", 1));
  OPSIG_CHECK_BOTH(aliased.size() == 10);
  OPSIG_CHECK_BOTH(names(aliased.under("old")) == names(plain.under("quant")));
  OPSIG_CHECK_BOTH(aliased.under("nn").size() == 5);
  OPSIG_CHECK_BOTH(aliased.under("misc").size() == 3);
  OPSIG_CHECK_BOTH(segments(aliased.children("nn")) == "act add plus ");
  OPSIG_CHECK_BOTH(segments(aliased.children("old.brevitas")) == "trunc ");
  OPSIG_CHECK_BOTH(aliased.under("").size() == 10);
  OPSIG_CHECK_BOTH(aliased.versions("misc.plus").size() == 3);
  OPSIG_CHECK_BOTH(aliased.aliases().size() == 4);
}

TEST_CASE("a registry takes a long list of entries") {
  using renamed = decltype(rename(std::make_index_sequence<100>()));
  OPSIG_CHECK_BOTH(renamed::aliases().size() == 100);
  OPSIG_CHECK_BOTH(renamed::find("legacy.Add99")->name() == "nn.add");
}

TEST_CASE("an alias counts once, and goes with its target") {
  using twice = registry<decltype(aliased), alias<"old", "legacy">, alias<"nn.plus", "nn.add">>;
  OPSIG_CHECK_BOTH(twice::aliases().size() == 4);
  using thinned = registry<opsig::subset<twice, "quant">, alias<"nn.plus", "nn.add">>;
  OPSIG_CHECK_BOTH(thinned::aliases().size() == 2);
  OPSIG_CHECK_BOTH(thinned::contains("old.brevitas.trunc", 1));
}

TEST_CASE("registries compose") {
  OPSIG_CHECK_BOTH(registry<base, t::ops, t::relu, vendor::ops>{}.size() == 12);
  constexpr registry<opsig::subset<decltype(aliased), "nn">> part{};
  OPSIG_CHECK_BOTH(part.size() == 5);
  OPSIG_CHECK_BOTH(part.contains("misc.plus"));
  OPSIG_CHECK_BOTH(segments(part.children("")) == "misc nn ");
  constexpr registry<opsig::at_version<base, 4>> fourth{};
  OPSIG_CHECK_BOTH(names(fourth.under("nn")) == "nn.add@3 nn.act.relu@1 ");
  OPSIG_CHECK_BOTH(fourth.find("quant.general.trunc")->since() == 4);
  OPSIG_CHECK_BOTH(registry<opsig::at_version<base, 9>>{}.under("quant").empty());
  constexpr registry<base, opsig::mount<vendor::ops, "vendor", "nn">> mounted{};
  OPSIG_CHECK_BOTH(mounted.find("nn.act.swish")->name() == "vendor.act.swish");
  OPSIG_CHECK_BOTH(mounted.contains("nn.act.relu"));
  OPSIG_CHECK_BOTH(mounted.under("nn.act").size() == 3);
  OPSIG_CHECK_BOTH(segments(mounted.children("nn")) == "act add fused ");
}

TEST_CASE("a replacement wins wherever it is listed") {
  using first = registry<opsig::replace<better_add>, base>;
  using last = registry<base, opsig::replace<better_add>>;
  STATIC_REQUIRE(std::is_same_v<first::ops, last::ops>);
  OPSIG_CHECK_BOTH(last::size() == 10);
  OPSIG_CHECK_BOTH(last::find("nn.add", 3)->doc() == "Better.");
  OPSIG_CHECK_BOTH(last::find("nn.add")->doc().empty());
  OPSIG_CHECK_BOTH(registry<last, opsig::replace<t::add3>>::find("nn.add", 3)->doc().empty());
}

TEST_CASE("an attached rule belongs to its registry alone") {
  using ruled = registry<base, opsig::rule_for<t::relu, same_shape>>;
  OPSIG_CHECK_BOTH(ruled::find("nn.act.relu")->infer({"f32[3]"_t})[0] == "f32[3]"_t);
  OPSIG_CHECK_BOTH(plain.find("nn.act.relu")->infer({"f32[3]"_t})[0] == "f32[*]"_t);
  OPSIG_CHECK_BOTH(registry<opsig::subset<ruled, "nn.act">, ruled>::find("nn.act.relu")->has_rule());
  OPSIG_CHECK_BOTH(registry<opsig::subset<ruled, "scf">>::size() == 2);
}

TEST_CASE("ops that share a function hold it once") {
  using shared = registry<base, opsig::rule_for<t::add, same_shape>, opsig::rule_for<t::relu, same_shape>,
                          opsig::rule_for<t::trunc4, same_shape>>;
  OPSIG_CHECK_BOTH(shared::find("nn.act.relu")->infer("f32[3]"_t)[0] == "f32[3]"_t);
  const auto holder = [](const opsig::op_view& op) { return &opsig::detail::signature_access::rules(op)[0].holder(); };
  CHECK(holder(*shared::find("nn.add", 1)) == holder(*shared::find("nn.act.relu")));
}

TEST_CASE("a miss says what to do") {
  CHECK(advice(plain, "nn.act.rleu") == "unknown op 'nn.act.rleu'; did you mean 'nn.act.relu'?");
  CHECK(advice(plain, "gelu") == "unknown op 'gelu'; did you mean 'nn.act.gelu'?");
  CHECK(advice(aliased, "old.brevitas.trunk") == "unknown op 'old.brevitas.trunk'; did you mean 'old.brevitas.trunc'?");
  CHECK(advice(plain, "nn.softmax") == "unknown op 'nn.softmax'; the namespace 'nn' holds act, add");
  CHECK(advice(plain, "nn.act") == "unknown op 'nn.act'; the namespace 'nn.act' holds gelu, relu");
  CHECK(advice(plain, "") == "unknown op ''; the registry holds nn, quant, scf, top");
  CHECK(advice(plain, "nn.act.gelu", 2) == "nn.act.gelu: it does not exist at version 2; its versions are 5");
  CHECK(advice(plain, "quant.general.trunc") == "quant.general.trunc: it was removed in version 9; use quant.round");
  CHECK(advice(plain, std::string(100'000, 'x')) == "unknown op: a name has at most 255 characters");
  static constexpr opsig::lookup miss = plain.find("nn.sub");
  CHECK(miss.error().code() == opsig::errc::unknown_op);
}

TEST_CASE("tables of several pages find each name, and no neighbour of one") {
  using large = decltype(fill(std::make_index_sequence<60>()));
  STATIC_REQUIRE(large::find(filler<59>::name())->id() == 59);
  STATIC_REQUIRE(large::find(filler<30>::name())->id() == 30);
  STATIC_REQUIRE(large::under("n1").size() == 20);
  for (const opsig::op_view op : large::view()) {
    REQUIRE(large::find(op.name())->id() == op.id());
    for (std::size_t i = 0; i < op.name().size(); ++i) {
      std::string changed(op.name());
      changed[i] = '_';
      REQUIRE(!large::contains(changed));
    }
  }
}

TEST_CASE("a miss keeps a name of any length after the caller's copy is gone") {
  std::string name;
  for (std::size_t size = 1; size <= opsig::limits::name; ++size) {
    name += static_cast<char>('A' + size * 7 % 26);
    const opsig::lookup miss = plain.find(std::string(name));
    REQUIRE(miss.error().note().starts_with("unknown op '" + name + "';"));
  }
}
