// TypeProto and ValueInfoProto.
#include "wire.hpp"

namespace opsig::onnx_tool::wire {
namespace {

proto::dimension read_dimension(reader from) {
  proto::dimension result;
  while (from.next()) {
    if (from.tag_and_type() == varint(1)) {
      result = {.name = {}, .value = from.get_int64(), .has_value = true};
    } else if (from.tag_and_type() == sized(2)) {
      result = {.name = chars(from)};
    } else {
      from.skip();
    }
  }
  return result;
}

std::span<const proto::dimension> read_shape(reader from, store& into) {
  std::vector<proto::dimension> dims;
  while (from.next(1, protozero::pbf_wire_type::length_delimited)) {
    into.add(dims, read_dimension(from.get_message()));
  }
  return into.keep(dims);
}

proto::value_type read_type_of_kind(reader from, proto::type_kind kind, store& into, int depth) {
  using enum proto::type_kind;
  proto::value_type result;
  result.kind = kind;
  const bool has_shape = kind == tensor || kind == sparse_tensor;
  while (kind != opaque && from.next()) {
    if (from.tag_and_type() == varint(1)) {
      result.element = from.get_int32();
    } else if (has_shape && from.tag_and_type() == sized(2)) {
      result.has_shape = true;
      result.dims = read_shape(from.get_message(), into);
    } else if (!has_shape && from.tag_and_type() == sized(kind == map ? 2 : 1)) {
      std::vector<proto::value_type> inner;
      into.add(inner, read_type(from.get_message(), into, depth + 1));
      result.inner = into.keep(inner).data();
    } else {
      from.skip();
    }
  }
  return result;
}

proto::type_kind kind_of_field(std::uint32_t field) {
  using enum proto::type_kind;
  switch (field) {
    case sized(1):
      return tensor;
    case sized(4):
      return sequence;
    case sized(5):
      return map;
    case sized(7):
      return opaque;
    case sized(8):
      return sparse_tensor;
    case sized(9):
      return optional;
    default:
      return unset;
  }
}

}  // namespace

proto::value_type read_type(reader from, store& into, int depth) {
  if (depth > limits::nesting) {
    throw decode_error(say("a type is nested more than ", limits::nesting, " deep, which is the limit"), errc::limit);
  }
  proto::value_type result;
  while (from.next()) {
    if (const proto::type_kind kind = kind_of_field(from.tag_and_type()); kind != proto::type_kind::unset) {
      result = read_type_of_kind(from.get_message(), kind, into, depth);
    } else {
      from.skip();
    }
  }
  return result;
}

proto::value_info read_value_info(reader from, store& into) {
  proto::value_info result;
  while (from.next()) {
    if (from.tag_and_type() == sized(1)) {
      result.name = chars(from);
    } else if (from.tag_and_type() == sized(2)) {
      result.type = read_type(from.get_message(), into);
    } else {
      from.skip();
    }
  }
  return result;
}

}  // namespace opsig::onnx_tool::wire
