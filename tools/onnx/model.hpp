// An ONNX model as the file states it. Names and weights stay in the file's bytes, which must outlive it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <span>
#include <string_view>

namespace opsig::onnx_tool::proto {

/// Tensors with more elements than this are weights: their data is never read.
inline constexpr std::size_t max_read_elements = 64;

struct dimension {
  std::string_view name;
  std::int64_t value = 0;
  bool has_value = false;
};

enum class type_kind : std::uint8_t { unset, tensor, sparse_tensor, sequence, map, optional, opaque };

struct value_type {
  type_kind kind = type_kind::unset;
  bool has_shape = false;
  std::int32_t element = 0;  ///< of a tensor, or a map's key
  std::span<const dimension> dims;
  const value_type* inner = nullptr;
};

struct value_info {
  std::string_view name;
  value_type type;
};

struct tensor {
  std::string_view name;
  std::int32_t element = 0;
  std::span<const std::int64_t> dims;
  // For a small tensor of numbers whose data is in the file, one of the lists has them.
  bool has_elements = false;
  std::span<const std::int64_t> ints;
  std::span<const double> floats;
};

/// The numbers are those of AttributeProto.AttributeType.
enum class attribute_kind : std::uint8_t {
  unset = 0,
  real = 1,
  integer = 2,
  string = 3,
  tensor = 4,
  graph = 5,
  reals = 6,
  integers = 7,
  strings = 8,
  tensors = 9,
  graphs = 10,
  sparse_tensor = 11,
  sparse_tensors = 12,
  type = 13,
  types = 14,
};

struct graph;

/// A single value is held as a list of one.
struct attribute {
  std::string_view name;
  std::string_view reference;  ///< in a function: the function's attribute that this one stands for
  attribute_kind kind = attribute_kind::unset;
  std::size_t count = 0;
  const void* values = nullptr;

  /// `T` is std::int64_t, double, std::string_view, tensor, graph or value_type, as `kind` says.
  template <class T>
  [[nodiscard]] std::span<const T> as() const {
    return {static_cast<const T*>(values), count};
  }
};

struct node {
  std::string_view name;
  std::string_view op_type;
  std::string_view domain;
  std::string_view overload;
  std::span<const std::string_view> inputs;
  std::span<const std::string_view> outputs;
  std::span<const attribute> attributes;
};

struct graph {
  std::string_view name;
  std::span<const node> nodes;
  std::span<const tensor> initializers;
  std::span<const value_info> inputs;
  std::span<const value_info> outputs;
  std::span<const value_info> declared;
};

struct opset {
  std::string_view domain;
  std::int64_t version = 0;
};

struct function {
  std::string_view domain;
  std::string_view overload;
  graph body;  ///< has the function's name; its inputs and outputs have no types
  std::span<const attribute> defaults;
  std::span<const opset> opsets;
};

struct model {
  std::int64_t ir_version = 0;
  graph main;
  std::span<const opset> opsets;
  std::span<const function> functions;
  std::unique_ptr<std::pmr::memory_resource> storage;
};

}  // namespace opsig::onnx_tool::proto
