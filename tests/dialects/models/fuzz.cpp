// From any bytes, through decoding and name resolution, to inference and text. `corpus.py --all FOLDER` makes seeds.
#include <cstdint>
#include <cstdlib>
#include <string>
#include <string_view>

#include "onnx/tool.hpp"

namespace {

void refuse_rule_faults(std::span<const opsig::onnx::finding> findings) {
  for (const opsig::onnx::finding& finding : findings) {
    if (finding.code == "bad_rule") std::abort();
  }
}

// A requirement is printed in the syntax that users give back to --assume.
void check_requirements(const opsig::onnx::model& model) {
  for (const opsig::requirement& next : model.requirements()) {
    const opsig::text spelling = opsig::to_text(next.condition);
    if (next.condition.is_complete() && !opsig::parse_condition(spelling.view())) std::abort();
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  if (size % 4 == 0) {
    refuse_rule_faults(opsig::onnx_tool::format_model(bytes, {}).findings);
    return 0;
  }
  const opsig::onnx::model model = opsig::onnx_tool::check_model(bytes);
  refuse_rule_faults(model.findings());
  check_requirements(model);
  return 0;
}
