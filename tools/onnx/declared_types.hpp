// How the types that a model states meet the inferred ones.
#pragma once

#include "program.hpp"
#include "reading.hpp"

namespace opsig::onnx_tool {

/// Reports a declaration that contradicts the inferred type, or else takes from it what inference left open.
/// Runtimes ignore the shapes that a subgraph states, and many are false: there, a shape only stands in for a type
/// that is wholly unknown, and a wrong one is a warning.
void apply_declaration(type& inferred, const declaration& stated, std::string_view name, const place& at,
                       bool in_subgraph, findings& log);

}  // namespace opsig::onnx_tool
