// The ops that the command and the Python library have built in.
#pragma once

#include <opsig/registry_view.hpp>

namespace opsig::inline v2 {
class rewriter_view;
}

namespace opsig::onnx_tool {

/// The whole ONNX dialect.
[[nodiscard]] registry_view builtin_ops();
/// The ops that onnxruntime adds to it.
[[nodiscard]] registry_view onnxruntime_ops();
/// All rewrites of the dialect.
[[nodiscard]] const rewriter_view& builtin_rewrites();
/// Whether any call of that version of an op means the same at a later opset.
[[nodiscard]] bool keeps_meaning(const op_view& old, int opset);

}  // namespace opsig::onnx_tool
