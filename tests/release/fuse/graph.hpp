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

  [[nodiscard]] std::size_t use_count(const value* used) const;
  void replace_uses(const value* old, value* replacement);

  // Calls `visit` with each node in order. What it appends goes in front of that node.
  template <class Visit>
  void rewrite(Visit visit) {
    for (cursor_ = 0; cursor_ < nodes.size(); ++cursor_) visit(*nodes[cursor_]);
    cursor_ = at_end;
  }

  void print(opsig::text& out) const;

  std::vector<value*> inputs;
  std::vector<std::unique_ptr<node>> nodes;  // each after those that it uses
  std::vector<value*> outputs;

 private:
  static constexpr std::size_t at_end = SIZE_MAX;

  std::deque<value> values_;
  std::size_t cursor_ = at_end;
};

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
};
