#include <algorithm>
#include <opsig/onnx/conformance.hpp>
#include <opsig/onnx/decode.hpp>

#include "analysis.hpp"
#include "callees.hpp"
#include "infer.hpp"
#include "resolve.hpp"

namespace opsig::onnx_tool {

analysis analyse(std::string_view bytes, registry_view extra_ops, const options& chosen) {
  analysis result;
  findings log(chosen.is_strict);
  const auto find_op = [&](const proto::node& node, std::int64_t version) {
    return declared_op(node, version, builtin_ops(), extra_ops);
  };
  try {
    result.model = models::decode(bytes);
    models::check_conformance(result.model, {find_op, chosen.folder}, log);
    result.resolved = resolve(result.model, builtin_ops(), extra_ops, log);
    result.outcome.nodes = result.resolved->nodes;
    infer_types(*result.resolved, log);
  } catch (const models::decode_error& error) {
    log.error({}, error.code(), error.what());
  } catch (const check_abandoned&) {
    // The last finding says why, and the values keep the types that they have so far.
  }
  result.outcome.findings = log.take();
  result.outcome.ok = std::ranges::none_of(result.outcome.findings, &finding::is_error);
  return result;
}

report check_model(std::string_view bytes, registry_view extra_ops, const options& chosen) {
  analysis result = analyse(bytes, extra_ops, chosen);
  if (result.resolved) {
    const program& model = *result.resolved;
    const id_range values = model.main->values;
    result.outcome.values.reserve(values.size);
    for (value_id value = values.first; value < values.first + values.size; ++value) {
      if (!model.names[value].empty()) {
        const text spelling = to_text(model.types[value].without_values());
        result.outcome.values.push_back({std::string(model.names[value]), std::string(spelling.view())});
      }
    }
  }
  return std::move(result.outcome);
}

}  // namespace opsig::onnx_tool
