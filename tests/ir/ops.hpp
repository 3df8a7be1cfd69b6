// An op of each form that builders and accessors must handle.
#pragma once

#include <opsig/opsig.hpp>

namespace t {
using namespace opsig::dsl;

OPSIG_REG_OP(source, "t.source").output("y", "any", from_caller);
OPSIG_REG_OP(relu, "t.relu").input("x", "f32[*S]").output("y", "f32[*S]");
OPSIG_REG_OP(relu_v2, "t.relu").extends<relu>().since(2).attr("slope", 0.25);
OPSIG_REG_OP(pool, "t.pool")
    .input("x", "f32[N]")
    .optional_input("scale", "f32[]")
    .optional_input("bias", "f32[]")
    .attr("stride", 1, at_least(1))
    .attr("mode", "max")
    .attr("pads", {0, 1})
    .optional_attr<double>("limit")
    .output("y", "f32[N / stride]");
OPSIG_REG_OP(concat, "t.concat")
    .variadic_input("parts", "f32[each K]", min_count(1))
    .input("fill", "f32[]")
    .output("y", "f32[sum(K)]");
OPSIG_REG_OP(zip, "t.zip").variadic_input("left", "f32").variadic_input("right", "f32").output("y", "i64[]");
OPSIG_REG_OP(split, "t.split").input("x", "f32[N]").variadic_output("parts", "f32[?]", partial);
OPSIG_REG_OP(deal, "t.deal")
    .required_attr<int>("n")
    .variadic_output("cards", "i32[]", times("n"))
    .variadic_output("chips", "i64[]", times("2 * n"));
OPSIG_REG_OP(top, "t.top").input("x", "f32[N]").output("y", "f32[N]").optional_output("index", "i64[N]");
OPSIG_REG_OP(barrier, "t.barrier");
OPSIG_REG_OP(branch, "t.branch")
    .input("condition", "bool[]")
    .region("then")
    .region("otherwise")
    .output("y", "any")
    .infer([](opsig::rule_context& c) {
      c.set_result(0, c.same(c.region("then").results[0], c.region("otherwise").results[0], "the branches"));
    });

OPSIG_COLLECT(ops);
inline constexpr opsig::registry<ops> registry{};
}  // namespace t
