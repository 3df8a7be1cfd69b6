// The ops of the first program, which sample.ops uses, and one for each other shape of call.
#pragma once

#include <opsig/opsig.hpp>

namespace text_ops {
using namespace opsig::dsl;

OPSIG_REG_OP(matmul, "nn.matmul")
    .type_var("T", f16 | bf16 | f32)
    .input("a", "T[..., M, K]")
    .input("b", "T[..., K, N]")
    .output("y", "T[..., M, N]");

OPSIG_REG_OP(conv2d, "nn.conv2d")
    .type_var("T", floats)
    .input("x", "T[N, C, H, W]")
    .input("w", "T[O, C, KH, KW]")
    .optional_input("bias", "T[O]")
    .attr("stride", 1, at_least(1))
    .attr("pad", 0, at_least(0))
    .output("y", "T[N, O, (H + 2*pad - KH) / stride + 1, (W + 2*pad - KW) / stride + 1]");

inline constexpr auto unary = [](auto op) { return op.type_var("T", floats).input("x", "T[*S]"); };

OPSIG_REG_OP(relu, "nn.act.relu").with(unary).output("y", "T[*S]");
OPSIG_REG_OP(is_nan, "nn.is_nan").with(unary).output("y", "bool[*S]");
OPSIG_REG_OP(cast, "core.cast").input("x", "any[*S]").required_attr<opsig::dtype>("to").output("y", "to[*S]");

OPSIG_REG_OP(other_relu, "quant.relu").with(unary).output("y", "i8[*S]");
OPSIG_REG_OP(trunc_v1, "quant.trunc").with(unary).output("y", "i32[*S]");
OPSIG_REG_OP(trunc_v4, "quant.trunc").since(4).with(unary).output("y", "i64[*S]");

OPSIG_REG_OP(clip, "nn.clip")
    .with(unary)
    .optional_input("low", "T[]")
    .optional_input("high", "T[]")
    .output("y", "T[*S]");
OPSIG_REG_OP(norm, "nn.norm")
    .with(unary)
    .attr("epsilon", 0.5)
    .output("y", "T[*S]")
    .optional_output("mean", "T[]")
    .optional_output("count", "i64[]");
OPSIG_REG_OP(zip, "core.zip")
    .variadic_input("left", "f32")
    .variadic_input("right", "f32")
    .variadic_output("sums", "f32[]")
    .variadic_output("counts", "i64[]");
OPSIG_REG_OP(load, "core.load").output("y", "any", from_caller);
OPSIG_REG_OP(keyword, "return");

constexpr void first_region(opsig::rule_context& call) { call.set_result(0, call.region("then").results[0]); }

OPSIG_REG_OP(branch, "ctl.if")
    .input("c", "bool[]")
    .region("then")
    .optional_region("else")
    .output("y", "f32")
    .infer(first_region);
OPSIG_REG_OP(guard, "ctl.try").optional_region("before").variadic_region("cases");
OPSIG_REG_OP(jump, "cf.jump").variadic_input("args", "any").successor("to", "args");
OPSIG_REG_OP(jump_table, "cf.table").variadic_successor("cases");
OPSIG_REG_OP(leave, "cf.leave").traits(terminator);

enum class layout { nchw, nhwc };
OPSIG_ENUM(layout, nchw, nhwc);
enum class fast { no_nan = 1, no_inf = 2 };
OPSIG_FLAGS(fast, no_nan, no_inf);

OPSIG_REG_OP(channels, "own.channels")
    .attr("format", layout::nchw)
    .attr("math", fast{})
    .input("x", "if(format == 'nchw', f32[C, ?], f32[?, C])")
    .output("y", "f32[C, has(math, 'no_inf')]");

OPSIG_COLLECT(all);

inline constexpr opsig::registry<all, opsig::alias<"legacy", "quant">> registry{};

}  // namespace text_ops
