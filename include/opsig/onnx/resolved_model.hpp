// All the graphs of a model: what inference runs on.
#pragma once

#include <cstdint>
#include <memory>
#include <opsig/onnx/graph.hpp>
#include <unordered_map>

namespace opsig::inline v2::onnx::detail::models {

struct resolved_model {
  std::unordered_map<const proto::graph*, graph> graphs;
  graph* main = nullptr;
  std::unique_ptr<value> undefined = std::make_unique<value>();  ///< stands for a name that nothing defines
  std::int64_t ir_version = 0;
  std::size_t node_count = 0;
  std::size_t work = 0;  ///< of one pass over everything
};

inline bool calls_op(const node& caller) { return !caller.op.name().empty(); }

}  // namespace opsig::inline v2::onnx::detail::models
