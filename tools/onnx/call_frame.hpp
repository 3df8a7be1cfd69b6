// A node's attributes and subgraphs, with references to the attributes of the enclosing function followed.
#pragma once

#include <string_view>
#include <vector>

#include "program.hpp"
#include "reading.hpp"

namespace opsig::onnx_tool {

/// A call of a function. The main graph has no frame.
struct call_frame {
  const proto::node* call;
  const proto::function* function;
  const call_frame* caller;
};

struct subgraph {
  std::string_view name;
  const proto::graph* graph;
  const call_frame* written_in;  ///< differs from the node's frame for a graph that was passed to a function
  std::size_t region;            ///< the index of the op's region of this name, or else the number of its regions
};

/// Those that are no graphs.
[[nodiscard]] std::vector<named_attr> attributes_of(const step& owner, const call_frame* frame, findings& log);

/// In the order of the op's regions.
[[nodiscard]] std::vector<subgraph> subgraphs_of(const step& owner, const call_frame* frame);

/// How many of them each region takes; empty if the op is unknown or lacks a region for one.
[[nodiscard]] std::vector<std::uint32_t> region_groups(const step& owner, const std::vector<subgraph>& graphs);

}  // namespace opsig::onnx_tool
