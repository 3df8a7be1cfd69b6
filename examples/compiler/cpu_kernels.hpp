// A backend's header: it gives kernels to ops that it does not own.
#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <opsig/ir/typed_node.hpp>

#include "blas_ops.hpp"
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

// With a bias if there is a third input.
inline void product(kernel_call& call) {
  const tensor& x = *call.inputs[0];
  const tensor& w = *call.inputs[1];
  std::vector<float>& y = call.outputs[0].data;
  const std::size_t inner = extent(x, 0);
  const std::size_t columns = extent(w, 0);
  for (std::size_t i = 0; i < y.size(); ++i) {
    for (std::size_t k = 0; k < inner; ++k) y[i] += x.data[i / columns * inner + k] * w.data[k * columns + i % columns];
    if (call.inputs.size() == 3) y[i] += call.inputs[2]->data[i % columns];
  }
}

inline void raise_to(float least, const tensor& x, tensor& y) {
  for (std::size_t i = 0; i < x.data.size(); ++i) y.data[i] = std::max(x.data[i], least);
}

inline void dense(kernel_call& call) {
  product(call);
  if (opsig::cast<nn::dense>(call.site).attr<"activation">() == "relu") raise_to(0, call.outputs[0], call.outputs[0]);
}
inline void relu(kernel_call& call) { raise_to(0, *call.inputs[0], call.outputs[0]); }
inline void clamp(kernel_call& call) {
  raise_to(static_cast<float>(opsig::cast<blas::clamp>(call.site).attr<"least">()), *call.inputs[0], call.outputs[0]);
}

inline void exp_below_largest(const tensor& x, tensor& y) {
  const std::size_t width = extent(x, 0);
  for (std::size_t row = 0; row < x.data.size(); row += width) {
    const float largest = *std::max_element(x.data.data() + row, x.data.data() + row + width);
    for (std::size_t i = row; i < row + width; ++i) y.data[i] = std::exp(x.data[i] - largest);
  }
}
inline void divide_by_total(const tensor& x, tensor& y) {
  const std::size_t width = extent(x, 0);
  for (std::size_t row = 0; row < x.data.size(); row += width) {
    const float total = std::accumulate(x.data.data() + row, x.data.data() + row + width, 0.0F);
    for (std::size_t i = row; i < row + width; ++i) y.data[i] = x.data[i] / total;
  }
}

inline void row_exp(kernel_call& call) { exp_below_largest(*call.inputs[0], call.outputs[0]); }
inline void row_share(kernel_call& call) { divide_by_total(*call.inputs[0], call.outputs[0]); }
inline void softmax(kernel_call& call) {
  row_exp(call);
  divide_by_total(call.outputs[0], call.outputs[0]);
}

inline constexpr opsig::property<kernel> all[] = {
    opsig::attach<core::constant>(constant),
    opsig::attach<core::add>(elementwise<std::plus<>>),
    opsig::attach<core::mul>(elementwise<std::multiplies<>>),
    opsig::attach<core::transpose>(transpose),
    opsig::attach<nn::matmul>(product),
    opsig::attach<nn::dense>(dense),
    opsig::attach<nn::relu>(relu),
    opsig::attach<nn::softmax>(softmax),
    opsig::attach<blas::gemm>(product),
    opsig::attach<blas::clamp>(clamp),
    opsig::attach<blas::row_exp>(row_exp),
    opsig::attach<blas::row_share>(row_share),
};

}  // namespace tiny::kernels
