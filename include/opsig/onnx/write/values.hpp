// opsig's types, tensors and attributes as ONNX's: the inverse of convert.hpp.
#pragma once

#include <opsig/onnx/convert.hpp>
#include <opsig/onnx/write/fields.hpp>
#include <opsig/onnx/write/message.hpp>
#include <opsig/type/map_dims.hpp>

namespace opsig::inline v2::onnx::detail::models::writing {

inline std::int64_t code_of(const dtype& element) {
  const auto* const found = std::ranges::find(element_types, element);
  return found == element_types.end() ? 0 : found - element_types.begin();
}

/// Whether ONNX has a way to say anything of it.
inline bool can_state(const type& t) {
  if (t.is_tensor()) {
    return code_of(t.element()) != 0;
  }
  const bool is_known_kind = t.kind() != type_kind::custom || t.name() == "sparse_tensor";
  return is_known_kind && t.param_count() != 0 && can_state(t.param(t.param_count() - 1));
}

/// That of a symbol, without the quotes that printing may give it. An expression becomes a name too.
inline text name_of_size(const dim& size) {
  text spelling = to_text(size);
  if (!opsig::detail::is_symbol(size) || !spelling.view().starts_with('"')) {
    return spelling;
  }
  return opsig::detail::scanner(spelling).string();
}

inline message dimension_message(const dim& size) {
  message out;
  if (size.is_constant()) {
    out.add_number(of_type::size, size.value());
  } else if (size.is_known()) {
    out.add_text(of_type::symbol, name_of_size(size).view());
  }
  return out;
}

inline message tensor_type_message(const type& t) {
  message out;
  out.add_number(of_type::element, code_of(t.element()));
  message sizes;
  for (const dim& size : t.shape()) {
    sizes.add(of_type::dim, dimension_message(size));
  }
  if (t.has_rank()) {
    out.add(of_type::shape, sizes);
  }
  return out;
}

inline message type_message(const type& t) {
  message out;
  message inner;
  if (t.is_tensor()) {
    out.add(of_type::tensor, tensor_type_message(t));
  } else if (t.kind() == type_kind::custom) {
    out.add(of_type::sparse_tensor, tensor_type_message(t.param(0)));
  } else if (t.kind() == type_kind::map) {
    inner.add_number(of_type::element, code_of(t.param(0).element()));
    inner.add(of_type::value, type_message(t.param(1)));
    out.add(of_type::map, inner);
  } else {
    inner.add(of_type::item, type_message(t.param(0)));
    out.add(t.kind() == type_kind::seq ? of_type::sequence : of_type::optional, inner);
  }
  return out;
}

/// With all else that the old one has, if there is one.
inline message value_info_message(std::string_view name, const type& t, std::string_view old = "") {
  message out;
  out.add_text(of_value_info::name, name);
  if (can_state(t)) {
    out.add(of_value_info::type, type_message(t));
  }
  each_field(old, [&](const old_field& field) {
    if (!field.is(of_value_info::name) && !(field.is(of_value_info::type) && can_state(t))) {
      out.keep(field);
    }
  });
  return out;
}

inline message tensor_message(std::string_view name, const tensor& content) {
  if (content.data.empty() && content.type.element_count() != 0) {
    throw write_error(say("a new tensor of type ", content.type, " has no data"));
  }
  message out;
  for (const dim& size : content.type.shape()) {
    out.add_number(of_tensor::dim, size.value());
  }
  out.add_number(of_tensor::element, code_of(content.type.element()));
  out.add_text(of_tensor::name, name);
  out.add_text(of_tensor::raw_data, content.data);
  return out;
}

inline message attribute_head(std::string_view name, proto::attribute_kind kind) {
  message out;
  out.add_text(of_attribute::name, name);
  out.add_number(of_attribute::kind, static_cast<std::int64_t>(kind));
  return out;
}

inline message attribute_message(std::string_view name, attr_view value) {
  using kind = proto::attribute_kind;
  message out;
  switch (value.kind()) {
    case attr_kind::boolean:
    case attr_kind::integer:
    case attr_kind::dtype:
      out = attribute_head(name, kind::integer);
      out.add_number(of_attribute::integer, value.kind() == attr_kind::dtype     ? code_of(value.as<dtype>())
                                            : value.kind() == attr_kind::boolean ? value.as<bool>()
                                                                                 : value.as<std::int64_t>());
      return out;
    case attr_kind::floating:
      out = attribute_head(name, kind::real);
      out.add_float(of_attribute::real, value.as<double>());
      return out;
    case attr_kind::string:
    case attr_kind::bytes:
      out = attribute_head(name, kind::string);
      out.add_text(of_attribute::string, value.as<bytes>().data);
      return out;
    case attr_kind::tensor:
      out = attribute_head(name, kind::tensor);
      out.add(of_attribute::tensor, tensor_message("", value.as<tensor>()));
      return out;
    case attr_kind::integers:
      out = attribute_head(name, kind::integers);
      for (const std::int64_t item : value.as<list<std::int64_t>>()) {
        out.add_number(of_attribute::integers, item);
      }
      return out;
    case attr_kind::floats:
      out = attribute_head(name, kind::reals);
      for (const double item : value.as<list<double>>()) {
        out.add_float(of_attribute::reals, item);
      }
      return out;
    case attr_kind::strings:
      out = attribute_head(name, kind::strings);
      for (const std::string_view item : value.as<list<std::string_view>>()) {
        out.add_text(of_attribute::strings, item);
      }
      return out;
    default:
      throw write_error(say("the new attribute ", quote(name), " is of kind ", kind_name(value.kind()).view(),
                            ", which cannot be written"));
  }
}

/// An attribute of the old file with `write(graph)` in the place of each of its graphs.
template <class Write>
message with_new_graphs(std::string_view encoding, const proto::attribute& given, const Write& write) {
  const std::uint32_t holder = given.kind == proto::attribute_kind::graph ? of_attribute::graph : of_attribute::graphs;
  message out;
  each_field(encoding, [&](const old_field& field) {
    if (!field.is(holder)) {
      out.keep(field);
    }
  });
  for (const proto::graph& inner : given.as<proto::graph>()) {
    out.add(holder, write(inner));
  }
  return out;
}

inline bool holds_graphs(const proto::attribute& given) {
  return is_graph(given) && given.reference.empty() && given.filled.has(given.kind);
}

}  // namespace opsig::inline v2::onnx::detail::models::writing
