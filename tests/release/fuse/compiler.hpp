// The passes, and the tables that they read. No op is declared here, so editing one rebuilds only those who name it.
#pragma once

#include <functional>
#include <opsig/registry/property_view.hpp>
#include <opsig/registry_view.hpp>
#include <optional>

#include "graph.hpp"

namespace tiny {

// Of f32, with a static shape, in row-major order.
struct tensor {
  opsig::type type;
  std::vector<float> data;
};

// The outputs already have their types and sizes, and are filled with zeros.
struct kernel_call {
  const node& site;
  std::vector<const tensor*> inputs;
  std::vector<tensor> outputs;
};

using kernel = void (*)(kernel_call&);
// Runs an op that has no kernel; a diagnostic stops the run.
using kernel_hook = std::function<std::optional<opsig::diagnostic>(kernel_call&)>;

// Arithmetic operations, in terms of the graph's symbols.
struct cost {
  opsig::dim (*operations)(const node&) = nullptr;
};

struct target {
  opsig::registry_view ops;
  opsig::property_view<kernel> kernels;
  opsig::property_view<cost> costs;
  kernel_hook fallback{};
};

// cpu.cpp
target cpu();

// analysis.cpp
std::vector<opsig::diagnostic> verify(const graph& program, opsig::registry_view ops);
void remove_dead_nodes(graph& program);
// Unknown if some op has no cost.
opsig::dim total_cost(const graph& program, opsig::property_view<cost> costs);

// interpreter.cpp
opsig::result<std::vector<tensor>> evaluate(const node& site, const std::vector<const tensor*>& inputs,
                                            const target& on);
// For a graph that passes `verify`.
opsig::result<std::vector<tensor>> run(const graph& program, const std::vector<tensor>& inputs, const target& on);

// fold.cpp and fuse.cpp. Both leave the nodes that they replace to remove_dead_nodes.
void fold_constants(graph& program, const target& on);
void fuse_dense_layers(graph& program, opsig::registry_view ops);

// mlp.cpp: f32[B, 4] to the probabilities of 2 classes.
graph make_mlp(opsig::registry_view ops);

}  // namespace tiny
