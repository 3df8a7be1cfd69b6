// The one engine: checks a call against a signature and gives its result types, at compile time or at run time.
#pragma once

#include <opsig/infer/contradiction.hpp>
#include <opsig/infer/operand_checks.hpp>
#include <opsig/infer/results.hpp>
#include <opsig/infer/rule_context.hpp>

namespace opsig::detail {

// Whatever the rule went on to do rests on a value that the call never gave.
OPSIG_DETAIL_COLD constexpr bool fail_misread(call_state& s) {
  s.forgive();
  return s.fail(diagnostic(errc::bad_rule, text("a rule reads it as ")
                                               << kind_name(s.misread.read_as).view() << ", but it is of kind "
                                               << kind_name(s.misread.found).view())
                    .in_field(field_kind::attribute, s.attrs[s.misread.attr].name()));
}

OPSIG_DETAIL_INLINE constexpr bool run_rules(call_state& s, rule_kind kind) {
  for (const rule& next : signature_access::rules(s.op)) {
    if (next.kind != kind) continue;
    rule_context context(s, next.state);
    next.holder().run(context);
    if (s.misread.read_as != attr_kind::unset) return fail_misread(s);
    if (!s.ok()) return false;
  }
  return true;
}

// The kinds of rule that an op has.
class rule_kinds {
 public:
  constexpr explicit rule_kinds(const signature& op) {
    for (const rule& next : signature_access::rules(op)) bits_ |= bit_of(next.kind);
  }
  [[nodiscard]] constexpr bool has(rule_kind kind) const { return (bits_ & bit_of(kind)) != 0; }

 private:
  static constexpr unsigned bit_of(rule_kind kind) { return 1U << int(kind); }
  unsigned bits_ = 0;
};

OPSIG_DETAIL_NOINLINE constexpr bool check_assumptions(call_state& s) {
  if (!contradict_each_other(s.assumed)) return true;
  return s.fail(errc::dimension_mismatch,
                text("it needs ") << describe_contradiction(s.assumed).view() << ", which contradict each other");
}

// What few ops have, so that the others pay for one test.
OPSIG_DETAIL_NOINLINE constexpr bool check_features(call_state& s) {
  if (s.record.has_feature(rows_feature) && !apply_all_rows(s)) return false;
  if (s.record.has_feature(properties_feature) && !check_properties(s)) return false;
  return (!s.record.has_feature(successors_feature) && s.args.successors.empty()) || check_successors(s);
}

// Whether an op may say what its regions take. A plugin's engine answers for its ops.
constexpr bool may_enter_regions(const signature& op) {
  const rule_kinds rules(op);
  return rules.has(rule_kind::enter) || rules.has(rule_kind::engine);
}

// The regions have no results yet, so the call is checked only as far as its operands.
OPSIG_DETAIL_NOINLINE constexpr bool run_entry_rules(call_state& s, region_entry& entry) {
  const size_t position = entry_access::position(entry);
  size_t field = 0;
  while (s.region_starts[field + 1] <= position) ++field;
  entry_access::open(entry, s.record.fields(field_kind::region)[field].name(), position - s.region_starts[field]);
  return run_rules(s, rule_kind::enter);
}

constexpr bool check_call(call_state& s) {
  if (s.record.name().empty()) [[unlikely]]
    return s.fail(errc::unknown_op, "the op is unknown: this handle is empty");
  const rule_kinds rules(s.op);
  if (rules.has(rule_kind::engine)) return run_rules(s, rule_kind::engine);

  if (!bind_operands(s) || !bind_attributes(s) || !bind_inputs(s)) return false;
  if (rules.has(rule_kind::promote) && !promote_variables(s)) return false;
  if (rules.has(rule_kind::enter) && s.entry() != nullptr) return run_entry_rules(s, *s.entry());
  if (!lay_out_results(s)) return false;
  if (!s.args.results.empty() && !bind_declared_results(s)) return false;
  if ((s.record.features() != 0 || !s.args.successors.empty()) && !check_features(s)) return false;

  const bool needs_second_pass = s.record.has(second_pass_flag) || s.has_open_alternatives;
  if (needs_second_pass && !match_inputs(s, pass::check)) return false;
  if (s.record.has(conditions_flag) && !check_conditions(s)) return false;
  if (rules.has(rule_kind::verify) && !run_rules(s, rule_kind::verify)) return false;

  if (!build_results(s)) return false;
  if (rules.has(rule_kind::infer)) {
    if (!run_rules(s, rule_kind::infer)) return false;
    assume_sizes_of_results(s);
    if (hides_sizes(s)) s.recheck = true;
  }
  if (needs_finishing(s) && !finish_results(s)) return false;
  return s.assumed.empty() || check_assumptions(s);
}

OPSIG_DETAIL_NOINLINE constexpr void check_and_infer(const signature& op, const call& args, inference& out) {
  call_state state(op, args, out);
  if (!check_call(state)) state.results.clear();
}
OPSIG_DETAIL_INLINE constexpr void run_engine(const signature& op, const call& args, inference& out) {
  once<&check_and_infer>(op, args, out);
}

using group_sizes = buffer<uint32_t, 8>;

constexpr group_sizes check_and_group(const signature& op, const call& args, inference& out) {
  call_state state(op, args, out);
  group_sizes sizes;
  if (!check_call(state)) {
    state.results.clear();
    return sizes;
  }
  for (size_t i = 1; i < state.output_starts.size(); ++i)
    sizes.push_back(state.output_starts[i] - state.output_starts[i - 1]);
  return sizes;
}
// Infers, and also says how many results each output took. Another engine than opsig's does not tell.
constexpr group_sizes infer_with_groups(const signature& op, const call& args, inference& out) {
  return once<&check_and_group>(op, args, out);
}

}  // namespace opsig::detail
