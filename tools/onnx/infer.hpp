// Gives every value of a resolved model its type.
#pragma once

#include "findings.hpp"
#include "program.hpp"

namespace opsig::onnx_tool {

/// Fills `model.types`. A value of a subgraph or function has the type of the last pass over it.
/// Throws check_abandoned.
void infer_types(program& model, findings& log);

}  // namespace opsig::onnx_tool
