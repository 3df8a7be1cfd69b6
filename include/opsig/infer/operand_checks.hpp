// What an op may ask of its operands beside their types: properties, and that they suit the blocks that it branches to.
#pragma once

#include <opsig/infer/bind_items.hpp>

namespace opsig::detail {

constexpr bool check_property(call_state& s, size_t input, std::string_view property) {
  s.focus(field_kind::input, input);
  s.member_count = items_of(s.input_starts, input);
  for (s.member = 0; s.member != s.member_count; ++s.member) {
    const size_t at = s.input_starts[input] + s.member;
    if (!s.args.inputs[at].is_none() && s.args.context.has_property(at, property) == truth::no)
      return s.fail(errc::missing_property, text("it needs the property ")
                                                << named(property) << ", which the operand lacks");
  }
  s.unfocus();
  return true;
}

// The operands have been bound.
OPSIG_DETAIL_NOINLINE constexpr bool check_properties(call_state& s) {
  for (size_t i = 0; i != s.inputs.size; ++i)
    for (const std::string_view property : input_field(s.inputs, i).needs())
      if (!check_property(s, i, property)) return false;
  return true;
}

// The operands that go to the blocks [first, last), one block's after another's.
constexpr bool check_block_arguments(call_state& s, type_range operands, size_t first, size_t last) {
  size_t wanted = 0;
  for (size_t block = first; block != last; ++block) wanted += s.args.successors[block].size();
  s.member_count = 0;
  if (wanted != operands.size())
    return s.fail(errc::operand_count, text() << counted{wanted, "operand"} << " for the block arguments",
                  text() << operands.size());
  s.member_count = last - first;
  size_t next = 0;
  for (s.member = 0; s.member != s.member_count; ++s.member) {
    const type_range arguments = s.args.successors[first + s.member];
    for (size_t i = 0; i != arguments.size(); ++i) {
      type merged = operands[next];
      if (!unify(merged, arguments[i], s.assumed))
        return s.fail(errc::type_mismatch, text() << arguments[i], text() << operands[next],
                      text("it is argument ") << i << " of the block");
      ++next;
    }
  }
  return true;
}

OPSIG_DETAIL_NOINLINE constexpr bool check_successors(call_state& s) {
  layout starts;
  if (!bind_any_items(s, field_kind::successor, s.args.successors.size(), {}, starts)) return false;
  const field_table table = s.record.fields(field_kind::successor);
  for (size_t i = 0; i != table.size; ++i) {
    const size_t input = forwarded_input(table[i]);
    type_range operands;
    if (input != no_input) operands = s.args.inputs.slice(s.input_starts[input], s.input_starts[input + 1]);
    if (operands.size() == 1 && operands[0].is_none()) operands = {};
    s.focus(field_kind::successor, i);
    if (!check_block_arguments(s, operands, starts[i], starts[i + 1])) return false;
  }
  s.unfocus();
  return true;
}

}  // namespace opsig::detail
