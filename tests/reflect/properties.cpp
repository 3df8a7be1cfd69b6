#include <array>
#include <opsig/opsig.hpp>

#include "ir/ops.hpp"
#include "support/test.hpp"

namespace {

struct cost {
  double cycles;
  std::string_view unit;
};

constexpr opsig::property<cost> vector_costs[] = {opsig::attach<t::relu>(cost{1, "vector"}),
                                                  opsig::attach<t::relu_v2>(cost{2, "vector"})};
constexpr std::array scalar_costs{opsig::attach<t::barrier>(cost{50, "scalar"})};
constexpr opsig::property_table<t::registry, vector_costs, scalar_costs> costs{};

constexpr opsig::registry<t::barrier, t::relu_v2, t::relu, opsig::alias<"old.relu", "t.relu">> reordered{};
constexpr opsig::property_table<reordered, vector_costs> reordered_costs{};
static_assert(reordered_costs.require<"old">());

using lowering = int (*)(int);
int twice(int x) { return 2 * x; }
constexpr opsig::property<lowering> lowering_list[] = {opsig::attach<t::pool>(twice),
                                                       opsig::attach<t::zip>([](int x) { return -x; })};
constexpr opsig::property_table<t::registry, lowering_list> lowerings{};

constexpr auto input_count_list = [] {
  std::array<opsig::property<std::size_t>, t::registry.size()> all;
  for (const opsig::op_view op : t::registry) all[op.id()] = {op, op.inputs().size()};
  return all;
}();
constexpr opsig::property_table<t::registry, input_count_list> input_counts{};
static_assert(input_counts.require<"t">());

template <std::size_t I>
struct numbered {
  static constexpr auto def = opsig::op(opsig::to_text("many.n", I));
};
template <std::size_t... I>
opsig::registry<opsig::op_list<numbered<I>...>> registry_of(std::index_sequence<I...>);
template <std::size_t... I>
constexpr auto backwards(std::index_sequence<I...> /*ops*/) {
  return std::array<opsig::property<std::size_t>, sizeof...(I)>{opsig::attach<numbered<sizeof...(I) - 1 - I>>(I)...};
}
using past_one_chunk = std::make_index_sequence<opsig::detail::property_chunk + 3>;
constexpr decltype(registry_of(past_one_chunk())) many{};
constexpr auto positions = backwards(past_one_chunk());

struct some_ops {
  constexpr int operator()(t::relu /*op*/) const { return 1; }
  constexpr int operator()(t::relu_v2 /*op*/) const { return 2; }
};

struct new_relu {
  static constexpr auto def = opsig::op("t.relu");
};

}  // namespace

TEST_CASE("a property table gives each version of an op its own value") {
  OPSIG_CHECK_BOTH(costs[*t::registry.find("t.relu", 1)].cycles == 1);
  OPSIG_CHECK_BOTH(costs[*t::registry.find("t.relu")].cycles == 2);
  OPSIG_CHECK_BOTH(costs[t::registry.id_of<t::barrier>].unit == "scalar");
  OPSIG_CHECK_BOTH(!costs.contains(t::registry.id_of<t::pool>));
  OPSIG_CHECK_BOTH(input_counts[t::registry.id_of<t::pool>] == 3);
}

TEST_CASE("a list of properties serves registries with other ids") {
  STATIC_REQUIRE(reordered.id_of<t::relu> != t::registry.id_of<t::relu>);
  CHECK(reordered_costs[*reordered.find("old.relu", 1)].cycles == 1);
  CHECK(reordered_costs.find(*reordered.find("t.barrier")) == nullptr);
}

TEST_CASE("an op of another registry has its own property, and never another's") {
  static constexpr opsig::op_view relu = *reordered.find("t.relu", 1);
  static constexpr opsig::op_view stranger = many[t::registry.id_of<t::relu>];
  OPSIG_CHECK_BOTH(costs[relu].cycles == 1);
  OPSIG_CHECK_BOTH(costs.view()[*reordered.find("t.barrier")].cycles == 50);
  OPSIG_CHECK_BOTH(!costs.contains(stranger));
  OPSIG_CHECK_BOTH(!costs.view().contains(stranger));
  OPSIG_CHECK_BOTH(!costs.contains(many[many.size() - 1]));
  OPSIG_CHECK_BOTH(!costs.contains(opsig::op_view()));
  OPSIG_CHECK_BOTH(!opsig::property_view<cost>().contains(relu));
  // Its id lies beyond those of the table's registry.
  STATIC_REQUIRE(t::registry.id_of<t::barrier> >= reordered.size());
  CHECK(reordered_costs.find(*t::registry.find("t.barrier")) == nullptr);
}

TEST_CASE("visit knows an op of another registry by its name and version") {
  static constexpr auto rank = [](const opsig::op_view& op) {
    return opsig::visit(t::registry, op, some_ops(), [] { return 0; });
  };
  OPSIG_CHECK_BOTH(rank(*reordered.find("t.relu", 1)) == 1);
  OPSIG_CHECK_BOTH(rank(*reordered.find("t.relu")) == 2);
  OPSIG_CHECK_BOTH(rank(many[t::registry.id_of<t::relu>]) == 0);
  OPSIG_CHECK_BOTH(rank(opsig::op_view()) == 0);
}

TEST_CASE("a long list gives each op its own value") {
  const opsig::property_view<std::size_t> view = opsig::property_table<many, positions>();
  std::size_t right = 0;
  for (std::size_t id = 0; id < many.size(); ++id) right += view[id] == many.size() - 1 - id ? 1U : 0U;
  CHECK(right == many.size());
}

TEST_CASE("a view of a property table needs no op types") {
  const opsig::property_view<lowering> view = lowerings;
  CHECK(view[*t::registry.find("t.pool")](4) == 8);
  CHECK((*view.find(*t::registry.find("t.zip")))(4) == -4);
  CHECK(view.find(opsig::op_view(opsig::signature_of<t::pool>)) == nullptr);
  CHECK(!view.contains(t::registry.size()));
}

TEST_CASE("visit reaches the type of every op") {
  for (const opsig::op_view op : t::registry) {
    const auto seen = opsig::visit(
        t::registry, op, []<class Op>(Op) { return opsig::signature_of<Op>; }, [] { return opsig::signature(); });
    CHECK(seen == op);
  }
}

TEST_CASE("visit falls back for the ops that the visitor does not take, and for those with no id") {
  static constexpr auto rank = [](std::size_t id) {
    return opsig::visit(t::registry, id, some_ops(), [] { return 0; });
  };
  OPSIG_CHECK_BOTH(rank(t::registry.id_of<t::relu>) == 1);
  OPSIG_CHECK_BOTH(rank(t::registry.id_of<t::relu_v2>) == 2);
  OPSIG_CHECK_BOTH(rank(t::registry.id_of<t::pool>) == 0);
  OPSIG_CHECK_BOTH(rank(t::registry.size()) == 0);
  OPSIG_CHECK_BOTH(rank(opsig::op_view::no_id) == 0);
}

TEST_CASE("visit gives a replaced op's new type, and keeps the visitor's state") {
  constexpr opsig::registry<t::relu, opsig::replace<new_relu>> replaced{};
  int calls = 0;
  auto count = [&, total = 0](new_relu) mutable { calls = ++total; };
  opsig::visit(replaced, replaced.id_of<t::relu>, count, [] {});
  opsig::visit(replaced, replaced.id_of<t::relu>, count, [] {});
  CHECK(calls == 2);
}
