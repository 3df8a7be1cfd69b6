// What holds across a whole program: contradictions as it is read, and infer_program.
#include <opsig/text/infer_program.hpp>

#include "support.hpp"
#include "support/test.hpp"

namespace {

constexpr std::string_view weights = "extern wide: f32[64, 10]\nextern narrow: f32[32, 10]\n";

struct whole {
  explicit whole(std::string_view source, opsig::facts known = {})
      : parsed(read_text(str(weights, source))), inferred(opsig::infer_program(parsed.program, known)) {
    REQUIRE(str(parsed.report).empty());
  }
  [[nodiscard]] std::string type_of(std::string_view name) const {
    for (const opsig::value_id next : parsed.program.values())
      if (parsed.program.name_of(next) == name) return str(inferred.types[next.index]);
    return "no such value";
  }
  [[nodiscard]] std::string outcome() const {
    std::string lines;
    for (const opsig::diagnostic& error : inferred.errors) lines += str(error.note(), '\n');
    for (const opsig::requirement& next : inferred.requirements) lines += str(next, '\n');
    return lines;
  }

  opsig::parsed_program parsed;
  opsig::inferred_program inferred;
};

std::string errors_after_weights(std::string_view source) { return errors_in(str(weights, source)); }

}  // namespace

TEST_CASE("two calls that contradict each other are an error that names both") {
  const auto parsed =
      read_text(str(weights, "func f(x: f32[B, K]) {\n  a = nn.matmul(x, wide)\n  b = nn.matmul(x, narrow)\n}"));
  REQUIRE(parsed.report.size() == 1);
  CHECK(parsed.report[0].where().line == 5);
  CHECK(parsed.report[0].message() == "nn.matmul: it needs K == 32, but nn.matmul at line 4, column 7 needs K == 64");
  CHECK(round_trip_fault(parsed.program).empty());
}

TEST_CASE("a call of a function and a return take part in contradictions") {
  CHECK_THAT(errors_after_weights(R"(func f(x: f32[2, L]) { nn.matmul(x, wide) }
    extern y: f32[2, K]
    f(y)
    nn.matmul(y, narrow))"),
             StartsWith("6:5 dimension_mismatch"));
  CHECK_THAT(errors_after_weights("func f(x: f32[2, K]) -> (f32[2, 3]) {\nnn.matmul(x, wide)\nreturn x\n}"),
             StartsWith("5:1 dimension_mismatch"));
}

TEST_CASE("what a region or a function assumes stays inside it") {
  CHECK(errors_after_weights(R"(extern x: f32[2, K]
    ctl.try() { nn.matmul(x, wide) } { nn.matmul(x, narrow) }
    func unused() { nn.matmul(x, wide) }
    nn.matmul(x, narrow)
    func also_unused() { nn.matmul(x, wide) })")
            .empty());
  CHECK_THAT(errors_after_weights("extern x: f32[2, K]\nnn.matmul(x, wide)\nctl.try() { nn.matmul(x, narrow) }"),
             StartsWith("5:13 dimension_mismatch"));
}

TEST_CASE("a program requires what its entry function and the functions that it calls do") {
  const whole program(R"(
    func unused(x: f32[2, K]) { nn.matmul(x, narrow) }
    func dense(x: f32[2, L]) { return nn.matmul(x, wide) }
    func main(x: f32[2, K], z: f32[N]) -> (f32[3]) {
      y = dense(x)
      r = nn.act.relu(x)
      return z
    })");
  CHECK(program.outcome() ==
        "K == 64, needed by the nn.matmul at 5:39, called by node 'y'\nN == 3, needed by node 'main'\n");
  CHECK(program.type_of("r") == "f32[2, 64]");
}

TEST_CASE("an extern requires its parameters' sizes") {
  const whole program("extern take(f32[8, N]) -> (f32[2*N])\nextern x: f32[K, M]\ny = take(x)");
  CHECK(program.outcome() == "K == 8, needed by node 'y'\n");
  CHECK(program.type_of("y") == "f32[2*M]");
}

TEST_CASE("a function that the file calls is no entry") {
  CHECK(whole("func main(x: f32[2, K]) { nn.matmul(x, wide) }\nmain(const(f32[2, 64]))").outcome().empty());
}

TEST_CASE("stated facts reach a program's values, and can contradict it") {
  opsig::facts known;
  REQUIRE(known.assume("B == 2 && K > 64", "the user"));
  CHECK(whole("func f(x: f32[B]) { y = nn.act.relu(x) }", known).type_of("y") == "f32[2]");
  CHECK(whole("func f(x: f32[B, K]) { y = nn.matmul(x, wide) }", known).outcome() ==
        "node 'y': nn.matmul: it needs K == 64, but the user says K >= 65\n");
}

TEST_CASE("a declared type is kept, and an unknown size equals itself") {
  const whole program("extern x: f32[?, ?]\na: f32[5, ?] = nn.act.relu(x)\nb = nn.act.relu(a)");
  CHECK(program.type_of("b") == "f32[5, _u2]");
  CHECK(program.type_of("x") == "f32[_u1, _u2]");
}

TEST_CASE("the result of a raw call is not refined") {
  const whole program("extern x: f32[2, K]\na: f32[*] = raw \"nn.matmul\"(x, wide)\nb = nn.act.relu(a)");
  CHECK(program.type_of("a") == "f32[*]");
  CHECK(program.type_of("b") == "f32[*]");
  CHECK(program.outcome() == "K == 64, needed by node 'a'\n");
}

TEST_CASE("a symbol of a region's parameter is that region's own") {
  const whole program(R"(extern c: bool[]
    y = ctl.if(c) then(a: f32[M]) { r = nn.act.relu(a); return r })");
  CHECK(program.outcome().empty());
  CHECK(program.type_of("r") == "f32[M]");
}
