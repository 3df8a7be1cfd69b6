// Chooses how a call is written, by asking what the parser would make of each way.
#pragma once

#include <opsig/text/constant.hpp>
#include <opsig/text/program.hpp>

namespace opsig::detail {

struct call_form {
  bool raw = true;
  // Of an op.
  std::string_view spelling{};
  int version = 0;
  // For each result, the type to write: unknown to leave it out. Empty if all are left out.
  std::vector<type> declared{};
};

// Whether a call that is written so reaches this op.
inline bool means_op(environment& env, std::string_view spelling, int version, const op_view& op) {
  if (keyword_of(spelling) != keyword::no || env.names().find(key_of(spelling)) != no_slot) return false;
  op_view found;
  return env.ops.find(spelling, version, found) && found == op;
}

// The shortest end of the canonical name that means this op here, with a version only if none does without.
inline bool choose_spelling(environment& env, const op_view& op, call_form& form) {
  const std::string_view name = op.name();
  const size_t shortest = env.ops.use_count() == 0 ? name.size() : 1;
  for (const int version : {0, op.since()}) {
    for (size_t size = shortest; size <= name.size(); ++size) {
      const size_t at = name.size() - size;
      const bool starts_segment = at == 0 || name[at - 1] == '.';
      if (!starts_segment || !means_op(env, name.substr(at), version, op)) continue;
      form.spelling = name.substr(at);
      form.version = version;
      return true;
    }
  }
  return false;
}

// The environment accepts each valid call in the form that is chosen, as the parser's will.
class form_chooser {
 public:
  form_chooser(const program& source OPSIG_DETAIL_VIEWED, environment& env OPSIG_DETAIL_VIEWED)
      : program_(source), env_(env) {}

  call_form of_constant(const statement& constant) {
    const type& stored = program_.type_of(constant.results[0]);
    bool valid = false;
    call_form form;
    for (const type& written : {unknown_type, stored.without_values(), stored}) {
      type refined = written;
      valid = infer_constant(constant.attrs[0].value, refined, judged_);
      if (!valid || refined != stored) continue;
      form.raw = false;
      if (!written.is_unknown()) form.declared.push_back(written);
      break;
    }
    if (valid) env_.accept(judged_, {});
    return form;
  }

  // `callee` is the slot of what it calls, if that is a value.
  call_form of_call(const statement& next, slot callee) {
    call_form form;
    if (callee != no_slot || !next.op.name().empty()) {
      const call_target target{callee, next.op};
      const call args = call_of(next);
      const bool has_plain_form = callee != no_slot ? suits_value(next) : choose_spelling(env_, next.op, form);
      form.raw = !has_plain_form || !choose_types(target, args, next, form.declared);
      if (!form.raw || judge(target, args, stored_types(next))) env_.accept(judged_, {}, callee, args.inputs);
    }
    if (!form.raw) return form;
    op_view newest;
    const bool implied = env_.ops.find_exactly(next.name, 0, newest) && newest == next.op;
    return {.spelling = next.name, .version = implied ? 0 : next.version};
  }

 private:
  static bool suits_value(const statement& next) {
    return next.input_groups.empty() && next.output_groups.empty() && next.region_groups.empty() &&
           std::all_of(next.attrs.begin(), next.attrs.end(), [](const named_attr& a) { return is_identifier(a.name); });
  }

  template <class Values>
  type_range gather(const Values& values) {
    const size_t first = gathered_.size();
    for (const value_id v : values) gathered_.push_back(&usable_type(program_.type_of(v)));
    return {gathered_.data() + first, gathered_.size() - first};
  }

  call call_of(const statement& next) {
    size_t count = next.operands.size();
    for (const block_id region : next.regions)
      count += program_.parameters(region).size() + program_.returned(region).size();
    gathered_.clear();
    gathered_.reserve(count);
    regions_.clear();
    for (const block_id region : next.regions)
      regions_.push_back({gather(program_.parameters(region)), gather(program_.returned(region))});
    return {gather(next.operands), next.attrs,        regions_,           {},
            next.results.size(),   next.input_groups, next.output_groups, next.region_groups};
  }

  [[nodiscard]] std::vector<type> stored_types(const statement& next) const {
    std::vector<type> types;
    for (const value_id result : next.results) types.push_back(program_.type_of(result));
    return types;
  }

  bool judge(const call_target& target, call args, const std::vector<type>& declared) {
    if (std::any_of(declared.begin(), declared.end(), [](const type& t) { return !t.is_unknown(); }))
      args.results = declared;
    return env_.judge(target, args, judged_) && judged_.results.size() == args.result_count;
  }
  [[nodiscard]] bool gave_stored_types(const statement& next) const {
    for (size_t i = 0; i < judged_.results.size(); ++i)
      if (judged_.results[i] != program_.type_of(next.results[i])) return false;
    return true;
  }

  // Tries no types, then those that differ from what was inferred, then all.
  bool choose_types(const call_target& target, const call& args, const statement& next, std::vector<type>& declared) {
    if (judge(target, args, declared)) {
      if (gave_stored_types(next)) return true;
      declared = stored_types(next);
      for (size_t i = 0; i < declared.size(); ++i)
        if (declared[i] == judged_.results[i]) declared[i] = unknown_type;
      if (judge(target, args, declared) && gave_stored_types(next)) return true;
    }
    declared = stored_types(next);
    return judge(target, args, declared) && gave_stored_types(next);
  }

  const program& program_;
  environment& env_;
  std::vector<const type*> gathered_;
  std::vector<region_type> regions_;
  judgement judged_;
};

}  // namespace opsig::detail
