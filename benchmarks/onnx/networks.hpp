// The encoded models that the benchmark checks. Their weights are external data that does not exist.
#pragma once

#include <cstddef>
#include <string>

namespace onnx_benchmark {

/// ResNet-50 with its batch normalisations and a symbolic batch.
std::string resnet50();

/// A 12-layer encoder as exporters write it, with a symbolic batch and length and Shape, Gather, Concat chains.
std::string transformer();

/// Residual blocks, to at least this many nodes.
std::string long_network(std::size_t nodes);

/// As many inputs, each with a symbol of its own. Each must be even, and is related to the one before it.
std::string many_symbols(std::size_t symbols);

}  // namespace onnx_benchmark
