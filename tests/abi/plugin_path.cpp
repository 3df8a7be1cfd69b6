#include <filesystem>
#include <fstream>
#include <opsig/abi/plugin_path.hpp>
#include <opsig/opsig.hpp>
#include <random>
#include <thread>

#include "support/test.hpp"

#define SUFFIX OPSIG_DETAIL_PLUGIN_SUFFIX

namespace {
namespace fs = std::filesystem;

OPSIG_REG_OP(own, "own.op").output("y", "f32[]");
OPSIG_REG_OP(own_in_t, "t.own").output("y", "f32[]");
constexpr opsig::registry<own, own_in_t> constant{};

// The sample plugin's ops lie under `t`.
struct folder {
  fs::path path = fs::temp_directory_path() / ("opsig-path-" + std::to_string(std::random_device()()));

  folder() { fs::create_directories(path / "inner"); }
  folder(const folder&) = delete;
  folder& operator=(const folder&) = delete;
  ~folder() { fs::remove_all(path); }

  void add_plugin(const std::string& name) const { fs::copy_file(std::getenv("OPSIG_SAMPLE_PLUGIN"), path / name); }
};

struct searching {
  explicit searching(const fs::path& directory) : path(table, {directory.string()}, constant) {}

  opsig::op_table table;
  opsig::plugin_path path;
  opsig::chain all{constant, path};
  opsig::registry_view ops = all;

  [[nodiscard]] bool has_loaded() const { return !table.view().empty(); }
  [[nodiscard]] std::string miss(std::string_view name) const {
    return std::string(ops.find(name).error().message().view());
  }
};

TEST_CASE("a lookup that misses loads the plugin of a namespace around its op") {
  const folder plugins;
  plugins.add_plugin(GENERATE("t" SUFFIX, "libt" SUFFIX, "t.nn" SUFFIX));
  const searching host(plugins.path);
  CHECK(host.ops.find("t.own")->id() == 1);
  CHECK(host.ops.under("").size() == 2);
  CHECK(!host.has_loaded());
  CHECK(host.ops.contains("t.nn.matmul"));
  CHECK(host.ops.contains("legacy.trunc"));
  CHECK_THAT(host.miss("t.nn.absent"), ContainsSubstring(SUFFIX " lacks it"));
}

TEST_CASE("listing a namespace loads it too") {
  const folder plugins;
  plugins.add_plugin("t" SUFFIX);
  CHECK(!searching(plugins.path).ops.under("t.nn").empty());
  CHECK(!searching(plugins.path).ops.children("t.nn").empty());
}

TEST_CASE("a miss says where it looked, and is remembered") {
  const folder plugins;
  const searching host(plugins.path);
  CHECK_THAT(host.miss("t.nn.matmul"),
             ContainsSubstring("there is no [lib]t.nn" SUFFIX " or [lib]t" SUFFIX " in " + plugins.path.string()));
  plugins.add_plugin("t" SUFFIX);
  CHECK(!host.ops.contains("t.nn.matmul"));
}

TEST_CASE("a miss says why a file could not be loaded") {
  const folder plugins;
  std::ofstream(plugins.path / "t" SUFFIX) << "no plugin";
  CHECK_THAT(searching(plugins.path).miss("t.nn.matmul"), ContainsSubstring("t" SUFFIX ": cannot load the plugin"));
}

TEST_CASE("no name leads out of the directories") {
  const folder plugins;
  plugins.add_plugin("t" SUFFIX);
  const searching host(plugins.path / "inner");
  for (const std::string& name : {std::string("../t.op"), (plugins.path / "t.op").string(), std::string("t\0x.op", 6)})
    CHECK_THAT(host.miss(name), ContainsSubstring("is no dotted name"));
  CHECK(!host.has_loaded());
}

TEST_CASE("an alias is resolved before a plugin is looked for") {
  const folder plugins;
  plugins.add_plugin("t" SUFFIX);
  std::ofstream(plugins.path / "com.acme" SUFFIX) << "no plugin";
  searching host(plugins.path);
  REQUIRE(host.path.alias("com.acme", "t.nn"));
  CHECK(host.ops.find("com.acme.matmul")->name() == "t.nn.matmul");
  CHECK(host.ops.under("com").size() == host.ops.under("t.nn").size());
  CHECK_THAT(host.miss("com.acme.absent"), !ContainsSubstring("com.acme" SUFFIX));
  CHECK(host.path.alias("mine", "own"));
  CHECK_THAT(std::string(host.path.alias("a", "absent").error().message().view()),
             ContainsSubstring("[lib]absent" SUFFIX));
}

TEST_CASE("a batch can be checked against a view that loads") {
  const folder plugins;
  plugins.add_plugin("t" SUFFIX);
  searching host(plugins.path);
  CHECK(host.table.add(opsig::op_batch().add(opsig::op("t.added")), host.ops));
  CHECK(host.ops.contains("t.nn.matmul"));
}

TEST_CASE("threads that miss at once all find the op") {
  const folder plugins;
  plugins.add_plugin("t" SUFFIX);
  const searching host(plugins.path);
  std::atomic<int> found = 0;
  std::array<std::thread, 8> threads;
  for (std::thread& next : threads) next = std::thread([&] { found += host.ops.contains("t.nn.matmul") ? 1 : 0; });
  for (std::thread& next : threads) next.join();
  CHECK(found == 8);
  CHECK(host.ops.versions("t.nn.matmul").size() == 1);
}

}  // namespace
