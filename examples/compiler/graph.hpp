// The compiler's own IR, and the adapter that lets opsig work on it. It knows no particular op.
#pragma once

#include <deque>
#include <memory>
#include <opsig/ir/adapter.hpp>
#include <vector>

namespace tiny {

struct node;

struct value {
  opsig::type type;
  node* producer = nullptr;  // null for an input of the graph
};

struct node {
  opsig::op_view op;
  std::vector<value*> operands;
  std::vector<value*> results;
  std::vector<opsig::named_attr> attrs;
  opsig::location where;
};

class graph {
 public:
  value* add_input(const opsig::type& type);
  node& append(const opsig::node_parts<node>& parts);
  // Its nodes are these from now on, in this order. The others are destroyed.
  void keep_only(opsig::array_view<node*> kept);

  void print(opsig::text& out) const;

  std::vector<value*> inputs;
  std::vector<std::unique_ptr<node>> nodes;  // each after those that it uses
  std::vector<value*> outputs;

 private:
  std::deque<value> values_;
};

// constants.cpp: core.constant as opsig's tensors. The first is unset for any other value.
opsig::attribute content_of(const value& held);
node& append_constant(graph& program, const opsig::tensor& content, const opsig::location& where);

}  // namespace tiny

template <>
struct opsig::adapter<tiny::node> {
  using value = tiny::value*;
  using graph = tiny::graph;

  static op_view op(const tiny::node& n) { return n.op; }
  static const auto& operands(const tiny::node& n) { return n.operands; }
  static const auto& results(const tiny::node& n) { return n.results; }
  static const auto& attrs(const tiny::node& n) { return n.attrs; }
  static location where(const tiny::node& n) { return n.where; }
  static const type& type_of(value v) { return v->type; }
  static void set_type(value v, const type& t) { v->type = t; }
  static tiny::node& create(graph& g, const node_parts<tiny::node>& parts) { return g.append(parts); }

  // For rewrites.
  static const auto& nodes(const graph& g) { return g.nodes; }
  static const auto& yields(const graph& g) { return g.outputs; }
  static void set_operand(tiny::node& n, std::size_t position, value v) { n.operands[position] = v; }
  static void set_body(graph& g, array_view<tiny::node*> kept, array_view<value> outputs) {
    g.keep_only(kept);
    g.outputs.assign(outputs.begin(), outputs.end());
  }
  static attribute constant(value v) { return tiny::content_of(*v); }
  static tiny::node& create_constant(graph& g, const tensor& content, const location& where) {
    return tiny::append_constant(g, content, where);
  }
};
