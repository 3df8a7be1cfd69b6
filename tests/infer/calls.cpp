#include "outcome.hpp"

namespace {
using namespace opsig::dsl;
using namespace opsig::literals;
using opsig::group;
using opsig::infer;
using opsig::list;
using opsig::relation;
using opsig::result_count;
using opsig::returning;
using opsig::rule_context;
using opsig::type;

OPSIG_REG_OP(mixed, "t.mixed")
    .optional_input("a", "i8")
    .input("b", "i16")
    .variadic_input("c", "i32", min_count(1))
    .variadic_input("d", "i64")
    .output("y", "f32[len(a), len(c), len(d)]");
OPSIG_REG_OP(tuned, "t.tuned")
    .attr("n", 1, between(1, 4))
    .attr("rate", 0.5, above(0))
    .attr("mode", "a", one_of("a", "b"))
    .attr("pads", {0, 0}, length(2), at_least(0))
    .optional_attr<opsig::dtype>("to", one_of(floats))
    .required_attr("label", opsig::attr_kind::bytes)
    .output("y", "i64[2]")
    .infer([](rule_context& call) {
      call.set_result(0, call.result(0).with_values({call.attr("n").as<int>(), call.is_set("n")}));
    });
OPSIG_REG_OP(split, "t.split")
    .input("x", "f32[K]")
    .optional_attr<int>("n")
    .where("K % len(parts) == 0")
    .variadic_output("parts", "f32[K / len(parts)]", times("n"), min_count(1));
OPSIG_REG_OP(norm, "t.norm")
    .input("x", "f32[N]")
    .output("y", "f32[N]")
    .optional_output("mean", "f32[]")
    .optional_output("var", "f16[]");
OPSIG_REG_OP(alloc, "t.alloc")
    .type_var("U", floats)
    .input("like", "any[N]")
    .output("y", "U[N, M]", from_caller)
    .output("z", "U[M]");
OPSIG_REG_OP(vague, "t.vague").output("y", "f32|i8[N]", partial);
OPSIG_REG_OP(branch, "t.branch")
    .input("c", "bool[]")
    .region("yes")
    .region("no")
    .variadic_output("ys", "any")
    .verify([](rule_context& call) {
      call.require(call.region("no").results.size(), relation::equal, call.region("yes").results.size(),
                   "the results of 'no'");
    })
    .infer([](rule_context& call) {
      const opsig::type_range yes = call.region("yes").results;
      call.set_result_count("ys", yes.size());
      for (std::size_t i = 0; i < yes.size(); ++i) call.set_result(i, join(yes[i], call.region("no").results[i]));
    });
OPSIG_REG_OP(cases, "t.cases")
    .variadic_region("arms", min_count(1))
    .output("y", "f32[?]")
    .infer([](rule_context& call) { call.set_shape(0, {call.regions("arms").size()}); });
OPSIG_REG_OP(wayward, "t.wayward")
    .input("x", "f32[N]")
    .attr("how", 0)
    .output("y", "f32|f16[N]")
    .infer([](rule_context& call) {
      const int how = call.attr("how").as<int>();
      if (how == 0) call.set_shape(0, {call.bound_dim("N") + 1});
      if (how == 1) call.set_element(0, i8);
      if (how == 2) call.attr("hwo");
      if (how == 3) call.set_shape(0, {opsig::dim(1) / 0});
      if (how == 4) call.fail("no good: ", call.input(0));
    });
OPSIG_REG_OP(slide, "t.slide")
    .input("x", "f32[H]")
    .attr("size", 3)
    .attr("stride", 2)
    .attr("pad", 0)
    .attr("up", false)
    .output("y", "f32[?]")
    .infer([](rule_context& call) {
      const int pad = call.attr("pad").as<int>();
      const opsig::window over{call.attr("size").as<int>(), call.attr("stride").as<int>(), 1, pad, pad,
                               call.attr("up").as<bool>()};
      call.set_shape(0, {call.slide(call.bound_dim("H"), over)});
    });
OPSIG_REG_OP(square, "t.square").output("y", "f32", from_caller).verify([](rule_context& call) {
  call.require(call.result(0).dim(0), relation::equal, call.result(0).dim(1), "the height");
});
OPSIG_COLLECT(ops);

constexpr opsig::registry<ops> registry{};
constexpr opsig::inference tune(opsig::array_view<opsig::named_attr> attrs) {
  return registry.find("t.tuned")->infer({}, attrs);
}

constexpr opsig::inference choose(const opsig::type_range& yes, const opsig::type_range& no) {
  return infer<branch>("bool[]"_t, opsig::region_type{{}, yes}, opsig::region_type{{}, no});
}

// GCC 12 is at its most particular outside functions.
static_assert(registry.find("t.mixed")->infer({"i16[]"_t, "i32[]"_t}));
static_assert(infer<mixed>(group(), "i16[]"_t, group("i32[]"_t), returning("?"_t)));
}  // namespace

TEST_CASE("operands go to their fields") {
  GIVES(infer<mixed>("i16[]"_t, "i32[]"_t), "(f32[0, 1, 0])");
  GIVES(registry.find("t.split")->infer("f32[4]"_t, "n"_attr = 2), "(f32[2], f32[2])");
  GIVES(registry.find("t.norm")->infer("f32[4]"_t), "(f32[4], f32[], f16[])");
  GIVES(infer<mixed>(group(), "i16[]"_t, group("i32[]"_t, "i32[]"_t), group("i64[]"_t)), "(f32[0, 2, 1])");
  GIVES(infer<mixed>("i8[]"_t, "i16[]"_t, group("i32[]"_t)), "(f32[1, 1, 0])");
  GIVES(infer<mixed>(type::none(), "i16[]"_t, group("i32[]"_t)), "(f32[0, 1, 0])");
  FAILS(infer<mixed>(group(), "i16[]"_t, group()), operand_count,
        "t.mixed: input 'c': expected at least 1 operand, found 0");
  FAILS(infer<mixed>(type::none(), "i32[]"_t), operand_count,
        "t.mixed: input 'b': it is not optional, so it cannot be left out");
  FAILS(registry.find("t.mixed")->infer({"i8[]"_t}), operand_count,
        "t.mixed: expected at least 2 operands (a?, b, c...{1,}, d...), found 1");
  FAILS(registry.find("t.mixed")->infer({"i8[]"_t, "i16[]"_t, "i32[]"_t, "i32[]"_t}), operand_count,
        "t.mixed: there are several variadic inputs, so the call must say how many operands each takes");
  FAILS(registry.find("t.norm")->infer({.inputs = {type::tensor(f32, {-1})}, .where = {"a.ops", 2, 5}}),
        negative_dimension,
        "a.ops:2:5: t.norm: input 'x': expected dimensions of at least 0, found f32[-1]; an unknown one is written ?");
}

TEST_CASE("attributes are checked before any rule runs, and unset differs from the default") {
  GIVES(tune({{"label", "x"}}), "(i64[2]{1, 0})");
  GIVES(tune({{"label", "x"}, {"n", 1}, {"rate", 2}, {"to", f16}, {"mode", {}}}), "(i64[2]{1, 1})");
  FAILS(tune({}), missing_attribute, "t.tuned: attribute 'label': it is required; give it a value of kind bytes");
  FAILS(tune({{"lable", 1}}), unknown_attribute, "t.tuned: there is no attribute 'lable'; did you mean 'label'?");
  FAILS(tune({{"n", 1}, {"n", 1}}), duplicate_attribute, "t.tuned: attribute 'n': it is given twice; remove one");
  FAILS(tune({{"n", 1.0}}), attribute_kind, "t.tuned: attribute 'n': expected int, found float 1.0");
  FAILS(tune({{"n", 5}}), attribute_value, "t.tuned: attribute 'n': expected in [1, 4], found 5");
  FAILS(tune({{"rate", __builtin_nan("")}}), attribute_value, "t.tuned: attribute 'rate': expected above 0, found nan");
  FAILS(tune({{"mode", "c"}}), attribute_value, R"(t.tuned: attribute 'mode': expected one of ["a", "b"], found "c")");
  FAILS(tune({{"pads", {1}}}), attribute_value, "t.tuned: attribute 'pads': expected length 2, found [1]");
  FAILS(tune({{"pads", {1, -1}}}), attribute_value, "t.tuned: attribute 'pads': expected at least 0, found [1, -1]");
  FAILS(tune({{"to", i8}}), attribute_value,
        "t.tuned: attribute 'to': expected one of [f16, bf16, f32, f64], found i8");
}

TEST_CASE("the number of results comes from an expression, else from the call") {
  GIVES(infer<split>("f32[6]"_t, "n"_attr = 3), "(f32[2], f32[2], f32[2])");
  GIVES(infer<split>("f32[2*N]"_t, result_count(2)), "(f32[N], f32[N])");
  FAILS(infer<split>("f32[6]"_t), result_count, "t.split: output 'parts': the call must say how many results it has");
  FAILS(infer<split>("f32[6]"_t, "n"_attr = 3, result_count(2)), result_count, "t.split: expected 3 results, found 2");
  FAILS(infer<split>("f32[6]"_t, "n"_attr = INT64_MAX), limit,
        "t.split: output 'parts': expected 1 to 65535 results, found n = 9223372036854775807");
  OPSIG_CHECK_BOTH(infer<split>("f32[0]"_t, result_count(1'000'000'000)).error().code() == opsig::errc::limit);
  OPSIG_CHECK_BOTH(infer<split>("f32[20]"_t, result_count(20)).size() == 20);
  OPSIG_CHECK_BOTH(
      registry.find("t.norm")->infer({.inputs = {"f32[3]"_t}, .output_groups = {1, UINT32_MAX, 0}}).error().code() ==
      opsig::errc::limit);
  GIVES(infer<norm>("f32[3]"_t), "(f32[3], f32[], f16[])");
  GIVES(infer<norm>("f32[3]"_t, result_count(1)), "(f32[3])");
  GIVES(infer<norm>("f32[3]"_t, returning("?"_t, type::none(), "?"_t)), "(f32[3], none, f16[])");
  FAILS(infer<norm>("f32[3]"_t, returning()), result_count,
        "t.norm: expected 1 to 3 results (y, mean?, var?), found 0");
}

TEST_CASE("the caller supplies or refines results") {
  GIVES(infer<alloc>("i8[3]"_t, returning("f16[?, 5]"_t, "?"_t)), "(f16[3, 5], f16[5])");
  FAILS(infer<alloc>("i8[3]"_t), missing_result_type,
        "t.alloc: output 'y': the call must give its type, of the form U[N, M]");
  OPSIG_CHECK_BOTH(!infer<alloc>("i8[3]"_t, returning("i8[3, 5]"_t, "?"_t)));
  OPSIG_CHECK_BOTH(!infer<alloc>("i8[3]"_t, returning("f16[4, 5]"_t, "?"_t)));
  GIVES(infer<square>(returning("f32[2, 2]"_t)), "(f32[2, 2])");
  FAILS(infer<square>(returning("f32[2, 3]"_t)), dimension_mismatch, "t.square: expected the height == 3, found 2");
  GIVES(infer<vague>(), "(?[?])");
  GIVES(infer<vague>(returning("i8[N]"_t)), "(i8[N])");
  GIVES(infer<norm>("f32[?]"_t, returning("f32[7]"_t)), "(f32[7])");
  FAILS(infer<norm>("f32[3]"_t, returning("f32[7]"_t)), type_mismatch,
        "t.norm: output 'y': expected f32[3], found f32[7]; the declared type contradicts the inferred one");
}

TEST_CASE("rules see regions through their types") {
  GIVES(choose({"f32[2, N]"_t, "i8[1]"_t}, {"f32[3, N]"_t, "i8[]"_t}), "(f32[?, N], i8[*])");
  FAILS(choose({"f32[]"_t}, {}), dimension_mismatch, "t.branch: expected the results of 'no' == 1, found 0");
  GIVES(infer<cases>(opsig::region_type{}, opsig::region_type{}), "(f32[2])");
  FAILS(registry.find("t.cases")->infer(opsig::call{}), region_count,
        "t.cases: expected at least 1 region (arms...{1,}), found 0");
}

TEST_CASE("a rule can only refine") {
  FAILS(infer<wayward>("f32[2]"_t), type_mismatch,
        "t.wayward: output 'y': expected ?[2], found ?[3]; a rule may only refine a result");
  FAILS(infer<wayward>("f32[2]"_t, "how"_attr = 1), type_mismatch,
        "t.wayward: output 'y': expected f16|f32[N], found i8[2]");
  FAILS(infer<wayward>("f32[2]"_t, "how"_attr = 2), bad_rule,
        "t.wayward: a rule asks in vain: there is no attribute 'hwo'; did you mean 'how'?");
  FAILS(infer<wayward>("f32[2]"_t, "how"_attr = 3), division_by_zero,
        "t.wayward: output 'y': dimension 0 divides by zero");
  FAILS(infer<wayward>("f32[2]"_t, "how"_attr = 4), rejected, "t.wayward: no good: f32[2]");
}

TEST_CASE("windows count the positions that a loop visits") {
  for (int case_number = 0; case_number < 8 * 3 * 3 * 3; ++case_number) {
    const int extent = 3 + case_number % 8;
    const int size = 1 + case_number / 8 % 3;
    const int stride = 1 + case_number / 24 % 3;
    const int pad = case_number / 72 % size;
    int whole = 0;
    while (whole * stride + size <= extent + 2 * pad) ++whole;
    const bool hangs_over = (whole - 1) * stride + size < extent + 2 * pad && whole * stride < extent + pad;
    for (const bool up : {false, true})
      REQUIRE(infer<slide>(type::tensor(f32, {extent}), "size"_attr = size, "stride"_attr = stride, "pad"_attr = pad,
                           "up"_attr = up)[0]
                  .dim(0)
                  .value() == whole + (up && hangs_over ? 1 : 0));
  }
  GIVES(infer<slide>("f32[2*H + 1]"_t), "(f32[H])");
  FAILS(infer<slide>("f32[8]"_t, "stride"_attr = 0), condition_failed, "t.slide: expected the stride >= 1, found 0");
}

TEST_CASE("a result can be a constant of its own") {
  static constexpr auto good = infer<norm>("f32[2*N + 1]"_t);
  static constexpr auto bad = infer<norm>("i8[2]"_t);
  CHECK(good[0] == "f32[2*N + 1]"_t);
  CHECK(bad.error().field() == "x");
}

namespace undecided {
namespace {
OPSIG_REG_OP(mix, "t.mix")
    .type_var("A")
    .type_var("B")
    .promote("P", {"A", "B"})
    .input("a", "A")
    .input("b", "B | seq<B>")
    .output("y", "P[]");
OPSIG_REG_OP(unstack, "t.unstack").input("x", "f32[N]").variadic_output("ys", "f32[]", times("N"));
OPSIG_REG_OP(grouped, "t.grouped").input("x", "f32[N, C]").attr("g", 0).where("N == 0 || C % g == 0");
OPSIG_REG_OP(choose, "t.choose").input("x", "f32[N]").attr("p", {1}).output("y", "f32[if(N > 0, p[3], 1)]");
OPSIG_REG_OP(sized, "t.sized").variadic_input("xs", "f32[each sizes]").attr("sizes", {1, 2});
}  // namespace

TEST_CASE("an operand that fits several alternatives leaves a promotion unknown") {
  GIVES(infer<mix>("f16[]"_t, "?"_t), "(?[])");
  GIVES(infer<mix>("f16[]"_t, "seq<f64[2]>"_t), "(f64[])");
}

TEST_CASE("a symbolic count must agree with the call's") {
  GIVES(infer<unstack>("f32[K]"_t, result_count(2)).assumptions()[0], "K == 2");
  FAILS(infer<unstack>("f32[2*K]"_t, result_count(3)), result_count,
        "t.unstack: output 'ys': expected 2*K results, found 3");
}

TEST_CASE("a fault that only some bindings reach rejects no call") {
  GIVES(infer<grouped>("f32[B, 4]"_t).assumptions()[0], "B == 0");
  FAILS(infer<grouped>("f32[1, 4]"_t), division_by_zero, "t.grouped: C % g == 0 divides by zero");
  GIVES(infer<choose>("f32[B]"_t), "(f32[?])");
  OPSIG_CHECK_BOTH(infer<choose>("f32[1]"_t).error().code() == opsig::errc::attribute_value);
}

TEST_CASE("a list that operands walk has an item for each") {
  GIVES(infer<sized>("f32[1]"_t, "f32[2]"_t), "()");
  OPSIG_CHECK_BOTH(infer<sized>("f32[1]"_t).error().code() == opsig::errc::operand_count);
}
}  // namespace undecided

namespace {
// Reads the attribute that `which` names as a T.
template <class T>
struct reader {
  static constexpr auto def = opsig::op("t.reader")
                                  .required_attr<std::string_view>("which")
                                  .attr("rate", 2.0)
                                  .attr("count", 2)
                                  .attr("sizes", {2})
                                  .attr<list<double>>("no_rates", {})
                                  .optional_attr<double>("unset")
                                  .verify([](rule_context& call) {
                                    const opsig::attr_view value = call.attr(call.attr("which").as<std::string_view>());
                                    static_cast<void>(value.as<T>());
                                  });
};

namespace more {
OPSIG_REG_OP(lane, "t.lane").input("a", "!vec<N>").attr("lane", 0).where("lane < N");
OPSIG_REG_OP(unpack, "t.unpack").input("a", "!vec<N>").output("y", "f32[N]");
OPSIG_REG_OP(table, "t.table").required_attr<list<opsig::tensor>>("rows");
}  // namespace more
using namespace more;
}  // namespace

TEST_CASE("a rule that reads an attribute as another kind is a bad rule") {
  FAILS(infer<reader<int>>("which"_attr = "rate"), bad_rule,
        "t.reader: attribute 'rate': a rule reads it as int, but it is of kind float");
  FAILS(infer<reader<bool>>("which"_attr = "count"), bad_rule,
        "t.reader: attribute 'count': a rule reads it as bool, but it is of kind int");
  FAILS(infer<reader<int>>("which"_attr = "sizes"), bad_rule,
        "t.reader: attribute 'sizes': a rule reads it as int, but it is of kind list<int>");
  GIVES(infer<reader<double>>("which"_attr = "count"), "()");
  GIVES(infer<reader<int>>("which"_attr = "unset"), "()");
  GIVES(infer<reader<list<int>>>("which"_attr = "no_rates"), "()");
}

TEST_CASE("a parameter that is no integer is no number") {
  FAILS(infer<lane>(R"(!vec<"x">)"_t), type_mismatch, R"(t.lane: input 'a': expected an integer for N, found "x")");
  FAILS(infer<unpack>("!vec<f32>"_t), type_mismatch, "t.unpack: input 'a': expected an integer for N, found f32");
  GIVES(infer<unpack>("!vec<4>"_t), "(f32[4])");
  GIVES(infer<unpack>("!vec<?>"_t), "(f32[?])");
}

TEST_CASE("a tensor attribute must have the data that its type needs") {
  const auto with_data = [](std::string_view data) {
    return infer<table>("rows"_attr = {opsig::tensor{"i16[2]"_t, data}});
  };
  CHECK(with_data("abcd"));
  CHECK(with_data("abc").error().code() == opsig::errc::attribute_value);
  CHECK(with_data("abc").error().field() == "rows");
}

TEST_CASE("an empty handle is an unknown op") {
  FAILS(opsig::op_view().infer(opsig::call()), unknown_op, "the op is unknown: this handle is empty");
}
