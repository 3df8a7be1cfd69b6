// ONNX's types, tensors and attributes as opsig's.
#pragma once

#include <opsig/signature/signature.hpp>

#include "findings.hpp"
#include "model.hpp"

namespace opsig::onnx_tool {

/// Reports what is malformed to `log`, as found `at` that place, and gives an unknown type for it.
class converter {
 public:
  converter(findings& log, const place& at) : log_(&log), at_(at) {}

  [[nodiscard]] type type_of(const proto::value_type& stated) const;
  /// With its elements, if they were read.
  [[nodiscard]] type type_of(const proto::tensor& stated) const;
  /// `given` is no graph. Where `op` declares `name` as a bool or an element type, an integer becomes that.
  [[nodiscard]] attribute attribute_of(const proto::attribute& given, std::string_view name, const signature* op) const;

 private:
  [[nodiscard]] dtype element_of(std::int64_t code) const;
  [[nodiscard]] type tensor_type(const proto::value_type& stated) const;
  [[nodiscard]] type checked(type tensor) const;
  [[nodiscard]] attribute integer_of(std::int64_t value, std::string_view name, const signature* op) const;

  findings* log_;
  place at_;
};

[[nodiscard]] inline bool is_graph(const proto::attribute& attribute) {
  return attribute.kind == proto::attribute_kind::graph || attribute.kind == proto::attribute_kind::graphs;
}

/// ONNX leaves names that start with two underscores to the tools that write them.
[[nodiscard]] inline bool is_private(const proto::attribute& attribute) { return attribute.name.starts_with("__"); }

}  // namespace opsig::onnx_tool
