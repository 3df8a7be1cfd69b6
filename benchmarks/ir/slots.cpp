// Accessors of attributes that an IR keeps in slots, against reading the slots by hand.
#include <array>
#include <bit>
#include <cstdlib>
#include <opsig/ir.hpp>
#include <opsig/opsig.hpp>
#include <random>

#include "support/measure.hpp"

namespace {

struct conv {
  static constexpr auto def =
      opsig::op("c.conv").input("x", "f32").attr("s0", 1).attr("p0", 0).attr("scale", 1.0).output("y", "f32");
};

// The two kinds of node differ only in how their adapter gives attributes.
template <bool ByIndex>
struct node {
  std::int32_t slots[4]{};
};

template <class Node>
struct plain_adapter {
  using value = const opsig::type*;
  static opsig::op_view op(const Node& /*n*/) { return opsig::signature_of<conv>; }
  static opsig::array_view<value> operands(const Node& /*n*/) { return {}; }
  static opsig::array_view<value> results(const Node& /*n*/) { return {}; }
  static const opsig::type& type_of(value v) { return *v; }
};

}  // namespace

template <>
struct opsig::adapter<node<true>> : plain_adapter<node<true>> {
  template <class T>
    requires std::is_arithmetic_v<T>
  static auto attr_at(const node<true>& n, size_t index) {
    return std::bit_cast<std::conditional_t<std::is_integral_v<T>, std::int32_t, float>>(n.slots[index]);
  }
};
template <>
struct opsig::adapter<node<false>> : plain_adapter<node<false>> {
  static std::array<named_attr, 3> attrs(const node<false>& n) {
    return {{{"s0", n.slots[0]}, {"p0", n.slots[1]}, {"scale", std::bit_cast<float>(n.slots[2])}}};
  }
};

namespace {

template <bool ByIndex>
[[gnu::noinline, gnu::aligned(64)]] std::int64_t with_accessor(const std::vector<node<ByIndex>>& nodes) {
  std::int64_t sum = 0;
  for (const auto& n : nodes) sum += opsig::typed_node<conv, const node<ByIndex>>(&n).template attr<"s0">();
  return sum;
}

[[gnu::noinline, gnu::aligned(64)]] std::int64_t by_hand(const std::vector<node<true>>& nodes) {
  std::int64_t sum = 0;
  for (const auto& n : nodes) sum += n.slots[0];
  return sum;
}

template <bool ByIndex>
std::vector<node<ByIndex>> make_nodes() {
  std::mt19937 random(1);
  std::vector<node<ByIndex>> nodes(1000);
  for (auto& n : nodes) n.slots[0] = static_cast<std::int32_t>(1 + random() % 4);
  return nodes;
}

}  // namespace

int main() {
  constexpr int repeats = 200;
  const auto indexed = make_nodes<true>();
  const auto listed = make_nodes<false>();
  if (with_accessor(indexed) != by_hand(indexed) || with_accessor(listed) != by_hand(indexed)) std::abort();
  const auto repeat = [](auto* pass, const auto& nodes) {
    return [pass, &nodes] {
      for (int i = 0; i < repeats; ++i) bench::keep(pass(nodes));
    };
  };
  const auto times = bench::compare("Read one attribute from its slot", static_cast<double>(repeats * indexed.size()),
                                    {{"by hand", repeat(by_hand, indexed)},
                                     {"accessor, through attr_at", repeat(with_accessor<true>, indexed)},
                                     {"accessor, through attrs", repeat(with_accessor<false>, listed)}},
                                    101);
  const double ratio = times[1].median / times[0].median;
  fmt::print("  => {:.2f} of the time by hand: {} the goal of 1.10\n\n", ratio, ratio <= 1.1 ? "meets" : "MISSES");
}
