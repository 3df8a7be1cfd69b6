// Calls that only change a shape, and the arithmetic that computes one.
#pragma once

#include <algorithm>
#include <opsig/dialects/onnx/rewrites/nodes.hpp>

namespace opsig::onnx::detail::shapes {

// A constant for Reshape that takes `from` to `to` whatever the symbols are: a 0 copies a size, and one -1 takes the
// rest. That -1 is undefined beside a size of 0, so the others must be known to be larger. Unset if there is no such
// constant.
inline attribute constant_target(const rule_context& c, const type& from, const type& to) {
  integers entries;
  size_t open = 0;
  bool may_have_zero = false;
  for (size_t i = 0; i != to.rank(); ++i) {
    const dim size = to.dim(i);
    const bool is_copy = size.is_known() && surely(c, size, relation::equal, from.dim(i));
    if (size.value_or(0) > 0 || is_copy) {
      entries.push_back(size.value_or(0));
      may_have_zero = may_have_zero || !surely(c, size, relation::greater, 0);
    } else {
      entries.push_back(-1);
      ++open;
    }
  }
  return to.has_rank() && open <= (may_have_zero ? 0 : 1) ? attribute(entries) : attribute();
}

inline void reshape_by_constant(replacement& right) {
  const value_id x = right.input("x");
  const attribute target = constant_target(right.call(), right.type_of(x), right.type_of(right.results()[0]));
  if (!target) return right.refuse("no constant gives its shape for every size");
  const dim count = right.type_of(right.results()[0]).element_count();
  if (surely(right.call(), count, relation::not_equal, right.type_of(x).element_count()))
    return right.refuse("these calls cannot run");
  right.give(nodes(right)("Reshape", {x, right.add_constant(i64, target)}));
}
inline void has_computed_shape(rule_context& c) {
  if (opsig::detail::rewriting::has_all_numbers(c.input("shape"))) c.fail("its shape is a constant already");
}
// A 0 would copy a size of the inner result.
inline void copies_nothing(rule_context& c) {
  const type& target = c.input("shape");
  bool may_copy = !target.has_values();
  for (const dim& entry : target.values()) may_copy = may_copy || !surely(c, entry, relation::not_equal, 0);
  if (may_copy && c.attr("allowzero").as<int64_t>() == 0) c.fail("an entry of its shape may be 0");
}

// The positions in the result of both lists of new axes.
inline attribute joined_axes(rule_context& c) {
  const size_t rank = c.input("y").rank();
  integers all;
  for (const int64_t axis : c.attr("outer").as<integers>()) all.push_back(static_cast<int64_t>(axis_in(axis, rank)));
  integers others = counting(0, rank);
  std::erase_if(others, [&](int64_t axis) { return std::ranges::count(all, axis) != 0; });
  for (const int64_t axis : c.attr("inner").as<integers>()) all.push_back(others.at(axis_in(axis, others.size())));
  std::ranges::sort(all);
  return all;
}

// The vector is a run of the sizes of x, which one call gives.
inline void take_sizes(replacement& right) {
  const value_id x = right.input("x");
  const shape all = right.type_of(x).shape();
  const type& result = right.type_of(right.results()[0]);
  const shape wanted = result.values();
  if (result.rank() != 1 || wanted.size() == 0 || !wanted.sum().is_known())
    return right.refuse("its elements are not known");
  for (size_t start = 0; start + wanted.size() <= all.size(); ++start) {
    if (all.slice(start, start + wanted.size()) != wanted) continue;
    return right.give(nodes(right).sizes(x, static_cast<int64_t>(start), static_cast<int64_t>(start + wanted.size())));
  }
  right.refuse("its elements are no run of sizes");
}

// Each of these keeps the elements in their order.
#define OPSIG_DETAIL_ONNX_VIEW_OF(operand, argument)                                                         \
  "Reshape@5..(" operand ", " argument ", ...) | Flatten(" operand ", ...) | Squeeze(" operand ", " argument \
  ", ...)"                                                                                                   \
  " | Unsqueeze(" operand ", " argument ", ...)"

inline constexpr auto on_tensor = [](rewrite_def& rule) { rule.use("onnx@1..").input("x", any); };
inline constexpr auto if_same_type = [](rewrite_def& rule) { rule.with(on_tensor).to("x").where_it_holds(); };

OPSIG_REWRITE(same_view, "simplify.reshape.same")
    .with(if_same_type)
    .optional_input("shape", i64)
    .from(OPSIG_DETAIL_ONNX_VIEW_OF("x", "shape"))
    .example("x: f32[2, 3], shape: i64[2]{2, -1}");
OPSIG_REWRITE(undone_view, "simplify.reshape.undone")
    .with(if_same_type)
    .optional_input("inner", i64)
    .optional_input("outer", i64)
    .from("view = " OPSIG_DETAIL_ONNX_VIEW_OF("x", "inner") "\n" OPSIG_DETAIL_ONNX_VIEW_OF("view", "outer"))
    .allow_other_uses()
    .example("x: f32[2, 3], inner: i64[1]{6}, outer: i64[2]{2, 3}");
OPSIG_REWRITE(unsqueezes, "simplify.reshape.unsqueezes")
    .use("onnx@13..")
    .input("x", "any[*A]")
    .output("y", "any[?, *B]")
    .required_attr<list<int>>("inner")
    .required_attr<list<int>>("outer")
    .compute("axes", joined_axes)
    .from("Unsqueeze(Unsqueeze(x, const(inner)), const(outer))")
    .to("Unsqueeze(x, i64(axes))")
    .allow_other_uses()
    .example("x: f32[2, 3], inner = [1], outer = [-1, 0]");
OPSIG_REWRITE(views, "simplify.reshape.chain")
    .with(on_tensor)
    .optional_input("inner", i64)
    .optional_input("outer", i64)
    .from("view = " OPSIG_DETAIL_ONNX_VIEW_OF("x", "inner") "\n" OPSIG_DETAIL_ONNX_VIEW_OF("view", "outer"))
    .to(reshape_by_constant)
    .example("x: f32[2, 3], inner: i64[1]{6}, outer: i64[2]{3, 2}");
OPSIG_REWRITE(view_then_reshape, "simplify.reshape.chain")
    .with(on_tensor)
    .optional_input("inner", i64)
    .input("shape", i64)
    .optional_attr<int>("allowzero")
    .verify(copies_nothing)
    .from("view = " OPSIG_DETAIL_ONNX_VIEW_OF("x", "inner") "  Reshape@5..(view, shape, allowzero = allowzero)")
    .to("Reshape@5..(x, shape, allowzero = allowzero)")
    .allow_other_uses()
    .example("x: f32[2, 3], inner: i64[1]{6}, shape: i64[2]{3, 2}");
OPSIG_REWRITE(constant_shape, "simplify.reshape.constant")
    .with(on_tensor)
    .input("shape", i64)
    .verify(has_computed_shape)
    .from("Reshape@5..(x, shape, ...)")
    .to(reshape_by_constant)
    .example("x: f32[N, 6], shape: i64[3]{N, 2, 3}");

OPSIG_REWRITE(same_expansion, "simplify.expand")
    .with(if_same_type)
    .input("shape", i64)
    .from("Expand(x, shape)")
    .example("x: f32[2, 3], shape: i64[2]{1, 3}");
OPSIG_REWRITE(one_tile, "simplify.tile")
    .with(on_tensor)
    .input("once", "i64[R]")
    .from("once = const(1)  Tile@6..(x, once)")
    .to("x")
    .where_it_holds()
    .example("x: f32[2, 3], once: i64[2]{1, 1}");
OPSIG_REWRITE(no_padding, "simplify.pad")
    .with(if_same_type)
    .input("pads", "i64[P]")
    .optional_input("value", any)
    .optional_input("axes", any)
    .from("pads = const(0)  Pad@11..(x, pads, value, axes, ...)")
    .example("x: f32[3], pads: i64[2]{0, 0}");
OPSIG_REWRITE(whole_slice, "simplify.slice")
    .with(if_same_type)
    .input("starts", any)
    .input("ends", any)
    .optional_input("axes", any)
    .optional_input("steps", any)
    .from("steps = const(1)  Slice@10..(x, starts, ends, axes, none | steps)")
    .example("x: f32[3], starts: i64[1]{0}, ends: i64[1]{9}");

OPSIG_REWRITE(some_sizes, "simplify.sizes")
    .use("onnx@15..")
    .input("x", "any[?, *S]")
    .variadic_input("arguments", "ints")
    .variadic_input("others", "i64")
    .from(R"(
        all = Shape(x, ...)
        picked = Gather(all, arguments, axis = _) | Slice(all, arguments) | all
        Gather(all, arguments, axis = _) | Slice(all, arguments) | Unsqueeze(picked, others)
            | Concat(Unsqueeze?(picked, const([0])), others, axis = _))")
    .to(take_sizes)
    .allow_other_uses()
    .example("x: f32[N, M], arguments: i64[1]{1}");

OPSIG_COLLECT_REWRITES(rules);

#undef OPSIG_DETAIL_ONNX_VIEW_OF

}  // namespace opsig::onnx::detail::shapes
