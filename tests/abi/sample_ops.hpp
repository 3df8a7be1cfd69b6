// Ops that use every part of a signature, for the tests of the C interface and of the command.
#pragma once

#include <opsig/opsig.hpp>

#if defined(__cpp_exceptions)
#include <stdexcept>
#endif

namespace sample {
using namespace opsig::dsl;
using opsig::attr_kind;
using opsig::list;

OPSIG_REG_OP(reference, "t.reference")
    .input("x", "f32")
    .optional_input("bias", "f32")
    .variadic_input("rest", "f32")
    .output("y", "f32")
    .variadic_output("parts", "f32")
    .optional_output("mask", "bool")
    .attr("z_attr", 0)
    .required_attr<double>("a_attr");

OPSIG_REG_OP(nothing, "t.nothing");

OPSIG_REG_OP(matmul, "t.nn.matmul")
    .doc("Matrix product.")
    .type_var("T", f16 | f32, doc("The element type."))
    .input("a", "T[..., M, K]", doc("The left side."))
    .input("b", "T[..., K, N]")
    .output("y", "T[..., M, N]")
    .traits(pure);

OPSIG_REG_OP(pool, "t.nn.pool")
    .type_var("T", f16 | f32)
    .input("x", "T[N, C, L]")
    .attr("size", 2, at_least(1))
    .attr("groups", 1, between(1, 8))
    .attr("mode", "max", one_of("max", "mean"))
    .where("C % groups == 0")
    .output("y", "T[N, C, L / size]");

OPSIG_REG_OP(split, "t.split")
    .input("x", "f32[L]")
    .required_attr<list<int>>("sizes", length(1, 4))
    .variadic_output("parts", "f32[each sizes]", min_count(1));

OPSIG_REG_OP(zip, "t.zip")
    .variadic_input("left", "f32", min_count(1))
    .variadic_input("right", "i32")
    .variadic_output("pairs", "f32[]", times("len(left)"));

OPSIG_REG_OP(add, "t.add_")
    .type_var("A", floats)
    .type_var("B", floats)
    .promote("R", {"A", "B"})
    .input("a", "A[*S]")
    .input("b", "B[*S]")
    .output("y", "R[*S]", in_place_of("a"))
    .traits(commutative, writes);

OPSIG_REG_OP(source, "t.source")
    .type_var("V", any_type)
    .type_var("W", tensor_of(f16 | f32))
    .type_var("X", tensor_of(i32) | seq_of(tensor_of(i32 | i64)))
    .optional_input("w", "W")
    .optional_input("x", "X")
    .output("y", "V", from_caller)
    .optional_output("z", "f16|f32", partial);

constexpr void result_of_branch(opsig::rule_context& call) { call.set_result(0, call.region("then").results[0]); }

OPSIG_REG_OP(branch, "t.if")
    .input("in", "bool[]")
    .region("then")
    .variadic_region("else")
    .output("y", "?")
    .infer(result_of_branch);
OPSIG_REG_OP(yield, "t.if.yield").input("axis", "any").attr("axis", 0).attr("result_types", false);

OPSIG_REG_OP(values, "t.int")
    .doc("<b>&amp;</b> *not* [a](link) `code`\n# no heading\r\n1. no list\n\"\"\" \\ \x1b[31m \xc3\xa9")
    .attr("flag", true)
    .attr("big", INT64_MIN)
    .attr("real", 0.1)
    .attr("limit", __builtin_inf())
    .attr("word", "a`\"|\n")
    .attr("element", bf16)
    .attr("raw", opsig::bytes{{"\0\xff", 2}})
    .attr("weights", opsig::tensor{opsig::type::tensor(u8, {2}), "\1\2"})
    .attr("shaped", opsig::type::tensor(f32, {2}))
    .attr("reals", {0.5, 1.0})
    .attr("words", {"a", "b"})
    .attr("grid", {{1, 2}, {3}})
    .attr<list<int>>("none", {})
    .optional_attr("options", attr_kind::map)
    .note("owner", "tests")
    .note("lint", "attribute\tflag\t12\tDT_BF16\t'DT_B16' is no element type\tops/sample.h");

OPSIG_REG_OP(trunc_v1, "t.old.trunc").input("x", "f32[*S]").output("y", "f32[*S]");
OPSIG_REG_OP(trunc_v4, "t.old.trunc").extends<trunc_v1>().since(4).attr("digits", 0).deprecated_in(5, "Use t.round.");
OPSIG_REG_OP(gone, "t.old.gone").removed_in(3);

inline void throw_up([[maybe_unused]] opsig::rule_context& call) {
#if defined(__cpp_exceptions)
  throw std::runtime_error("out of cheese");
#endif
}

OPSIG_REG_OP(thrower, "t.thrower").verify(throw_up);

enum class layout { nchw, nhwc };
OPSIG_ENUM(layout, nchw, nhwc);
inline constexpr opsig::user_trait slides{"acme.slides"};
inline constexpr opsig::dtype q4 = opsig::dtype::named("acme.q4", 144, 32);

OPSIG_REG_OP(channels, "t.mine.channels")
    .attr("format", layout::nchw)
    .attr("rate", 0.5)
    .body("t.mine.copy(x)")
    .input("x", "if(format == 'nchw', f32[?, C, ?, ?], f32[?, ?, ?, C])")
    .where("rate < 1.5 && (C & 1) == 0")
    .output("y", "f32[C]")
    .traits(pure, slides);

OPSIG_REG_OP(dot, "t.mine.dot")
    .type_var("W", tensor_of(f32 | q4))
    .combinations({"A", "B", "C"}, {{f16, f16, f32}, {i8 | q4, i8, i32}})
    .input("a", "A[K]")
    .input("b", "B[K]")
    .optional_input("w", "W")
    .where("K % block(A) == 0")
    .output("c", "C[K / block(A) * bits(A)]");

OPSIG_REG_OP(unpack, "t.mine.unpack")
    .type_var("V", any_type)
    .input("t", "!tuple<Scale, [P, Q], each V>")
    .output("head", "!head<Scale, -0.25, [Q, P]>")
    .variadic_output("items", "each V");

// No declaration names the property "pinned".
constexpr void check_copy(opsig::rule_context& call) {
  if (call.has_property(0, "pinned") != opsig::truth::yes) return;
  call.fail(call.context<int>() != nullptr ? "pinned, in a context" : "pinned");
}

OPSIG_REG_OP(copy, "t.mine.copy")
    .input("from", "f32[N]", reads)
    .variadic_input("to", "f32[N]", needs("contiguous"), needs("acme.aligned"), reads, writes)
    .output("y", "f32[N, if(has(from, 'contiguous'), 1, 2)]", view_of("from"))
    .verify(check_copy);

OPSIG_REG_OP(jump, "t.mine.jump")
    .variadic_input("args", "any")
    .successor("otherwise", "", doc("The default."))
    .variadic_successor("cases", "args", min_count(1));
OPSIG_REG_OP(leave, "t.mine.leave").traits(terminator);

OPSIG_COLLECT(ops);

inline constexpr opsig::registry<ops, opsig::alias<"legacy", "t.old">> registry{};

}  // namespace sample
