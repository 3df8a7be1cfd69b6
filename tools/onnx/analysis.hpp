// The whole path from a file's bytes to a type for every value.
#pragma once

#include <optional>
#include <string_view>

#include "program.hpp"
#include "tool.hpp"

namespace opsig::onnx_tool {

struct analysis {
  proto::model model;
  std::optional<program> resolved;  ///< absent if the file could not be read as far as that
  report outcome;                   ///< without the values
};

[[nodiscard]] analysis analyse(std::string_view bytes, registry_view extra_ops, const options& chosen = {});

}  // namespace opsig::onnx_tool
