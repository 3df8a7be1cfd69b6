// An embedding and one transformer block, with grouped-query attention and a gated feed-forward layer.
#pragma once

#include "trace.hpp"

namespace nn::transformer {

using opsig::type;

inline constexpr int width = 512;
inline constexpr int head_size = 64;
inline constexpr int hidden = 1408;

constexpr type weights(const opsig::shape& dims) { return type::tensor(opsig::dsl::bf16, dims); }
constexpr type constant(const opsig::shape& elements) {
  return type::tensor(opsig::dsl::i64, {elements.size()}).with_values(elements);
}

// Keeps the batch and the length, whatever they are, and gives the remaining axes the sizes in `tail`.
constexpr type regroup(trace& net, const type& x, const opsig::shape& tail) {
  const type leading = net("nn.shape", {x}, {{"count", 2}});
  return net("nn.reshape", {x, net("nn.concat", {leading, constant(tail)})});
}

constexpr type attend(trace& net, const type& x, int key_heads) {
  net.enter("attention");
  const int keys = key_heads * head_size;
  const type packed = net("nn.matmul", {net("nn.norm.rms", {x, weights({width})}), weights({width, width + 2 * keys})});
  const opsig::inference parts = net.all("nn.split", {packed}, {{"axis", -1}, {"sizes", {width, keys, keys}}});
  if (!parts) return {};
  const type q = regroup(net, parts[0], {-1, head_size});
  const type k = regroup(net, parts[1], {-1, head_size});
  const type v = regroup(net, parts[2], {-1, head_size});
  const type mask = type::tensor(opsig::dsl::boolean, {x.dim(1), x.dim(1)});
  const type mixed = regroup(net, net("nn.attention", {q, k, v, mask}), {-1});
  return net("nn.add", {x, net("nn.matmul", {mixed, weights({width, width})})});
}

// Works on a matrix of all tokens, and then recovers the length from the batch.
constexpr type feed_forward(trace& net, const type& x) {
  net.enter("feed-forward");
  const type rows = net("nn.reshape", {net("nn.norm.rms", {x, weights({width})}), constant({-1, width})});
  const type gate = net("nn.act.gelu", {net("nn.gemm", {rows, weights({width, hidden})})});
  const type gated = net("nn.mul", {gate, net("nn.gemm", {rows, weights({width, hidden})})});
  const type y = net("nn.gemm", {gated, weights({hidden, width}), weights({width})});
  const type batch = net("nn.shape", {x}, {{"count", 1}});
  return net("nn.add", {x, net("nn.reshape", {y, net("nn.concat", {batch, constant({-1, width})})})});
}

// The block has 8 query heads, which `KeyHeads` must divide.
template <int KeyHeads = 2>
constexpr type network(trace& net, const type& tokens) {
  net.enter("embedding");
  const type x = net("nn.gather", {weights({32'000, width}), tokens});
  return feed_forward(net, attend(net, x, KeyHeads));
}

}  // namespace nn::transformer
