// Judging a call that has been read, defining its results and handing it to the builder.
#pragma once

#include <opsig/text/constant.hpp>
#include <opsig/text/groups.hpp>
#include <opsig/text/read_names.hpp>

namespace opsig::detail {

// A call's parts are the tops of the parser's stacks, from these positions.
struct written_call {
  constexpr explicit written_call(const parse_state& s)
      : first_target(s.names.size()),
        first_operand(s.operands.size()),
        first_attr(s.attrs.size()),
        first_region(s.regions.size()),
        first_type(s.types.size()) {}

  size_t first_target;
  size_t first_operand;
  size_t first_attr;
  size_t first_region;
  size_t first_type;

  source_place place;
  bool raw = false;
  bool resolved = false;
  std::string_view name;
  int version = 0;
  call_target target;
  group_sizes input_groups;
  group_sizes output_groups;
  group_sizes region_groups;

  [[nodiscard]] constexpr bool calls_op() const { return resolved && target.value == no_slot; }
};

constexpr void add_unnamed_target(parse_state& s, source_place place) {
  s.names.push_back({.place = place});
  s.variables.push_back({"", {}, s.where(place)});
}

constexpr void drop_call(parse_state& s, const written_call& c) {
  drop_variables(s, c.first_target);
  s.operands.truncate(c.first_operand);
  s.attrs.truncate(c.first_attr);
  s.regions.truncate(c.first_region);
  s.types.truncate(c.first_type);
}

template <class T, size_t N>
constexpr array_view<T> top_of(const buffer<T, N>& stack OPSIG_DETAIL_VIEWED, size_t first) {
  return {stack.data() + first, stack.size() - first};
}

// The labels of regions say which field each belongs to. False after an error.
OPSIG_DETAIL_NOINLINE constexpr bool group_regions(parse_state& s, written_call& c) {
  const array_view<block_types> regions = top_of(s.regions, c.first_region);
  bool labelled = false;
  for (const block_types& region : regions) {
    if (region.broken) return false;
    labelled = labelled || !region.label.spelling.empty();
  }
  if (!labelled) return true;
  const field_table table = fields_of(c.target.op, field_kind::region);
  group_sizes sizes;
  sizes.append_copies(table.size, 0);
  size_t previous = 0;
  for (const block_types& region : regions) {
    const std::string_view label = region.label.spelling;
    const size_t index = table.index_of(label);
    text note;
    if (!c.calls_op())
      note << "only the regions of an op have labels";
    else if (label.empty())
      note << "label every region of a call, or none";
    else if (index == table.size)
      note = missing_field(signature_access::record(c.target.op), field_kind::region, label);
    else if (index < previous)
      note << "the region " << named(label) << " comes before " << named(table[previous].name());
    if (!note.empty()) {
      s.lose(region.label.place, diagnostic(errc::region_count, note).in_op(c.target.op.name()));
      return false;
    }
    ++sizes[index];
    previous = index;
  }
  c.region_groups = sizes;
  return true;
}

// The engine says what is wrong; this says how the cure is written.
OPSIG_DETAIL_COLD constexpr text spelling_advice(parse_state& s, const written_call& c) {
  op_view hidden;
  if (c.target.value != no_slot && s.env.ops.find(c.name, 0, hidden))
    return to_text("this name hides an op, which is written raw ", quoted{hidden.name()});
  if (s.judged.error.code() == errc::missing_result_type) return text("declare it, as in y: f32[2] = ...");
  if (s.judged.error.code() != errc::operand_count && s.judged.error.code() != errc::result_count) return {};
  const bool of_inputs = s.judged.error.code() == errc::operand_count;
  const field_table table = fields_of(c.target.op, of_inputs ? field_kind::input : field_kind::output);
  size_t variadics = 0;
  for (size_t i = 0; i < table.size; ++i)
    if (table[i].arity() == arity::variadic) ++variadics;
  if (variadics < 2 || !(of_inputs ? c.input_groups : c.output_groups).empty()) return {};
  return text("write each group in brackets: [a, b], [c]");
}

OPSIG_DETAIL_COLD constexpr void fail_call(parse_state& s, const written_call& c) {
  diagnostic& error = s.judged.error;
  if (c.target.value != no_slot && error.code() == errc::limit) return s.stop_at_limit(c.place, error.note());
  const text advice = spelling_advice(s, c);
  if (!advice.empty()) error.noting(to_text(error.note(), error.note().empty() ? "" : "; ", advice.view()));
  s.complain(c.place, error);
}

// Sets the types of the targets. A call that has none may drop its results, which then get targets without names.
constexpr void judge_call(parse_state& s, written_call& c) {
  s.operand_types.clear();
  for (const slot at : top_of(s.operands, c.first_operand)) *s.operand_types.extend(1) = s.env.type_of(at);
  buffer<region_type, 2> regions;
  for (const block_types& region : top_of(s.regions, c.first_region)) {
    const type* first = s.types.data() + region.first;
    regions.push_back({{first + region.returned, region.parameters}, {first, region.returned}});
  }
  const array_view<variable> targets = top_of(s.variables, c.first_target);
  bool declares = false;
  for (const variable& target : targets) declares = declares || !target.type.is_unknown();
  s.declared.clear();
  for (size_t i = 0; declares && i < targets.size(); ++i) s.declared.push_back(targets[i].type);

  call args{s.operand_types, top_of(s.attrs, c.first_attr),
            regions,         s.declared,
            targets.size(),  c.input_groups,
            c.output_groups, c.region_groups};
  bool valid = s.env.judge(c.target, args, s.judged);
  if (!valid && targets.empty() && !c.raw && c.output_groups.empty() && s.judged.error.code() == errc::result_count) {
    args.result_count = call::any_count;
    valid = s.env.judge(c.target, args, s.judged);
    for (size_t i = 0; valid && i < s.judged.results.size(); ++i) add_unnamed_target(s, c.place);
  }
  if (!valid) return fail_call(s, c);
  s.env.accept(s.judged, c.place, c.target.value, s.operand_types);
  // What an op assumes of its regions may involve symbols that are their own.
  if (!s.judged.assumed.empty() && regions.empty())
    s.learn_assumptions(c.calls_op() ? text(c.target.op.name()) : s.env.label_of(c.target.value), c.place);
  for (size_t i = 0; i < s.judged.results.size() && c.first_target + i < s.variables.size(); ++i)
    if (!c.raw || !s.names[c.first_target + i].typed) s.variables[c.first_target + i].type = s.judged.results[i];
}

OPSIG_DETAIL_COLD constexpr void fail_value_limit(parse_state& s, source_place place) {
  s.stop_at_limit(place, to_text("a program has at most ", limits::extra_values,
                                 " values more than its text has bytes, counting the results that it drops"));
}

OPSIG_DETAIL_NOINLINE constexpr void finish_call(parse_state& s, written_call& c) {
  s.count_call();
  const size_t region_count = s.regions.size() - c.first_region;
  if (c.resolved && !s.in.failed() && (region_count == 0 || group_regions(s, c))) judge_call(s, c);
  const slot first = s.env.names().size();
  for (size_t i = c.first_target; i < s.names.size(); ++i) define(s, s.names[i], s.variables[i].type);
  if (s.env.counted_values() > limits::extra_values + s.source.size()) [[unlikely]]
    fail_value_limit(s, c.place);
  const op_view& op = c.target.op;
  call_site<slot> site{.name = c.calls_op() ? op.name() : c.name,
                       .version = c.calls_op() ? op.since() : c.version,
                       .op = op,
                       .calls_value = c.target.value != no_slot,
                       .callee = c.target.value,
                       .operands = top_of(s.operands, c.first_operand),
                       .attrs = top_of(s.attrs, c.first_attr),
                       .results = top_of(s.variables, c.first_target),
                       .region_count = region_count,
                       .where = s.where(c.place)};
  site.input_groups = needed_groups(op, field_kind::input, site.operands.size(), c.input_groups);
  site.output_groups = needed_groups(op, field_kind::output, site.results.size(), c.output_groups);
  site.region_groups = needed_groups(op, field_kind::region, region_count, c.region_groups);
  s.require(s.out.add_call(site, first), c.place, "calls of anything but known ops");
}

// The value is the top of the stack of attributes, and there is one target.
OPSIG_DETAIL_NOINLINE constexpr void finish_constant(parse_state& s, const written_call& c) {
  const attribute& value = s.attrs.back().value;
  variable& target = s.variables.back();
  type refined = target.type;
  if (infer_constant(value, refined, s.judged)) {
    s.env.accept(s.judged, c.place);
    if (!c.raw || !s.names.back().typed) target.type = refined;
  } else {
    s.complain(c.place, s.judged.error);
  }
  const slot at = define(s, s.names.back(), target.type);
  s.require(s.out.add_constant(value, target, s.where(c.place), at), c.place, "constants");
}

}  // namespace opsig::detail
