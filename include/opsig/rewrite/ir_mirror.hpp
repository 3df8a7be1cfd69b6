// A user's IR as a work graph, and the edits on their way back. The IR changes only once all rewrites are done, so any
// list of nodes takes them in linear time.
#pragma once

#include <opsig/ir/node_call.hpp>
#include <opsig/rewrite/editable_adapter.hpp>
#include <opsig/rewrite/family_cache.hpp>
#include <opsig/rewrite/graph_constants.hpp>
#include <opsig/rewrite/value_table.hpp>
#include <optional>

namespace opsig::detail::rewriting {

template <class Node>
class ir_mirror final : graph_source {
  using ir = adapter<Node>;
  using value = value_of<Node>;
  using region = region_of<Node>;

 public:
  ir_mirror(graph_of<Node>& whole OPSIG_DETAIL_VIEWED, const registry_view& ops) : whole_(whole), family_of_(ops) {
    graph.source = this;
    graph.takes_constants = creates_constants<Node>;
    graph.takes_regions = false;
    graph.has_properties = gives_properties<Node>;
    if constexpr (requires { std::size(ir::nodes(whole)); }) expect_nodes(std::size(ir::nodes(whole)));
    graph.add_blocks(1, no_index);
    regions_.emplace_back();
    read_block(0, ir::nodes(whole), ir::yields(whole));
    graph.source_values = static_cast<uint32_t>(graph.values.size());
  }

  work_graph graph;
  std::optional<diagnostic> error;  // of a node that could not be read

  // no_index if it is not in the graph.
  [[nodiscard]] node_id find(const Node& wanted) const {
    for (node_id id = 0; id != graph.nodes.size(); ++id) {
      if (graph.nodes[id].source == no_index) continue;
      if constexpr (is_handle<Node>) {
        if (nodes_[graph.nodes[id].source] == wanted) return id;
      } else if (nodes_[graph.nodes[id].source] == &wanted) {
        return id;
      }
    }
    return no_index;
  }

  void write_back() {
    values_.handles.resize(graph.values.size());
    // With branches, a node may use what a later one gives.
    if constexpr (has_successors<Node>) make_nodes(0);
    finish_block(0);
  }

  [[nodiscard]] location where(uint32_t node) const override {
    if constexpr (requires(const Node& any) { ir::where(any); }) return ir::where(node_at(node));
    return {};
  }
  [[nodiscard]] text name_of(value_id id) const override {
    if constexpr (requires(value any) { ir::name_of(any); }) return text(ir::name_of(values_.handles[id.index]));
    return {};
  }
  [[nodiscard]] truth has_property(value_id id, std::string_view property) const override {
    if constexpr (gives_properties<Node>) return truth_of(ir::has_property(values_.handles[id.index], property));
    return truth::maybe;
  }
  [[nodiscard]] attribute constant_of(value_id id) const override {
    if constexpr (requires(value any) { ir::constant(any); }) return ir::constant(values_.handles[id.index]);
    return {};
  }

 private:
  [[nodiscard]] Node& node_at(uint32_t source) const { return referred<Node>(nodes_[source]); }

  void expect_nodes(size_t count) {
    graph.expect_nodes(count);
    nodes_.reserve(2 * count);
    values_.expect(count);
  }
  template <class Nodes, class Yields>
  void read_block(work_block_id block, Nodes&& nodes, Yields&& yields) {
    uint32_t segment = segment_count_++;
    for (auto&& item : nodes) {
      // The graph was given to be changed, though its adapter may list nodes as const.
      Node& node = const_cast<Node&>(node_in(item));
      read_node(node, block, segment);
      if (has_successors<Node> && op_view(ir::op(node)).has(trait::terminator)) segment = segment_count_++;
    }
    graph.append(block, graph.add_node({.role = node_role::yield}, read_operands(yields), 0), segment);
  }
  void read_node(Node& node, work_block_id block, uint32_t segment) {
    const auto source = static_cast<uint32_t>(nodes_.size());
    nodes_.push_back(refer_to(node));
    work_node made{.op = ir::op(node), .source = source, .place = source};
    if constexpr (has_regions<Node>) made.regions = read_regions(ir::regions(node));
    if (is_plain_call(node, made.op)) {
      made.family = family_of_(made.op);
      made.attrs = read_attrs(node);
      made.groups = read_groups(node);
      made.is_pure = made.op.has(trait::pure);
    } else {
      made.role = node_role::opaque;
    }
    auto&& results = ir::results(node);
    const node_id id = graph.add_node(made, read_operands(ir::operands(node)), std::size(results));
    for (size_t i = 0; i != std::size(results); ++i) define(results[i], id);
    for (uint32_t i = 0; i != made.regions.size; ++i) graph.blocks[made.regions.first + i].owner = id;
    graph.append(block, id, segment);
  }
  static bool is_plain_call([[maybe_unused]] const Node& node, const op_view& op) {
    if constexpr (has_successors<Node>)
      if (std::size(ir::successors(node)) != 0) return false;
    return !op.name().empty();
  }
  template <class Regions>
  id_range read_regions(Regions&& bodies) {
    const id_range blocks = graph.add_blocks(std::size(bodies), no_index);
    for (size_t i = 0; i != blocks.size; ++i) regions_.push_back(bodies[i]);
    for (uint32_t i = 0; i != blocks.size; ++i) {
      auto&& arguments = ir::arguments(bodies[i]);
      graph.blocks[blocks.first + i].arguments = {static_cast<uint32_t>(graph.values.size()),
                                                  static_cast<uint32_t>(std::size(arguments))};
      for (size_t at = 0; at != std::size(arguments); ++at) define(arguments[at], no_index);
      read_block(blocks.first + i, ir::nodes(bodies[i]), ir::yields(bodies[i]));
    }
    return blocks;
  }

  template <class Values>
  value_list read_operands(Values&& operands) {
    value_list ids;
    for (size_t i = 0; i != std::size(operands); ++i) {
      const value operand = operands[i];
      const value_id known = values_.find(operand);
      if (known || !type_of_value<Node>(operand).is_none())
        ids.push_back(known ? known : define(operand, no_index));
      else
        ids.push_back({});
    }
    return ids;
  }
  // With branches, a value may be listed after its use.
  value_id define(const value& handle, node_id producer) {
    const value_id used_before = has_successors<Node> ? values_.find(handle) : value_id();
    values_.add(handle);
    decltype(auto) stated = type_of_value<Node>(handle);
    const value_id id = graph.add_value(std::is_reference_v<decltype(stated)> ? &stated : graph.keep(stated), producer);
    if constexpr (requires { ir::constant(handle); })
      if (producer == no_index || graph.nodes[producer].operands.size == 0) once<&show_elements>(graph, id);
    if (used_before) graph.replace_uses(used_before, id);
    return id;
  }
  array_view<named_attr> read_attrs(const Node& node) {
    if constexpr (lends_attrs<Node>) {
      return ir::attrs(node);
    } else {
      std::conditional_t<gives_attrs<Node>, listed_attrs<Node>, indexed_attrs<Node>> stored(node);
      if (!stored.is_readable()) error = stored.error();
      attr_list lasting;
      for (const named_attr& attr : stored.all()) {
        const attr_field field = op_view(ir::op(node)).attrs().find(attr.name);
        lasting.push_back({field ? field.name() : "?", attr.value});
      }
      return graph.keep(lasting);
    }
  }
  uint32_t read_groups(const Node& node) {
    const auto read = [](auto&& sizes) {
      group_sizes all;
      if constexpr (!std::is_same_v<std::remove_cvref_t<decltype(sizes)>, no_region>)
        for (const auto size : sizes) all.push_back(static_cast<uint32_t>(size));
      return all;
    };
    return graph.keep(call_groups{read(groups_of<field_kind::input>(node)), read(groups_of<field_kind::output>(node)),
                                  read(groups_of<field_kind::region>(node))});
  }

  [[nodiscard]] value handle_of(value_id id) const {
    if (id) return values_.handles[id.index];
    if constexpr (requires { ir::absent(); }) return ir::absent();
    return value{};
  }
  [[nodiscard]] buffer<value, 8> handles_of(const work_node& node) const {
    buffer<value, 8> all;
    for (uint32_t i = 0; i != node.operands.size; ++i) all.push_back(handle_of(graph.operand(node, i)));
    return all;
  }
  // Where a region is a graph, its new nodes are made in it.
  [[nodiscard]] graph_of<Node>& home_of([[maybe_unused]] work_block_id block) const {
    if constexpr (std::is_same_v<region, graph_of<Node>*>)
      if (block != 0) return *regions_[block];
    return whole_;
  }

  // A node that left its region is made anew, since the region may own it.
  static bool must_be_made(const work_node& node) {
    return node.source == no_index ? node.role != node_role::yield : node.has_moved && node.role == node_role::call;
  }
  void make_nodes(work_block_id block) {
    graph.each_node(block, [&](node_id id) {
      work_node& node = graph.nodes[id];
      for (uint32_t i = 0; i != node.regions.size; ++i) make_nodes(node.regions.first + i);
      if (must_be_made(node)) make(node);
    });
  }
  void make(work_node& node) {
    const location place = node.place == no_index ? location() : where(node.place);
    node.source = static_cast<uint32_t>(nodes_.size());
    nodes_.push_back(node.role == node_role::constant ? make_constant(node, place) : make_call(node, place));
    node.has_new_operands = has_successors<Node>;
    node.has_moved = false;
    auto&& results = ir::results(node_at(node.source));
    for (uint32_t i = 0; i != node.results.size; ++i) adopt({node.results.first + i}, results[i]);
  }
  void adopt(value_id id, const value& handle) {
    const value_id original = graph.values[id.index].named_after;
    if constexpr (requires { ir::set_name(handle, std::string_view()); })
      if (original.index < graph.source_values && !name_of(original).empty())
        ir::set_name(handle, name_of(original).view());
    values_.handles[id.index] = handle;
    for (use_id use = graph.values[id.index].first_use; use != no_index; use = graph.uses[use].next)
      graph.nodes[graph.uses[use].user].has_new_operands = true;
  }
  template <class Made>
  static node_ref<Node> as_reference(Made&& made) {
    if constexpr (std::is_pointer_v<std::remove_cvref_t<Made>>)
      return refer_to(*made);
    else
      return refer_to(made);
  }
  node_ref<Node> make_call(const work_node& node, const location& place) {
    const buffer<value, 8> operands = handles_of(node);
    buffer<type, 2> types;
    for (const value_id result : work_graph::results(node)) types.push_back(graph.type_of(result));
    buffer<region, 2> bodies;
    for (uint32_t i = 0; i != node.regions.size; ++i) bodies.push_back(regions_[node.regions.first + i]);
    const call_groups groups = graph.groups(node);
    const node_parts<Node> parts{node.op,       operands,       node.attrs,     types, bodies,
                                 groups.inputs, groups.outputs, groups.regions, place};
    return as_reference(ir::create(home_of(node.block), parts));
  }
  node_ref<Node> make_constant([[maybe_unused]] const work_node& node, [[maybe_unused]] const location& place) {
    if constexpr (creates_constants<Node>) {
      const attribute content = once<&tensor_of_constant>(graph, node);
      return as_reference(ir::create_constant(home_of(node.block), content.as<tensor>(), place));
    } else {
      misuse("a constant was made for an adapter without create_constant");
    }
  }

  // Inner blocks first, since setting a body may destroy the nodes that it drops.
  void finish_block(work_block_id block) {
    std::vector<node_ref<Node>> body;
    graph.each_node(block, [&](node_id id) {
      work_node& node = graph.nodes[id];
      if (node.role == node_role::yield) return;
      for (uint32_t i = 0; i != node.regions.size; ++i) finish_block(node.regions.first + i);
      if (must_be_made(node)) make(node);
      for (uint32_t i = 0; i != node.operands.size && node.has_new_operands; ++i)
        ir::set_operand(node_at(node.source), i, handle_of(graph.operand(node, i)));
      body.push_back(nodes_[node.source]);
    });
    const work_node& yield = graph.nodes[graph.blocks[block].last];
    // The graph may hold the nodes that were made for its regions.
    const bool may_hold_strays = block == 0 && graph.values.size() != graph.source_values;
    if (!graph.blocks[block].has_changed && !yield.has_new_operands && !may_hold_strays) return;
    const buffer<value, 8> yields = handles_of(yield);
    if (block == 0) return ir::set_body(whole_, array_view<node_ref<Node>>(body), array_view<value>(yields));
    if constexpr (has_regions<Node>)
      ir::set_body(regions_[block], array_view<node_ref<Node>>(body), array_view<value>(yields));
  }

  graph_of<Node>& whole_;
  family_cache family_of_;
  mutable std::vector<node_ref<Node>> nodes_;  // by source; a handle is read through a reference
  std::vector<region> regions_;                // by block
  value_table<value> values_;
  uint32_t segment_count_ = 0;
};

}  // namespace opsig::detail::rewriting
