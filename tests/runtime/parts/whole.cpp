#include <opsig/parts.hpp>
#include <opsig/runtime.hpp>
#include <opsig/text.hpp>
#include <string>
#include <thread>
#include <vector>

#include "parts.hpp"
#include "support/test.hpp"

namespace parted {
namespace {
using namespace opsig::literals;

constexpr opsig::linked_registry<nn_part, empty_part, many_part, math_part> all{};
constexpr opsig::linked_registry<many_part, math_part> without_aliases{};
constexpr opsig::linked_properties<all, math_costs, nn_costs> all_costs{};
constexpr opsig::registry_view ops = all;

// Whichever file is initialised first.
const bool was_found_before_main = ops.contains("nn.relu");

template <class Range>
std::vector<std::string> names_in(const Range& range) {
  std::vector<std::string> names;
  for (const opsig::op_view op : range) names.push_back(std::string(op.name()) + '#' + std::to_string(op.id()));
  return names;
}

template <const opsig::registry_view& Other>
std::string collision_of() {
  const auto checked = opsig::linked_registry<nn_part, Other>::check();
  return checked ? "none" : std::string(checked.error().message().view());
}

TEST_CASE("linked parts have dense ids, by which each op is found again") {
  CHECK(was_found_before_main);
  REQUIRE(ops.size() == 156);
  CHECK(*all.check() == 156);
  for (const opsig::registry_view& view : {ops, without_aliases.view()}) {
    for (std::size_t id = 0; id != view.size(); ++id) {
      CHECK(view[id].id() == id);
      CHECK(view.find(view[id].name(), view[id].since())->id() == id);
      CHECK(view.versions(view[id].name())[0].name() == view[id].name());
    }
    for (int number = 150; number != 3000; ++number) CHECK(!view.contains(opsig::to_text("many.op_", number)));
    // Names that the inline path does not serve.
    CHECK(!view.contains("nn.x"));
    CHECK(!view.contains("many.op_with_a_name_of_over_32_characters"));
  }
  CHECK(ops.find("math.addition")->infer("f32[2]"_t, "f32[2]"_t)[0] == "f32[2]"_t);
}

TEST_CASE("linked parts answer as one registry does") {
  CHECK(ops.find("nn.pooling", 2)->since() == 1);
  CHECK(ops.find("nn.pooling", 8)->since() == 3);
  CHECK(!ops.contains("nn.pooling"));
  CHECK(ops.find("layers.gelu_tanh")->id() == 155);
  CHECK(ops.find("layers.relu")->id() == 0);
  CHECK(names_in(ops.versions("nn.pooling")) == std::vector<std::string>{"nn.pooling#2", "nn.pooling#1"});
  CHECK(names_in(ops.under("layers")).back() == "nn.gelu_tanh#155");
  CHECK(ops.under("nn").size() == 5);
  CHECK(ops.children("").size() == 4);
  CHECK_THAT(std::string(ops.find("math.additon").error().note()), ContainsSubstring("'math.addition'"));
  CHECK(opsig::check_program("extern x: f32[2]\ny = math.addition(layers.relu(x), x)\n", ops));
}

TEST_CASE("linked properties are found by op and by id") {
  const opsig::property_view<int> costs = all_costs;
  CHECK(costs[*ops.find("nn.relu")] == 1);
  CHECK(costs[*ops.find("nn.pooling", 3)] == 3);
  CHECK(costs[*ops.find("nn.gelu_tanh")] == 7);
  CHECK(costs[155] == 7);
  CHECK(costs[*without_aliases.view().find("nn.gelu_tanh")] == 7);
  std::size_t count = 0;
  for (std::size_t id = 0; id != ops.size() + 1; ++id) count += costs.contains(id) ? 1 : 0;
  CHECK(count == 3);
  CHECK(costs.find(*ops.find("math.addition")) == nullptr);
}

TEST_CASE("a chain keeps the ids of linked parts only where they come first") {
  opsig::op_table table;
  opsig::op_batch batch;
  batch.add(opsig::op("late.arrival"));
  REQUIRE(table.add(batch, ops));
  const opsig::chain first(ops, table);
  CHECK(first.view().find("nn.gelu_tanh")->id() == 155);
  CHECK(first.view()[155].id() == 155);
  CHECK(first.view().contains("late.arrival"));
  CHECK(first.view().under("nn").size() == 5);
  const opsig::chain second(table, ops);
  CHECK(second.view().find("nn.gelu_tanh")->id() == opsig::op_view::no_id);
  const opsig::chain plain(without_aliases, table);
  CHECK(plain.view().contains("late.arrival"));

  opsig::op_batch repeat;
  repeat.add(opsig::op("nn.relu"));
  CHECK(!table.add(repeat, ops));
}

TEST_CASE("threads that come while the index is filled get the same answers") {
  constexpr opsig::registry_view unused_so_far = opsig::linked_registry<math_part, many_part, nn_part>();
  std::size_t right[4]{};
  std::vector<std::thread> threads;
  for (std::size_t& count : right) {
    threads.emplace_back([&] {
      for (const opsig::op_view op : unused_so_far)
        count += unused_so_far.find(op.name(), op.since())->id() == op.id() ? 1 : 0;
    });
  }
  for (std::thread& thread : threads) thread.join();
  for (const std::size_t count : right) CHECK(count == 156);
}

TEST_CASE("parts that the index has no room for are asked in turn") {
  static opsig::detail::index_storage<8> small{};
  const opsig::registry_view* const parts[] = {&many_part, &nn_part};
  const opsig::detail::linked_parts linked(parts, small);
  CHECK(linked.view().find("layers.pooling", 2)->id() == 151);
  CHECK(!linked.view().contains("nn.absent"));
}

TEST_CASE("a collision between parts is reported") {
  CHECK(collision_of<math_part>() == "none");
  CHECK(collision_of<same_op>() == "nn.relu: it is in parts 1 and 2; rename one, or put all its versions in one part");
  CHECK_THAT(collision_of<later_version>(), StartsWith("nn.relu: it is in parts 1 and 2"));
  CHECK_THAT(collision_of<hiding_alias>(), ContainsSubstring("hides the op 'nn.relu'"));
  CHECK_THAT(collision_of<rival_alias>(), ContainsSubstring("collides with"));
  CHECK_THAT(collision_of<ambiguous_mount>(), ContainsSubstring("mean both"));
}

}  // namespace
}  // namespace parted
