// What the canonical text is.
#include "support.hpp"
#include "support/test.hpp"

namespace {
using namespace opsig::literals;

const std::string x = "extern x: f32[2, 2]\n";

// Of a complete program, valid or not.
std::string reprinted(const std::string& source, const opsig::parse_options& options = {}) {
  const opsig::parsed_program parsed = read_text(source, options);
  CHECK(parsed.report.is_complete());
  CHECK(round_trip_fault(parsed.program, options).empty());
  return printed(parsed.program);
}

}  // namespace

TEST_CASE("canonical text stays as it is") {
  const std::string source = GENERATE(
      as<std::string>(), "y = nn.act.relu(nn.matmul(nn.act.relu(x), const(f32[2, 2])))\n",
      "y = nn.clip(x, none, const(f32[]))\n", "y = nn.clip(x, [], const(f32[]))\n", "y, none, n = nn.norm(x)\n",
      "[a, b], [c] = core.zip([x], [x, x])\n", "[], [c] = core.zip([], [x])\n", "y: i8[3] = core.load()\n",
      "y = nn.norm(x, epsilon = 0.5)\n", "y = nn.norm(x, epsilon = unset)\n", "y = nn.norm(x, epsilon = -0.0)\n",
      "y = nn.norm(x, epsilon = nan(0x2a))\n", "y = quant.trunc@1(x)\n", "c: f32[] = const(2)\n",
      "c: i64[?] = raw const([1])\n", "%return, %\"a/b\\x00\\xff\", a.b = nn.norm(x)\n",
      "ctl.try() cases(i: i64[], _: ?) {\n  return i, x\n} cases {\n}\n",
      "extern f\na, b: i8[] = f(x, none, k = {a = [1.5]}) (i: ?) {\n}\n",
      "%0 = nn.act.relu(x)\ny = nn.matmul(%0, %0)\n",
      "%0 = nn.act.relu(x)\ny = nn.matmul(nn.act.relu(x), nn.act.relu(x))\nz = nn.act.relu(%0)\n",
      "%0 = nn.act.relu(x)\ny = nn.matmul(nn.matmul(x, x), %0)\n",
      "\nfunc f(x: f32[2, 2]) {\n  return nn.matmul(x, x^1)\n}\n");
  CHECK(reprinted(x + source) == x + source);
}

TEST_CASE("names are canonical, and short only where they mean the same op") {
  CHECK(reprinted(x + "y = legacy.trunc@3(x)") == x + "y = quant.trunc@1(x)\n");
  CHECK(reprinted(x + "y = raw \"legacy.trunc\"@9(x)") == x + "y = quant.trunc(x)\n");
  CHECK_THAT(reprinted(x + "use nn.act\ny = nn.act.relu(x)"), EndsWith("y = relu(x)\n"));
  CHECK_THAT(reprinted(x + "use nn.act\nuse quant\ny = nn.act.relu(x)"), EndsWith("y = nn.act.relu(x)\n"));
  CHECK_THAT(reprinted(x + "use nn.act\nextern relu\ny = nn.act.relu(x)"), EndsWith("y = nn.act.relu(x)\n"));
  CHECK_THAT(reprinted(x + "use quant@2\na = trunc@1(x)\nb = trunc@7(x)"), EndsWith("a = trunc(x)\nb = trunc@4(x)\n"));
  const opsig::declaration host[] = {{.name = "relu"}};
  CHECK_THAT(reprinted(x + "use nn.act\ny = nn.act.relu(relu(x))", {.host = host}),
             EndsWith("y = nn.act.relu(relu(x))\n"));
}

TEST_CASE("a result type is written only where inference would not give it") {
  CHECK(reprinted(x + "y: f32[2, 2] = nn.act.relu(x)") == x + "y = nn.act.relu(x)\n");
  CHECK(reprinted("extern x: f32[?]\ny: f32[3], m: f32[] = nn.norm(x)") ==
        "extern x: f32[?]\ny: f32[3], m = nn.norm(x)\n");
}

TEST_CASE("what the convenient form cannot say is printed raw") {
  const std::string source =
      GENERATE(as<std::string>(), "y: f32[3] = raw \"no.such op\"@7(x)\n", "y: ? = raw \"nn.matmul\"(x)\n",
               "y: ? = raw \"nn.act.relu\"(x, undeclared = 1, \"not a name\" = 2)\n", "raw \"return\"()\n",
               "y: f32[*] = raw \"nn.act.relu\"(x)\n", "y: f32[-1] = raw \"nn.act.relu\"(x)\n",
               "raw \"nn.act.relu\"(x)\n", "raw \"core.zip\"<inputs = [5, 0], regions = [1]>(x) {\n}\n",
               "y: ? = raw x()\n", "extern nn.matmul\ny: f32[2, 2] = raw \"nn.matmul\"(x, x)\n");
  CHECK(reprinted(x + source) == x + source);
  CHECK(reprinted(x + "y = nn.matmul(x)") == x + "y: ? = raw \"nn.matmul\"(x)\n");
}

TEST_CASE("a name that is defined twice keeps both meanings") {
  const std::string source = x + "x = nn.is_nan(x)\nx = quant.relu(x^1)\ny = core.cast(x^2, to = f16)\n";
  CHECK(reprinted(source) == source);
  CHECK(errors_in(source) == "2:1 redefinition, 3:1 redefinition");
}

TEST_CASE("formatting keeps every comment and single blank lines") {
  CHECK(reprinted(R"(

# größe
extern x: f32[2,2]     # one


#two
func f( a:f32[] , # three
) {

  y=const( "# not one" );z=nn.matmul(x, # four
    x) # five

  return   # six
  # seven

} # eight
f(const(f32[]))
# nine)") == R"(# größe
extern x: f32[2, 2]  # one

#two
func f(a: f32[]) {  # three
  y = const("# not one")
  z = nn.matmul(x, x)  # four
  # five

  return  # six
  # seven
}  # eight

f(const(f32[]))
# nine
)");
}

TEST_CASE("a program built by hand is canonical, and its comments stay comments") {
  opsig::program program(test_ops());
  program.add_comment(" a\nextern y\x1b");
  program.begin_function({.name = "main"});
  const opsig::value_id input = program.add_parameter({"0", "f32[N]"_t});
  const opsig::value_id output = program.add_call({.name = "legacy.trunc",
                                                   .version = 3,
                                                   .operands = {input},
                                                   .results = {opsig::variable{"", "i32[N]"_t}},
                                                   .input_groups = {std::uint32_t{1}}})[0];
  program.add_return({output});
  program.end_block();
  CHECK(printed(program) == "# a\\nextern y\\x1b\nfunc main(%\"0\": f32[N]) {\n  return quant.trunc@1(%\"0\")\n}\n");
}

TEST_CASE("programs that differ in any one thing are not equal") {
  const std::vector<std::string> sources{"y = nn.norm(x)",
                                         "z = nn.norm(x)",
                                         "y, _ = nn.norm(x)",
                                         "y = nn.act.relu(x)",
                                         "y = nn.norm(w)",
                                         "y = nn.norm(x, epsilon = 0.5)",
                                         "y = nn.norm(x, epsilon = 0.0)",
                                         "y = nn.norm(x, epsilon = -0.0)",
                                         "y = nn.norm(x, epsilon = 0)",
                                         "y = nn.norm(x, epsilon = unset)",
                                         "y: f32[*] = raw \"nn.norm\"(x)",
                                         "core.zip([x], [])",
                                         "core.zip([], [x])",
                                         "ctl.try() { return x }",
                                         "ctl.try() { return w }",
                                         "ctl.try() cases { return w }",
                                         "func y() {}",
                                         "func y() -> () {}",
                                         "extern y(i8[])",
                                         "extern y() -> (i8[])"};
  std::vector<opsig::program> programs;
  programs.reserve(sources.size());
  for (const std::string& source : sources)
    programs.push_back(read_text(x + "extern w: f32[2, 2]\n" += source).program);
  for (size_t i = 0; i < sources.size(); ++i)
    for (size_t j = 0; j < sources.size(); ++j) CHECK((programs[i] == programs[j]) == (i == j));
}
