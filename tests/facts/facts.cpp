#include <opsig/facts.hpp>
#include <opsig/opsig.hpp>
#include <string>

#include "claims.hpp"
#include "support/test.hpp"

using namespace opsig::literals;
using opsig::facts;
using opsig::relation;
using opsig::truth;

namespace {

std::string shown(const auto& value) { return std::string(opsig::to_text(value).view()); }

constexpr facts knowing(std::string_view stated) {
  facts known;
  if (!stated.empty() && !known.assume(stated)) opsig::detail::misuse("the test's facts are refused");
  return known;
}

constexpr bool is_proved(const claim& one) {
  facts known = knowing(one.facts);
  return known.assume(all_positive) && known.decide(one.follows) == truth::yes;
}

std::string simplified(std::string_view stated, const std::string& size) {
  return shown(knowing(stated).simplify(opsig::parse_type("f32[" + size + "]")->dim(0)));
}

std::string listed(const facts& known) {
  std::string out;
  for (const opsig::requirement& next : known.requirements()) out += (out.empty() ? "" : "; ") + shown(next.condition);
  return out;
}

void give_kept(opsig::rule_context& c) { c.set_shape(0, {c.fresh_size(0, c.input(0).element_count())}); }
void give_half(opsig::rule_context& c) {
  const opsig::dim size = c.input(0).dim(0);
  if (c.decide(size % 2, relation::equal, 0) == truth::yes) c.set_shape(0, {c.simplify((size + 1) / 2)});
}

OPSIG_REG_OP(matmul, "t.matmul").input("a", "f32[M, K]").input("b", "f32[K, N]").output("y", "f32[M, N]");
OPSIG_REG_OP(add, "t.add").input("a", "f32[...]").input("b", "f32[...]").output("y", "f32[...]");
OPSIG_REG_OP(heads, "t.heads").input("x", "f32[D]").attr("n", 1).where("D % n == 0").output("y", "f32[n, D / n]");
OPSIG_REG_OP(trim, "t.trim").input("x", "f32[L]").attr("n", 1).output("y", "f32[L - n]");
OPSIG_REG_OP(clip, "t.clip").input("x", "f32[L]").output("y", "f32[if(L <= 512, L, 512)]");
OPSIG_REG_OP(within, "t.within").input("a", "f32[A]").input("b", "f32[B]").where("A <= B");
OPSIG_REG_OP(filter, "t.filter").input("x", "f32").output("y", "f32[?]").infer(give_kept);
OPSIG_REG_OP(halve, "t.halve").input("x", "f32[N]").output("y", "f32[?]").infer(give_half);
constexpr opsig::registry<matmul, add, heads, trim, clip, within, filter, halve> ops{};

opsig::inference run(facts& known, std::string_view op, opsig::type_range inputs, int n = 0) {
  const opsig::named_attr attrs[] = {{"n", n}};
  return ops.find(op)->infer(opsig::call{.inputs = inputs, .attrs = {attrs, n == 0 ? 0U : 1U}}, known);
}

}  // namespace

TEST_CASE("the claims are proved") {
  for (const claim& one : claims) {
    INFO(one.facts << " | " << one.follows);
    CHECK(is_proved(one));
  }
  static_assert(is_proved(claims[11]));
  static_assert(is_proved(claims[13]));
  static_assert(is_proved(claims[17]));
}

TEST_CASE("other claims of the same kinds are proved") {
  const claim more[] = {
      {"A % 4 == 0 && A % 6 == 0", "A % 12 == 0"},
      {"A % 8 == 3", "A % 4 == 3"},
      {"A % 8 == 0 && B % 4 == 0", "(A + B) % 4 == 0"},
      {"A % 8 == 0", "A*B % 8 == 0"},
      {"A % 8 == 0", "A >= 8"},
      {"A % 2 == 0 && B % 2 == 0", "A*B % 4 == 0"},
      {"A % B == 0", "A / B * B == A"},
      {"A % B == 0", "A >= B"},
      {"A < B", "A / B == 0"},
      {"A < B", "A % B == A"},
      {"A <= B", "A / 4 <= B / 4"},
      {"A <= B && B <= A", "A == B"},
      {"A < B && B < C", "A + 2 <= C"},
      {"A <= 8 && B <= 4", "A*B <= 32"},
      {"A <= B && C <= 4", "A*C <= 4*B"},
      {"A <= B", "A*A <= B*B"},
      {"A == 2*B", "A % 2 == 0"},
      {"2*A == 3*B", "A % 3 == 0"},
      {"A*B == A*C", "B == C"},
      {"A == 1 || A == B", "A <= B"},
      {"A != 1", "A >= 2"},
      {"", "A % B < B"},
      {"", "A / B <= A"},
      {"", "min(A, B) + max(A, B) == A + B"},
      {"", "(A + 3) / 4 * 4 >= A"},
      {"", "A / 3 + (A + 1) / 3 + (A + 2) / 3 == A"},
      {"", "max(A, B) <= A + B"},
      {"", "A*B*C >= A*B"},
      {"", "(A*B + C) / B == A + C / B"},
      {"", "(A + B - 1) / B >= 1"},
      {"", "(A + B - 1) / B * B >= A"},
  };
  for (const claim& one : more) {
    INFO(one.facts << " | " << one.follows);
    CHECK(is_proved(one));
  }
}

TEST_CASE("what does not follow is open or false") {
  const facts known = knowing("D % 8 == 0 && 1 <= S <= 512");
  CHECK(known.decide("D % 16 == 0") == truth::maybe);
  CHECK(known.decide("D >= 8") == truth::maybe);
  CHECK(known.decide("D % 8 == 4") == truth::no);
  CHECK(known.decide("S > 512 || D == 3") == truth::no);
  CHECK(known.decide("!(S > 512 || D == 3)") == truth::yes);
  CHECK(known.decide(opsig::dim(), relation::equal, 3) == truth::maybe);
}

TEST_CASE("a contradiction is refused, names what it contradicts, and changes nothing") {
  facts known;
  REQUIRE(known.assume("A <= B", "the model"));
  REQUIRE(known.assume("Z == 3"));
  REQUIRE(known.assume("B <= 4"));
  const facts::outcome refused = known.assume("C == 1 && A == 5", "the caller");
  REQUIRE_FALSE(refused);
  CHECK(refused.error().code() == opsig::errc::condition_failed);
  CHECK(shown(refused.error()) == "the caller says A == 5, but the model says A <= B, and it is known that B <= 4");
  CHECK(known.decide("C == 1") == truth::maybe);
  CHECK(shown(known.assume("N >= 3 && N <= 2").error()) == "it says N >= 3 and N <= 2, which cannot hold");
  CHECK(known.assume("A == 4"));
  CHECK(known.decide("B == 4") == truth::yes);
}

TEST_CASE("text that is no condition says why") {
  const auto why = [](std::string_view source) { return shown(facts().assume(source).error()); };
  CHECK_THAT(why("H % 32"), ContainsSubstring("expected a comparison"));
  CHECK_THAT(why("H = 32"), ContainsSubstring("expected a comparison"));
  CHECK_THAT(why("H == 32 W"), ContainsSubstring("expected &&, || or the end"));
  CHECK_THAT(why("(H == 32"), ContainsSubstring("expected ')'"));
  CHECK_THAT(why("H == ?"), ContainsSubstring("names no size"));
  CHECK_THAT(why("H / 0 == 1"), ContainsSubstring("divides by zero"));
  CHECK_THAT(why(""), ContainsSubstring("expected a dimension"));
  CHECK_THAT(why(std::string(100'000, '(') + "H == 1"), ContainsSubstring("deep"));
  std::string wide = "A == 1";
  for (int i = 0; i != 20; ++i) wide += " || B" + std::to_string(i) + " == 1 && C" + std::to_string(i) + " == 1";
  CHECK_THAT(why(wide), ContainsSubstring("at most 256 parts"));
  CHECK(facts().decide("H = 32") == truth::maybe);
}

TEST_CASE("a condition prints as a person writes it") {
  for (const char* source :
       {"H % 32 == 0", "(H + 1) % 2 == 0", "A % B == 0", "H % 4 != 1", "H % 8 <= 3", "A <= B", "A < B", "N <= 512",
        "N >= 3", "A == B + 3", "B == 1 || B == N", "C == A*B", "\"a b\" == 2", "N >= 1 && (B == 1 || B == N)"})
    CHECK(shown(*opsig::parse_condition(source)) == source);
  const opsig::condition either = *opsig::parse_condition("B == 1 || 2*N >= 5");
  REQUIRE(either.size() == 1);
  CHECK(shown(either[0][0]) == "B == 1");
  CHECK(shown(either[0][1]) == "N >= 3");
}

TEST_CASE("sizes get their shortest form") {
  CHECK(simplified("L >= 2", "max(L - 2, 0)") == "L - 2");
  CHECK(simplified("D % 8 == 0", "8*(D / 8)") == "D");
  CHECK(simplified("H % 32 == 0", "8*(H / 32)") == "H / 4");
  CHECK(simplified("H % 32 == 0", "(H + 1) / 2") == "H / 2");
  CHECK(simplified("K == 64", "B*K") == "64*B");
  CHECK(simplified("", "H - 3*H / 4") == "(H + 3) / 4");
  CHECK(simplified("A % B == 0", "B*(A / B)") == "A");
  CHECK(simplified("", "max(L - 2, 0)") == "max(L - 2, 0)");
  CHECK(shown(knowing("S <= 9").simplify("seq<i64[min(S, 10)]>"_t)) == "seq<i64[S]>");
  CHECK(shown(knowing("S <= 9").simplify("i64[2]{min(S, 10), ?}"_t)) == "i64[2]{S, ?}");
}

TEST_CASE("calls add to the facts, and a contradiction names the earlier call") {
  facts known;
  const opsig::type x = "f32[B, K]"_t;
  const opsig::type wide = "f32[64, 10]"_t;
  REQUIRE(ops.find("t.matmul")->infer(opsig::call{.inputs = {x, wide}, .where = {"net.py", 3}}, known));
  CHECK(shown(run(known, "t.matmul", {x, "f32[32, 10]"_t})) ==
        "t.matmul: it needs K == 32, but t.matmul at net.py:3 needs K == 64");
  CHECK(shown(run(known, "t.add", {x, x})) == "(f32[B, 64])");
  REQUIRE(known.requirements().size() == 1);
  CHECK(shown(known.requirements()[0]) == "K == 64, needed by t.matmul at net.py:3");
}

TEST_CASE("patterns and rules read the facts") {
  facts known = knowing("S <= 100 && S >= 2 && N % 2 == 0 && P >= 1 && Q >= 1");
  CHECK(shown(run(known, "t.clip", {"f32[S]"_t})) == "(f32[S])");
  CHECK(shown(run(known, "t.halve", {"f32[N]"_t})) == "(f32[N / 2])");
  CHECK(shown(run(known, "t.add", {"f32[T]"_t, "f32[S]"_t})) == "(f32[S])");
  CHECK(shown(run(known, "t.add", {"f32[P]"_t, "f32[Q]"_t})) == "(f32[max(P, Q)])");
  CHECK(shown(ops.find("t.halve")->infer({"f32[N]"_t})) == "(f32[?])");
}

TEST_CASE("a size that depends on data gets a symbol with bounds") {
  facts known;
  const opsig::type kept = run(known, "t.filter", {"f32[_u7, 4]"_t})[0];
  CHECK(shown(kept) == "f32[_u8]");
  CHECK(known.decide("_u8 <= 4*_u7") == truth::yes);
  CHECK(shown(run(known, "t.add", {kept, kept})) == "(f32[_u8])");
  CHECK(shown(run(known, "t.add", {"f32[M]"_t, "f32[N]"_t})) == "(f32[_u9])");
  CHECK(shown(ops.find("t.filter")->infer({"f32[4]"_t})) == "(f32[?])");
}

TEST_CASE("requirements hold nothing that is stated, implied or unnamed") {
  facts known = knowing("W % 8 == 0");
  for (const int parts : {2, 8, 32, 4}) REQUIRE(run(known, "t.heads", {"f32[H]"_t}, parts));
  REQUIRE(run(known, "t.heads", {"f32[W]"_t}, 4));
  CHECK(listed(known) == "H % 32 == 0");

  known = {};
  REQUIRE(run(known, "t.trim", {"f32[L]"_t}, 2));
  REQUIRE(run(known, "t.trim", {"f32[L - 2]"_t}, 3));
  REQUIRE(run(known, "t.trim", {"f32[M - 2]"_t}, 0));
  REQUIRE(run(known, "t.trim", {run(known, "t.filter", {"f32[4]"_t})[0]}, 3));
  CHECK(listed(known) == "L >= 5; M >= 3");

  known = {};
  REQUIRE(run(known, "t.within", {"f32[A]"_t, "f32[C]"_t}));
  REQUIRE(run(known, "t.within", {"f32[A]"_t, "f32[B]"_t}));
  REQUIRE(run(known, "t.within", {"f32[B]"_t, "f32[C]"_t}));
  CHECK(listed(known) == "A <= B; B <= C");
}
