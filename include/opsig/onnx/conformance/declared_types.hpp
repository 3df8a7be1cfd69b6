// The types that a graph states for its values.
#pragma once

#include <algorithm>
#include <opsig/onnx/conformance/context.hpp>

namespace opsig::inline v2::onnx::detail::models::conformance {

/// What an input or output of the main graph must state, and this type does not; empty if it is complete.
inline std::string_view missing_part(const proto::value_type& stated) {
  using enum proto::type_kind;
  switch (stated.kind) {
    case unset:
      return "type";
    case tensor:
    case sparse_tensor:
      if (stated.element == 0) {
        return "element type";
      }
      return stated.has_shape ? "" : "shape";
    case map:
      if (stated.element == 0) {
        return "key type";
      }
      [[fallthrough]];
    case sequence:
    case optional:
      return stated.inner != nullptr ? "" : "type for its content";
    case opaque:
      break;
  }
  return {};
}

inline void check_sizes(const context& in, const place& at, const proto::value_type& stated) {
  const auto negative = std::ranges::find_if(stated.dims, [](const proto::dimension& each) { return each.value < 0; });
  if (negative != stated.dims.end()) {
    in.log.deviation(at, errc::negative_dimension,
                     say("the negative dimension ", negative->value,
                         " is read as an unknown size; give such a size a name, or no value at all"));
  }
  if (stated.inner != nullptr) {
    check_sizes(in, at, *stated.inner);
  }
}

inline void check_declared_types(const context& in, const proto::graph& graph) {
  const bool is_main = &graph == &in.model.main;
  const auto check_all = [&](std::span<const proto::value_info> infos, std::string_view noun, bool must_be_complete) {
    for (const proto::value_info& info : infos) {
      const place at{noun, info.name};
      check_sizes(in, at, info.type);
      if (const std::string_view missing = missing_part(info.type); must_be_complete && !missing.empty()) {
        in.log.deviation(at, errc::malformed_type,
                         say("it states no ", missing, ", which ONNX requires of the main graph's ", noun, 's'));
      }
    }
  };
  check_all(graph.inputs, "input", is_main);
  // An output's type is what people ask inference for, so leaving it out is not worth a warning.
  check_all(graph.outputs, "output", is_main && in.log.is_strict());
  check_all(graph.declared, "value", false);
}

}  // namespace opsig::inline v2::onnx::detail::models::conformance
