// Reads the protobuf encoding of a model. This folder needs protozero and exceptions.
#pragma once

#include <memory>
#include <memory_resource>
#include <opsig/onnx/decode/graph.hpp>
#include <opsig/onnx/other_formats.hpp>
#include <string>
#include <string_view>

namespace opsig::inline v2::onnx::detail::models {
namespace wire {

inline proto::model read_model(std::string_view bytes) {
  proto::model result;
  result.storage = std::make_unique<std::pmr::monotonic_buffer_resource>();
  store into(*result.storage);
  for (reader from(bytes); from.next();) {
    switch (from.key()) {
      case varint(1):
        result.ir_version = from.get_int64();
        break;
      case sized(7):
        merge_graph(from.get_bytes(), result.main, into, 0);
        break;
      case sized(8):
        into.append(result.opsets, read_opset(from.get_bytes()));
        break;
      case sized(14):
        into.append(result.metadata_keys, read_entry(from.get_bytes()).key);
        break;
      case sized(25):
        into.append(result.functions, read_function(from.get_bytes(), into));
        break;
      default:
        from.skip();
    }
  }
  if (result.main.encoding.empty()) {
    throw decode_error("the file holds no graph: it is truncated, or not an ONNX model");
  }
  result.states_opsets = !result.opsets.empty();
  if (!result.states_opsets && result.ir_version >= 3) {
    throw decode_error("the model imports no opset: the file may be truncated");
  }
  if (!result.states_opsets) {
    into.append(result.opsets, {"", 1});  // imports came with IR version 3
  }
  return result;
}

[[noreturn]] inline void refuse(std::string_view bytes, const std::string& cause, errc code = errc::bad_file) {
  std::string_view format = other_format(bytes);
  if (format.empty()) {
    format = kind_of_text(bytes);
  }
  throw decode_error(format.empty() ? cause : say("the file is ", format), format.empty() ? code : errc::bad_file);
}

}  // namespace wire

/// Throws decode_error. The result points into `bytes`.
[[nodiscard]] inline proto::model decode(std::string_view bytes) {
  if (bytes.empty()) {
    throw decode_error("the file is empty");
  }
  try {
    if (bytes.size() > limits::file_bytes) {
      throw decode_error("the file is larger than protobuf's limit of 2 GiB: save its weights as external data",
                         errc::limit);
    }
    return wire::read_model(bytes);
  } catch (const protozero::end_of_buffer_exception&) {
    wire::refuse(bytes, "the file is truncated or corrupt: a field is longer than what holds it");
  } catch (const protozero::exception&) {
    wire::refuse(bytes, "the file is corrupt, or not an ONNX model: it is not valid protobuf");
  } catch (const decode_error& error) {
    wire::refuse(bytes, error.what(), error.code());
  }
}

}  // namespace opsig::inline v2::onnx::detail::models
