// The constants of a work graph, whether the IR holds them or a rewrite made them.
#pragma once

#include <opsig/rewrite/constants.hpp>
#include <opsig/rewrite/work_graph.hpp>

namespace opsig::detail::rewriting {

// So that rules can match the IR's small constants by value.
constexpr void show_elements(work_graph& graph, value_id value) {
  if (!hides_few_elements(graph.type_of(value))) return;
  if (const attribute content = graph.source->constant_of(value))
    graph.values[value.index].type = graph.keep(type_with_elements(content.as<tensor>()));
}

// Of a constant that `node_maker` made.
constexpr attribute tensor_of_constant(const work_graph& graph, const work_node& constant) {
  if (!constant.attrs.empty()) return constant.attrs[0].value;
  const type& known = graph.type_of({constant.results.first});
  return tensor{known, bytes_of(known)};
}

// A tensor with its data, or unset unless the value is known to be a constant.
constexpr attribute content_of(const work_graph& graph, value_id value) {
  const node_id producer = graph.producer(value);
  if (value.index < graph.source_values) {
    if (attribute stored = graph.source->constant_of(value)) return stored;
  } else if (producer != no_index && graph.nodes[producer].role == node_role::constant) {
    return tensor_of_constant(graph, graph.nodes[producer]);
  }
  const type& known = graph.type_of(value);
  return has_all_numbers(known) && can_spell(known.element()) ? attribute(tensor{known, bytes_of(known)}) : attribute();
}

}  // namespace opsig::detail::rewriting
