// Mistakes in declarations and typed calls. Each must give one error that names the op, the field and the fix.
#include <opsig/opsig.hpp>

using namespace opsig::literals;

namespace t {
using namespace opsig::dsl;

#ifdef FAIL_malformed_name
// expect: malformed op name `t..add`; write identifiers joined by dots
OPSIG_REG_OP(add, "t..add");
#else
OPSIG_REG_OP(add, "t.add");
#endif

enum class pooling { max, mean };
OPSIG_ENUM(pooling, max, mean);

#ifdef FAIL_excluded_string
// expect: t.pooled: in .where: the attribute `mode` is one of [`max`, `mean`], so it is never `avg`
OPSIG_REG_OP(pooled, "t.pooled").attr("mode", pooling::max).where("mode != 'avg'");
#else
OPSIG_REG_OP(pooled, "t.pooled").attr("mode", pooling::max).where("mode != 'mean'");
#endif

#ifdef FAIL_misspelt_rule_arg
// expect: t.along: a rule asks for the attribute `axsi`, which the op lacks; did you mean `axis`?
OPSIG_REG_OP(along, "t.along").attr("axis", 0).verify([](opsig::rule_context&, opsig::rule_arg<"axsi", int>) {});
#else
OPSIG_REG_OP(along, "t.along").attr("axis", 0).verify([](opsig::rule_context&, opsig::rule_arg<"axis", int>) {});
#endif

enum class unnamed { one };
#ifdef FAIL_enum_without_names
// expect: t.plain: attribute `mode`: name the enumerators of t::unnamed with OPSIG_ENUM
OPSIG_REG_OP(plain, "t.plain").attr("mode", unnamed::one);
#else
OPSIG_REG_OP(plain, "t.plain").attr("mode", pooling::mean);
#endif

#ifdef FAIL_duplicate_field
// expect: t.sub: input `x`: duplicate field; rename or remove one
OPSIG_REG_OP(sub, "t.sub").input("x", "f32").input("x", "f32");
#else
OPSIG_REG_OP(sub, "t.sub").input("x", "f32").input("y", "f32").attr("x", 1);
#endif

#ifdef FAIL_undeclared_type_variable
// expect: t.neg: input `x`: undeclared type variable `U`; declare it with .type_var
OPSIG_REG_OP(neg, "t.neg").type_var("T").input("x", "U[N]");
#else
OPSIG_REG_OP(neg, "t.neg").type_var("U").input("x", "U[N]");
#endif

#ifdef FAIL_unbound_dimension
// expect: t.grow: output `y`: nothing gives the dimension `M`; bind it in an input
OPSIG_REG_OP(grow, "t.grow").input("x", "f32[N]").output("y", "f32[M]");
#else
OPSIG_REG_OP(grow, "t.grow").input("x", "f32[N]").output("y", "f32[M]", from_caller);
#endif

#ifdef FAIL_unbound_type
// expect: t.make: output `y`: nothing gives the type `T`
OPSIG_REG_OP(make, "t.make").type_var("T", floats).output("y", "T[]");
#else
OPSIG_REG_OP(make, "t.make").type_var("T", f32).output("y", "T[]");
#endif

#ifdef FAIL_malformed_pattern
// expect: t.abs: input `x`: malformed pattern `f32[N`: expected `,` or `]` at column 6
OPSIG_REG_OP(abs, "t.abs").input("x", "f32[N");
#else
OPSIG_REG_OP(abs, "t.abs").input("x", "f32[N]");
#endif

#ifdef FAIL_default_breaks_constraint
// expect: t.step: attribute `by`: the default 0 breaks its own constraint, at least 1; change one
OPSIG_REG_OP(step, "t.step").attr("by", 0, at_least(1));
#else
OPSIG_REG_OP(step, "t.step").attr("by", 1, at_least(1));
#endif

OPSIG_REG_OP(pool, "t.pool")
    .input("x", "f32[N]")
    .required_attr<int>("size")
    .attr("stride", 1)
    .output("y", "f32[N / size]");

OPSIG_REG_OP(branch, "t.branch").variadic_region("thens").variadic_region("elses");

#ifndef FAIL_declared_too_late
OPSIG_REG_OP(late, "t.late");
#endif
OPSIG_COLLECT(ops);
#ifdef FAIL_declared_too_late
// expect: the op late is declared after its namespace was collected; move it above OPSIG_COLLECT
OPSIG_REG_OP(late, "t.late");
#endif
}  // namespace t

inline constexpr opsig::registry<t::ops> registry{};
static_assert(registry.contains("t.pool"));

#ifdef FAIL_operand_count
// expect: t.pool: expected 1 operand (x), found 2
static_assert(opsig::infer<t::pool>("f32[4]"_t, "f32[4]"_t, "size"_attr = 2)[0] == "f32[2]"_t);
#else
static_assert(opsig::infer<t::pool>("f32[4]"_t, "size"_attr = 2)[0] == "f32[2]"_t);
#endif

#ifdef FAIL_misspelt_attribute
// expect: t.pool: there is no attribute `strid`; did you mean `stride`?
OPSIG_CHECK(opsig::infer<t::pool>("f32[4]"_t, "size"_attr = 2, "strid"_attr = 2));
#else
OPSIG_CHECK(opsig::infer<t::pool>("f32[4]"_t, "size"_attr = 2, "stride"_attr = 2));
#endif

bool at_run_time(const opsig::type& x, int size) {
#ifdef FAIL_missing_attribute
  // expect: t.pool: attribute `size`: it is required; give it a value of kind int
  return size > 0 && opsig::infer<t::pool>(x);
#else
  return size > 0 && opsig::infer<t::pool>(x, "size"_attr = size);
#endif
}

#ifdef FAIL_attribute_kind
// expect: t.pool: attribute `size`: expected int, found string
static_assert(opsig::infer<t::pool>("f32[4]"_t, "size"_attr = "2"));
#else
static_assert(opsig::infer<t::pool>("f32[4]"_t, "size"_attr = 2U));
#endif

#ifdef FAIL_failed_inference
// expect: t.pool: input `x`: expected f32[N], found i8[4]
OPSIG_CHECK(opsig::infer<t::pool>("i8[4]"_t, "size"_attr = 2));
#else
OPSIG_CHECK(opsig::infer<t::pool>("f32[S]"_t, "size"_attr = 2));
#endif

#ifdef FAIL_malformed_literal
// expect: `f33` is not an element type; did you mean `f32`
constexpr opsig::type literal = "f33[4]"_t;
#else
constexpr opsig::type literal = "f32[4]"_t;
#endif
static_assert(!literal.is_none());

#ifdef FAIL_ambiguous_regions
// expect: t.branch: there are several variadic regions; pass an opsig::call with region_groups
static_assert(opsig::infer<t::branch>(opsig::region_type{}));
#else
static_assert(opsig::infer<t::branch>());
#endif

// An op may be called anything, wherever it stands.
namespace crowded {
namespace {
constexpr int two = 2;
}
constexpr int twice(int n) { return two * n; }
OPSIG_REG_OP(op, "t.op");
OPSIG_REG_OP(twice, "t.twice").attr("n", crowded::twice(1));
OPSIG_COLLECT(ops);
static_assert(ops::size == 2);
}  // namespace crowded
