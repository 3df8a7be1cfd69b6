// Checks the fields that a rule's parameters name.
#pragma once

#include <opsig/declare/declared_type.hpp>
#include <opsig/declare/op_draft.hpp>
#include <opsig/declare/typed_rule.hpp>

namespace opsig::detail {

OPSIG_DETAIL_COLD constexpr bool reject_asked(op_draft& op, std::string_view noun, std::string_view name,
                                              const nearest& close) {
  text sentence = text("a rule asks for the ") << noun << ' ' << named(name) << ", which the op lacks";
  if (close) sentence << "; " << close;
  return op.reject(sentence);
}

// The field's index, or not_found after a rejection.
constexpr size_t find_asked(op_draft& op, field_kind kind, std::string_view name) {
  const size_t index = name.empty() ? not_found : op.scope.find(kind, name.data(), name.size());
  if (index != not_found) return index;
  nearest close(name);
  op.scope.offer_names(kind, close);
  reject_asked(op, kind_name(kind), name, close);
  return not_found;
}

constexpr bool check_asked_dimension(op_draft& op, std::string_view name) {
  nearest close(name);
  for (size_t i = 0; i != op.scope.variable_count; ++i) {
    const pattern_variable& variable = op.scope.variables[i];
    if (variable.kind != variable_kind::single) continue;
    if (name == std::string_view(variable.name, variable.size)) return true;
    close.consider({variable.name, variable.size});
  }
  return reject_asked(op, "dimension", name, close);
}

constexpr bool check_asked_attribute(op_draft& op, const asked_field& asked) {
  const size_t index = find_asked(op, field_kind::attribute, asked.name());
  if (index == not_found) return false;
  const clause& attr = op.scope.clause_of(field_kind::attribute, index);
  const text start = text("a rule reads the attribute ") << named(asked.name());
  if (asked.kind() != attr_kind::unset && !converts(attr.value_kind, asked.kind()))
    return op.reject(text(start) << " as " << kind_name(asked.kind()).view() << ", but it is of kind "
                                 << kind_name(attr.value_kind).view());
  const uint64_t declared = adapted_type_of(op.def, attr);
  if (asked.adapted_type() == 0 || declared == 0 || asked.adapted_type() == declared) return true;
  return op.reject(text(start) << " as another C++ type than the one that declares it");
}

constexpr bool check_asked(op_draft& op, const asked_field& asked) {
  if (asked.role() == arg_role::attribute) return check_asked_attribute(op, asked);
  if (asked.role() == arg_role::dimension) return check_asked_dimension(op, asked.name());
  const field_kind kind = asked.role() == arg_role::region ? field_kind::region : field_kind::input;
  const size_t index = find_asked(op, kind, asked.name());
  if (index == not_found) return false;
  if (asked.role() != arg_role::operand || op.scope.clause_of(kind, index).arity() != arity::variadic) return true;
  return op.reject(text("a rule asks for the variadic input ")
                   << named(asked.name()) << " as one type; give its rule_arg the type opsig::type_range");
}

constexpr bool check_rule_args(op_draft& op) {
  for (size_t i = 0; i != op.def.count; ++i) {
    if (op.def.items[i].kind != rule_clause) continue;
    for (option_bytes option = op.def.options_of(op.def.items[i]); option; option = option.next())
      if (!check_asked(op, asked_field(option_value(option).as<std::string_view>()))) return false;
  }
  return true;
}

}  // namespace opsig::detail
