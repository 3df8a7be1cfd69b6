// Gives every value of a resolved model its type.
#pragma once

#include "call_frame.hpp"
#include "program.hpp"
#include "reading.hpp"

namespace opsig::onnx_tool {

/// Fills `model.types`. A value of a subgraph or function has the type of the last pass over it.
/// Throws check_abandoned.
void infer_types(program& model, findings& log);

/// Counts a pass over a graph that lies `depth` graphs deep, and abandons the check past the limits.
void spend_on(program& model, std::size_t work, std::size_t depth, findings& log);

/// After infer_types, gives the body of a function the types that it has in this call.
void infer_call(program& model, const step& call, const call_frame* frame, findings& log);

}  // namespace opsig::onnx_tool
