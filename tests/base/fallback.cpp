// The library from end to end in standard C++ alone.
#include <opsig/opsig.hpp>
#include <opsig/text.hpp>
#include <string>

#include "support/test.hpp"

static_assert(OPSIG_DETAIL_GNU == 0);

namespace plain {
using namespace opsig::dsl;

OPSIG_REG_OP(pool, "plain.pool").input("x", "f32[N, C]").attr("step", 2, at_least(1)).output("y", "f32[N, C / step]");
OPSIG_REG_OP(flatten, "plain.a_name_of_more_than_32_characters.flatten")
    .input("x", "f32[A, B]")
    .output("y", "f32[A*B]");
OPSIG_COLLECT(ops);
inline constexpr opsig::registry<ops> registry{};
}  // namespace plain

using namespace opsig::literals;
using opsig::to_text;

TEST_CASE("ops are declared and found") {
  OPSIG_CHECK_BOTH(plain::registry.find("plain.pool")->id() == plain::registry.id_of<plain::pool>);
  OPSIG_CHECK_BOTH(plain::registry.contains(opsig::name_of<plain::flatten>));
  CHECK_THAT(std::string(to_text(plain::registry.find("plain.poll").error())), ContainsSubstring("'plain.pool'"));
}

TEST_CASE("calls are inferred and refused") {
  constexpr opsig::op_view pool = *plain::registry.find("plain.pool");
  constexpr opsig::op_view flatten = *plain::registry.find(opsig::name_of<plain::flatten>);
  OPSIG_CHECK_BOTH(pool.infer("f32[B, 12]"_t, "step"_attr = 4)[0] == "f32[B, 3]"_t);
  OPSIG_CHECK_BOTH(pool.infer("i8[B, 12]"_t).error().code() == opsig::errc::type_mismatch);
  OPSIG_CHECK_BOTH(flatten.infer("f32[4294967296, 4294967296]"_t).error().code() == opsig::errc::overflow);
}

TEST_CASE("a program is read and printed") {
  const auto parsed =
      opsig::parse_program("extern x: f32[B, 9]\nk = const(1e-300)\ny = plain.pool(x)", plain::registry);
  REQUIRE(parsed);
  const std::string printed(opsig::print_program(parsed.program));
  CHECK_THAT(printed, ContainsSubstring("const(1e-300)"));
  CHECK_THAT(printed, ContainsSubstring("y = plain.pool(x)"));
  CHECK(parsed.program.type_of(parsed.program.values()[2]) == "f32[B, 4]"_t);
}
