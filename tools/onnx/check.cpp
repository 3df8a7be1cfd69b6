#include "tool.hpp"

namespace opsig::onnx_tool {

onnx::model check_model(std::string_view bytes, const onnx::model_options& options) {
  return onnx::model::from_bytes(bytes, builtin_ops(), options);
}

}  // namespace opsig::onnx_tool
