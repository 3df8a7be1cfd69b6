// The one source file that builds the rewriters.
#include "compiler.hpp"
#include "registry.hpp"
#include "rewrites.hpp"

namespace tiny {
namespace {

// Runs any op whose operands are all constants. What fails here is left to fail when the graph runs.
void compute_now(opsig::replacement& right) {
  if (right.operands().empty() || !right.op().has(opsig::trait::pure)) return;
  std::deque<tensor> constants;
  std::vector<const tensor*> inputs;
  for (const opsig::value_id operand : right.operands()) {
    const opsig::attribute content = right.constant_of(operand);
    if (!content) return right.refuse("an operand is no constant");
    inputs.push_back(&constants.emplace_back(tensor::from_bytes(content.as<opsig::tensor>())));
  }
  node site{right.op(), {}, {}, {right.attrs().begin(), right.attrs().end()}, {}};
  site.results.resize(right.results().size());
  if (const auto outputs = evaluate(site, inputs, *right.context<target>()))
    for (const tensor& output : *outputs) right.give(right.add_constant(output.as_bytes()));
}

OPSIG_REWRITE(fold, "fold").from("_").to(compute_now);

constexpr opsig::rewriter<registry, fold, better::rewrites> optimiser{};
constexpr opsig::rewriter<registry, lowered::rewrites> lowering{};

// Whoever adds a layer is told here that it is not yet lowered.
OPSIG_CHECK(lowering.covers("nn"));

}  // namespace

opsig::rewrite_report optimise(graph& program, const target& on, opsig::rewrite_options options) {
  const opsig::call_context context(on);
  options.context = context;
  options.remove_dead_nodes = true;
  return optimiser.apply<node>(program, options);
}

opsig::rewrite_report lower(graph& program) { return lowering.apply<node>(program); }

}  // namespace tiny
