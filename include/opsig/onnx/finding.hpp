// An error or a warning about a model.
#pragma once

#include <opsig/base/text.hpp>
#include <string>

namespace opsig::inline v2::onnx {

// An error or a warning about a model.
struct finding {
  bool is_error = true;  // else a warning
  // A stable name for the cause.
  std::string code;
  // A sentence for people.
  std::string message;
  std::string where;  // such as "node 'conv1' (Conv)"; empty for the file as a whole

  // Prints it on one line.
  void print(text& out) const {
    if (!where.empty()) out << std::string_view(where) << ": ";
    out << (is_error ? "error: " : "warning: ") << std::string_view(message);
  }
};

}  // namespace opsig::inline v2::onnx
