#include <cstdlib>
#include <filesystem>
#include <opsig/abi/load.hpp>
#include <opsig/type/parse_attribute.hpp>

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
  for (const note& next : op.notes()) out << next.key << next.value;
  return std::string(out.view());
}

std::string everything_about(const inference& outcome) {
  text out = to_text(outcome, ' ', code_name(outcome.error().code()));
  for (const assumption next : outcome.assumptions()) out << " if " << next;
  return std::string(out.view());
}

// The sample plugin, with the view of one op altered on its way out.
struct altered_plugin : opsig_plugin {
  using alteration = void (*)(opsig_op&);

  explicit altered_plugin(alteration how) : opsig_plugin(*opsig_get_plugin()), alter(how) {
    op_at = [](const opsig_plugin* self, size_t index, opsig_storage* storage, const opsig_op** out) {
      const opsig_status status = opsig_get_plugin()->op_at(self, index, storage, out);
      if (status == OPSIG_OK && (*out)->name == std::string_view("t.nn.pool"))
        static_cast<const altered_plugin*>(self)->alter(const_cast<opsig_op&>(**out));
      return status;
    };
  }

  alteration alter;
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
  const auto answer = [&](std::string_view name, const call& args) {
    const inference forwarded = table.view().find(name)->infer(args);
    CHECK(everything_about(forwarded) == everything_about(sample_ops().find(name)->infer(args)));
    return spelt(forwarded);
  };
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

TEST_CASE("a later plugin may have larger structs and more traits") {
  const altered_plugin later([](opsig_op& op) {
    op.struct_size += 8;
    op.traits |= 1U << 4;
  });
  op_table table;
  REQUIRE(plugin_loader(table).load(later));
  CHECK(everything_about(*table.view().find("t.nn.pool")) == everything_about(*sample_ops().find("t.nn.pool")));
}
