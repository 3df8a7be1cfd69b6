// Typed accessors against the code that one would write by hand for the same IR.
#include <cstdlib>
#include <deque>
#include <opsig/ir.hpp>
#include <opsig/opsig.hpp>
#include <random>

#include "support/measure.hpp"

namespace nn {
OPSIG_REG_OP(conv, "nn.conv2d")
    .input("x", "f32")
    .input("w", "f32")
    .optional_input("bias", "f32")
    .attr("stride", 1)
    .attr("pad", 0)
    .output("y", "f32[]");
OPSIG_REG_OP(pool, "nn.pool2d").input("x", "f32").attr("stride", 2).output("y", "f32[]");
OPSIG_REG_OP(concat, "nn.concat").variadic_input("parts", "f32").input("fill", "f32").output("y", "f32[]");
OPSIG_COLLECT(ops);
constexpr opsig::registry<ops> registry{};
}  // namespace nn

namespace {

struct value {
  std::int64_t weight = 0;
  opsig::type type;
};

// The two kinds of node differ only in whether their adapter names the registry.
template <bool ById>
struct node {
  opsig::op_view op;
  std::vector<const value*> operands;
  std::vector<const value*> results;
  std::vector<opsig::named_attr> attrs;
};

template <class Node>
struct plain_adapter {
  using value = const ::value*;
  static opsig::op_view op(const Node& n) { return n.op; }
  static const auto& operands(const Node& n) { return n.operands; }
  static const auto& results(const Node& n) { return n.results; }
  static const auto& attrs(const Node& n) { return n.attrs; }
  static const opsig::type& type_of(value v) { return v->type; }
};

}  // namespace

template <>
struct opsig::adapter<node<false>> : plain_adapter<node<false>> {};
template <>
struct opsig::adapter<node<true>> : plain_adapter<node<true>> {
  using registry = decltype(nn::registry);
};

namespace {

template <bool ById>
[[gnu::noinline, gnu::aligned(64)]] std::int64_t with_accessors(const std::vector<node<ById>>& nodes) {
  std::int64_t sum = 0;
  for (const node<ById>& n : nodes) {
    if (const auto conv = opsig::dyn_cast<nn::conv>(n)) {
      sum += conv->template input<"w">()->weight * conv->template attr<"stride">() + conv->template attr<"pad">();
      if (const auto bias = conv->template input<"bias">()) sum += (*bias)->weight;
    } else if (const auto concat = opsig::dyn_cast<nn::concat>(n)) {
      for (const value* part : concat->template input<"parts">()) sum += part->weight;
      sum -= concat->template input<"fill">()->weight;
    }
  }
  return sum;
}

[[gnu::always_inline]] inline std::int64_t integer_or(const std::vector<opsig::named_attr>& attrs,
                                                      std::string_view name, std::int64_t fallback) {
  for (const opsig::named_attr& attr : attrs)
    if (attr.name == name && attr.value) return attr.value.as<std::int64_t>();
  return fallback;
}

template <bool ById>
[[gnu::noinline, gnu::aligned(64)]] std::int64_t by_hand(const std::vector<node<ById>>& nodes) {
  using namespace std::string_view_literals;
  std::int64_t sum = 0;
  for (const node<ById>& n : nodes) {
    if (ById ? n.op.id() == nn::registry.id_of<nn::conv> : n.op.name() == "nn.conv2d"sv && n.op.since() == 1) {
      sum += n.operands[1]->weight * integer_or(n.attrs, "stride", 1) + integer_or(n.attrs, "pad", 0);
      if (n.operands.size() > 2 && n.operands[2] != nullptr && !n.operands[2]->type.is_none())
        sum += n.operands[2]->weight;
    } else if (ById ? n.op.id() == nn::registry.id_of<nn::concat> : n.op.name() == "nn.concat"sv && n.op.since() == 1) {
      for (std::size_t i = 0; i + 1 < n.operands.size(); ++i) sum += n.operands[i]->weight;
      sum -= n.operands.back()->weight;
    }
  }
  return sum;
}

// Few enough to stay in the cache, so that the time is that of the instructions.
template <bool ById>
std::vector<node<ById>> make_nodes(std::deque<value>& values) {
  std::mt19937 random(1);
  std::vector<node<ById>> nodes(500);
  for (node<ById>& n : nodes) {
    n.op = nn::registry[random() % 3];
    const bool is_pool = opsig::isa<nn::pool>(n);
    for (std::size_t count = is_pool ? 1 : 2 + random() % 2; count != 0; --count)
      n.operands.push_back(&values.emplace_back(value{static_cast<std::int64_t>(random() % 100), {}}));
    if (opsig::isa<nn::conv>(n) && random() % 2 == 0) n.attrs.push_back({"pad", 3});
    if (!opsig::isa<nn::concat>(n) && random() % 2 == 0) n.attrs.push_back({"stride", 2});
  }
  return nodes;
}

template <bool ById>
void compare(std::string_view title) {
  constexpr int repeats = 400;
  std::deque<value> values;
  const auto nodes = make_nodes<ById>(values);
  if (with_accessors(nodes) != by_hand(nodes)) std::abort();
  const auto repeat = [&](auto* pass) {
    return [&nodes, pass] {
      for (int i = 0; i < repeats; ++i) bench::keep(pass(nodes));
    };
  };
  const auto times =
      bench::compare(title, static_cast<double>(repeats * nodes.size()),
                     {{"by hand", repeat(by_hand<ById>)}, {"typed accessors", repeat(with_accessors<ById>)}}, 101);
  const double ratio = times[1].median / times[0].median;
  fmt::print("  => {:.2f} of the time by hand: {} the goal of 1.10\n\n", ratio, ratio <= 1.1 ? "meets" : "MISSES");
}

}  // namespace

int main() {
  compare<true>("Match an op by id and read its fields, a node");
  compare<false>("Match an op by name and version and read its fields, a node");
}
