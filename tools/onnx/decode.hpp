// Reads the protobuf encoding of a model.
#pragma once

#include <opsig/base/diagnostic.hpp>
#include <stdexcept>
#include <string>
#include <string_view>

#include "model.hpp"

namespace opsig::onnx_tool {

/// The bytes are not a model, or it is past a limit. `what()` names the cause.
class decode_error : public std::runtime_error {
 public:
  explicit decode_error(const std::string& cause, errc code = errc::bad_file) : runtime_error(cause), code_(code) {}
  [[nodiscard]] errc code() const { return code_; }

 private:
  errc code_;
};

/// Throws decode_error. The result points into `bytes`.
[[nodiscard]] proto::model decode(std::string_view bytes);

}  // namespace opsig::onnx_tool
