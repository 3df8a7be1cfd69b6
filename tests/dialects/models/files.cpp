// The models of corpus/, from their bytes to a report. corpus.py has their text.
#include <algorithm>
#include <cstdlib>
#include <opsig/onnx/mapped_file.hpp>
#include <string>

#include "onnx/tool.hpp"
#include "support/test.hpp"

namespace {

using namespace opsig::onnx_tool;
using opsig::onnx::detail::models::mapped_file;

mapped_file sample(const std::string& name) {
  const char* const folder = std::getenv("OPSIG_CORPUS");
  REQUIRE(folder != nullptr);
  return mapped_file::open(std::string(folder) + "/" + name + ".onnx");
}

std::string type_in(const std::string& name, std::string_view value, std::size_t warnings = 0) {
  const report checked = check_model(sample(name).bytes(), {});
  CHECK(checked.ok);
  CHECK(checked.findings.size() == warnings);
  const auto found = std::ranges::find(checked.values, value, &named_type::name);
  REQUIRE(found != checked.values.end());
  return found->type;
}

finding only_error(std::string_view bytes) {
  const report checked = check_model(bytes, {});
  CHECK_FALSE(checked.ok);
  REQUIRE(checked.findings.size() == 1);
  return checked.findings[0];
}

}  // namespace

TEST_CASE("Types flow through shape arithmetic, loops and functions") {
  CHECK(type_in("convolution", "y") == "f32[N, 64]");
  // A branch of this one returns an outer value.
  CHECK(type_in("loop", "y", 1) == "f32[?, 3]");
  CHECK(type_in("loop", "rows", 1) == "f32[4, 2, 3]");
  CHECK(type_in("function", "y") == "f32[2*N, 6]");
}

TEST_CASE("An error names its node") {
  CHECK(only_error(sample("mismatch").bytes()).where == "node 'product' (MatMul)");
  CHECK(only_error(sample("cycle").bytes()).message == "the graph has a cycle: 'a' needs 'y' needs 'a'");
}

TEST_CASE("A file cut inside its graph is reported as truncated") {
  const mapped_file file = sample("loop");
  for (std::size_t size = 1; size < file.bytes().size() - 20; ++size) {
    CHECK_THAT(only_error(file.bytes().substr(0, size)).message, ContainsSubstring("truncated"));
  }
}

TEST_CASE("A file that cannot be read is named") {
  CHECK_THROWS_WITH(sample("absent"), ContainsSubstring("absent.onnx"));
}
