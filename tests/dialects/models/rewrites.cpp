// The command's rules are not searched while they compile, so this test does it.
#include <opsig/rewriter_view.hpp>
#include <string>

#include "onnx/registry.hpp"
#include "support/test.hpp"

TEST_CASE("no rewrite of ONNX's ops has a counterexample") {
  size_t proved = 0;
  for (const opsig::rewrite_verdict& verdict :
       opsig::onnx_tool::builtin_rewrites().search({.instances = 300, .max_run = 4})) {
    INFO(std::string(opsig::to_text(verdict).view()));
    CHECK(verdict.outcome != opsig::proof::refuted);
    CHECK(verdict.outcome != opsig::proof::untested);
    proved += verdict.outcome == opsig::proof::proved ? 1U : 0U;
  }
  CHECK(proved >= 75);
}
