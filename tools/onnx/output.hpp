// Puts a result where the user wants it. A file appears whole or not at all.
#pragma once

#include <opsig/onnx/write/message.hpp>
#include <optional>
#include <string>

namespace opsig::onnx_tool {

using output_error = onnx::detail::models::writing::write_error;

struct destination {
  std::optional<std::string> source_folder{};  ///< where the old model's external data lies, if that is known
  std::string path{};                          ///< "-" is standard output
  std::string* bytes = nullptr;                ///< in place of a path
};

/// These throw output_error.
void write_output(const onnx::detail::models::writing::message& content, const destination& to);
/// Copies the model's files of external data beside `to`, unless they are there.
void bring_external_data(const onnx::detail::models::proto::model& source, const destination& to);

}  // namespace opsig::onnx_tool
