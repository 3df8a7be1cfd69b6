#include <opsig/reflect.hpp>

#include "../ir/ops.hpp"

#ifdef FAIL_misspelt_field
// expect: t.pool: there is no input `bais`; did you mean `bias`?
static_assert(opsig::reflect<t::pool>::input<"bais">.is_optional());
#else
static_assert(opsig::reflect<t::pool>::input<"bias">.is_optional());
#endif

struct cost {
  int cycles;
};

constexpr opsig::registry<t::relu, t::relu_v2, t::pool> registry{};

constexpr opsig::property<cost> list[] = {
    opsig::attach<t::relu>(cost{1}),
#ifdef FAIL_unmet_demand
// expect: 2 ops under `t` have no property of type `cost`: t.relu@2, t.pool; add one with opsig::attach
#else
    opsig::attach<t::relu_v2>(cost{2}),
    opsig::attach<t::pool>(cost{3}),
#endif
#ifdef FAIL_attached_twice
    // expect: t.pool: a property of type `cost` is attached to version 1 twice
    opsig::attach<t::pool>(cost{4}),
#endif
#ifdef FAIL_op_not_in_registry
    // expect: t.zip: a property of type `cost` is attached to version 1, which is not in this registry
    opsig::attach<t::zip>(cost{4}),
#endif
};
constexpr opsig::property_table<registry, list> costs{};

#ifdef FAIL_misspelt_prefix
// expect: but no op lies there; correct the prefix
static_assert(costs.require<"tt">());
#else
static_assert(costs.require<"t">());
#endif
