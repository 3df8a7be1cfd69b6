// How the operands, results and regions of a call fall into the fields of its op.
#pragma once

#include <opsig/registry/op_view.hpp>

namespace opsig::detail {

constexpr field_table fields_of(const signature& op, field_kind kind) {
  return signature_access::record(op).fields(kind);
}

// The sizes that a call without any gets; none where they do not follow from the count alone.
constexpr group_sizes implied_groups(const signature& op, field_kind kind, size_t count) {
  const field_table table = fields_of(op, kind);
  group_sizes sizes;
  if (kind == field_kind::output)
    for (size_t i = 0; i < table.size; ++i)
      if (table[i].option(option_tag::count)) return sizes;
  group_sizes starts;
  starts.append_copies(table.size + 1, unsettled);
  if (share_out(table, count, starts.data()) != spread::done) return sizes;
  for (size_t i = 0; i < table.size; ++i) sizes.push_back(starts[i + 1] - starts[i]);
  return sizes;
}

// The sizes, or none if they are implied.
constexpr array_view<uint32_t> needed_groups(const signature& op, field_kind kind, size_t count,
                                             array_view<uint32_t> sizes) {
  if (sizes.empty()) return sizes;
  const group_sizes implied = implied_groups(op, kind, count);
  if (implied.size() != sizes.size()) return sizes;
  for (size_t i = 0; i < sizes.size(); ++i)
    if (implied[i] != sizes[i]) return sizes;
  return {};
}

}  // namespace opsig::detail
