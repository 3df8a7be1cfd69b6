// Ops that use every clause and option of the release.
#pragma once

#include <opsig/opsig.hpp>

#include "graph/operator_reg.h"

namespace nn {
using namespace opsig::dsl;
using opsig::list;

inline constexpr auto unary = [](opsig::op_def& op, opsig::dtype_set types) {
  op.type_var("T", types).input("x", "T[*S]").output("y", "T[*S]").traits(pure);
};

OPSIG_REG_OP(relu, "nn.act.relu").with(unary, floats);
OPSIG_REG_OP(clip_1, "nn.clip")
    .with(unary, f32)
    .attr("limit", 6.0, above(0), at_most(100))
    .deprecated_in(2, "Pass it.");
OPSIG_REG_OP(clip_3, "nn.clip")
    .extends<clip_1>()
    .since(3)
    .without(opsig::field_kind::attribute, "limit")
    .without_rules()
    .optional_input("high", "T[]")
    .optional_input("low", "T[]")
    .before("high");
OPSIG_REG_OP(gone, "nn.gone").removed_in(4, "use nn.clip");

OPSIG_REG_OP(matmul, "nn.matmul")
    .doc("Matrix product.")
    .note("owner", "algebra")
    .type_var("T", f16 | f32, doc("The element type."))
    .input("a", "T[..., M, K]", doc("The left side."))
    .input("b", "T[..., K, N]")
    .output("y", "T[..., M, N]");

OPSIG_REG_OP(pool, "nn.pool")
    .input("x", "f32[N, C, L]")
    .optional_input("bias", "f32[into C]")
    .attr("size", 2, at_least(1))
    .attr("groups", 1, between(1, 8))
    .attr("mode", "max", one_of("max", "mean"))
    .where("C % groups == 0")
    .output("y", "f32[N, C, if(size > 1, L / size, L)]")
    .optional_output("index", "i64[N, C, ?]", partial);

OPSIG_REG_OP(add, "nn.add")
    .type_var("A", numbers)
    .type_var("B", numbers)
    .promote("R", {"A", "B"})
    .input("a", "A[...]")
    .input("b", "B[...]")
    .output("y", "R[...]")
    .traits(pure, commutative);

OPSIG_REG_OP(fill, "nn.fill").input("x", "f32[*S]").output("y", "f32[*S]", in_place_of("x")).traits(reads, writes);

OPSIG_REG_OP(concat, "nn.concat")
    .type_var("T")
    .variadic_input("parts", "T[*A, each K@axis, *B]", min_count(1))
    .attr("axis", 0)
    .output("y", "T[*A, sum(K), *B]");

OPSIG_REG_OP(split, "nn.split")
    .input("x", "f32[L]")
    .required_attr<list<int>>("sizes", length(1, 4))
    .variadic_output("parts", "f32[each sizes]");

OPSIG_REG_OP(zip, "nn.zip")
    .variadic_input("left", "f32")
    .variadic_input("right", "i32")
    .variadic_output("pairs", "f32[]", times("len(left)"));

OPSIG_REG_OP(cast, "nn.cast")
    .type_var("T")
    .input("x", "T[*S]")
    .optional_attr<opsig::dtype>("to")
    .output("y", "to ?? T[*S]");

OPSIG_REG_OP(load, "nn.load")
    .type_var("V", tensor_of(f32) | seq_of(tensor_of(i32)) | opt_of(tensor_of(f32)) | map_of(i64, tensor_of(f32)))
    .type_var("W", any_type)
    .optional_input("from", "V")
    .output("y", "W", from_caller);

constexpr void check_axis(opsig::rule_context& call) {
  if (call.input("x").has_rank()) (void)call.axis(call.attr("axis").as<std::int64_t>(), call.input("x").rank());
}
constexpr void flatten_rule(opsig::rule_context& call) {
  const opsig::type& x = call.input("x");
  if (!x.has_rank()) return;
  const std::size_t axis = call.axis(call.attr("axis").as<std::int64_t>(), x.rank());
  call.set_shape(0, {x.shape().slice(0, axis).product(), x.shape().slice(axis).product()});
}

OPSIG_REG_OP(flatten, "nn.shape.flatten")
    .type_var("T")
    .input("x", "T")
    .attr("axis", 1)
    .output("y", "T[?, ?]")
    .verify(check_axis)
    .infer(flatten_rule);

constexpr void branch_rule(opsig::rule_context& call) {
  call.set_result(0, opsig::join(call.region("then").results[0], call.region("else").results[0]));
}

OPSIG_REG_OP(branch, "nn.if").input("c", "bool[]").region("then").region("else").output("y", "?").infer(branch_rule);
OPSIG_REG_OP(attempt, "nn.try").optional_region("first").variadic_region("cases");

OPSIG_REG_OP(settings, "nn.settings")
    .attr("flag", true)
    .attr("word", "a\"\n")
    .attr("element", bf16)
    .attr("blob", opsig::bytes{{"\0\xff", 2}})
    .attr("weights", opsig::tensor{opsig::type::tensor(u8, {2}), "\1\2"})
    .attr("shaped", opsig::type::tensor(f32, {2}))
    .attr("reals", {0.5, 1.0})
    .attr("words", {"a", "b"})
    .attr("grid", {{1, 2}, {3}})
    .optional_attr("options", opsig::attr_kind::map);

OPSIG_COLLECT(ops);

struct plain {
  static constexpr auto def = opsig::op("nn.plain").input("x", "f32[N]").output("y", "f32");
};
}  // namespace nn

namespace ge {
REG_OP(Scale)
    .INPUT(x, "T")
    .OPTIONAL_INPUT(bias, TensorType({DT_FLOAT, DT_FLOAT16}))
    .DYNAMIC_INPUT(more, TensorType::NumberType())
    .OUTPUT(y, "T")
    .DYNAMIC_OUTPUT(rest, TensorType({DT_INT32}))
    .ATTR(axes, ListInt, {0, 1})
    .REQUIRED_ATTR(factor, Float)
    .DYNAMIC_GRAPH(cases)
    .DATATYPE(T, TensorType({DT_FLOAT, DT_INT8}))
    .OP_END_FACTORY_REG(Scale)
}  // namespace ge

namespace ge::op {
OPSIG_COLLECT(ops);
}  // namespace ge::op

using all_ops = opsig::registry<nn::ops, nn::plain, ge::op::ops, opsig::alias<"legacy", "nn.act">>;
inline constexpr all_ops registry{};
