// The engine's steps over a call's results: building them, and holding them to what the caller declared.
#pragma once

#include <opsig/infer/inputs.hpp>

namespace opsig::detail {

// Calls `visit(output, position)` for each result, with the output in focus, until it returns false.
template <class Visit>
constexpr bool each_result(call_state& s, Visit visit) {
  for (size_t i = 0; i < s.outputs.size; ++i) {
    s.focus(field_kind::output, i);
    s.member_count = items_of(s.output_starts, i);
    for (s.member = 0; s.member < s.member_count; ++s.member)
      if (!visit(s.outputs[i], s.output_starts[i] + s.member)) return false;
  }
  s.unfocus();
  return true;
}

// What the caller supplies binds variables as an operand does, so that other outputs can use them.
OPSIG_DETAIL_NOINLINE constexpr bool bind_declared_results(call_state& s) {
  return each_result(s, [&](field_bytes output, size_t at) {
    const type& declared = s.args.results[at];
    s.results[at] = declared;  // for verifiers; building the output replaces it
    if (declared.is_none()) return true;
    if (!is_value_type(declared)) return fail_operand(s, declared);
    const bool binds = output.origin() == origin::supplied || output.origin() == origin::partial;
    return !binds || match_operand(s, output.pattern(), declared, pass::bind);
  });
}

OPSIG_DETAIL_INLINE constexpr bool build_results(call_state& s) {
  size_t built = 0;
  // With regular outputs, each result belongs to the output of the same index.
  const bool is_regular = s.args.output_groups.empty() && s.record.least_outputs() != irregular;
  if (is_regular && s.takes_shortcuts) {
    while (built != s.results.size() && !is_left_out(s, built) &&
           quick_build(s, s.outputs[built].pattern(), s.results[built]))
      ++built;
    if (built == s.results.size()) return true;
  }
  for (; built != s.outputs.size; ++built)
    if (!build_output(s, built)) return false;
  s.unfocus();
  return true;
}

constexpr bool is_size_of_an_operand(const call_state& s, const dim& size) {
  for (const type& operand : s.args.inputs)
    for (size_t i = 0; i != operand.rank(); ++i)
      if (operand.dim(i) == size) return true;
  return false;
}

// A size that a rule computed must not be negative, as one that a pattern computed must not.
OPSIG_DETAIL_NOINLINE constexpr void assume_sizes(call_state& s, const type& result) {
  const dim_span sizes = type_access::view(result).dims();
  for (size_t i = 0; i != result.rank(); ++i) {
    if (tag_of(sizes.words[i]) != word_tag::pooled) continue;
    const word* const terms = sizes.base + pooled_offset(sizes.words[i]);
    if (bounds(word_range{terms, terms + pooled_size(sizes.words[i])}).low >= 0) continue;
    if (!is_size_of_an_operand(s, sizes[i])) s.assumed.assume(sizes[i], relation::greater_equal, 0);
  }
}

constexpr void assume_sizes_of_results(call_state& s) {
  for (const type& result : s.results)
    if (type_access::view(result).has(dynamic_flag)) assume_sizes(s, result);
}

constexpr bool hides_sizes(const call_state& s) { return s.has_open_choice || !s.open_sizes.empty(); }

// Where a pattern states `?` for an open choice or broadcast, it has an exact size all the same. What the caller or a
// rule put there must be that.
OPSIG_DETAIL_NOINLINE constexpr bool check_hidden_sizes(call_state& s, node pattern, const type& result) {
  type stated;
  build_type(s, pattern, precision::stated, stated);
  if (stated == result.without_values()) return true;
  type exact;
  build_type(s, pattern, precision::exact, exact);
  type merged = result;
  if (unify(merged, exact, s.assumed)) return true;
  return s.fail(errc::type_mismatch, text() << s.pattern_of(pattern), text() << result,
                "no binding of the symbols gives that");
}

OPSIG_DETAIL_NOINLINE constexpr bool merge_declared(call_state& s, field_bytes output, size_t at) {
  const type& declared = at < s.args.results.size() ? s.args.results[at] : unknown_type;
  if (output.origin() == origin::supplied && declared.is_unknown())
    return s.fail(errc::missing_result_type, text("the call must give its type, of the form ")
                                                 << s.pattern_of(output.pattern()));
  type merged = declared;
  if (!unify(merged, s.results[at], s.assumed))
    return s.fail(errc::type_mismatch, text() << s.results[at], text() << declared,
                  "the declared type contradicts the inferred one");
  s.results[at] = merged;
  return true;
}

OPSIG_DETAIL_NOINLINE constexpr bool finish_results(call_state& s) {
  if (!s.uncounted.empty()) [[unlikely]]
    return s.fail(diagnostic(errc::result_count, "the call must say how many results it has")
                      .in_field(field_kind::output, s.outputs[s.uncounted[0]].name()));
  // A rule or the caller may have filled in what a pattern left open, and must have kept within the pattern.
  const bool refined = !s.args.results.empty() || s.op.has_rule();
  const bool checks_pattern = refined && s.recheck;
  const bool are_sound = each_result(s, [&](field_bytes output, size_t at) {
    const type& result = s.results[at];
    if (!is_value_type(result)) [[unlikely]]
      return (result.is_none() && output.arity() == arity::optional) || fail_operand(s, result);
    const bool is_declared = !s.args.results.empty() || output.origin() == origin::supplied;
    if (is_declared && !merge_declared(s, output, at)) return false;
    if (refined && hides_sizes(s) && !check_hidden_sizes(s, output.pattern(), result)) return false;
    return !checks_pattern || match_operand(s, output.pattern(), result, pass::bind);
  });
  // A result may have chosen among the rows that the operands left.
  return are_sound && (!checks_pattern || !s.record.has_feature(rows_feature) || apply_all_rows(s));
}

constexpr bool needs_finishing(const call_state& s) {
  if (s.recheck || !s.uncounted.empty() || !s.args.results.empty() || s.record.has(supplied_flag)) return true;
  for (const type& result : s.results)
    if (!is_value_type(result)) return true;
  return false;
}

}  // namespace opsig::detail
