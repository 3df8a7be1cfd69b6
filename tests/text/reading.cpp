// What programs mean: calls, scopes and functions.
#include <fstream>
#include <sstream>

#include "support.hpp"
#include "support/test.hpp"

namespace {
using namespace opsig::literals;
using opsig::statement;
using opsig::statement_kind;

std::string sample() {
  std::ostringstream bytes;
  bytes << std::ifstream(SAMPLE_PATH, std::ios::binary).rdbuf();
  return bytes.str();
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
  return text;
}

void collect(const opsig::program& program, opsig::block_id block, statement_kind kind, std::vector<statement>& found) {
  for (const statement& next : program.statements(block)) {
    if (next.kind == kind) found.push_back(next);
    for (const opsig::block_id inner : next.regions) collect(program, inner, kind, found);
  }
}
std::vector<statement> all_of(const opsig::program& program, statement_kind kind) {
  std::vector<statement> found;
  collect(program, {}, kind, found);
  return found;
}

// The op of the last call, or the line on which what it calls is defined.
std::string last_callee(const std::string& source, const opsig::parse_options& options = {}) {
  const opsig::parsed_program parsed = read_text(source, options);
  if (!parsed) return str(parsed.report);
  const statement last = all_of(parsed.program, statement_kind::call).back();
  if (last.callee) return "line " + std::to_string(parsed.program.where(last.callee).line);
  return std::string(last.name) + '@' + std::to_string(last.version);
}

const std::string x = "extern x: f32[2, 2]\n";

}  // namespace

TEST_CASE("the sample reads, and each call has its own place") {
  const opsig::parsed_program parsed = read_text(sample(), {.file = "sample.ops"});
  REQUIRE(str(parsed.report).empty());
  std::string calls;
  for (const statement& call : all_of(parsed.program, statement_kind::call))
    calls += str(call.where) + ' ' + std::string(call.callee ? parsed.program.name_of(call.callee) : call.name) + '\n';
  CHECK(calls ==
        "sample.ops:7:12 nn.matmul\nsample.ops:7:7 nn.act.relu\nsample.ops:8:3 log\n"
        "sample.ops:13:7 nn.conv2d\nsample.ops:14:29 core.cast\n");
  CHECK(parsed.report.call_count() == 5);
  CHECK(type_in(sample(), "y") == "f16[N, 64, 112, 112]");
  CHECK(round_trip_fault(parsed.program).empty());
}

TEST_CASE("a file reads the same however it was saved") {
  const std::string clean = sample();
  const std::string saved = GENERATE_REF(
      replaced(clean, "\n", "\r\n"), replaced(clean, "\n", "\r"), "\xef\xbb\xbf" + clean, replaced(clean, "  ", "\t"),
      clean.substr(0, clean.size() - 1), replaced(clean, "\n", " \t\n"), replaced(clean, "\n\n", "\n\n\n\n"),
      replaced(replaced(replaced(clean, "w)", "w,)"), "])", "],)"), "3)", "3, )"), "opsig 1\n" + clean,
      replaced(clean, ", w", ",\nw"), replaced(clean, " {", "\n{"), replaced(clean, "# ", "# größe 大小 "));
  const opsig::parsed_program parsed = read_text(saved);
  CHECK(str(parsed.report).empty());
  CHECK(parsed.program == read_text(clean).program);
}

TEST_CASE("line ends and a BOM change neither the text nor the places") {
  for (const std::string ending : {"\r\n", "\r"}) {
    CHECK(formatted("\xef\xbb\xbf" + replaced(sample(), "\n", ending)) == formatted(sample()));
    CHECK(errors_in("\xef\xbb\xbf" + replaced("f()\n\n\tg()\n", "\n", ending)) == "1:1 unknown_op, 3:2 unknown_op");
  }
}

TEST_CASE("operands and results may be skipped, several or grouped") {
  const std::string scalar = x + "extern s: f32[]\n";
  CHECK(type_in(scalar + "y = nn.clip(x, none, s)", "y") == "f32[2, 2]");
  CHECK(type_in(x + "y, none, n = nn.norm(x)", "n") == "i64[]");
  CHECK(type_in(x + "_, m = nn.norm(x)", "m") == "f32[]");
  CHECK(type_in(x + "[a, b], [c] = core.zip([x], [x, x])", "b") == "f32[]");
  CHECK(type_in(x + "a, [b, c] = core.zip(x, [x, x])", "b") == "i64[]");
  CHECK(errors_in(x + "core.zip(x, x)") == "2:1 operand_count");
  CHECK(errors_in(x + "y = nn.act.relu(none)") == "2:5 operand_count");
  CHECK(errors_in(x + "a, b = nn.act.relu(x)") == "2:8 result_count");
  CHECK(formatted(x + "nn.norm(x)") == x + "_, _, _ = nn.norm(x)\n");
}

TEST_CASE("a written type is refined, and in a raw call kept") {
  CHECK(type_in(x + "y: f32[?, 2] = nn.act.relu(x)", "y") == "f32[2, 2]");
  CHECK(type_in(x + "y: f32[?, 2] = raw \"nn.act.relu\"(x)", "y") == "f32[?, 2]");
  CHECK(type_in(x + "y = raw \"nn.act.relu\"(x)", "y") == "f32[2, 2]");
  CHECK(errors_in(x + "y: f32[3, 2] = nn.act.relu(x)") == "2:16 type_mismatch");
  CHECK(errors_in(x + "y: f32[3, 2] = raw \"nn.act.relu\"(x)") == "2:16 type_mismatch");
  CHECK(errors_in("y = core.load()") == "1:5 missing_result_type");
}

TEST_CASE("a constant has the type of its value") {
  CHECK(type_in("c = const([2, -1])", "c") == "i64[2]{2, -1}");
  CHECK(type_in("c = const(true)", "c") == "bool[]{1}");
  CHECK(type_in("c: f32[] = const(2)", "c") == "f32[]{2.0}");
  CHECK(type_in("c: u8[?] = const([0, 255])", "c") == "u8[2]{0, 255}");
  CHECK(type_in(R"(c = const(tensor(u8[1, 2], b"\x00\xff")))", "c") == "u8[1, 2]");
  CHECK(type_in(R"(c = const(["größe", ""]))", "c") == "string[2]");
  CHECK(errors_in("c: u8[] = const(256)") == "1:11 type_mismatch");
  CHECK(errors_in("c: i8[] = const(-129)") == "1:11 type_mismatch");
  CHECK(errors_in("c: i32[] = const(0.5)") == "1:12 type_mismatch");
  CHECK(errors_in("c: i64[3] = const([1])") == "1:13 type_mismatch");
}

TEST_CASE("regions reach the op's rule, in the fields that their labels name") {
  const std::string c = x + "extern c: bool[]\n";
  CHECK(type_in(c + "y = ctl.if(c) then { return x } else { return x }", "y") == "f32[2, 2]");
  CHECK(type_in(c + "y = ctl.if(c)\nthen {\n return x\n}\nelse(i: i64[]) {\n}", "y") == "f32[2, 2]");
  CHECK(type_in(c + "y = nn.is_nan(ctl.if(c) { return x })", "y") == "bool[2, 2]");
  const opsig::parsed_program skipping = read_text("ctl.try() cases {} cases {}");
  const opsig::array_view<std::uint32_t> groups = skipping.program.statements()[0].region_groups;
  CHECK(std::vector(groups.begin(), groups.end()) == std::vector<std::uint32_t>{0, 2});
  CHECK(errors_in("ctl.try() cases {} before {}") == "1:20 region_count");
  CHECK_THAT(formatted("ctl.try() case {}"), ContainsSubstring("did you mean 'cases'?"));
  CHECK(errors_in(c + "y = ctl.if(c) { z = nn.act.relu(x); return z }\nw = nn.act.relu(z)") == "4:17 unknown_name");
}

TEST_CASE("versions are written on a call or pinned by a use") {
  CHECK(last_callee(x + "y = quant.trunc(x)") == "quant.trunc@4");
  CHECK(last_callee(x + "y = quant.trunc@3(x)") == "quant.trunc@1");
  CHECK(last_callee(x + "use quant@3\ny = trunc(x)") == "quant.trunc@1");
  CHECK(last_callee(x + "use quant@3\ny = quant.trunc(x)") == "quant.trunc@1");
  CHECK(last_callee(x + "use quant@3\ny = trunc@9(x)") == "quant.trunc@4");
  CHECK(last_callee(x + "use quant@3\ny = raw \"quant.trunc\"(x)") == "quant.trunc@4");
  CHECK(errors_in(x + "use quant\ny = trunc@-1(x)") == "3:5 unknown_version");
}

TEST_CASE("a use lasts to the end of its block, and the innermost wins") {
  CHECK(last_callee(x + "use nn.act\nfunc f() { use quant; relu(x) }") == "quant.relu@1");
  CHECK(last_callee(x + "use nn.act\nfunc f() { use quant; relu(x) }\nrelu(x)") == "nn.act.relu@1");
  CHECK(last_callee(x + "use nn\nact.relu(x)") == "nn.act.relu@1");
  CHECK(last_callee(x + "use quant\nuse legacy\nrelu(x)") == "quant.relu@1");
  CHECK(errors_in(x + "func f() { use quant; relu(x) }\nrelu(x)") == "3:1 unknown_op");
  CHECK_THAT(formatted(x + "use nn.act\nuse quant\nrelu(x)"),
             ContainsSubstring("'relu' could be 'nn.act.relu' or 'quant.relu'"));
}

TEST_CASE("every kind of name in scope comes before an op") {
  const std::string use = "use nn.act; " + x;
  CHECK(last_callee(use + "extern relu\nrelu(x)") == "line 2");
  CHECK(last_callee(use + "extern relu(?) -> ()\nrelu(x)") == "line 2");
  CHECK(last_callee(use + "func relu(a) {}\nrelu(x)") == "line 2");
  CHECK(last_callee(use + "func f(relu) {\nrelu(x) }") == "line 2");
  CHECK(last_callee(use + "relu: !closure = core.load()\nrelu(x)") == "line 2");
  CHECK(last_callee(use + "func f(relu) {}\nrelu(x)") == "nn.act.relu@1");
  CHECK_THAT(formatted(use + "relu = relu(x)\nrelu(x)"),
             ContainsSubstring("this name hides an op, which is written raw \"nn.act.relu\""));
}

TEST_CASE("a host binding is never taken for an op, even an opaque one") {
  const opsig::type result[] = {"i8[7]"_t};
  const opsig::declaration host[] = {{.name = "nn.matmul"}, {.name = "relu", .has_signature = true, .results = result}};
  const opsig::parse_options options{.host = host};
  CHECK(last_callee(x + "a, b = nn.matmul(x, any = 1)", options) == "line 0");
  CHECK(type_in(x + "y = nn.matmul(x, x)", "y", options) == "?");
  CHECK(type_in("use nn.act\ny = relu()", "y", options) == "i8[7]");
  CHECK(last_callee("extern relu\nrelu()", options) == "line 1");
  CHECK(last_callee(x + "y = raw \"nn.matmul\"(x, x)", options) == "nn.matmul@1");
  CHECK(errors_in(x + "y = nn.matmul@1(x, x)", options) == "2:5 syntax");
}

TEST_CASE("a recursive reference means the function being defined") {
  const std::string outer = "func f() -> (i8[]) { return f() }\nfunc g() {\n";
  CHECK(last_callee(outer + "func f() -> (f32[]) {\nreturn f() } }") == "line 3");
  CHECK(last_callee(outer + "func f() {\nreturn f^1() } }") == "line 1");
  CHECK(last_callee("use nn.act\nfunc relu(x: f32[]) { return relu(x) }") == "line 2");
}

TEST_CASE("a nested function captures what it uses, and so does each function around it") {
  const opsig::parsed_program parsed = read_text(R"(
    func outer(a: f32[2, 2], b: f32[2, 2], unused: f32[]) {
      func middle(b: f32[2, 2]) {
        func inner() { middle(b); inner(); return nn.matmul(a, a) }
      }
    })");
  REQUIRE(parsed);
  std::string all;
  for (const statement& function : all_of(parsed.program, statement_kind::function)) {
    all += '|';
    for (const opsig::value_id v : parsed.program.captures(function.regions[0]))
      all += str(parsed.program.name_of(v)) + ':' + std::to_string(parsed.program.where(v).line) + ' ';
  }
  CHECK(all == "||a:2 |a:2 middle:3 b:3 ");
}

TEST_CASE("what a temporary program or report gives outlives it") {
  const std::string source = "extern x: f32[2]\ny = nn.act.relu(x)";
  std::string names;
  for (const statement& next : read_text(source).program.statements()) names += next.name;
  CHECK(names == "nn.act.relu");
  const opsig::type& first = read_text(source).program.type_of({0});
  CHECK(first == "f32[2]"_t);
  const opsig::registry_view& ops = read_text(source).program.ops();
  CHECK(ops.size() == test_ops().size());
  const opsig::source_error& error = read_text("y = (").report[0];
  CHECK(error.source_line() == "y = (");

  // Freed memory often still reads well, so the types are held too.
  STATIC_REQUIRE(std::is_same_v<decltype(read_text("").program.type_of({})), opsig::type>);
  STATIC_REQUIRE(std::is_same_v<decltype(read_text("").program.ops()), opsig::registry_view>);
  STATIC_REQUIRE(std::is_same_v<decltype(read_text("").report[0]), opsig::source_error>);
}

TEST_CASE("taking the statements of a temporary program takes nothing from it") {
  opsig::parsed_program parsed = read_text("extern x");
  const opsig::program::statement_range statements = static_cast<opsig::program&&>(parsed.program).statements();
  CHECK(parsed.program.name_of(statements[0].results[0]) == "x");
  parsed = read_text("");
  CHECK(statements.size() == 1);
}

TEST_CASE("an enum is written as the name of its enumerator, and flags as a list of names") {
  const auto call_with = [](const char* attrs) { return str("extern x: f32[2, 3]\ny = own.channels(x", attrs, ")\n"); };
  const std::string source = call_with(R"(, format = "nhwc", math = ["no_inf"])");
  CHECK(formatted(source) == source);
  CHECK(type_in(source, "y") == "f32[3, 1]");
  CHECK(type_in(call_with(""), "y") == "f32[2, 0]");
  CHECK_THAT(formatted(call_with(R"(, format = "nhcw")")), ContainsSubstring(R"(expected one of ["nchw", "nhwc"])"));
}

TEST_CASE("the parameters of a type may be floats and lists") {
  CHECK(formatted("extern x:!quant<acme.q4,5e-1,[N+N,-1],[],-inf>") ==
        "extern x: !quant<acme.q4, 0.5, [2*N, -1], [], -inf>\n");
}
