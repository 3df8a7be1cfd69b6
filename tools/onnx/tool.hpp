// What the opsig command calls to check and print ONNX models.
#pragma once

#include <opsig/onnx.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "registry.hpp"

namespace opsig::onnx_tool {

/// onnx::model::from_bytes with the built-in ops, compiled once.
[[nodiscard]] onnx::model check_model(std::string_view bytes, const onnx::model_options& options = {});

struct formatted_model {
  std::string text;  ///< empty if the file or its graph is malformed, which a finding then says
  std::vector<onnx::finding> findings;
};

/// `other_ops` holds the ops of other domains, named `<domain>.<op type>`.
[[nodiscard]] formatted_model format_model(std::string_view bytes, registry_view other_ops);

}  // namespace opsig::onnx_tool
