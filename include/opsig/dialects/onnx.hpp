// Every op of ONNX 1.22, in every version. Include it in one source file, and pass a registry_view to the others.
#pragma once

#include <opsig/dialects/onnx/activation.hpp>
#include <opsig/dialects/onnx/arithmetic.hpp>
#include <opsig/dialects/onnx/cast.hpp>
#include <opsig/dialects/onnx/constant.hpp>
#include <opsig/dialects/onnx/convolution.hpp>
#include <opsig/dialects/onnx/indexing.hpp>
#include <opsig/dialects/onnx/linear_algebra.hpp>
#include <opsig/dialects/onnx/logic.hpp>
#include <opsig/dialects/onnx/math.hpp>
#include <opsig/dialects/onnx/normalization.hpp>
#include <opsig/dialects/onnx/pooling.hpp>
#include <opsig/dialects/onnx/reduction.hpp>
#include <opsig/dialects/onnx/reshaping.hpp>
#include <opsig/dialects/onnx/resizing.hpp>
#include <opsig/dialects/onnx/slicing.hpp>

namespace opsig::onnx {

// An entry of a registry: opsig::registry<opsig::onnx::ops, opsig::onnx::aliases>.
using ops = registry<activation_ops, arithmetic_ops, cast_ops, constant_ops, convolution_ops, indexing_ops,
                     linear_algebra_ops, logic_ops, math_ops, normalization_ops, pooling_ops, reduction_ops,
                     reshaping_ops, resizing_ops, slicing_ops>;

}  // namespace opsig::onnx
