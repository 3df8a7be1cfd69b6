// The attributes that a function was called with, for the nodes of its body that refer to them.
#pragma once

#include <algorithm>
#include <span>
#include <string_view>

#include "model.hpp"

namespace opsig::onnx_tool {

struct call_frame {
  const proto::node* call;
  const proto::function* function;
  const call_frame* caller;  ///< null in the main graph
};

/// An attribute that has a value, and the frame in which it was written, which matters to a graph.
struct bound_attribute {
  const proto::attribute* value = nullptr;
  const call_frame* frame = nullptr;
};

/// Follows a reference to the caller's attribute or the function's default. No value if there is neither.
inline bound_attribute bind(const proto::attribute& given, const call_frame* frame) {
  if (given.reference.empty()) {
    return {&given, frame};
  }
  if (frame == nullptr) {
    return {};
  }
  const auto named = [&](std::span<const proto::attribute> among, const call_frame* written_in) {
    const auto found = std::ranges::find(among, given.reference, &proto::attribute::name);
    return found == among.end() ? bound_attribute{} : bind(*found, written_in);
  };
  const bound_attribute passed = named(frame->call->attributes, frame->caller);
  return passed.value != nullptr ? passed : named(frame->function->defaults, nullptr);
}

}  // namespace opsig::onnx_tool
