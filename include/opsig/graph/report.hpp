// What the inference of a whole graph found.
#pragma once

#include <opsig/facts/condition.hpp>
#include <opsig/ir/handles.hpp>
#include <vector>

namespace opsig::inline v2 {

// How infer_graph treats a graph.
struct graph_options {
  // Replaces the types that results and region arguments have, as after a change to an input. Otherwise those types
  // are declarations, which are checked and refined.
  bool afresh = false;
};

// What infer_graph found. A `node` is a pointer, or the handle itself if the adapter says that nodes are handles.
template <class Node>
struct graph_report {
  // What is wrong with one node.
  struct fault {
    // The node at fault.
    detail::node_ref<const Node> node;
    text origin;  // "node 'a'", and the calls that led to it
    // Its diagnostic.
    diagnostic error;

    // Prints the origin and the diagnostic.
    constexpr void print(text& out) const {
      if (error.where()) out << error.where() << ": ";
      out << origin.view() << ": " << error.message().view();
    }
  };
  // A requirement, with the node that it comes from.
  struct need : requirement {
    // The node that needs it.
    detail::node_ref<const Node> node;
  };

  // One for each node that is wrong by itself, and not through an earlier error.
  std::vector<fault> errors;
  // What would be errors, in regions that never run.
  std::vector<fault> warnings;
  // What the graph needs of its inputs' symbols.
  std::vector<need> requirements;

  // Whether there is no error.
  constexpr explicit operator bool() const { return errors.empty(); }
  // The first, for OPSIG_CHECK.
  [[nodiscard]] constexpr diagnostic error() const {
    if (errors.empty()) return {};
    return diagnostic(errors[0].error.code(), to_text(errors[0]));
  }

  // A line for each.
  constexpr void print(text& out) const {
    for (const fault& next : errors) out << "error: " << next << '\n';
    for (const fault& next : warnings) out << "warning: " << next << '\n';
    for (const need& next : requirements) out << "requires " << next << '\n';
  }
};

}  // namespace opsig::inline v2
