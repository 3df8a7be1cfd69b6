// Looks up every name of a model: ops, functions and values.
#pragma once

#include <opsig/registry_view.hpp>

#include "program.hpp"
#include "reading.hpp"

namespace opsig::onnx_tool {

/// The result points into `model`. Throws check_abandoned.
[[nodiscard]] program resolve(const proto::model& model, registry_view builtin, registry_view extra, findings& log);

}  // namespace opsig::onnx_tool
