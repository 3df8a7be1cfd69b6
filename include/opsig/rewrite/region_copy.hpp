// Copies the calls of a region into a replacement, with other values for its arguments.
#pragma once

#include <opsig/rewrite/node_maker.hpp>

namespace opsig::detail::rewriting {

class region_copy {
 public:
  constexpr region_copy(node_maker& maker OPSIG_DETAIL_VIEWED, work_block_id region, array_view<value_id> arguments)
      : maker_(maker), graph_(maker.graph), region_(region) {
    for (uint32_t i = 0; i != arguments.size(); ++i)
      copies_.push_back({{graph_.blocks[region].arguments.first + i}, arguments[i]});
    graph_.each_node(region, [&](node_id id) { copy(id); });
  }

  [[nodiscard]] constexpr buffer<value_id, 8> yields() const {
    return operands_of(graph_.nodes[graph_.blocks[region_].last]);
  }

 private:
  struct copied_value {
    value_id original;
    value_id copy;
  };

  constexpr void copy(node_id id) {
    const work_node node = graph_.nodes[id];  // by value, as the graph grows
    if (node.role == node_role::yield || maker_.has_stopped()) return;
    if (node.role == node_role::constant) return copy_constant({node.results.first});
    if (node.role != node_role::call || node.regions.size != 0)
      return maker_.stop(fit::excluded,
                         [] { return text("its region has more than plain calls, and cannot be copied"); });
    const value_range made =
        maker_.add({node.op, node.family, operands_of(node), node.attrs, node.results.size, graph_.groups(node)});
    for (uint32_t i = 0; i != made.size(); ++i) copies_.push_back({{node.results.first + i}, made[i]});
    if (!maker_.has_stopped()) graph_.nodes.back().place = node.place;
  }
  constexpr void copy_constant(value_id constant) {
    const attribute content = content_of(graph_, constant);
    if (!content)
      return maker_.stop(fit::excluded, [] { return text("its region has a constant that is too large to copy"); });
    copies_.push_back({constant, maker_.add_constant(content.as<tensor>().type, content.as<tensor>().data)});
  }
  [[nodiscard]] constexpr buffer<value_id, 8> operands_of(const work_node& node) const {
    buffer<value_id, 8> all = graph_.operands(node);
    for (value_id& operand : all)
      for (const copied_value& next : copies_)
        if (next.original == operand) operand = next.copy;
    return all;
  }

  node_maker& maker_;
  work_graph& graph_;
  work_block_id region_;
  buffer<copied_value, 16> copies_;
};

}  // namespace opsig::detail::rewriting
