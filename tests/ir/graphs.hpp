// Two IRs that have as little in common as the adapter allows.
#pragma once

#include <deque>
#include <map>
#include <opsig/ir.hpp>

#include "ops.hpp"

// Objects that point at each other and keep opsig's own types and attributes.
namespace linked {

struct region {
  std::vector<opsig::type*> arguments;
  std::vector<opsig::type*> yields;
};

struct node {
  opsig::op_view op;
  std::vector<opsig::type*> operands;
  std::vector<opsig::type*> results;
  std::vector<opsig::named_attr> attrs;
  std::vector<const region*> regions;
  std::vector<std::uint32_t> input_groups;
  opsig::location where;
};

struct graph {
  std::deque<node> nodes;
  std::deque<opsig::type> values;

  opsig::type* value(const opsig::type& type) { return &values.emplace_back(type); }
};

}  // namespace linked

template <>
struct opsig::adapter<linked::node> {
  using value = type*;
  using region = const linked::region*;
  using graph = linked::graph;
  using registry = decltype(t::registry);

  static op_view op(const linked::node& n) { return n.op; }
  static const auto& operands(const linked::node& n) { return n.operands; }
  static const auto& results(const linked::node& n) { return n.results; }
  static const auto& attrs(const linked::node& n) { return n.attrs; }
  static const auto& regions(const linked::node& n) { return n.regions; }
  static const auto& input_groups(const linked::node& n) { return n.input_groups; }
  static const auto& arguments(region r) { return r->arguments; }
  static const auto& yields(region r) { return r->yields; }
  static location where(const linked::node& n) { return n.where; }
  static const type& type_of(value v) { return *v; }
  static void set_type(value v, const type& t) { *v = t; }

  static linked::node& create(graph& g, const node_parts<linked::node>& parts) {
    const auto copy = [](auto items) { return std::vector(items.begin(), items.end()); };
    linked::node& n = g.nodes.emplace_back(linked::node{parts.op,
                                                        copy(parts.operands),
                                                        {},
                                                        copy(parts.attrs),
                                                        copy(parts.regions),
                                                        copy(parts.input_groups),
                                                        parts.where});
    for (const type& t : parts.result_types) n.results.push_back(g.value(t));
    return n;
  }
};

// Rows of a table, reached through handles, with ops by name, types as text and attributes in a map.
namespace flat {

struct row {
  std::string op;
  int version;
  std::vector<int> operands;
  std::vector<int> results;
  std::map<std::string, opsig::attribute> attrs;
};

struct graph {
  std::vector<row> rows;
  std::vector<std::string> types;
};

struct value {
  graph* owner = nullptr;
  int number = -1;

  auto operator<=>(const value&) const = default;
};

struct node {
  graph* owner = nullptr;
  std::size_t number = 0;

  [[nodiscard]] row& get() const { return owner->rows[number]; }
};

inline value add_value(graph& g, const opsig::type& type) {
  g.types.emplace_back(opsig::to_text(type).view());
  return {&g, static_cast<int>(g.types.size()) - 1};
}

}  // namespace flat

template <>
struct opsig::adapter<flat::node> {
  using value = flat::value;
  using graph = flat::graph;
  static constexpr bool is_handle = true;

  static std::vector<value> values(flat::node n, const std::vector<int>& numbers) {
    std::vector<value> all;
    for (const int number : numbers) all.push_back({n.owner, number});
    return all;
  }
  static op_view op(flat::node n) { return *t::registry.find(n.get().op, n.get().version); }
  static auto operands(flat::node n) { return values(n, n.get().operands); }
  static auto results(flat::node n) { return values(n, n.get().results); }
  static auto attrs(flat::node n) { return n.get().attrs; }
  static value absent() { return {}; }
  static type type_of(value v) { return v.number < 0 ? type::none() : *parse_type(v.owner->types[size_t(v.number)]); }
  static void set_type(value v, const type& t) { v.owner->types[size_t(v.number)] = to_text(t).view(); }

  static flat::node create(graph& g, const node_parts<flat::node>& parts) {
    flat::row row{std::string(parts.op.name()), parts.op.since(), {}, {}, {}};
    for (const value& operand : parts.operands) row.operands.push_back(operand.number);
    for (const type& t : parts.result_types) row.results.push_back(flat::add_value(g, t).number);
    for (const named_attr& attr : parts.attrs) row.attrs.emplace(attr.name, attr.value);
    g.rows.push_back(row);
    return {&g, g.rows.size() - 1};
  }
};
