#include <opsig/rewriter_view.hpp>

#include "graph.hpp"
#include "passes.hpp"

std::string tiny::simplify_graph(graph& program, const opsig::rewriter_view& rules) {
  const opsig::rewrite_report report = rules.apply<node>(program, {.remove_dead_nodes = true});
  return std::string(opsig::to_text(report).view());
}
