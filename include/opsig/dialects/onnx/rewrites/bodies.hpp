// The bodies that are a formula: activations, comparisons, reductions, normalisations and losses.
//
// A body may use an older version of an op, where that has one spelling for all; the upgrades then bring it up to date.
#pragma once

#include <opsig/dialects/onnx/rewrites/nodes.hpp>

namespace opsig::onnx::detail::bodies {

// Starts the body of the versions of an op from `first` to `newest`.
#define OPSIG_DETAIL_ONNX_BODY(id, Name, first, newest) \
  OPSIG_REWRITE(id, "expand." #Name).use("onnx@13..").from<Name##_v##newest>(first)

OPSIG_DETAIL_ONNX_BODY(relu, Relu, 13, 14).to("Max(X, T(0))");
OPSIG_DETAIL_ONNX_BODY(leaky_relu, LeakyRelu, 13, 16).to("Where(Less(X, T(0)), Mul(X, T(alpha)), X)");
OPSIG_DETAIL_ONNX_BODY(prelu, PRelu, 13, 16).to("Where(Less(X, T(0)), Mul(X, slope), X)").allow_vaguer_types();
OPSIG_DETAIL_ONNX_BODY(thresholded_relu, ThresholdedRelu, 13, 22).to("Where(Greater(X, T(alpha)), X, T(0))");
OPSIG_DETAIL_ONNX_BODY(elu, Elu, 13, 22).to("Where(Less(X, T(0)), Mul(Sub(Exp(X), T(1)), T(alpha)), X)");
OPSIG_DETAIL_ONNX_BODY(selu, Selu, 13, 22)
    .to("Mul(Where(Less(X, T(0)), Mul(Sub(Exp(X), T(1)), T(alpha)), X), T(gamma))");
OPSIG_REWRITE(celu, "expand.Celu").use("onnx@13..").from<Celu_v12>().to(R"(
    curve = Mul(Sub(Exp(Div(X, T(alpha))), T(1)), T(alpha))
    Add(Max(X, T(0)), Min(curve, T(0))))");
OPSIG_DETAIL_ONNX_BODY(hard_sigmoid, HardSigmoid, 13, 22).to("Max(Min(Add(Mul(X, T(alpha)), T(beta)), T(1)), T(0))");
OPSIG_DETAIL_ONNX_BODY(hard_swish, HardSwish, 14, 22).to("Mul(X, Max(Min(Add(Div(X, T(6)), T(0.5)), T(1)), T(0)))");
OPSIG_DETAIL_ONNX_BODY(swish, Swish, 24, 24).to("Mul(X, Sigmoid(Mul(X, T(alpha))))");
// In this form no exponential overflows.
OPSIG_DETAIL_ONNX_BODY(softplus, Softplus, 13, 22).to("Add(Max(X, T(0)), Log(Add(Exp(Neg(Abs(X))), T(1))))");
OPSIG_DETAIL_ONNX_BODY(softsign, Softsign, 13, 22).to("Div(input, Add(Abs(input), T(1)))");
OPSIG_DETAIL_ONNX_BODY(mish, Mish, 18, 22).to("Mul(X, Tanh(Softplus(X)))");
OPSIG_DETAIL_ONNX_BODY(gelu, Gelu, 20, 20).to(R"(
    exact = Erf(Mul(X, T(0.7071067811865476)))
    close = Tanh(Mul(Add(X, Mul(Mul(Mul(X, X), X), T(0.044715))), T(0.7978845608028654)))
    Mul(Mul(X, T(0.5)), Add(if(approximate == 'tanh', close, exact), T(1))))");
OPSIG_DETAIL_ONNX_BODY(shrink, Shrink, 9, 9).type_var("T", ieee_floats).to(R"(
    above = Where(Greater(input, T(lambd)), Sub(input, T(bias)), T(0))
    Where(Less(input, Neg(T(lambd))), Add(input, T(bias)), above))");
OPSIG_DETAIL_ONNX_BODY(shrink_integers, Shrink, 9, 9)
    .type_var("T", ints)
    .to("Cast(Shrink(Cast(input, to = f64), ...), to = T)");
OPSIG_DETAIL_ONNX_BODY(clip, Clip, 13, 13).optional_input("min", "T[]").optional_input("max", "T[]").to(R"(
    raised = if(min, Max(input, min), input)
    return if(max, Min(raised, max), raised))");

OPSIG_DETAIL_ONNX_BODY(at_least, GreaterOrEqual, 13, 16).to("Or(Greater(A, B), Equal(A, B))");
OPSIG_DETAIL_ONNX_BODY(at_most, LessOrEqual, 13, 16).to("Or(Less(A, B), Equal(A, B))");
OPSIG_DETAIL_ONNX_BODY(cast_like, CastLike, 15, 25).to("Cast(input, to = T2, ...)");
OPSIG_DETAIL_ONNX_BODY(bernoulli, Bernoulli, 15, 22)
    .output("drawn", "T2")
    .to("Cast(Less(RandomUniformLike(input, seed = seed), input), to = T2)");

OPSIG_DETAIL_ONNX_BODY(softmax, Softmax, 13, 13).to(R"(
    powers = Exp(Sub(input, ReduceMax@13(input, axes = [axis])))
    Div(powers, ReduceSum(powers, i64([axis]))))");
OPSIG_DETAIL_ONNX_BODY(log_softmax, LogSoftmax, 13, 13).to(R"(
    shifted = Sub(input, ReduceMax@13(input, axes = [axis]))
    Sub(shifted, Log(ReduceSum(Exp(shifted), i64([axis])))))");

// Up to version 13 the axes are an attribute, and from 18 on an operand.
#define OPSIG_DETAIL_ONNX_REDUCTION(id, Name, types, before, after)                                     \
  OPSIG_DETAIL_ONNX_BODY(id##_13, Name, 13, 13).type_var("T", types).to(before "i64(axes), ..." after); \
  OPSIG_DETAIL_ONNX_BODY(id##_18, Name, 18, 18).type_var("T", types).to(before "axes, ..." after)

OPSIG_DETAIL_ONNX_REDUCTION(l1, ReduceL1, floats | wide_ints, "ReduceSum(Abs(data), ", ")");
OPSIG_DETAIL_ONNX_REDUCTION(squares, ReduceSumSquare, floats | wide_ints, "ReduceSum(Mul(data, data), ", ")");
OPSIG_DETAIL_ONNX_REDUCTION(l2, ReduceL2, floats, "Sqrt(ReduceSum(Mul(data, data), ", "))");
OPSIG_DETAIL_ONNX_REDUCTION(l2_of_integers, ReduceL2, wide_ints, "Cast(Sqrt(Cast(ReduceSum(Mul(data, data), ",
                            "), to = f64)), to = T)");
OPSIG_DETAIL_ONNX_REDUCTION(log_sum, ReduceLogSum, floats, "Log(ReduceSum(data, ", "))");
OPSIG_DETAIL_ONNX_REDUCTION(log_sum_of_integers, ReduceLogSum, wide_ints, "Cast(Log(Cast(ReduceSum(data, ",
                            "), to = f64)), to = T)");

#undef OPSIG_DETAIL_ONNX_REDUCTION

// Taking out the largest element keeps the exponentials finite, unless that is infinite itself.
OPSIG_DETAIL_ONNX_BODY(log_sum_exp_13, ReduceLogSumExp, 13, 13).to(R"(
    wide = Cast(data, to = f64)
    largest = ReduceMax@13(wide, axes = axes)
    shift = Where(IsInf(largest), f64(0), largest)
    kept = Add(Log(ReduceSum(Exp(Sub(wide, shift)), i64(axes))), shift)
    Cast(if(keepdims, kept, ReduceSum(kept, i64(axes), keepdims = 0)), to = T))");
OPSIG_DETAIL_ONNX_BODY(log_sum_exp_18, ReduceLogSumExp, 18, 18).allow_vaguer_types().to(R"(
    wide = Cast(data, to = f64)
    largest = ReduceMax@18..(wide, axes, noop_with_empty_axes = noop_with_empty_axes)
    shift = Where(IsInf(largest), f64(0), largest)
    kept = Add(Log(ReduceSum(Exp(Sub(wide, shift)), axes, noop_with_empty_axes = noop_with_empty_axes)), shift)
    dropped = ReduceSum(kept, axes, keepdims = 0, noop_with_empty_axes = noop_with_empty_axes)
    Cast(if(keepdims, kept, dropped), to = T))");

inline attribute axes_from_axis(rule_context& c) {
  const auto axis = c.attr("axis").as<int64_t>();
  if (axis >= 0 && !c.input(0).has_rank()) c.fail("the rank is not known");
  integers axes = counting(static_cast<size_t>(std::max<int64_t>(axis, 0)), axis < 0 ? 0 : c.input(0).rank());
  for (int64_t next = axis; next < 0; ++next) axes.push_back(next);
  return axes;
}
// In a tensor whose channels are split into groups: all after the batch and the group.
inline attribute axes_of_a_group(rule_context& c) {
  if (!c.input(0).has_rank()) c.fail("the rank is not known");
  return counting(2, c.input(0).rank() + 1);
}
// To broadcast a value for each channel.
inline attribute axes_after_channels(rule_context& c) { return counting(1, c.input(0).rank() - 1); }

inline constexpr auto stashing = [](rewrite_def& rule) { rule.attr("stash_type", f32, one_of(floats)); };

OPSIG_DETAIL_ONNX_BODY(mean_variance, MeanVarianceNormalization, 13, 13).to(R"(
    centred = Sub(X, ReduceMean@13(X, axes = axes))
    Div(centred, Add(Sqrt(ReduceMean@13(Mul(centred, centred), axes = axes)), T(1e-9))))");
OPSIG_DETAIL_ONNX_BODY(layer_norm, LayerNormalization, 17, 17).with(stashing).compute("axes", axes_from_axis).to(R"(
    x = Cast(X, to = stash_type)
    mean = ReduceMean@13(x, axes = axes)
    centred = Sub(x, mean)
    inverse = Reciprocal(Sqrt(Add(ReduceMean@13(Mul(centred, centred), axes = axes), stash_type(epsilon))))
    scaled = Mul(Cast(Mul(centred, inverse), to = T), Scale)
    return if(B, Add(scaled, B), scaled), mean, inverse)");
OPSIG_DETAIL_ONNX_BODY(rms_norm, RMSNormalization, 23, 23).with(stashing).compute("axes", axes_from_axis).to(R"(
    x = Cast(X, to = stash_type)
    root = Sqrt(Add(ReduceMean@18..(Mul(x, x), i64(axes)), stash_type(epsilon)))
    Mul(Cast(Div(x, root), to = V), scale))");
OPSIG_DETAIL_ONNX_BODY(group_norm, GroupNormalization, 21, 21)
    .with(stashing)
    .compute("within", axes_of_a_group)
    .compute("spatial", axes_after_channels)
    .to(R"(
    use onnx@21..
    members = Div(Shape(X, start = 1, end = 2), i64(num_groups))
    sizes = Concat(Shape(X, end = 1), i64([num_groups]), members, Shape(X, start = 2), axis = 0)
    groups = Reshape(Cast(X, to = stash_type), sizes, allowzero = 1)
    centred = Sub(groups, ReduceMean(groups, i64(within)))
    root = Sqrt(Add(ReduceMean(Mul(centred, centred), i64(within)), stash_type(epsilon)))
    normal = Cast(Reshape(Div(centred, root), Shape(X), allowzero = 1), to = T)
    Add(Mul(normal, if(len(D), Unsqueeze(scale, i64(spatial)), scale)), if(len(D), Unsqueeze(bias, i64(spatial)), bias)))");

// A target that is ignored need not be a class, so class 0 stands in for it.
OPSIG_DETAIL_ONNX_BODY(likelihood, NegativeLogLikelihoodLoss, 13, 22).to(R"(
    wanted = Cast(target, to = i64)
    ignored = Equal(wanted, i64(ignore_index))
    classes = if(ignore_index, Where(ignored, i64(0), wanted), wanted)
    picked = Neg(Squeeze(GatherElements(input, Unsqueeze(classes, i64([1])), axis = 1), i64([1])))
    of_class = if(weight, Gather(weight, classes), Expand(T(1), Shape(classes)))
    weights = if(ignore_index, Where(ignored, T(0), of_class), of_class)
    losses = Mul(if(ignore_index, Where(ignored, T(0), picked), picked), weights)
    total = ReduceSum(losses, keepdims = 0)
    return if(reduction == 'none', losses, if(reduction == 'sum', total, Div(total, ReduceSum(weights, keepdims = 0)))))");
OPSIG_DETAIL_ONNX_BODY(cross_entropy, SoftmaxCrossEntropyLoss, 13, 13).to(R"(
    logs = LogSoftmax(scores, axis = 1)
    return NegativeLogLikelihoodLoss(logs, labels, weights, ...), logs)");

// The range always includes 0. Where that is all of it, any scale serves.
OPSIG_DETAIL_ONNX_BODY(quantize, DynamicQuantizeLinear, 11, 11).to(R"(
    least = Min(ReduceMin@13(x, keepdims = 0), f32(0))
    width = Sub(Max(ReduceMax@13(x, keepdims = 0), f32(0)), least)
    scale = Where(Equal(width, f32(0)), f32(1), Div(width, f32(255)))
    zero = Cast(Round(Min(Div(Neg(least), scale), f32(255))), to = u8)
    return QuantizeLinear(x, scale, zero), scale, zero)");

inline constexpr auto window = [](rewrite_def& rule, std::string_view formula) {
  rule.input("size", "T1[]")
      .to(to_text(R"(
      length = Cast(size, to = i64)
      period = Cast(if(periodic, length, Sub(length, i64(1))), to = f32)
      angle = Div(Mul(Cast(Range(i64(0), length, i64(1)), to = f32), f32(6.283185307179586)), period)
      Cast()",
                  formula, ", to = output_datatype)"));
};
OPSIG_DETAIL_ONNX_BODY(hann, HannWindow, 17, 17).with(window, "Sub(f32(0.5), Mul(Cos(angle), f32(0.5)))");
// With 25/46 and 21/46.
OPSIG_DETAIL_ONNX_BODY(hamming, HammingWindow, 17, 17)
    .with(window, "Sub(f32(0.5434782608695652), Mul(Cos(angle), f32(0.45652173913043476)))");
OPSIG_DETAIL_ONNX_BODY(blackman, BlackmanWindow, 17, 17)
    .with(window, "Add(Sub(f32(0.42), Mul(Cos(angle), f32(0.5))), Mul(Cos(Add(angle, angle)), f32(0.08)))");

// A sum of ones counts the steps.
OPSIG_DETAIL_ONNX_BODY(range, Range, 13, 27)
    .input("start", "T[]")
    .input("limit", "T[]")
    .input("delta", "T[]")
    .allow_vaguer_types()
    .to(R"(
    first = Cast(start, to = f64)
    step = Cast(delta, to = f64)
    count = Max(Cast(Ceil(Div(Sub(Cast(limit, to = f64), first), step)), to = i64), i64(0))
    steps = CumSum(Expand(i64(1), Unsqueeze(count, i64([0]))), i64(0), exclusive = 1)
    whole = Add(Mul(steps, Cast(delta, to = i64)), Cast(start, to = i64))
    Cast(if(T == i64, whole, Add(Mul(Cast(steps, to = f64), step), first)), to = T))");

inline attribute axes_or_all(rule_context& c) {
  if (!c.attr("axes") && !c.input(0).has_rank()) c.fail("the rank is not known");
  return c.attr("axes") ? attribute(c.attr("axes")) : attribute(counting(0, c.input(0).rank()));
}
// What is odd goes to the end.
OPSIG_DETAIL_ONNX_BODY(center, CenterCropPad, 18, 18)
    .compute("chosen", axes_or_all)
    .allow_vaguer_types()
    .to(R"(
    use onnx@18..
    wanted = Cast(shape, to = i64)
    gap = Sub(wanted, Gather(Shape(input_data), i64(chosen)))
    added = Max(gap, i64(0))
    before = Div(added, i64(2))
    padded = Pad(input_data, Concat(before, Sub(added, before), axis = 0), none, i64(chosen))
    start = Div(Sub(added, gap), i64(2))
    Slice(padded, start, Add(start, wanted), i64(chosen)))")
    .example("input_data: f32[5, 8], shape: i64[2]{8, 3}");

OPSIG_COLLECT_REWRITES(rules);

}  // namespace opsig::onnx::detail::bodies
