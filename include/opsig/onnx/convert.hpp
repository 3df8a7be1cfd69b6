// ONNX's types, tensors and attributes as opsig's.
#pragma once

#include <algorithm>
#include <array>
#include <opsig/onnx/findings.hpp>
#include <opsig/onnx/proto.hpp>
#include <opsig/onnx/wording.hpp>
#include <opsig/signature/signature.hpp>
#include <vector>

namespace opsig::inline v2::onnx::detail::models {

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

/// Indexed by TensorProto.DataType.
inline constexpr auto element_types = [] {
  using namespace opsig::dsl;
  return std::to_array<dtype>({{},         f32,    u8,         i8,  u16, i16,    i32,    i64,  string,
                               boolean,    f16,    f64,        u32, u64, c64,    c128,   bf16, f8e4m3fn,
                               f8e4m3fnuz, f8e5m2, f8e5m2fnuz, u4,  i4,  f4e2m1, f8e8m0, u2,   i2});
}();

inline dim dim_of(const proto::dimension& stated) {
  if (stated.has_value) {
    return stated.value < 0 ? dim() : dim(stated.value);
  }
  // Some exporters name every unknown size "?", without meaning that they are equal.
  return stated.name == "?" || stated.name.size() > opsig::limits::name ? dim() : dim::symbol(stated.name);
}

inline dtype converter::element_of(std::int64_t code) const {
  if (code >= 0 && code < std::ssize(element_types)) {
    return element_types[static_cast<std::size_t>(code)];
  }
  log_->error(at_, errc::malformed_type, say("ONNX 1.22 has no element type with the number ", code));
  return {};
}

inline type converter::checked(type tensor) const {
  if (tensor.is_valid()) {
    return tensor;
  }
  if (tensor.rank() > opsig::limits::rank) {
    log_->error(at_, errc::limit, say("it has more than ", opsig::limits::rank, " dimensions, which is the limit"));
  } else {
    log_->error(at_, errc::negative_dimension, say(tensor, " has a negative dimension"));
  }
  return type::unranked(tensor.element());
}

inline type converter::tensor_type(const proto::value_type& stated) const {
  if (!stated.has_shape) {
    return type::unranked(element_of(stated.element));
  }
  shape dims;
  for (std::size_t i = 0; i < stated.dims.size() && i <= opsig::limits::rank; ++i) {
    dims.push_back(dim_of(stated.dims[i]));
  }
  return checked(type::tensor(element_of(stated.element), dims));
}

inline type converter::type_of(const proto::value_type& stated) const {
  const type inner = stated.inner != nullptr ? type_of(*stated.inner) : type();
  switch (stated.kind) {
    case proto::type_kind::tensor:
      return tensor_type(stated);
    case proto::type_kind::sparse_tensor:
      return type::custom("sparse_tensor", {tensor_type(stated)});
    case proto::type_kind::sequence:
      return type::seq(inner);
    case proto::type_kind::optional:
      return type::opt(inner);
    case proto::type_kind::map:
      return type::map(element_of(stated.element), inner);
    case proto::type_kind::opaque:
    case proto::type_kind::unset:
      break;
  }
  return {};
}

inline type converter::type_of(const proto::tensor& stated) const {
  const auto dims = stated.dims.first((std::min)(stated.dims.size(), opsig::limits::rank + 1));
  type result = type::tensor(element_of(stated.element), shape(dims));
  if (!result.is_valid()) {
    result = checked(result);
  } else if (stated.has_elements) {
    result =
        result.element().is_float() ? result.with_float_values(stated.floats) : result.with_values(shape(stated.ints));
  }
  return result;
}

inline attribute converter::integer_of(std::int64_t value, std::string_view name, const signature* op) const {
  if (op != nullptr) {
    if (const attr_field field = op->attrs().find(name)) {
      if (field.kind() == attr_kind::dtype) {
        return value == 0 ? attribute() : attribute(element_of(value));
      }
      if (field.kind() == attr_kind::boolean) {
        return value != 0;
      }
    }
  }
  return value;
}

inline attribute converter::attribute_of(const proto::attribute& given, std::string_view name,
                                         const signature* op) const {
  const auto types = [&] {
    std::vector<type> all;
    for (const proto::value_type& each : given.as<proto::value_type>()) {
      all.push_back(type_of(each));
    }
    return all;
  };
  const auto tensors = [&] {
    std::vector<opsig::tensor> all;
    for (const proto::tensor& each : given.as<proto::tensor>()) {
      all.push_back({type_of(each), {}});
    }
    return all;
  };
  using kind = proto::attribute_kind;
  switch (given.kind) {
    case kind::integer:
      return integer_of(given.as<std::int64_t>()[0], name, op);
    case kind::integers:
      return given.as<std::int64_t>();
    case kind::real:
      return given.as<double>()[0];
    case kind::reals:
      return given.as<double>();
    case kind::string:
      return given.as<std::string_view>()[0];
    case kind::strings:
      return given.as<std::string_view>();
    case kind::tensor:
    case kind::sparse_tensor:
      return tensors()[0];
    case kind::tensors:
    case kind::sparse_tensors:
      return tensors();
    case kind::type:
      return types()[0];
    case kind::types:
      return types();
    case kind::graph:
    case kind::graphs:
    case kind::unset:
      break;
  }
  return {};
}

}  // namespace opsig::inline v2::onnx::detail::models
