// An error or a warning about a model.
#pragma once

#include <string>

namespace opsig::inline v2::onnx::detail::models {

struct finding {
  bool is_error = true;  ///< else a warning
  std::string code;
  std::string message;
  std::string where;  ///< such as "node 'conv1' (Conv)"; empty for the file as a whole
};

}  // namespace opsig::inline v2::onnx::detail::models
