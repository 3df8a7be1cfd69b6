// NodeProto, GraphProto and FunctionProto. The numbers are onnx.proto's.
#pragma once

#include <opsig/onnx/decode/attribute.hpp>

namespace opsig::inline v2::onnx::detail::models::wire {

inline void limit_attributes(std::size_t count, std::string_view owner) {
  if (count > limits::attributes) {
    throw decode_error(say(quote(owner), " has more than ", limits::attributes, " attributes, which is the limit"),
                       errc::limit);
  }
}

inline proto::node read_node(std::string_view bytes, store& into, int depth) {
  proto::node result;
  result.encoding = bytes;
  for (reader from(bytes); from.next();) {
    switch (from.key()) {
      case sized(1):
        into.append(result.inputs, from.get_bytes());
        break;
      case sized(2):
        into.append(result.outputs, from.get_bytes());
        break;
      case sized(3):
        result.name = from.get_bytes();
        break;
      case sized(4):
        result.op_type = from.get_bytes();
        break;
      case sized(5):
        into.append(result.attributes, read_attribute(from.get_bytes(), into, depth));
        break;
      case sized(7):
        result.domain = from.get_bytes();
        break;
      case sized(8):
        result.overload = from.get_bytes();
        break;
      default:
        from.skip();
    }
  }
  if (result.op_type.empty()) {
    throw decode_error(say("node ", quote(result.name), " has no op type"));
  }
  limit_attributes(result.attributes.size(), result.op_type);
  return result;
}

inline void merge_graph(std::string_view bytes, proto::graph& result, store& into, int depth) {
  if (depth > limits::nesting) {
    throw decode_error(say("subgraphs are nested more than ", limits::nesting, " deep, which is the limit"),
                       errc::limit);
  }
  into.append(result.encoding, bytes);
  for (reader from(bytes); from.next();) {
    switch (from.key()) {
      case sized(1):
        into.append(result.nodes, read_node(from.get_bytes(), into, depth));
        break;
      case sized(2):
        result.name = from.get_bytes();
        break;
      case sized(5):
        into.append(result.initializers, read_tensor(from.get_bytes(), into));
        break;
      case sized(15):
        into.append(result.initializers, read_sparse_tensor(from.get_bytes(), into));
        break;
      case sized(11):
        into.append(result.inputs, read_value_info(from.get_bytes(), into));
        break;
      case sized(12):
        into.append(result.outputs, read_value_info(from.get_bytes(), into));
        break;
      case sized(13):
        into.append(result.declared, read_value_info(from.get_bytes(), into));
        break;
      default:
        from.skip();
    }
  }
}

inline proto::opset read_opset(std::string_view bytes) {
  proto::opset result;
  for (reader from(bytes); from.next();) {
    if (from.key() == sized(1)) {
      result.domain = from.get_bytes();
    } else if (from.key() == varint(2)) {
      result.version = from.get_int64();
    } else {
      from.skip();
    }
  }
  return result;
}

inline proto::function read_function(std::string_view bytes, store& into) {
  proto::function result;
  proto::graph& body = result.body;
  into.append(body.encoding, bytes);
  for (reader from(bytes); from.next();) {
    switch (from.key()) {
      case sized(1):
        body.name = from.get_bytes();
        break;
      case sized(4):
        into.append(body.inputs, {from.get_bytes(), {}});
        break;
      case sized(5):
        into.append(body.outputs, {from.get_bytes(), {}});
        break;
      case sized(6):
        into.append(result.attributes, from.get_bytes());
        break;
      case sized(7):
        into.append(body.nodes, read_node(from.get_bytes(), into, 0));
        break;
      case sized(9):
        into.append(result.opsets, read_opset(from.get_bytes()));
        break;
      case sized(10):
        result.domain = from.get_bytes();
        result.states_domain = true;
        break;
      case sized(11):
        into.append(result.defaults, read_attribute(from.get_bytes(), into, 0));
        break;
      case sized(12):
        into.append(body.declared, read_value_info(from.get_bytes(), into));
        break;
      case sized(13):
        result.overload = from.get_bytes();
        break;
      default:
        from.skip();
    }
  }
  limit_attributes(result.defaults.size(), body.name);
  limit_attributes(result.attributes.size(), body.name);
  return result;
}

}  // namespace opsig::inline v2::onnx::detail::models::wire
