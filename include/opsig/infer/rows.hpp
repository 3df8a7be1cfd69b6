// rows(A, B, C; ...): the combinations of element types that an op allows.
#pragma once

#include <opsig/infer/bound_values.hpp>

namespace opsig::detail {

// A variable that no operand gives fits every row.
constexpr bool row_fits(const call_state& s, node header, node row) {
  for (size_t column = 0; column != header.count(); ++column) {
    const dtype element = evaluate_element(s, header.part(column));
    if (element && !row.part(column).contains(element)) return false;
  }
  return true;
}

constexpr truth some_row_fits(const call_state& s, node rows) {
  const node header = rows.first();
  bool fits = false;
  node row = header.next();
  for (size_t left = rows.count() - 1; left != 0 && !fits; --left) {
    fits = row_fits(s, header, row);
    row = row.next();
  }
  if (!fits) return truth::no;
  for (size_t column = 0; column != header.count(); ++column)
    if (!evaluate_element(s, header.part(column))) return truth::maybe;
  return truth::yes;
}

// The element type that all rows that fit give a column; otherwise unknown.
constexpr dtype agreed_element(const call_state& s, node rows, size_t column) {
  const node header = rows.first();
  dtype agreed;
  node row = header.next();
  for (size_t left = rows.count() - 1; left != 0; --left) {
    if (row_fits(s, header, row)) {
      const dtype next = row.part(column).only_member();
      if (!next || (agreed && agreed != next)) return {};
      agreed = next;
    }
    row = row.next();
  }
  return agreed;
}

OPSIG_DETAIL_COLD constexpr bool fail_rows(call_state& s, node rows) {
  const node header = rows.first();
  text expected = text("(") << s.pattern_of(header) << ") to be one of ";
  for (size_t i = 1; i != rows.count(); ++i) expected << (i == 1 ? "(" : ", (") << s.pattern_of(rows.part(i)) << ')';
  text found;
  for (size_t i = 0; i != header.count(); ++i) found << (i == 0 ? "(" : ", ") << evaluate_element(s, header.part(i));
  return s.fail(errc::type_mismatch, expected, found << ')');
}

// Checks the variables that are known, and gives the others the value that the rows leave them.
OPSIG_DETAIL_NOINLINE constexpr bool apply_rows(call_state& s, node rows) {
  const truth fits = some_row_fits(s, rows);
  if (fits == truth::no) return fail_rows(s, rows);
  const node header = rows.first();
  for (size_t column = 0; fits == truth::maybe && column != header.count(); ++column) {
    const node variable = header.part(column);
    if (evaluate_element(s, variable)) continue;
    const dtype agreed = agreed_element(s, rows, column);
    if (agreed) s.bindings[variable.index()] = {s.keep(agreed), 0, bound::type, no_source};
  }
  return true;
}

// For every condition that is nothing but rows.
OPSIG_DETAIL_NOINLINE constexpr bool apply_all_rows(call_state& s) {
  const field_table table = s.record.fields(extras);
  for (size_t i = 0; i < table.size; ++i) {
    const bool is_rows = table[i].extra() == extra_kind::condition && table[i].pattern().op() == code::rows;
    if (is_rows && !apply_rows(s, table[i].pattern())) return false;
  }
  return true;
}

}  // namespace opsig::detail
