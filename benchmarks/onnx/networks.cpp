#include "networks.hpp"

#include <fmt/format.h>

#include <cstdint>
#include <protozero/pbf_writer.hpp>
#include <string_view>
#include <variant>
#include <vector>

namespace onnx_benchmark {
namespace {

using protozero::pbf_writer;
using integers = std::vector<std::int64_t>;
using value = std::string;

constexpr int f32 = 1;
constexpr int i64 = 7;

struct attribute {
  const char* name;
  std::variant<std::int64_t, integers> content;
};

/// Writes a ModelProto. The field numbers are onnx.proto's.
class model_writer {
 public:
  value input(int element, const std::vector<std::variant<std::int64_t, const char*>>& dims) {
    value name = fresh("input");
    pbf_writer info(graph_, 11);
    info.add_string(1, name);
    pbf_writer type(info, 2);
    pbf_writer tensor(type, 1);
    tensor.add_int32(1, element);
    pbf_writer shape(tensor, 2);
    for (const auto& size : dims) {
      pbf_writer dim(shape, 1);
      if (const auto* number = std::get_if<std::int64_t>(&size)) {
        dim.add_int64(1, *number);
      } else {
        dim.add_string(2, std::get<const char*>(size));
      }
    }
    return name;
  }

  value weight(const integers& dims) { return initializer(f32, dims, {}); }
  value constant(const integers& elements) { return initializer(i64, {std::ssize(elements)}, elements); }
  value scalar(std::int64_t element) { return initializer(i64, {}, {element}); }

  value node(const char* op, const std::vector<value>& inputs, const std::vector<attribute>& attributes = {}) {
    const std::string name = fresh(op);
    ++nodes_;
    pbf_writer node(graph_, 1);
    for (const value& input : inputs) {
      node.add_string(1, input);
    }
    node.add_string(2, name + "_output_0");
    node.add_string(3, name);
    node.add_string(4, op);
    for (const auto& [key, content] : attributes) {
      pbf_writer field(node, 5);
      field.add_string(1, key);
      const auto* list = std::get_if<integers>(&content);
      field.add_int32(20, list != nullptr ? 7 : 2);
      if (list != nullptr) {
        field.add_packed_int64(8, list->begin(), list->end());
      } else {
        field.add_int64(3, std::get<std::int64_t>(content));
      }
    }
    return name + "_output_0";
  }

  [[nodiscard]] std::size_t nodes() const { return nodes_; }

  std::string finish(const value& output) {
    graph_.add_string(2, "benchmark");
    pbf_writer(graph_, 12).add_string(1, output);
    std::string bytes;
    pbf_writer model(bytes);
    model.add_int64(1, 10);
    model.add_message(7, graph_bytes_);
    pbf_writer(model, 8).add_int64(2, 21);
    return bytes;
  }

 private:
  value fresh(std::string_view kind) { return fmt::format("/network/layers/{}_{}", kind, names_++); }

  value initializer(int element, const integers& dims, const integers& elements) {
    value name = fresh("weight");
    pbf_writer tensor(graph_, 5);
    tensor.add_packed_int64(1, dims.begin(), dims.end());
    tensor.add_int32(2, element);
    tensor.add_packed_int64(7, elements.begin(), elements.end());
    tensor.add_string(8, name);
    if (elements.empty()) {
      tensor.add_int32(14, 1);
    }
    return name;
  }

  std::string graph_bytes_;
  pbf_writer graph_{graph_bytes_};
  std::size_t names_ = 0;
  std::size_t nodes_ = 0;
};

value conv(model_writer& m, const value& x, const value& w, std::int64_t kernel, std::int64_t stride) {
  return m.node("Conv", {x, w},
                {{"dilations", integers{1, 1}},
                 {"group", 1},
                 {"kernel_shape", integers(2, kernel)},
                 {"pads", integers(4, kernel / 2)},
                 {"strides", integers(2, stride)}});
}

value conv_norm(model_writer& m, const value& x, std::int64_t in, std::int64_t out, std::int64_t kernel,
                std::int64_t stride) {
  const value y = conv(m, x, m.weight({out, in, kernel, kernel}), kernel, stride);
  return m.node("BatchNormalization", {y, m.weight({out}), m.weight({out}), m.weight({out}), m.weight({out})});
}

value bottleneck(model_writer& m, const value& x, std::int64_t in, std::int64_t width, std::int64_t stride) {
  value y = m.node("Relu", {conv_norm(m, x, in, width, 1, 1)});
  y = m.node("Relu", {conv_norm(m, y, width, width, 3, stride)});
  y = conv_norm(m, y, width, 4 * width, 1, 1);
  return m.node("Relu", {m.node("Add", {y, in == 4 * width ? x : conv_norm(m, x, in, 4 * width, 1, stride)})});
}

constexpr std::int64_t hidden = 768;

value dense(model_writer& m, const value& x, std::int64_t in, std::int64_t out) {
  return m.node("Add", {m.node("MatMul", {x, m.weight({in, out})}), m.weight({out})});
}

value add_and_norm(model_writer& m, const value& a, const value& b) {
  return m.node("LayerNormalization", {m.node("Add", {a, b}), m.weight({hidden}), m.weight({hidden})}, {{"axis", -1}});
}

/// x.view(x.size(0), x.size(1), *tail)
value view(model_writer& m, const value& x, const integers& tail) {
  const auto size = [&](std::int64_t axis) {
    const value picked = m.node("Gather", {m.node("Shape", {x}), m.scalar(axis)}, {{"axis", 0}});
    return m.node("Unsqueeze", {picked, m.constant({0})});
  };
  return m.node("Reshape", {x, m.node("Concat", {size(0), size(1), m.constant(tail)}, {{"axis", 0}})});
}

value encoder_layer(model_writer& m, const value& x, const value& mask) {
  const auto heads = [&](const integers& order) {
    return m.node("Transpose", {view(m, dense(m, x, hidden, hidden), {12, 64})}, {{"perm", order}});
  };
  const value scores = m.node("Div", {m.node("MatMul", {heads({0, 2, 1, 3}), heads({0, 2, 3, 1})}), m.weight({})});
  const value weights = m.node("Softmax", {m.node("Add", {scores, mask})}, {{"axis", -1}});
  const value mixed = m.node("MatMul", {weights, heads({0, 2, 1, 3})});
  const value merged = view(m, m.node("Transpose", {mixed}, {{"perm", integers{0, 2, 1, 3}}}), {hidden});
  const value y = add_and_norm(m, x, dense(m, merged, hidden, hidden));
  return add_and_norm(m, y, dense(m, m.node("Gelu", {dense(m, y, hidden, 4 * hidden)}), 4 * hidden, hidden));
}

}  // namespace

std::string resnet50() {
  model_writer m;
  value x = m.node("Relu", {conv_norm(m, m.input(f32, {"N", 3, 224, 224}), 3, 64, 7, 2)});
  x = m.node("MaxPool", {x}, {{"kernel_shape", integers{3, 3}}, {"pads", integers(4, 1)}, {"strides", integers{2, 2}}});
  std::int64_t channels = 64;
  std::int64_t width = 64;
  for (const int blocks : {3, 4, 6, 3}) {
    for (int block = 0; block < blocks; ++block) {
      x = bottleneck(m, x, channels, width, block == 0 && width > 64 ? 2 : 1);
      channels = 4 * width;
    }
    width *= 2;
  }
  x = m.node("Flatten", {m.node("GlobalAveragePool", {x})}, {{"axis", 1}});
  return m.finish(m.node("Gemm", {x, m.weight({1000, channels}), m.weight({1000})}, {{"transB", 1}}));
}

std::string transformer() {
  model_writer m;
  value x = m.node("Gather", {m.weight({30522, hidden}), m.input(i64, {"B", "S"})});
  const value mask = m.node("Unsqueeze", {m.input(f32, {"B", "S"}), m.constant({1, 2})});
  for (int layer = 0; layer < 12; ++layer) {
    x = encoder_layer(m, x, mask);
  }
  return m.finish(x);
}

std::string long_network(std::size_t nodes) {
  model_writer m;
  value x = m.input(f32, {"N", 8, 32, 32});
  const value w = m.weight({8, 8, 3, 3});
  while (m.nodes() < nodes) {
    x = m.node("Relu", {m.node("Add", {x, m.node("Sigmoid", {conv(m, x, w, 3, 1)})})});
  }
  return m.finish(x);
}

std::string many_symbols(std::size_t symbols) {
  model_writer m;
  const value in_pairs = m.constant({-1, 2});
  value previous = m.input(f32, {"first"});
  value last;
  for (std::size_t i = 0; i < symbols; ++i) {
    const std::string symbol = fmt::format("size{}", i);
    const value next = m.input(f32, {symbol.c_str()});
    last = m.node("Reshape", {next, in_pairs});
    m.node(i % 2 == 0 ? "Add" : "MatMul", {previous, next});
    previous = next;
  }
  return m.finish(last);
}

}  // namespace onnx_benchmark
