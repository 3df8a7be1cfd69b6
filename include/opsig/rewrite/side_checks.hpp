// The mistakes of a rewrite that its text shows, whatever the types are.
#pragma once

#include <opsig/rewrite/rule.hpp>

namespace opsig::detail::rewriting {

class side_checks {
 public:
  constexpr side_checks(const rule_view& rule OPSIG_DETAIL_VIEWED, const registry_view& ops OPSIG_DETAIL_VIEWED)
      : rule_(rule), outline_(*rule.outline), ops_(ops) {}

  // Empty if there is none.
  constexpr text first_mistake() {
    for (term_id id = 1; id != outline_.term_count; ++id)
      if (rule_[id].kind == term_kind::call) check_call(id);
    check_roots();
    check_bindings();
    check_purity();
    check_result_count();
    return mistake_;
  }

 private:
  template <class... Parts>
  OPSIG_DETAIL_COLD constexpr void fail(const Parts&... parts) {
    if (mistake_.empty()) mistake_ = to_text(parts...);
  }
  [[nodiscard]] constexpr bool is_left(term_id id) const { return id < outline_.left_end; }
  [[nodiscard]] constexpr std::string_view clause_of(term_id id) const {
    return is_left(id) ? "in .from: " : "in .to: ";
  }
  [[nodiscard]] constexpr op_view op_of(term_id call) const { return ops_[rule_[call].index]; }

  // Of the newest version in the call's range that has it.
  [[nodiscard]] constexpr attr_field attr_of(term_id call, std::string_view name) const {
    const attr_field newest = op_of(call).attrs().find(name);
    if (newest) return newest;
    for (const op_view older : ops_.versions(op_of(call).name())) {
      if (older.since() > rule_[call].versions.most) continue;
      if (const attr_field field = older.attrs().find(name)) return field;
      if (older.since() <= rule_[call].versions.least) break;
    }
    return newest;
  }

  constexpr void check_call(term_id call) {
    const op_view op = op_of(call);
    for (const term_id attr : rule_.attrs(call))
      if (rule_[attr].kind != term_kind::rest) check_attr(call, attr);
    const bool has_one_version = rule_[call].versions.least >= op.since();
    if (has_one_version) check_operand_count(call, op);
    if (rule_.rest_of(call) != no_term || !has_one_version) return;
    for (const attr_field field : op.attrs())
      if (field.is_required() && rule_.attr_named(call, field.name()) == no_term)
        fail(clause_of(call), op.name(), " needs the attribute ", named(field.name()),
             is_left(call) ? "; bind it, or write '...' for all that remain" : "");
  }
  constexpr void check_attr(term_id call, term_id attr) {
    const std::string_view name = rule_.view(rule_[attr].name);
    const attr_field field = attr_of(call, name);
    const std::string_view op = op_of(call).name();
    if (!field)
      return fail(clause_of(call), op, ": ",
                  missing_field(signature_access::record(op_of(call)), field_kind::attribute, name));
    if (rule_.attr_named(call, name) != attr) return fail(clause_of(call), op, ": ", named(name), " is given twice");
    attr_kind given = field.kind();
    if (rule_[attr].kind == term_kind::variable) given = rule_.sig.attrs()[rule_[attr].index].kind();
    if (rule_[attr].kind == term_kind::literal && rule_.literal(attr) && !serves_as(rule_.literal(attr), given))
      given = rule_.literal(attr).kind();
    if (!converts(given, field.kind()))
      fail(clause_of(call), op, ": attribute ", named(name), " is of kind ", kind_name(field.kind()).view(), ", not ",
           kind_name(given).view());
  }
  constexpr void check_operand_count(term_id call, const op_view& op) {
    size_t count = 0;
    for (const term_id operand : rule_.parts(call)) {
      const term& next = rule_[operand];
      if (next.kind == term_kind::group) return;
      if (next.kind == term_kind::input && !rule_.sig.inputs()[next.index].is_required()) return;
      ++count;
    }
    size_t least = 0;
    size_t most = 0;
    for (const input_field input : op.inputs()) {
      least += input.min_count();
      most += input.is_variadic() ? count : 1;
    }
    if (count < least || count > most)
      fail(clause_of(call), op.name(), " takes ", count < least ? "at least " : "at most ",
           counted{count < least ? least : most, "operand"}, ", not ", count);
  }

  // Calls `visit` with each term of `from` that gives one of its results.
  template <class Visit>
  constexpr void each_root(const Visit& visit) const {
    if (rule_[outline_.from].kind != term_kind::group) return rule_.each_call_of(outline_.from, visit);
    for (const term_id returned : rule_.parts(outline_.from)) rule_.each_call_of(returned, visit);
  }
  constexpr void check_roots() {
    each_root([&](term_id root) {
      if (rule_[root].kind != term_kind::call && rule_[root].kind != term_kind::any_call)
        fail("each result of .from must be that of a call, and the outermost call cannot be optional");
    });
    if (rule_[outline_.from].kind == term_kind::any_call && outline_.build == nullptr)
      fail("only a function can replace any call; give one to .to");
    if (rule_[outline_.from].kind != term_kind::group || !mistake_.empty()) return;
    bool is_reached[max_terms]{};
    for (const term_id returned : rule_.parts(outline_.from)) {
      const term_id root = rule_.target(returned);
      if (root != rule_.anchor() && !is_reached[root] && !has_reached_operand(root, is_reached))
        fail("each further call that .from returns must have an operand in common with those before it");
      reach(root, is_reached);
    }
  }
  constexpr void reach(term_id id, bool* is_reached) const {
    if (is_reached[id]) return;
    is_reached[id] = true;
    if (rule_[id].kind == term_kind::result) return reach(rule_[id].first, is_reached);
    for (const term_id part : rule_.parts(id)) reach(part, is_reached);
  }
  [[nodiscard]] constexpr bool has_reached_operand(term_id call, const bool* is_reached) const {
    if (rule_[call].kind != term_kind::call) return false;
    for (const term_id operand : rule_.parts(call)) {
      if (is_reached[rule_.target(operand)]) return true;
      for (term_id other = 1; rule_[operand].kind == term_kind::input && other != outline_.left_end; ++other)
        if (is_reached[other] && rule_[other].kind == term_kind::input && rule_[other].index == rule_[operand].index)
          return true;
    }
    return false;
  }

  [[nodiscard]] constexpr bool binds(term_kind kind, size_t index) const {
    for (term_id id = 1; id != outline_.left_end; ++id)
      if (rule_[id].kind == kind && rule_[id].index == index) return true;
    return false;
  }
  constexpr void check_bindings() {
    for (size_t i = 0; i != outline_.input_count; ++i)
      if (!binds(term_kind::input, i) && !binds(term_kind::known_input, i))
        fail(".from does not use the input ", named(rule_.sig.inputs()[i].name()));
    for (const attr_field field : rule_.sig.attrs())
      if (!field.has_default() && !binds(term_kind::variable, field.index()))
        fail(".from does not bind the attribute ", named(field.name()),
             "; write it in a call, as in op(x, name = ", field.name(), ')');
  }

  // An op that is not pure may be lowered to another such op, but never dropped or moved.
  constexpr void check_purity() {
    bool keeps_effect = outline_.build != nullptr || outline_.assumes_purity;
    for (term_id id = outline_.left_end; id != outline_.term_count; ++id)
      keeps_effect = keeps_effect || (rule_[id].kind == term_kind::call && !op_of(id).has(trait::pure));
    bool has_one_root = true;
    if (rule_[outline_.from].kind == term_kind::group)
      for (const term_id returned : rule_.parts(outline_.from))
        has_one_root = has_one_root && rule_.target(returned) == rule_.anchor();
    for (term_id id = 1; id != outline_.left_end; ++id) {
      if (rule_[id].kind != term_kind::call || op_of(id).has(trait::pure)) continue;
      bool is_root = false;
      each_root([&](term_id root) { is_root = is_root || root == id; });
      if (!is_root || !has_one_root || !keeps_effect)
        fail("it erases ", op_of(id).name(), ", which is not pure; if that op has no effects, give it .traits(pure)");
    }
  }

  constexpr void check_result_count() {
    if (rule_[outline_.from].kind != term_kind::group || outline_.to == no_term) return;
    const size_t wanted = rule_.parts(outline_.from).size();
    const term_kind kind = rule_[outline_.to].kind;
    if (kind == term_kind::call || kind == term_kind::choice) return;
    const size_t given = kind == term_kind::group ? rule_.parts(outline_.to).size() : 1;
    if (given != wanted) fail(".from has ", counted{wanted, "result"}, ", but .to has ", given);
  }

  const rule_view& rule_;
  const rule_outline& outline_;
  const registry_view& ops_;
  text mistake_;
};

}  // namespace opsig::detail::rewriting
