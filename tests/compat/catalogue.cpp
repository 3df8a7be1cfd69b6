#include "catalogue.hpp"

#include <opsig/abi/export.hpp>

#include "faulty.h"
#include "spellings.h"
#include "variables.h"

namespace ge::op {
OPSIG_COLLECT(ops);
}

namespace {

constexpr void shape_of_first_input(opsig::rule_context& call) {
  if (call.input(0).has_rank()) call.set_shape(1, call.input(0).shape());
}

constexpr opsig::registry<ge::op::ops, opsig::rule_for<ge::op::Silent, shape_of_first_input>> registry{};

using namespace opsig::literals;

static_assert(opsig::name_of<ge::op::Mix> == "ge.Mix");
static_assert(registry.find("ge.Layout")->inputs()[1].name() == "new");
static_assert(opsig::infer<ge::op::Mix>("f16[2]"_t, "bf16[2]"_t)[0] == "f32[*]"_t);
static_assert(opsig::infer<ge::op::FromAttrs>("B"_attr = 9)[1] == "i64[*]"_t);
static_assert(opsig::infer<ge::op::Rows>("i8[2]"_t, "i8[2]"_t)[0] == "i32[*]"_t);
static_assert(!opsig::infer<ge::op::Rows>("f16[2]"_t, "i8[2]"_t));

}  // namespace

opsig::registry_view ge_catalogue() { return registry; }

OPSIG_EXPORT(registry);
