#include <opsig/abi/opsig.h>

#include <opsig/compat/ge/detail/type_text.hpp>
#include <string>
#include <vector>

#include "catalogue.hpp"
#include "support/test.hpp"

extern "C" const opsig_plugin* opsig_get_plugin() noexcept;

namespace {

using namespace opsig::dsl;
using strings = std::vector<std::string>;

template <class T>
std::string printed(const T& value) {
  return std::string(opsig::to_text(value).view());
}

opsig::op_view op(const std::string& name) {
  const std::string full_name = "ge." + name;
  return *(ge_catalogue().contains(full_name) ? ge_catalogue() : switched_catalogue()).find(full_name);
}

template <class Fields, class Part>
strings each(const Fields& fields, Part part) {
  strings all;
  for (const auto& field : fields) all.push_back(printed(part(field)));
  return all;
}
strings patterns(const std::string& name) {
  return each(op(name).inputs(), [](const auto& input) { return input.pattern(); });
}
strings attrs(const std::string& name) {
  return each(op(name).attrs(), [](const auto& attr) { return attr; });
}

std::vector<opsig::type> types(const strings& spellings) {
  std::vector<opsig::type> all;
  for (const std::string& spelling : spellings) all.push_back(*opsig::parse_type(spelling));
  return all;
}
std::string infer(const std::string& name, const strings& inputs, opsig::array_view<opsig::named_attr> given = {},
                  opsig::array_view<std::uint32_t> groups = {}) {
  const auto operands = types(inputs);
  return printed(op(name).infer(opsig::call{.inputs = operands, .attrs = given, .input_groups = groups}));
}

// "field:line:likely spelling" of each mistake.
strings mistakes(const opsig::signature& of) {
  strings all;
  for (const opsig::note& note : of.notes()) {
    if (note.key != "lint") continue;
    strings parts(1);
    for (const char c : note.value) {
      if (c == '\t') {
        parts.emplace_back();
      } else {
        parts.back().push_back(c);
      }
    }
    REQUIRE(parts.size() == 6);
    CHECK_THAT(parts[5], EndsWith("faulty.h"));
    all.push_back(parts[1] + ':' + parts[2] + ':' + parts[3]);
  }
  return all;
}

}  // namespace

TEST_CASE("clauses keep their order, kinds and names") {
  CHECK(printed(op("Reference")) ==
        "ge.Reference(x: f32, bias?: f32, rest...: f32|i32; z_attr: int = 0, a_attr: float) -> "
        "(y: f32, parts...: f32|i32)");
  CHECK(printed(op("Empty")) == "ge.Empty() -> ()");
  CHECK(printed(op("Layout")) ==
        "ge.Layout(keys...: i64, new?: bool, var: f32, shadowed_field...: i8; default: bool = true) "
        "{else, branches...} -> (var: f32)");
}

TEST_CASE("a name that starts with a digit gets an underscore") {
  CHECK_THAT(printed(op("Digits")), EndsWith("(_3d_x: f32; _2nd: int = 0, T: dtype = i8) {_1st} -> (_2d_y: T)"));
  const auto inputs = types({"f32[2]"});
  const opsig::region_type regions[1]{};
  CHECK(printed(op("Digits").infer(opsig::call{.inputs = inputs, .regions = regions})) == "(i8[*])");
}

TEST_CASE("the C view has Graph Engine's kinds, in the order written") {
  std::vector<char> memory(8192);
  opsig_storage storage = OPSIG_STORAGE(memory.data(), memory.size());
  const opsig_plugin* plugin = opsig_get_plugin();
  const opsig_op* view = nullptr;
  REQUIRE(plugin->find(plugin, "ge.Reference", OPSIG_NEWEST, &storage, &view) == OPSIG_OK);
  const auto kind = [](const auto* field) { return field->kind; };
  const auto type = [](const opsig_attr* attr) { return std::string(attr->name) + ' ' + attr->type; };
  CHECK(each(opsig::array_view(view->inputs, view->input_count), kind) == strings{"0", "1", "2"});
  CHECK(each(opsig::array_view(view->outputs, view->output_count), kind) == strings{"0", "1"});
  CHECK(each(opsig::array_view(view->attrs, view->attr_count), type) == strings{"z_attr VT_INT", "a_attr VT_FLOAT"});

  REQUIRE(plugin->find(plugin, "ge.Required", OPSIG_NEWEST, &storage, &view) == OPSIG_OK);
  CHECK(each(opsig::array_view(view->attrs, view->attr_count), type) ==
        strings{"a VT_INT", "b VT_FLOAT", "c VT_BOOL", "d VT_STRING", "e VT_DATA_TYPE", "f VT_TENSOR", "g VT_BYTES",
                "h VT_NAMED_ATTRS", "i VT_LIST_INT", "j VT_LIST_FLOAT", "k VT_LIST_BOOL", "l VT_LIST_STRING",
                "m VT_LIST_DATA_TYPE", "n VT_LIST_TENSOR", "o VT_LIST_LIST_INT", "p VT_LIST_NAMED_ATTRS", "q VT_STRING",
                "r VT_LIST_STRING"});
}

TEST_CASE("every spelling of operand types is read") {
  CHECK(patterns("FloatOrInt") == strings(13, "f32|i32"));
  CHECK(patterns("IndexOrBool") == strings(4, "bool|i32|i64"));
  CHECK(patterns("OtherForms") ==
        strings{"f64", "i32|i64", "f16|bf16|f32", "f16|bf16", "i8|i16", "bf16|f64|f8e4m3fn|f8e5m2|f4e2m1", "any", "T"});
  CHECK(printed(op("OtherForms").type_vars()[0]) == "T: hif8|ge.hif4_scale");
  // Clang refuses a full-width comma outside a literal.
  OPSIG_CHECK_BOTH(opsig::detail::ge_compat::read_types("TensorType({DT_FLOAT，DT_INT32})").members == (f32 | i32));
}

TEST_CASE("named sets have their members") {
  const std::string integers = "i8|i16|i32|i64|u8|u16|u32|u64";
  const std::string real = "f16|bf16|f32|f64|" + integers;
  const std::string quantized = "qi8|qi16|qi32|qu8|qu16";
  CHECK(patterns("Sets") == strings{"i8|i16|i32|i64", "u8|u16|u32|u64", integers, "i32|i64", "f16|f32|f64",
                                    "f16|bf16|f32", "c64|c128|c32", quantized, real, "f16|bf16|f32|f64|c64|c128|c32",
                                    real + "|c64|c128|c32|qi8|qi32|qu8", real + "|c64|c128|c32|" + quantized,
                                    "bool|" + real + "|c64|c128|c32",
                                    "bool|" + real + "|c64|c128|c32|string|" + quantized + "|resource"});
}

TEST_CASE("element types have their numbers") {
  std::string names;
  for (int number = -1; number <= 44; ++number) names += printed(opsig::ge_dtype(number)) + ' ';
  CHECK(names ==
        "? f32 f16 i8 i32 u8 ? i16 u16 u32 i64 u64 f64 bool string dual_sub_i8 dual_sub_u8 c64 c128 qi8 qi16 qi32 qu8 "
        "qu16 resource string_ref dual variant bf16 ? i4 u1 i2 u2 c32 hif8 f8e5m2 f8e4m3fn f8e8m0 f6e3m2 f6e2m3 f4e2m1 "
        "f4e1m2 hif4 ge.hif4_scale ? ");
}

TEST_CASE("every kind of attribute and spelling of a default is read") {
  CHECK(attrs("Scalars") == strings{"negative: int = -1", "numbered: int = 9", "computed: int = 14",
                                    "largest: int = 9223372036854775807", "format: int = 2", "whole: int = 2",
                                    "braced: int = 0", "one: float = 1.0", "infinite: float = -inf",
                                    "zero: bool = false", "name: string = \"NHWC\"", "ascend: string = \"x\"",
                                    "type: dtype = bf16", "no_type: dtype = dtype(?)",
                                    "tensor: tensor = tensor(?, b\"\")", "raw: bytes = b\"hi\"", "named: map = {}"});
  CHECK(each(op("Lists").attrs(), [](const auto& attr) { return attr.default_value(); }) ==
        strings{"[]", "[1, 1, 1, 1, 1, 1, 1, 1, 1, -300]", "[-1]", "[-2]", "[4, 5]", "list<float>[]", "[true, false]",
                "[\"tanh\", \"relu\"]", "[\"tanh\"]", "[f32, i8]", "[tensor(?, b\"\")]", "list<list<int>>[]",
                "[[], []]", "[[1, 2], [-2], [3]]", "list<map>[]"});
  CHECK(each(op("NamedKinds").attrs(), [](const auto& attr) { return attr.default_value(); }) ==
        strings{"3", "0.5", "\"x\"", "b\"h\"", "[1, 2]", "[1, 1, 1]", "[0.5]", "[true, false]", "[\"a\", \"b\", \"c\"]",
                "[i8]", "[[1, 2], [3]]"});
  CHECK(attrs("Required") == strings{"a: int", "b: float", "c: bool", "d: string", "e: dtype", "f: tensor", "g: bytes",
                                     "h: map", "i: list<int>", "j: list<float>", "k: list<bool>", "l: list<string>",
                                     "m: list<dtype>", "n: list<tensor>", "o: list<list<int>>", "p: list<map>",
                                     "q: string", "r: list<string>"});
}

TEST_CASE("floats have 32 bits") {
  const auto floats = op("Floats").attrs();
  CHECK(floats[0].default_value() == opsig::attribute(1e-5F).view());
  CHECK(floats[1].default_value() == opsig::attribute(0.1F).view());
  CHECK(floats[2].default_value() == opsig::attribute({1.F / 3, 1.F / 3, 2.F}).view());
}

TEST_CASE("what a declaration leaves open is unknown until a rule or the caller says") {
  CHECK(infer("Silent", {"f16[*]"}) == "(?[*], bool[*], ?[*], i8[*])");
  CHECK(infer("Silent", {"f16[N, 3]"}) == "(?[*], bool[N, 3], ?[*], i8[*])");
  CHECK_THAT(infer("Silent", {"i8[2]"}), ContainsSubstring("input 'x': expected f16|f32"));
  const auto inputs = types({"f16[*]"});
  CHECK(printed(op("Silent").infer({.inputs = inputs, .results = types({"f32[2]", "?", "f16[]", "?"})})) ==
        "(f32[2], bool[*], f16[], i8[*])");
  CHECK(!op("Silent").infer({.inputs = inputs, .results = types({"i32[2]", "?", "?", "?"})}));
}

TEST_CASE("a variable ties operands, and takes an attribute only where none binds it") {
  CHECK(infer("Same", {"f16[2]", "f16[3]", "f16[]"}) == "(f16[*])");
  CHECK_THAT(infer("Same", {"f16[2]", "f32[3]"}), ContainsSubstring("input 'more'"));
  CHECK_THAT(infer("Same", {"bool[2]"}), ContainsSubstring("T must be"));
  CHECK(infer("FromAttrs", {}) == "(?[*], i32[*])");
  CHECK(infer("FromAttrs", {}, {{"A", bf16}, {"B", 9}}) == "(bf16[*], i64[*])");
  CHECK(infer("FromAttrs", {"f16[2]"}, {{"A", bf16}}) == "(f16[*], i32[*])");
  CHECK_THAT(infer("FromAttrs", {}, {{"A", i8}}), EndsWith("attribute 'A': expected f16|bf16|f32, found i8"));
  CHECK_THAT(infer("FromAttrs", {}, {{"B", 0}}), EndsWith("attribute 'B': expected i32|i64, found f32"));
  for (const int number : {-1, 5, 99})
    CHECK_THAT(infer("FromAttrs", {}, {{"B", number}}), EndsWith("the number of no element type"));
}

TEST_CASE("an attribute gives every result of an output, and the caller must agree") {
  const opsig::named_attr half[] = {{"T", 1}};
  CHECK(printed(op("Fill").infer({.attrs = half, .result_count = 2})) == "(f16[*], f16[*])");
  CHECK(printed(op("Fill").infer({.result_count = 1})) == "(?[*])");
  CHECK(printed(op("Fill").infer({.attrs = half, .results = types({"?[3]"})})) == "(f16[3])");
  CHECK_THAT(printed(op("Fill").infer({.attrs = half, .results = types({"f32[3]"})})),
             ContainsSubstring("output 'y': expected f16, found f32"));
}

TEST_CASE("a list has a type for each operand or item, and gives the number of results") {
  CHECK(infer("PassAll", {"f16[2]", "i8[]", "f32[*]"}) == "(f16[*], i8[*], f32[*])");
  CHECK(infer("PassAll", {}) == "()");
  CHECK_THAT(infer("PassAll", {"f16[2]", "bool[]"}), ContainsSubstring("T must be"));
  CHECK(infer("Dequeue", {}, {{"Types", {f16, f32}}}) == "(f16[*], f32[*], i64[*], bool[*])");
  CHECK(infer("Dequeue", {}, {{"Types", {f16}}, {"Numbers", {2, 13}}}) == "(f16[*], i64[*], i8[*], string[*])");
  CHECK_THAT(infer("Dequeue", {}, {{"Types", {f16, i8}}}), EndsWith("found i8"));
  const opsig::named_attr two[] = {{"Types", {f16, f32}}};
  CHECK(printed(op("Dequeue").infer({.attrs = two, .result_count = 4})) == "(f16[*], f32[*], i64[*], bool[*])");
  CHECK(!op("Dequeue").infer({.attrs = two, .result_count = 5}));
}

TEST_CASE("Promote follows Graph Engine's table") {
  const strings names{"bool", "u8", "i8", "i32", "u16", "u64", "f16", "bf16", "f64", "c32", "c64", "qi8"};
  const strings table{"bool u8 i8 i32 - - f16 bf16 f64 c32 c64 -",
                      "u8 u8 i16 i32 - - f16 bf16 f64 c32 c64 -",
                      "i8 i16 i8 i32 - - f16 bf16 f64 c32 c64 -",
                      "i32 i32 i32 i32 - - f16 bf16 f64 c32 c64 -",
                      "- - - - u16 - - - - - c64 -",
                      "- - - - - u64 - - - - c128 -",
                      "f16 f16 f16 f16 - - f16 f32 f64 c32 c64 -",
                      "bf16 bf16 bf16 bf16 - - f32 bf16 f64 c64 c64 -",
                      "f64 f64 f64 f64 - - f64 f64 f64 c128 c128 -",
                      "c32 c32 c32 c32 - - c32 c64 c128 c32 c64 -",
                      "c64 c64 c64 c64 - - c64 c64 c128 c64 c64 -",
                      "- - - - - - - - - - - qi8"};
  for (size_t row = 0; row != names.size(); ++row) {
    std::string found;
    for (const std::string& column : names) {
      const opsig::inference result = op("Mix").infer(types({names[row] + "[]", column + "[]"}));
      found += (found.empty() ? "" : " ") + (result ? printed(result[0].element()) : "-");
    }
    CHECK(found == table[row]);
  }
}

TEST_CASE("Promote takes attributes, other promotions and lists") {
  CHECK(infer("Mix", {"f16[]", "?"}) == "(?[*])");
  CHECK(infer("MixWithAttr", {"bool[]"}, {{"Least", i8}}) == "(i16[*])");
  CHECK(infer("MixWithAttr", {"i64[]"}, {{"Least", f16}}) == "(f16[*])");
  CHECK(infer("MixWithAttr", {"?"}, {{"Least", f16}}) == "(?[*])");
  CHECK_THAT(infer("MixWithAttr", {"u32[]"}, {{"Least", i8}}), EndsWith("u32 and i8 have no common type"));
  CHECK(infer("MixLists", {"i8[]", "f16[]", "u8[]", "f64[]"}, {}, {2, 2}) == "(i16[*], f64[*])");
  CHECK(infer("MixLists", {}, {}, {0, 0}) == "()");
  CHECK_THAT(infer("MixLists", {"i8[]", "f16[]", "u8[]"}, {}, {2, 1}), EndsWith("lists of 2 and 1 types"));
}

TEST_CASE("the entries of ordered lists go together") {
  CHECK(infer("Rows", {"i8[]", "i8[]"}) == "(i32[*])");
  CHECK(infer("Rows", {"i8[]", "f16[]"}) == "(f16[*])");
  CHECK(infer("Rows", {"?", "f16[]"}) == "(f16[*])");
  CHECK(infer("Rows", {"i8[]", "?"}) == "(?[*])");
  CHECK(infer("Rows", {"f32[]", "f32[]"}) == "(?[*])");
  CHECK_THAT(infer("Rows", {"f16[]", "i8[]"}), EndsWith("'B': i8 does not go with A = f16 in the ordered lists"));
  const auto inputs = types({"f32[]", "f32[]"});
  CHECK(printed(op("Rows").infer({.inputs = inputs, .results = types({"f16[2]"})})) == "(f16[2])");
  CHECK(!op("Rows").infer({.inputs = inputs, .results = types({"i32[2]"})}));
}

TEST_CASE("a mistake is recorded with its line and likely spelling") {
  CHECK(mistakes(op("Misspelt")) == strings{"a:11:DT_BF16", "b:12:DT_UINT16", "b:12:DT_FLOAT", "c:13:NumberType",
                                            "d:14:", "e:15:", "y:16:DT_RESOURCE"});
  CHECK(mistakes(op("BadDefaults")) == strings{"flag:20:false", "name:21:\"\"", "count:22:", "huge:23:", "sizes:24:"});
  CHECK(mistakes(op("BadVariables")) ==
        strings{"T1:33:DT_FLOAT", "Short:38:", "Sum:35:T1", "Loop:36:", "a:28:T1", "b:29:", "b:30:"});
  CHECK(mistakes(op("ManyMistakes")).size() == 32);
  CHECK(mistakes(op("ManyMistakes"))[0] == "a:44:DT_FLOAT8_E4M3FN");
  size_t faulty = 0;
  for (const opsig::op_view each_op : ge_catalogue().under("ge")) faulty += mistakes(each_op).empty() ? 0 : 1;
  CHECK(faulty == 5);
  CHECK_THAT(std::string(op("UnreadSet").notes()[0].value), ContainsSubstring("only with OPSIG_GE_NAMED_SETS defined"));
}

TEST_CASE("an op with mistakes still works") {
  CHECK(infer("Misspelt", {"string[]", "f64[]", "bool[]", "seq<i8[2]>", "u4[]"}) == "(?)");
  CHECK(attrs("BadDefaults") == strings{"flag: bool = true", "name: string = \"\"", "count: int = 1",
                                        "huge: float = inf", "sizes: list<int> = [1, 2]"});
  CHECK(infer("BadVariables", {"bool[]", "f16[]", "i8[]"}) == "(?[*], ?[*])");
  CHECK(op("BadVariables").inputs()[2].name() == "b_dynamic");
}

TEST_CASE("with OPSIG_GE_ADVISORY_TYPES an operand's set is only its doc") {
  CHECK(infer("Advised", {"bool[2]", "string[]"}) == "(?[*])");
  CHECK(op("Advised").inputs()[0].doc() == "Declared as f32|i32.");
  CHECK(op("Advised").outputs()[0].doc() == "Declared as f16.");
  const auto inputs = types({"u8[2]"});
  CHECK(printed(op("Advised").infer({.inputs = inputs, .results = types({"u8[2]"})})) == "(u8[2])");
  CHECK_THAT(infer("Advised", {"seq<f32[2]>"}), ContainsSubstring("input 'x'"));
  CHECK(infer("StillTied", {"f16[]", "bf16[]"}) == "(f32[*])");
  CHECK_THAT(infer("StillTied", {"i8[]", "bf16[]"}), ContainsSubstring("A must be f16|bf16|f32"));
}

TEST_CASE("with OPSIG_GE_NAMED_SETS a constexpr set is the range of its variable") {
  CHECK(each(op("ConstantSet").type_vars(), [](const auto& variable) { return variable; }) ==
        strings{"T: f32|i32", "L: f32|i32", "M: i8"});
  CHECK(infer("ConstantSet", {"i32[]", "f32[]", "i32[]"}) == "(i32[*], f32[*], i32[*], i8[*])");
  CHECK_THAT(infer("ConstantSet", {"bool[]"}), ContainsSubstring("T must be f32|i32"));
}

TEST_CASE("with OPSIG_GE_NAMED_SETS any other set is enforced when the program runs") {
  CHECK(infer("RunTimeSet", {"i32[]", "f32[]", "?"}) == "(i32[*], f32[*])");
  CHECK_THAT(infer("RunTimeSet", {"bool[]"}), EndsWith("input 'x': expected f32|i32, found bool"));
  CHECK_THAT(infer("RunTimeSet", {"i32[]", "f32[]", "u8[]"}), EndsWith("input 'more': expected f32|i32, found u8"));
  CHECK_THAT(infer("RunTimeSet", {"i32[]"}, {{"To", i8}}), EndsWith("output 'z': expected f32|i32, found i8"));
}
