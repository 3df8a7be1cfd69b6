// Attribute values, types and diagnostics as C structs.
#pragma once

#include <opsig/abi/writer.hpp>
#include <opsig/type/attribute.hpp>

namespace opsig::detail::abi {

static_assert(int(attr_kind::boolean) == OPSIG_VT_BOOL && int(attr_kind::integer) == OPSIG_VT_INT &&
                  int(attr_kind::floating) == OPSIG_VT_FLOAT && int(attr_kind::string) == OPSIG_VT_STRING &&
                  int(attr_kind::dtype) == OPSIG_VT_DATA_TYPE && int(attr_kind::type) == OPSIG_VT_TYPE &&
                  int(attr_kind::bytes) == OPSIG_VT_BYTES && int(attr_kind::tensor) == OPSIG_VT_TENSOR &&
                  int(attr_kind::map) == OPSIG_VT_NAMED_ATTRS &&
                  int(attr_kind::integers) == OPSIG_VT_LIST + OPSIG_VT_INT,
              "the C interface has fixed these numbers");

constexpr bool is_attr_kind(int32_t kind) {
  const int32_t item = kind - (kind > OPSIG_VT_LIST ? OPSIG_VT_LIST : 0);
  return (item >= OPSIG_VT_BOOL && item <= OPSIG_VT_NAMED_ATTRS) || item == OPSIG_VT_LIST + OPSIG_VT_INT;
}

inline text vt_name(attr_kind kind) {
  constexpr char names[][12] = {"UNSET",     "BOOL", "INT",   "FLOAT",  "STRING",
                                "DATA_TYPE", "TYPE", "BYTES", "TENSOR", "NAMED_ATTRS"};
  text out("VT_");
  for (; is_list(kind); kind = item_kind(kind)) out << "LIST_";
  return out << std::string_view(names[static_cast<size_t>(kind)]);
}

inline const char* write_string(writer& out, std::string_view chars) { return out.string(chars); }

inline const opsig_value* write_value(writer& out, attr_view value, std::string_view name = "") {
  auto made = sized<opsig_value>();
  made.kind = static_cast<int32_t>(value.kind());
  made.name = out.string(name);
  made.count = value.size();
  const auto set_bytes = [&](std::string_view data) {
    made.bytes = out.string(data);
    made.count = data.size();
  };
  switch (value.kind()) {
    case attr_kind::unset:
      break;
    case attr_kind::boolean:
      made.integer = value.as<bool>() ? 1 : 0;
      break;
    case attr_kind::integer:
      made.integer = value.as<int64_t>();
      break;
    case attr_kind::floating:
      made.real = value.as<double>();
      break;
    case attr_kind::string:
    case attr_kind::bytes:
      set_bytes(value.as<bytes>().data);
      break;
    case attr_kind::dtype:
      made.type = out.printed(value.as<dtype>());
      break;
    case attr_kind::type:
      made.type = out.printed(value.as<type>());
      break;
    case attr_kind::tensor:
      made.type = out.printed(value.as<tensor>().type);
      set_bytes(value.as<tensor>().data);
      break;
    case attr_kind::map:
      made.items = out.array(made.count, [&](size_t i) {
        const auto entry = value.as<attr_map>()[i];
        return write_value(out, entry.value, entry.name);
      });
      break;
    case attr_kind::integers:
      made.integers = out.array(made.count, [items = value.as<list<int64_t>>()](size_t i) { return items[i]; });
      break;
    case attr_kind::floats:
      made.reals = out.array(made.count, [items = value.as<list<double>>()](size_t i) { return items[i]; });
      break;
    default:
      made.items = out.array(made.count, [&](size_t i) { return write_value(out, nested_item(value, i)); });
  }
  return out.object(made);
}

inline const opsig_value* write_named_value(writer& out, const named_attr& source) {
  return write_value(out, source.value, source.name);
}

inline const opsig_type* write_type(writer& out, const type& source) {
  constexpr char kinds[][9] = {"unknown", "none",    "tensor",  "seq",    "opt",      "map",
                               "custom",  "element", "integer", "string", "floating", "integers"};
  static_assert(std::size(kinds) == size_t(type_kind::integers) + 1, "one name for each kind");
  auto made = sized<opsig_type>();
  made.rank = source.has_rank() ? static_cast<int32_t>(source.rank()) : -1;
  made.text = out.printed(source);
  made.kind = out.string(kinds[static_cast<size_t>(source.kind())]);
  made.element = source.is_tensor() ? out.printed(source.element()) : out.string("");
  made.dims = out.array(source.rank(), [&](size_t i) { return out.printed(source.dim(i)); });
  return out.object(made);
}

inline const opsig_diagnostic* write_diagnostic(writer& out, const diagnostic& error) {
  auto made = sized<opsig_diagnostic>();
  made.code = out.string(code_name(error.code()));
  made.message = out.string(error.message());
  made.op = out.string(error.op());
  made.field_kind = out.string(error.field().empty() ? "" : kind_name(error.field_kind()));
  made.field = out.string(error.field());
  made.expected = out.string(error.expected());
  made.found = out.string(error.found());
  made.note = out.string(error.note());
  return out.object(made);
}

}  // namespace opsig::detail::abi
