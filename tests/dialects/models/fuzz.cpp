// From any bytes, through decoding and name resolution, to inference and text. `corpus.py --all FOLDER` makes seeds.
#include <cstdint>
#include <cstdlib>
#include <string>
#include <string_view>

#include "onnx/tool.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  std::string text;
  const opsig::onnx_tool::report report =
      size % 4 == 0 ? opsig::onnx_tool::format_model(bytes, {}, text) : opsig::onnx_tool::check_model(bytes, {});
  if (!report.ok && report.findings.empty()) std::abort();
  for (const opsig::onnx_tool::finding& finding : report.findings) {
    if (finding.code == "bad_rule") std::abort();
  }
  return 0;
}
