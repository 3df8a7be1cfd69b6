// The one engine: checks a call against a signature and gives its result types, at compile time or at run time.
#pragma once

#include <opsig/infer/match.hpp>
#include <opsig/infer/rule_context.hpp>

namespace opsig::detail {

OPSIG_DETAIL_COLD constexpr bool fail_invalid_type(call_state& s, const type& t) {
  for (size_t i = 0; i < t.param_count(); ++i)
    if (!t.param(i).is_valid()) return fail_invalid_type(s, t.param(i));
  if (t.rank() > limits::rank)
    return s.fail(errc::limit, text("at most ") << limits::rank << " dimensions", text() << t.rank());
  for (size_t i = 0; i < t.rank(); ++i)
    if (!t.dim(i).is_valid()) return s.fail_arithmetic(t.dim(i), text("dimension ") << i);
  if (!t.is_tensor()) return s.fail(errc::malformed_type, "a type's name or parameters are past the limit");
  return s.fail(errc::negative_dimension, "dimensions of at least 0", text() << t,
                s.kind == field_kind::input ? "an unknown one is written ?" : "");
}

// For what is no type of a value: an invalid type, none, or a mere parameter.
OPSIG_DETAIL_COLD constexpr bool fail_operand(call_state& s, const type& t) {
  if (!t.is_valid()) return fail_invalid_type(s, t);
  if (t.is_none()) return s.fail(count_error(s.kind), "it is not optional, so it cannot be left out");
  return s.fail(errc::malformed_type, "the type of a value", text() << t);
}

constexpr bool is_value_type(const type& t) { return t.is_valid() && !t.is_none() && t.kind() < type_kind::element; }

// From the input `first` on.
OPSIG_DETAIL_NOINLINE constexpr bool match_inputs(call_state& s, pass mode, size_t first = 0) {
  const uint32_t* starts = s.input_starts.data();
  for (size_t i = first; i < s.inputs.size; ++i) {
    const field_bytes field = s.inputs[i];
    if (mode == pass::check && (field.flags() & late_flag) == 0) continue;
    s.focus(field_kind::input, i);
    s.member_count = starts[i + 1] - starts[i];
    s.member = 0;
    // With no operands, a variable that has an entry for each becomes an empty list, so that sum(K) is 0.
    if (s.member_count == 0 && field.arity() == arity::variadic &&
        !match_operand(s, field.payload(), unknown_type, mode))
      return false;
    for (; s.member < s.member_count; ++s.member) {
      const type& operand = s.args.inputs[starts[i] + s.member];
      if (!is_value_type(operand)) [[unlikely]] {
        if (operand.is_none() && field.arity() == arity::optional) continue;
        return fail_operand(s, operand);
      }
      const bool done = mode == pass::bind && quick_match(s, field.payload(), type_access::view(operand));
      if (!done && !match_operand(s, field.payload(), operand, mode)) return false;
    }
  }
  s.unfocus();
  return true;
}

OPSIG_DETAIL_INLINE constexpr bool bind_inputs(call_state& s) {
  const size_t variables = s.type_vars.size + load8(s.record.at + header::variable_count);
  for (size_t i = 0; i != variables; ++i) s.bindings[i] = {keep_scalar(0), 0, bound::no, 0};
  if (load8(s.record.at + header::least_inputs) == irregular || !s.args.input_groups.empty())
    return match_inputs(s, pass::bind);
  for (size_t i = 0, count = s.args.inputs.size(); i != count; ++i) {
    s.field = i;
    if (!quick_match(s, s.inputs[i].payload(), type_access::view(s.args.inputs[i])))
      return match_inputs(s, pass::bind, i);
  }
  s.unfocus();
  return true;
}

// A source whose operands are all left out takes no part; one that is unknown makes the result unknown.
OPSIG_DETAIL_NOINLINE constexpr bool promote_variable(call_state& s, size_t index, option_bytes option) {
  const promotion_function combine = signature_access::rules(s.op)[load8(option.data())].holder().promote;
  dtype common;
  for (size_t i = 1; i < option.size(); ++i) {
    const size_t from = load8(option.data() + i);
    const binding source = s.bindings[from];
    const size_t count = source.state == bound::list ? source.count : source.state == bound::no ? 0 : 1;
    for (s.member = 0; s.member < count; ++s.member) {
      const char variable[] = {char(code::element_var), static_cast<char>(from)};
      const dtype next = evaluate_element(s, variable);
      if (!next) return s.bindings[index].state = bound::unknown, true;
      const dtype both = common ? combine(common, next) : next;
      if (!both)
        return s.fail(diagnostic(errc::type_mismatch, text() << common << " and " << next << " have no common type")
                          .in_field(field_kind::type_var, s.type_vars[index].name()));
      common = both;
    }
  }
  if (common) s.bindings[index] = {s.keep(common), 0, bound::type, no_source};
  return true;
}

OPSIG_DETAIL_NOINLINE constexpr bool promote_variables(call_state& s) {
  for (size_t i = 0; i < s.type_vars.size; ++i)
    if (const option_bytes option = s.type_vars[i].option(option_tag::promoted);
        option && !promote_variable(s, i, option))
      return false;
  return true;
}

// The size of each variadic output whose count expression gives a number.
OPSIG_DETAIL_NOINLINE constexpr bool settle_counts(call_state& s, layout& starts) {
  for (size_t i = 0; i < s.outputs.size; ++i) {
    const option_bytes option = s.outputs[i].option(option_tag::count);
    if (!option) continue;
    const char* p = option.data();
    s.focus(field_kind::output, i);
    s.member_count = 0;
    const dim count = evaluate(s, p);
    if (!count.is_valid()) return fail_dimension(s, option.data(), count);
    if (!count.is_constant()) continue;
    const auto least = static_cast<int64_t>(least_count(s.outputs[i]));
    if (count.value() < least || count.value() > static_cast<int64_t>(limits::results))
      return s.fail(count.value() < least ? errc::result_count : errc::limit,
                    text() << least << " to " << limits::results << " results",
                    text() << expression_at(s, option.data()) << " = " << count);
    starts[i + 1] = static_cast<uint32_t>(count.value());
  }
  s.unfocus();
  return s.ok();
}

// Where a count expression is symbolic, it must equal the number that the call gives.
constexpr bool assume_counts(call_state& s, const layout& starts) {
  for (size_t i = 0; i < s.outputs.size; ++i) {
    const option_bytes option = s.outputs[i].option(option_tag::count);
    if (!option) continue;
    const char* p = option.data();
    const dim count = evaluate(s, p);
    if (!s.assumed.assume(count, relation::equal, starts[i + 1] - starts[i]))
      return s.fail(diagnostic(errc::result_count)
                        .in_field(field_kind::output, s.outputs[i].name())
                        .mismatch(text() << count << " results", text() << starts[i + 1] - starts[i]));
  }
  return true;
}

OPSIG_DETAIL_NOINLINE constexpr bool lay_out_variadic_results(call_state& s, size_t count) {
  layout starts;
  starts.append_copies(s.outputs.size + 1, unsettled);
  if (!settle_counts(s, starts)) return false;
  // What the outputs take when the call does not say: every optional one, and the counts that are known.
  size_t natural = 0;
  size_t optional = 0;
  bool open = false;
  for (size_t i = 0; i < s.outputs.size; ++i) {
    const arity how = s.outputs[i].arity();
    const bool waits = how == arity::variadic && starts[i + 1] == unsettled;
    if (waits && count == call::any_count) {
      s.uncounted.push_back(static_cast<uint8_t>(i));
      starts[i + 1] = 0;
    }
    open = open || waits;
    optional += how == arity::optional ? 1 : 0;
    natural += how != arity::variadic ? 1 : waits ? 0 : starts[i + 1];
  }
  if (count == call::any_count) count = natural;
  if (!open && optional == 0 && count != natural)
    return s.fail(errc::result_count, text() << counted{natural, "result"}, text() << count);
  if (!lay_out(s, field_kind::output, count, s.args.output_groups, starts.data())) return false;
  if (open && s.uncounted.empty() && !assume_counts(s, starts)) return false;
  for (const uint32_t start : starts) s.output_starts.push_back(start);
  return true;
}

OPSIG_DETAIL_COLD constexpr bool fail_result_limit(call_state& s, size_t count) {
  return s.fail(errc::limit, text("at most ") << limits::results << " results", text() << count);
}

OPSIG_DETAIL_NOINLINE constexpr bool lay_out_any_results(call_state& s) {
  size_t count = s.args.result_count;
  if (!s.args.results.empty()) {
    if (count != call::any_count && count != s.args.results.size())
      return s.fail(errc::result_count, text("a declared type for each of ") << counted{count, "result"},
                    text() << s.args.results.size());
    count = s.args.results.size();
  } else if (count == call::any_count && !s.args.output_groups.empty()) {
    count = 0;
    for (const uint32_t size : s.args.output_groups) count += size;
  }
  if (count != call::any_count && count > limits::results) return fail_result_limit(s, count);
  bool variadic = false;
  for (size_t i = 0; i < s.outputs.size; ++i) variadic = variadic || s.outputs[i].arity() == arity::variadic;
  if (variadic ? !lay_out_variadic_results(s, count)
               : !bind_any_items(s, field_kind::output, count == call::any_count ? s.outputs.size : count,
                                 s.args.output_groups, s.output_starts))
    return false;
  if (s.output_starts.back() > limits::results) return fail_result_limit(s, s.output_starts.back());
  s.results.extend(s.output_starts.back());
  return true;
}

constexpr bool lay_out_results(call_state& s) {
  const size_t count = s.args.result_count == call::any_count ? s.outputs.size : s.args.result_count;
  if (!s.args.results.empty() || !s.args.output_groups.empty() ||
      !bind_usual_items(s.outputs.size, load8(s.record.at + header::least_outputs), count, s.output_starts))
    return lay_out_any_results(s);
  s.results.extend(count);
  return true;
}

// Calls `visit(output, position)` for each result, with the output in focus, until it returns false.
template <class Visit>
constexpr bool each_result(call_state& s, Visit visit) {
  for (size_t i = 0; i < s.outputs.size; ++i) {
    s.focus(field_kind::output, i);
    s.member_count = s.output_starts[i + 1] - s.output_starts[i];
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
    return output.origin() < origin::supplied || match_operand(s, output.payload(), declared, pass::bind);
  });
}

OPSIG_DETAIL_NOINLINE constexpr bool check_conditions(call_state& s) {
  const field_table table = s.record.fields(extras);
  for (size_t i = 0; i < table.size && s.ok(); ++i) {
    const char* p = table[i].payload();
    int64_t value = 0;
    if (table[i].extra() != extra_kind::condition || (fold_constant(s, p, value) && value != 0)) continue;
    if (evaluate_condition(s, p = table[i].payload(), true) == truth::no)
      s.fail(errc::condition_failed, text() << expression_at(s, table[i].payload()),
             operands_of(s, table[i].payload()));
  }
  return s.ok();
}

OPSIG_DETAIL_INLINE constexpr bool run_rules(call_state& s, rule_kind kind) {
  for (const rule& next : signature_access::rules(s.op)) {
    if (next.kind != kind) continue;
    rule_context context(s, next.state);
    next.holder().run(context);
    if (!s.ok()) return false;
  }
  return true;
}

OPSIG_DETAIL_NOINLINE constexpr bool merge_declared(call_state& s, field_bytes output, size_t at) {
  type merged = at < s.args.results.size() ? s.args.results[at] : unknown_type;
  if (output.origin() == origin::supplied && merged.is_unknown())
    return s.fail(errc::missing_result_type, text("the call must give its type, of the form ")
                                                 << pattern(pattern_kind::type, s.record, output.payload()));
  if (!unify(merged, s.results[at], s.assumed))
    return s.fail(errc::type_mismatch, text() << s.results[at], text() << merged,
                  "the declared type contradicts the inferred one");
  s.results[at] = merged;
  return true;
}

OPSIG_DETAIL_NOINLINE constexpr bool finish_results(call_state& s) {
  if (!s.uncounted.empty()) [[unlikely]]
    return s.fail(diagnostic(errc::result_count, "the call must say how many results it has")
                      .in_field(field_kind::output, s.outputs[s.uncounted[0]].name()));
  // A rule or the caller may have filled in what a pattern left open, and must have kept within the pattern.
  const bool refined = s.recheck && (!s.args.results.empty() || s.op.has_rule());
  return each_result(s, [&](field_bytes output, size_t at) {
    const type& result = s.results[at];
    if (!is_value_type(result)) [[unlikely]]
      return (result.is_none() && output.arity() == arity::optional) || fail_operand(s, result);
    if ((!s.args.results.empty() || output.origin() == origin::supplied) && !merge_declared(s, output, at))
      return false;
    return !refined || match_operand(s, output.payload(), result, pass::bind);
  });
}

OPSIG_DETAIL_INLINE constexpr bool build_results(call_state& s) {
  size_t built = 0;
  // With regular outputs, each result belongs to the output of the same index.
  if (s.args.results.empty() && s.args.output_groups.empty() &&
      load8(s.record.at + header::least_outputs) != irregular) {
    while (built != s.results.size() && quick_build(s, s.outputs[built].payload(), s.results[built])) ++built;
    if (built == s.results.size()) return true;
  }
  for (; built != s.outputs.size; ++built)
    if (!build_output(s, built)) return false;
  s.unfocus();
  return true;
}

constexpr bool needs_finishing(const call_state& s) {
  bool needed = s.recheck || !s.uncounted.empty() || !s.args.results.empty() || s.record.has(supplied_flag);
  for (const type& result : s.results) needed = needed || !is_value_type(result);
  return needed;
}

constexpr bool check_call(call_state& s) {
  unsigned kinds = 0;
  for (const rule& next : signature_access::rules(s.op)) kinds |= 1U << int(next.kind);
  const auto has = [kinds](rule_kind kind) { return (kinds >> int(kind) & 1) != 0; };
  if (has(rule_kind::engine)) return run_rules(s, rule_kind::engine);
  return bind_operands(s) && bind_attributes(s) && bind_inputs(s) &&
         (!has(rule_kind::promote) || promote_variables(s)) && lay_out_results(s) &&
         (s.args.results.empty() || bind_declared_results(s)) &&
         (!s.record.has(second_pass_flag) || match_inputs(s, pass::check)) &&
         (!s.record.has(conditions_flag) || check_conditions(s)) &&
         (!has(rule_kind::verify) || run_rules(s, rule_kind::verify)) && build_results(s) &&
         (!has(rule_kind::infer) || run_rules(s, rule_kind::infer)) && (!needs_finishing(s) || finish_results(s));
}

constexpr void run_engine_inline(const signature& op, const call& args, inference& out) {
  call_state state(op, args, out);
  if (!check_call(state)) state.results.clear();
}

// A template, so that a program can compile it once: see OPSIG_EXTERN_ENGINE below.
template <class = void>
OPSIG_DETAIL_NOINLINE void run_engine_compiled(const signature& op, const call& args, inference& out) {
  run_engine_inline(op, args, out);
}

#if defined(OPSIG_EXTERN_ENGINE)
extern template void run_engine_compiled<>(const signature&, const call&, inference&);
#endif

constexpr void run_engine(const signature& op, const call& args, inference& out) {
  if (OPSIG_DETAIL_AT_COMPILE_TIME()) {
    run_engine_inline(op, args, out);
  } else {
    run_engine_compiled(op, args, out);
  }
}

}  // namespace opsig::detail

// Each source file that infers at run time compiles the engine. With OPSIG_EXTERN_ENGINE defined they do not, and
// one of them has this line at global scope.
#define OPSIG_DEFINE_ENGINE() \
  template void opsig::detail::run_engine_compiled<>(const opsig::signature&, const opsig::call&, opsig::inference&)
