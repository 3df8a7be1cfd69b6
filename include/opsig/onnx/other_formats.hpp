// Names what people pass by mistake for a model, by its content, and says how to get a model from it.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <initializer_list>
#include <string_view>

namespace opsig::inline v2::onnx::detail::models {
namespace formats {

inline constexpr std::string_view pytorch =
    "a PyTorch file, not an ONNX model: load it in PyTorch, and convert the model with torch.onnx.export";

struct magic {
  std::size_t offset;
  std::string_view bytes;
  std::string_view format;
};

inline constexpr auto magics = std::to_array<magic>({
    {0, "version https://git-lfs", "a Git LFS pointer: fetch the model with 'git lfs pull'"},
    {0, "\x1f\x8b", "compressed with gzip: unpack it first, with 'gunzip'"},
    {0, "\xfd\x37zXZ", "compressed with xz: unpack it first, with 'unxz'"},
    {0, "\x28\xb5\x2f\xfd", "compressed with zstd: unpack it first, with 'unzstd'"},
    {4, "1AY&SY", "compressed with bzip2: unpack it first, with 'bunzip2'"},
    {0, "PK\x03\x04", "a zip archive: unpack it first, with 'unzip'"},
    {257, "ustar", "a tar archive: unpack it first, with 'tar -xf'"},
    {4, "ORTM",
     "in onnxruntime's ORT format, which cannot be converted back: check the .onnx model that it was made from"},
    {4, "TFL3", "a TensorFlow Lite model, not an ONNX model: convert it with tf2onnx"},
    {0, "\x89HDF", "an HDF5 file, not an ONNX model: tf2onnx converts a Keras model"},
    {0, "GGUF\x03", "a GGUF file, which holds weights and no graph: export the model from its framework"},
    {0, "\x80\x02\x8a\x0a\x6c\xfc\x9c\x46", pytorch},  // torch.save before version 1.6
});

inline bool is_at(std::string_view bytes, std::size_t offset, std::string_view wanted) {
  return bytes.size() >= offset && bytes.substr(offset).starts_with(wanted);
}

inline bool has_any(std::string_view bytes, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [&](std::string_view word) { return bytes.find(word) != std::string_view::npos; });
}

inline std::string_view binary_format(std::string_view start) {
  using namespace std::string_view_literals;
  // The names of an archive's first members tell torch.save, torch.jit.save and torch.export.save.
  if (start.starts_with("PK\x03\x04") &&
      has_any(start, {"/data.pkl", "/data/0", "/data/weights/", "/archive_format"})) {
    return pytorch;
  }
  for (const magic& each : magics) {
    if (is_at(start, each.offset, each.bytes)) {
      return each.format;
    }
  }
  if (is_at(start, 4, "\0\0\0\0{\""sv)) {
    return "a safetensors file, which holds weights and no graph: convert the model with torch.onnx.export";
  }
  if (start.size() > 1 && start[0] == '\x80' && start[1] >= 2 && start[1] <= 5) {
    return has_any(start, {"torch"}) ? pytorch
                                     : "a Python pickle, not an ONNX model: export the model from its framework";
  }
  return {};
}

/// Both of ONNX's text forms have comments that start with '#'.
inline std::string_view first_words(std::string_view text) {
  if (text.starts_with("\xef\xbb\xbf")) {
    text.remove_prefix(3);
  }
  while (true) {
    text.remove_prefix((std::min)(text.find_first_not_of(" \t\r\n"), text.size()));
    if (!text.starts_with('#')) {
      return text;
    }
    text.remove_prefix((std::min)(text.find('\n'), text.size()));
  }
}

inline bool starts_as_text_proto(std::string_view text) {
  const std::string_view field = text.substr(0, text.find_first_of(" \t\r\n:{"));
  const std::string_view rest = first_words(text.substr(field.size()));
  if (field == "graph" || field == "opset_import") {
    return rest.starts_with('{') || rest.starts_with(": {");
  }
  return (field == "ir_version" || field == "producer_name") && rest.starts_with(':');
}

inline bool starts_as_onnx_text(std::string_view text) {
  if (text.starts_with('<')) {
    return has_any(text.substr(0, text.find('>')), {"ir_version", "opset_import"});
  }
  // Without its header: name (inputs) => (outputs)
  const std::size_t closing = text.find(')');
  return closing != std::string_view::npos && first_words(text.substr(closing + 1)).starts_with("=>");
}

inline std::string_view text_format(std::string_view start) {
  const std::string_view text = first_words(start);
  if (text.starts_with('{') && has_any(text, {"\"ir_version\"", "\"irVersion\"", "\"op_type\"", "\"opType\""})) {
    return "an ONNX model as JSON text: convert it in Python with onnx.save(onnx.load(FILE, 'json'), 'model.onnx')";
  }
  if (starts_as_text_proto(text)) {
    return "an ONNX model in protobuf's text format: convert it in Python with "
           "onnx.save(onnx.load(FILE, 'textproto'), 'model.onnx')";
  }
  if (starts_as_onnx_text(text)) {
    return "a model in ONNX's text syntax: convert it in Python with onnx.save(onnx.load(FILE, 'onnxtxt'), "
           "'model.onnx')";
  }
  return {};
}

}  // namespace formats

/// Completes "the file is ...", or is empty. It guesses from the start, so ask only about a file that failed to read.
[[nodiscard]] inline std::string_view other_format(std::string_view bytes) {
  const std::string_view start = bytes.substr(0, 8192);
  const std::string_view binary = formats::binary_format(start);
  return binary.empty() ? formats::text_format(start) : binary;
}

/// The same for any other text.
[[nodiscard]] inline std::string_view kind_of_text(std::string_view bytes) {
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) {
    return "UTF-16 text, not a binary ONNX model";
  }
  const auto is_text = [](char c) { return (c >= ' ' && c <= '~') || c == '\n' || c == '\r' || c == '\t'; };
  if (bytes.starts_with("\xef\xbb\xbf") || std::ranges::all_of(bytes.substr(0, 64), is_text)) {
    return "text, not a binary ONNX model: onnx.load and onnx.save convert ONNX's text forms";
  }
  return {};
}

}  // namespace opsig::inline v2::onnx::detail::models
