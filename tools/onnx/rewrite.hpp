// What the opsig command and the Python library call to rewrite and to save models.
#pragma once

#include <opsig/onnx/model.hpp>

#include "../support/stated_facts.hpp"
#include "output.hpp"
#include "rule_choice.hpp"

namespace opsig::inline v2 {
class program;
}

namespace opsig::onnx_tool {

struct rewriting_done {
  std::vector<onnx::finding> findings{};  ///< after an error nothing has been written
  std::vector<std::pair<std::string, std::size_t>> fired{};
  std::vector<onnx::finding> explanations{};
  std::size_t nodes_before = 0;
  std::size_t nodes_after = 0;

  [[nodiscard]] bool is_fine() const { return std::ranges::none_of(findings, &onnx::finding::is_error); }
};

/// These throw output_error, and std::invalid_argument for an opset that the model cannot be given.
[[nodiscard]] rewriting_done rewrite_model(std::string_view bytes, const rule_choice& rules,
                                           const tools::stated_facts& stated, registry_view other_ops,
                                           const destination& to);
[[nodiscard]] rewriting_done rewrite_program(const program& source, const rule_choice& rules, const facts& stated,
                                             const destination& to);
/// `checked` is valid, and was read from `bytes`.
void save_typed(std::string_view bytes, const onnx::model& checked, bool names_fresh_symbols, const destination& to);

}  // namespace opsig::onnx_tool
