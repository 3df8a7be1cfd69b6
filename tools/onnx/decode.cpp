// ModelProto, GraphProto, FunctionProto, NodeProto and AttributeProto. The numbers are onnx.proto's.
#include "decode.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "wire.hpp"

namespace opsig::onnx_tool {
namespace {

using namespace wire;
using proto::attribute_kind;

/// A graph being read. Protobuf merges the occurrences of a message field, so it may come in pieces.
struct graph_parts {
  std::string_view name;
  std::vector<proto::node> nodes;
  std::vector<proto::tensor> initializers;
  std::vector<proto::value_info> inputs;
  std::vector<proto::value_info> outputs;
  std::vector<proto::value_info> declared;

  void read(reader from, store& into, int depth);

  proto::graph finish(store& into) const {
    return {
        name, into.keep(nodes), into.keep(initializers), into.keep(inputs), into.keep(outputs), into.keep(declared)};
  }
};

/// The value fields of one attribute, of which its kind picks one.
class attribute_values {
 public:
  /// Gives the kind that the field implies, which is all that the oldest models have.
  attribute_kind read_field(reader& from, store& into, int depth) {
    using enum attribute_kind;
    const std::uint32_t field = from.tag();
    switch (from.tag_and_type()) {
      case fixed32(2):
      case fixed32(7):
        into.add(reals_, from.get_float());
        return field == 2 ? real : reals;
      case sized(7):
        for (const float value : from.get_packed_float()) {
          into.add(reals_, value);
        }
        return reals;
      case varint(3):
      case varint(8):
      case sized(8):
        into.add_integers(integers_, from);
        return field == 3 ? integer : integers;
      case sized(4):
      case sized(9):
        into.add(strings_, chars(from));
        return field == 4 ? string : strings;
      case sized(5):
      case sized(10):
        into.add(tensors_, read_tensor(from.get_message(), into));
        return field == 5 ? tensor : tensors;
      case sized(22):
      case sized(23):
        into.add(tensors_, read_sparse_tensor(from.get_message(), into));
        return field == 22 ? sparse_tensor : sparse_tensors;
      case sized(6):
      case sized(11): {
        graph_parts parts;
        parts.read(from.get_message(), into, depth + 1);
        into.add(graphs_, parts.finish(into));
        return field == 6 ? graph : graphs;
      }
      case sized(14):
      case sized(15):
        into.add(types_, read_type(from.get_message(), into));
        return field == 14 ? type : types;
      default:
        from.skip();
        return unset;
    }
  }

  void move_to(proto::attribute& result, store& into) {
    // A proto3 writer leaves out a single value that is zero or empty, and the last of several wins.
    const auto take = [&]<class T>(std::vector<T>& list, bool single) {
      if (single && list.size() != 1) {
        list = {list.empty() ? T{} : list.back()};
      }
      result.values = into.keep(list).data();
      result.count = list.size();
    };
    using enum attribute_kind;
    switch (result.kind) {
      case real:
      case reals:
        return take(reals_, result.kind == real);
      case integer:
      case integers:
        return take(integers_, result.kind == integer);
      case string:
      case strings:
        return take(strings_, result.kind == string);
      case tensor:
      case sparse_tensor:
        return take(tensors_, true);
      case tensors:
      case sparse_tensors:
        return take(tensors_, false);
      case graph:
      case graphs:
        return take(graphs_, result.kind == graph);
      case type:
      case types:
        return take(types_, result.kind == type);
      case unset:
        return;
    }
  }

 private:
  std::vector<double> reals_;
  std::vector<std::int64_t> integers_;
  std::vector<std::string_view> strings_;
  std::vector<proto::tensor> tensors_;
  std::vector<proto::graph> graphs_;
  std::vector<proto::value_type> types_;
};

proto::attribute read_attribute(reader from, store& into, int depth) {
  proto::attribute result;
  attribute_values values;
  std::uint64_t stated = 0;
  while (from.next()) {
    if (from.tag_and_type() == sized(1)) {
      result.name = chars(from);
    } else if (from.tag_and_type() == sized(21)) {
      result.reference = chars(from);
    } else if (from.tag_and_type() == varint(20)) {
      stated = from.get_uint64();
    } else if (const attribute_kind implied = values.read_field(from, into, depth); implied != attribute_kind::unset) {
      result.kind = implied;
    }
  }
  if (stated > static_cast<std::uint64_t>(attribute_kind::types)) {
    throw decode_error(say("attribute ", quote(result.name), " has type ", stated, ", which ONNX does not define"));
  }
  if (stated != 0) {
    result.kind = static_cast<attribute_kind>(stated);
  }
  if (result.kind == attribute_kind::unset && result.reference.empty()) {
    throw decode_error(say("attribute ", quote(result.name), " has neither a type nor a value"));
  }
  values.move_to(result, into);
  return result;
}

std::span<const proto::attribute> keep_attributes(const std::vector<proto::attribute>& attributes,
                                                  std::string_view owner, store& into) {
  if (attributes.size() > limits::attributes) {
    throw decode_error(say(quote(owner), " has more than ", limits::attributes, " attributes, which is the limit"),
                       errc::limit);
  }
  return into.keep(attributes);
}

proto::node read_node(reader from, store& into, int depth) {
  proto::node result;
  std::vector<std::string_view> inputs;
  std::vector<std::string_view> outputs;
  std::vector<proto::attribute> attributes;
  while (from.next()) {
    switch (from.tag_and_type()) {
      case sized(1):
        into.add(inputs, chars(from));
        break;
      case sized(2):
        into.add(outputs, chars(from));
        break;
      case sized(3):
        result.name = chars(from);
        break;
      case sized(4):
        result.op_type = chars(from);
        break;
      case sized(5):
        into.add(attributes, read_attribute(from.get_message(), into, depth));
        break;
      case sized(7):
        result.domain = chars(from);
        break;
      case sized(8):
        result.overload = chars(from);
        break;
      default:
        from.skip();
    }
  }
  if (result.op_type.empty()) {
    throw decode_error(say("node ", quote(result.name), " has no op type"));
  }
  result.inputs = into.keep(inputs);
  result.outputs = into.keep(outputs);
  result.attributes = keep_attributes(attributes, result.op_type, into);
  return result;
}

void graph_parts::read(reader from, store& into, int depth) {
  if (depth > limits::nesting) {
    throw decode_error(say("subgraphs are nested more than ", limits::nesting, " deep, which is the limit"),
                       errc::limit);
  }
  while (from.next()) {
    switch (from.tag_and_type()) {
      case sized(1):
        into.add(nodes, read_node(from.get_message(), into, depth));
        break;
      case sized(2):
        name = chars(from);
        break;
      case sized(5):
        into.add(initializers, read_tensor(from.get_message(), into));
        break;
      case sized(15):
        into.add(initializers, read_sparse_tensor(from.get_message(), into));
        break;
      case sized(11):
        into.add(inputs, read_value_info(from.get_message(), into));
        break;
      case sized(12):
        into.add(outputs, read_value_info(from.get_message(), into));
        break;
      case sized(13):
        into.add(declared, read_value_info(from.get_message(), into));
        break;
      default:
        from.skip();
    }
  }
}

proto::opset read_opset(reader from) {
  proto::opset result;
  while (from.next()) {
    if (from.tag_and_type() == sized(1)) {
      result.domain = chars(from);
    } else if (from.tag_and_type() == varint(2)) {
      result.version = from.get_int64();
    } else {
      from.skip();
    }
  }
  return result;
}

proto::function read_function(reader from, store& into) {
  proto::function result;
  graph_parts body;
  std::vector<proto::attribute> defaults;
  std::vector<proto::opset> opsets;
  while (from.next()) {
    switch (from.tag_and_type()) {
      case sized(1):
        body.name = chars(from);
        break;
      case sized(4):
        into.add(body.inputs, {chars(from), {}});
        break;
      case sized(5):
        into.add(body.outputs, {chars(from), {}});
        break;
      case sized(7):
        into.add(body.nodes, read_node(from.get_message(), into, 0));
        break;
      case sized(9):
        into.add(opsets, read_opset(from.get_message()));
        break;
      case sized(10):
        result.domain = chars(from);
        break;
      case sized(11):
        into.add(defaults, read_attribute(from.get_message(), into, 0));
        break;
      case sized(13):
        result.overload = chars(from);
        break;
      default:
        from.skip();
    }
  }
  result.body = body.finish(into);
  result.defaults = keep_attributes(defaults, body.name, into);
  result.opsets = into.keep(opsets);
  return result;
}

proto::model read_model(reader from) {
  proto::model result;
  result.storage = std::make_unique<std::pmr::monotonic_buffer_resource>();
  store into(*result.storage);
  graph_parts main;
  bool has_graph = false;
  std::vector<proto::opset> opsets;
  std::vector<proto::function> functions;
  while (from.next()) {
    switch (from.tag_and_type()) {
      case varint(1):
        result.ir_version = from.get_int64();
        break;
      case sized(7):
        has_graph = true;
        main.read(from.get_message(), into, 0);
        break;
      case sized(8):
        into.add(opsets, read_opset(from.get_message()));
        break;
      case sized(25):
        into.add(functions, read_function(from.get_message(), into));
        break;
      default:
        from.skip();
    }
  }
  if (!has_graph) {
    throw decode_error("the file holds no graph: it is truncated, or not an ONNX model");
  }
  if (opsets.empty() && result.ir_version >= 3) {
    throw decode_error("the model imports no opset: the file may be truncated");
  }
  if (opsets.empty()) {
    opsets.push_back({"", 1});  // imports came with IR version 3
  }
  result.main = main.finish(into);
  result.opsets = into.keep(opsets);
  result.functions = into.keep(functions);
  return result;
}

/// Names what people pass by mistake for a model; empty when the bytes are none of those.
std::string_view mistaken_format(std::string_view bytes) {
  static constexpr auto formats = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"version https://git-lfs", "a Git LFS pointer: fetch the model with 'git lfs pull'"},
      {"PK\x03\x04", "a zip archive or a PyTorch checkpoint, not an ONNX model"},
      {"\x1f\x8b", "compressed with gzip: unpack it first"},
      {"\xef\xbb\xbf", "text with a byte order mark, not a binary ONNX model"},
      {"\xff\xfe", "UTF-16 text, not a binary ONNX model"},
      {"\xfe\xff", "UTF-16 text, not a binary ONNX model"},
  });
  for (const auto& [start, name] : formats) {
    if (bytes.starts_with(start)) {
      return name;
    }
  }
  const auto is_text = [](char c) { return (c >= ' ' && c <= '~') || c == '\n' || c == '\r' || c == '\t'; };
  if (std::ranges::all_of(bytes.substr(0, 64), is_text)) {
    return "text, not a binary ONNX model: onnx.load and onnx.save convert ONNX's text forms";
  }
  return {};
}

[[noreturn]] void refuse(std::string_view bytes, const std::string& cause, errc code = errc::bad_file) {
  const std::string_view format = mistaken_format(bytes);
  throw decode_error(format.empty() ? cause : say("the file is ", format), code);
}

}  // namespace

proto::model decode(std::string_view bytes) {
  if (bytes.empty()) {
    throw decode_error("the file is empty");
  }
  if (bytes.size() > limits::file_bytes) {
    throw decode_error("the file is larger than protobuf's limit of 2 GiB: save its weights as external data",
                       errc::limit);
  }
  try {
    return read_model(reader(bytes.data(), bytes.size()));
  } catch (const protozero::end_of_buffer_exception&) {
    refuse(bytes, "the file is truncated or corrupt: a field is longer than what holds it");
  } catch (const protozero::exception&) {
    refuse(bytes, "the file is corrupt, or not an ONNX model: it is not valid protobuf");
  } catch (const decode_error& error) {
    refuse(bytes, error.what(), error.code());
  }
}

}  // namespace opsig::onnx_tool
