// Results whose element type an attribute gives. The note "ge.output" has the value "OUTPUT VARIABLE".
//
// Most catalogues need only this rule. It writes results in place, because `set_element` brings in unification and the
// printing of types, which take an optimising compiler two seconds to emit.
#pragma once

#include <opsig/compat/ge/detail/vocabulary.hpp>
#include <opsig/infer/rule_context.hpp>

namespace opsig::detail::ge_compat {

inline constexpr std::string_view output_note = "ge.output";

// What the attribute named like `variable` says, checked against its set. `member` chooses from a list.
constexpr dtype element_in_attribute(rule_context& call, std::string_view variable, size_t member) {
  const attr_view attr = call.find_attr(variable);
  const bool listed = is_list(attr.kind());
  const dtype_set allowed = call.op().type_vars().find(variable).dtypes();
  dtype element;
  text wrong;
  if (attr.kind() == attr_kind::integer || attr.kind() == attr_kind::integers) {
    const int64_t number = listed ? attr.as<list<int64_t>>()[member] : attr.as<int64_t>();
    if (!is_data_type(number)) wrong << number << ", which is the number of no element type";
    element = ge_dtype(number);
  } else {
    element = listed ? attr.as<list<dtype>>()[member] : attr.as<dtype>();
  }
  if (element && !allowed.contains(element)) wrong << element;
  if (!wrong.empty())
    call.fail(
        diagnostic(errc::attribute_value).in_field(field_kind::attribute, variable).mismatch(to_text(allowed), wrong));
  return element;
}

// The position after the last result of an output.
constexpr size_t end_of_results(rule_context& call, const output_field& output) {
  const auto outputs = call.op().outputs();
  const size_t next = output.index() + 1;
  return next == outputs.size() ? call.result_count() : call.result_position(outputs[next].name());
}

constexpr void take_attributes(rule_context& call) {
  for (const note& entry : call.op().notes()) {
    word_reader reader(entry.value);
    if (entry.key != output_note || !reader.next()) continue;
    const output_field output = call.op().outputs().find(reader.word());
    if (!output || !reader.next()) continue;
    const dtype element = element_in_attribute(call, reader.word(), 0);
    const size_t end = end_of_results(call, output);
    for (size_t at = call.result_position(output.name()); element && at < end && call.ok(); ++at) {
      // The pattern has made it a tensor of unknown rank.
      type& result = rule_access::state(call).results[at];
      if (!result.element()) result = type::unranked(element);
      if (result.element() != element)
        call.fail(diagnostic(errc::type_mismatch, "its attribute gives the element type")
                      .in_field(field_kind::output, output.name())
                      .mismatch(element.name(), to_text(result.element())));
    }
  }
}

}  // namespace opsig::detail::ge_compat
