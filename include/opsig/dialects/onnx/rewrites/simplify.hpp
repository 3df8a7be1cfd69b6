// Calls that do nothing, chains that one call can do, and what inference already knows.
#pragma once

#include <algorithm>
#include <opsig/dialects/onnx/rewrites/nodes.hpp>

namespace opsig::onnx::detail::simplify {

// Inference folds only small tensors, so no weight is ever computed on.
inline void give_known_elements(replacement& right) {
  if (!right.op().has(trait::pure) || right.results().empty()) return right.refuse("its op is not pure");
  for (const value_id result : right.results()) {
    const type& known = right.type_of(result);
    if (!opsig::detail::rewriting::has_all_numbers(known) || !opsig::detail::rewriting::can_spell(known.element()))
      return right.refuse("the elements of ", known.without_values(), " are not known");
  }
  for (const value_id result : right.results()) right.give(right.add_constant({right.type_of(result)}));
}

inline void take_known_branch(replacement& right) {
  const dim condition = scalar_of(right.type_of(right.input("cond")));
  if (!condition.is_constant()) return right.refuse("the condition is not known");
  right.give(right.inline_region(right.op().regions().find(condition == 0 ? "else_branch" : "then_branch").index()));
}

// Whether every value of `from` is one of `to`.
constexpr bool holds_all_of(const dtype& to, const dtype& from) {
  if (from == boolean) return to == boolean || numbers.contains(to);
  if (!numbers.contains(from) || !numbers.contains(to)) return false;
  if (from.is_float()) return to.is_float() && (to == from || to.bits() > from.bits());
  const auto digits = [](const dtype& element) {
    if (element.is_float()) return element == f64 ? 53 : opsig::detail::rewriting::format_of(element).fraction_bits + 1;
    return element.bits() - (signed_ints.contains(element) ? 1 : 0);
  };
  return digits(to) >= digits(from) && (unsigned_ints.contains(from) || !unsigned_ints.contains(to));
}
// An integer that has been a float saturates, or worse, where it would have wrapped around.
constexpr void first_cast_loses_nothing(rule_context& c) {
  const dtype from = c.input("x").element();
  const auto middle = c.attr("middle").as<dtype>();
  const auto last = c.attr("last").as<dtype>();
  const bool may_wrap = from.is_integer() && middle.is_float() && last.is_integer() && !holds_all_of(last, from);
  if (!holds_all_of(middle, from) || may_wrap || (last != boolean && !numbers.contains(last)))
    c.fail("the cast from ", from, " to ", middle, " may change a value");
}

inline integers order_of(attr_view perm, size_t rank) {
  integers reversed = counting(0, rank);
  std::ranges::reverse(reversed);
  return perm ? perm.as<integers>() : reversed;
}
inline attribute composed_order(rule_context& c) {
  const size_t rank = c.input("x").rank();
  const integers first = order_of(c.attr("first"), rank);
  integers both;
  for (const int64_t axis : order_of(c.attr("second"), rank)) both.push_back(first.at(axis_in(axis, rank)));
  return both;
}
inline void has_rank(rule_context& c) {
  if (!c.input(0).has_rank()) c.fail("the rank is not known");
}
inline void keeps_order(rule_context& c) {
  const size_t rank = c.input("x").rank();
  if (order_of(c.attr("perm"), rank) != counting(0, rank)) c.fail("it changes the order");
}

inline constexpr auto on_any = [](rewrite_def& rule) { rule.use("onnx@1..").input("x", "any"); };
// The constant may broadcast x to a larger shape.
inline constexpr auto with_constant = [](rewrite_def& rule) {
  rule.use("onnx@7..").type_var("T", numbers | boolean).input("x", "T").input("k", "T").to("x").where_it_holds();
};

OPSIG_REWRITE(known, "simplify.known").from("_").to(give_known_elements);
OPSIG_REWRITE(branch, "simplify.if").from<If_v25>(1).to(take_known_branch).allow_vaguer_types();

OPSIG_REWRITE(identity, "simplify.identity").with(on_any).from("Identity(x)").to("x").allow_vaguer_types();
OPSIG_REWRITE(dropout, "simplify.dropout")
    .with(on_any)
    .optional_input("ratio", "any")
    .from("y = Dropout@7..10(x, ratio = _) | Dropout@12..(x, ratio, none | const(false), seed = _)  return y")
    .to("x")
    .assume_pure();
OPSIG_REWRITE(lone_part, "simplify.lone")
    .with(on_any)
    .from("Concat(x, ...) | Sum(x) | Mean(x) | Min(x) | Max(x)")
    .to("x");
OPSIG_REWRITE(twice, "simplify.twice").with(on_any).from("Not(Not(x)) | Neg(Neg(x))").to("x").allow_other_uses();
OPSIG_REWRITE(relus, "simplify.relu").with(on_any).from("Relu(Relu(x))").to("Relu(x)");

OPSIG_REWRITE(plus_zero, "simplify.neutral").with(with_constant).from("k = const(0)  Add(x, k) | Sub(x, k) | Or(x, k)");
OPSIG_REWRITE(times_one, "simplify.neutral")
    .with(with_constant)
    .from("k = const(1)  Mul(x, k) | Div(x, k) | Pow(x, k) | And(x, k)");

OPSIG_REWRITE(same_cast, "simplify.cast.same")
    .use("onnx@6..")
    .type_var("T")
    .input("x", "T")
    .output("y", "T")
    .from("Cast(x, to = _, ...)")
    .to("x");
OPSIG_REWRITE(cast_like, "simplify.cast.like").from<CastLike_v25>(15).to("onnx.Cast@15..(input, to = T2, ...)");
OPSIG_REWRITE(casts, "simplify.cast.chain")
    .use("onnx@6..")
    .input("x", numbers | boolean)
    .required_attr<dtype>("middle")
    .required_attr<dtype>("last")
    .verify(first_cast_loses_nothing)
    .from("Cast(Cast(x, to = middle, ...inner), to = last, ...outer)")
    .to("Cast(x, to = last)")
    .allow_other_uses()
    .example("x: f16[2], middle = f32, last = i64");

OPSIG_REWRITE(same_order, "simplify.transpose.same")
    .with(on_any)
    .optional_attr<list<int>>("perm")
    .verify(has_rank)
    .verify(keeps_order)
    .from("Transpose(x, perm = perm)")
    .to("x")
    .example("x: f32[2, 3], perm = [0, 1]");
OPSIG_REWRITE(transposes, "simplify.transpose.chain")
    .with(on_any)
    .optional_attr<list<int>>("first")
    .optional_attr<list<int>>("second")
    .verify(has_rank)
    .compute("both", composed_order)
    .from("Transpose(Transpose(x, perm = first), perm = second)")
    .to("Transpose(x, perm = both)")
    .allow_other_uses()
    .example("x: f32[2, 3, 4], first = [1, 0, 2], second = [0, 2, 1]");

OPSIG_COLLECT_REWRITES(rules);

}  // namespace opsig::onnx::detail::simplify
