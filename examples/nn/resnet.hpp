// ResNet-50, in the variant that strides in the 3x3 convolution.
#pragma once

#include "trace.hpp"

namespace nn::resnet {

using opsig::type;

constexpr type weights(const opsig::shape& dims) { return type::tensor(opsig::dsl::f32, dims); }

constexpr type conv_norm(trace& net, const type& x, int channels, int size, int stride) {
  const type y =
      net("nn.conv2d", {x, weights({channels, x.dim(1), size, size})}, {{"stride", stride}, {"pad", size / 2}});
  return net("nn.norm.batch", {y, weights({4, channels})});
}

constexpr type bottleneck(trace& net, const type& x, int width, int stride, bool project) {
  type y = net("nn.act.relu", {conv_norm(net, x, width, 1, 1)});
  y = net("nn.act.relu", {conv_norm(net, y, width, 3, stride)});
  y = conv_norm(net, y, 4 * width, 1, 1);
  type shortcut = x;
  if (project) shortcut = conv_norm(net, x, 4 * width, 1, stride);
  return net("nn.act.relu", {net("nn.add", {y, shortcut})});
}

constexpr type stem(trace& net, const type& image) {
  net.enter("stem");
  const type y = net("nn.act.relu", {conv_norm(net, image, 64, 7, 2)});
  return net("nn.max_pool", {y}, {{"size", 3}, {"stride", 2}, {"pad", 1}});
}

// `Stage` counts from 1.
template <int Stage>
constexpr type stage(trace& net, const type& x) {
  constexpr int blocks[] = {3, 4, 6, 3};
  type y = x;
  for (int block = 0; block < blocks[Stage - 1]; ++block) {
    net.enter(opsig::to_text("stage", Stage, '.', block));
    y = bottleneck(net, y, 32 << Stage, block == 0 && Stage > 1 ? 2 : 1, block == 0);
  }
  return y;
}

constexpr type head(trace& net, const type& x) {
  net.enter("head");
  const type pooled = net("nn.reduce.mean", {x}, {{"axes", {2, 3}}});
  const type logits = net("nn.gemm", {pooled, weights({1000, 2048}), weights({1000})}, {{"transposed", true}});
  return net("nn.top_k", {logits}, {{"k", 5}});
}

constexpr type network(trace& net, const type& image) {
  return head(net, stage<4>(net, stage<3>(net, stage<2>(net, stage<1>(net, stem(net, image))))));
}

}  // namespace nn::resnet
