// An IR in the manner of a C library: a node is its own result, and its attributes are slots of 32 bits.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <list>
#include <opsig/ir.hpp>
#include <opsig/opsig.hpp>
#include <span>

namespace packed {
using namespace opsig::dsl;

// The values are not their positions, and `rounding` shares a name with `pooling`.
enum pooling { largest = 3, mean = 7 };
enum class rounding { mean, nearest };
enum class masking : unsigned { causal = 1, windowed = 4 };
OPSIG_ENUM(pooling, largest, mean);
OPSIG_ENUM(rounding, mean, nearest);
OPSIG_FLAGS(masking, causal, windowed);

struct percent {
  constexpr explicit percent(int hundredths) : share(hundredths / 100.0) {}
  double share;
};
}  // namespace packed

template <>
struct opsig::attr_adapter<packed::percent> {
  using stored = int;
  static constexpr int to(const packed::percent& p) { return static_cast<int>(p.share * 100); }
  static constexpr packed::percent from(int hundredths) { return packed::percent(hundredths); }
};

namespace packed {

OPSIG_REG_OP(fill, "p.fill").required_attr<int>("size").attr("with", 0.5).output("y", "f32[size]");
OPSIG_REG_OP(slide, "p.slide")
    .input("x", "f32[N]")
    .attr("s0", 1, at_least(1))
    .attr("scale", 1.0)
    .attr("exact", false)
    .output("y", "f32[N / s0]");
OPSIG_REG_OP(add, "p.add").input("a", "f32[N]").input("b", "f32[N]").output("y", "f32[N]");
OPSIG_REG_OP(pad, "p.pad").input("x", "f32[N]").attr("sides", {0, 0}).output("y", "f32[N + sum(sides)]");
OPSIG_REG_OP(label, "p.label").input("x", "f32[N]").attr("text", "none").output("y", "f32[N]");
OPSIG_REG_OP(pool, "p.pool")
    .input("x", "f32[N]", needs("contiguous"))
    .attr("mode", largest)
    .attr("mask", masking::causal)
    .attr("keep", percent(50))
    .output("y", "f32[if(mode == 'mean', 1, N)]");
OPSIG_REG_OP(round, "p.round")
    .required_attr<opsig::list<rounding>>("steps")
    .optional_attr<rounding>("last")
    .output("y", "f32[]");
OPSIG_COLLECT(ops);
inline constexpr opsig::registry<ops> registry{};

struct node {
  opsig::op_view op;
  std::vector<node*> sources;
  std::int32_t slots[4]{};
  opsig::type type;
  bool contiguous = true;
};

struct graph {
  std::list<node> nodes;
  const node* pinned = nullptr;  // a use from outside
};

// Every node of the tests is in this graph, so that the adapter can look for uses.
inline const graph* current = nullptr;

}  // namespace packed

template <>
struct opsig::adapter<packed::node> {
  using node = packed::node;
  using value = node*;
  using graph = packed::graph;
  using registry = decltype(packed::registry);

  static op_view op(const node& n) { return n.op; }
  static const auto& operands(const node& n) { return n.sources; }
  static std::array<value, 1> results(const node& n) { return {const_cast<node*>(&n)}; }
  static const type& type_of(value v) { return v->type; }
  static void set_type(value v, const type& t) { v->type = t; }
  static bool has_property(value v, std::string_view name) { return name == "contiguous" && v->contiguous; }

  template <class T>
    requires std::is_scalar_v<T>
  static auto attr_at(const node& n, size_t index) {
    if constexpr (std::is_floating_point_v<T>)
      return std::bit_cast<float>(n.slots[index]);
    else
      return n.slots[index];
  }
  template <std::same_as<list<std::int64_t>>>
  static std::span<const std::int32_t> attr_at(const node& n, size_t index) {
    return {n.slots + index, 2};
  }

  struct slot_writer {
    std::int32_t* slots;

    template <class T>
      requires std::is_scalar_v<T>
    void operator()(size_t index, T number) const {
      if constexpr (std::is_floating_point_v<T>)
        slots[index] = std::bit_cast<std::int32_t>(static_cast<float>(number));
      else
        slots[index] = static_cast<std::int32_t>(number);
    }
    void operator()(size_t index, list<std::int64_t> numbers) const {
      for (size_t i = 0; i != 2; ++i) (*this)(index + i, numbers[i]);
    }
  };
  static node& create(graph& g, const node_parts<node>& parts) {
    node made{parts.op, {parts.operands.begin(), parts.operands.end()}, {}, parts.result_types[0]};
    parts.for_each_attr(slot_writer{made.slots});
    return g.nodes.emplace_back(made);
  }

  static bool is_used(const node& n) {
    const auto uses = [&](const node& user) { return std::ranges::count(user.sources, &n) != 0; };
    return packed::current->pinned == &n || std::ranges::any_of(packed::current->nodes, uses);
  }
  static void erase_orphan(graph& g, node& n) {
    g.nodes.remove_if([&](const node& other) { return &other == &n; });
  }
};
