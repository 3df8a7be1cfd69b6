// The models of corpus/, from their bytes to a report. corpus.py has their text.
#include <algorithm>
#include <cstdlib>
#include <opsig/onnx/mapped_file.hpp>
#include <string>

#include "onnx/tool.hpp"
#include "support/test.hpp"

namespace {

namespace onnx = opsig::onnx;
using onnx::detail::models::mapped_file;
using opsig::onnx_tool::check_model;

std::string path_of(const std::string& name) {
  const char* const folder = std::getenv("OPSIG_CORPUS");
  REQUIRE(folder != nullptr);
  return std::string(folder) + "/" + name + ".onnx";
}
mapped_file sample(const std::string& name) { return mapped_file::open(path_of(name)); }

std::string type_in(const std::string& name, std::string_view value, std::size_t warnings = 0) {
  const mapped_file file = sample(name);
  const onnx::model checked = check_model(file.bytes());
  CHECK(checked);
  CHECK(checked.findings().size() == warnings);
  const auto found = std::ranges::find(checked.main_graph().values, value, &onnx::value::name);
  REQUIRE(found != checked.main_graph().values.end());
  return std::string(opsig::to_text(checked.in_own_symbols(found->type)).view());
}

onnx::finding only_error(std::string_view bytes) {
  const onnx::model checked = check_model(bytes);
  CHECK_FALSE(checked);
  REQUIRE(checked.findings().size() == 1);
  return checked.findings()[0];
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
  const auto absent = onnx::model::from_file(path_of("absent"), opsig::onnx_tool::builtin_ops());
  CHECK_FALSE(absent);
  REQUIRE(absent.findings().size() == 1);
  CHECK_THAT(absent.findings()[0].message, ContainsSubstring("absent.onnx"));
  CHECK(absent.main_graph().nodes.empty());
}

TEST_CASE("A model's nodes, subgraphs and functions can be walked after it is moved") {
  std::vector<onnx::model> models;
  for (const char* const name : {"loop", "function"})
    models.push_back(onnx::model::from_file(path_of(name), opsig::onnx_tool::builtin_ops()));

  const onnx::node& loop = models[0].main_graph().nodes.back();
  CHECK(loop.op.name() == "onnx.Loop");
  CHECK(loop.inputs[1] == nullptr);
  REQUIRE(loop.subgraphs.size() == 1);
  CHECK(opsig::to_text(loop.subgraphs[0]->inputs[0]->type) == "i64[]");

  const onnx::node& call = models[1].main_graph().nodes.back();
  CHECK(call.op.name().empty());
  REQUIRE(call.function != nullptr);
  CHECK(call.function->name == call.op_type());
  CHECK(call.function->outputs[0]->type == call.outputs[0]->type);
}

TEST_CASE("What is stated beforehand reaches every value") {
  onnx::model_options options;
  REQUIRE(options.known.assume("N == 5"));
  const auto model = onnx::model::from_file(path_of("convolution"), opsig::onnx_tool::builtin_ops(), options);
  CHECK(opsig::to_text(model.main_graph().inputs[0]->type) == "f32[5, 3, 8, 8]");
  CHECK(opsig::to_text(model.main_graph().outputs[0]->type) == "f32[5, 64]");
}
