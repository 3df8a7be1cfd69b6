// The ops that the command and the Python library have built in.
#pragma once

#include <opsig/registry_view.hpp>

namespace opsig::onnx_tool {

/// The whole ONNX dialect.
[[nodiscard]] registry_view builtin_ops();

}  // namespace opsig::onnx_tool
