// How many results a call has, and which output each belongs to.
#pragma once

#include <opsig/infer/bind_items.hpp>
#include <opsig/infer/build.hpp>

namespace opsig::detail {

// The size of each variadic output whose count expression gives a number.
OPSIG_DETAIL_NOINLINE constexpr bool settle_counts(call_state& s, layout& starts) {
  for (size_t i = 0; i < s.outputs.size; ++i) {
    const option_bytes option = s.outputs[i].option(option_tag::count);
    if (!option) continue;
    const node expression{option.data()};
    s.focus(field_kind::output, i);
    s.member_count = 0;
    const dim exact = exact_value(s, expression);
    if (!exact.is_valid()) return fail_dimension(s, expression, exact);
    const dim count = at_precision(s, expression, exact, precision::stated);
    if (!count.is_constant()) continue;
    const auto least = static_cast<int64_t>(least_count(s.outputs[i]));
    if (count.value() < least || count.value() > static_cast<int64_t>(limits::results))
      return s.fail(count.value() < least ? errc::result_count : errc::limit,
                    text() << least << " to " << limits::results << " results",
                    text() << s.pattern_of(expression) << " = " << count);
    starts[i + 1] = static_cast<uint32_t>(count.value());
  }
  s.unfocus();
  return s.ok();
}

// Where an output's count expression is symbolic, it must equal the number that the call or a rule gives.
constexpr bool assume_count(call_state& s, size_t output, size_t size) {
  const option_bytes option = s.outputs[output].option(option_tag::count);
  if (!option) return true;
  const dim count = exact_value(s, {option.data()});
  if (s.assumed.assume(count, relation::equal, size)) return true;
  return s.fail(diagnostic(errc::result_count)
                    .in_field(field_kind::output, s.outputs[output].name())
                    .mismatch(text() << count << " results", text() << size));
}

// What the outputs take when the call does not say: every optional one, and the counts that are known.
struct natural_results {
  size_t count = 0;
  bool has_optional = false;
  bool has_uncounted = false;
};

constexpr natural_results count_natural_results(const call_state& s, const layout& starts) {
  natural_results natural;
  for (size_t i = 0; i < s.outputs.size; ++i) {
    const arity how = s.outputs[i].arity();
    if (how == arity::optional) natural.has_optional = true;
    if (how != arity::variadic)
      ++natural.count;
    else if (starts[i + 1] == unsettled)
      natural.has_uncounted = true;
    else
      natural.count += starts[i + 1];
  }
  return natural;
}

// They have no results until a rule gives their count.
constexpr void leave_counts_to_rules(call_state& s, layout& starts) {
  for (size_t i = 0; i < s.outputs.size; ++i) {
    if (s.outputs[i].arity() != arity::variadic || starts[i + 1] != unsettled) continue;
    s.uncounted.push_back(static_cast<uint8_t>(i));
    starts[i + 1] = 0;
  }
}

OPSIG_DETAIL_NOINLINE constexpr bool lay_out_variadic_results(call_state& s, size_t count) {
  layout starts;
  starts.append_copies(s.outputs.size + 1, unsettled);
  if (!settle_counts(s, starts)) return false;
  const natural_results natural = count_natural_results(s, starts);
  if (count == call::any_count) {
    leave_counts_to_rules(s, starts);
    count = natural.count;
  }
  if (!natural.has_uncounted && !natural.has_optional && count != natural.count)
    return s.fail(errc::result_count, text() << counted{natural.count, "result"}, text() << count);
  if (!lay_out(s, field_kind::output, count, s.args.output_groups, starts.data())) return false;
  if (natural.has_uncounted && s.uncounted.empty())
    for (size_t i = 0; i < s.outputs.size; ++i)
      if (!assume_count(s, i, items_of(starts, i))) return false;
  for (const uint32_t start : starts) s.output_starts.push_back(start);
  return true;
}

OPSIG_DETAIL_COLD constexpr bool fail_result_limit(call_state& s, size_t count) {
  return s.fail(errc::limit, text("at most ") << limits::results << " results", text() << count);
}

// call::any_count if the call does not say.
constexpr size_t requested_results(const call& args) {
  if (!args.results.empty()) return args.results.size();
  if (args.result_count != call::any_count || args.output_groups.empty()) return args.result_count;
  size_t count = 0;
  for (const uint32_t size : args.output_groups) count += size;
  return count;
}

constexpr bool has_variadic(const field_table& fields) {
  for (size_t i = 0; i < fields.size; ++i)
    if (fields[i].arity() == arity::variadic) return true;
  return false;
}

OPSIG_DETAIL_NOINLINE constexpr bool lay_out_any_results(call_state& s) {
  const size_t count = requested_results(s.args);
  if (s.args.result_count != call::any_count && s.args.result_count != count)
    return s.fail(errc::result_count, text("a declared type for each of ") << counted{s.args.result_count, "result"},
                  text() << count);
  if (count != call::any_count && count > limits::results) return fail_result_limit(s, count);
  if (has_variadic(s.outputs)) {
    if (!lay_out_variadic_results(s, count)) return false;
  } else {
    const size_t wanted = count == call::any_count ? s.outputs.size : count;
    if (!bind_any_items(s, field_kind::output, wanted, s.args.output_groups, s.output_starts)) return false;
  }
  if (s.output_starts.back() > limits::results) return fail_result_limit(s, s.output_starts.back());
  s.results.extend(s.output_starts.back());
  return true;
}

constexpr bool lay_out_results(call_state& s) {
  const size_t count = s.args.result_count == call::any_count ? s.outputs.size : s.args.result_count;
  const bool usual = s.args.results.empty() && s.args.output_groups.empty() &&
                     bind_usual_items(s.outputs.size, s.record.least_outputs(), count, s.output_starts);
  if (!usual) return lay_out_any_results(s);
  s.results.extend(count);
  return true;
}

}  // namespace opsig::detail
