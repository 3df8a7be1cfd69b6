// Checks one field and writes it into the record. Each step gives false after a mistake.
#pragma once

#include <opsig/declare/option_writer.hpp>

namespace opsig::detail {

// The clause's pattern: compiled from its text, or copied if it was built in C++.
constexpr bool write_pattern(field_draft& field, const pattern_site& site, pattern_summary& summary) {
  const clause& item = field.source;
  const char* const body = field.op.def.start_of(item.body);
  if (item.form == body_kind::text) return field.compile(body, item.body.size, site, summary);
  field.out.put_bytes(body, item.body.size);
  return true;
}

// As a range, the text "any" or a set without brackets means element types, and is rewritten as those. False for any
// other range.
constexpr bool rewrite_as_elements(field_draft& field, char* range) {
  const node written{range};
  if (written.op() == code::any_type) {
    code_writer{range}.put(code::any_dtype);
    return true;
  }
  if (written.op() != code::any_shape || !written.element().is(code_class::set)) return false;
  field.out.unwrap(range);
  return true;
}

constexpr bool write_type_var(field_draft& field) {
  const clause& item = field.source;
  if (item.form == body_kind::promotion) {
    field.out.put(code::any_dtype);
    return true;
  }
  char* const range = field.out.at;
  pattern_summary unused;
  if (!write_pattern(field, {pattern_place::range, field.index}, unused)) return false;
  declared_field& variable = field.op.scope.fields[field.index];
  variable.is_whole =
      item.form == body_kind::code ? (item.flags & whole_flag) != 0 : !rewrite_as_elements(field, range);
  variable.is_bound = !variable.is_whole && node{range}.is_set_of_one();
  if (variable.is_whole) field.add_flags(whole_flag);
  return true;
}

constexpr bool write_input(field_draft& field) {
  pattern_summary summary;
  const pattern_site site{
      .place = pattern_place::input, .field = field.index, .is_variadic = field.is_variadic(), .binds = true};
  if (!write_pattern(field, site, summary)) return false;
  if (summary.needs_second_pass) {
    field.op.flags |= second_pass_flag;
    field.add_flags(checked_again_flag);
  }
  return true;
}

constexpr bool write_attribute(field_draft& field) {
  const clause& item = field.source;
  const attr_view value = decoded(field.op.def.start_of(item.body), item.body.size);
  if (item.value_kind == attr_kind::unset)
    return field.op.reject(
        "its kind is not known; name one, as in .attr<opsig::list<int>>(name, {}) or "
        ".required_attr<opsig::dtype>(name)");
  if (value && value.kind() != item.value_kind)
    return field.op.reject(text("the default ") << value << " is not of kind " << kind_name(item.value_kind).view()
                                                << "; change one of them");
  field.out.put_byte(size_t(item.value_kind));
  field.out.put_bytes(field.op.def.start_of(item.body), item.body.size);
  return true;
}

// A promoted variable is bound if one of its sources is.
constexpr void bind_promotions(op_draft& op) {
  declared_field* const variables = op.scope.fields;
  for (size_t i = 0; i != op.scope.starts[size_t(field_kind::type_var) + 1]; ++i) {
    const option_bytes option = op.scope.written(i).option(option_tag::promoted);
    if (!option) continue;
    const promotion_bytes promotion{option};
    for (size_t k = 0; k != promotion.source_count(); ++k)
      if (variables[promotion.source(k)].is_bound) variables[i].is_bound = true;
  }
}

// The variables of a rows condition are bound if one of them is. Conditions are compiled after the outputs that need to
// know, so this looks ahead in the text.
constexpr void bind_columns(pattern_scope& scope, const char* condition) {
  text no_complaint;
  pattern_cursor in{condition, condition, no_complaint};
  if (!in.next_identifier().is("rows") || !in.accept('(')) return;
  buffer<size_t, 8> columns;
  bool any_is_bound = false;
  do {
    const token name = in.next_identifier();
    const size_t index = name.size == 0 ? not_found : scope.find(field_kind::type_var, name.at, name.size);
    if (index == not_found) return;
    columns.push_back(index);
    if (scope.fields[index].is_bound) any_is_bound = true;
  } while (in.accept(','));
  for (const size_t index : columns)
    if (any_is_bound) scope.fields[index].is_bound = true;
}

constexpr void bind_rows(pattern_scope& scope) {
  for (size_t i = scope.starts[size_t(extras)]; i != scope.starts[stored_kinds]; ++i) {
    const clause& item = *scope.fields[i].source;
    if (item.is_extra(extra_kind::condition)) bind_columns(scope, scope.def.start_of(item.body));
  }
}

constexpr bool is_one_element_type(node pattern) {
  return pattern.is(code_class::tensor) && pattern.element().is_set_of_one();
}

constexpr bool write_output(field_draft& field) {
  op_draft& op = field.op;
  if (op.has_promotion) bind_promotions(op);
  bind_rows(op.scope);
  const origin declared = field_bytes{field.head}.origin();
  if (declared == origin::supplied) op.flags |= supplied_flag;
  const pattern_site site{.place = pattern_place::output,
                          .field = field.index,
                          .is_variadic = field.is_variadic(),
                          .binds = declared == origin::supplied,
                          .may_be_open = declared != origin::fixed || op.has_infer_rule};
  char* const payload = field.out.at;
  pattern_summary summary;
  if (!write_pattern(field, site, summary)) return false;
  if (field.source.form == body_kind::code && !site.may_be_open && !is_one_element_type(node{payload}))
    return op.reject(nothing_gives("the type, which this set leaves open"));
  if (declared == origin::fixed && (op.has_infer_rule || summary.uses_names)) field.set_origin(origin::inferred);
  if (summary.walks_list && !field.has_count) insert_count(field, payload, summary);
  return true;
}

constexpr bool write_successor(field_draft& field) {
  op_draft& op = field.op;
  op.features |= successors_feature | terminator_feature;
  for (size_t i = op.scope.starts[size_t(field_kind::successor)]; field.is_variadic() && i != field.index; ++i)
    if (op.scope.fields[i].source->arity() == arity::variadic)
      return op.reject("an op has at most one variadic successor");
  const std::string_view input = op.def.view(field.source.body);
  if (!input.empty() && !check_names_input(field, "what it forwards", input)) return false;
  field.out.put_byte(input.empty() ? no_input : op.scope.find(field_kind::input, input.data(), input.size()));
  return true;
}

constexpr bool write_extra(field_draft& field) {
  op_draft& op = field.op;
  const char* const body = op.def.start_of(field.source.body);
  const size_t size = field.source.body.size;
  if (field.source.is_extra(extra_kind::condition)) {
    const node condition{field.out.at};
    if (!field.compile_expression(body, size)) return false;
    op.flags |= conditions_flag;
    if (condition.op() == code::rows) op.features |= rows_feature;
    return true;
  }
  if (field.source.is_extra(extra_kind::removed)) {
    op.flags |= removed_flag;
    const auto version = static_cast<int>(load16(body));
    if (version <= op.def.since) {
      op.culprit = not_found;
      return op.reject(text("it is removed in version ")
                       << version << "; use one after its .since(" << op.def.since << ')');
    }
  }
  field.out.put_bytes(body, size);
  return true;
}

constexpr bool write_field(field_draft& field) {
  const clause& item = field.source;
  const bool is_compiled =
      item.form != body_kind::code && (item.kind != extras || item.is_extra(extra_kind::condition));
  const size_t payload_room = is_compiled ? most_code_for(item.body.size) : item.body.size;
  if (!field.op.has_room(field.head, item.name.size + payload_room + field_overhead)) return false;
  field.out.put_byte(item.flags);
  field.out.put_text(field.op.scope.fields[field.index].name, item.name.size);
  const bool has_options = item.options != 0 || item.form == body_kind::promotion;
  if (has_options && !write_options(field, payload_room)) return false;
  switch (item.kind) {
    case field_kind::type_var:
      return write_type_var(field);
    case field_kind::input:
      return write_input(field);
    case field_kind::attribute:
      return write_attribute(field);
    case field_kind::output:
      return write_output(field);
    case field_kind::region:
      return true;
    case field_kind::successor:
      return write_successor(field);
    default:
      return write_extra(field);
  }
}

}  // namespace opsig::detail
