// Mistakes in the entries of a registry.
#include <opsig/opcodes.hpp>

#include "ops.hpp"

using opsig::alias;
using opsig::registry;

struct widget {};

#ifdef FAIL_not_an_op
// expect: the type `widget` is not an op; declare it with OPSIG_REG_OP
static_assert(registry<t::ops, widget>{}.contains("top"));
#else
static_assert(registry<t::ops, vendor::fused>{}.contains("top"));
#endif

#ifdef FAIL_collision
// expect: nn.add: two ops have this name and version 3, `t::add3` at
// expect: and `better_add` at
static_assert(registry<t::ops, better_add>{}.contains("top"));
#else
static_assert(registry<t::ops, opsig::replace<better_add>>{}.contains("top"));
#endif

#ifdef FAIL_nothing_to_replace
// expect: nn.add: opsig::replace finds no other op of this name and version 3
static_assert(registry<t::add, opsig::replace<better_add>>{}.size() != 0);
#else
static_assert(registry<t::add3, opsig::replace<better_add>>{}.size() != 0);
#endif

#ifdef FAIL_alias_cycle
// expect: the alias `a` of `b` is part of a cycle
static_assert(registry<t::ops, alias<"a", "b">, alias<"b", "a">>{}.contains("top"));
#else
static_assert(registry<t::ops, alias<"a", "b">, alias<"b", "nn">>{}.contains("top"));
#endif

#ifdef FAIL_alias_is_malformed
// expect: the alias `a..b` of `nn` is malformed
static_assert(registry<t::ops, alias<"c", "nn">, alias<"a..b", "nn">>{}.contains("top"));
#else
static_assert(registry<t::ops, alias<"c", "nn">, alias<"a.b", "nn">>{}.contains("top"));
#endif

#ifdef FAIL_alias_dangles
// expect: the alias `a` of `nn.akt` dangles, as that is no op or namespace; did you mean `nn.act`?
static_assert(registry<t::ops, alias<"a", "nn.akt">>{}.contains("top"));
#else
static_assert(registry<t::ops, alias<"a", "nn.act">>{}.contains("top"));
#endif

#ifdef FAIL_alias_hides
// expect: the alias `scf` of `nn` hides the op `scf.reduce`
static_assert(registry<t::ops, alias<"scf", "nn">>{}.contains("top"));
#else
static_assert(registry<t::ops, alias<"scf.nn", "nn">>{}.contains("top"));
#endif

#ifdef FAIL_alias_hides_through_another
// expect: the alias `a.add` of `nn.act.gelu` hides the op `nn.add`
static_assert(registry<t::ops, alias<"a", "nn">, alias<"a.add", "nn.act.gelu">>{}.contains("top"));
#else
static_assert(
    registry<t::ops, alias<"a", "nn">, alias<"a.add", "nn.add">, alias<"a.gelu", "a.act.gelu">>{}.contains("top"));
#endif

struct vendor_add {
  static constexpr auto def = opsig::op("vendor.add");
};
#ifdef FAIL_mount_collides
// expect: the mount at `nn` of `vendor` makes `nn.add` mean both `vendor.add` and `nn.add`
static_assert(registry<t::ops, opsig::mount<vendor_add, "vendor", "nn">>{}.contains("top"));
#else
static_assert(registry<t::ops, opsig::mount<vendor_add, "vendor", "nn.act">>{}.contains("top"));
#endif

#ifdef FAIL_mount_collides_through_another
// expect: makes `all.nn.add` mean both `nn.add` and `vendor.add`; mount it elsewhere
static_assert(
    registry<opsig::mount<t::ops, "", "all">, opsig::mount<vendor_add, "vendor", "all.nn">>{}.contains("top"));
#else
static_assert(
    registry<opsig::mount<t::ops, "", "all">, opsig::mount<vendor_add, "vendor", "all.scf">>{}.contains("top"));
#endif

#ifdef FAIL_rule_is_missing
// expect: 1 op under `nn.act` has no rule: nn.act.gelu@5; attach one with opsig::rule_for
static_assert(registry<t::ops, opsig::rule_for<t::relu, same_shape>, opsig::require_rules<"nn.act">>{}.contains("top"));
#else
static_assert(registry<t::relu, opsig::rule_for<t::relu, same_shape>, opsig::require_rules<"nn.act">>{}.size() == 1);
#endif

enum class code { add, sub, count };
#ifdef FAIL_opcodes_are_unnamed
// expect: complete() needs the enumerators of `code`; name them with OPSIG_ENUM
#else
OPSIG_ENUM(code, add, sub, count);
#endif

OPSIG_REG_OP(plus, "c.plus").input("x", "f32").opcode(code::add);
#ifdef FAIL_shared_opcode
// expect: the ops `c.plus` and `c.minus` both have the opcode `add` of `code`; only versions of one op may share it
OPSIG_REG_OP(minus, "c.minus").opcode(code::add);
#else
OPSIG_REG_OP(minus, "c.minus").opcode(code::sub);
#endif
constexpr registry<plus, minus> coded{};
constexpr opsig::opcode_table<coded, code> codes{};

#ifdef FAIL_opcode_has_no_op
// expect: 1 enumerator of `code` has no op: count
OPSIG_CHECK(codes.complete());
#else
OPSIG_CHECK(codes.complete(code::sub, code::count));
#endif

constexpr void reads_x(opsig::rule_context& /*call*/, opsig::rule_arg<"x"> /*x*/) {}
OPSIG_REG_OP(other_plus, "c.plus").input("xs", "f32");

#ifdef FAIL_attached_rule_misses_a_field
// expect: c.plus: in opsig::typed_rule_for: a rule asks for the input `x`, which the op lacks
static_assert(registry<plus, opsig::typed_rule_for<plus, reads_x>, opsig::replace<other_plus>>::size() == 1);
#else
static_assert(registry<plus, opsig::typed_rule_for<plus, reads_x>>::size() == 1);
#endif

#ifdef FAIL_attached_function_is_no_rule
// expect: c.minus: opsig::typed_rule_for takes a void(opsig::rule_context&, ...) whose further parameters are
static_assert(registry<minus, opsig::typed_rule_for<minus, [](opsig::rule_context&, int) {}>>::size() == 1);
#else
static_assert(registry<minus, opsig::typed_rule_for<minus, [](opsig::rule_context&) {}>>::size() == 1);
#endif
