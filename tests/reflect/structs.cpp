#include "structs.hpp"

#include <boost/hana/members.hpp>

#include "infer/outcome.hpp"
#include "ir/graphs.hpp"
#include "ir/packed.hpp"

namespace adapted {
using namespace opsig::dsl;
using namespace opsig::literals;
using opsig::attrs_of;
using opsig::infer;
using opsig::reflect;
using opsig::signature_of;

constexpr opsig::user_trait slides{"s.slides"};

OPSIG_REG_OP(pool, "s.pool")
    .input("x", "f32[N]", needs("contiguous"), reads)
    .with(attrs_of<window>.member("stride", at_least(1), doc("The step.")))
    .attr("ceil", false)
    .output("y", "f32")
    .traits(slides)
    .infer([](opsig::rule_context& call) {
      const window slide = attrs_of<window>.from(call);
      call.set_shape(0, {(call.bound_dim("N") - slide.size) / slide.stride + 1});
    });
OPSIG_REG_OP(wide_pool, "s.pool").extends<pool>().since(2).attr("size", 5).attr("stride", 1);
OPSIG_REG_OP(tuned, "s.tuned").with(attrs_of<options>).output("y", "f32[pads[1], has(mask, 'causal')]");
OPSIG_REG_OP(strict, "s.strict").with(attrs_of<window>.required("size", one_of(2, 3))).required_attr<axis>("along");
OPSIG_REG_OP(jump, "s.jump").variadic_input("args", "any").successor("to", "args").variadic_successor("others");
OPSIG_COLLECT(ops);

namespace {
options unusual() {
  return {pooling::max,       masking{5}, axis(2), 0.25F, pooling::mean, {3, 4}, {pooling::mean, pooling::max},
          {axis(0), axis(7)}, "xyz"};
}
std::string refusal(const auto& outcome) { return outcome ? "" : std::string(opsig::to_text(outcome.error()).view()); }
}  // namespace

TEST_CASE("a struct declares its members, with their defaults and what they can hold") {
  constexpr auto attrs = signature_of<tuned>.attrs();
  GIVES(attrs[0], R"(mode: string = "mean" (one of ["max", "mean"]))");
  GIVES(attrs[1], R"(mask: list<string> = list<string>[] (one of ["causal", "windowed"]))");
  GIVES(attrs[2], "along: int = -1 (in [-2147483648, 2147483647])");
  GIVES(attrs[3], "limit?: float");
  GIVES(attrs[4], R"(fallback?: string (one of ["max", "mean"]))");
  GIVES(attrs[5], "pads: list<int> = [0, 1] (length 2, in [-2147483648, 2147483647])");
  GIVES(attrs[6], R"(steps: list<string> = ["max", "max"] (length 2, one of ["max", "mean"]))");
  GIVES(attrs[8], R"(label: string = "ab" (length in [0, 3]))");
  GIVES(signature_of<pool>.attrs()[1], "stride: int = 1 (at least 1, at most 255)");
  GIVES(signature_of<strict>.attrs()[0], "size: int (one of [2, 3])");
  OPSIG_CHECK_BOTH(signature_of<pool>.attrs()[1].doc() == "The step.");
  GIVES(infer<tuned>("mask"_attr = masking::causal, "pads"_attr = {0, 6}), "(f32[6, 1])");
}

TEST_CASE("a rule reads its call into the struct") {
  GIVES(infer<pool>("f32[9]"_t, "stride"_attr = 2), "(f32[4])");
  GIVES(infer<wide_pool>("f32[9]"_t), "(f32[5])");
  FAILS(infer<wide_pool>("f32[9]"_t, "stride"_attr = 256), attribute_value,
        "s.pool: attribute 'stride': expected in [0, 255], found 256");
}

TEST_CASE("a call takes a struct's attributes as one argument") {
  const auto attrs = attrs_of<sliding>.to_attrs({3, 0.5F, true});
  CHECK(infer<packed::slide>("f32[9]"_t, attrs)[0] == "f32[3]"_t);
  CHECK(opsig::op_view(signature_of<packed::slide>).infer("f32[9]"_t, attrs)[0] == "f32[3]"_t);
  // Two ranges are all the operands and all the attributes, and no group.
  const opsig::type both[] = {"f32[2]"_t, "f32[2]"_t};
  CHECK(opsig::op_view(signature_of<packed::add>).infer(both, std::vector<opsig::named_attr>()));
}

TEST_CASE("a node is built from a struct") {
  packed::graph graph;
  packed::current = &graph;
  opsig::builder<packed::node> make(graph, packed::registry);
  const sliding given{3, 0.5F, true};
  const auto made =
      make.create<packed::slide>(make.create<packed::fill>("size"_attr = 9), attrs_of<sliding>.to_attrs(given));
  REQUIRE(made);
  CHECK(made->node().type == "f32[3]"_t);
  CHECK(*attrs_of<sliding>.from(*made) == given);
  packed::current = nullptr;
}

TEST_CASE("a node reads back into a struct") {
  linked::node by_hand{signature_of<tuned>, {}, {}, {}, {}, {}, {}};
  for (const options& given : {options(), unusual()}) {
    const auto attrs = attrs_of<options>.to_attrs(given);
    by_hand.attrs.assign(attrs.begin(), attrs.end());
    CHECK(*attrs_of<options>.from(by_hand) == given);
  }
  CHECK(attrs_of<options>.to_attrs(options()).size() == 7);
  by_hand.attrs = {{"mode", "min"}};
  by_hand.where = {"model.c", 4, 0};
  CHECK(refusal(attrs_of<options>.from(by_hand)) ==
        R"(model.c:4: s.tuned: attribute 'mode': expected one of ["max", "mean"], found "min")");
  CHECK_THAT(refusal(attrs_of<window>.from(linked::node{signature_of<t::relu>, {}, {}, {}, {}, {}, {}})),
             StartsWith("t.relu: there is no attribute 'size'"));
}

TEST_CASE("a list of attributes reads into a struct") {
  OPSIG_CHECK_BOTH(*attrs_of<window>.from({{"stride", 3}, {"ceil", true}}) == window{2, 3});
  OPSIG_CHECK_BOTH(*attrs_of<window>.from(signature_of<wide_pool>, {}) == window{5, 1});
  CHECK(attrs_of<window>.from(signature_of<pool>, {{"strid", 3}}).error().code() == opsig::errc::unknown_attribute);
  CHECK(attrs_of<options>.from({{"limit", 2}})->limit == 2.0F);
}

TEST_CASE("a value that a member cannot hold is refused") {
  const auto refused = [](std::string_view name, const opsig::attribute& value) {
    return refusal(attrs_of<options>.from({{name, value}}));
  };
  CHECK(refused("mode", 1) == "attribute 'mode': expected string, found int 1");
  CHECK_THAT(refused("mask", {"none"}), EndsWith(R"(expected one of ["causal", "windowed"], found ["none"])"));
  CHECK_THAT(refused("steps", {"max", "min"}), ContainsSubstring("expected one of"));
  CHECK_THAT(refused("pads", {1}), EndsWith("expected length 2, found [1]"));
  CHECK_THAT(refused("others", {INT64_MAX}), ContainsSubstring("expected in [-2147483648, 2147483647]"));
  CHECK_THAT(refused("limit", 1e39), ContainsSubstring("within the range of a float"));
  CHECK_THAT(refused("label", "abcd"), ContainsSubstring("expected length in [0, 3]"));
  CHECK_THAT(refused("label", std::string_view("a\0", 2)), ContainsSubstring("without a NUL"));
  CHECK_THAT(refusal(attrs_of<window>.from({{"size", 1}, {"size", 1}})), EndsWith("it is given twice; remove one"));
}

TEST_CASE("reflection gives enums and adapted types as they were declared") {
  OPSIG_CHECK_BOTH(reflect<tuned>::attr<"mode">.default_value() == pooling::mean);
  OPSIG_CHECK_BOTH(reflect<tuned>::attr<"steps">.default_value()[1] == pooling::max);
  using values = opsig::attr_values<tuned>;
  STATIC_REQUIRE(std::is_same_v<
                 decltype(boost::hana::members(values())),
                 boost::hana::tuple<pooling, masking, axis, std::optional<double>, std::optional<pooling>,
                                    std::vector<std::int64_t>, std::vector<pooling>, std::vector<axis>, std::string>>);
  CHECK(values().get<"along">() == axis(-1));
  CHECK(opsig::attr_values<strict>().get<"along">() == axis(0));
  const values read = *values::from(attrs_of<options>.to_attrs(unusual()));
  CHECK(read.get<"others">() == unusual().others);
  CHECK(*attrs_of<options>.from(read.to_attrs()) == unusual());
}

TEST_CASE("reflection covers successors, properties, effects and the user's traits") {
  OPSIG_CHECK_BOTH(reflect<jump>::successor<"to">.forwards() == "args");
  OPSIG_CHECK_BOTH(boost::hana::at_c<1>(reflect<jump>::successors).is_variadic());
  OPSIG_CHECK_BOTH(reflect<pool>::input<"x">.needs()[0] == "contiguous");
  OPSIG_CHECK_BOTH(reflect<pool>::input<"x">.effects() == reads);
  STATIC_REQUIRE(std::is_same_v<opsig::ops_with<ops, slides>, opsig::op_list<pool, wide_pool>>);
  STATIC_REQUIRE(std::is_same_v<opsig::ops_with<ops, terminator>, opsig::op_list<jump>>);
}
}  // namespace adapted
