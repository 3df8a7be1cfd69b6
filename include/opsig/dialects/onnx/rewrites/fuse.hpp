// Several calls that one op does. Each rewrite is named after that op.
#pragma once

#include <opsig/dialects/onnx/rewrites/nodes.hpp>

namespace opsig::onnx::detail::fuse {

// Runtimes have no Gemm of integers.
inline constexpr auto product = [](rewrite_def& rule) { rule.use("onnx@11..").type_var("T", ieee_floats); };

OPSIG_REWRITE(gemm, "fuse.Gemm.bias")
    .with(product)
    .input("a", "T[M, K]")
    .input("b", "T[K, N]")
    .input("c", "T[into M, N]")
    .from("Add(MatMul(a, b), c)")
    .to("Gemm(a, b, c)");
OPSIG_REWRITE(gemm_transposed, "fuse.Gemm.transpose")
    .with(product)
    .input("a", "T[M, K]")
    .input("b", "T[N, K]")
    .optional_input("c", "T[into M, N]")
    .from("Gemm(a, Transpose(b, perm = [1, 0]) | Transpose(b), c, transA = 0, transB = 0, ...)")
    .to("Gemm(a, b, c, transB = 1, ...)");

inline constexpr auto bounded = [](rewrite_def& rule) {
  rule.with(product).input("x", "T[*S]").input("low", "T[]").input("high", "T[]").to("Clip(x, low, high)");
};
// Where the bounds cross, Clip gives the upper one.
constexpr void has_ordered_bounds(rule_context& c) {
  const bool are_known = c.input("low").has_values() && c.input("high").has_values();
  if (!are_known || !(c.input("low").float_value(0) <= c.input("high").float_value(0))) c.fail("its bounds may cross");
}

OPSIG_REWRITE(clip, "fuse.Clip")
    .with(bounded)
    .from("raised = Max(x, low) | Max(low, x)  Min(raised, high) | Min(high, raised)");
OPSIG_REWRITE(clip_from_above, "fuse.Clip")
    .with(bounded)
    .verify(has_ordered_bounds)
    .from("lowered = Min(x, high) | Min(high, x)  Max(lowered, low) | Max(low, lowered)")
    .example("x: f32[N], low: f32[]{0}, high: f32[]{6}");

// Pad lists every axis, and Conv only the spatial ones.
inline attribute joined_pads(rule_context& c) {
  const auto added = c.attr("added").as<integers>();
  integers pads = c.attr("own").as<integers>();
  const size_t rank = added.size() / 2;
  if (rank < 3 || added[0] != 0 || added[1] != 0 || added[rank] != 0 || added[rank + 1] != 0) {
    c.fail("it pads more than the spatial axes");
    return {};
  }
  pads.resize(2 * (rank - 2));
  for (size_t i = 0; i != pads.size(); ++i) pads[i] += added[i + (i < rank - 2 ? 2 : 4)];
  return pads;
}

OPSIG_REWRITE(padded_conv, "fuse.Conv.pad")
    .with(product)
    .input("x", "T")
    .input("w", "T")
    .optional_input("bias", "T")
    .optional_input("zero", "T")
    .required_attr<list<int>>("added", at_least(0))
    .optional_attr<list<int>>("own")
    .compute("joined", joined_pads)
    .from("zero = const(0)  Conv(Pad(x, const(added), none | zero), w, bias, pads = own, auto_pad = \"NOTSET\", ...)")
    .to("Conv(x, w, bias, pads = joined, ...)")
    .example("x: f32[N, 3, H, 8], w: f32[4, 3, 3, 3], added = [0, 0, 1, 2, 0, 0, 0, 1], own = [1, 1, 1, 1]");

// Over the last axis. The fused ops compute in f32, which would cost an f64 its digits.
inline constexpr auto normalising = [](rewrite_def& rule) {
  rule.use("onnx@13..")
      .type_var("T", f16 | f32)
      .input("x", "T[*S, N]")
      .input("scale", "T[N]")
      .required_attr<list<int>>("axes", length(1))
      .required_attr<double>("epsilon")
      .where("axes[0] == -1 || axes[0] == len(S)")
      .example("x: f32[B, N], scale: f32[N], axes = [-1], epsilon = 1e-5");
};

#define OPSIG_DETAIL_ONNX_MEAN_OF(operand) \
  "ReduceMean@13(" operand ", axes = axes) | ReduceMean@18..(" operand ", const(axes))\n"
#define OPSIG_DETAIL_ONNX_SCALED_BY_ITS_SPREAD(operand) \
  "square = Pow(" operand ", const(2)) | Mul(" operand ", " operand ")\n"     \
  "spread = " OPSIG_DETAIL_ONNX_MEAN_OF("square")                             \
  "root = Sqrt(Add(spread, const(epsilon)))\n"                                \
  "normal = Div(" operand ", root) | Mul(" operand ", Reciprocal(root) | Div(const(1), root))\n" \
  "Mul(normal, scale)"

OPSIG_REWRITE(layer_norm, "fuse.LayerNormalization.scale")
    .with(normalising)
    .from("mean = " OPSIG_DETAIL_ONNX_MEAN_OF("x") "centred = Sub(x, mean)\n" OPSIG_DETAIL_ONNX_SCALED_BY_ITS_SPREAD(
        "centred"))
    .to("LayerNormalization@17..(x, scale, epsilon = epsilon)");
OPSIG_REWRITE(layer_norm_bias, "fuse.LayerNormalization.bias")
    .use("onnx@17..")
    .type_var("T", floats)
    .input("x", "T[*S, N]")
    .input("scale", "T[N]")
    .input("bias", "T[N]")
    .from("Add(LayerNormalization(x, scale, axis = -1, ...), bias)")
    .to("LayerNormalization(x, scale, bias, ...)");
OPSIG_REWRITE(rms_norm, "fuse.RMSNormalization")
    .with(normalising)
    .from(OPSIG_DETAIL_ONNX_SCALED_BY_ITS_SPREAD("x"))
    .to("RMSNormalization@23..(x, scale, epsilon = epsilon)");

#undef OPSIG_DETAIL_ONNX_MEAN_OF
#undef OPSIG_DETAIL_ONNX_SCALED_BY_ITS_SPREAD

// 0.5 * x * gate, in any order.
#define OPSIG_DETAIL_ONNX_HALF_GATED \
  "Mul(Mul(x, gate), const(0.5)) | Mul(Mul(x, const(0.5)), gate) | Mul(x, Mul(gate, const(0.5)))"

inline constexpr auto activation = [](rewrite_def& rule) { rule.use("onnx@20..").input("x", "floats[*S]"); };

OPSIG_REWRITE(gelu, "fuse.Gelu")
    .with(activation)
    .from(R"(
        scaled = Div(x, const(1.4142135623730951)) | Mul(x, const(0.7071067811865476))
        gate = Add(Erf(scaled), const(1))
        )" OPSIG_DETAIL_ONNX_HALF_GATED)
    .to("Gelu(x)");
OPSIG_REWRITE(gelu_by_tanh, "fuse.Gelu")
    .with(activation)
    .from(R"(
        cube = Pow(x, const(3)) | Mul(Mul(x, x), x)
        inner = Add(x, Mul(cube, const(0.044715)))
        gate = Add(Tanh(Mul(inner, const(0.7978845608028654))), const(1))
        )" OPSIG_DETAIL_ONNX_HALF_GATED)
    .to(R"(Gelu(x, approximate = "tanh"))");

#undef OPSIG_DETAIL_ONNX_HALF_GATED

OPSIG_COLLECT_REWRITES(rules);

}  // namespace opsig::onnx::detail::fuse
