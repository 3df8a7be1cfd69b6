// How attention learns the positions of its tokens: by rotation, or by a bias.
#pragma once

#include <opsig/dialects/onnxruntime/common.hpp>

namespace opsig::inline v2::onnxruntime::detail {

// The input is [batch, length, width] or [batch, heads, length, head size]. The caches have R columns.
constexpr void check_rotation(rule_context& c) {
  const type& x = c.input("input");
  const int64_t heads = int_attr(c, "num_heads");
  const int64_t part = int_attr(c, "rotary_embedding_dim");
  const dim pairs = c.bound_dim("R");
  if (part > 0 && heads == 0) return c.fail("rotary_embedding_dim needs num_heads");
  if (!x.has_rank()) return;
  const type& positions = c.input("position_ids");
  if (positions.rank() < 2)
    require_single(c, positions, "position_ids, as an offset,");
  else
    require_shape(c, "position_ids", {x.dim(0), x.dim(x.rank() - 2)});
  if (x.rank() == 3 && heads == 0) {
    if (pairs != 0) c.require(x.dim(2) % (2 * pairs), relation::equal, 0, "the width of input modulo a head's size");
    return;
  }
  const dim size = x.rank() == 3 ? x.dim(2) / heads : x.dim(3);
  c.require(part, relation::less_equal, size, "rotary_embedding_dim");
  shape widths{size / 2};
  if (part > 0 && widths[0] != part / 2) widths.push_back(part / 2);
  require_one_of(c, pairs, widths, "the width of the caches");
}

constexpr void infer_relative_position_bias(rule_context& c) {
  c.set_shape(0, {1, c.bound_dim("Heads"), scalar_of(c.input("query_length")), scalar_of(c.input("key_length"))});
}

}  // namespace opsig::inline v2::onnxruntime::detail

namespace opsig::inline v2::onnxruntime::detail::families::inline position_family {

OPSIG_DETAIL_MICROSOFT_OP(RotaryEmbedding)
    .doc("Rotates pairs of features by angles that depend on the position.")
    .type_var("T", up_to_single)
    .input("input", "T[*S]")
    .input("position_ids", "i64")
    .input("cos_cache", "T[M, R]")
    .input("sin_cache", "T[M, R]")
    .optional_attr<int>("interleaved")
    .optional_attr<int>("is_packed_batching")
    .optional_attr<int>("num_heads", at_least(0))
    .optional_attr<int>("rotary_embedding_dim", at_least(0))
    .optional_attr<double>("scale")
    .where("len(S) == 3 || len(S) == 4")
    .verify(check_rotation)
    .output("output", "T[*S]");

OPSIG_DETAIL_MICROSOFT_OP(GemmaRotaryEmbedding)
    .doc("Mixes queries and keys with their rotated copies, by the sine and cosine of given angles.")
    .input("emb", "f32[B, S, E]")
    .input("q", "f16[B, H, S, E]")
    .input("q_rot", "f16[B, H, S, E]")
    .input("k", "f16[B, H, S, E]")
    .input("k_rot", "f16[B, H, S, E]")
    .output("output1", "f16[B, H, S, E]")
    .output("output2", "f16[B, H, S, E]");

OPSIG_DETAIL_MICROSOFT_OP(RelativePositionBias)
    .doc("Looks up a bias for each query and key by the bucket of their distance.")
    .type_var("T", half_or_single)
    .input("bias_table", "T[?, Heads]")
    .input("query_length", "i64")
    .input("key_length", "i64")
    .required_attr<int>("max_distance")
    .attr("is_bidirectional", 0)
    .output("output", "T[1, Heads, ?, ?]")
    .infer(infer_relative_position_bias);

OPSIG_DETAIL_MICROSOFT_OP(GatedRelativePositionBias)
    .doc("Scales a relative position bias by a gate that the queries give.")
    .type_var("T", half_or_single)
    .input("query_layer", "if(len(token_offset) == 0, T[B, S, W], T[?, W])")
    .input("query_bias", "T[W]")
    .input("rel_pos", "T[1, num_heads, S, S]")
    .input("weight", "T[W / num_heads, D]")
    .input("bias", "T[D]")
    .input("eco_a", "T[1, num_heads, 1, 1]")
    .optional_input("token_offset", "i32[B, S]")
    .required_attr<int>("num_heads", at_least(1))
    .output("output", "T[B, num_heads, S, S]");

OPSIG_COLLECT(position_ops);

}  // namespace opsig::inline v2::onnxruntime::detail::families::inline position_family
