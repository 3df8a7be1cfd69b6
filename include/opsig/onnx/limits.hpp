// The limits on a model, as docs/onnx-models.md states them.
#pragma once

#include <cstddef>

namespace opsig::inline v2::onnx::detail::models::limits {

inline constexpr std::size_t file_bytes = (std::size_t{1} << 31) - 1;  // protobuf's own
inline constexpr std::size_t structure_bytes = std::size_t{1} << 30;
inline constexpr int nesting = 64;               // of subgraphs, and of types
inline constexpr std::size_t call_depth = 256;   // subgraphs and function calls together
inline constexpr std::size_t attributes = 1000;  // of one node or function
inline constexpr std::size_t findings = 1000;

// Loop bodies and functions are checked more than once, which nesting can make exponential. A usual node costs 4.
inline constexpr std::size_t base_work = 10'000'000;
inline constexpr std::size_t passes = 16;

}  // namespace opsig::inline v2::onnx::detail::models::limits
