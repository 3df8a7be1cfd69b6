// Attention's operands come with a heads axis, or with the heads packed into the last axis.
#pragma once

#include <opsig/dialects/onnx/rules/arguments.hpp>

namespace opsig::onnx::detail {

// The size of one head, of `heads` packed into `width`.
constexpr dim head_size(rule_context& c, const dim& width, const dim& heads, std::string_view name) {
  if (!c.require(width % heads, relation::equal, 0, text("the width of ") << name << " modulo its heads")) return {};
  return width / heads;
}

// [batch, heads, length, head size]. Runtimes ignore the attribute where the operand has a heads axis.
constexpr shape by_heads(rule_context& c, std::string_view name, std::string_view heads_attr) {
  const type& operand = c.input(name);
  if (!operand.has_rank()) return shape::filled(4);
  if (operand.rank() == 4) return operand.shape();
  const int64_t heads = int_attr(c, heads_attr);
  if (operand.rank() == 3 && heads > 0)
    return {operand.dim(0), heads, operand.dim(1), head_size(c, operand.dim(2), heads, name)};
  c.fail(name, " must have rank 4, or rank 3 with ", heads_attr, " above 0, but it is ", operand);
  return shape::filled(4);
}

constexpr void require_grouped_heads(rule_context& c, const dim& query_heads, const dim& key_heads) {
  if (c.require(key_heads, relation::greater, 0, "the key heads"))
    c.require(query_heads % key_heads, relation::equal, 0, "the query heads modulo the key heads");
}

// The last axis may be short, as it is padded.
constexpr void check_attention_mask(rule_context& c, const type& mask, const shape& scores) {
  if (!mask.has_rank() || !c.require(mask.rank(), relation::less_equal, 4, "the rank of attn_mask")) return;
  for (size_t i = 0; i + 1 < mask.rank(); ++i)
    c.require(mask.dim(i), relation::broadcasts_into, scores[4 - mask.rank() + i], "a dimension of attn_mask");
}

constexpr void infer_attention(rule_context& c) {
  const shape q = by_heads(c, "Q", "q_num_heads");
  const shape k = by_heads(c, "K", "kv_num_heads");
  const shape v = by_heads(c, "V", "kv_num_heads");
  if (c.input("past_key").is_none() != c.input("past_value").is_none())
    return c.fail("past_key and past_value must be given together");
  const auto agreed = [&](const dim& a, const dim& b, std::string_view variable, std::string_view what) {
    return c.same(c.same(a, b, what), c.bound_dim(variable), what);
  };
  const dim batch = agreed(c.same(q[0], k[0], "the batch size"), v[0], "N", "the batch size");
  const dim kv_heads = agreed(k[1], v[1], "G", "the key and value heads");
  const dim size = agreed(q[3], k[3], "E", "the size of a query and key head");
  const dim value_size = agreed(v[3], dim(), "F", "the size of a value head");
  const dim fresh = c.same(k[2], v[2], "the number of keys and values");
  const dim keys = c.input("past_key").is_none() ? fresh : c.bound_dim("P") + fresh;
  const shape scores{batch, q[1], q[2], keys};
  require_grouped_heads(c, q[1], kv_heads);
  check_attention_mask(c, c.input("attn_mask"), scores);
  if (c.input("Q").rank() == 3) c.set_shape(0, {batch, q[2], q[1] * value_size});
  if (c.input("Q").rank() == 4) c.set_shape(0, {batch, q[1], q[2], value_size});
  c.set_shape(1, {batch, kv_heads, keys, size});
  c.set_shape(2, {batch, kv_heads, keys, value_size});
  c.set_shape(3, scores);
}

constexpr void check_rotary_embedding(rule_context& c) {
  const shape x = by_heads(c, "X", "num_heads");
  const int64_t part = int_attr(c, "rotary_embedding_dim");
  const dim rotated = part == 0 ? x[3] : dim(part);
  c.require(rotated, relation::less_equal, x[3], "rotary_embedding_dim");
  c.require(2 * c.bound_dim("R"), relation::equal, rotated, "twice the last dimension of the caches");
  const bool indexed = !c.input("position_ids").is_none();
  if (const type cache = c.bound_run("C"); cache.has_rank())
    c.require(cache.rank() + 1, relation::equal, indexed ? 2 : 3, "the rank of the caches");
}

constexpr void check_linear_attention(rule_context& c) {
  const std::string_view rule = string_attr(c, "update_rule");
  if (rule.starts_with("gated") && c.input("decay").is_none()) c.fail("the update rule '", rule, "' needs decay");
  if (rule.ends_with("delta") && c.input("beta").is_none()) c.fail("the update rule '", rule, "' needs beta");
}

constexpr type flex_scores(rule_context& c, const dtype& element) {
  return type::tensor(element, {c.bound_dim("N"), c.bound_dim("H"), c.bound_dim("L"), c.bound_dim("S")});
}

constexpr void enter_flex_modifier(rule_context& c) { c.entry().pass(flex_scores(c, c.entry().stated(0).element())); }

constexpr void check_flex_modifiers(rule_context& c) {
  for (const std::string_view name : {"score_mod", "prob_mod"}) {
    const array_view<region_type> stated = c.regions(name);
    if (stated.empty()) continue;
    if (stated[0].arguments.size() != 1 || stated[0].results.size() != 1)
      return c.fail(name, " must have one argument and one result");
    const type scores = flex_scores(c, {});
    c.same(stated[0].results[0], c.same(stated[0].arguments[0], scores, "the modifier's argument"), "its result");
  }
}

}  // namespace opsig::onnx::detail
