// Matching a call's operands, regions and attributes to the fields of a signature.
#pragma once

#include <opsig/infer/call_state.hpp>

namespace opsig::detail {

constexpr errc count_error(field_kind kind) {
  return kind == field_kind::input    ? errc::operand_count
         : kind == field_kind::output ? errc::result_count
                                      : errc::region_count;
}
constexpr std::string_view item_noun(field_kind kind) {
  return kind == field_kind::input ? "operand" : kind == field_kind::output ? "result" : "region";
}

// "expected 2 to 3 operands (x, w, bias?), found 1".
OPSIG_DETAIL_COLD constexpr diagnostic wrong_count(record_view record, field_kind kind, size_t count) {
  const field_table table = record.fields(kind);
  size_t least = 0;
  bool unlimited = false;
  text names;
  for (size_t i = 0; i < table.size; ++i) {
    least += least_count(table[i]);
    unlimited = unlimited || table[i].arity() == arity::variadic;
    names << (i == 0 ? " (" : ", ") << region_field(table, i) << (i + 1 == table.size ? ")" : "");
  }
  text expected;
  if (unlimited || least != table.size) unlimited ? expected << "at least " : expected << least << " to ";
  expected << counted{unlimited ? least : table.size, item_noun(kind)} << names.view();
  return diagnostic(count_error(kind)).in_op(record.name()).mismatch(expected, text() << count);
}

enum class spread : uint8_t { done, wrong_count, ambiguous };

// Shares `count` items among fields by the rule that call.hpp gives. On entry starts[i + 1] is the size of field i
// where that is settled, and `unsettled` otherwise.
inline constexpr uint32_t unsettled = UINT32_MAX;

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
      const size_t extra = how == arity::variadic ? spare : how == arity::optional && spare != 0 ? 1 : 0;
      size = least_count(table[i]) + extra;
      spare -= extra;
    }
    starts[i + 1] = starts[i] + static_cast<uint32_t>(size);
  }
  return spare == 0 ? spread::done : spread::wrong_count;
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
    const size_t least = starts[i + 1] == unsettled ? least_count(table[i]) : starts[i + 1];
    const bool exact = starts[i + 1] != unsettled || table[i].arity() == arity::required;
    const size_t most = exact ? least : table[i].arity() == arity::optional ? 1 : SIZE_MAX;
    if (groups[i] < least || groups[i] > most) {
      const text expected = text(exact       ? ""
                                 : most == 1 ? "at most "
                                             : "at least ")
                            << counted{most == 1 ? 1 : least, item_noun(kind)};
      return s.fail(
          diagnostic(count_error(kind)).in_field(kind, table[i].name()).mismatch(expected, text() << groups[i]));
    }
    total += groups[i];
    starts[i + 1] = static_cast<uint32_t>(total);
  }
  return total == count ||
         s.fail(count_error(kind), text() << counted{total, item_noun(kind)} << ", the sum of the group sizes",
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
  for (size_t i = 0; i <= fields; ++i)
    starts[i] = static_cast<uint32_t>(keep_scalar(static_cast<word>(i < count ? i : count)));
  return true;
}

constexpr bool bind_operands(call_state& s) {
  const call& args = s.args;
  const bool usual =
      args.input_groups.empty() &&
      bind_usual_items(s.inputs.size, load8(s.record.at + header::least_inputs), args.inputs.size(), s.input_starts);
  if (!usual && !bind_any_items(s, field_kind::input, args.inputs.size(), args.input_groups, s.input_starts))
    return false;
  return (args.regions.size() | args.region_groups.size() | s.record.fields(field_kind::region).size) == 0 ||
         bind_any_items(s, field_kind::region, args.regions.size(), args.region_groups, s.region_starts);
}

OPSIG_DETAIL_COLD constexpr diagnostic unknown_attribute(record_view record, std::string_view name) {
  return diagnostic(errc::unknown_attribute, missing_field(record, field_kind::attribute, name)).in_op(record.name());
}

// For a missing or repeated attribute, or one of the wrong kind.
OPSIG_DETAIL_COLD constexpr diagnostic bad_attribute(record_view record, size_t index, errc code,
                                                     std::string_view found = "") {
  const attr_field field(record.fields(field_kind::attribute), index);
  diagnostic error(code);
  error.in_op(record.name()).in_field(field_kind::attribute, field.name());
  if (code == errc::duplicate_attribute) return error.noting("it is given twice; remove one");
  if (code == errc::attribute_kind) return error.mismatch(kind_name(field.kind()), found);
  return error.noting(text("it is required; give it a value of kind ") << kind_name(field.kind()).view());
}

// Enough of a value to recognise it.
OPSIG_DETAIL_COLD constexpr text excerpt(attr_view value) {
  if (encoding_of(value).size() > 4096) return text("(") << counted{encoding_of(value).size(), "byte"} << ')';
  const text whole = text() << value;
  return text(whole.view().substr(0, 120)) << (whole.size() > 120 ? "..." : "");
}

OPSIG_DETAIL_COLD constexpr bool fail_attribute(call_state& s, size_t index, attr_view value) {
  if (s.given_attrs[index].size != 0) return s.fail(bad_attribute(s.record, index, errc::duplicate_attribute));
  return s.fail(
      bad_attribute(s.record, index, errc::attribute_kind, kind_name(value.kind()) << ' ' << excerpt(value).view()));
}

OPSIG_DETAIL_COLD constexpr bool fail_constraint(call_state& s, size_t index, const constraint& limit,
                                                 attr_view value) {
  s.focus(field_kind::attribute, index);
  return s.fail(errc::attribute_value, text() << limit, excerpt(value));
}

constexpr bool bind_attribute(call_state& s, const named_attr& given) {
  const attr_view value = given.value.view();
  const size_t index = s.attrs.index_of(given.name);
  if (index == s.attrs.size) [[unlikely]]
    return s.fail(unknown_attribute(s.record, given.name));
  if (!value) return true;
  const field_bytes field = s.attrs[index];
  const auto kind = static_cast<attr_kind>(*field.payload());
  if (s.given_attrs[index].size != 0 || (value.kind() != kind && !serves_as(value, kind))) [[unlikely]]
    return fail_attribute(s, index, value);
  for (option_bytes option = field.options(); option; option = option.next())
    if (option.tag() >= option_tag::at_least && !constraint(option).allows(value))
      return fail_constraint(s, index, constraint(option), value);
  s.given_attrs[index] = {encoding_of(value).data(), encoding_of(value).size()};
  return true;
}

OPSIG_DETAIL_INLINE constexpr bool bind_attributes(call_state& s) {
  for (size_t i = 0; i != s.attrs.size; ++i) s.given_attrs[i].size = static_cast<size_t>(keep_scalar(0));
  for (const named_attr& given : s.args.attrs)
    if (!bind_attribute(s, given)) return false;
  if (s.record.at[header::required_attrs] == 0) return true;
  for (size_t i = 0; i < s.attrs.size; ++i)
    if (s.attrs[i].arity() == arity::required && s.given_attrs[i].size == 0) [[unlikely]]
      return s.fail(bad_attribute(s.record, i, errc::missing_attribute));
  return true;
}

}  // namespace opsig::detail
