#include "call_frame.hpp"

#include <algorithm>

namespace opsig::onnx_tool {
namespace {

struct bound_attribute {
  const proto::attribute* value = nullptr;
  const call_frame* written_in = nullptr;
};

/// Follows a reference to the caller's attribute or the function's default. No value if there is neither.
bound_attribute follow(const proto::attribute& given, const call_frame* frame) {
  if (given.reference.empty()) {
    return {&given, frame};
  }
  if (frame == nullptr) {
    return {};
  }
  const auto named = [&](std::span<const proto::attribute> among, const call_frame* written_in) {
    const auto found = std::ranges::find(among, given.reference, &proto::attribute::name);
    return found == among.end() ? bound_attribute{} : follow(*found, written_in);
  };
  const bound_attribute passed = named(frame->call->attributes, frame->caller);
  return passed.value != nullptr ? passed : named(frame->function->defaults, nullptr);
}

}  // namespace

std::vector<named_attr> attributes_of(const step& owner, const call_frame* frame, findings& log) {
  std::vector<named_attr> attrs;
  const converter convert(log, *owner.node);
  for (const proto::attribute& given : owner.node->attributes) {
    const proto::attribute* const value = follow(given, frame).value;
    if (value != nullptr && !is_graph(*value) && !is_private(given)) {
      attrs.push_back({given.name, convert.attribute_of(*value, given.name, owner.op ? &*owner.op : nullptr)});
    }
  }
  return attrs;
}

std::vector<subgraph> subgraphs_of(const step& owner, const call_frame* frame) {
  std::vector<subgraph> graphs;
  for (const proto::attribute& given : owner.node->attributes) {
    if (const auto [value, written_in] = follow(given, frame); value != nullptr && is_graph(*value)) {
      const std::size_t region = owner.op ? owner.op->regions().find(given.name).index() : 0;
      std::vector<subgraph> added;
      for (const proto::graph& graph : value->as<proto::graph>()) {
        added.push_back({given.name, &graph, written_in, region});
      }
      graphs.insert(std::ranges::upper_bound(graphs, region, {}, &subgraph::region), added.begin(), added.end());
    }
  }
  return graphs;
}

std::vector<std::uint32_t> region_groups(const step& owner, const std::vector<subgraph>& graphs) {
  std::vector<std::uint32_t> sizes(owner.op ? owner.op->regions().size() : 0);
  for (const subgraph& each : graphs) {
    if (each.region >= sizes.size()) {
      return {};
    }
    ++sizes[each.region];
  }
  return sizes;
}

}  // namespace opsig::onnx_tool
