#include <opsig/opsig.hpp>
#include <random>
#include <string>

#include "support/test.hpp"

namespace {
using namespace opsig::dsl;
using namespace opsig::literals;
using opsig::attr_kind;
using opsig::list;
using opsig::origin;
using opsig::signature_of;
using opsig::to_text;

namespace outer {
OPSIG_REG_OP(first, "t.first");
namespace inner {
OPSIG_REG_OP(nested, "t.nested");
OPSIG_COLLECT(ops);
}  // namespace inner
OPSIG_REG_OP(second, "t.second");
OPSIG_COLLECT(ops);
}  // namespace outer
namespace vacant {
OPSIG_COLLECT(ops);
}

OPSIG_REG_OP(rich, "t.rich")
    .doc("All of it.")
    .since(2)
    .variadic_output("ys", "each T[*S]", doc("One for each."))
    .variadic_input("xs", "each T[*S]", min_count(2))
    .optional_input("split", "i64[ (n+1)*2 , -(n - (1 - n)), n/2/2 , n/(2*n)]")
    .input("state", "f32[]")
    .type_var("T", "floats|i8")
    .attr("n", 1, at_least(0), at_most(8))
    .optional_attr<list<int>>("split")
    .output("next", "f32[]", in_place_of("state"))
    .output("free", "?", from_caller)
    .region("body")
    .optional_region("other")
    .variadic_region("arms")
    .where("n != 3 && (n < 2 || len(S) >= n)")
    .note("owner", "runtime")
    .traits(reads | writes);

OPSIG_REG_OP(kinds, "t.kinds")
    .attr("b", true)
    .attr("i", -1)
    .attr("f", 0.25F)
    .attr("s", "x")
    .attr("d", f16)
    .attr("t", "f32[N]"_t)
    .attr("y", opsig::bytes{"\x01"})
    .attr("w", opsig::tensor{"u8[1]"_t, "a"})
    .attr("m", opsig::attribute::map_of("k"_attr = {1.5, 2.5}))
    .attr<list<double>>("fs", {1, 2})
    .attr<list<std::string_view>>("ss", {})
    .attr("ll", {{1}, {2, 3}})
    .attr<double>("g", 1);

constexpr void no_op(opsig::rule_context& /*call*/) {}
OPSIG_REG_OP(base, "t.op")
    .doc("Old.")
    .type_var("T", f32)
    .input("x", "T[N]")
    .input("z", "T[N]")
    .attr("a", 1)
    .attr("b", 2)
    .output("y", "T[N]")
    .infer(no_op)
    .deprecated_in(2, "use version 3")
    .removed_in(3)
    .traits(pure);
OPSIG_REG_OP(derived, "t.op")
    .extends<base>()
    .since(3)
    .doc("New.")
    .type_var("T", f16 | f32)
    .optional_input("roi", "T[2]")
    .before("z")
    .without(opsig::field_kind::attribute, "a")
    .attr("b", "two");

constexpr auto with_attrs = [](auto op, int count) {
  for (int i = 0; i < count; ++i) op.attr(to_text(opsig::text(std::string_view("a")).view(), i), i);
  return op;
};
constexpr opsig::text long_name(char first, std::size_t size) {
  opsig::text name;
  while (name.size() < size) name << first;
  return name;
}
OPSIG_REG_OP(largest, long_name('n', 255))
    .input(long_name('x', 255), "f32[*S]")
    .output("y", "f32[a197, *S]")
    .with(with_attrs, 198);

std::string mistake(const opsig::op_def& def) { return std::string(opsig::detail::mistake_in(def).message().view()); }
std::string in_input(std::string_view pattern) {
  return mistake(
      opsig::op("t.op").type_var("T").type_var("V", any_type).attr("axis", 0).attr("mode", "a").input("x", pattern));
}
}  // namespace

TEST_CASE("a namespace collects its own ops, in order") {
  STATIC_REQUIRE(std::is_same_v<outer::ops, opsig::op_list<outer::first, outer::second>>);
  STATIC_REQUIRE(std::is_same_v<outer::inner::ops, opsig::op_list<outer::inner::nested>>);
  STATIC_REQUIRE(vacant::ops::size == 0);
  OPSIG_CHECK_BOTH(opsig::name_of<outer::second> == "t.second");
  OPSIG_CHECK_BOTH(to_text(signature_of<outer::first>) == "t.first() -> ()");
}

TEST_CASE("a signature holds all that was declared") {
  constexpr opsig::signature op = signature_of<rich>;
  CHECK(std::string(to_text(op).view()) ==
        "t.rich@2<T: f16|bf16|f32|f64|i8>(xs...{2,}: each T[*S], split?: i64[(n + 1)*2, -(n - (1 - n)), n / 2 / 2, n / "
        "(2*n)], state: f32[]; "
        "n: int = 1 (at least 0, at most 8), split?: list<int>) {body, other?, arms...} -> (ys...: each T[*S] times "
        "len(T), "
        "next: f32[] in place of state, "
        "free: ? from caller) where n != 3 && (n < 2 || len(S) >= n)");
  OPSIG_CHECK_BOTH(op.doc() == "All of it.");
  OPSIG_CHECK_BOTH(op.outputs()[0].doc() == "One for each.");
  OPSIG_CHECK_BOTH(op.notes()[0].value == "runtime");
  OPSIG_CHECK_BOTH(op.has(reads | writes));
  OPSIG_CHECK_BOTH(!op.has(reads | pure));
  OPSIG_CHECK_BOTH(!op.has_rule());
  OPSIG_CHECK_BOTH(op.inputs().find("split").index() == 1);
  OPSIG_CHECK_BOTH(op.attrs().find("split").is_optional());
  OPSIG_CHECK_BOTH(!op.inputs().find("n"));
  OPSIG_CHECK_BOTH(op.outputs()[0].origin() == origin::inferred);
  OPSIG_CHECK_BOTH(op.outputs()[1].origin() == origin::fixed);
  OPSIG_CHECK_BOTH(op.outputs()[2].origin() == origin::supplied);
  OPSIG_CHECK_BOTH(op.type_vars()[0].dtypes() == (floats | i8));
  OPSIG_CHECK_BOTH(op.regions()[2].is_variadic());
}

TEST_CASE("defaults of every kind") {
  CHECK(
      std::string(to_text(signature_of<kinds>).view()) ==
      R"(t.kinds(; b: bool = true, i: int = -1, f: float = 0.25, s: string = "x", d: dtype = f16, t: type = f32[N], y: bytes = b"\x01", )"
      R"(w: tensor = tensor(u8[1], b"a"), m: map = {k = [1.5, 2.5]}, fs: list<float> = [1.0, 2.0], ss: list<string> = list<string>[], )"
      R"(ll: list<list<int>> = [[1], [2, 3]], g: float = 1.0) -> ())");
}

TEST_CASE("a version derives from the last") {
  constexpr opsig::signature op = signature_of<derived>;
  OPSIG_CHECK_BOTH(to_text(op) ==
                   R"(t.op@3<T: f16|f32>(x: T[N], roi?: T[2], z: T[N]; b: string = "two") -> (y: T[N]))");
  OPSIG_CHECK_BOTH(op.doc() == "New.");
  OPSIG_CHECK_BOTH(op.has_rule());
  OPSIG_CHECK_BOTH(op.has(pure));
  OPSIG_CHECK_BOTH(op.deprecated_in() == 0);
  OPSIG_CHECK_BOTH(op.removed_in() == 0);
  OPSIG_CHECK_BOTH(signature_of<base>.deprecated_in() == 2);
  OPSIG_CHECK_BOTH(signature_of<base>.removed_in() == 3);
  OPSIG_CHECK_BOTH(signature_of<base>.advice() == "use version 3");
}

TEST_CASE("the stated limits work, and are refused past them") {
  OPSIG_CHECK_BOTH(opsig::name_of<largest>.size() == 255);
  OPSIG_CHECK_BOTH(opsig::infer<largest>("f32[2]"_t)[0] == "f32[197, 2]"_t);
  CHECK_THAT(mistake(opsig::op("t.op").with(with_attrs, 201)), ContainsSubstring("at most 200 clauses"));
  CHECK_THAT(mistake(opsig::op(long_name('n', 256))), ContainsSubstring("at most 255 characters"));
  CHECK_THAT(mistake(opsig::op("t.op").doc(std::string(70'000, 'd'))), ContainsSubstring("more than 65535 bytes"));
  CHECK_THAT(in_input("T[" + std::string(1000, '(')), ContainsSubstring("nests more than 32"));
}

TEST_CASE("a malformed pattern names its cause") {
  CHECK(in_input("T[N, ]") == R"(t.op: input 'x': malformed pattern "T[N, ]": expected a dimension at column 6)");
  CHECK_THAT(in_input("T[N] x"), ContainsSubstring("expected the end at column 6"));
  CHECK_THAT(in_input(""), ContainsSubstring("expected a type"));
  CHECK_THAT(in_input("f33[N]"), ContainsSubstring("undeclared type variable 'f33'; did you mean 'f32'"));
  CHECK_THAT(in_input("T[N@axs]"), ContainsSubstring("'axs' is not declared; did you mean 'axis'?"));
  CHECK_THAT(in_input("T[mode]"), ContainsSubstring("the attribute 'mode' is of kind string"));
  CHECK_THAT(in_input("T[T]"), ContainsSubstring("'T' is a type variable"));
  CHECK_THAT(in_input("V[N]"), ContainsSubstring("takes no brackets"));
  CHECK_THAT(in_input("T[N, *N]"), ContainsSubstring("used in two ways"));
  CHECK_THAT(in_input("T[*A, *B]"), ContainsSubstring("two runs of unknown length"));
  CHECK_THAT(in_input("T[each K]"), ContainsSubstring("'each' belongs in a variadic"));
  CHECK_THAT(in_input("T[2*N]"), ContainsSubstring("nothing gives 'N'"));
  CHECK_THAT(in_input("T[abs(N)]"), ContainsSubstring("'abs' is no function"));
}

TEST_CASE("a habit from another compiler is answered with the spelling here") {
  CHECK_THAT(in_input("tensor<2xf32>"), ContainsSubstring("as in f32[2, ?]"));
  CHECK_THAT(in_input("i1[N]"), ContainsSubstring("is written bool"));
  CHECK_THAT(in_input("token"), ContainsSubstring("write !token"));
  CHECK_THAT(in_input("T[-1, 3]"), ContainsSubstring("write ? for an unknown one"));
  const auto unary = [] { return opsig::op("t.op").input("x", "f32[*S]"); };
  CHECK_THAT(mistake(unary().output("y", "x")), ContainsSubstring("'x' is an input"));
  CHECK_THAT(mistake(unary().where("S[0] > 1")), ContainsSubstring("'S' cannot be indexed"));
  CHECK_THAT(mistake(unary().where("rank(x) > 1")), ContainsSubstring("the rank of T[*S] is len(S)"));
  CHECK_THAT(mistake(unary().where("len(x) > 1")), ContainsSubstring("'x' is always one"));
  CHECK_THAT(mistake(unary().where("len(S) = 1")), ContainsSubstring("such as == or &&"));
}

TEST_CASE("the shortcut for plain fields agrees with the general parser, which a field with an option takes") {
  std::mt19937 random(6);
  const auto pick = [&](std::initializer_list<const char*> choices) {
    return choices.begin()[random() % choices.size()];
  };
  const auto pattern = [&] {
    std::string source = pick({"T", "T", "T", "T", "f32", "U", "V", "i32|i64", "i8|T", "i8|"});
    if (random() % 6 == 0) return source;
    source += '[';
    for (std::size_t i = 0, count = random() % 3; i < count; ++i)
      source += std::string(i == 0 ? "" : pick({", ", ", ", ", ", ","})) +
                pick({"N", "N", "N", "KH", "*S", "*S", "...", "...", "A", "T", "*N", "N + 1"});
    return source + pick({"]", "]", "]", "]", "]", "]", "]", "]]", ", ]"});
  };
  const auto outcome = [](const opsig::op_def& def) {
    const opsig::detail::staged_op op = opsig::detail::stage(def);
    if (op.size == 0) return mistake(def);
    return std::string(to_text(op.view(), static_cast<int>(op.view().outputs()[0].origin())).view());
  };
  int sound = 0;
  for (int round = 0; round < 1000; ++round) {
    const std::string first = pattern();
    const auto later = [&] { return random() % 3 == 0 ? first : pattern(); };
    const std::string patterns[] = {first, later(), later()};
    const auto declare = [&](const auto&... options) {
      return outcome(opsig::op("t.op")
                         .type_var("T")
                         .type_var("U", f16)
                         .type_var("V", any_type)
                         .attr("A", 1)
                         .input("a", patterns[0], options...)
                         .input("b", patterns[1], options...)
                         .output("y", patterns[2], options...));
    };
    const std::string plain = declare();
    REQUIRE(plain == declare(doc("General.")));
    sound += plain.starts_with("t.op<") ? 1 : 0;
  }
  CHECK(sound > 40);
}

TEST_CASE("clauses that make no sense are refused") {
  const auto op = [] { return opsig::op("t.op"); };
  CHECK_THAT(mistake(op().attr("axes", {})), ContainsSubstring("its kind is not known"));
  CHECK_THAT(mistake(op().attr<int>("n", 1.5)), ContainsSubstring("the default 1.5 is not of kind int"));
  CHECK_THAT(mistake(op().attr("s", "a", at_least(1))), ContainsSubstring("means nothing for the kind string"));
  CHECK_THAT(mistake(op().input("x", "f32", min_count(1))), ContainsSubstring("belongs on a variadic field"));
  CHECK_THAT(mistake(op().output("y", "f32", in_place_of("x"))), ContainsSubstring("which is no input"));
  CHECK_THAT(mistake(op().output("y", f16 | f32)), ContainsSubstring("nothing gives the type"));
  CHECK_THAT(mistake(op().output("y", "f32[...]")), ContainsSubstring("nothing gives '...'"));
  CHECK_THAT(mistake(op().input("x", opsig::dtype::named("posit"))), ContainsSubstring("has a dotted name"));
  CHECK_THAT(mistake(op().input("x y", "f32")), ContainsSubstring("malformed field name 'x y'"));
  CHECK_THAT(mistake(op().promote("P", {"A"})), ContainsSubstring("no earlier element variable"));
  CHECK_THAT(mistake(op().where("N > 0")), ContainsSubstring("in .where: nothing gives 'N'"));
  CHECK_THAT(mistake(op().since(0)), ContainsSubstring("version 0 is out of range"));
  CHECK_THAT(mistake(op().since(4).removed_in(4)), ContainsSubstring("removed in version 4"));
  CHECK_THAT(mistake(op().without(opsig::field_kind::input, "x")), ContainsSubstring("no such field as 'x'"));
}

TEST_CASE("white space between the parts of a pattern changes nothing") {
  const auto declared = [](std::string pattern, std::string_view gap) {
    for (std::size_t at = pattern.find('~'); at != std::string::npos; at = pattern.find('~'))
      pattern.replace(at, 1, gap);
    const opsig::detail::staged_op op = opsig::detail::stage(opsig::op("t.op")
                                                                 .type_var("T")
                                                                 .attr("axis", 0)
                                                                 .attr("pads", {1})
                                                                 .input("a", "f32[L]")
                                                                 .variadic_input("x", pattern));
    return op.size == 0 ? "refused: " + pattern : std::string(to_text(op.view()).view());
  };
  for (const char* pattern :
       {"~T~[~N~,~M~,~*S~,~N~+~M~]~", "each~T[*A~,~each~K~@~axis~,~*B~]", "T[~into~L~]", "?~[~...~]",
        "seq~<~f32~|~i8~>~|~map~<~i64~,~T~>", "T[min~(~L~,~pads~[~0~]~)~,~sum~(~pads~)]"}) {
    CHECK_THAT(declared(pattern, " "), StartsWith("t.op<"));
    for (const char* gap : {"\n  ", "\t", "\r\n"}) CHECK(declared(pattern, gap) == declared(pattern, " "));
  }
}

TEST_CASE("comparisons chain only in parentheses") {
  const opsig::op_def def = opsig::op("t.op").input("x", "f32[M, N]").where("(M < 2) == (N < 2)");
  CHECK_THAT(std::string(to_text(opsig::detail::stage(def).view()).view()), EndsWith("where (M < 2) == (N < 2)"));
  CHECK_THAT(mistake(opsig::op("t.op").input("x", "f32[N]").where("1 < N + 1 < 3")), ContainsSubstring("expected &&"));
}

TEST_CASE("what would never be checked, or never hold, is refused") {
  const auto op = [] { return opsig::op("t.op").attr("n", 1).attr("Pads", {1}); };
  for (const char* range : {"f32[n]", "f32[2*3]", "seq<f32[*Pads]>", "!vec<n + 1>"})
    CHECK_THAT(mistake(op().type_var("V", range)), ContainsSubstring("takes only plain numbers"));
  CHECK(opsig::detail::stage(op().type_var("V", "f32[2, ?, *] | !vec<4>")).size != 0);
  CHECK_THAT(mistake(op().input("x", "f32[Pads]")), ContainsSubstring("'Pads' is of kind list<int>"));
  CHECK_THAT(mistake(op().required_attr<int>("k", between(5, 1))), ContainsSubstring("'in [5, 1]' means nothing"));
}

TEST_CASE("bounds keep their values whatever their C++ types") {
  OPSIG_CHECK_BOTH(to_text(between(-1, 5U).value, between(0, 0.5F).value) == "[-1, 5][0.0, 0.5]");
  OPSIG_CHECK_BOTH(at_most(UINT64_MAX).value == at_most(INT64_MAX).value);
  OPSIG_CHECK_BOTH(length(1, UINT64_MAX).value == length(1, INT64_MAX).value);
}

TEST_CASE("a clause of the wrong form is a sentence, not a list of overloads") {
  const auto op = [] { return opsig::op("t.op"); };
  CHECK_THAT(mistake(op().type_var("T", f16, f32)), ContainsSubstring("join a set with |"));
  CHECK_THAT(mistake(op().attr<int>("axis")), ContainsSubstring("'axis': .attr needs a default"));
  CHECK_THAT(mistake(op().attr<int>("axis", at_least(0))), ContainsSubstring("'axis': .attr needs a default"));
  CHECK_THAT(mistake(op().required_attr("axis")), ContainsSubstring("its kind is not known"));
  CHECK_THAT(mistake(op().optional_attr("axis", at_least(0))), ContainsSubstring("its kind is not known"));
  CHECK_THAT(mistake(op().verify([](opsig::rule_context&) { return true; })), ContainsSubstring("call.fail"));
  CHECK_THAT(mistake(op().infer([](opsig::rule_context&) { return opsig::shape(); })),
             ContainsSubstring("call.set_shape"));
}

TEST_CASE("a clause that is too long is named") {
  const std::string nearly_all(65'480, 'x');
  const auto op = [] { return opsig::op("t.op_with_a_long_name", {}).input("x", "f32[N]").where("N > 1"); };
  CHECK_THAT(mistake(op().doc(nearly_all)), ContainsSubstring("in .doc: its names, docs and defaults take more than"));
  CHECK_THAT(mistake(op().note("key", nearly_all)), ContainsSubstring("in .note: its names"));
  CHECK_THAT(mistake(op().deprecated_in(2, nearly_all)), ContainsSubstring("in .deprecated_in: its names"));
  CHECK_THAT(mistake(op().removed_in(2, nearly_all)), ContainsSubstring("in .removed_in: its names"));
}

TEST_CASE("a definition made at run time owns the name of its file") {
  std::string file = "ops.py";
  const opsig::op_def def = opsig::op("t..op", {file, 3});
  file.assign(file.size(), 'x');
  CHECK(to_text(opsig::detail::mistake_in(def).where()) == "ops.py:3");
}
