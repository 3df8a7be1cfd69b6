// Every op that onnxruntime 1.26 adds to ONNX. Include it in one source file, and pass a registry_view to the others.
#pragma once

// First, so that GCC has few includes to list before an error's sentence.
#include <opsig/base/compile_error.hpp>

#include <opsig/dialects/onnxruntime/activation.hpp>
#include <opsig/dialects/onnxruntime/attention.hpp>
#include <opsig/dialects/onnxruntime/convolution.hpp>
#include <opsig/dialects/onnxruntime/experimental.hpp>
#include <opsig/dialects/onnxruntime/experts.hpp>
#include <opsig/dialects/onnxruntime/generation.hpp>
#include <opsig/dialects/onnxruntime/grouped_attention.hpp>
#include <opsig/dialects/onnxruntime/linear_algebra.hpp>
#include <opsig/dialects/onnxruntime/normalization.hpp>
#include <opsig/dialects/onnxruntime/ordered.hpp>
#include <opsig/dialects/onnxruntime/packing.hpp>
#include <opsig/dialects/onnxruntime/pooling.hpp>
#include <opsig/dialects/onnxruntime/position.hpp>
#include <opsig/dialects/onnxruntime/provider.hpp>
#include <opsig/dialects/onnxruntime/qlinear.hpp>
#include <opsig/dialects/onnxruntime/quantization.hpp>
#include <opsig/dialects/onnxruntime/quantized_product.hpp>
#include <opsig/dialects/onnxruntime/recurrent.hpp>
#include <opsig/dialects/onnxruntime/signal.hpp>
#include <opsig/dialects/onnxruntime/tensor.hpp>
#include <opsig/dialects/onnxruntime/text.hpp>
#include <opsig/dialects/onnxruntime/vision.hpp>

namespace opsig::inline v2::onnxruntime {

// An entry of a registry: opsig::registry<opsig::onnx::ops, opsig::onnx::aliases, opsig::onnxruntime::ops>.
using ops = registry<activation_ops, attention_ops, convolution_ops, experimental_ops, experts_ops, generation_ops,
                     grouped_attention_ops, linear_algebra_ops, normalization_ops, ordered_ops, packing_ops,
                     pooling_ops, position_ops, provider_ops, qlinear_ops, quantization_ops, quantized_product_ops,
                     recurrent_ops, signal_ops, tensor_ops, text_ops, vision_ops>;

}  // namespace opsig::inline v2::onnxruntime
