#include "graph.hpp"

#include <opsig/graph.hpp>

#include "passes.hpp"

std::string tiny::check_graph(graph& program, std::string_view promise) {
  opsig::facts known;
  if (const auto stated = known.assume(promise); !stated) return std::string(opsig::to_text(stated.error()).view());
  const opsig::graph_report<node> report = opsig::infer_graph(program.nodes, known);
  return std::string(opsig::to_text(report).view());
}
