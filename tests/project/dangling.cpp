// Plausible code that keeps something of a temporary. The test cases run, and give the right answer; for the mistakes
// at the end, dangling.py checks that Clang warns.
//
// Neither GCC 12 nor Clang 19 can see a call store a view in an object, so these still dangle unnoticed:
//   attrs.push_back({make_name(), 1});
//   regions.push_back({{x}, {x}});
//   definition.input(make_name(), "f32[N]");
#include <array>
#include <opsig/ir.hpp>
#include <opsig/opsig.hpp>
#include <opsig/runtime.hpp>
#include <opsig/text.hpp>
#include <span>

#include "../ir/graphs.hpp"
#include "../support/test.hpp"

namespace {
using namespace opsig::literals;
using opsig::array_view;
using opsig::attribute;
using opsig::parse_attribute;
using opsig::parse_type;
using opsig::to_text;

constexpr opsig::op_view relu = *t::registry.find("t.relu");
constexpr opsig::type x = "f32[2]"_t;

std::string long_name() { return "a_name_that_is_long_enough_to_be_on_the_heap"; }

// A reference that is bound to a value keeps it alive.
template <class Expression>
constexpr bool is_value = !std::is_reference_v<Expression>;
}  // namespace

TEST_CASE("the error of a temporary result is a value") {
  REQUIRE(is_value<decltype(parse_type("f32[").error())>);
  const auto& error = parse_type("f32[").error();
  CHECK(error.expected() == "a dimension");
  auto& without_const = parse_type("f32[2").error();
  CHECK(without_const.found() == "the end");
  const auto& parsed = *parse_type("f32[2]");
  CHECK(parsed == x);
}

TEST_CASE("the error of a temporary inference is a value") {
  REQUIRE(is_value<decltype(relu.infer(x, x).error())>);
  const auto& error = relu.infer(x, x).error();
  CHECK(error.code() == opsig::errc::operand_count);
}

TEST_CASE("copies of a temporary's parts are safe") {
  const int number = parse_attribute("3")->as<int>();
  CHECK(number == 3);
  const auto names = parse_attribute(R"(["a"])")->as<std::vector<std::string>>();
  CHECK(names == std::vector<std::string>{"a"});
  const auto name = attribute(long_name()).as<std::string>();
  CHECK(name == long_name());
  const auto type = attribute(x).as<opsig::type>();
  CHECK(type == x);
  const opsig::diagnostic placed = opsig::diagnostic(opsig::errc::rejected).in_op(long_name());
  CHECK(placed.op() == long_name());
}

TEST_CASE("a view of a temporary view is safe") {
  const std::vector<int> numbers{1, 2};
  const array_view<int> of_span = std::span(numbers);
  CHECK(of_span[1] == 2);
  array_view<int> assigned;
  assigned = std::span(numbers).subspan(1);
  CHECK(assigned[0] == 2);
  const attribute list{1, 2};
  const auto items = list.view().as<opsig::list<int>>();
  CHECK(items[1] == 2);
  const std::string_view name = t::registry.find("t.pool")->inputs()[0].name();
  CHECK(name == "x");
}

TEST_CASE("an op of another registry does not get the answers of the op that has its id") {
  static constexpr opsig::registry<t::relu> own{};
  static constexpr opsig::registry<t::barrier> other{};
  static constexpr opsig::property<int> cost_list[] = {opsig::attach<t::relu>(7)};
  static constexpr opsig::property_table<own, cost_list> costs{};
  const opsig::op_view stranger = *other.find("t.barrier");
  CHECK(!costs.contains(stranger));
  CHECK(!opsig::visit(own, stranger, [](t::relu) { return true; }, [] { return false; }));
}

#ifdef WITH_MISTAKES
void diagnostics() {
  const std::string_view note = t::registry.find("t.rleu").error().note();                 // dangles
  const std::string_view op = relu.infer(x, x).error().op();                               // dangles
  const std::string_view field = relu.infer(x, x).error().field();                         // dangles
  const std::string_view expected = parse_type("").error().expected();                     // dangles
  const std::string_view found = parse_type("").error().found();                           // dangles
  const opsig::location where = parse_type("").error().where();                            // dangles
  const opsig::diagnostic& chained = opsig::diagnostic(opsig::errc::rejected).in_op("a");  // dangles
}

void names() {
  const std::string_view element = "acme.posit16[8]"_t.element().name();  // dangles
  const std::string_view custom = "!token"_t.name();                      // dangles
  const std::string_view printed = to_text(x).view();                     // dangles
  const opsig::text& joined = opsig::text("a") << 1;                      // dangles
  const std::string_view fixed = opsig::fixed_string("a").view();         // dangles
}

void attributes() {
  const opsig::attr_view parsed = *parse_attribute("[1, 2]");                      // dangles
  const opsig::attr_view viewed = attribute(1).view();                             // dangles
  const auto string = attribute("a").as<std::string_view>();                       // dangles
  const auto strings = attribute{"a", "b"}.as<std::vector<std::string_view>>();    // dangles
  const auto tensor = attribute().as<opsig::tensor>();                             // dangles
  for (const int item : parse_attribute("[1, 2]")->as<opsig::list<int>>()) break;  // dangles
}

array_view<int> ranges() {
  const array_view<int> of_vector = std::vector{1, 2};  // dangles
  const array_view<int> of_array = std::array{1, 2};    // dangles
  const array_view<int> of_list = {{1, 2, 3}};          // dangles
  array_view<int> assigned;
  assigned = std::vector{1, 2};                               // dangles
  const auto first = x.shape().begin();                       // dangles
  const opsig::dtype& member = opsig::dsl::any.members()[0];  // dangles
  const int local[] = {1, 2};
  return local;  // dangles
}

void calls() {
  const opsig::call listed{.inputs = {x}};  // dangles
  opsig::call assigned;
  assigned.inputs = std::vector{x};                    // dangles
  assigned.attrs = std::vector<opsig::named_attr>(1);  // dangles
}

void programs() {
  const std::string_view name = opsig::parse_program("extern x", t::registry).program.name_of({0});  // dangles
  const std::string_view line = opsig::check_program("(", t::registry)[0].source_line();             // dangles
}

opsig::builder<linked::node> builder_of_local_graph() {
  linked::graph graph;
  return opsig::builder<linked::node>(graph, t::registry);  // dangles
}
#endif
