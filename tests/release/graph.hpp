// A user's IR, with its adapter as the release asked for it.
#pragma once

#include <deque>
#include <opsig/ir/adapter.hpp>
#include <vector>

struct edge {
  opsig::type type;
};

struct node {
  opsig::op_view op;
  std::vector<edge*> operands;
  std::vector<edge*> results;
  std::vector<opsig::named_attr> attrs;
  opsig::location where;
};

struct node_list {
  std::deque<node> nodes;
  std::deque<edge> edges;

  edge* add(const opsig::type& type) { return &edges.emplace_back(edge{type}); }
};

template <>
struct opsig::adapter<node> {
  using value = edge*;
  using graph = node_list;

  static op_view op(const node& n) { return n.op; }
  static const auto& operands(const node& n) { return n.operands; }
  static const auto& results(const node& n) { return n.results; }
  static const auto& attrs(const node& n) { return n.attrs; }
  static location where(const node& n) { return n.where; }
  static const type& type_of(value v) { return v->type; }
  static void set_type(value v, const type& t) { v->type = t; }
  static node& create(graph& into, const node_parts<node>& parts) {
    node made{parts.op, {}, {}, {parts.attrs.begin(), parts.attrs.end()}, parts.where};
    made.operands.assign(parts.operands.begin(), parts.operands.end());
    for (const type& t : parts.result_types) made.results.push_back(into.add(t));
    return into.nodes.emplace_back(made);
  }
};
