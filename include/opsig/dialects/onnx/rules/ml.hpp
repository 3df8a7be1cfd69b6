// What the ops of ai.onnx.ml share: tables that come in one of several attributes, by element type.
#pragma once

#include <opsig/dialects/onnx/common.hpp>

// The first version of an op of ai.onnx.ml, and a later one.
#define OPSIG_DETAIL_ONNX_ML_OP(Name, version) \
  OPSIG_REG_OP(Name##_v##version, "onnx.ml." #Name).since(version).traits(::opsig::trait::pure)
#define OPSIG_DETAIL_ONNX_ML_REVISE(Name, earlier, version) \
  OPSIG_REG_OP(Name##_v##version, "onnx.ml." #Name).extends<Name##_v##earlier>().since(version)

namespace opsig::onnx::detail {

inline constexpr dtype_set features = f32 | f64 | index_ints;

// The name tells floats from integers, since a list of integers serves as either.
constexpr type table_type(attr_view value, std::string_view name) {
  if (value.kind() == attr_kind::tensor) return value.as<tensor>().type;
  if (value.kind() == attr_kind::strings) return type::tensor(string, {value.size()});
  return type::tensor(name.ends_with("floats") ? f32 : i64, {value.size()});
}

// The one of these attributes that is set, as a vector. An empty list counts only where there is no other.
constexpr type table_in(rule_context& c, std::initializer_list<std::string_view> names) {
  type found;
  text choices;
  for (const std::string_view name : names) {
    choices << (choices.empty() ? "" : ", ") << name;
    const attr_view value = c.find_attr(name);
    if (!value) continue;
    const type table = table_type(value, name);
    if (found.is_unknown() || found.element_count() == 0) {
      found = table;
    } else if (table.element_count() != 0) {
      c.fail("only one of ", choices.view(), " may be set");
    }
  }
  if (found.is_unknown()) c.fail("one of ", choices.view(), " must be set");
  return found;
}

constexpr type class_labels(rule_context& c) {
  const bool short_name = static_cast<bool>(c.op().attrs().find("classlabels_ints"));
  return table_in(c, {short_name ? "classlabels_ints" : "classlabels_int64s", "classlabels_strings"});
}

// A vector of features is one example.
constexpr dim example_count(const type& x) {
  if (x.rank() == 1) return 1;
  return x.rank() == 2 ? x.dim(0) : dim();
}

}  // namespace opsig::onnx::detail
