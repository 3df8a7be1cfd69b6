// The op compiler's first step: sorts the clauses by kind, checks their names, and counts them for the header.
#pragma once

#include <opsig/declare/op_draft.hpp>

namespace opsig::detail {

// Keeps the counts that header::least_inputs and its neighbours describe, for a field that is not optional.
// `position` is among the fields of its kind.
constexpr void count_required(char* record, const clause& item, size_t position) {
  if (item.kind == field_kind::attribute) {
    ++record[header::required_attrs];
  } else if (item.kind == field_kind::input || item.kind == field_kind::output) {
    char& least = record[item.kind == field_kind::input ? header::least_inputs : header::least_outputs];
    const bool follows_required_ones =
        item.flags == uint8_t(arity::required) && static_cast<uint8_t>(least) == position;
    least = static_cast<char>(follows_required_ones ? position + 1 : irregular);
  }
}

// One of 64 bits, the same for equal names. A name whose bit is new needs no search for a twin.
constexpr uint64_t bit_of_name(const char* name, size_t size) {
  const size_t mixed = static_cast<size_t>(name[0] + 5 * name[size - 1]) + size;
  return uint64_t{1} << mixed % 64;
}

OPSIG_DETAIL_COLD constexpr bool reject_field_name(op_draft& op, std::string_view name) {
  return op.reject(text("malformed field name ")
                   << named(name.substr(0, limits::name)) << "; write an identifier of at most " << limits::name
                   << " characters");
}

// In constant evaluation a local costs a third of what a member does, hence the copies.
constexpr bool order_fields(op_draft& op) {
  const clause_list& def = op.def;
  const clause* const items = def.items;
  const size_t count = def.count;
  pattern_scope& scope = op.scope;
  char* const record = op.record;

  size_t counts[size_t(rule_clause) + 1]{};
  for (size_t i = 0; i != count; ++i) ++counts[size_t(items[i].kind)];
  size_t end = 0;
  for (size_t kind = 0; kind != stored_kinds; ++kind) {
    end += counts[kind];
    scope.starts[kind + 1] = end;
    record[header::field_ends + kind] = static_cast<char>(end);
  }

  size_t placed[stored_kinds]{};
  uint64_t name_bits = 0;
  for (size_t i = 0; i != count; ++i) {
    const clause& item = items[i];
    const field_kind kind = item.kind;
    if (kind == rule_clause) {
      if (def.rules[item.rule].gives_results()) op.has_infer_rule = true;
      if (item.options != 0) op.has_rule_args = true;
      op.rules[op.rule_count++] = def.rules[item.rule];
      continue;
    }
    const size_t position = placed[size_t(kind)]++;
    const size_t index = scope.starts[size_t(kind)] + position;
    const size_t size = item.name.size;
    const char* const name = item.name.offset != 0 ? def.pool + item.name.offset : item.name.literal;
    scope.fields[index] = {name, size, &item, false, false, {}};
    if (size > limits::name) return reject_field_name(op, {name, size});
    if (kind == extras) continue;
    if (segment_count(name, size) != 1) return reject_field_name(op, {name, size});
    const uint64_t bit = bit_of_name(name, size);
    if ((name_bits & bit) != 0 && scope.find(kind, name, size) != position) {
      op.culprit = index;
      return op.reject("duplicate field; rename or remove one of the two");
    }
    name_bits |= bit;
    if (*name <= 'Z') scope.capitals |= 1U << (*name - 'A');
    if (kind != field_kind::type_var && item.flags != uint8_t(arity::optional)) count_required(record, item, position);
  }
  return true;
}

}  // namespace opsig::detail
