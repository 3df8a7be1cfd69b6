// The JSON schema of a set of ops. docs/command.md describes it.
#include <cmath>
#include <nlohmann/json.hpp>
#include <opsig/abi/write_op.hpp>

#include "export.hpp"
#include "outline.hpp"

namespace opsig::cli {
namespace {

using nlohmann::ordered_json;

std::string dumped(const ordered_json& value, int indent) {
  return value.dump(indent, ' ', false, ordered_json::error_handler_t::replace);
}

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    const size_t size = static_cast<unsigned char>(text[0]) < 0x80 ? 1 : detail::utf8_sequence_size(text);
    if (size == 0) return false;
    text.remove_prefix(size);
  }
  return true;
}

template <class Range, class Convert>
ordered_json array_of(const Range& items, Convert convert) {
  ordered_json all = ordered_json::array();
  for (const auto& item : items) all.push_back(convert(item));
  return all;
}

ordered_json as_text(attr_view value) { return ordered_json::object({{"text", spelt(value)}}); }
ordered_json float_json(double value) { return std::isfinite(value) ? ordered_json(value) : as_text(attribute(value)); }

// What JSON cannot hold exactly is {"text": its canonical text}.
ordered_json value_json(attr_view value) {
  switch (value.kind()) {
    case attr_kind::boolean:
      return value.as<bool>();
    case attr_kind::integer:
      return value.as<int64_t>();
    case attr_kind::floating:
      return float_json(value.as<double>());
    case attr_kind::string:
      return is_utf8(value.as<std::string_view>()) ? ordered_json(value.as<std::string_view>()) : as_text(value);
    case attr_kind::dtype:
      return spelt(value.as<dtype>());
    case attr_kind::type:
      return spelt(value);
    case attr_kind::integers:
      return array_of(value.as<opsig::list<int64_t>>(), [](int64_t item) { return item; });
    case attr_kind::floats:
      return array_of(value.as<opsig::list<double>>(), float_json);
    default:
      break;
  }
  if (!is_list(value.kind())) return as_text(value);
  ordered_json items = ordered_json::array();
  for (size_t i = 0; i < value.size(); ++i) items.push_back(value_json(detail::nested_item(value, i)));
  return items;
}

ordered_json type_var_json(const type_var_field& field) {
  return {{"name", field.name()},
          {"pattern", spelt(field.pattern())},
          {"whole", field.is_whole()},
          {"promoted_from", array_of(field.promoted_from(), [](std::string_view name) { return name; })},
          {"doc", field.doc()}};
}

const char* arity_name(const region_field& field) {
  if (field.is_variadic()) return "variadic";
  return field.is_optional() ? "optional" : "required";
}

ordered_json region_json(const region_field& field) {
  return {{"name", field.name()}, {"kind", arity_name(field)}, {"min_count", field.min_count()}, {"doc", field.doc()}};
}

ordered_json successor_json(const successor_field& field) {
  ordered_json made = region_json(field);
  made["forwards"] = field.forwards();
  return made;
}

ordered_json typed_json(const input_field& field) {
  ordered_json made = region_json(field);
  made["pattern"] = spelt(field.pattern());
  return made;
}

ordered_json input_json(const input_field& field) {
  ordered_json made = typed_json(field);
  made["needs"] = array_of(field.needs(), [](std::string_view property) { return property; });
  made["effects"] = trait_names(field.effects());
  return made;
}

ordered_json output_json(const output_field& field) {
  constexpr const char* origins[] = {"fixed", "inferred", "supplied", "partial"};
  ordered_json made = typed_json(field);
  made["origin"] = origins[static_cast<size_t>(field.origin())];
  made["count"] = spelt(field.count());
  made["in_place_of"] = field.in_place_of();
  made["view_of"] = field.view_of();
  return made;
}

ordered_json constraint_json(const constraint& limit) {
  return {{"kind", std::string_view(detail::abi::constraint_names[static_cast<size_t>(limit.kind())])},
          {"value", value_json(limit.value())}};
}

ordered_json attr_json(const attr_field& field) {
  return {{"name", field.name()},
          {"kind", kind_name(field.kind()).view()},
          {"type", detail::abi::vt_name(field.kind()).view()},
          {"required", field.is_required()},
          {"default", field.has_default() ? value_json(field.default_value()) : ordered_json()},
          {"constraints", array_of(field.constraints(), constraint_json)},
          {"doc", field.doc()}};
}

ordered_json op_json(const listed_op& listed) {
  const signature& op = listed.op;
  return {{"name", op.name()},
          {"since", op.since()},
          {"aliases", listed.aliases},
          {"signature", spelt(op)},
          {"doc", op.doc()},
          {"deprecated_in", op.deprecated_in()},
          {"removed_in", op.removed_in()},
          {"advice", op.advice()},
          {"traits", trait_names(op)},
          {"type_vars", array_of(op.type_vars(), type_var_json)},
          {"inputs", array_of(op.inputs(), input_json)},
          {"attrs", array_of(op.attrs(), attr_json)},
          {"outputs", array_of(op.outputs(), output_json)},
          {"regions", array_of(op.regions(), region_json)},
          {"successors", array_of(op.successors(), successor_json)},
          {"conditions", array_of(op.conditions(), [](const pattern& condition) { return spelt(condition); })},
          {"body", op.body()},
          {"notes", array_of(op.notes(),
                             [](const note& next) { return ordered_json{{"key", next.key}, {"value", next.value}}; })}};
}

}  // namespace

std::string json_export(registry_view ops, std::string_view prefix, const trait_filter& filter) {
  ordered_json whole{{"format", schema_name}, {"version", schema_version}};
  whole["ops"] = array_of(ops_under(ops, prefix, filter), op_json);
  return dumped(whole, 2) + '\n';
}

std::string json_string(std::string_view text) { return dumped(text, -1); }

}  // namespace opsig::cli
