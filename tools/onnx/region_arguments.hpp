// What ONNX's ops pass to their subgraphs, which must be known before a subgraph can be checked.
#pragma once

#include <opsig/infer/call.hpp>
#include <opsig/signature/signature.hpp>
#include <span>
#include <vector>

namespace opsig::onnx_tool {

struct region_arguments {
  std::vector<type> types;  ///< in the first iteration
  // Argument `first_carried + i` of the next iteration is result `i` of this one, for `carried` of them.
  std::size_t first_carried = 0;
  std::size_t carried = 0;
  bool never_runs = false;
};

/// `declared` has the types that the subgraph states for its inputs, which are all there is for another domain's op.
[[nodiscard]] region_arguments arguments_of(const signature& op, const call& use, std::string_view region,
                                            std::span<const type> declared);

}  // namespace opsig::onnx_tool
