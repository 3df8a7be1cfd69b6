// What the opsig command calls to check and print ONNX models.
#pragma once

#include <cstddef>
#include <opsig/onnx/finding.hpp>
#include <opsig/registry_view.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace opsig::onnx_tool {

using onnx::detail::models::finding;

struct options {
  bool is_strict = false;               ///< a deviation from the specification is an error
  std::optional<std::string> folder{};  ///< where a strict check looks for external data
};

struct named_type {
  std::string name;  ///< as in the file, so any bytes
  std::string type;
};

struct report {
  bool ok = true;  ///< no finding is an error
  std::size_t nodes = 0;
  std::vector<named_type> values;  ///< of the main graph, in the order of their definitions
  std::vector<finding> findings;
};

/// The whole ONNX dialect.
[[nodiscard]] registry_view builtin_ops();

/// Checks the bytes of a model file, best mapped so that its weights are never read.
/// `extra_ops` holds the ops of other domains, named `<domain>.<op type>`.
[[nodiscard]] report check_model(std::string_view bytes, registry_view extra_ops, const options& chosen = {});

/// Appends the model as opsig text. No text is added if the file or its graph is malformed, which the report then says.
[[nodiscard]] report format_model(std::string_view bytes, registry_view extra_ops, std::string& text);

}  // namespace opsig::onnx_tool
