#include "libonnx.hpp"

#include <onnx/shape_inference/implementation.h>

#include <algorithm>
#include <stdexcept>

namespace onnx_benchmark {

struct libonnx_model::decoded {
  onnx::ModelProto model;
};

libonnx_model::libonnx_model(const std::string& bytes) : decoded_(std::make_unique<decoded>()) {
  if (!decoded_->model.ParseFromString(bytes)) {
    throw std::runtime_error("libonnx cannot parse the model");
  }
}

libonnx_model::~libonnx_model() = default;

void libonnx_model::infer(bool thorough) {
  decoded_->model.mutable_graph()->clear_value_info();
  for (onnx::ValueInfoProto& output : *decoded_->model.mutable_graph()->mutable_output()) {
    output.clear_type();
  }
  const onnx::ShapeInferenceOptions options(thorough, thorough ? 1 : 0, thorough);
  onnx::shape_inference::InferShapes(decoded_->model, onnx::OpSchemaRegistry::Instance(), options);
}

std::size_t libonnx_model::nodes_shaped() const {
  // It lists the output among these too.
  const auto& values = decoded_->model.graph().value_info();
  return static_cast<std::size_t>(std::count_if(values.begin(), values.end(), [](const onnx::ValueInfoProto& value) {
    const auto& tensor = value.type().tensor_type();
    const auto known = [](const auto& dim) { return dim.has_dim_value() || !dim.dim_param().starts_with("unk_"); };
    return tensor.has_shape() && std::all_of(tensor.shape().dim().begin(), tensor.shape().dim().end(), known);
  }));
}

}  // namespace onnx_benchmark
