// Calls of ONNX ops written as text: "Conv-22 f32[1, 2, 5]; f32[4, 2, 3]; strides = [2]". The number is the opset, and
// a last item "-> 3" asks for that many results.
#pragma once

#include <initializer_list>
#include <opsig/registry_view.hpp>

opsig::registry_view tested_ops();

struct example {
  const char* call;
  const char* outcome;
};

// Each call gives these types, separated by ";". It is then varied: with a size or a value hidden or made a symbol it
// must pass and say nothing false, and with any number made extreme it must give valid types or an error.
void check_results(std::initializer_list<example> examples);

// Each call is rejected, with a message that contains this text.
void check_errors(std::initializer_list<example> examples);
