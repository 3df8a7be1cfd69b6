// Reads, verifies and infers ONNX models. It needs protozero and exceptions, and includes no declarations.
#pragma once

#include <opsig/base/compile_error.hpp>
#include <opsig/onnx/model.hpp>
