// Checks and prints ONNX models.
#include <algorithm>

#include "../onnx/rewrite.hpp"
#include "../onnx/tool.hpp"
#include "ops.hpp"
#include "verdict.hpp"

namespace opsig::cli {

verdict verdict_on(std::span<const onnx::finding> findings, const input& file) {
  verdict found;
  found.ok = std::ranges::none_of(findings, &onnx::finding::is_error);
  for (const onnx::finding& next : findings)
    found.problems.push_back(
        {next.is_error, next.code, next.message, file.name() + (next.where.empty() ? "" : ": ") + next.where});
  return found;
}

std::optional<std::string> folder_of(const std::string& path) {
  if (path == "-") return std::nullopt;
  return path.substr(0, path.rfind('/') + 1);
}

verdict examine_model(const input& file, const std::string& path, registry_view other_ops, const examination& asked) {
  if (asked.what == wanted::canonical_text) {
    onnx_tool::formatted_model formatted = onnx_tool::format_model(file.bytes(), other_ops);
    verdict found = verdict_on(formatted.findings, file);
    found.canonical_text = std::move(formatted.text);
    return found;
  }
  const onnx::model model =
      onnx_tool::check_model(file.bytes(), {asked.stated.known(), other_ops, asked.options.strict, folder_of(path)});
  verdict found = verdict_on(model.findings(), file);
  found.size = spelt(detail::counted{model.node_count(), "node"});
  found.requirements.assign(model.requirements().begin(), model.requirements().end());
  if (found.ok) asked.check_symbols(model.main_graph().notes.stated_inputs, file, found);
  if (found.ok && !asked.options.save.empty())
    onnx_tool::save_typed(file.bytes(), model, asked.options.fresh_symbols, {folder_of(path), asked.options.save});
  if (asked.what != wanted::values) return found;
  for (const onnx::value& next : model.main_graph().values) {
    if (next.name.empty()) continue;
    const type sizes = next.type.without_values();
    found.values.push_back(
        {std::string(next.name), spelt(asked.options.fresh_symbols ? sizes : model.in_own_symbols(sizes))});
  }
  return found;
}

}  // namespace opsig::cli
