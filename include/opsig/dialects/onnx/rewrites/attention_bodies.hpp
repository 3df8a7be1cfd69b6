// The bodies of the ops of attention layers.
#pragma once

#include <limits>
#include <opsig/dialects/onnx/rewrites/bodies.hpp>

namespace opsig::onnx::detail::attention_bodies {

// [B, L, H*E] as [B, L, H, E].
inline value_id split_heads(const nodes& op, value_id x, int64_t heads) {
  return op.reshape(x, {op.sizes(x, 0, 2), op.list({heads}), op("Div", {op.size(x, 2), op.integer(heads)})});
}
inline value_id join_heads(const nodes& op, value_id x) {
  return op.reshape(x, {op.sizes(x, 0, 2), op("Mul", {op.size(x, 2), op.size(x, 3)})});
}
// Between [B, L, H, E] and [B, H, L, E].
inline value_id swap_heads(const nodes& op, value_id x) { return op.transpose(x, {0, 2, 1, 3}); }

// Gives each head of the queries the head of `x` that its group shares.
inline value_id for_each_query_head(replacement& right, value_id x, value_id queries) {
  const nodes op(right);
  if (surely(right.call(), right.type_of(x).dim(1), relation::equal, right.type_of(queries).dim(1))) return x;
  const value_id heads = op.length(queries, 1);
  const value_id shared = op("Div", {op.positions(heads), op("Div", {heads, op.length(x, 1)})});
  return op("Gather", {x, shared}, {{"axis", 1}});
}

// Both factors take the root of the scale, so that a product of halves does not overflow.
inline value_id scaled_scores(replacement& right, value_id queries, value_id keys) {
  const nodes op(right);
  const attr_view stated = right.attr("scale");
  const value_id scale =
      stated ? right.add_constant(f32, stated) : op("Reciprocal", {op("Sqrt", {op.cast(op.length(queries, 3), f32)})});
  const value_id root = op.cast(op("Sqrt", {scale}), op.element(queries));
  const value_id columns = op.transpose(for_each_query_head(right, keys, queries), {0, 1, 3, 2});
  return op("MatMul", {op("Mul", {queries, root}), op("Mul", {columns, root})});
}

class attention_body {
 public:
  explicit attention_body(replacement& right OPSIG_DETAIL_VIEWED) : right_(right), op_(right) {}

  void build() {
    for (const std::string_view input : {"Q", "K", "V"})
      if (right_.type_of(right_.input(input)).rank() != (is_packed() ? 3 : 4))
        return right_.refuse("Q, K and V are not known to have one rank");
    if (!floats.contains(right_.attr("softmax_precision").value_or(f32)))
      return right_.refuse("its softmax_precision is no float");
    const value_id queries = by_heads("Q", "q_num_heads");
    const value_id keys = after_past("past_key", by_heads("K", "kv_num_heads"));
    const value_id values = after_past("past_value", by_heads("V", "kv_num_heads"));

    const value_id product = scaled_scores(right_, queries, keys);
    const value_id capped = with_cap(product);
    const value_id masked = with_masks(capped, queries, keys);
    const dtype precision = right_.attr("softmax_precision").value_or(op_.element(masked));
    const value_id shares = op_.cast(op_("Softmax", {op_.cast(masked, precision)}), op_.element(queries));
    const value_id of_heads = op_.cast(for_each_query_head(right_, values, queries), op_.element(queries));
    const value_id mixed = op_("MatMul", {shares, of_heads});

    const value_id stages[] = {product, capped, masked, shares};
    const value_id results[] = {is_packed() ? join_heads(op_, swap_heads(op_, mixed)) : mixed, keys, values,
                                stages[right_.attr("qk_matmul_output_mode").as<size_t>()]};
    right_.give({results, right_.results().size()});
  }

 private:
  [[nodiscard]] bool is_packed() const { return right_.type_of(right_.input("Q")).rank() == 3; }
  value_id by_heads(std::string_view input, std::string_view heads) {
    const value_id x = right_.input(input);
    return is_packed() ? swap_heads(op_, split_heads(op_, x, right_.attr(heads).as<int64_t>())) : x;
  }
  value_id after_past(std::string_view input, value_id present) {
    return right_.input(input) ? op_.concat({right_.input(input), present}, 2) : present;
  }
  value_id with_cap(value_id scores) {
    const auto cap = right_.attr("softcap").as<double>();
    if (cap <= 0) return scores;
    const value_id limit = op_.number(cap, scores);
    return op_("Mul", {op_("Tanh", {op_("Div", {scores, limit})}), limit});
  }

  value_id with_masks(value_id scores, value_id queries, value_id keys) {
    if (const value_id mask = right_.input("attn_mask"))
      scores = op_("Add", {scores, widened(as_bias(mask, scores), keys)});
    if (right_.attr("is_causal").as<int64_t>() != 0) {
      const value_id past = right_.input("past_key");
      const value_id own = op_.positions(op_.length(queries, 2));
      const value_id last_seen = op_.unsqueeze(past ? op_("Add", {own, op_.length(past, 2)}) : own, {1});
      scores =
          op_("Add", {scores, as_bias(op_("LessOrEqual", {op_.positions(op_.length(keys, 2)), last_seen}), scores)});
    }
    if (const value_id lengths = right_.input("nonpad_kv_seqlen")) {
      const value_id is_real = op_("Less", {op_.positions(op_.length(keys, 2)), op_.unsqueeze(lengths, {1, 2, 3})});
      scores = op_("Add", {scores, as_bias(is_real, scores)});
    }
    return scores;
  }
  value_id hidden(value_id like) { return op_.number(-std::numeric_limits<double>::infinity(), like); }
  value_id as_bias(value_id mask, value_id scores) {
    if (op_.element(mask) != boolean) return op_.cast(mask, op_.element(scores));
    return op_("Where", {mask, op_.number(0, scores), hidden(scores)});
  }
  // A mask that is shorter than the keys hides the rest.
  value_id widened(value_id bias, value_id keys) {
    const type& known = right_.type_of(bias);
    if (known.rank() == 0 ||
        surely(right_.call(), known.dim(known.rank() - 1), relation::equal, right_.type_of(keys).dim(2)))
      return bias;
    const value_id missing = op_("Sub", {op_.size(keys, 2), op_("Shape", {bias}, {{"start", -1}})});
    return op_("Pad", {bias, op_.concat({op_.list({0}), missing}, 0), hidden(bias), op_.list({-1})});
  }

  replacement& right_;
  nodes op_;
};

inline void attend(replacement& right) { attention_body(right).build(); }

inline void attend_flexibly(replacement& right) {
  const nodes op(right);
  const value_id queries = right.input("Q");
  const dtype precision = right.attr("softmax_precision").value_or(op.element(queries) == f64 ? f64 : f32);
  size_t next_region = 0;
  const auto modified = [&](std::string_view region, value_id x) {
    if (right.region_count(region) == 0) return x;
    const replacement::values yields = right.copy_region(next_region++, {x});
    return yields.empty() ? value_id() : yields[0];
  };
  const value_id scores = modified("score_mod", op.cast(scaled_scores(right, queries, right.input("K")), precision));
  const value_id shares = modified("prob_mod", op("Softmax", {scores}));
  const value_id values = op.cast(for_each_query_head(right, right.input("V"), queries), precision);
  right.give(op.cast(op("MatMul", {shares, values}), op.element(queries)));
}

// Pairs of elements turn as complex numbers. A pair is two neighbours, or the same place in both halves.
inline void rotate(replacement& right) {
  const nodes op(right);
  const value_id given = right.input("X");
  if (!right.type_of(given).has_rank()) return right.refuse("the rank of X is not known");
  const bool is_packed = right.type_of(given).rank() == 3;
  const value_id x = is_packed ? split_heads(op, given, right.attr("num_heads").as<int64_t>()) : given;
  const value_id ids = right.input("position_ids");
  for (size_t i = 0; i != 2; ++i)
    right.call().require(right.type_of(ids ? ids : right.input("cos_cache")).dim(i), relation::broadcasts_into,
                         right.type_of(x).dim(is_packed ? i : 2 * i), "the batch or the length of the positions");
  if (!right.call().ok()) return;
  const auto at_positions = [&](std::string_view cache) {
    return op.unsqueeze(ids ? op("Gather", {right.input(cache), ids}) : right.input(cache), {is_packed ? 2 : 1});
  };
  const value_id cos = at_positions("cos_cache");
  const value_id sin = at_positions("sin_cache");

  const auto stated = right.attr("rotary_embedding_dim").as<int64_t>();
  const value_id width = stated != 0 ? op.list({stated}) : op.size(x, 3);
  const value_id half = op("Div", {width, op.integer(2)});
  const bool is_interleaved = right.attr("interleaved").as<int64_t>() != 0;
  const auto every_other = [&](int64_t first) {
    return op("Slice", {x, op.list({first}), width, op.list({3}), op.list({2})});
  };
  const value_id a = is_interleaved ? every_other(0) : op.slice(x, op.list({0}), half, 3);
  const value_id b = is_interleaved ? every_other(1) : op.slice(x, half, width, 3);
  const value_id real = op("Sub", {op("Mul", {a, cos}), op("Mul", {b, sin})});
  const value_id imaginary = op("Add", {op("Mul", {a, sin}), op("Mul", {b, cos})});

  value_id y = is_interleaved ? op.concat({op.unsqueeze(real, {4}), op.unsqueeze(imaginary, {4})}, 4)
                              : op.concat({real, imaginary}, 3);
  if (is_interleaved) y = op.reshape(y, {op.sizes(x, 0, 3), width});
  if (stated != 0) y = op.concat({y, op.slice(x, width, op.size(x, 3), 3)}, 3);
  right.give(is_packed ? join_heads(op, y) : y);
}

// The recurrence, one step for each position, in f32. The state is [B, G, E, F], and a step's operands are [B, G, ...].
class linear_attention_body {
 public:
  explicit linear_attention_body(replacement& right OPSIG_DETAIL_VIEWED)
      : right_(right), op_(right), groups_(right.attr("kv_num_heads").as<int64_t>()) {}

  void build() {
    const auto rule = right_.attr("update_rule").as<std::string_view>();
    const int64_t heads = right_.attr("q_num_heads").as<int64_t>();
    const value_id by_head = split_heads(op_, wide("query"), heads);
    const value_id queries = op_.reshape(
        scaled(by_head), {op_.sizes(by_head, 0, 2), op_.list({groups_, heads / groups_}), op_.size(by_head, 3)});
    const value_id keys = split_heads(op_, wide("key"), groups_);
    const value_id values = split_heads(op_, wide("value"), groups_);
    std::vector<value_id> operands{first_state(keys, values), queries, op_.unsqueeze(keys, {4}),
                                   op_.unsqueeze(values, {3})};
    const bool decays = rule.starts_with("gated");
    const bool corrects = rule.ends_with("delta");
    if (decays) operands.push_back(op_.unsqueeze(op_("Exp", {split_heads(op_, wide("decay"), groups_)}), {4}));
    if (corrects) operands.push_back(op_.unsqueeze(wide("beta"), {3, 4}));

    for (size_t i = 1; i != operands.size(); ++i) operands[i] = swap_batch_and_length(operands[i]);
    add_step(operands, decays, corrects);
    const replacement::values scanned =
        right_.add_call("onnx.Scan", operands, {{"num_scan_inputs", operands.size() - 1}}, 2);
    const value_id outputs = swap_batch_and_length(scanned[1]);
    const value_id width = op_("Mul", {op_.size(values, 3), op_.integer(heads)});
    right_.give(op_.cast(op_.reshape(outputs, {op_.sizes(values, 0, 2), width}), op_.element(right_.results()[0])));
    right_.give(op_.cast(scanned[0], op_.element(right_.results()[1])));
  }

 private:
  value_id wide(std::string_view input) { return op_.cast(right_.input(input), f32); }
  // Not every runtime scans along another axis than the first.
  value_id swap_batch_and_length(value_id x) { return op_.transpose(x, {1, 0, 2, 3, 4}); }
  value_id scaled(value_id queries) {
    const auto scale = right_.attr("scale").as<double>();
    if (scale != 0) return op_("Mul", {queries, op_.number(scale, queries)});
    return op_("Div", {queries, op_("Sqrt", {op_.cast(op_.length(queries, 3), f32)})});
  }
  value_id first_state(value_id keys, value_id values) {
    if (right_.input("past_state")) return wide("past_state");
    return op_("ConstantOfShape", {op_.concat({op_.size(keys, 0), op_.sizes(keys, 2, 4), op_.size(values, 3)}, 0)});
  }

  void add_step(const std::vector<value_id>& operands, bool decays, bool corrects) {
    std::vector<type> types{right_.type_of(operands[0])};
    for (size_t i = 1; i != operands.size(); ++i)
      types.push_back(type::tensor(f32, right_.type_of(operands[i]).shape().slice(1)));
    const replacement::values step = right_.begin_region(types);
    const value_id key = step[2];
    value_id state = decays ? op_("Mul", {step[0], step[4]}) : step[0];
    value_id value = step[3];
    if (corrects) {
      const value_id recalled = op_("MatMul", {op_.transpose(key, {0, 1, 3, 2}), state});
      value = op_("Mul", {op_("Sub", {value, recalled}), step[step.size() - 1]});
    }
    state = op_("Add", {state, op_("Mul", {key, value})});
    right_.end_region({state, op_("MatMul", {step[1], state})});
  }

  replacement& right_;
  nodes op_;
  int64_t groups_;
};

inline void attend_linearly(replacement& right) { linear_attention_body(right).build(); }

OPSIG_DETAIL_ONNX_BODY(attention, Attention, 23, 24)
    .to(attend)
    .allow_vaguer_types()
    .example("Q: f32[B, 4, L, 8], K: f32[B, 2, S, 8], V: f32[B, 2, S, 6], is_causal = 1");
OPSIG_DETAIL_ONNX_BODY(flexible, FlexAttention, 1, 1).to(attend_flexibly).allow_vaguer_types().assume_pure();
OPSIG_DETAIL_ONNX_BODY(rotary, RotaryEmbedding, 23, 23)
    .to(rotate)
    .allow_vaguer_types()
    .example("X: f32[B, 2, L, 8], cos_cache: f32[B, L, 4], sin_cache: f32[B, L, 4]");
OPSIG_DETAIL_ONNX_BODY(linear, LinearAttention, 27, 27)
    .to(attend_linearly)
    .allow_vaguer_types()
    .example(R"(query: f32[B, L, 8], key: f32[B, L, 4], value: f32[B, L, 6], q_num_heads = 4, kv_num_heads = 2,
                update_rule = "linear")");

// The state is the last positions that came before, which are zeros at first.
OPSIG_DETAIL_ONNX_BODY(causal_conv, CausalConvWithState, 27, 27).allow_vaguer_types().to(R"(
    use onnx@27..
    before = Sub(Shape(weight, start = 2), i64(1))
    from_zeros = Pad(input, Concat(before, i64([0]), axis = 0), none, i64([2]))
    whole = if(past_state, Concat(past_state, input, axis = 2), from_zeros)
    y = Conv(whole, weight, bias, group = C)
    state = Slice(whole, Shape(input, start = 2), Shape(whole, start = 2), i64([2]))
    return if(activation == 'none', y, Mul(y, Sigmoid(y))), state)");

OPSIG_COLLECT_REWRITES(rules);

}  // namespace opsig::onnx::detail::attention_bodies
