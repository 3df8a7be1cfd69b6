// The only source file that sees the dialect's declarations, so that they are compiled once.
#include "registry.hpp"

#include <opsig/dialects/onnx.hpp>

namespace opsig::onnx_tool {
namespace {
constexpr registry<onnx::ops, onnx::aliases> dialect{};
}

registry_view builtin_ops() { return dialect; }

}  // namespace opsig::onnx_tool
