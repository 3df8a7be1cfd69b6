// The ops that the command and the Python library have built in.
#pragma once

#include <opsig/registry_view.hpp>

namespace opsig::onnx_tool {

/// The whole ONNX dialect.
[[nodiscard]] registry_view builtin_ops();
/// The ops that onnxruntime adds to it.
[[nodiscard]] registry_view onnxruntime_ops();

}  // namespace opsig::onnx_tool
