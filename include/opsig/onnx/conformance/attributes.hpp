// The form of an attribute, whatever op it is given to.
#pragma once

#include <algorithm>
#include <array>
#include <opsig/onnx/conformance/tensors.hpp>

namespace opsig::inline v2::onnx::detail::models::conformance {

/// As onnx.proto spells it.
inline std::string_view kind_name(proto::attribute_kind kind) {
  static constexpr auto names = std::to_array<std::string_view>(
      {"UNDEFINED", "FLOAT", "INT", "STRING", "TENSOR", "GRAPH", "FLOATS", "INTS", "STRINGS", "TENSORS", "GRAPHS",
       "SPARSE_TENSOR", "SPARSE_TENSORS", "TYPE_PROTO", "TYPE_PROTOS"});
  return names[static_cast<std::size_t>(kind)];
}

inline void check_value_fields(const context& in, const place& at, const proto::attribute& given) {
  const auto others = given.filled.without(given.kind);
  if (lacks_value(given)) {
    in.log.error(at, errc::bad_file,
                 say("attribute ", quote(given.name), " has the type ", kind_name(given.kind),
                     others.empty() ? ", but no value" : ", but its value is in the field for ",
                     others.empty() ? "" : kind_name(others.first())));
  } else if (!others.empty() && !given.states_kind) {
    in.log.error(at, errc::bad_file, say("attribute ", quote(given.name), " has several values and no type"));
  } else if (!others.empty()) {
    in.log.deviation(at, errc::bad_file,
                     say("attribute ", quote(given.name), " has the type ", kind_name(given.kind),
                         ", so its value in the field for ", kind_name(others.first()), " is ignored"));
  }
}

inline void check_reference(const context& in, const place& at, const proto::attribute& given, bool in_subgraph) {
  const proto::function& function = *in.function;
  if (!given.filled.empty()) {
    const std::string message = say("attribute ", quote(given.name), " is a reference, so its value is ignored");
    // onnx.checker looks for this only in subgraphs.
    if (in_subgraph) {
      in.log.deviation(at, errc::bad_file, message);
    } else {
      in.log.warn(at, errc::bad_file, message);
    }
  }
  if (std::ranges::count(function.attributes, given.reference) == 0 &&
      std::ranges::count(function.defaults, given.reference, &proto::attribute::name) == 0) {
    in.log.warn(at, errc::unknown_name,
                say("attribute ", quote(given.name), " refers to ", quote(given.reference),
                    ", which the function does not declare"));
  }
}

/// Leaves its subgraphs to the caller.
inline void check_attribute(const context& in, const place& at, const proto::attribute& given, bool in_subgraph) {
  using enum proto::attribute_kind;
  if (given.name.empty()) {
    in.log.deviation(at, errc::bad_file, "an attribute has no name");
  }
  if (!given.states_kind && in.model.ir_version >= 2) {
    in.log.deviation(at, errc::bad_file,
                     say("attribute ", quote(given.name), " does not state its type, as it must from IR version 2"));
  }
  check_value_fields(in, at, given);
  if (!given.reference.empty() && in.function != nullptr) {
    check_reference(in, at, given, in_subgraph);
  }
  const proto::attribute_kind kind = given.kind;
  const bool has_tensors = kind == tensor || kind == tensors || kind == sparse_tensor || kind == sparse_tensors;
  if (has_tensors && given.filled.has(kind)) {
    for (const proto::tensor& each : given.as<proto::tensor>()) {
      tensor_check(in, at).run(each);
    }
  }
}

}  // namespace opsig::inline v2::onnx::detail::models::conformance
