#include <cstdlib>
#include <filesystem>
#include <opsig/abi/export.hpp>
#include <opsig/abi/load.hpp>
#include <opsig/type/parse_attribute.hpp>
#include <random>
#include <stdexcept>

#include "sample.hpp"
#include "support/test.hpp"

namespace {

using namespace opsig;

// Meson names the plugin as this build's compiler made it, or as the other one did.
std::string plugin_path() {
  const char* path = std::getenv("OPSIG_SAMPLE_PLUGIN");
  REQUIRE(path != nullptr);
  return path;
}

std::string everything_about(const signature& op) {
  text out = to_text(op, op.doc(), op.advice(), op.deprecated_in(), op.removed_in(), int(op.traits()));
  for (const type_var_field field : op.type_vars()) out << field.doc() << field.is_whole();
  for (const input_field field : op.inputs()) out << field.doc();
  for (const output_field field : op.outputs()) out << int(field.origin());
  for (const successor_field field : op.successors()) out << field.doc() << field.min_count();
  for (const std::string_view name : op.user_traits()) out << name;
  for (const note& next : op.notes()) out << next.key << next.value;
  return std::string(out.view());
}

std::string everything_about(const inference& outcome) {
  text out = to_text(outcome, ' ', code_name(outcome.error().code()));
  out << kind_name(outcome.error().field_kind()) << outcome.error().field();
  for (const assumption next : outcome.assumptions()) out << " if " << next;
  return std::string(out.view());
}

// What a loaded op answers, once that is seen to be what the op itself does.
std::string checked_answer(const op_table& table, std::string_view name, const call& args) {
  const inference forwarded = table.view().find(name)->infer(args);
  CHECK(everything_about(forwarded) == everything_about(sample_ops().find(name)->infer(args)));
  return spelt(forwarded);
}

// Answers the question about one property of one operand, and says `others` to the rest.
struct one_answer {
  size_t operand;
  std::string_view property;
  truth answer;
  truth others = truth::maybe;

  [[nodiscard]] truth has_property(size_t at, std::string_view name) const {
    return at == operand && name == property ? answer : others;
  }
};

// The sample plugin, with the view of one op altered on its way out.
struct altered_plugin : opsig_plugin {
  using alteration = void (*)(opsig_op&);

  explicit altered_plugin(alteration how, std::string_view name = "t.nn.pool")
      : opsig_plugin(*opsig_get_plugin()), alter(how), target(name) {
    op_at = [](const opsig_plugin* self, size_t index, opsig_storage* storage, const opsig_op** out) {
      const opsig_status status = opsig_get_plugin()->op_at(self, index, storage, out);
      const auto& plugin = *static_cast<const altered_plugin*>(self);
      if (status == OPSIG_OK && (*out)->name == plugin.target) plugin.alter(const_cast<opsig_op&>(**out));
      return status;
    };
  }

  alteration alter;
  std::string_view target;
};

template <class Field>
Field& first(const Field* const* fields) {
  return const_cast<Field&>(*fields[0]);
}

std::string refusal_of(const opsig_plugin& plugin) {
  op_table table;
  const batch_result outcome = plugin_loader(table).load(plugin);
  CHECK(table.view().size() == 0);
  CHECK(table.view().aliases().empty());
  return spelt(outcome);
}

}  // namespace

TEST_CASE("a loaded op has the signature that was declared", "[file]") {
  op_table table;
  REQUIRE(spelt(plugin_loader(table).load(plugin_path())).empty());
  REQUIRE(table.view().size() == sample_ops().size());
  for (const op_view op : sample_ops())
    CHECK(everything_about(*table.view().find(op.name(), op.since())) == everything_about(op));
  CHECK(table.view().find("legacy.trunc", 2)->since() == 1);
}

TEST_CASE("a plugin's engine answers as a direct call does", "[file]") {
  op_table table;
  REQUIRE(plugin_loader(table).load(plugin_path()));
  const auto answer = [&](std::string_view name, const call& args) { return checked_answer(table, name, args); };
  const type a = *parse_type("f32[2*B + 1, 2, K]");
  const type f16 = *parse_type("f16[4]");
  const type f32 = *parse_type("f32[4]");
  const type i32 = *parse_type("i32[1]{7}");
  const type flag = *parse_type("bool[]");
  const uint32_t groups[] = {2, 1};

  CHECK(answer("t.nn.matmul", {.inputs = {a, *parse_type("f32[64, 10]")}}) == "(f32[2*B + 1, 2, 10])");
  CHECK_THAT(answer("t.nn.matmul", {.inputs = {a, f16}, .where = {"a.ops", 3, 4}}),
             StartsWith("a.ops:3:4: t.nn.matmul"));
  CHECK(answer("t.add_", {.inputs = {f16, f32}}) == "(f32[4])");
  CHECK(answer("t.split", {.inputs = {f32}, .attrs = {{"sizes", {1, 3}}}}) == "(f32[1], f32[3])");
  CHECK(answer("t.zip", {.inputs = {f32, f32, i32}, .input_groups = groups}) == "(f32[], f32[])");
  CHECK(answer("t.source", {.inputs = {type::none(), i32}, .results = {f16}}) == "(f16[4])");
  CHECK(answer("t.if", {.inputs = {flag}, .regions = {{{}, {f16}}}}) == "(f16[4])");
  CHECK(answer("t.reference", {.inputs = {f32}, .attrs = {{"a_attr", 1}}, .result_count = 1}) == "(f32[*])");
  CHECK_THAT(answer("t.source", {.results = {f16}, .result_count = 2}), ContainsSubstring("a declared type for each"));
  CHECK_THAT(answer("t.int", {.attrs = {{{"flag\0x", 6}, true}}}), ContainsSubstring("there is no attribute"));
  CHECK(answer("t.int", {.attrs = {{"none", std::vector<int64_t>(10'000, 7)}}}) == "()");
  // The refusal quotes the value, which shows that it arrived intact.
  for (const char* value : {"{a = [[1], []], b = {c = b\"\\xff\"}}", "[f32, acme.posit]", "tensor(u8[1], b\"a\")",
                            "[-0.0, nan]", "list<string>[]", "[true, false]", "seq<f32[N]>"})
    CHECK_THAT(answer("t.int", {.attrs = {{"big", *parse_attribute(value)}}}), ContainsSubstring(value));
}

TEST_CASE("a compiler's own types and conditions cross the boundary", "[file]") {
  op_table table;
  REQUIRE(plugin_loader(table).load(plugin_path()));
  const auto answer = [&](std::string_view name, const call& args) { return checked_answer(table, name, args); };
  const type image = *parse_type("f32[1, 2, 3, 4]");

  CHECK(answer("t.mine.channels", {.inputs = {image}, .attrs = {{"format", "nhwc"}}}) == "(f32[4])");
  CHECK_THAT(answer("t.mine.channels", {.inputs = {image}, .attrs = {{"rate", 1.5}}}), ContainsSubstring("rate < 1.5"));
  CHECK(answer("t.mine.dot", {.inputs = {*parse_type("acme.q4[64]"), *parse_type("i8[64]")}}) == "(i32[288])");
  CHECK(answer("t.mine.unpack", {.inputs = {*parse_type("!tuple<1e-7, [N + 1, -3], i8[], !token>")}}) ==
        "(!head<1e-7, -0.25, [-3, N + 1]>, i8[], !token)");
}

TEST_CASE("a set of 64 sized element types crosses the boundary") {
  dtype_set all;
  for (int i = 0; i != 64; ++i) all |= dtype::named(to_text("acme.quantised_", i), 8 + i, 256);
  op_table source;
  REQUIRE(source.add(op_batch().add(op("t.wide")
                                        .type_var("T", all)
                                        .type_var("W", dsl::tensor_of(all))
                                        .input("x", "T")
                                        .optional_input("w", "W")
                                        .output("y", "u8[bits(T), block(T)]"))));
  const registry_view exported = source.view();
  const opsig_plugin plugin = as_plugin(&exported);
  op_table table;
  REQUIRE(plugin_loader(table).load(plugin));
  const op_view loaded = table.view()[0];
  CHECK(everything_about(loaded) == everything_about(exported[0]));
  CHECK(spelt(loaded.infer({*parse_type("acme.quantised_63[256]")})) == "(u8[71, 256])");
}

TEST_CASE("a call carries its successors", "[file]") {
  op_table table;
  REQUIRE(plugin_loader(table).load(plugin_path()));
  const auto answer = [&](std::string_view name, const call& args) { return checked_answer(table, name, args); };
  const type wide = *parse_type("f32[N]");
  const type narrow = *parse_type("i8[]");

  CHECK(answer("t.mine.jump", {.inputs = {wide, narrow}, .successors = {{}, {wide}, {narrow}}}) == "()");
  CHECK_THAT(answer("t.mine.jump", {.inputs = {wide}, .successors = {{}, {narrow}}}),
             StartsWith("t.mine.jump: successor 'cases'"));
  CHECK_THAT(answer("t.mine.jump", {}), ContainsSubstring("at least 2 successors"));
  CHECK(table.view().find("t.mine.jump")->infer(call{}).error().code() == errc::successor_count);
}

TEST_CASE("a plugin asks the caller's context about properties", "[file]") {
  op_table table;
  REQUIRE(plugin_loader(table).load(plugin_path()));
  const type x = *parse_type("f32[4]");
  const auto answer = [&](const one_answer& known) {
    return checked_answer(table, "t.mine.copy", {.inputs = {x, x, x}, .context = call_context(known)});
  };

  CHECK(checked_answer(table, "t.mine.copy", {.inputs = {x, x}}) == "(f32[4, ?])");
  CHECK(answer({0, "contiguous", truth::yes}) == "(f32[4, 1])");
  CHECK(answer({0, "contiguous", truth::no}) == "(f32[4, 2])");
  CHECK(answer({0, "pinned", truth::no, truth::yes}) == "(f32[4, 1])");
  CHECK_THAT(answer({2, "acme.aligned", truth::no}),
             EndsWith("'acme.aligned', which the operand lacks; this is item 1 of 'to'"));
  CHECK(answer({0, "pinned", truth::yes}) == "t.mine.copy: pinned");
}

TEST_CASE("the object of a context stays with the caller", "[file]") {
  op_table table;
  REQUIRE(plugin_loader(table).load(plugin_path()));
  const type x = *parse_type("f32[4]");
  const auto answer = [&](registry_view ops) {
    const one_answer pinned{0, "pinned", truth::yes};
    return spelt(ops.find("t.mine.copy")->infer(call{.inputs = {x}, .context = call_context(7, pinned)}));
  };
  CHECK(answer(sample_ops()) == "t.mine.copy: pinned, in a context");
  CHECK(answer(table.view()) == "t.mine.copy: pinned");
}

TEST_CASE("an exception from a context reaches the caller, and passes through no plugin", "[file]") {
  struct thrower {
    [[nodiscard]] static bool has_property(size_t /*operand*/, std::string_view /*name*/) {
      throw std::domain_error("no layout");
    }
  };
  op_table table;
  REQUIRE(plugin_loader(table).load(plugin_path()));
  const op_view copy = *table.view().find("t.mine.copy");
  const type x = *parse_type("f32[4]");
  CHECK_THROWS_AS(copy.infer(call{.inputs = {x}, .context = call_context(thrower())}), std::domain_error);
}

TEST_CASE("one plugin can be loaded twice", "[file]") {
  op_table table;
  plugin_loader loader(table);
  REQUIRE(loader.load(plugin_path()));
  CHECK(loader.load(plugin_path()));
  CHECK(table.view().size() == sample_ops().size());
  {
    op_table other;
    REQUIRE(plugin_loader(other).load(plugin_path()));
  }
  CHECK(table.view().find("t.nothing")->infer(call{}));
}

TEST_CASE("a path names its very file, in UTF-8, and a file that is no plugin is refused") {
  namespace fs = std::filesystem;
  const fs::path folder = fs::temp_directory_path() / ("opsig-load-" + std::to_string(std::random_device()()));
  fs::create_directory(folder);
  const auto outcome = [&](const char* name) {
    op_table table;
    const batch_result loaded = plugin_loader(table).load(folder.string() + '/' + name);
    return loaded ? "loaded" : spelt(loaded);
  };
  for (const char8_t* const name : {u8"op\u00e9rations", u8"half.plugin"}) fs::copy_file(plugin_path(), folder / name);
  fs::resize_file(folder / "half.plugin", 2000);
  CHECK(outcome("op\xc3\xa9rations") == "loaded");
  CHECK_THAT(outcome("half.plugin"), ContainsSubstring("truncated"));
  CHECK_THAT(outcome("half"), EndsWith("No such file or directory"));
  CHECK_THAT(outcome("."), EndsWith("it is a directory"));
  // Windows keeps the file of a plugin that stays loaded.
  std::error_code ignored;
  fs::remove_all(folder, ignored);
}

#ifndef _WIN32  // where a file cannot be replaced while it is loaded
TEST_CASE("a rebuilt file is another plugin") {
  std::string folder = std::filesystem::temp_directory_path() / "opsig-XXXXXX";
  REQUIRE(mkdtemp(folder.data()) != nullptr);
  const std::string path = folder + "/plugin.so";
  op_table table;
  plugin_loader loader(table);
  std::filesystem::copy_file(plugin_path(), path);
  CHECK(loader.load(path));
  CHECK(loader.load(path));
  std::filesystem::remove(path);
  std::filesystem::copy_file(plugin_path(), path);
  CHECK_THAT(spelt(loader.load(path)), ContainsSubstring("is already in"));
  std::filesystem::remove_all(folder);
}
#endif

TEST_CASE("a NUL does not cut a path short") {
  op_table table;
  CHECK_THAT(spelt(plugin_loader(table).load(plugin_path() + '\0' + ".old")), EndsWith("its path holds a NUL"));
}

TEST_CASE("one collision keeps all of a plugin out") {
  op_table table;
  REQUIRE(table.add(op_batch().add(op("t.zip"))));
  const batch_result outcome = plugin_loader(table).load(plugin_path());
  REQUIRE(outcome.errors().size() == 1);
  CHECK(outcome.error().code() == errc::collision);
  CHECK_THAT(spelt(outcome), StartsWith(plugin_path() + ": t.zip"));
  CHECK(table.view().size() == 1);
}

TEST_CASE("an exception in a rule stays in the plugin") {
  op_table table;
  REQUIRE(plugin_loader(table).load(*opsig_get_plugin()));
  CHECK(spelt(table.view().find("t.thrower")->infer(call{})) == "t.thrower: an exception was thrown: out of cheese");
}

TEST_CASE("a table of functions that cannot be used is refused") {
  opsig_plugin plugin = *opsig_get_plugin();
  plugin.abi_version = 2;
  CHECK_THAT(refusal_of(plugin), ContainsSubstring("it has ABI version 2, and this program reads version 1"));
  plugin = *opsig_get_plugin();
  plugin.struct_size = 16;
  CHECK_THAT(refusal_of(plugin), ContainsSubstring("incomplete"));
  plugin = *opsig_get_plugin();
  plugin.infer = nullptr;
  CHECK_THAT(refusal_of(plugin), ContainsSubstring("incomplete"));
  plugin = *opsig_get_plugin();
  plugin.aliases = [](const opsig_plugin*, opsig_storage*, const opsig_aliases**) -> opsig_status {
    return OPSIG_NO_ROOM;
  };
  CHECK_THAT(refusal_of(plugin), ContainsSubstring("status 2"));
}

TEST_CASE("a malformed view is refused, and nothing is added") {
  const std::pair<altered_plugin::alteration, const char*> cases[] = {
      {[](opsig_op& op) { op.name = nullptr; }, "its name is null"},
      {[](opsig_op& op) { op.name = ""; }, "malformed op name"},
      {[](opsig_op& op) { op.struct_size = 16; }, "struct_size"},
      {[](opsig_op& op) { op.since = 0; }, "version 0 is out of range"},
      {[](opsig_op& op) { op.inputs = nullptr; }, "t.nn.pool: the count of inputs is 1, but their array is null"},
      {[](opsig_op& op) { op.note_count = 1; }, "the count of notes is 1"},
      {[](opsig_op& op) { op.attr_count = SIZE_MAX; }, "the limit is"},
      {[](opsig_op& op) { const_cast<const opsig_attr**>(op.attrs)[1] = nullptr; }, "one of the attributes is null"},
      {[](opsig_op& op) { first(op.inputs).name = nullptr; }, "the name of an input is null"},
      {[](opsig_op& op) { first(op.inputs).kind = 3; }, "input 'x' has the unknown kind 3"},
      {[](opsig_op& op) { first(op.inputs).pattern = "T["; }, "input 'x'"},
      {[](opsig_op& op) { first(op.outputs).kind = -1; }, "output 'y' has the unknown kind -1"},
      {[](opsig_op& op) { first(op.outputs).origin = 9; }, "unknown origin 9"},
      {[](opsig_op& op) { first(op.attrs).kind = 16; }, "attribute 'size' has the unknown kind 16"},
      {[](opsig_op& op) { first(op.attrs).type = "VT_WHAT"; }, "'VT_WHAT'"},
      {[](opsig_op& op) { first(op.attrs).name = "mode"; }, "duplicate field"},
      {[](opsig_op& op) { first(&first(op.attrs).default_value).kind = OPSIG_VT_FLOAT; }, "is not of its kind"},
      {[](opsig_op& op) { first(first(op.attrs).constraints).kind = "odd"; }, "unknown kind 'odd'"},
  };
  for (const auto& [alter, reason] : cases) CHECK_THAT(refusal_of(altered_plugin(alter)), ContainsSubstring(reason));
}

TEST_CASE("malformed traits, needs, views and successors are refused") {
  static const char* const null_name[] = {nullptr};
  static const char* const plain_name[] = {"slides"};
  static const char* const long_name[] = {"acme.a123456789b123456789c123456789d123456789e123456789f123456789"};
  const std::tuple<const char*, altered_plugin::alteration, const char*> cases[] = {
      {"t.mine.channels", [](opsig_op& op) { op.user_traits = nullptr; }, "the count of traits is 1"},
      {"t.mine.channels", [](opsig_op& op) { op.user_traits = null_name; }, "the name of a trait is null"},
      {"t.mine.channels", [](opsig_op& op) { op.user_traits = plain_name; }, "malformed trait name 'slides'"},
      {"t.mine.channels", [](opsig_op& op) { op.user_traits = long_name; }, "more than 63 characters"},
      {"t.mine.dot", [](opsig_op& op) { first(op.type_vars).pattern = "acme.q4(144"; }, "type variable 'W'"},
      {"t.mine.copy", [](opsig_op& op) { first(op.inputs).need_count = 1; }, "the count of needed properties is 1"},
      {"t.mine.copy", [](opsig_op& op) { first(op.outputs).view_of = "z"; }, "view_of names 'z'"},
      {"t.mine.jump", [](opsig_op& op) { first(op.successors).kind = 1; }, "'otherwise' cannot be optional"},
      {"t.mine.jump", [](opsig_op& op) { first(op.successors).kind = 3; }, "'otherwise' has the unknown kind 3"},
      {"t.mine.jump", [](opsig_op& op) { first(op.successors).forwards = "z"; }, "names 'z', which is no input"},
      {"t.mine.jump", [](opsig_op& op) { first(op.successors).struct_size = 8; }, "struct_size"},
  };
  for (const auto& [name, alter, reason] : cases)
    CHECK_THAT(refusal_of(altered_plugin(alter, name)), ContainsSubstring(reason));
}

TEST_CASE("members past the size of a struct are not read") {
  const auto shorten = [](opsig_op& op) {
    op.struct_size = offsetof(opsig_op, user_trait_count);
    op.successor_count = 1;
    first(op.inputs).struct_size = offsetof(opsig_input, effects);
    first(op.outputs).struct_size = offsetof(opsig_output, view_of);
  };
  altered_plugin earlier(shorten, "t.mine.copy");
  earlier.infer = [](const opsig_plugin* self, const char* name, int32_t version, const opsig_call* sent,
                     opsig_storage* storage, const opsig_inference** out) {
    opsig_call shortened = *sent;
    shortened.struct_size = offsetof(opsig_call, successor_count);
    return opsig_get_plugin()->infer(self, name, version, &shortened, storage, out);
  };
  op_table table;
  REQUIRE(plugin_loader(table).load(earlier));
  const op_view copy = *table.view().find("t.mine.copy");
  CHECK(copy.inputs()[0].effects() == trait::none);
  CHECK(copy.outputs()[0].view_of().empty());
  CHECK(checked_answer(table, "t.nothing", {.successors = {type_range()}}) ==
        "t.nothing: expected 0 successors, found 1");
}

TEST_CASE("a later plugin may have larger structs and more traits") {
  const altered_plugin later([](opsig_op& op) {
    op.struct_size += 8;
    op.traits |= 1U << 5;
    first(op.inputs).effects |= 1U << 5;
  });
  op_table table;
  REQUIRE(plugin_loader(table).load(later));
  CHECK(everything_about(*table.view().find("t.nn.pool")) == everything_about(*sample_ops().find("t.nn.pool")));
}
