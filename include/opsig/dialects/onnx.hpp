// Every op of ONNX 1.22, in every version. Include it in one source file, and pass a registry_view to the others.
#pragma once

// First, so that GCC has few includes to list before an error's sentence.
#include <opsig/base/compile_error.hpp>

#include <opsig/dialects/onnx/activation.hpp>
#include <opsig/dialects/onnx/arithmetic.hpp>
#include <opsig/dialects/onnx/attention.hpp>
#include <opsig/dialects/onnx/cast.hpp>
#include <opsig/dialects/onnx/constant.hpp>
#include <opsig/dialects/onnx/control_flow.hpp>
#include <opsig/dialects/onnx/convolution.hpp>
#include <opsig/dialects/onnx/indexing.hpp>
#include <opsig/dialects/onnx/linear_algebra.hpp>
#include <opsig/dialects/onnx/logic.hpp>
#include <opsig/dialects/onnx/loss.hpp>
#include <opsig/dialects/onnx/math.hpp>
#include <opsig/dialects/onnx/ml_features.hpp>
#include <opsig/dialects/onnx/ml_models.hpp>
#include <opsig/dialects/onnx/normalization.hpp>
#include <opsig/dialects/onnx/pooling.hpp>
#include <opsig/dialects/onnx/quantization.hpp>
#include <opsig/dialects/onnx/random.hpp>
#include <opsig/dialects/onnx/recurrent.hpp>
#include <opsig/dialects/onnx/reduction.hpp>
#include <opsig/dialects/onnx/reshaping.hpp>
#include <opsig/dialects/onnx/resizing.hpp>
#include <opsig/dialects/onnx/sequence.hpp>
#include <opsig/dialects/onnx/signal.hpp>
#include <opsig/dialects/onnx/slicing.hpp>
#include <opsig/dialects/onnx/text.hpp>
#include <opsig/dialects/onnx/training.hpp>
#include <opsig/dialects/onnx/vision.hpp>

namespace opsig::onnx {

// An entry of a registry: opsig::registry<opsig::onnx::ops, opsig::onnx::aliases>.
using ops =
    registry<activation_ops, arithmetic_ops, attention_ops, cast_ops, constant_ops, control_flow_ops, convolution_ops,
             indexing_ops, linear_algebra_ops, logic_ops, loss_ops, math_ops, ml_features_ops, ml_models_ops,
             normalization_ops, pooling_ops, quantization_ops, random_ops, recurrent_ops, reduction_ops, reshaping_ops,
             resizing_ops, sequence_ops, signal_ops, slicing_ops, text_ops, training_ops, vision_ops>;

}  // namespace opsig::onnx
