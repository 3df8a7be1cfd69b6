// A pattern read as a tree.
#include <opsig/opsig.hpp>

#include "support/test.hpp"

namespace {
using namespace opsig::dsl;
using opsig::pattern;
using opsig::pattern_kind;

OPSIG_REG_OP(sample, "t.sample")
    .type_var("T", f16 | f32)
    .type_var("V", "seq<f32> | !token")
    .input("x", "T[..., N, 300]")
    .variadic_input("parts", "out ?? T[*A, each K@axis]")
    .input("p", R"(!ptr<T, "ro", N + 1>)")
    .input("m", "map<i64, like V>")
    .input("bias", "?[into N, ?]")
    .attr("axis", 0)
    .attr("pads", {0, 0})
    .optional_attr<opsig::dtype>("out")
    .where("if(len(parts) > 1, -pads[0], sum(K)) != 2");

constexpr opsig::signature op = opsig::signature_of<sample>;
constexpr pattern input(std::string_view name) { return op.inputs().find(name).pattern(); }
}  // namespace

TEST_CASE("a tensor is its element type and the items of its shape") {
  constexpr pattern x = input("x");
  OPSIG_CHECK_BOTH(x.kind() == pattern_kind::tensor);
  OPSIG_CHECK_BOTH(x.has_shape());
  OPSIG_CHECK_BOTH(x.part_count() == 4);
  OPSIG_CHECK_BOTH(x.part(0).kind() == pattern_kind::type_var);
  OPSIG_CHECK_BOTH(x.part(0).name() == "T");
  OPSIG_CHECK_BOTH(x.part(1).is_run());
  OPSIG_CHECK_BOTH(x.part(1).keyword() == "...");
  OPSIG_CHECK_BOTH(x.part(2).kind() == pattern_kind::variable);
  OPSIG_CHECK_BOTH(x.part(3).number() == 300);
  OPSIG_CHECK_BOTH(input("bias").keyword() == "into");
  OPSIG_CHECK_BOTH(input("bias").part(0).kind() == pattern_kind::unknown);

  constexpr pattern parts = input("parts");
  OPSIG_CHECK_BOTH(parts.part(0).kind() == pattern_kind::attribute);
  OPSIG_CHECK_BOTH(parts.part(0).part(0).name() == "T");
  OPSIG_CHECK_BOTH(parts.part(1).is_run());
  OPSIG_CHECK_BOTH(parts.part(1).name() == "A");
  OPSIG_CHECK_BOTH(parts.part(2).kind() == pattern_kind::anchor);
  OPSIG_CHECK_BOTH(parts.part(2).name() == "axis");
  OPSIG_CHECK_BOTH(parts.part(2).part(0).keyword() == "each");
}

TEST_CASE("ranges, containers and parameters are trees too") {
  OPSIG_CHECK_BOTH(op.type_vars()[0].pattern().dtypes() == (f16 | f32));
  constexpr pattern range = op.type_vars()[1].pattern();
  OPSIG_CHECK_BOTH(range.kind() == pattern_kind::alternatives);
  OPSIG_CHECK_BOTH(range.part(0).kind() == pattern_kind::seq);
  OPSIG_CHECK_BOTH(!range.part(0).part(0).has_shape());
  OPSIG_CHECK_BOTH(range.part(1).name() == "token");
  OPSIG_CHECK_BOTH(input("m").part(0).dtypes() == i64);
  OPSIG_CHECK_BOTH(input("m").part(1).keyword() == "like");
  OPSIG_CHECK_BOTH(input("p").part(1).kind() == pattern_kind::string);
  OPSIG_CHECK_BOTH(input("p").part(1).name() == "ro");
  OPSIG_CHECK_BOTH(to_text(input("p").part(2)) == "N + 1");
}

TEST_CASE("an expression is an operator and its operands") {
  constexpr pattern choice = op.conditions()[0].part(0);
  OPSIG_CHECK_BOTH(choice.kind() == pattern_kind::operation);
  OPSIG_CHECK_BOTH(choice.keyword() == "if");
  OPSIG_CHECK_BOTH(choice.part(0).part(0).kind() == pattern_kind::input);
  OPSIG_CHECK_BOTH(choice.part(0).part(0).keyword() == "len");
  OPSIG_CHECK_BOTH(choice.part(1).part_count() == 1);
  OPSIG_CHECK_BOTH(choice.part(1).part(0).keyword() == "[]");
  OPSIG_CHECK_BOTH(to_text(choice.part(2)) == "sum(K)");
}

TEST_CASE("what a pattern lacks is empty") {
  constexpr pattern nothing = input("x").part(4);
  OPSIG_CHECK_BOTH(!nothing);
  OPSIG_CHECK_BOTH(nothing.kind() == pattern_kind::absent);
  OPSIG_CHECK_BOTH(nothing.name().empty());
  OPSIG_CHECK_BOTH(!nothing.part(0));
  OPSIG_CHECK_BOTH(input("x").dtypes().empty());
  OPSIG_CHECK_BOTH(input("x").number() == 0);
}
