// The interpreter as a library for Python. It runs the MLP and one more op, for which C++ has no kernel.
#include <algorithm>
#include <opsig/abi/implementations.hpp>
#include <opsig/opsig.hpp>
#include <string>

#include "compiler.hpp"

namespace {
using namespace opsig::dsl;

OPSIG_REG_OP(entropy, "user.entropy")
    .doc("The entropy of each distribution along the last axis.")
    .input("p", "f32[*S, N]")
    .attr("base", 2.0, above(1))
    .output("h", "f32[*S]");

constexpr opsig::registry<entropy> user_ops{};

opsig::implementations& implementations() {
  static opsig::implementations all(user_ops);
  return all;
}

// What the interpreter does with an op that has no kernel.
std::optional<opsig::diagnostic> run_implementation(tiny::kernel_call& call) {
  const auto instance = implementations().create(call.site.op.name(), call.site.attrs);
  if (!instance) return instance.error();
  std::vector<opsig::tensor> inputs;
  inputs.reserve(call.inputs.size());
  for (const tiny::tensor* input : call.inputs)
    inputs.push_back(
        {input->type, {reinterpret_cast<const char*>(input->data.data()), input->data.size() * sizeof(float)}});
  const auto outputs = instance->execute(inputs);
  if (!outputs) return outputs.error();
  for (std::size_t i = 0; i < outputs->size(); ++i)
    std::ranges::copy((*outputs)[i].data, reinterpret_cast<char*>(call.outputs[i].data.data()));
  return std::nullopt;
}

tiny::graph mlp_with_entropy(opsig::registry_view ops) {
  tiny::graph program = tiny::make_mlp(ops);
  // Only the signature: an id from another registry would pick a wrong kernel from the target's table.
  const opsig::op_view op = opsig::signature(*user_ops.find("user.entropy"));
  const opsig::inference results = op.infer({program.outputs[0]->type});
  const tiny::node& added = program.append({.op = op, .operands = program.outputs, .result_types = results});
  program.outputs.push_back(added.results[0]);
  return program;
}

}  // namespace

extern "C" {

const opsig_host* tiny_host() { return implementations().host(); }

// From f32[batch, 4] to f32[batch, 2] and f32[batch]. Gives null, or an error that lasts until the thread's next call.
const char* tiny_run(std::int64_t batch, const float* x, float* probabilities, float* entropies) {
  tiny::target cpu = tiny::cpu();
  cpu.fallback = run_implementation;
  const tiny::tensor input{opsig::type::tensor(f32, {batch, 4}), {x, x + 4 * batch}};
  const auto outputs = tiny::run(mlp_with_entropy(cpu.ops), {input}, cpu);
  if (!outputs) {
    thread_local std::string error;
    error = opsig::to_text(outputs.error()).view();
    return error.c_str();
  }
  std::ranges::copy((*outputs)[0].data, probabilities);
  std::ranges::copy((*outputs)[1].data, entropies);
  return nullptr;
}
}
