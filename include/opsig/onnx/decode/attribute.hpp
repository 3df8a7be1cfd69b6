// AttributeProto.
#pragma once

#include <bit>
#include <opsig/onnx/decode/tensor.hpp>
#include <opsig/onnx/decode/type.hpp>

namespace opsig::inline v2::onnx::detail::models::wire {

inline void merge_graph(std::string_view bytes, proto::graph& result, store& into, int depth);

/// The value fields of one attribute, of which its kind picks one.
class attribute_values {
 public:
  /// Gives the kind of the field, if that holds a value.
  proto::attribute_kind read_field(reader& from, store& into, int depth) {
    using enum proto::attribute_kind;
    switch (from.key()) {
      case fixed32(2):
        into.reopen(real_) = to_real(from.get_fixed(4), number_form::f32);
        return real;
      case varint(3):
        into.reopen(integer_) = from.get_int64();
        return integer;
      case sized(4):
        into.reopen(string_) = from.get_bytes();
        return string;
      case sized(5):
        merge_tensor(from.get_bytes(), into.reopen(tensor_), into);
        return tensor;
      case sized(6):
        merge_graph(from.get_bytes(), into.reopen(graph_), into, depth + 1);
        return graph;
      case sized(14):
        merge_type(from.get_bytes(), into.reopen(type_), into);
        return type;
      case sized(22):
        merge_sparse_tensor(from.get_bytes(), into.reopen(sparse_tensor_), into);
        return sparse_tensor;
      default:
        return read_list_field(from, into, depth);
    }
  }

  void give_to(proto::attribute& result, store& into) {
    // A proto3 writer leaves out a single value that is zero or empty.
    const auto one = [&](auto& value) {
      result.values = &into.reopen(value);
      result.count = 1;
    };
    const auto all = [&](const auto& list) {
      result.values = list.data();
      result.count = list.size();
    };
    using enum proto::attribute_kind;
    switch (result.kind) {
      case real:
        return one(real_);
      case integer:
        return one(integer_);
      case string:
        return one(string_);
      case tensor:
        read_elements(into.reopen(tensor_), into);
        return one(tensor_);
      case sparse_tensor:
        return one(sparse_tensor_);
      case graph:
        return one(graph_);
      case type:
        return one(type_);
      case reals:
        return all(reals_);
      case integers:
        return all(integers_);
      case strings:
        return all(strings_);
      case tensors:
        return all(tensors_);
      case sparse_tensors:
        return all(sparse_tensors_);
      case graphs:
        return all(graphs_);
      case types:
        return all(types_);
      case unset:
        return;
    }
  }

 private:
  proto::attribute_kind read_list_field(reader& from, store& into, int depth) {
    using enum proto::attribute_kind;
    switch (from.key()) {
      case fixed32(7):
      case sized(7):
        for (reader items(from.get_items()); !items.empty();) {
          into.append(reals_, to_real(items.get_fixed(4), number_form::f32));
        }
        return reals_.empty() ? unset : reals;
      case varint(8):
      case sized(8):
        into.append_integers(integers_, from);
        return integers_.empty() ? unset : integers;
      case sized(9):
        into.append(strings_, from.get_bytes());
        return strings;
      case sized(10):
        into.append(tensors_, read_tensor(from.get_bytes(), into));
        return tensors;
      case sized(11): {
        proto::graph item;
        merge_graph(from.get_bytes(), item, into, depth + 1);
        into.append(graphs_, item);
        return graphs;
      }
      case sized(15):
        into.append(types_, read_type(from.get_bytes(), into));
        return types;
      case sized(23):
        into.append(sparse_tensors_, read_sparse_tensor(from.get_bytes(), into));
        return sparse_tensors;
      default:
        from.skip();
        return unset;
    }
  }

  const double* real_ = nullptr;
  const std::int64_t* integer_ = nullptr;
  const std::string_view* string_ = nullptr;
  const proto::tensor* tensor_ = nullptr;
  const proto::tensor* sparse_tensor_ = nullptr;
  const proto::graph* graph_ = nullptr;
  const proto::value_type* type_ = nullptr;
  std::span<const double> reals_;
  std::span<const std::int64_t> integers_;
  std::span<const std::string_view> strings_;
  std::span<const proto::tensor> tensors_;
  std::span<const proto::tensor> sparse_tensors_;
  std::span<const proto::graph> graphs_;
  std::span<const proto::value_type> types_;
};

inline proto::attribute read_attribute(std::string_view bytes, store& into, int depth) {
  using proto::attribute_kind;
  proto::attribute result;
  attribute_values values;
  for (reader from(bytes); from.next();) {
    if (from.key() == sized(1)) {
      result.name = from.get_bytes();
    } else if (from.key() == sized(21)) {
      result.reference = from.get_bytes();
    } else if (from.key() == varint(20)) {
      // A number that the enum lacks makes this an unknown field.
      if (const std::uint64_t stated = from.get_varint(); stated <= static_cast<std::uint64_t>(attribute_kind::types)) {
        result.kind = static_cast<attribute_kind>(stated);
      }
    } else if (const attribute_kind filled = values.read_field(from, into, depth); filled != attribute_kind::unset) {
      result.filled.add(filled);
    }
  }
  result.states_kind = result.kind != attribute_kind::unset;
  if (!result.states_kind && !result.filled.empty()) {
    result.kind = result.filled.first();
  }
  if (result.kind == attribute_kind::unset && result.reference.empty()) {
    throw decode_error(say("attribute ", quote(result.name), " has neither a type that ONNX defines nor a value"));
  }
  values.give_to(result, into);
  return result;
}

}  // namespace opsig::inline v2::onnx::detail::models::wire
