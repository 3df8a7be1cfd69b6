#include "rule_choice.hpp"

#include <opsig/rewriter_view.hpp>
#include <stdexcept>

#include "../support/spelt.hpp"
#include "registry.hpp"

namespace opsig::onnx_tool {
namespace {

bool is_at_or_under(std::string_view rule, std::string_view prefix) {
  return rule == prefix || detail::rewriting::lies_under(rule, prefix);
}
bool is_under_any(std::string_view rule, const std::vector<std::string>& prefixes) {
  return std::ranges::any_of(prefixes, [&](const std::string& prefix) { return is_at_or_under(rule, prefix); });
}

/// The second segment of a rule's name.
std::string_view op_of(std::string_view rule) {
  const std::string_view rest = rule.substr(rule.find('.') + 1);
  return rest.substr(0, rest.find('.'));
}

/// `start` is put before the name, and `complaint` before that in the message.
void require_rule(std::string_view name, std::string_view start, std::string_view complaint) {
  detail::nearest close(name);
  for (const std::string_view rule : rule_names()) {
    if (is_at_or_under(rule, tools::spelt(start, name))) return;
    for (std::size_t end = start.size(); rule.starts_with(start) && end < rule.size();) {
      end = std::min(rule.find('.', end + 1), rule.size());
      close.consider(rule.substr(start.size(), end - start.size()));
    }
  }
  const std::string advice = close ? tools::spelt(close) : "opsig rewrite --list-rules prints them all";
  throw std::invalid_argument(tools::spelt(complaint, detail::named(name), "; ", advice));
}

}  // namespace

std::vector<std::string_view> rule_names() {
  std::vector<std::string_view> names{dead_nodes_rule, repeated_nodes_rule};
  for (std::size_t i = 0; i != builtin_rewrites().size(); ++i) names.push_back(builtin_rewrites().verdict(i).name);
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return names;
}

rule_choice::rule_choice(rule_request given) : asked(std::move(given)) {
  for (std::string& op : asked.expand) {
    if (op.starts_with("onnx.")) op.erase(0, op.rfind('.') + 1);
    require_rule(op, "expand.", "there is no body for the op ");
  }
  for (const auto* const names : {&asked.only, &asked.skip, &asked.explain})
    for (const std::string& name : *names) require_rule(name, "", "there is no rule ");
  expands_ = std::ranges::any_of(rule_names(),
                                 [&](std::string_view rule) { return rule.starts_with("expand.") && is_named(rule); });
}

bool rule_choice::is_named(std::string_view rule) const {
  if (rule.starts_with("expand.") && std::ranges::count(asked.expand, op_of(rule)) != 0) return true;
  if (!asked.only.empty()) return is_under_any(rule, asked.only);
  return rule.starts_with("simplify.") || rule.starts_with("fuse.");
}

// A body may use an older version of an op, and an op that is expanded must not be fused again.
bool rule_choice::has(std::string_view rule) const {
  if (is_under_any(rule, asked.skip)) return false;
  if (rule.starts_with("upgrade.") && (asked.opset != 0 || expands_)) return true;
  const std::string expansion = tools::spelt("expand.", op_of(rule));
  if (rule.starts_with("fuse.") && std::ranges::count(rule_names(), expansion) != 0 && has(expansion)) return false;
  return is_named(rule);
}

rewrite_options rule_choice::options(int opset, const facts& known) const {
  rewrite_options chosen{
      .known = known, .remove_dead_nodes = has(dead_nodes_rule), .merge_equal_nodes = has(repeated_nodes_rule)};
  if (opset != 0) chosen.versions = {{"onnx", opset}};
  for (const std::string_view rule : rule_names())
    if (rule != dead_nodes_rule && rule != repeated_nodes_rule && !has(rule)) chosen.skip.push_back(rule);
  return chosen;
}

}  // namespace opsig::onnx_tool
