// Sharing out a call's operands, results or regions among the fields of a signature.
#pragma once

#include <opsig/infer/call_state.hpp>

namespace opsig::detail {

constexpr errc count_error(field_kind kind) {
  if (kind == field_kind::input) return errc::operand_count;
  if (kind == field_kind::successor) return errc::successor_count;
  return kind == field_kind::output ? errc::result_count : errc::region_count;
}
constexpr std::string_view item_noun(field_kind kind) {
  if (kind == field_kind::input) return "operand";
  return kind == field_kind::output ? "result" : kind_name(kind);
}

// "expected 2 to 3 operands (x, w, bias?), found 1".
OPSIG_DETAIL_COLD constexpr diagnostic wrong_count(record_view record, field_kind kind, size_t count) {
  const field_table table = record.fields(kind);
  size_t least = 0;
  bool unlimited = false;
  text names;
  for (size_t i = 0; i < table.size; ++i) {
    least += least_count(table[i]);
    if (table[i].arity() == arity::variadic) unlimited = true;
    names << (i == 0 ? " (" : ", ") << region_field(table, i) << (i + 1 == table.size ? ")" : "");
  }
  text expected;
  if (unlimited)
    expected << "at least ";
  else if (least != table.size)
    expected << least << " to ";
  expected << counted{unlimited ? least : table.size, item_noun(kind)} << names.view();
  return diagnostic(count_error(kind)).in_op(record.name()).mismatch(expected, text() << count);
}

enum class spread : uint8_t { done, wrong_count, ambiguous };

inline constexpr uint32_t unsettled = UINT32_MAX;

// How many of the items that no field needs this one takes.
constexpr size_t share_of_spare(arity how, size_t spare) {
  if (how == arity::variadic) return spare;
  return how == arity::optional && spare != 0 ? 1 : 0;
}

// Shares `count` items among fields by the rule that call.hpp gives. On entry starts[i + 1] is the size of field i
// where that is settled, and `unsettled` otherwise.
constexpr spread share_out(const field_table& table, size_t count, uint32_t* starts) {
  size_t least = 0;
  size_t variadics = 0;
  for (size_t i = 0; i < table.size; ++i) {
    least += starts[i + 1] == unsettled ? least_count(table[i]) : starts[i + 1];
    if (starts[i + 1] == unsettled && table[i].arity() == arity::variadic) ++variadics;
  }
  if (count < least || count >= unsettled) return spread::wrong_count;
  size_t spare = count - least;
  starts[0] = 0;
  for (size_t i = 0; i < table.size; ++i) {
    size_t size = starts[i + 1];
    if (size == unsettled) {
      const arity how = table[i].arity();
      if (how == arity::variadic && spare != 0 && variadics > 1) return spread::ambiguous;
      const size_t extra = share_of_spare(how, spare);
      size = least_count(table[i]) + extra;
      spare -= extra;
    }
    starts[i + 1] = starts[i] + static_cast<uint32_t>(size);
  }
  return spare == 0 ? spread::done : spread::wrong_count;
}

// `settled` is the size that the field must have, or `unsettled`.
constexpr bool check_group_size(call_state& s, field_kind kind, field_bytes field, uint32_t settled, size_t size) {
  const size_t least = settled == unsettled ? least_count(field) : settled;
  text expected;
  if (settled != unsettled || field.arity() == arity::required) {
    if (size == least) return true;
    expected << counted{least, item_noun(kind)};
  } else if (field.arity() == arity::optional) {
    if (size <= 1) return true;
    expected << "at most " << counted{1, item_noun(kind)};
  } else {
    if (size >= least) return true;
    expected << "at least " << counted{least, item_noun(kind)};
  }
  return s.fail(diagnostic(count_error(kind)).in_field(kind, field.name()).mismatch(expected, text() << size));
}

OPSIG_DETAIL_NOINLINE constexpr bool follow_groups(call_state& s, field_kind kind, size_t count,
                                                   array_view<uint32_t> groups, uint32_t* starts) {
  const field_table table = s.record.fields(kind);
  if (groups.size() != table.size)
    return s.fail(count_error(kind), text("a group size for each of ") << counted{table.size, kind_name(kind)},
                  text() << groups.size());
  size_t total = 0;
  starts[0] = 0;
  for (size_t i = 0; i < table.size; ++i) {
    if (!check_group_size(s, kind, table[i], starts[i + 1], groups[i])) return false;
    total += groups[i];
    starts[i + 1] = static_cast<uint32_t>(total);
  }
  if (total == count) return true;
  return s.fail(count_error(kind), text() << counted{total, item_noun(kind)} << ", the sum of the group sizes",
                text() << count);
}

OPSIG_DETAIL_COLD constexpr bool fail_spread(call_state& s, field_kind kind, size_t count, spread outcome) {
  if (outcome == spread::wrong_count) return s.fail(wrong_count(s.record, kind, count));
  return s.fail(count_error(kind), text("there are several variadic ")
                                       << kind_name(kind) << "s, so the call must say how many " << item_noun(kind)
                                       << "s each takes");
}

// `starts` is prepared as share_out describes.
constexpr bool lay_out(call_state& s, field_kind kind, size_t count, array_view<uint32_t> groups, uint32_t* starts) {
  if (!groups.empty()) return follow_groups(s, kind, count, groups, starts);
  const spread outcome = share_out(s.record.fields(kind), count, starts);
  return outcome == spread::done || fail_spread(s, kind, count, outcome);
}

OPSIG_DETAIL_NOINLINE constexpr bool bind_any_items(call_state& s, field_kind kind, size_t count,
                                                    array_view<uint32_t> groups, layout& into) {
  into.append_copies(s.record.fields(kind).size + 1, unsettled);
  return lay_out(s, kind, count, groups, into.data());
}

// The usual call has one item for each of the first fields, and none for the optional ones after them.
OPSIG_DETAIL_INLINE constexpr bool bind_usual_items(size_t fields, size_t least, size_t count, layout& into) {
  if (count < least || count > fields) return false;
  uint32_t* starts = into.extend(fields + 1);
  for (size_t i = 0; i <= fields; ++i) starts[i] = static_cast<uint32_t>(keep_scalar(i < count ? i : count));
  return true;
}

// And its regions.
constexpr bool bind_operands(call_state& s) {
  const call& args = s.args;
  const bool usual = args.input_groups.empty() &&
                     bind_usual_items(s.inputs.size, s.record.least_inputs(), args.inputs.size(), s.input_starts);
  if (!usual && !bind_any_items(s, field_kind::input, args.inputs.size(), args.input_groups, s.input_starts))
    return false;
  if (args.regions.empty() && args.region_groups.empty() && s.record.fields(field_kind::region).size == 0) return true;
  return bind_any_items(s, field_kind::region, args.regions.size(), args.region_groups, s.region_starts);
}

}  // namespace opsig::detail
