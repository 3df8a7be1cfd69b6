// TypeProto and ValueInfoProto. A `merge_` function adds one piece of a message to what earlier pieces gave.
#pragma once

#include <opsig/onnx/decode/store.hpp>
#include <opsig/onnx/proto.hpp>
#include <opsig/onnx/wording.hpp>

namespace opsig::inline v2::onnx::detail::models::wire {

inline proto::dimension read_dimension(std::string_view bytes) {
  proto::dimension result;
  for (reader from(bytes); from.next();) {
    if (from.key() == varint(1)) {
      result = {.name = {}, .value = from.get_int64(), .has_value = true};
    } else if (from.key() == sized(2)) {
      result = {.name = from.get_bytes()};
    } else {
      from.skip();
    }
  }
  return result;
}

inline void merge_shape(std::string_view bytes, proto::value_type& result, store& into) {
  result.has_shape = true;
  for (reader from(bytes); from.next();) {
    if (from.key() == sized(1)) {
      into.append(result.dims, read_dimension(from.get_bytes()));
    } else {
      from.skip();
    }
  }
}

inline void merge_type(std::string_view bytes, proto::value_type& result, store& into, int depth = 0);

/// The message of the kind that `result` has.
inline void merge_content(std::string_view bytes, proto::value_type& result, store& into, int depth) {
  using enum proto::type_kind;
  const bool is_tensor = result.kind == tensor || result.kind == sparse_tensor;
  const bool has_inner = !is_tensor && result.kind != opaque;
  for (reader from(bytes); from.next();) {
    if (from.key() == varint(1)) {
      result.element = from.get_int32();
    } else if (is_tensor && from.key() == sized(2)) {
      merge_shape(from.get_bytes(), result, into);
    } else if (has_inner && from.key() == sized(result.kind == map ? 2 : 1)) {
      merge_type(from.get_bytes(), into.reopen(result.inner), into, depth + 1);
    } else {
      from.skip();
    }
  }
}

inline proto::type_kind kind_of_field(std::uint32_t key) {
  using enum proto::type_kind;
  switch (key) {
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

inline void merge_type(std::string_view bytes, proto::value_type& result, store& into, int depth) {
  if (depth > limits::nesting) {
    throw decode_error(say("a type is nested more than ", limits::nesting, " deep, which is the limit"), errc::limit);
  }
  for (reader from(bytes); from.next();) {
    const proto::type_kind kind = kind_of_field(from.key());
    if (kind == proto::type_kind::unset) {
      from.skip();
      continue;
    }
    // The kinds are a oneof, so another one takes the place of what came before.
    if (kind != result.kind) {
      result = {};
      result.kind = kind;
    }
    merge_content(from.get_bytes(), result, into, depth);
  }
}

inline proto::value_type read_type(std::string_view bytes, store& into) {
  proto::value_type result;
  merge_type(bytes, result, into);
  return result;
}

inline proto::value_info read_value_info(std::string_view bytes, store& into) {
  proto::value_info result;
  for (reader from(bytes); from.next();) {
    if (from.key() == sized(1)) {
      result.name = from.get_bytes();
    } else if (from.key() == sized(2)) {
      merge_type(from.get_bytes(), result.type, into);
    } else {
      from.skip();
    }
  }
  return result;
}

}  // namespace opsig::inline v2::onnx::detail::models::wire
