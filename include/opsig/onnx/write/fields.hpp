// The numbers that onnx.proto gives the fields that are written.
#pragma once

#include <cstdint>

namespace opsig::inline v2::onnx::detail::models::writing {

// Plain enums, each in a namespace, so that they are numbers.
namespace of_model {
enum : std::uint32_t { graph = 7, opset = 8, training_info = 20, function = 25 };
}
namespace of_opset {
enum : std::uint32_t { domain = 1, version = 2 };
}
namespace of_graph {
enum : std::uint32_t {
  node = 1,
  name = 2,
  initializer = 5,
  input = 11,
  output = 12,
  value_info = 13,
  quantization = 14,
  sparse_initializer = 15,
};
}
namespace of_function {
enum : std::uint32_t { node = 7, opset = 9, value_info = 12 };
}
namespace of_node {
enum : std::uint32_t { input = 1, output = 2, name = 3, op_type = 4, attribute = 5, domain = 7, overload = 8 };
}
namespace of_attribute {
enum : std::uint32_t {
  name = 1,
  real = 2,
  integer = 3,
  string = 4,
  tensor = 5,
  graph = 6,
  reals = 7,
  integers = 8,
  strings = 9,
  graphs = 11,
  kind = 20,
};
}
namespace of_tensor {
enum : std::uint32_t { dim = 1, element = 2, name = 8, raw_data = 9 };
}
namespace of_value_info {
enum : std::uint32_t { name = 1, type = 2 };
}
namespace of_type {
enum : std::uint32_t { tensor = 1, sequence = 4, map = 5, sparse_tensor = 8, optional = 9 };
// Within one of those.
enum : std::uint32_t { element = 1, shape = 2, item = 1, value = 2 };
// Within a shape, and within one of its dimensions.
enum : std::uint32_t { dim = 1, size = 1, symbol = 2 };
}  // namespace of_type

}  // namespace opsig::inline v2::onnx::detail::models::writing
