// What a call of a function binds, and what it must meet.
#include "random_values.hpp"
#include "support.hpp"
#include "support/test.hpp"

namespace {

const std::string dense = "extern w: f32[64, 10]\nfunc dense(x: f32[B, K]) {\n  return nn.matmul(x, w)\n}\n";

// The errors of a program, which must also survive printing.
std::string errors_of(const std::string& source) {
  CHECK(round_trip_fault(read_text(source).program).empty());
  return errors_in(source);
}

// A body of random calls over `a` and `b`, which may call the function `inner` of the same two.
std::string random_body(random_values& random, const std::string& inner) {
  std::vector<std::string> names{"a", "b", "const(f32[2, 3])", "const(f32[3, 3])"};
  std::string body;
  for (size_t i = 1 + random.below(3); i > 0; --i) {
    const std::string left = names[random.below(names.size())];
    const std::string right = names[random.below(names.size())];
    const std::string callee = random.one_in(2) ? inner : "nn.matmul";
    names.push_back("v" + str(i));
    body += str(names.back(), " = ", callee, "(", left, ", ", right, ")\n");
  }
  return body + "return v1\n";
}

}  // namespace

TEST_CASE("a call binds a function's symbols") {
  const std::string f = "extern f(f32[N, M], f32[M]) -> (f32[2*N + 1, min(M, 4) / 2], seq<f32[Free]>, i64[1]{N})\n";
  const std::string call = f + "func g(a: f32[M, 8], b: f32[?]) { p, q, r = f(a, b) }";
  CHECK(type_in(call, "p") == "f32[2*M + 1, 2]");
  CHECK(type_in(call, "q") == "seq<f32[?]>");
  CHECK(type_in(call, "r") == "i64[1]{M}");
  CHECK_THAT(formatted(f + "func g(a: f32[2, 8], b: f32[9]) { f(a, b) }"),
             ContainsSubstring("expected f32[M], found f32[9]; this is operand 2, which must be f32[8] in this call"));
  CHECK(errors_in(f + "f()") == "2:1 operand_count");
  CHECK(errors_in("extern f()\nf(k = 1)") == "2:1 unknown_attribute");
  CHECK(errors_in("extern f(f32[N]) -> (f32[N - 5])\ny = f(const(f32[2]))") == "2:5 negative_dimension");
  CHECK(type_in("func f(a: f32[N]) { return nn.is_nan(a) }\ny = f(const(f32[3]))", "y") == "bool[3]");
}

TEST_CASE("a call binds the symbols in a list of integers") {
  const std::string f = "extern f(!strided<0.5, [P, Q]>, f32[Q]) -> (!strided<0.5, [Q, -2*P, Free]>)\n";
  const auto call_with = [&](const char* operand) {
    return str(f, "extern x: ", operand, "\ny = f(x, const(f32[3]))");
  };
  CHECK(type_in(call_with("!strided<0.5, [K, 3]>"), "y") == "!strided<0.5, [3, -2*K, ?]>");
  CHECK(type_in(call_with("!strided<0.5, [4, ?]>"), "y") == "!strided<0.5, [3, -8, ?]>");
  CHECK(errors_of(call_with("!strided<0.5, [4, 5]>")) == "3:5 type_mismatch");
  CHECK(errors_of(call_with("!strided<0.5, [3]>")) == "3:5 type_mismatch");
  CHECK(errors_of(call_with("!strided<0.25, [4, 3]>")) == "3:5 type_mismatch");
  CHECK(type_in("extern w: !t<[N]>\nextern f() -> (f32[N])\ny = f()", "y") == "f32[N]");
}

TEST_CASE("a symbol of the scope around a function stays that symbol") {
  CHECK(type_in("func f(x: f32[N], z: f32[K]) { func g(a: f32[N]) { return x }; y = g(z) }", "y") == "f32[N]");
  CHECK(type_in("func f(x: f32[N]) {}\nfunc g(a: f32[N]) { return a }\nextern z: f32[K]\ny = g(z)", "y") == "f32[K]");
}

TEST_CASE("a return must give what its function declares") {
  CHECK(errors_in("func f(a: f32[2]) -> (f32[3]) {\n  return a\n}") == "2:3 type_mismatch");
  CHECK(errors_in("func f(a: f32[2]) -> (f32[2]) {\n}") == "2:1 result_count");
  CHECK(errors_in("func f(a: f32[2]) -> f32[*] { return (a,) }").empty());
  CHECK(errors_in("return") == "1:1 syntax");
  CHECK(errors_in("func f(a) { return a; f(a) }") == "1:23 syntax");
}

TEST_CASE("a call must meet what the body of its function assumed") {
  CHECK(formatted(dense + "y = dense(const(f32[2, 3]))") ==
        "5:5: error: dense: expected K == 64, found 3 == 64; the function requires this at line 3, column 10 "
        "[dimension_mismatch]\ny = dense(const(f32[2, 3]))\n    ^\n");
  CHECK(type_in(dense + "y = dense(const(f32[2, 64]))", "y") == "f32[2, 10]");
  CHECK(type_in(dense + "y = dense(const(f32[2, ?]))", "y") == "f32[2, 10]");
  CHECK(type_in(dense + "y = dense(const(f32[2, L]))", "y") == "f32[2, 10]");
  CHECK(errors_of(dense + "y = dense(const(f32[2, 2*L + 1]))") == "5:5 dimension_mismatch");
  CHECK(errors_of(dense + "y: f32[2, 10] = dense(const(f32[2, 3]))") == "5:17 dimension_mismatch");
  CHECK(errors_of(dense + "raw dense(const(f32[2, 3]))") == "5:1 result_count");
}

TEST_CASE("a call must meet what the declared results require") {
  const std::string twice = "func twice(x: f32[N]) -> (f32[2*N]) { return x }\n";
  const opsig::parsed_program parsed = read_text(twice + "y = twice(const(f32[4]))");
  CHECK(parsed.report.error().message() ==
        "twice: expected 2*N == N, found 8 == 4; the function requires this at line 1, column 39");
  CHECK(parsed.program.type_of(parsed.program.statements()[2].results[0]).is_unknown());
  CHECK(type_in(twice + "y = twice(const(f32[0]))", "y") == "f32[0]");

  const std::string flip = "func flip(x: f32[R, C]) -> (f32[C, R]) { return x }\n";
  CHECK(errors_of(flip + "y: f32[3, 2] = flip(const(f32[2, 3]))") == "2:16 dimension_mismatch");
  CHECK(type_in(flip + "y = flip(const(f32[3, 3]))", "y") == "f32[3, 3]");
}

TEST_CASE("every kind of statement adds to what its function requires") {
  const std::string statement =
      GENERATE("y: f32[4] = nn.act.relu(x)", "y: f32[4] = raw \"nn.act.relu\"(x)", "k: i64[N] = const([1, 2, 3, 4])",
               "four(x)", "same(x, const(f32[4]))", "y: f32[4] = id(x)", "y = shorten(x)",
               "func g(a: f32[N]) {}; g(const(f32[4]))", "func g() { four(x) }; g()");
  INFO(statement);
  const std::string externs =
      "extern four(f32[4]); extern same(f32[M], f32[M]); extern id(f32[M]) -> f32[M]; "
      "extern shorten(f32[M]) -> seq<f32[M - 4]>\n";
  const std::string source = externs + "func f(x: f32[N]) { " + statement + " }\n";
  CHECK(errors_in(source + "f(const(f32[4]))").empty());
  CHECK_THAT(errors_of(source + "f(const(f32[3]))"), StartsWith("3:1 "));
}

TEST_CASE("a requirement is handed on through calls, with the place that it came from") {
  const std::string outer = dense + "func outer(x: f32[8, 2*M]) {\n  y = dense(x)\n}\n";
  CHECK(errors_of(outer + "outer(const(f32[8, 64]))").empty());
  const std::string halves = dense + "extern pair(f32[M]) -> f32[1, 2*M]\nfunc f(x: f32[N]) { dense(pair(x)) }\n";
  CHECK(errors_of(halves + "f(const(f32[32]))").empty());
  CHECK_THAT(formatted(halves + "f(const(f32[64]))"),
             ContainsSubstring("f: expected 2*N == 64, found 128 == 64; the function requires this at line 6, column "
                               "21, for the sake of line 3, column 10"));
}

TEST_CASE("what may not run is not required") {
  const std::string head = dense + "func f(c: bool[], x: f32[2, N]) {\n";
  const std::string call = "}\nf(const(true), const(f32[2, 3]))";
  CHECK(errors_of(head + "ctl.try() { dense(x) }" + call).empty());
  CHECK(errors_of(head + "func unused() { dense(x) }" + call).empty());
  CHECK(errors_of(head + "func g() { dense(x) }; ctl.try() { g() }" + call).empty());
  CHECK(errors_of(head + "dense(ctl.if(c) then { return x })" + call) == "7:1 dimension_mismatch");
  CHECK(errors_of(head + "ctl.try() { dense(const(f32[2, 3])) }" + call) == "6:13 dimension_mismatch");
  // A symbol that no parameter binds may differ from call to call.
  CHECK(errors_of(head + "own: f32[2, Own] = core.load(); dense(own)" + call).empty());
}

TEST_CASE("a recursive call must meet all that its function requires") {
  const auto recursing = [](const std::string& statements) {
    return errors_of(dense + "func f(x: f32[2, N]) {\n" + statements + "\ndense(x)\n}");
  };
  CHECK(recursing("ctl.try() { f(x); f(const(f32[2, 64])) }").empty());
  CHECK(recursing("ctl.try() { f(const(f32[2, 3])) }") == "6:13 dimension_mismatch");
  const std::string helpers = "func g(a: f32[2, M]) { f(a) }; func h(a: f32[2, L]) { g(a) }\n";
  CHECK(recursing(helpers + "ctl.try() { h(const(f32[2, 64])) }").empty());
  CHECK(recursing(helpers + "ctl.try() { h(const(f32[2, 3])) }") == "7:13 dimension_mismatch");
  CHECK(recursing("func g(a: f32[2, M]) { ctl.try() { f(a) } }; g(const(f32[2, 3]))").empty());
}

TEST_CASE("a call is valid exactly if the body is, with the call's sizes written in") {
  size_t valid = 0;
  constexpr size_t rounds = 300;
  for (size_t seed = 0; seed < rounds; ++seed) {
    random_values random(seed);
    const std::string inner = "func inner(a: f32[A, B], b: f32[C, D]) {\n" + random_body(random, "nn.matmul") + "}\n";
    const std::string body = random_body(random, "inner");
    const auto random_type = [&] { return str("f32[", 2 + random.below(2), ", ", 2 + random.below(2), "]"); };
    const std::string a = random_type();
    const std::string b = random_type();
    const std::string call = str("}\ny = outer(const(", a, "), const(", b, "))");
    const std::string generic = inner + "func outer(a: f32[D, C], b: f32[B, A]) {\n" + body + call;
    const std::string written_in = str(inner, "func outer(a: ", a, ", b: ", b, ") {\n", body, call);
    INFO(generic);
    const bool is_valid = errors_in(written_in).empty();
    REQUIRE(errors_of(generic).empty() == is_valid);
    if (!is_valid) continue;
    REQUIRE(type_in(generic, "y") == type_in(written_in, "y"));
    ++valid;
  }
  CHECK(valid > rounds / 20);
  CHECK(valid < rounds / 2);
}

TEST_CASE("a requirement that repeats is checked once") {
  std::string source = "extern four(f32[4])\nfunc f0(x: f32[N]) { four(x) }\n";
  for (int i = 0; i < 60; ++i) source += str("func f", i + 1, "(x: f32[N]) { f", i, "(x); f", i, "(x) }\n");
  CHECK(errors_of(source + "f60(const(f32[3]))") == "63:1 dimension_mismatch");
}

TEST_CASE("reading stops at the limit on checks of requirements") {
  constexpr size_t requirements = 1000;
  std::string source = "extern drop(f32[N], f32[M]) -> f32[N - M]\nfunc f(x: f32[K]) {\n";
  for (size_t i = 1; i <= requirements; ++i) source += str("drop(x, const(f32[", i, "]))\n");
  source += "}\nextern empty: f32[0]\n";
  // A call counts for all requirements even if it fails at the first, which keeps this test quick.
  for (size_t i = 0; i < 2000; ++i) source += "f(empty)\n";
  const opsig::program_report report = read_text(source).report;
  REQUIRE(report.size() == (opsig::limits::requirement_checks + 4 * source.size()) / requirements + 1);
  CHECK(report[0].code() == opsig::errc::condition_failed);
  CHECK(report[report.size() - 1].code() == opsig::errc::limit);
  CHECK(!report.is_complete());
}
