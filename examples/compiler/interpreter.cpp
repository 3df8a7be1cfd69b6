// Runs a graph. A property table chooses each op's kernel, and inference sizes its outputs.
#include <map>

#include "compiler.hpp"

namespace tiny {
namespace {

opsig::diagnostic failure(const node& site, std::string_view reason) {
  return opsig::diagnostic(opsig::errc::execution_failed, reason).in_op(site.op.name()).at(site.where);
}

bool is_storable(const opsig::type& type) {
  return type.element() == opsig::dsl::f32 && type.is_static() && type.element_count().is_constant();
}

}  // namespace

opsig::result<std::vector<tensor>> evaluate(const node& site, const std::vector<const tensor*>& inputs,
                                            const target& on) {
  // The graph's types may be symbolic; these are the ones of this run.
  std::vector<const opsig::type*> types;
  for (const tensor* input : inputs) types.push_back(&input->type);
  const opsig::inference results =
      site.op.infer({.inputs = types, .attrs = site.attrs, .result_count = site.results.size(), .where = site.where});
  if (!results) return results.error();

  kernel_call call{site, inputs, {}};
  for (const opsig::type& type : results) {
    if (!is_storable(type)) return failure(site, opsig::to_text("cannot allocate a result of type ", type));
    call.outputs.push_back({type, std::vector<float>(static_cast<std::size_t>(type.element_count().value()))});
  }
  if (const kernel* built_in = on.kernels.find(site.op)) {
    (*built_in)(call);
  } else if (!on.fallback) {
    return failure(site, "this target has no kernel for it");
  } else if (auto error = on.fallback(call)) {
    return error->in_op(site.op.name()).at(site.where);
  }
  return std::move(call.outputs);
}

opsig::result<std::vector<tensor>> run(const graph& program, const std::vector<tensor>& inputs, const target& on) {
  if (inputs.size() != program.inputs.size())
    return opsig::diagnostic(opsig::errc::operand_count, "give a tensor for each input of the graph")
        .mismatch(opsig::to_text(program.inputs.size()), opsig::to_text(inputs.size()));
  std::map<const value*, tensor> computed;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if (!is_storable(inputs[i].type) || inputs[i].type.element_count() != inputs[i].data.size())
      return opsig::diagnostic(opsig::errc::type_mismatch, opsig::to_text("input ", i, " has ", inputs[i].data.size(),
                                                                          " floats, which is no ", inputs[i].type));
    computed[program.inputs[i]] = inputs[i];
  }
  for (const auto& next : program.nodes) {
    std::vector<const tensor*> operands;
    for (const value* operand : next->operands) {
      if (operand == nullptr) return failure(*next, "the interpreter cannot skip an operand");
      operands.push_back(&computed[operand]);
    }
    auto results = evaluate(*next, operands, on);
    if (!results) return results.error();
    for (std::size_t i = 0; i < results->size(); ++i) computed[next->results[i]] = std::move((*results)[i]);
  }
  std::vector<tensor> outputs;
  for (const value* output : program.outputs) outputs.push_back(computed[output]);
  return outputs;
}

}  // namespace tiny
