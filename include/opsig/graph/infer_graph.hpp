// Verifies and infers a whole graph of a user's nodes in place.
#pragma once

#include <opsig/graph/driver.hpp>
#include <opsig/graph/plain_client.hpp>

namespace opsig::inline v2 {
namespace detail {

// Counts the nodes, and keeps new fresh symbols clear of those that operands already have.
template <class Node, class Nodes>
constexpr size_t survey_nodes(Nodes&& nodes, reasoning::knowledge& known, size_t depth) {
  size_t count = 0;
  for (auto&& item : nodes) {
    const Node& node = node_in(item);
    ++count;
    auto&& operands = adapter<Node>::operands(node);
    for (size_t i = 0; i != std::size(operands); ++i) {
      const type& operand = type_of_value<Node>(operands[i]);
      // Few have one, and the test spares a call into the compiled library.
      if (may_have_fresh_symbol(operand)) once<&reserve_fresh_symbols>(operand, known);
    }
    if constexpr (has_regions<Node>) {
      auto&& bodies = adapter<Node>::regions(node);
      for (size_t i = 0; i != std::size(bodies) && depth != plain_client<Node>::max_depth; ++i)
        count += survey_nodes<Node>(adapter<Node>::nodes(bodies[i]), known, depth + 1);
    }
  }
  return count;
}

}  // namespace detail

// Verifies and infers a graph in place, and gives a graph_report. Takes a range of nodes or of pointers to them, each
// after those that give its operands. It reads the facts, adds what the graph requires, and goes on after an error.
template <class Nodes>
constexpr auto infer_graph(Nodes&& nodes, facts& known, const graph_options& options = {}) {
  using node_type = detail::node_type_in<Nodes>;
  if constexpr (detail::adapter_serves_graphs<node_type>) {
    detail::reasoning::knowledge& knowledge = detail::facts_access::of(known);
    detail::plain_client<node_type> client(options, detail::survey_nodes<node_type>(nodes, knowledge, 0));
    detail::graph_driver<node_type, detail::plain_client<node_type>> driver(client, knowledge);
    driver.run_nodes(nodes);
    if (!client.is_stopped()) driver.simplify_results(nodes);
    return client.finish(knowledge);
  } else {
    return graph_report<node_type>();
  }
}

// The same without facts beforehand.
template <class Nodes>
constexpr auto infer_graph(Nodes&& nodes, const graph_options& options = {}) {
  facts known;
  return infer_graph(nodes, known, options);
}

}  // namespace opsig::inline v2
