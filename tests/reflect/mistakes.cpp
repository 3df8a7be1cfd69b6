#include <opsig/reflect.hpp>

#include "../ir/graphs.hpp"
#include "structs.hpp"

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

enum unnamed { first };

struct settings {
#ifdef FAIL_member_of_no_kind
  // expect: the member `value` of `settings` has the type `cost`, which is no kind of attribute; give it an
  cost value{};
#else
#ifdef FAIL_member_of_unnamed_enum
  // expect: the member `value` of `settings` has the type `unnamed`; name its enumerators with OPSIG_ENUM
  unnamed value{};
#else
  int value = 0;
#endif
#endif
#ifdef FAIL_constant_member
  // expect: the member `size` of `settings` cannot be assigned
  const int size = 0;
#else
  int size = 0;
#endif
#ifdef FAIL_optional_with_a_value
  // expect: attribute `limit`: a std::optional that starts with a value could never be unset
  std::optional<int> limit = 1;
#else
  std::optional<int> limit;
#endif
#ifdef FAIL_no_default_constructor
  // expect: the struct `settings` needs a default constructor
  settings() = delete;
#endif
};
#ifdef FAIL_not_adapted
// expect: the type `settings` is no Hana Struct; adapt it with BOOST_HANA_ADAPT_STRUCT
#else
BOOST_HANA_ADAPT_STRUCT(settings, value, size, limit);
#endif

#ifdef FAIL_misspelt_member
// expect: the struct `settings` has no adapted member `siz`; did you mean `size`?
OPSIG_REG_OP(configured, "t.configured").with(opsig::attrs_of<settings>.required("siz"));
#else
OPSIG_REG_OP(configured, "t.configured").with(opsig::attrs_of<settings>.required("size"));
#endif
static_assert(opsig::registry<configured>::size() < 2);

#ifdef FAIL_member_would_dangle
// expect: the member `mode` of `adapted::labelled` is a view, and would outlive the attributes
auto label_of(const flat::node& node) { return opsig::attrs_of<adapted::labelled>.from(node); }
#else
auto label_of(const linked::node& node) { return opsig::attrs_of<adapted::labelled>.from(node); }
#endif
