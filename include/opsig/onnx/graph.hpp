// A model's values, nodes and graphs with every name looked up, and their adapter.
#pragma once

#include <opsig/ir/adapter.hpp>
#include <opsig/onnx/notes.hpp>
#include <span>
#include <string_view>
#include <vector>

namespace opsig::inline v2::onnx {

// An input, an initializer or the result of a node.
struct value {
  std::string_view name;  // as in the file, so any bytes; empty for a result that its node leaves out
  // What inference found.
  opsig::type type;
  // The library's own.
  detail::models::value_notes notes;
};

// A node calls an op or a function, or neither if it names an op that nothing declares.
struct node {
  op_view op;                      // has an empty name unless the node calls an op
  graph* function = nullptr;       // the body of the model's function that it calls
  std::span<value* const> inputs;  // null for one that is left out
  // Its results, in order.
  std::span<value* const> outputs;
  // Its attributes, without those that hold graphs.
  std::span<const named_attr> attrs;
  std::span<graph* const> subgraphs;  // in the order of the op's regions
  // The library's own.
  detail::models::node_notes notes;

  // These are as in the file.
  [[nodiscard]] std::string_view name() const { return notes.source->name; }
  [[nodiscard]] std::string_view domain() const { return notes.source->domain; }
  [[nodiscard]] std::string_view op_type() const { return notes.source->op_type; }
};

// The main graph of a model, a subgraph, or the body of a function.
struct graph {
  // As in the file.
  std::string_view name;
  std::vector<value> values;  // the inputs, then the initializers, then the results of the nodes
  std::vector<node> nodes;    // each after those that it needs
  // These are the values that it takes and gives.
  std::span<value* const> inputs;
  std::span<value* const> outputs;
  // The library's own.
  detail::models::graph_notes notes;
};

}  // namespace opsig::inline v2::onnx

template <>
struct opsig::adapter<opsig::onnx::node> {
  using node = onnx::node;
  using value = onnx::value*;
  using region = onnx::graph*;

  static op_view op(const node& n) { return n.op; }
  static std::string_view name(const node& n) { return n.name(); }
  static std::span<const value> operands(const node& n) { return n.inputs; }
  static std::span<const value> results(const node& n) { return n.outputs; }
  static array_view<named_attr> attrs(const node& n) { return {n.attrs.data(), n.attrs.size()}; }
  static const type& type_of(value v) { return v->type; }
  static void set_type(value v, const type& t) { v->type = t; }

  static region callee(const node& n) { return n.function; }
  static std::span<const region> regions(const node& n) { return n.subgraphs; }
  static std::span<const uint32_t> region_groups(const node& n) {
    return n.notes.bound ? n.notes.bound->region_groups : std::span<const uint32_t>();
  }
  static std::span<const value> arguments(region body) { return body->inputs; }
  static std::span<const value> yields(region body) { return body->outputs; }
  static const std::vector<node>& nodes(region body) { return body->nodes; }
};
