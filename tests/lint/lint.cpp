#include <opsig/lint.hpp>
#include <opsig/opsig.hpp>
#include <opsig/runtime.hpp>
#include <string>

#include "compiler/core_ops.hpp"
#include "compiler/nn_ops.hpp"
#include "intrinsics/intrinsics.hpp"
#include "nn/ops.hpp"
#include "support/test.hpp"

#if defined(WITH_ONNX)
#include "onnx/registry.hpp"
#endif

namespace lint_test {
namespace {

using namespace opsig::dsl;

OPSIG_REG_OP(confused, "t.confused")
    .since(2)
    .input("a", "f32[M, Chan]")
    .input("b", "i8[Chn]")
    .output("y", "f64[2*M, Chan]", in_place_of("a"))
    .traits(commutative, pure, writes)
    .note("lint", "it is out of date");

template <int Version>
struct plain {
  static constexpr auto def = opsig::op("t.plain").since(Version).input("a", "f32[M, N]").output("y", "f32[N, M]");
};

constexpr opsig::registry<plain<1>, plain<2>, plain<3>, plain<4>, plain<5>, plain<6>, plain<7>, plain<8>, confused>
    several{};

std::string printed(const auto& findings) { return std::string(opsig::to_text(findings).view()); }

std::string linted(const opsig::op_def& def) {
  opsig::op_table table;
  const opsig::batch_result added = table.add(opsig::op_batch().add(def));
  REQUIRE(printed(added).empty());
  return printed(opsig::lint(table));
}

opsig::op_def with_variables() {
  return opsig::op("t.op")
      .type_var("T", f16 | f32)
      .type_var("U", f16 | f32)
      .type_var("Wide", f64 | i64)
      .attr("n", 1)
      .attr("m", 1);
}

bool can_swap(const char* a, const char* b) {
  return linted(with_variables().input("a", a).input("b", b).traits(commutative)).empty();
}

bool may_fit(const char* result, const char* operand) {
  return linted(with_variables().input("a", operand).output("y", result, partial, in_place_of("a"))).empty();
}

bool look_misspelt(const std::string& a, const std::string& b) {
  return !linted(opsig::op("t.op").input("a", "f32[" + a + "]").input("b", "f32[" + b + "]")).empty();
}

}  // namespace

TEST_CASE("each finding is one sentence") {
  const auto found = opsig::lint(opsig::signature_of<confused>);
  CHECK(printed(found) ==
        "t.confused@2: it is out of date\n"
        "t.confused@2: it is both 'pure' and 'writes', but a pure op has no effect; remove one of the two\n"
        "t.confused@2: it is 'commutative', but a: f32[M, Chan] and b: i8[Chn] cannot change places; make them alike "
        "or remove the trait\n"
        "t.confused@2: output 'y': it is in place of 'a', but f64[2*M, Chan] needs more room than f32[M, Chan] has\n"
        "t.confused@2: input 'b': the variable 'Chn' is used only here; did you mean 'Chan'?");
  CHECK(found.error().code() == opsig::errc::bad_declaration);
  CHECK(found[4].field() == "b");
}

TEST_CASE("an op and a registry are linted in constant expressions too") {
  OPSIG_CHECK(opsig::lint(opsig::signature_of<plain<1>>));
  OPSIG_CHECK_BOTH(opsig::lint(opsig::signature_of<confused>).size() == 5);
  OPSIG_CHECK_BOTH(opsig::lint(several).size() == 5);
  OPSIG_CHECK_BOTH(opsig::lint(opsig::registry<>{}).empty());
  CHECK(printed(opsig::lint(several)) == printed(opsig::lint(several.view())));
}

TEST_CASE("a recorded mistake keeps its place") {
  CHECK(linted(opsig::op("t.op").note("lint", "input\tx\t12\tright\tit is wrong\ta\tb.h")) ==
        "a\tb.h:12: t.op: input 'x': it is wrong; did you mean 'right'?");
  CHECK(linted(opsig::op("t.op").note("lint", "pass\tx\t\t\tit is wrong\t")) == "t.op: pass 'x': it is wrong");
  CHECK(linted(opsig::op("t.op").note("owner", "nobody")).empty());
}

TEST_CASE("only an effect contradicts pure") {
  CHECK(linted(opsig::op("t.op").traits(pure, reads)).empty());
  CHECK(linted(opsig::op("t.op").traits(reads, writes)).empty());
  CHECK(linted(opsig::op("t.op").input("x", "f32", reads).output("y", "f32", view_of("x")).traits(pure)).empty());
  CHECK(linted(opsig::op("t.op").variadic_input("args", "any").successor("to", "args").traits(pure)).empty());
  CHECK(linted(opsig::op("t.op").input("x", "f32").input("to", "f32", writes).traits(pure)) ==
        "t.op: input 'to': the op 'writes' it, but is 'pure', and a pure op has no effect; remove one of the two");
}

TEST_CASE("operands can change places if their variables can trade names") {
  CHECK(can_swap("T[...]", "T[...]"));
  CHECK(can_swap("T[M, K]", "U[N, K]"));
  CHECK(can_swap("T[M, N]", "T[N, M]"));
  CHECK(can_swap("T[N]", "f16|f32[?]"));
  CHECK(can_swap("f32[*S]", "f32"));
  CHECK(can_swap("f32[*] | seq<f32>", "seq<f32> | f32[*]"));
  CHECK(can_swap("!int<W, \"a\">", "!int<W, \"a\">"));
  CHECK_FALSE(can_swap("f32", "i8"));
  CHECK_FALSE(can_swap("T", "Wide"));
  CHECK_FALSE(can_swap("T[M, K]", "T[K, N]"));
  CHECK_FALSE(can_swap("T[N]", "T[]"));
  CHECK_FALSE(can_swap("T[2]", "T[3]"));
  CHECK_FALSE(can_swap("T[n]", "T[m]"));
  CHECK_FALSE(can_swap("T[*S]", "T[into *S]"));
  CHECK_FALSE(can_swap("!int<W, \"a\">", "!int<W, \"b\">"));
  CHECK_FALSE(can_swap("!int<W>", "!float<W>"));
  CHECK(can_swap("if(n == 1, T[M, K], T[K, M])", "if(n == 1, T[N, K], T[K, N])"));
  CHECK(can_swap("!q<S, 0.5, [M, 1]>", "!q<Z, 0.5, [N, 1]>"));
  CHECK(can_swap("!tuple<each T>", "!tuple<each U>"));
  CHECK_FALSE(can_swap("if(n == 1, T[2], T[3])", "if(m == 1, T[2], T[3])"));
  CHECK_FALSE(can_swap("!q<0.5>", "!q<1.5>"));
  CHECK_FALSE(can_swap("!q<[M, 1]>", "!q<[M, 2]>"));
}

TEST_CASE("operands change places only if the op uses them alike") {
  const auto swaps = [](const auto& first, const auto& second) {
    return linted(opsig::op("t.op").input("a", "f32", first).input("b", "f32", second).traits(commutative)).empty();
  };
  CHECK(swaps(needs("contiguous"), needs("contiguous")));
  CHECK(swaps(reads, doc("The second.")));
  CHECK_FALSE(swaps(reads, writes));
  CHECK_FALSE(swaps(reads, needs("contiguous")));
  const auto in_rows = opsig::op("t.op").combinations({"A", "B"}, {{f16, f32}, {f32, f16}});
  CHECK(linted(opsig::op_def(in_rows).input("a", "A[N]").input("b", "B[N]").traits(commutative)).empty());
}

TEST_CASE("commutative may mean any two operands") {
  CHECK(linted(opsig::op("t.op").input("m", "bool").input("a", "f32").input("b", "f32").traits(commutative)).empty());
  CHECK(linted(opsig::op("t.op").input("m", "bool").variadic_input("a", "f32").traits(commutative)).empty());
  CHECK_THAT(linted(opsig::op("t.op").input("m", "bool").input("a", "f32").input("b", "i8").traits(commutative)),
             ContainsSubstring("nor can any other two inputs"));
}

TEST_CASE("a result in place is blamed only if it never fits") {
  CHECK(may_fit("T[*S]", "T[*S]"));
  CHECK(may_fit("T[M*N]", "T[M, N]"));
  CHECK(may_fit("u8[N, 4]", "f32[N]"));
  CHECK(may_fit("f16[*S]", "f32[*S]"));
  CHECK(may_fit("f32[*S]", "T[*S]"));
  CHECK(may_fit("T[N, N]", "T[N]"));
  CHECK(may_fit("T[N + n]", "T[N]"));
  CHECK(may_fit("f64[N / 8]", "i8[N]"));
  CHECK(may_fit("f64[N]", "i8[N, ?]"));
  CHECK(may_fit("f64[N]", "string[N]"));
  CHECK(may_fit("f64[2]", "i8"));
  CHECK(may_fit("f64[2]", "!buffer"));
  CHECK_FALSE(may_fit("f64[2*N]", "i8[N]"));
  CHECK_FALSE(may_fit("T[N + 1]", "T[N]"));
  CHECK_FALSE(may_fit("T[2, *S]", "T[*S]"));
  CHECK_FALSE(may_fit("f32[...]", "f16[...]"));
  CHECK_FALSE(may_fit("Wide[*S]", "T[*S]"));
  CHECK_FALSE(may_fit("string[3]", "string[2]"));
  CHECK(may_fit("if(n == 1, T[N + 1], T[N])", "T[N]"));
  CHECK(may_fit("T[N + 1]", "if(n == 1, T[N], T[N, 2])"));
  CHECK_FALSE(may_fit("if(n == 1, T[N + 1], T[2, N])", "T[N]"));
}

TEST_CASE("the bits of a quantised type are shared by its block") {
  CHECK(may_fit("t.q4(144, 32)[N]", "f32[N]"));
  CHECK(may_fit("t.q4(144, 32)[N]", "t.q8(2336, 256)[N]"));
  CHECK(may_fit("u8[N, 18]", "t.q4(144, 32)[N, 32]"));
  CHECK_FALSE(may_fit("u8[N, 19]", "t.q4(144, 32)[N, 32]"));
  CHECK_FALSE(may_fit("f32[N]", "t.q4(144, 32)[N]"));
}

TEST_CASE("a slip of the finger is told from a deliberate pair of names") {
  using names = std::pair<std::string, std::string>;
  for (const auto& [a, b] : {names{"Chan", "Chn"},
                             {"Batch", "Btch"},
                             {"Width", "Widht"},
                             {"SeqLen", "Seqlen"},
                             {"Hidden", "Hiddan"},
                             {"Head", "Headd"},
                             {"Channels", "Chanels"}}) {
    CAPTURE(a, b);
    CHECK(look_misspelt(a, b));
    CHECK(look_misspelt(b, a));
  }
  for (const auto& [a, b] : {names{"M", "N"},
                             {"KH", "KW"},
                             {"H1", "H2"},
                             {"T1", "T2"},
                             {"Cin", "Cout"},
                             {"Hin", "Win"},
                             {"OutH", "OutW"},
                             {"Size1", "Size2"},
                             {"Seq", "Seqk"},
                             {"Seqlenq", "Seqlenk"},
                             {"Dim", "Dims"},
                             {"Height", "Weight"},
                             {"Tile", "Time"},
                             {"Heads", "QHeads"},
                             {"Nqheads", "Nkheads"},
                             {"Nheads", "Nqheads"},
                             {"Head_q_dim", "Head_k_dim"},
                             {"NCHW", "NHWC"},
                             {"PadHW", "PadWH"}}) {
    CAPTURE(a, b);
    CHECK_FALSE(look_misspelt(a, b));
    CHECK_FALSE(look_misspelt(b, a));
  }
}

TEST_CASE("a variable that is declared, or used again, is no slip") {
  const auto both = [] { return opsig::op("t.op").input("a", "f32[Chan, Chan]").input("b", "f32[Chn]"); };
  CHECK_THAT(linted(both()), EndsWith("did you mean 'Chan'?"));
  CHECK(linted(both().where("Chn > 1")).empty());
  CHECK(linted(both().where("(Chn & 3) == 0")).empty());
  CHECK(linted(both().output("y", "!strided<[Chn, 1]>")).empty());
  CHECK(linted(both().variadic_output("y", "f32[]", times("Chn"))).empty());
  CHECK(linted(opsig::op("t.op").type_var("Elem").type_var("Elm").input("a", "Elem").input("b", "Elm")).empty());
  CHECK_THAT(linted(opsig::op("t.op").type_var("Elem").input("a", "Elem").input("b", "!ptr<Elm>")),
             EndsWith("did you mean 'Elem'?"));
}

TEST_CASE("the examples are clean") {
  OPSIG_CHECK(opsig::lint(opsig::registry<nn::ops>{}));
  OPSIG_CHECK(opsig::lint(opsig::registry<gpu::ops>{}));
  OPSIG_CHECK(opsig::lint(opsig::registry<tiny::core::ops, tiny::nn::ops>{}));
  SUCCEED();
}

#if defined(WITH_ONNX)
TEST_CASE("the ONNX dialect is clean") {
  REQUIRE(opsig::onnx_tool::builtin_ops().contains("onnx.Add"));
  CHECK(printed(opsig::lint(opsig::onnx_tool::builtin_ops())).empty());
}
#endif

}  // namespace lint_test
