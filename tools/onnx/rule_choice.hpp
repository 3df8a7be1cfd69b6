// Which of the built-in rewrites a user has asked for.
#pragma once

#include <opsig/rewrite/report.hpp>
#include <string>
#include <vector>

namespace opsig::onnx_tool {

struct rule_request {
  std::vector<std::string> only;
  std::vector<std::string> skip;
  std::vector<std::string> expand;  ///< ops, without their namespace
  std::vector<std::string> explain;
  int opset = 0;
};

/// These two are options of the rewriter, but a user chooses them as rules.
inline constexpr std::string_view dead_nodes_rule = "simplify.dead";
inline constexpr std::string_view repeated_nodes_rule = "simplify.repeated";

/// Sorted, each once.
[[nodiscard]] std::vector<std::string_view> rule_names();

class rule_choice {
 public:
  /// Throws std::invalid_argument for a name that means no rule.
  explicit rule_choice(rule_request given);

  rule_request asked;

  [[nodiscard]] bool expands() const { return expands_; }

  /// For a graph that has that opset, or is to have it.
  [[nodiscard]] rewrite_options options(int opset, const facts& known) const;

 private:
  [[nodiscard]] bool has(std::string_view rule) const;
  [[nodiscard]] bool is_named(std::string_view rule) const;

  bool expands_ = false;
};

}  // namespace opsig::onnx_tool
