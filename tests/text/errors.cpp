// How mistakes are reported, and what is refused.
#include "support.hpp"
#include "support/test.hpp"

namespace {
using namespace std::string_literals;

std::string times(size_t count, std::string_view piece) {
  std::string all;
  for (size_t i = 0; i < count; ++i) all += piece;
  return all;
}

}  // namespace

TEST_CASE("an error reads like a compiler's") {
  CHECK(formatted("use nn.act\nfunc f(input: f32[2]) {\n\ty = rleu(inptu)\n}\n", {.file = "a.ops"}) ==
        "a.ops:3:6: error: unknown op 'rleu'; did you mean 'relu'? [unknown_op]\n"
        "\ty = rleu(inptu)\n"
        "\t    ^\n"
        "a.ops:3:11: error: unknown name 'inptu'; did you mean 'input'? [unknown_name]\n"
        "\ty = rleu(inptu)\n"
        "\t         ^\n");
}

TEST_CASE("columns count characters, and the caret counts cells") {
  const opsig::parsed_program parsed = read_text("%\"ö大\" = f()");
  CHECK(parsed.report[0].where().column == 9);
  CHECK(parsed.report[0].caret_line() == "         ^");
}

TEST_CASE("the line shown is short and has no controls") {
  const opsig::parsed_program parsed = read_text(times(1000, " ") + "f() #\x1b[2J\xff" + times(1000, "a"));
  const std::string line(parsed.report[0].source_line());
  CHECK(line == "..." + times(100, " ") + "f() #?[2J?" + times(90, "a") + "...");
  CHECK(parsed.report[0].caret_line().size() == 104);
}

TEST_CASE("an error names its cause") {
  const auto [source, cause] = GENERATE(table<std::string, std::string>({
      {"y = nn.matmull(x, x)", "did you mean 'nn.matmul'?"},
      {"func dense() {}\ndnese()", "did you mean 'dense'?"},
      {"use nn.ac", "there is no namespace 'nn.ac'; did you mean 'nn.act'?"},
      {"use nn.matmul", "that is an op, so use 'nn'"},
      {"y = nn.conv2d(x, x, strid = 2)", "did you mean 'stride'?"},
      {"y = nn.conv2d(x, x, bias = x)", "'x' is a value, and only attributes are named"},
      {"y = nn.conv2d(x, pad = 1, x)", "operands come before attributes"},
      {"y = nn.act.relu(2.0)", "write const(...) for a value"},
      {"y = nn.clip(x, _, x)", "a skipped operand is written none"},
      {"y = nn.act.relu(nn.matmul)", "can be called, but is no value"},
      {"y = %nn.matmul(x, x)", "unknown name 'nn.matmul'"},
      {"y = %0()", "unknown name '%0'"},
      {"y = x^1()", "it is not defined 2 times here"},
      {"core.zip(x, x)", "write each group in brackets: [a, b], [c]"},
      {"a, b = core.zip([x], [x])", "write each group in brackets: [a, b], [c]"},
      {"y = core.load()", "declare it, as in y: f32[2] = ..."},
      {"extern\xc2\xa0y", "this character is not ASCII"},
      {"// a remark", "a comment starts with #"},
      {"y = x", "a value cannot be given a second name"},
      {"y = nn.act.relu(x) + 1", "expected the end of the statement, found '+'"},
      {"y = nn.act.relu(x^1)", "it is not defined 2 times here"},
      {"x = nn.act.relu(x)", "'x' is already defined in this block, on line 1"},
      {"const = nn.act.relu(x)", "'const' is a keyword; as a name it is written %const"},
      {"extern f(a: f32[])", "only types are written here"},
      {"extern y: f32[-1]", "an unknown dimension is written ?"},
      {"func f() {", "this '{' is never closed"},
      {"y = const(\"abc)", "this string has no closing quote"},
      {"y = const([1, \"a\"])", "the items of a list are of one kind"},
  }));
  const opsig::parsed_program parsed = read_text("extern x: f32[2, 2]\n" + source);
  REQUIRE(parsed.report.size() == 1);
  CHECK_THAT(str(parsed.report.error()), ContainsSubstring(cause));
}

TEST_CASE("one run reports every independent error, in order, and none that follows from one") {
  CHECK(errors_in(R"(use nn.act
func f(x: f33[2], y: f32[2]) -> (f32[2]) {
  a = rleu(x)
  b = relu(missing)
  c = relu(x y)
  d = relu(c
  e = nn.conv2d(
    y, y,
    pad = ,
  )
  return nn.matmul(relu(a), nn.matmul(d, e))
}
extern log(f32[) -> ()
func g(x: f32[2, 3]) -> (f32[]) {
  y = nn.matmul(x, x)
  log(f(relu(y)))
  w = ctl.if(x) then {
    v = relu(x, k = 1)
    return v
  }
  return x
}
})") == "2:11 syntax, 3:7 unknown_op, 4:12 unknown_name, 5:14 syntax, 7:3 syntax, 9:11 syntax, 13:16 syntax, "
        "15:7 dimension_mismatch, 17:7 type_mismatch, 18:9 unknown_attribute, 21:3 type_mismatch, 23:1 syntax");
  CHECK(errors_in("func f() { f(; f(,) }\nd()") == "1:14 syntax, 2:1 unknown_op");
  CHECK(errors_in("func f() { f(,); b() }") == "1:14 syntax, 1:18 unknown_op");
  CHECK(errors_in("y = const(\n\n") == "1:11 syntax");
}

TEST_CASE("a report says whether anything was lost") {
  CHECK(read_text("y = nn.act.relu()").report.is_complete());
  CHECK(read_text("y = raw \"no.such\"()").report.is_complete());
  CHECK_FALSE(read_text("y = no.such()").report.is_complete());
  CHECK_FALSE(read_text("y = nn.act.relu(x)").report.is_complete());
  CHECK_FALSE(read_text("y = ").report.is_complete());
  CHECK(errors_in("raw \"no.such\"()") == "1:1 unknown_op");
  CHECK(errors_in("raw \"no.such\"()", {.allow_unknown_ops = true}).empty());
  CHECK(errors_in("no.such()", {.allow_unknown_ops = true}) == "1:1 unknown_op");
}

TEST_CASE("other encodings and versions are refused by name") {
  const auto [source, cause] = GENERATE(table<std::string, std::string>({
      {"\xff\xfeu\0s\0e\0"s, "this is UTF-16"},
      {"\xfe\xff\0u\0s\0e"s, "this is UTF-16"},
      {"u\0s\0e\0"s, "this is UTF-16"},
      {"\0u\0s\0e"s, "this is UTF-16"},
      {"\xff\xfe\0\0u\0\0\0"s, "this is UTF-32"},
      {"\0\0\xfe\xff\0\0\0u"s, "this is UTF-32"},
      {"\177ELF\2\1\1\0"s, "this is binary data"},
      {"# a newer one\nopsig 2\n?"s, "reads only version 1"},
  }));
  const opsig::parsed_program parsed = read_text(source, {.file = "a.ops"});
  REQUIRE(parsed.report.size() == 1);
  CHECK_THAT(str(parsed.report), StartsWith("a.ops:"));
  CHECK_THAT(str(parsed.report), ContainsSubstring(cause));
}

TEST_CASE("an empty file is an empty program") {
  for (const char* source : {"", "\n \t\r\n", "\xef\xbb\xbf", "opsig 1", ";"}) CHECK(formatted(source).empty());
}

TEST_CASE("nesting reads up to its limit, and past it gives one error") {
  struct nest {
    std::string before, open, inside, close, after;
  };
  const nest kind = GENERATE(nest{"extern x: f32[]\n", "nn.act.relu(", "x", ")", ""},
                             nest{"", "func f() {\n", "", "}\n", ""}, nest{"", "ctl.try() {", "", "}", ""},
                             nest{"const(", "{a = ", "1", "}", ")"}, nest{"extern x: ", "seq<", "f32[]", ">", ""});
  const auto nested = [&](size_t depth) {
    return read_text(kind.before + times(depth, kind.open) + kind.inside + times(depth, kind.close) + kind.after);
  };
  const opsig::parsed_program deepest = nested(opsig::limits::nesting);
  CHECK(str(deepest.report).empty());
  CHECK(round_trip_fault(deepest.program).empty());
  for (const size_t depth : {opsig::limits::nesting + 1, size_t{100'000}}) {
    const opsig::parsed_program parsed = nested(depth);
    REQUIRE(parsed.report.size() == 1);
    CHECK(parsed.report.error().message() == "brackets nest more than 256 deep");
  }
}

TEST_CASE("a source past the size limit is refused unread") {
  // Only the start is ever touched, so the rest costs no memory.
  const std::unique_ptr<char[]> bytes(new char[opsig::limits::source_bytes + 1]);
  std::fill_n(bytes.get(), 3, ' ');
  const opsig::parsed_program parsed = read_text({bytes.get(), opsig::limits::source_bytes + 1});
  CHECK(parsed.report.error().code() == opsig::errc::limit);
  CHECK_THAT(str(parsed.report), ContainsSubstring("at most 256 MB"));
}

TEST_CASE("uses and kept errors are limited") {
  CHECK(errors_in(times(opsig::limits::uses, "use nn\n")).empty());
  CHECK(errors_in(times(opsig::limits::uses + 9, "use nn\n")) == "257:1 limit");
  const opsig::parsed_program parsed = read_text(times(opsig::limits::errors + 3, "extern x\n"));
  CHECK(parsed.report.size() == opsig::limits::errors);
  CHECK(parsed.report.omitted() == 2);
  CHECK(parsed.program.values().size() == opsig::limits::errors + 3);
}

TEST_CASE("a few bytes cannot stand for any number of values") {
  const std::string many = "extern many() -> (" + times(1000, "?,") + ")\n";
  const size_t calls = opsig::limits::extra_values / 1000;
  const opsig::program_report report = opsig::check_program(many + times(10 * calls, "many()\n"), test_ops());
  REQUIRE(report.size() == 1);
  CHECK(report.error().code() == opsig::errc::limit);
  CHECK_THAT(str(report), ContainsSubstring("at most 500000 values more than its text has bytes"));
  CHECK(report.call_count() == calls + (many.size() + 70 * calls) / 1000 + 1);
  CHECK(!report.is_complete());
}

TEST_CASE("a value with a very large type counts as several") {
  const std::string large = "extern x: !large<\"" + std::string(200'000, 'a') + "\">\n";
  const std::string identity = "func same() { return x }\n";
  CHECK(opsig::check_program(large + identity + times(100, "same()\n"), test_ops()));
  CHECK(opsig::check_program(large + identity + times(2000, "same()\n"), test_ops()).error().code() ==
        opsig::errc::limit);
}

TEST_CASE("the data of a tensor must fit its type") {
  CHECK(type_in(R"(k = const(tensor(i16[2], b"abcd")))", "k") == "i16[2]");
  CHECK_THAT(formatted(R"(k = const(tensor(i16[2], b"abc")))"),
             ContainsSubstring("expected 4 bytes of data for i16[2], found 3 bytes"));
  CHECK(!read_text(R"(k = const(tensor(i16[2], b"abcde")))"));
  CHECK(!read_text(R"(extern f; f(weights = [tensor(f32[1], b"a")]))"));
}

TEST_CASE("text has no blocks to branch to") {
  CHECK_THAT(formatted("cf.jump()"),
             ContainsSubstring("cf.jump: it has successors, and program text has no blocks to branch to"));
  CHECK(errors_in("cf.table()") == "1:1 successor_count");
  CHECK(errors_in("raw \"cf.table\"()") == "1:1 successor_count");
  CHECK(errors_in("cf.leave()").empty());
  CHECK(round_trip_fault(read_text("cf.jump(const(1))").program).empty());
}
