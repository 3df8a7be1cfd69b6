// With OPSIG_GE_NAMED_SETS, the argument of DATATYPE is compiled as well as read, so it may name a header's own set.
#pragma once

#include <opsig/compat/ge/detail/type_rule.hpp>
#include <opsig/compat/ge/detail/type_text.hpp>

namespace opsig::detail::ge_compat {

// `Getter` is a lambda that returns the argument.
template <class Getter>
concept gives_constant = requires { typename std::bool_constant<members_of(Getter()()).empty()>; };

constexpr void require_member(rule_context& call, const dtype_set& allowed, const dtype& element, field_kind kind,
                              std::string_view field) {
  if (!element || allowed.contains(element)) return;
  call.fail(diagnostic(errc::type_mismatch).in_field(kind, field).mismatch(to_text(allowed), element.name()));
}

constexpr void require_members(rule_context& call, std::string_view variable, const dtype_set& allowed) {
  for (const input_field input : call.op().inputs()) {
    if (variable_of(input) != variable) continue;
    for (const type& operand : call.inputs(input.name()))
      require_member(call, allowed, operand.element(), field_kind::input, input.name());
  }
  for (const output_field output : call.op().outputs()) {
    if (variable_of(output) != variable) continue;
    for (size_t at = call.result_position(output.name()); at < end_of_results(call, output); ++at)
      require_member(call, allowed, call.result(at).element(), field_kind::output, output.name());
  }
}

template <auto Variable, class Getter>
void enforce_named_set(rule_context& call) {
  require_members(call, Variable.view(), members_of(Getter()()));
}

// A set that is not constexpr has no value until the program runs, so a rule enforces it in place of the patterns.
template <auto Variable, class Getter>
constexpr type_text with_named_set(type_text types, Getter /*getter*/) {
  if constexpr (requires { members_of(Getter()()); }) {
    if (types.understood) return types;
    types.understood = true;
    if (std::is_same_v<decltype(Getter()()), ge::ListTensorType>) types.wrapper = word_kind::list;
    if constexpr (gives_constant<Getter>) {
      const dtype_set members = members_of(Getter()());
      if (!members.empty()) types.members = members;
    } else {
      types.run_time_check = &enforce_named_set<Variable, Getter>;
    }
  }
  return types;
}

}  // namespace opsig::detail::ge_compat
