#include <boost/hana/at_key.hpp>
#include <boost/hana/concept/foldable.hpp>
#include <boost/hana/concept/struct.hpp>
#include <boost/hana/contains.hpp>
#include <boost/hana/filter.hpp>
#include <boost/hana/find.hpp>
#include <boost/hana/fold_left.hpp>
#include <boost/hana/for_each.hpp>
#include <boost/hana/keys.hpp>
#include <boost/hana/members.hpp>
#include <opsig/reflect.hpp>

#include "ir/graphs.hpp"
#include "support/test.hpp"

namespace {
namespace hana = boost::hana;
using namespace opsig::dsl;
using namespace opsig::literals;
using opsig::key;
using opsig::reflect;

OPSIG_REG_OP(add, "m.add")
    .type_var("T", f16 | f32)
    .input("b", "T[...]", doc("The first."))
    .input("a", "T[...]")
    .output("sum", "T[...]")
    .traits(pure, commutative);
OPSIG_REG_OP(neg, "m.unary.neg").input("x", "f32[*S]").output("x", "f32[*S]", in_place_of("x")).traits(pure);
constexpr opsig::named_attr option{"k", 1};
OPSIG_REG_OP(every_kind, "mm.every_kind")
    .attr("flag", true)
    .attr("element", i8)
    .attr("like", "f32[2]"_t)
    .attr("blob", opsig::bytes{"\x01\x02"})
    .attr("weights", opsig::tensor{"u8[1]"_t, "a"})
    .attr("options", opsig::attribute::map_of({&option, 1}))
    .attr("mask", {true, false})
    .attr("scales", {0.5})
    .attr("names", {"a", "b"})
    .attr<opsig::list<opsig::bytes>>("blobs", {"c"})
    .attr("table", {{1, 2}, {3}})
    .required_attr<opsig::list<opsig::tensor>>("tensors");
OPSIG_COLLECT(ops);

template <class Fields>
std::string names(const Fields& fields) {
  return hana::fold_left(fields, std::string(), [](auto all, auto field) { return all.append(field.name()) + ' '; });
}

}  // namespace

TEST_CASE("fields come in definition order") {
  CHECK(names(reflect<add>::inputs) == "b a ");
  CHECK(names(reflect<add>::type_vars) == "T ");
  CHECK(names(reflect<add>::outputs) == "sum ");
  CHECK(names(reflect<add>::attrs).empty());
  CHECK(names(reflect<t::pool>::attrs) == "stride mode pads limit ");
  CHECK(names(reflect<t::branch>::regions) == "then otherwise ");
  CHECK(opsig::to_text(reflect<add>::input<"b">) == "b: T[...]");
}

TEST_CASE("all that a field says is a constant") {
  OPSIG_CHECK_BOTH(reflect<add>::input<"b">.doc() == "The first.");
  OPSIG_CHECK_BOTH(reflect<add>::type_var<"T">.dtypes().contains(f16));
  OPSIG_CHECK_BOTH(reflect<neg>::output<"x">.in_place_of() == "x");
  OPSIG_CHECK_BOTH(reflect<t::concat>::input<"parts">.min_count() == 1);
  OPSIG_CHECK_BOTH(reflect<t::pool>::attr<"pads">.default_value()[1] == 1);
  OPSIG_CHECK_BOTH(reflect<t::branch>::region<"otherwise">.index() == 1);
  const auto optional = hana::filter(reflect<t::pool>::inputs, [](auto in) { return hana::bool_c<in.is_optional()>; });
  CHECK(names(optional) == "scale bias ");
}

TEST_CASE("Hana searches fields by name") {
  STATIC_REQUIRE(hana::find(reflect<add>::inputs, key<"a">)->index() == 1);
  STATIC_REQUIRE(hana::is_nothing(hana::find(reflect<add>::inputs, key<"sum">)).value);
  STATIC_REQUIRE(hana::contains(reflect<add>::outputs, BOOST_HANA_STRING("sum")).value);
  STATIC_REQUIRE(hana::contains(reflect<neg>::inputs, reflect<neg>::input<"x">).value);
  STATIC_REQUIRE(!hana::contains(reflect<neg>::inputs, reflect<neg>::output<"x">).value);
}

TEST_CASE("lists of ops fold, and filter by trait and prefix") {
  STATIC_REQUIRE(hana::Foldable<ops>::value);
  STATIC_REQUIRE(hana::length(ops{}).value == 3);
  STATIC_REQUIRE(std::is_same_v<opsig::ops_with<ops, pure>, opsig::op_list<add, neg>>);
  STATIC_REQUIRE(std::is_same_v<opsig::ops_with<ops, pure | commutative>, opsig::op_list<add>>);
  STATIC_REQUIRE(std::is_same_v<opsig::ops_under<opsig::registry<ops>, "m.unary">, opsig::op_list<neg>>);
  STATIC_REQUIRE(opsig::ops_under<ops, "none">::size == 0);
  std::string seen;
  hana::for_each(opsig::ops_under<ops, "m">{}, [&](auto op) { seen += reflect<typename decltype(op)::type>::name; });
  CHECK(seen == "m.addm.unary.neg");
}

TEST_CASE("attribute values are a Struct with real member types") {
  using values = opsig::attr_values<t::pool>;
  STATIC_REQUIRE(hana::Struct<values>::value);
  STATIC_REQUIRE(
      std::is_same_v<decltype(hana::members(values())),
                     hana::tuple<std::int64_t, std::string, std::vector<std::int64_t>, std::optional<double>>>);
  OPSIG_CHECK_BOTH(opsig::attr_values<t::relu_v2>().get<"slope">() == 0.25);

  values pool;
  CHECK(hana::at_key(pool, key<"mode">) == "max");
  hana::at_key(pool, key<"stride">) = 3;
  pool.get<"pads">().push_back(9);
  CHECK(std::as_const(pool).get<"stride">() == 3);
  CHECK(hana::equal(hana::keys(pool), hana::make_tuple(key<"stride">, key<"mode">, key<"pads">, key<"limit">)).value);
  CHECK(pool.to_attrs() == std::vector<opsig::named_attr>{{"stride", 3}, {"mode", "max"}, {"pads", {0, 1, 9}}});
  CHECK(pool != values());

  linked::graph graph;
  const auto node =
      opsig::builder<linked::node>(graph, t::registry).create<t::pool>(graph.value("f32[9]"_t), pool.to_attrs());
  CHECK(*values::from(node->node()) == pool);
}

TEST_CASE("a member of temporary attribute values outlives them") {
  const auto& pads = opsig::attr_values<t::pool>().get<"pads">();
  STATIC_REQUIRE(!std::is_reference_v<decltype(opsig::attr_values<t::pool>().get<"pads">())>);
  CHECK(pads == std::vector<std::int64_t>{0, 1});
}

TEST_CASE("reading attribute values checks them") {
  using values = opsig::attr_values<t::pool>;
  CHECK(values::from({{"limit", 2}})->get<"limit">() == 2.0);
  CHECK(values::from({{"stride", 0}}).error().code() == opsig::errc::attribute_value);
  CHECK(values::from({{"mode", 1}}).error().code() == opsig::errc::attribute_kind);
  CHECK(values::from({{"strid", 1}}).error().code() == opsig::errc::unknown_attribute);
  CHECK(opsig::attr_values<t::deal>::from({}).error().code() == opsig::errc::missing_attribute);
  CHECK(opsig::attr_values<add>::from({})->to_attrs().empty());
}

TEST_CASE("every kind of attribute survives the Struct") {
  opsig::attr_values<every_kind> values;
  values.get<"tensors">().emplace_back(opsig::tensor{"u8[2]"_t, "xy"});
  CHECK(values.get<"table">() == std::vector<std::vector<std::int64_t>>{{1, 2}, {3}});
  const auto attrs = values.to_attrs();
  for (const opsig::attr_field field : opsig::signature_of<every_kind>.attrs()) {
    CHECK(attrs[field.index()].value.kind() == field.kind());
    if (field.has_default()) CHECK(attrs[field.index()].value == field.default_value());
  }
  CHECK(*opsig::attr_values<every_kind>::from(attrs) == values);
}
