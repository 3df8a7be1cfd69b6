// A front end: a two-layer perceptron, with weights as a framework would hand them over.
#include <opsig/ir.hpp>

#include "compiler.hpp"
#include "core_ops.hpp"
#include "nn_ops.hpp"

namespace tiny {

graph make_mlp(opsig::registry_view ops) {
  using namespace opsig::literals;
  graph mlp;
  opsig::builder<node> b(mlp, ops);
  const auto constant = [&](const std::vector<int>& dims, const std::vector<double>& elements,
                            const std::source_location& caller = std::source_location::current()) {
    return b.create_at<core::constant>({caller.file_name(), caller.line()}, "dims"_attr = dims,
                                       "elements"_attr = elements);
  };

  // The first layer is stored transposed, and the second quantised.
  const auto w1 = b.create<core::transpose>(constant({3, 4}, {0.5, -1, 0.25, 2, 1, 1, -0.5, 0, -2, 0.5, 1, 1.5}));
  const auto b1 = constant({3}, {0.1, -0.2, 0.3});
  const auto w2_steps = constant({3, 2}, {4, -2, -6, 1, 2, 3});
  const auto w2 = b.create<core::mul>(w2_steps, constant({}, {0.125}));
  const auto b2 = constant({2}, {0.05, -0.05});

  value* x = mlp.add_input("f32[B, 4]"_t);
  const auto hidden = b.create<nn::relu>(b.create<core::add>(b.create<nn::matmul>(x, w1), b1));
  const auto logits = b.create<core::add>(b2, b.create<nn::matmul>(hidden, w2));
  mlp.outputs = {b.create<nn::softmax>(logits)->output<"y">()};
  return mlp;
}

}  // namespace tiny
