// A backend's header: it gives kernels to ops that it does not own.
#pragma once

#include <algorithm>
#include <cmath>
#include <opsig/ir/typed_node.hpp>

#include "compiler.hpp"
#include "core_ops.hpp"
#include "nn_ops.hpp"

namespace tiny::kernels {

// Counted from the last axis, and 1 beyond the first, as broadcasting wants.
inline std::size_t extent(const tensor& of, std::size_t from_end) {
  const std::size_t rank = of.type.rank();
  return from_end < rank ? static_cast<std::size_t>(of.type.dim(rank - 1 - from_end).value()) : 1;
}

// The element of `input` that broadcasts to position `at` of `output`.
inline float element(const tensor& input, const tensor& output, std::size_t at) {
  std::size_t offset = 0;
  for (std::size_t axis = 0, stride = 1; axis < input.type.rank(); stride *= extent(input, axis++)) {
    offset += at % extent(output, axis) % extent(input, axis) * stride;
    at /= extent(output, axis);
  }
  return input.data[offset];
}

inline void constant(kernel_call& call) {
  const opsig::list<double> elements = opsig::cast<core::constant>(call.site).attr<"elements">();
  for (std::size_t i = 0; i < elements.size(); ++i) call.outputs[0].data[i] = static_cast<float>(elements[i]);
}

template <class Combine>
void elementwise(kernel_call& call) {
  tensor& y = call.outputs[0];
  for (std::size_t i = 0; i < y.data.size(); ++i)
    y.data[i] = Combine()(element(*call.inputs[0], y, i), element(*call.inputs[1], y, i));
}

inline void transpose(kernel_call& call) {
  const tensor& x = *call.inputs[0];
  const std::size_t rows = extent(x, 1);
  const std::size_t columns = extent(x, 0);
  for (std::size_t i = 0; i < x.data.size(); ++i) call.outputs[0].data[i % columns * rows + i / columns] = x.data[i];
}

inline void matmul(kernel_call& call) {
  const tensor& x = *call.inputs[0];
  const tensor& w = *call.inputs[1];
  std::vector<float>& y = call.outputs[0].data;
  const std::size_t inner = extent(x, 0);
  const std::size_t columns = extent(w, 0);
  for (std::size_t i = 0; i < y.size(); ++i)
    for (std::size_t k = 0; k < inner; ++k) y[i] += x.data[i / columns * inner + k] * w.data[k * columns + i % columns];
}

inline void dense(kernel_call& call) {
  matmul(call);
  const bool clamp = opsig::cast<nn::dense>(call.site).attr<"activation">() == "relu";
  const std::vector<float>& bias = call.inputs[2]->data;
  std::vector<float>& y = call.outputs[0].data;
  for (std::size_t i = 0; i < y.size(); ++i) {
    y[i] += bias[i % bias.size()];
    if (clamp) y[i] = std::max(y[i], 0.0F);
  }
}

inline void relu(kernel_call& call) {
  const std::vector<float>& x = call.inputs[0]->data;
  for (std::size_t i = 0; i < x.size(); ++i) call.outputs[0].data[i] = std::max(x[i], 0.0F);
}

inline void softmax(kernel_call& call) {
  const std::size_t width = extent(*call.inputs[0], 0);
  for (std::size_t row = 0; row < call.inputs[0]->data.size(); row += width) {
    const float* x = call.inputs[0]->data.data() + row;
    float* y = call.outputs[0].data.data() + row;
    const float largest = *std::max_element(x, x + width);
    float total = 0;
    for (std::size_t i = 0; i < width; ++i) total += y[i] = std::exp(x[i] - largest);
    for (std::size_t i = 0; i < width; ++i) y[i] /= total;
  }
}

inline constexpr opsig::property<kernel> all[] = {
    opsig::attach<core::constant>(constant),
    opsig::attach<core::add>(elementwise<std::plus<>>),
    opsig::attach<core::mul>(elementwise<std::multiplies<>>),
    opsig::attach<core::transpose>(transpose),
    opsig::attach<nn::matmul>(matmul),
    opsig::attach<nn::dense>(dense),
    opsig::attach<nn::relu>(relu),
    opsig::attach<nn::softmax>(softmax),
};

}  // namespace tiny::kernels
