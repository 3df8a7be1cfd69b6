// How the builder stores the clauses that few ops have: combinations, promotions, user traits, opcodes and `.before`.
#pragma once

#include <opsig/declare/clauses.hpp>
#include <opsig/signature/user_trait.hpp>

namespace opsig::detail {

using type_rows = std::initializer_list<std::initializer_list<dtype_set>>;

constexpr dtype_set union_of_column(type_rows rows, size_t column) {
  dtype_set all;
  for (const std::initializer_list<dtype_set>& row : rows)
    if (column < row.size()) all |= row.begin()[column];
  // The op compiler has a better sentence for a row that is too short than for an empty set.
  if (all.empty()) return dsl::any;
  return all;
}

constexpr text rows_condition(array_view<std::string_view> variables, type_rows rows) {
  text out("rows(");
  print_each(out, variables);
  for (const std::initializer_list<dtype_set>& row : rows) print_each(out << "; ", row);
  return out << ')';
}

constexpr void add_promotion(clause_list& all, const chars& name, array_view<std::string_view> sources,
                             promotion_function combine) {
  text names;
  for (const std::string_view source : sources) names << source << ',';
  clause variable{};
  variable.kind = field_kind::type_var;
  variable.form = body_kind::promotion;
  variable.name = all.keep(name);
  variable.body = all.keep(names);
  variable.rule = all.keep(rule{rule_kind::promote, 0, nullptr, combine, nullptr});
  all.add(variable);
}

constexpr void add_user_trait(clause_list& all, std::string_view name) {
  if (segment_count(name.data(), name.size()) < 2)
    all.note_misuse(text("malformed trait name ")
                    << named(name) << "; write identifiers joined by dots, such as "
                    << "'acme.elementwise', in at most " << user_trait::max_name << " characters");
  all.remove_extras(extra_kind::user_trait, name);
  all.add_extra(extra_kind::user_trait, all.keep(name), {});
}

constexpr void add_opcode(clause_list& all, uint64_t enum_id, int64_t value) {
  char key[sizeof enum_id]{};
  char payload[sizeof value]{};
  store(key, enum_id, sizeof key);
  store(payload, static_cast<uint64_t>(value), sizeof payload);
  if (all.remove_extras(extra_kind::opcode, {key, sizeof key}) != 0)
    all.note_misuse("it has two opcodes of one enum; remove one, or declare an op for each");
  all.add_extra(extra_kind::opcode, all.copy(key, sizeof key), all.copy(payload, sizeof payload));
}

constexpr void move_last_before(clause_list& all, const chars& name) {
  const clause moved = all.items[all.last];
  const size_t target = all.find(moved.kind, {name.at, name.size});
  if (target >= all.last || all.last >= all.count)
    return all.note_fault(clause_fault::nothing_to_precede, all.keep(name));
  for (; all.last > target; --all.last) all.items[all.last] = all.items[all.last - 1];
  all.items[target] = moved;
}

}  // namespace opsig::detail
