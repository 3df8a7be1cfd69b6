// Checks the options of a field and writes them into the record.
#pragma once

#include <opsig/declare/op_draft.hpp>
#include <opsig/signature/fields.hpp>

namespace opsig::detail {

inline constexpr size_t option_head_size = 2;  // the tag and a short size

// For an option whose bytes have been written from `head + option_head_size` on.
constexpr void close_option(const field_draft& field, char* head, option_tag tag) {
  code_writer out{head};
  out.put_byte(size_t(tag));
  out.put_byte(static_cast<size_t>(field.out.at - head) - option_head_size);
}

constexpr bool check_constraint(field_draft& field, const constraint& limit) {
  const clause& item = field.source;
  if (item.kind != field_kind::attribute)
    return field.op.reject(text("the constraint ")
                           << named(text() << limit) << " belongs on an attribute; for a count use min_count");
  if (item.value_kind == attr_kind::unset) return true;
  if (!limit.value() || !limit.suits(item.value_kind))
    return field.op.reject(text("the constraint ") << named(text() << limit) << " means nothing for the kind "
                                                   << kind_name(item.value_kind).view() << "; change or remove it");
  const attr_view value = decoded(field.op.def.pool + item.body.offset, item.body.size);
  if (value.kind() != item.value_kind || limit.allows(value)) return true;
  return field.op.reject(text("the default ")
                         << value << " breaks its own constraint, " << limit << "; change one of them");
}

constexpr bool check_min_count(field_draft& field, int64_t least) {
  if (field.is_variadic() && least >= 0 && least <= int64_t{limits::results}) return true;
  return field.op.reject(text("min_count belongs on a variadic field, and takes 0 to ") << limits::results);
}

constexpr bool check_names_input(field_draft& field, std::string_view option, std::string_view input) {
  if (!input.empty() && field.op.scope.find(field_kind::input, input.data(), input.size()) != not_found) return true;
  return field.op.reject(text(option) << " names " << named(input) << ", which is no input; name one of the inputs");
}

// A count can use only variables that exist, so that no name outlives `source`.
constexpr bool write_count(field_draft& field, std::string_view source) {
  if (!field.is_variadic()) return field.op.reject("times belongs on a .variadic_output");
  const pattern_scope& scope = field.op.scope;
  const size_t known = scope.variable_count;
  const text terminated = text(source) << '\0';
  char* const head = field.out.at;
  field.out.at += option_head_size;
  if (!field.compile_expression(terminated.view().data(), source.size())) return false;
  if (scope.variable_count != known)
    return field.op.reject(text("no input gives ") << token{scope.variables[known].name, scope.variables[known].size}
                                                   << ", which its count uses; bind it in an input");
  if (field.out.at >= head + option_head_size + long_option)
    return field.op.reject("its count is too long an expression; use a rule");
  close_option(field, head, option_tag::count);
  field.has_count = true;
  return true;
}

// The option holds the index of the promotion's rule, and then that of each source.
constexpr bool write_promotion(field_draft& field) {
  op_draft& op = field.op;
  const std::string_view list = op.def.view(field.source.body);
  if (list.empty()) return op.reject("it promotes nothing; name the type variables to promote");
  char* const head = field.out.at;
  field.out.at += option_head_size;
  field.out.put_byte(op.rule_count);
  op.rules[op.rule_count++] = op.def.rules[field.source.rule];
  size_t begin = 0;
  for (size_t end = 0; end != list.size(); ++end) {
    if (list[end] != ',') continue;
    const token name{list.data() + begin, end - begin};
    const size_t source = op.scope.find(field_kind::type_var, name.at, name.size);
    const bool is_full = field.out.at + 1 == head + long_option;
    if (source >= field.index || op.scope.fields[source].is_whole || is_full)
      return op.reject(text("it promotes ")
                       << name << ", which is no earlier element variable; declare that first with .type_var");
    field.out.put_byte(source);
    begin = end + 1;
  }
  close_option(field, head, option_tag::promoted);
  op.has_promotion = true;
  return true;
}

constexpr void copy_option(field_draft& field, option_bytes option) {
  field.out.put_bytes(option.at, static_cast<size_t>(option.next().at - option.at));
}

constexpr bool write_output_option(field_draft& field, option_bytes option) {
  if (field.source.kind != field_kind::output)
    return field.op.reject("times, in_place_of, view_of, from_caller and partial belong on outputs; remove it here");
  switch (option.tag()) {
    case option_tag::count:
      return write_count(field, option_value(option).as<std::string_view>());
    case option_tag::in_place:
      copy_option(field, option);
      return check_names_input(field, "in_place_of", option_value(option).as<std::string_view>());
    case option_tag::view_of:
      copy_option(field, option);
      return check_names_input(field, "view_of", option_value(option).as<std::string_view>());
    default:
      field.set_origin(option.tag() == option_tag::supplied ? origin::supplied : origin::partial);
      return true;
  }
}

constexpr bool write_input_option(field_draft& field, option_bytes option) {
  op_draft& op = field.op;
  if (field.source.kind != field_kind::input)
    return op.reject("needs, reads and writes belong on inputs; remove it here");
  copy_option(field, option);
  if (option.tag() == option_tag::needs) {
    const auto property = option_value(option).as<std::string_view>();
    op.features |= properties_feature;
    return is_dotted_name(property) ||
           op.reject(text("malformed property name ") << named(property) << "; write identifiers joined by dots");
  }
  const auto effect = option_value(option).as<uint8_t>();
  if (effect == 0 || (effect & ~int(trait::reads | trait::writes)) != 0)
    return op.reject("of the traits only reads and writes belong on an input; give the others to .traits");
  op.flags |= effect;
  return true;
}

constexpr bool write_option(field_draft& field, option_bytes option) {
  if (option.is_constraint()) {
    copy_option(field, option);
    return check_constraint(field, constraint(option));
  }
  switch (option.tag()) {
    case option_tag::doc:
      if (keeps_docs) copy_option(field, option);
      return true;
    case option_tag::adapted_type:
      return true;
    case option_tag::needs:
    case option_tag::effect:
      return write_input_option(field, option);
    case option_tag::min_count:
      copy_option(field, option);
      return check_min_count(field, option_value(option).as<int64_t>());
    default:
      return write_output_option(field, option);
  }
}

// `reserve` is the room that the payload needs afterwards.
constexpr bool write_options(field_draft& field, size_t reserve) {
  const char* const first = field.out.at;
  if (field.source.form == body_kind::promotion && !write_promotion(field)) return false;
  for (option_bytes option = field.op.def.options_of(field.source); option; option = option.next()) {
    const size_t size = option.tag() == option_tag::count ? most_code_for(option.size()) : option.size();
    if (!field.op.has_room(field.out.at, size + reserve + field_overhead)) return false;
    if (!write_option(field, option)) return false;
  }
  if (field.out.at == first) return true;
  field.out.put_byte(size_t(option_tag::end));
  field.add_flags(options_flag);
  return true;
}

// Gives a variadic output one result for each item of the list that its pattern walks. The pattern, which starts at
// `payload`, is already written, so the count goes in as a last option in front of it.
constexpr void insert_count(field_draft& field, char* payload, const pattern_summary& summary) {
  const bool has_options = (*field.head & options_flag) != 0;
  code_writer option{has_options ? payload - 1 : payload};
  field.out.open_gap(option.at, option_head_size + short_head_size + (has_options ? 0 : 1));
  option.put_byte(size_t(option_tag::count));
  option.put_byte(short_head_size);
  option.put(summary.list_length, summary.list_index);
  option.put_byte(size_t(option_tag::end));
  field.add_flags(options_flag);
}

}  // namespace opsig::detail
