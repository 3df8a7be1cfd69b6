// The user's opcodes, and attached rules that name their fields.
#include <opsig/opcodes.hpp>

#include "infer/outcome.hpp"

namespace coded {
using namespace opsig::literals;
using opsig::opcode_table;
using opsig::rule_arg;
using opsig::rule_context;
using opsig::rule_for;
using opsig::signature_of;
using opsig::typed_rule_for;

enum code : int { op_none = -2, op_add, op_old, op_scale, op_spare, op_count };
OPSIG_ENUM(code, op_none, op_add, op_old, op_scale, op_spare, op_count);
enum class wide : std::uint64_t {};

OPSIG_REG_OP(add_3, "c.add").since(3).opcode(op_add);
OPSIG_REG_OP(add_2, "c.add").since(2).opcode(op_add).opcode(wide{UINT64_MAX});
OPSIG_REG_OP(old, "c.old").opcode(op_old).removed_in(4, "use c.add");
OPSIG_REG_OP(scale, "c.scale").input("x", "f32[N]").attr("by", 2).output("y", "f32").opcode(op_scale);
OPSIG_REG_OP(bare, "c.bare");
OPSIG_COLLECT(ops);

constexpr opsig::registry<ops> registry{};
constexpr opcode_table<registry, code> codes{};

TEST_CASE("an opcode leads to its newest op") {
  OPSIG_CHECK_BOTH(codes[op_add].id() == registry.id_of<add_3>);
  OPSIG_CHECK_BOTH(codes.find(op_add, 2)->id() == registry.id_of<add_2>);
  OPSIG_CHECK_BOTH(codes.find(op_old, 3)->name() == "c.old");
  for (const code absent : {op_none, op_old, op_spare, code{INT32_MIN}, code{INT32_MAX}}) {
    CHECK(!codes.contains(absent));
    CHECK(codes[absent].name().empty());
  }
  GIVES(codes.find(op_spare).error(), "no op has the opcode 'op_spare' of 'coded::code'");
  GIVES(codes.find(code{99}).error(), "no op has the opcode 99 of 'coded::code'");
  GIVES(codes.find(op_add, 1).error(), "c.add: only later versions have the opcode 'op_add' of 'coded::code'");
  GIVES(codes.find(op_old).error(), "c.old: it was removed in version 4; use c.add");
}

TEST_CASE("an op leads to its opcode") {
  constexpr opsig::registry<scale, add_2> other{};
  OPSIG_CHECK_BOTH(*codes.opcode_of(*registry.find("c.add", 2)) == op_add);
  CHECK(*codes.opcode_of(other[0]) == op_scale);
  OPSIG_CHECK_BOTH(*codes.opcode_of(signature_of<old>) == op_old);
  OPSIG_CHECK_BOTH(codes.opcode_of(signature_of<bare>, op_none) == op_none);
  GIVES(codes.opcode_of(signature_of<bare>).error(), "c.bare: it has no opcode of 'coded::code'");
  CHECK(codes.opcode_of(opsig::op_view(), op_none) == op_none);
}

TEST_CASE("a check lists the enumerators that have no op") {
  OPSIG_CHECK(codes.complete(op_none, op_spare, op_count));
  OPSIG_CHECK_BOTH(codes.complete().size() == 3);
  GIVES(codes.complete(op_count).error(),
        "2 enumerators of 'coded::code' have no op: op_none, op_spare; give an op that .opcode, or pass it to "
        "complete() to exempt it");
}

template <int N>
struct scattered {
  static constexpr auto def = opsig::op("c.scattered").since(N + 1).opcode(wide{std::uint64_t{N} << 40});
};
template <int... N>
opsig::op_list<scattered<N>...> scatter(std::integer_sequence<int, N...>);
constexpr opsig::registry<add_2, decltype(scatter(std::make_integer_sequence<int, 15>()))> sparse{};

TEST_CASE("opcodes may lie far apart") {
  constexpr opcode_table<sparse, wide> table{};
  for (const opsig::op_view op : sparse) {
    CHECK(table[op.opcode<wide>()].id() == op.id());
    CHECK(!table.contains(wide{static_cast<std::uint64_t>(op.opcode<wide>()) + 2}));
  }
}

constexpr void scaled(rule_context& call, rule_arg<"N", opsig::dim> n, const rule_arg<"by", int>& by) {
  call.set_shape(0, {*n * *by});
}
constexpr void overloaded(rule_context& call) { call.set_shape(0, {1}); }
void overloaded(int other);
template <class Call>
constexpr void generic(Call& call) noexcept {
  call.set_shape(0, {2});
}
constexpr auto typed_lambda = [](rule_context& call, rule_arg<"x"> x) { call.set_shape(0, x->shape()); };
constexpr auto generic_lambda = [](auto& call) -> void { call.set_shape(0, {3}); };

template <class Entry>
constexpr opsig::inference scale_with() {
  return opsig::registry<opsig::subset<opsig::registry<scale, Entry>, "c">>()[0].infer("f32[4]"_t, "by"_attr = 5);
}

TEST_CASE("an attached rule may name its fields") {
  GIVES((scale_with<typed_rule_for<scale, scaled>>()), "(f32[20])");
  GIVES((scale_with<typed_rule_for<scale, typed_lambda>>()), "(f32[4])");
}

TEST_CASE("whatever converts to a plain rule can be attached") {
  GIVES((scale_with<rule_for<scale, overloaded>>()), "(f32[1])");
  GIVES((scale_with<rule_for<scale, &generic>>()), "(f32[2])");
  GIVES((scale_with<rule_for<scale, generic_lambda>>()), "(f32[3])");
}
}  // namespace coded
