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

// The shortest end of the canonical name that means this op here, with a version only if none does without.
inline bool choose_spelling(environment& env, const op_view& op, call_form& form) {
  const std::string_view name = op.name();
  for (const int version : {0, op.since()}) {
    for (size_t at = env.ops.use_count() == 0 ? 1 : name.size(); at-- > 0;) {
      if (at != 0 && name[at - 1] != '.') continue;
      const std::string_view spelling = name.substr(at);
      op_view found;
      if (keyword_of(spelling) != keyword::no || env.names().find(key_of(spelling)) != no_slot ||
          !env.ops.find(spelling, version, found) || found != op)
        continue;
      form.spelling = spelling;
      form.version = version;
      return true;
    }
  }
  return false;
}

class form_chooser {
 public:
  form_chooser(const program& source, environment& env) : program_(source), env_(env) {}

  call_form of_constant(const statement& constant) {
    const type& stored = program_.type_of(constant.results[0]);
    for (const type& written : {unknown_type, stored.without_values(), stored}) {
      type refined = written;
      if (!infer_constant(constant.attrs[0].value, refined, error_) || refined != stored) continue;
      return {.raw = false, .declared = std::vector<type>(written.is_unknown() ? 0 : 1, written)};
    }
    return {};
  }

  // `callee` is the slot of what it calls, if that is a value.
  call_form of_call(const statement& next, slot callee) {
    call_form form;
    if (callee != no_slot ? suits_value(next) : !next.op.name().empty() && choose_spelling(env_, next.op, form))
      form.raw = !choose_types({callee, next.op}, next, form.declared);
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
    return type_range(gathered_).slice(first);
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

  bool infer(const call_target& target, call args, const std::vector<type>& declared) {
    if (std::any_of(declared.begin(), declared.end(), [](const type& t) { return !t.is_unknown(); }))
      args.results = declared;
    return env_.infer(target, args, inferred_, error_) && inferred_.size() == args.result_count;
  }
  [[nodiscard]] bool gave(const statement& next) const {
    for (size_t i = 0; i < inferred_.size(); ++i)
      if (inferred_[i] != program_.type_of(next.results[i])) return false;
    return true;
  }

  // Tries no types, then those that differ from what was inferred, then all.
  bool choose_types(const call_target& target, const statement& next, std::vector<type>& declared) {
    const call args = call_of(next);
    const bool inferred = infer(target, args, declared);
    if (inferred && gave(next)) return true;
    for (const value_id result : next.results) declared.push_back(program_.type_of(result));
    if (inferred) {
      std::vector<type> fewer = declared;
      for (size_t i = 0; i < fewer.size(); ++i)
        if (fewer[i] == inferred_[i]) fewer[i] = unknown_type;
      if (infer(target, args, fewer) && gave(next)) return declared = fewer, true;
    }
    return infer(target, args, declared) && gave(next);
  }

  const program& program_;
  environment& env_;
  std::vector<const type*> gathered_;
  std::vector<region_type> regions_;
  result_types inferred_;
  diagnostic error_;
};

}  // namespace opsig::detail
