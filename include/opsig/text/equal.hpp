// When two programs are the same.
#pragma once

#include <opsig/text/program.hpp>

namespace opsig::inline v2 {
namespace detail {

template <class T>
bool same_items(array_view<T> a, array_view<T> b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end());
}

inline bool same_statement(const statement& a, const statement& b) {
  return a.kind == b.kind && a.name == b.name && a.version == b.version && a.callee == b.callee &&
         same_items(a.operands, b.operands) && same_items(a.attrs, b.attrs) && a.results.size() == b.results.size() &&
         same_items(a.regions, b.regions) && same_items(a.input_groups, b.input_groups) &&
         same_items(a.output_groups, b.output_groups) && same_items(a.region_groups, b.region_groups) &&
         a.has_signature == b.has_signature && same_items(a.parameter_types, b.parameter_types) &&
         same_items(a.result_types, b.result_types);
}

inline size_t next_code(const program::statement_range& statements, size_t at) {
  while (at < statements.size() && is_layout(statements[at].kind)) ++at;
  return at;
}

// Equal programs number their values and blocks alike.
inline bool same_block(const program& a, const program& b, block_id block) {
  const program::statement_range left = a.statements(block);
  const program::statement_range right = b.statements(block);
  size_t i = next_code(left, 0);
  size_t j = next_code(right, 0);
  while (i != left.size() && j != right.size()) {
    const statement next = left[i];
    if (!same_statement(next, right[j])) return false;
    for (const block_id inner : next.regions)
      if (!same_block(a, b, inner)) return false;
    i = next_code(left, i + 1);
    j = next_code(right, j + 1);
  }
  return i == left.size() && j == right.size() && a.parameters(block).size() == b.parameters(block).size();
}

inline bool same_program(const program& a, const program& b) {
  if (a.values().size() != b.values().size()) return false;
  for (const value_id v : a.values())
    if (a.name_of(v) != b.name_of(v) || a.type_of(v) != b.type_of(v)) return false;
  return same_block(a, b, {});
}

}  // namespace detail

// Compares everything but locations, comments and blank lines. Floats compare bit for bit.
inline bool operator==(const program& a, const program& b) { return detail::once<&detail::same_program>(a, b); }

}  // namespace opsig::inline v2
