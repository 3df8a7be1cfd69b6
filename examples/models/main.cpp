// Reads an ONNX model, infers it, and prints its nodes and what it requires of its inputs.
#include <opsig/dialects/onnx.hpp>
#include <opsig/format.hpp>
#include <opsig/ir.hpp>
#include <opsig/onnx.hpp>

namespace onnx = opsig::onnx;
constexpr opsig::registry<onnx::ops, onnx::aliases> ops{};

int main(int argc, char** argv) {
  const auto model = onnx::model::from_file(argc == 2 ? argv[1] : "-", ops);
  for (const onnx::finding& finding : model.findings()) fmt::print(stderr, "{}\n", finding);
  for (const onnx::node& node : model.main_graph().nodes) {
    for (const onnx::value* result : node.outputs) fmt::print("{} gives {}\n", node.op.name(), result->type);
    if (const auto conv = opsig::dyn_cast<onnx::Conv_v11>(node); conv && model)
      fmt::print("  with weights {} in {} group\n", conv->input<"W">()->type, conv->attr<"group">());
  }
  for (const opsig::requirement& need : model.requirements()) fmt::print("requires {}\n", need);
  return model ? 0 : 1;
}
