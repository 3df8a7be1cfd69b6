// A small IR with regions, functions and branches, and ops for it.
#pragma once

#include <deque>
#include <opsig/graph.hpp>
#include <opsig/opsig.hpp>
#include <string>
#include <vector>

namespace net {

using opsig::relation;
using opsig::rule_context;
using opsig::truth;

constexpr void enter_branch(rule_context& c) {
  const truth is_true = c.decide(c.input("cond").value(0), relation::not_equal, 0);
  c.entry().set_runs(c.entry().name() == "yes" ? is_true : opsig::detail::negation(is_true));
}
constexpr void join_branches(rule_context& c) {
  c.set_result(0, opsig::join(c.region("yes").results[0], c.region("no").results[0]));
}
constexpr void enter_loop(rule_context& c) {
  for (size_t i = 0; i != c.inputs().size(); ++i) c.entry().carry(c.inputs()[i], i);
}
constexpr void give_carried(rule_context& c) {
  for (size_t i = 0; i != c.result_count(); ++i) c.set_result(i, c.region("body").arguments[i]);
}
constexpr void give_kept(rule_context& c) { c.set_shape(0, {c.fresh_size(0, c.input(0).element_count())}); }
inline void give_length_of_name(rule_context& c);

OPSIG_REG_OP(matmul, "t.matmul").input("a", "f32[M, K]").input("b", "f32[K, N]").output("y", "f32[M, N]");
OPSIG_REG_OP(same, "t.same").input("a", "f32[*S]").input("b", "f32[*S]").output("y", "f32[*S]");
OPSIG_REG_OP(concat, "t.concat").input("a", "f32[M]").input("b", "f32[N]").output("y", "f32[M + N]");
OPSIG_REG_OP(down, "t.down").input("x", "f32[N]").output("y", "f32[N / 2]");
OPSIG_REG_OP(up, "t.up").input("x", "f32[N]").output("y", "f32[2*N]");
OPSIG_REG_OP(grow, "t.grow").input("x", "f32[*S]").output("y", "f32[2, *S]").output("z", "f32[*S, 3]");
OPSIG_REG_OP(filter, "t.filter").input("x", "f32").output("y", "f32[?]").infer(give_kept);
OPSIG_REG_OP(branch, "t.if")
    .input("cond", "bool[]")
    .region("yes")
    .region("no")
    .output("y", "f32")
    .enter(enter_branch)
    .infer(join_branches);
OPSIG_REG_OP(loop, "t.loop")
    .variadic_input("xs", "f32")
    .region("body")
    .variadic_output("ys", "f32")
    .enter(enter_loop)
    .infer(give_carried);
OPSIG_REG_OP(spell, "t.spell").output("y", "f32[?]").infer(give_length_of_name);
OPSIG_REG_OP(define, "t.define").region("body");
OPSIG_REG_OP(jump, "t.jump").variadic_input("xs", "f32").successor("to", "xs");
inline constexpr opsig::registry<matmul, same, concat, down, up, grow, filter, branch, loop, spell, define, jump> ops{};

using value = opsig::type*;
struct block;

struct node {
  std::string name;
  opsig::op_view op;
  std::vector<value> operands;
  std::vector<value> results;
  std::vector<block*> regions;
  std::vector<block*> successors;
  block* callee = nullptr;
};

struct block {
  std::deque<opsig::type> types;
  std::deque<node> nodes;
  std::vector<value> arguments;
  std::vector<value> yields;

  value make(std::string_view type) { return &types.emplace_back(*opsig::parse_type(type)); }
  value argument(std::string_view type = "?") { return arguments.emplace_back(make(type)); }
  value add(const std::string& name, std::string_view op, std::vector<value> operands,
            std::vector<block*> regions = {}) {
    const opsig::lookup found = ops.find(op);
    nodes.push_back({name, found ? *found : opsig::op_view(), std::move(operands), {}, std::move(regions), {}});
    const bool has_result = op != "t.define" && op != "t.jump";
    return has_result ? nodes.back().results.emplace_back(make("?")) : nullptr;
  }
  value call(const std::string& name, block& function, std::vector<value> operands) {
    value result = add(name, "", std::move(operands));
    nodes.back().callee = &function;
    return result;
  }
};

inline void give_length_of_name(rule_context& c) { c.set_shape(0, {c.context<node>()->name.size()}); }

}  // namespace net

template <>
struct opsig::adapter<net::node> {
  using value = net::value;
  using region = net::block*;
  using successor = net::block*;

  static op_view op(const net::node& n) { return n.op; }
  static const auto& operands(const net::node& n) { return n.operands; }
  static const auto& results(const net::node& n) { return n.results; }
  static array_view<named_attr> attrs(const net::node& /*n*/) { return {}; }
  static const type& type_of(value v) { return *v; }
  static void set_type(value v, const type& t) { *v = t; }
  static const auto& regions(const net::node& n) { return n.regions; }
  static const auto& successors(const net::node& n) { return n.successors; }
  static const auto& arguments(region r) { return r->arguments; }
  static const auto& yields(region r) { return r->yields; }
  static const auto& nodes(region r) { return r->nodes; }
  static region callee(const net::node& n) { return n.callee; }
  static std::string_view name(const net::node& n) { return n.name; }
};
