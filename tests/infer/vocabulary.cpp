// A compiler's own enums, element types, traits, properties and control flow.
#include <vector>

#include "outcome.hpp"

// As a C header declares them.
enum c_mode { C_MODE_NEAREST, C_MODE_LINEAR, C_MODE_DEFAULT = C_MODE_NEAREST };
OPSIG_ENUM(c_mode, C_MODE_NEAREST, C_MODE_LINEAR, C_MODE_DEFAULT);

namespace own {
enum class layout { nchw, nhwc };
OPSIG_ENUM(layout, nchw, layout::nhwc);
enum class fast : unsigned { none = 0, no_nan = 1, no_inf = 4, finite = 5 };
OPSIG_FLAGS(fast, none, no_nan, no_inf, finite);
enum opcode { conv_code = -3, add_code };
enum class other_code { first };

struct fraction {
  int top = 0;
  int bottom = 1;
  friend constexpr bool operator==(const fraction&, const fraction&) = default;
};
struct axis {
  int index;
};
}  // namespace own

template <>
struct opsig::attr_adapter<own::fraction> {
  using stored = list<int>;
  static constexpr attribute to(const own::fraction& value) { return {value.top, value.bottom}; }
  static constexpr own::fraction from(list<int> pair) { return {pair[0], pair[1]}; }
};
template <>
struct opsig::attr_adapter<own::axis> {
  using stored = int;
  static constexpr int to(own::axis value) { return value.index; }
  static constexpr own::axis from(int index) { return {index}; }
};

namespace own {
using namespace opsig::dsl;
using namespace opsig::literals;
using opsig::attribute;
using opsig::dtype;
using opsig::infer;
using opsig::list;
using opsig::returning;
using opsig::rule_arg;
using opsig::rule_context;
using opsig::signature_of;
using opsig::to_text;
using opsig::type;

constexpr opsig::user_trait slides{"own.slides"};
constexpr dtype q4 = dtype::named("own.q4", 144, 32);
constexpr dtype q8 = dtype::named("own.q8", 2336, 256);

OPSIG_REG_OP(conv, "own.conv")
    .type_var("T", floats)
    .attr("format", layout::nchw)
    .input("x", "if(format == 'nchw', T[N, C, H, W], T[N, H, W, C])")
    .input("w", "T[O, C]")
    .output("y", "if(format == 'nchw', T[N, O, H, W], T[N, H, W, O])")
    .traits(pure, slides)
    .opcode(conv_code);
OPSIG_REG_OP(conv_2, "own.conv").extends<conv>().since(2).traits(slides).opcode(other_code::first);

OPSIG_REG_OP(options, "own.options")
    .attr("mode", C_MODE_LINEAR)
    .attr("math", fast::none)
    .optional_attr<layout>("only", one_of(layout::nhwc))
    .attr<list<layout>>("each", {})
    .attr("ratio", fraction{1, 2}, length(2))
    .attr("rate", 0.5)
    .attr("mask", 0)
    .input("x", "f32[N]")
    .where("N < rate || rate <= 1")
    .output("y", "f32[(mode == 'C_MODE_LINEAR'), has(math, 'no_inf'), (mask & 0xc), (N & 6)]");

OPSIG_REG_OP(dot, "own.dot")
    .type_var("T", f32 | q4 | q8)
    .input("w", "T[K]")
    .where("K % block(T) == 0")
    .output("bytes", "u8[K / block(T) * bits(T) / 8, (T == own.q4)]");

OPSIG_REG_OP(gemm, "own.gemm")
    .combinations({"A", "B", "C"}, {{f16, f16, f32}, {f16, f16, f16}, {i8 | q4, i8, i32}})
    .input("a", "A[M, K]")
    .input("b", "B[K, N]")
    .output("c", "C[M, N]");

OPSIG_REG_OP(requantise, "own.requantise")
    .type_var("T")
    .input("a", "!quant<T, Scale, 3>")
    .input("b", "!quant<T, Scale, Zero>")
    .attr("scale", 1.0)
    .output("y", "!quant<T, scale, Zero, -0.25>");
OPSIG_REG_OP(transpose, "own.transpose")
    .input("x", "!strided<f32[M, N], [P, Q]>")
    .attr("order", {1, 0})
    .output("y", "!strided<f32[N, M], [Q, -P], order>");
OPSIG_REG_OP(pack, "own.pack").type_var("V", any_type).variadic_input("xs", "each V").output("t", "!tuple<0, each V>");
OPSIG_REG_OP(unpack, "own.unpack")
    .type_var("V", any_type)
    .input("t", "!tuple<0, each V>")
    .variadic_output("xs", "each V");

struct tensor_flags {
  bool contiguous[2];
  [[nodiscard]] constexpr bool has_property(size_t operand, std::string_view name) const {
    return name == "contiguous" && contiguous[operand];
  }
};
OPSIG_REG_OP(copy, "own.copy")
    .input("from", "f32[N]", reads)
    .input("to", "f32[N]", needs("contiguous"), writes)
    .output("y", "f32[N, if(has(from, 'contiguous'), 1, 2)]", view_of("to"))
    .verify([](rule_context& call) {
      const auto* flags = call.context<tensor_flags>();
      if (call.context<int>() != nullptr) call.fail("no context is an int");
      if (flags != nullptr && !flags->contiguous[0] && call.input("from").dim(0) == 7)
        call.fail("seven strided elements");
    });

OPSIG_REG_OP(cond_br, "own.cond_br")
    .input("condition", "bool[]")
    .variadic_input("yes_args", "any")
    .variadic_input("no_args", "any")
    .successor("yes", "yes_args")
    .successor("no", "no_args");
OPSIG_REG_OP(table, "own.table")
    .variadic_input("args", "any")
    .successor("otherwise")
    .variadic_successor("cases", "args");
OPSIG_REG_OP(ret, "own.ret").traits(terminator);

constexpr void scale_rule(rule_context& call, rule_arg<"x"> x, rule_arg<"ratio", fraction> ratio,
                          const rule_arg<"N", opsig::dim>& n) {
  call.set_shape(0, {*n * ratio->top / ratio->bottom, x->rank()});
}
OPSIG_REG_OP(scale, "own.scale")
    .input("x", "f32[N]")
    .variadic_input("more", "f32")
    .required_attr<fraction>("ratio")
    .attr("format", layout::nchw)
    .output("y", "f32")
    .verify([](rule_context& call, rule_arg<"format", layout> format, rule_arg<"more", opsig::type_range> more) {
      if (format == layout::nhwc && more->empty()) call.fail("nhwc needs more");
    })
    .infer<scale_rule>();
OPSIG_COLLECT(ops);

template <class Op, size_t Index, class T>
constexpr bool is_declared_as = std::is_same_v<opsig::detail::declared_type<Op, Index>, T>;

TEST_CASE("an enum travels as its enumerator's name") {
  GIVES(attribute(layout::nhwc), R"("nhwc")");
  GIVES(attribute(C_MODE_DEFAULT), R"("C_MODE_NEAREST")");
  OPSIG_CHECK_BOTH(attribute("C_MODE_DEFAULT").as<c_mode>() == C_MODE_NEAREST);
  GIVES(attribute(fast::finite), R"(["no_nan", "no_inf"])");
  OPSIG_CHECK_BOTH(attribute(fast::finite).as<fast>() == fast::finite);
  OPSIG_CHECK_BOTH(attribute(fast::none).as<fast>() == fast::none);
  CHECK(attribute(std::vector{layout::nhwc, layout::nchw}).as<list<layout>>()[0] == layout::nhwc);
  GIVES(signature_of<options>.attrs()[1], R"(math: list<string> = list<string>[] (one of ["no_nan", "no_inf"]))");
  GIVES(signature_of<options>.attrs()[2], R"(only?: string (one of ["nhwc"]))");
  GIVES(signature_of<options>.attrs()[3], R"(each: list<string> = list<string>[] (one of ["nchw", "nhwc"]))");
  FAILS(infer<conv>("f32[*]"_t, "f32[*]"_t, "format"_attr = static_cast<layout>(7)), attribute_value,
        R"(own.conv: attribute 'format': expected one of ["nchw", "nhwc"], found "7")");
  FAILS(infer<options>("f32[1]"_t, "math"_attr = static_cast<fast>(3)), attribute_value,
        R"(own.options: attribute 'math': expected one of ["no_nan", "no_inf"], found ["no_nan", "2"])");
}

TEST_CASE("a type of the user's converts through its adapter") {
  GIVES(attribute(fraction{3, 4}), "[3, 4]");
  OPSIG_CHECK_BOTH(attribute(fraction{3, 4}).as<fraction>() == fraction{3, 4});
  const attribute axes = std::vector<axis>{{1}, {-300}};
  CHECK(to_text(axes) == "[1, -300]");
  CHECK(axes.as<std::vector<axis>>()[1].index == -300);
  OPSIG_CHECK_BOTH(is_declared_as<options, 0, c_mode>);
  OPSIG_CHECK_BOTH(is_declared_as<options, 3, list<layout>>);
  OPSIG_CHECK_BOTH(is_declared_as<options, 4, fraction>);
  OPSIG_CHECK_BOTH(is_declared_as<options, 5, void>);
  OPSIG_CHECK_BOTH(is_declared_as<conv_2, 0, layout>);
}

TEST_CASE("conditions take strings, floats and bits") {
  GIVES(infer<options>("f32[7]"_t), "(f32[1, 0, 0, 6])");
  GIVES(infer<options>("f32[N]"_t, "mode"_attr = C_MODE_NEAREST, "math"_attr = fast::no_inf, "mask"_attr = 7),
        "(f32[0, 1, 4, 2*(N / 2) - 8*(N / 8)])");
  GIVES(infer<options>("f32[N]"_t, "rate"_attr = 2.5).assumptions()[0], "N <= 2");
  GIVES(infer<options>("f32[N]"_t, "rate"_attr = 3).assumptions()[0], "N < 3");
  FAILS(infer<options>("f32[3]"_t, "rate"_attr = 2.5), condition_failed,
        "own.options: expected N < rate || rate <= 1, found N = 3, rate = 2.5");
  CHECK(!infer<options>("f32[0]"_t, "rate"_attr = std::numeric_limits<double>::quiet_NaN()));
  CHECK(infer<options>("f32[9]"_t, "rate"_attr = std::numeric_limits<double>::infinity()));
}

TEST_CASE("one op serves two layouts") {
  GIVES(infer<conv>("f32[B, 3, 8, 9]"_t, "f32[16, 3]"_t), "(f32[B, 16, 8, 9])");
  GIVES(infer<conv>("f32[B, 8, 9, 3]"_t, "f32[16, 3]"_t, "format"_attr = layout::nhwc), "(f32[B, 8, 9, 16])");
  OPSIG_CHECK_BOTH(!infer<conv>("f32[B, 3, 8, 9]"_t, "f32[16, 3]"_t, "format"_attr = "nhwc"));
}

TEST_CASE("patterns read the sizes of element types") {
  GIVES(infer<dot>("own.q4[64]"_t), "(u8[36, 1])");
  GIVES(infer<dot>("own.q8[256*N]"_t), "(u8[292*N, 0])");
  GIVES(infer<dot>("f32[3]"_t), "(u8[12, 0])");
  GIVES(infer<dot>("?[3]"_t), "(u8[?, ?])");
  FAILS(infer<dot>("own.q8[64]"_t), condition_failed,
        "own.dot: expected K % block(T) == 0, found K = 64, block(T) = 256");
  GIVES(signature_of<dot>.type_vars()[0], "T: f32|own.q4(144, 32)|own.q8(2336, 256)");
  OPSIG_CHECK_BOTH(q4 == dtype::named("own.q4"));
  OPSIG_CHECK_BOTH(!dtype::named("f32", 32));
  OPSIG_CHECK_BOTH(!dtype::named("own.q4", 0));
}

constexpr opsig::dtype_set many_types(int count) {
  opsig::dtype_set all;
  for (int i = 0; i != count; ++i) all |= dtype::named(to_text("own.quantised_", i), 8 + i, 2);
  return all;
}
struct wide {
  static constexpr auto def =
      opsig::op("own.wide").type_var("T", many_types(64)).input("x", "T").output("y", "u8[bits(T)]");
};

TEST_CASE("a set holds 64 types of the user's") {
  GIVES(infer<wide>("own.quantised_63[]"_t), "(u8[71])");
  CHECK(!infer<wide>("own.quantised_64[]"_t));
  CHECK(signature_of<wide>.type_vars()[0].dtypes() == many_types(64));
}

TEST_CASE("rows say which element types go together") {
  GIVES(infer<gemm>("own.q4[2, 32]"_t, "i8[32, 4]"_t), "(i32[2, 4])");
  GIVES(infer<gemm>("?[2, 3]"_t, "i8[3, 4]"_t), "(i32[2, 4])");
  GIVES(infer<gemm>("f16[2, 3]"_t, "f16[3, 4]"_t), "(?[2, 4])");
  GIVES(infer<gemm>("f16[2, 3]"_t, "f16[3, 4]"_t, returning("f32[2, 4]"_t)), "(f32[2, 4])");
  OPSIG_CHECK_BOTH(!infer<gemm>("f16[2, 3]"_t, "f16[3, 4]"_t, returning("i32[2, 4]"_t)));
  FAILS(infer<gemm>("f16[2, 3]"_t, "i8[3, 4]"_t), type_mismatch,
        "own.gemm: expected (A, B, C) to be one of (f16, f16, f32), (f16, f16, f16), (i8|own.q4(144, 32), i8, i32), "
        "found (f16, i8, ?)");
}

TEST_CASE("parameters may be floats, lists and packs") {
  GIVES(infer<requantise>("!quant<i8, 0.5, 3>"_t, "!quant<i8, 0.5, -1>"_t, "scale"_attr = 2),
        "(!quant<i8, 2.0, -1, -0.25>)");
  FAILS(infer<requantise>("!quant<i8, 0.5, 3>"_t, "!quant<i8, 1e-7, 3>"_t), type_mismatch,
        "own.requantise: input 'b': expected !quant<T, Scale, Zero>, found !quant<i8, 1e-7, 3>; Scale is 0.5 from 'a'");
  GIVES(infer<transpose>("!strided<f32[2, K], [K, 1]>"_t), "(!strided<f32[K, 2], [1, -K], [1, 0]>)");
  OPSIG_CHECK_BOTH(!infer<transpose>("!strided<f32[2, 3], [3]>"_t));
  GIVES(infer<pack>("f32[N]"_t, "!token"_t), "(!tuple<0, f32[N], !token>)");
  GIVES(infer<pack>(), "(!tuple<0>)");
  GIVES(infer<unpack>("!tuple<0, f32[N], !token>"_t), "(f32[N], !token)");
  GIVES(infer<unpack>("!tuple<0>"_t), "()");
  OPSIG_CHECK_BOTH(!infer<unpack>("!tuple"_t));
  GIVES(infer<unpack>("?"_t, opsig::result_count(1)), "(?)");
  GIVES("!p<-inf, nan, 2.0, [], [N + 1, ?]>"_t, "!p<-inf, nan, 2.0, [], [N + 1, ?]>");
  OPSIG_CHECK_BOTH("!p<0.5>"_t.param(0).floating() == 0.5);
  OPSIG_CHECK_BOTH("!p<[3, 1]>"_t.param(0) == type::param_of(opsig::shape{3, 1}));
  OPSIG_CHECK_BOTH(!compatible("!p<2>"_t, "!p<2.0>"_t));
  OPSIG_CHECK_BOTH(compatible("!p<[?, 1]>"_t, "!p<[2, N]>"_t));
  GIVES(join("!p<0.5, [1]>"_t, "!p<1.5, [1]>"_t), "!p<?, [1]>");
}

// Outside a function, where GCC 12 treats temporaries differently.
constexpr tensor_flags strided_source{{false, true}};
static_assert(infer<copy>("f32[3]"_t, "f32[3]"_t, opsig::call_context(strided_source))[0] == "f32[3, 2]"_t);
static_assert(!infer<copy>("f32[7]"_t, "f32[7]"_t, opsig::call_context(tensor_flags{{true, false}})));

TEST_CASE("the context answers for an operand's properties") {
  using opsig::call_context;
  GIVES(infer<copy>("f32[7]"_t, "f32[7]"_t), "(f32[7, ?])");
  GIVES(infer<copy>("f32[7]"_t, "f32[7]"_t, call_context(tensor_flags{{true, true}})), "(f32[7, 1])");
  GIVES(infer<copy>("f32[3]"_t, "f32[3]"_t, call_context(tensor_flags{{false, true}})), "(f32[3, 2])");
  FAILS(infer<copy>("f32[7]"_t, "f32[7]"_t, call_context(tensor_flags{{true, false}})), missing_property,
        "own.copy: input 'to': it needs the property 'contiguous', which the operand lacks");
  FAILS(infer<copy>("f32[7]"_t, "f32[7]"_t, call_context(tensor_flags{{false, true}})), rejected,
        "own.copy: seven strided elements");
  CHECK(infer<copy>("f32[7]"_t, "f32[7]"_t, call_context(0.5, tensor_flags{{false, true}})));
}

TEST_CASE("an op has traits, effects and opcodes") {
  OPSIG_CHECK_BOTH(signature_of<conv>.has(slides));
  OPSIG_CHECK_BOTH(!signature_of<copy>.has(slides));
  OPSIG_CHECK_BOTH(signature_of<conv_2>.user_traits().size() == 1);
  OPSIG_CHECK_BOTH(signature_of<conv>.opcode<opcode>() == conv_code);
  OPSIG_CHECK_BOTH(!signature_of<conv_2>.has_opcode<opcode>());
  OPSIG_CHECK_BOTH(signature_of<conv_2>.has_opcode<other_code>());
  OPSIG_CHECK_BOTH(signature_of<copy>.traits() == (reads | writes));
  OPSIG_CHECK_BOTH(signature_of<copy>.inputs()[1].effects() == writes);
  OPSIG_CHECK_BOTH(signature_of<copy>.outputs()[0].view_of() == "to");
  GIVES(signature_of<copy>, R"(own.copy(from: f32[N] reads, to: f32[N] needs contiguous writes) -> )"
                            R"((y: f32[N, if(has(from, "contiguous"), 1, 2)] view of to))");
}

TEST_CASE("a branch gives each block its arguments") {
  using opsig::group;
  using opsig::successor;
  OPSIG_CHECK_BOTH(signature_of<cond_br>.has(terminator));
  OPSIG_CHECK_BOTH(signature_of<ret>.has(terminator));
  GIVES(signature_of<table>, "own.table(args...: any) [otherwise, cases...(args)] -> ()");
  GIVES(infer<cond_br>("bool[]"_t, group("f32[N]"_t), group(), successor("f32[4]"_t), successor()).assumptions()[0],
        "N == 4");
  FAILS(infer<cond_br>("bool[]"_t, group(), group("i8[]"_t), successor(), successor("f32[]"_t)), type_mismatch,
        "own.cond_br: successor 'no': expected f32[], found i8[]; it is argument 0 of the block");
  FAILS(infer<cond_br>("bool[]"_t, group("i8[]"_t), group(), successor(), successor()), operand_count,
        "own.cond_br: successor 'yes': expected 0 operands for the block arguments, found 1");
  GIVES(infer<table>("i8[]"_t, "f32[]"_t, successor(), successor("i8[]"_t), successor("f32[]"_t)), "()");
  FAILS(opsig::op_view(signature_of<table>).infer(opsig::call()), successor_count,
        "own.table: expected at least 1 successor (otherwise, cases...), found 0");
  FAILS(opsig::op_view(signature_of<ret>).infer(successor()), successor_count,
        "own.ret: expected 0 successors, found 1");
}

TEST_CASE("a rule's parameters are its fields") {
  GIVES(infer<scale>("f32[8]"_t, "ratio"_attr = fraction{3, 4}), "(f32[6, 1])");
  FAILS(infer<scale>("f32[8]"_t, "ratio"_attr = fraction{}, "format"_attr = layout::nhwc), rejected,
        "own.scale: nhwc needs more");
}

// What a plugin's host and `opsig diff` rely on.
TEST_CASE("what a pattern prints declares the same pattern") {
  const auto again = [](const opsig::signature& op) {
    opsig::op_def def = opsig::op(op.name());
    for (const auto variable : op.type_vars()) def.type_var(variable.name(), to_text(variable.pattern()));
    for (const auto attr : op.attrs()) def.optional_attr(attr.name(), attr.kind());
    for (const auto input : op.inputs()) def.input(input.name(), to_text(input.pattern()));
    for (const auto output : op.outputs()) def.output(output.name(), to_text(output.pattern()));
    for (const auto condition : op.conditions()) def.where(to_text(condition));
    const opsig::detail::staged_op staged = opsig::detail::stage(def);
    INFO(to_text(opsig::detail::mistake_in(def)).view());
    REQUIRE(staged.size != 0);
    CHECK(to_text(staged.view().outputs()[0].pattern()) == to_text(op.outputs()[0].pattern()));
    if (!op.conditions().empty()) CHECK(to_text(staged.view().conditions()[0]) == to_text(op.conditions()[0]));
  };
  for (const opsig::signature op : {signature_of<conv>, signature_of<options>, signature_of<dot>, signature_of<gemm>,
                                    signature_of<requantise>, signature_of<transpose>, signature_of<copy>})
    again(op);
}

std::string mistake(const opsig::op_def& def) { return std::string(opsig::detail::mistake_in(def).note()); }

TEST_CASE("each mistake in the vocabulary is one sentence") {
  const auto op = [] {
    return opsig::op("t.op")
        .type_var("T", f32 | i8)
        .input("x", "T[N]")
        .attr("format", layout::nchw)
        .attr("math", fast::none)
        .attr("rate", 0.5);
  };
  const auto in_condition = [&](const char* condition) { return mistake(op().where(std::string_view(condition))); };
  CHECK(in_condition("format == 'nhcw'") ==
        R"(in .where: the attribute 'format' is one of ["nchw", "nhwc"], so it is never "nhcw")");
  CHECK_THAT(in_condition("'nhcw' != format"), EndsWith(R"(so it is never "nhcw")"));
  CHECK_THAT(in_condition("has(math, 'finite')"), EndsWith(R"(so it is never "finite")"));
  CHECK_THAT(in_condition("has(math, 1)"), EndsWith("a list of kind list<string> cannot have an integer"));
  CHECK_THAT(in_condition("has(x, contiguous)"), ContainsSubstring("expected the name of a property in quotes"));
  CHECK_THAT(in_condition("T == f16"), EndsWith("the type variable 'T' is never f16"));
  CHECK_THAT(in_condition("format == 1"), EndsWith("a string cannot be compared with an integer"));
  CHECK_THAT(in_condition("format < 'nhwc'"), EndsWith("a string has no order; compare it with == or !="));
  CHECK_THAT(in_condition("rate * 2 < 1"), ContainsSubstring("a float can only be compared"));
  CHECK_THAT(in_condition("N < rate + 1"), ContainsSubstring("a float can only be compared"));
  CHECK_THAT(in_condition("format"), ContainsSubstring("a string can only be compared"));
  CHECK_THAT(in_condition("rows(T; f32, i8)"), EndsWith("row 1 has 2 element types for 1 variable"));
  CHECK_THAT(mistake(op().type_var("U").input("u", "U[block(U)]")), StartsWith("the sizes of 'U' are not known"));
  CHECK_THAT(mistake(op().type_var("U", q4 | dtype::named("own.q4", 8))), ContainsSubstring("one with two sizes"));
  CHECK_THAT(mistake(op().type_var("U", many_types(65))), ContainsSubstring("has more than 64"));
  CHECK_THAT(mistake(op().input("y", "if(N > 1, T[N], T[])")), StartsWith("an 'if' between types takes attributes"));
  CHECK_THAT(mistake(op().input("y", "!t<f32[each K], f32[each L]>")),
             StartsWith("a type has at most one parameter with"));
  CHECK_THAT(mistake(op().attr("code", add_code)),
             ContainsSubstring("name the enumerators of own::opcode with OPSIG_ENUM"));
  CHECK_THAT(mistake(op().output("y", "T", needs("contiguous"))),
             StartsWith("needs, reads and writes belong on inputs"));
  CHECK_THAT(mistake(op().input("y", "T", pure)), StartsWith("of the traits only reads and writes"));
  CHECK_THAT(mistake(op().input("y", "T", needs("row major"))), StartsWith("malformed property name"));
  CHECK_THAT(mistake(op().output("y", "T", view_of("z"))), StartsWith("view_of names 'z', which is no input"));
  CHECK_THAT(mistake(op().successor("next", "args")), StartsWith("what it forwards names 'args', which is no input"));
  CHECK_THAT(mistake(op().variadic_successor("a").variadic_successor("b")),
             StartsWith("an op has at most one variadic"));
  CHECK_THAT(mistake(op().traits(opsig::user_trait("slides"))), StartsWith("malformed trait name 'slides'"));
  CHECK_THAT(mistake(op().opcode(add_code).opcode(conv_code)), StartsWith("it has two opcodes of one enum"));
  CHECK(mistake(op().verify([](rule_context&, rule_arg<"rat", double>) {})) ==
        "a rule asks for the attribute 'rat', which the op lacks; did you mean 'rate'?");
  CHECK(mistake(op().verify([](rule_context&, rule_arg<"rate", int>) {})) ==
        "a rule reads the attribute 'rate' as int, but it is of kind float");
  CHECK_THAT(mistake(op().verify([](rule_context&, rule_arg<"format", c_mode>) {})),
             ContainsSubstring("another C++ type"));
  CHECK_THAT(mistake(op().verify([](rule_context&, rule_arg<"M", opsig::dim>) {})),
             ContainsSubstring("the dimension 'M'"));
  CHECK_THAT(mistake(op().infer(scale_rule)), StartsWith("write .infer<function>()"));
}
}  // namespace own
