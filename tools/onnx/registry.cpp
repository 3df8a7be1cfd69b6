// The only source file that sees the dialect's declarations, so that they are compiled once.
#include <opsig/dialects/onnx.hpp>

#include "tool.hpp"

namespace opsig::onnx_tool {
namespace {
constexpr registry<onnx::ops, onnx::aliases> dialect{};
}

registry_view builtin_ops() { return dialect; }

}  // namespace opsig::onnx_tool
