// The only source file that sees onnxruntime's declarations, so that they are compiled once.
#include "registry.hpp"

#include <opsig/dialects/onnxruntime.hpp>

namespace opsig::onnx_tool {
namespace {
constexpr registry<onnxruntime::ops> runtime_dialect{};
}

registry_view onnxruntime_ops() { return runtime_dialect; }

}  // namespace opsig::onnx_tool
