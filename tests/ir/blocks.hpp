// An IR with branches, in which one type of block serves as region and as successor.
#pragma once

#include <deque>
#include <opsig/ir.hpp>
#include <opsig/opsig.hpp>

#include "packed.hpp"

namespace cfg {

struct block {
  std::vector<const opsig::type*> arguments;
};

struct node {
  opsig::op_view op;
  std::vector<const opsig::type*> operands;
  std::vector<std::uint32_t> groups;
  std::vector<opsig::named_attr> attrs;
  std::vector<const block*> regions;
  std::vector<const block*> successors;
  opsig::location where;
  bool is_cold = false;
};

struct graph {
  std::deque<node> nodes;
  bool is_sealed = false;
};

OPSIG_REG_OP(nop, "c.nop").verify([](opsig::rule_context& call) {
  if (call.context<node>() && call.context<node>()->is_cold) call.fail("the node is cold");
  if (call.context<graph>() && call.context<graph>()->is_sealed) call.fail("the graph is sealed");
});
OPSIG_REG_OP(br, "c.br").variadic_input("args", "any").successor("dest", "args");
OPSIG_REG_OP(cond_br, "c.cond_br")
    .input("condition", "bool[]")
    .variadic_input("then_args", "any")
    .variadic_input("else_args", "any")
    .successor("then", "then_args")
    .successor("else", "else_args");
OPSIG_REG_OP(select, "c.switch")
    .input("key", "i32[]")
    .variadic_input("case_args", "any")
    .successor("fallback")
    .variadic_successor("cases", "case_args");
OPSIG_REG_OP(guard, "c.guard").region("body").successor("next");
OPSIG_REG_OP(tune, "c.tune")
    .attr("mode", packed::largest)
    .attr("mask", packed::masking::causal)
    .attr("keep", packed::percent(50))
    .optional_attr<opsig::list<packed::rounding>>("steps");
OPSIG_COLLECT(ops);
inline constexpr opsig::registry<ops> registry{};

}  // namespace cfg

template <>
struct opsig::adapter<cfg::node> {
  using value = const type*;
  using region = const cfg::block*;
  using successor = const cfg::block*;
  using graph = cfg::graph;

  static op_view op(const cfg::node& n) { return n.op; }
  static const auto& operands(const cfg::node& n) { return n.operands; }
  static const auto& input_groups(const cfg::node& n) { return n.groups; }
  static array_view<value> results(const cfg::node& /*n*/) { return {}; }
  static const auto& attrs(const cfg::node& n) { return n.attrs; }
  static const auto& regions(const cfg::node& n) { return n.regions; }
  static const auto& successors(const cfg::node& n) { return n.successors; }
  static const auto& arguments(const cfg::block* b) { return b->arguments; }
  static array_view<value> yields(region /*r*/) { return {}; }
  static location where(const cfg::node& n) { return n.where; }
  static const type& type_of(value v) { return *v; }

  static cfg::node& create(graph& g, const node_parts<cfg::node>& p) {
    const auto copy = [](auto items) { return std::vector(items.begin(), items.end()); };
    return g.nodes.emplace_back(cfg::node{p.op, copy(p.operands), copy(p.input_groups), copy(p.attrs), copy(p.regions),
                                          copy(p.successors), p.where});
  }
};
