// An IR as compact as MLIR's: a node is one allocation that holds its operands and its result, and types are shared.
#pragma once

#include <algorithm>
#include <array>
#include <deque>
#include <opsig/ir/adapter.hpp>
#include <span>
#include <utility>
#include <vector>

namespace rewrite_benchmark {

struct value {
  const opsig::type* type = nullptr;
};

struct node {
  opsig::op_view op;
  std::array<const value*, 3> operands{};
  std::size_t operand_count = 0;
  value result;
  bool is_kept = false;
};

class graph {
 public:
  graph() = default;
  graph(const graph&) = delete;
  graph& operator=(const graph&) = delete;
  ~graph() {
    for (const node* next : nodes) delete next;
  }

  std::vector<node*> nodes;
  std::vector<const value*> outputs;

  const value* add_input(const opsig::type& type) { return &inputs_.emplace_back(value{shared(type)}); }
  node& add(const opsig::op_view& op, opsig::array_view<const value*> operands, const opsig::type& result) {
    node& made = *nodes.emplace_back(new node{op, {}, operands.size(), {shared(result)}});
    std::copy(operands.begin(), operands.end(), made.operands.begin());
    return made;
  }
  void keep_only(opsig::array_view<node*> kept) {
    for (node* next : kept) next->is_kept = true;
    for (node* next : nodes)
      if (!std::exchange(next->is_kept, false)) delete next;
    nodes.assign(kept.begin(), kept.end());
  }

 private:
  const opsig::type* shared(const opsig::type& type) {
    const auto known = std::find(types_.begin(), types_.end(), type);
    return known != types_.end() ? &*known : &types_.emplace_back(type);
  }

  std::deque<value> inputs_;
  std::deque<opsig::type> types_;
};

}  // namespace rewrite_benchmark

template <>
struct opsig::adapter<rewrite_benchmark::node> {
  using node = rewrite_benchmark::node;
  using value = const rewrite_benchmark::value*;
  using graph = rewrite_benchmark::graph;

  static op_view op(const node& n) { return n.op; }
  static std::span<const value> operands(const node& n) { return {n.operands.data(), n.operand_count}; }
  static std::array<value, 1> results(const node& n) { return {&n.result}; }
  static array_view<named_attr> attrs(const node& /*n*/) { return {}; }
  static const type& type_of(value v) { return *v->type; }
  static node& create(graph& g, const node_parts<node>& parts) {
    return g.add(parts.op, parts.operands, parts.result_types[0]);
  }
  static const auto& nodes(const graph& g) { return g.nodes; }
  static const auto& yields(const graph& g) { return g.outputs; }
  static void set_operand(node& n, std::size_t position, value v) { n.operands[position] = v; }
  static void set_body(graph& g, array_view<node*> kept, array_view<value> outputs) {
    g.keep_only(kept);
    g.outputs.assign(outputs.begin(), outputs.end());
  }
};
