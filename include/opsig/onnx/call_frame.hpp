// A node's attributes and subgraphs, with references to the attributes of the enclosing function followed.
#pragma once

#include <algorithm>
#include <opsig/onnx/convert.hpp>
#include <opsig/onnx/resolved_model.hpp>
#include <vector>

namespace opsig::inline v2::onnx::detail::models {

struct bound_attribute {
  const proto::attribute* value = nullptr;
  const call_frame* written_in = nullptr;
};

/// Follows a reference to the caller's attribute or the function's default. No value if there is neither.
inline bound_attribute follow(const proto::attribute& given, const call_frame* frame) {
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

/// Those that are no graphs.
inline std::vector<named_attr> attributes_of(const node& owner, const call_frame* frame, findings& log) {
  std::vector<named_attr> attrs;
  const converter convert(log, *owner.notes.source);
  for (const proto::attribute& given : owner.notes.source->attributes) {
    const proto::attribute* const value = follow(given, frame).value;
    if (value != nullptr && !is_graph(*value) && !is_private(given)) {
      attrs.push_back({given.name, convert.attribute_of(*value, given.name, calls_op(owner) ? &owner.op : nullptr)});
    }
  }
  return attrs;
}

/// In the order of the op's regions.
inline std::vector<subgraph> subgraphs_of(const node& owner, const call_frame* frame) {
  std::vector<subgraph> graphs;
  for (const proto::attribute& given : owner.notes.source->attributes) {
    if (const auto [value, written_in] = follow(given, frame); value != nullptr && is_graph(*value)) {
      const std::size_t region = calls_op(owner) ? owner.op.regions().find(given.name).index() : 0;
      std::vector<subgraph> added;
      for (const proto::graph& source : value->as<proto::graph>()) {
        added.push_back({given.name, &source, written_in, region});
      }
      graphs.insert(std::ranges::upper_bound(graphs, region, {}, &subgraph::region), added.begin(), added.end());
    }
  }
  return graphs;
}

/// How many of them each region takes; empty if the op is unknown or lacks a region for one.
inline std::vector<std::uint32_t> region_groups(const node& owner, const std::vector<subgraph>& graphs) {
  std::vector<std::uint32_t> sizes(calls_op(owner) ? owner.op.regions().size() : 0);
  for (const subgraph& each : graphs) {
    if (each.region >= sizes.size()) {
      return {};
    }
    ++sizes[each.region];
  }
  return sizes;
}

/// Gives a node with subgraphs or references what it has in this call.
inline void bind_attributes(node& owner, const call_frame* frame, resolved_model& model, findings& log) {
  bound_attributes& bound = *owner.notes.bound;
  if (calls_op(owner)) {
    bound.attrs = attributes_of(owner, frame, log);
  }
  bound.subgraphs = subgraphs_of(owner, frame);
  bound.region_groups = region_groups(owner, bound.subgraphs);
  bound.graphs.clear();
  for (const subgraph& each : bound.subgraphs) {
    bound.graphs.push_back(&model.graphs.at(each.source));
  }
  owner.attrs = bound.attrs;
  owner.subgraphs = bound.graphs;
}

}  // namespace opsig::inline v2::onnx::detail::models
