// The C view of an op.
#pragma once

#include <opsig/abi/write_values.hpp>
#include <opsig/signature/signature.hpp>

namespace opsig::detail::abi {

static_assert(int(arity::optional) == OPSIG_INPUT_OPTIONAL && int(arity::variadic) == OPSIG_INPUT_VARIADIC &&
                  int(origin::inferred) == OPSIG_ORIGIN_INFERRED && int(origin::supplied) == OPSIG_ORIGIN_SUPPLIED &&
                  int(origin::partial) == OPSIG_ORIGIN_PARTIAL && int(trait::pure) == OPSIG_TRAIT_PURE &&
                  int(trait::commutative) == OPSIG_TRAIT_COMMUTATIVE && int(trait::reads) == OPSIG_TRAIT_READS &&
                  int(trait::writes) == OPSIG_TRAIT_WRITES && int(trait::terminator) == OPSIG_TRAIT_TERMINATOR,
              "the C interface has fixed these numbers");

// In the order of constraint_kind.
inline constexpr char constraint_names[][9] = {"at_least", "above", "at_most", "between", "length", "one_of"};

template <class Struct>
Struct named_field(writer& out, const field_view& field) {
  auto made = sized<Struct>();
  made.name = out.string(field.name());
  made.doc = out.string(field.doc());
  return made;
}

inline const opsig_input* write_input(writer& out, const input_field& field) {
  auto made = named_field<opsig_input>(out, field);
  made.kind = static_cast<int32_t>(field.arity());
  made.pattern = out.printed(field.pattern());
  made.min_count = field.min_count();
  made.effects = static_cast<uint32_t>(field.effects());
  made.needs = out.each(made.need_count, field.needs(), write_string);
  return out.object(made);
}

inline int32_t output_kind(const output_field& field) {
  if (field.is_variadic()) return OPSIG_OUTPUT_VARIADIC;
  return field.is_optional() ? OPSIG_OUTPUT_OPTIONAL : OPSIG_OUTPUT_REQUIRED;
}

inline const opsig_output* write_output(writer& out, const output_field& field) {
  auto made = named_field<opsig_output>(out, field);
  made.kind = output_kind(field);
  made.pattern = out.printed(field.pattern());
  made.min_count = field.min_count();
  made.count = out.printed(field.count());
  made.in_place_of = out.string(field.in_place_of());
  made.origin = static_cast<int32_t>(field.origin());
  made.view_of = out.string(field.view_of());
  return out.object(made);
}

inline const opsig_region* write_region(writer& out, const region_field& field) {
  auto made = named_field<opsig_region>(out, field);
  made.kind = static_cast<int32_t>(field.arity());
  made.min_count = field.min_count();
  return out.object(made);
}

inline const opsig_successor* write_successor(writer& out, const successor_field& field) {
  auto made = named_field<opsig_successor>(out, field);
  made.kind = static_cast<int32_t>(field.arity());
  made.min_count = field.min_count();
  made.forwards = out.string(field.forwards());
  return out.object(made);
}

inline const opsig_constraint* write_constraint(writer& out, const constraint& limit) {
  auto made = sized<opsig_constraint>();
  made.kind = out.string(constraint_names[static_cast<size_t>(limit.kind())]);
  made.value = write_value(out, limit.value());
  made.text = out.printed(limit);
  return out.object(made);
}

inline const opsig_attr* write_attr(writer& out, const attr_field& field) {
  auto made = named_field<opsig_attr>(out, field);
  made.kind = static_cast<int32_t>(field.kind());
  made.type = out.string(vt_name(field.kind()));
  if (field.has_default()) made.default_value = write_value(out, field.default_value());
  made.default_text = field.has_default() ? out.printed(field.default_value()) : out.string("");
  made.constraints = out.each(made.constraint_count, field.constraints(), write_constraint);
  made.is_required = field.is_required() ? 1 : 0;
  return out.object(made);
}

inline const opsig_type_var* write_type_var(writer& out, const type_var_field& field) {
  auto made = named_field<opsig_type_var>(out, field);
  made.is_whole = field.is_whole() ? 1 : 0;
  made.pattern = out.printed(field.pattern());
  made.promoted_from = out.each(made.promoted_from_count, field.promoted_from(), write_string);
  return out.object(made);
}

inline const char* write_condition(writer& out, const pattern& condition) { return out.printed(condition); }

inline const opsig_note* write_note(writer& out, const note& source) {
  return out.object(opsig_note{sizeof(opsig_note), out.string(source.key), out.string(source.value)});
}

inline const opsig_op* write_op(writer& out, const signature& op) {
  auto made = sized<opsig_op>();
  made.since = op.since();
  made.name = out.string(op.name());
  made.inputs = out.each(made.input_count, op.inputs(), write_input);
  made.attrs = out.each(made.attr_count, op.attrs(), write_attr);
  made.outputs = out.each(made.output_count, op.outputs(), write_output);
  made.regions = out.each(made.region_count, op.regions(), write_region);
  made.type_vars = out.each(made.type_var_count, op.type_vars(), write_type_var);
  made.conditions = out.each(made.condition_count, op.conditions(), write_condition);
  made.notes = out.each(made.note_count, op.notes(), write_note);
  made.doc = out.string(op.doc());
  made.text = out.printed(op);
  made.advice = out.string(op.advice());
  made.deprecated_in = op.deprecated_in();
  made.removed_in = op.removed_in();
  made.traits = static_cast<uint32_t>(op.traits());
  made.has_rule = op.has_rule() ? 1 : 0;
  made.user_traits = out.each(made.user_trait_count, op.user_traits(), write_string);
  made.successors = out.each(made.successor_count, op.successors(), write_successor);
  return out.object(made);
}

}  // namespace opsig::detail::abi
