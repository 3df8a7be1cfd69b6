// An ONNX model as the file states it. Names and weights stay in the file's bytes, which must outlive it.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <span>
#include <string_view>

namespace opsig::inline v2::onnx::detail::models::proto {

/// Tensors with more elements than this are weights: their data is never read.
inline constexpr std::size_t max_read_elements = 64;

/// The bytes of the file that encode a message. Protobuf lets one come in several pieces.
using pieces = std::span<const std::string_view>;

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

/// The numbers are those of TensorProto's fields.
enum class data_field : std::uint8_t {
  floats = 4,
  int32s = 5,
  strings = 6,
  int64s = 7,
  doubles = 10,
  uint64s = 11,
};

/// A set of the small values of an enum.
template <class Enum>
struct set_of {
  std::uint16_t bits = 0;

  void add(Enum item) { bits |= bit_of(item); }
  [[nodiscard]] bool empty() const { return bits == 0; }
  [[nodiscard]] bool has(Enum item) const { return (bits & bit_of(item)) != 0; }
  [[nodiscard]] set_of without(Enum item) const { return {static_cast<std::uint16_t>(bits & ~bit_of(item))}; }
  [[nodiscard]] Enum first() const { return static_cast<Enum>(std::countr_zero(bits)); }

  static std::uint16_t bit_of(Enum item) { return static_cast<std::uint16_t>(1U << static_cast<unsigned>(item)); }
};

struct sparse_parts;

/// For a sparse tensor, the dense one that it stands for, without data.
struct tensor {
  std::string_view name;
  std::span<const std::int64_t> dims;
  pieces encoding;
  std::string_view raw;
  const sparse_parts* sparse = nullptr;
  const std::string_view* location = nullptr;  ///< of external data
  std::int32_t element = 0;
  set_of<data_field> filled;  ///< the typed fields that are not empty
  bool is_external = false;
  bool is_segment = false;  ///< its data is only a part of the tensor
  // For a small tensor of numbers whose data is in the file, one of the lists has them.
  bool has_elements = false;
  std::span<const std::int64_t> ints;
  std::span<const double> floats;
};

struct sparse_parts {
  const tensor* values = nullptr;
  const tensor* indices = nullptr;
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
  std::string_view reference;                   ///< in a function: the function's attribute that this one stands for
  attribute_kind kind = attribute_kind::unset;  ///< as stated, or else as its value implies
  bool states_kind = false;
  set_of<attribute_kind> filled;  ///< the kinds whose fields hold a value
  std::size_t count = 0;
  const void* values = nullptr;

  /// `T` is std::int64_t, double, std::string_view, tensor, graph or value_type, as `kind` says.
  template <class T>
  [[nodiscard]] std::span<const T> as() const {
    return {static_cast<const T*>(values), count};
  }
};

[[nodiscard]] inline bool is_graph(const attribute& given) {
  return given.kind == attribute_kind::graph || given.kind == attribute_kind::graphs;
}

/// ONNX leaves names that start with two underscores to the tools that write them.
[[nodiscard]] inline bool is_private(const attribute& given) { return given.name.starts_with("__"); }

/// The field that its kind names is empty, and that is not how a writer leaves out a zero or an empty list.
[[nodiscard]] inline bool lacks_value(const attribute& given) {
  using enum attribute_kind;
  if (given.filled.has(given.kind) || !given.reference.empty()) {
    return false;
  }
  const bool is_message =
      given.kind == tensor || given.kind == sparse_tensor || given.kind == graph || given.kind == type;
  return is_message || !given.filled.empty();
}

struct node {
  std::string_view name;
  std::string_view op_type;
  std::string_view domain;
  std::string_view overload;
  std::span<const std::string_view> inputs;
  std::span<const std::string_view> outputs;
  std::span<const attribute> attributes;
  std::string_view encoding;
};

struct graph {
  std::string_view name;
  std::span<const node> nodes;
  std::span<const tensor> initializers;
  std::span<const value_info> inputs;
  std::span<const value_info> outputs;
  std::span<const value_info> declared;
  pieces encoding;
};

struct opset {
  std::string_view domain;
  std::int64_t version = 0;
};

struct function {
  std::string_view domain;
  std::string_view overload;
  graph body;  ///< has the function's name; its inputs and outputs have no types
  bool states_domain = false;
  std::span<const std::string_view> attributes;  ///< those without a default
  std::span<const attribute> defaults;
  std::span<const opset> opsets;
};

struct model {
  std::int64_t ir_version = 0;
  graph main;
  std::span<const opset> opsets;
  bool states_opsets = false;  ///< else they are what the oldest IR versions imply
  std::span<const function> functions;
  std::span<const std::string_view> metadata_keys;
  std::unique_ptr<std::pmr::memory_resource> storage;
};

}  // namespace opsig::inline v2::onnx::detail::models::proto
