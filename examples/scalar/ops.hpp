// The ops of a scalar IR. Their opcodes, operands, attributes, widths and branches are all declared here.
#pragma once

#include <opsig/opcodes.hpp>
#include <opsig/opsig.hpp>

namespace scalar {
using namespace opsig::dsl;

enum class opcode : std::uint8_t { constant, add, compare, extend, truncate, concat, br, cond_br, switch_, ret };
enum class predicate { equal, unequal, less, greater };
enum class overflow : unsigned { wraps = 0, no_unsigned_wrap = 1, no_signed_wrap = 2 };

OPSIG_ENUM(opcode, constant, add, compare, extend, truncate, concat, br, cond_br, switch_, ret);
OPSIG_ENUM(predicate, equal, unequal, less, greater);
OPSIG_FLAGS(overflow, no_unsigned_wrap, no_signed_wrap);

constexpr void result_width(opsig::op_def& op) {
  op.required_attr<int>("width", between(1, 32)).output("y", "!int<width>").traits(pure);
}
constexpr void two_integers(opsig::op_def& op) { op.input("a", "!int<W>").input("b", "!int<W>").traits(pure); }

OPSIG_REG_OP(constant, "scalar.constant")
    .opcode(opcode::constant)
    .required_attr<std::int64_t>("value", at_least(0))
    .with(result_width)
    .verify([](opsig::rule_context& call, opsig::rule_arg<"value", std::int64_t> value,
               opsig::rule_arg<"width", int> width) {
      if (*value >> *width != 0) call.fail("the value does not fit the width");
    });
OPSIG_REG_OP(add, "scalar.add")
    .opcode(opcode::add)
    .with(two_integers)
    .attr("flags", overflow::wraps)
    .output("y", "!int<W>")
    .traits(commutative);
OPSIG_REG_OP(compare, "scalar.compare")
    .opcode(opcode::compare)
    .with(two_integers)
    .required_attr<predicate>("predicate")
    .output("y", "!int<1>");
OPSIG_REG_OP(extend, "scalar.extend")
    .opcode(opcode::extend)
    .input("a", "!int<W>")
    .with(result_width)
    .where("width > W");
OPSIG_REG_OP(truncate, "scalar.truncate")
    .opcode(opcode::truncate)
    .input("a", "!int<W>")
    .with(result_width)
    .where("width < W");
OPSIG_REG_OP(concat, "scalar.concat")
    .opcode(opcode::concat)
    .input("high", "!int<W>")
    .input("low", "!int<V>")
    .where("W + V <= 32")
    .output("y", "!int<W + V>")
    .traits(pure);

OPSIG_REG_OP(br, "scalar.br").opcode(opcode::br).variadic_input("args", "any").successor("dest", "args");
OPSIG_REG_OP(cond_br, "scalar.cond_br")
    .opcode(opcode::cond_br)
    .input("condition", "!int<1>")
    .variadic_input("then_args", "any")
    .variadic_input("else_args", "any")
    .successor("then", "then_args")
    .successor("else", "else_args");
OPSIG_REG_OP(switch_, "scalar.switch")
    .opcode(opcode::switch_)
    .input("key", "!int<W>")
    .variadic_input("default_args", "any")
    .variadic_input("case_args", "any")
    .required_attr<opsig::list<std::int64_t>>("keys")
    .successor("default", "default_args")
    .variadic_successor("cases", "case_args")
    .verify([](opsig::rule_context& call, opsig::rule_arg<"keys", opsig::list<std::int64_t>> keys) {
      if (keys->size() + 1 != call.successors().size()) call.fail("it needs one key for each case");
    });
OPSIG_REG_OP(ret, "scalar.ret").opcode(opcode::ret).input("value", "!int<W>").traits(terminator);

OPSIG_COLLECT(ops);
inline constexpr opsig::registry<ops> registry{};
inline constexpr opsig::opcode_table<registry, opcode> opcodes{};
OPSIG_CHECK(opcodes.complete());

}  // namespace scalar
