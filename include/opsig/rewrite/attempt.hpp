// Tries a rewrite on one match: checks the rewrite's own clauses, builds the replacement, and compares the types.
// The search and the driver share it, so what compiles is checked by the code that runs.
#pragma once

#include <opsig/rewrite/replacement.hpp>
#include <opsig/rewrite/right_side.hpp>
#include <utility>

namespace opsig::detail::rewriting {

constexpr bool is_open(const type& t) {
  if (t.is_tensor()) return !t.element() || !t.has_rank() || (!t.is_static() && !t.element_count().is_known());
  for (size_t i = 0; i != t.param_count(); ++i)
    if (is_open(t.param(i))) return true;
  if (t.kind() == type_kind::integers) return !t.integers().sum().is_known();
  return t.is_unknown() || (t.kind() == type_kind::integer && !t.integer().is_known());
}
constexpr bool has_open_size(const type& t) {
  for (size_t i = 0; i != t.rank() && !t.is_static(); ++i)
    if (!t.dim(i).is_known()) return true;
  return false;
}

// Known elements do not count.
constexpr fit compare_types(const type& old, const type& made, const call_checker& checker) {
  if (old.has_values() || made.has_values()) return compare_types(old.without_values(), made.without_values(), checker);
  if (old == made) return is_open(old) || has_open_size(old) ? fit::same_but_open : fit::same;
  if (made.is_none() || !compatible(old, made)) return fit::different;
  if (!old.has_rank() || !made.has_rank() || old.element() != made.element()) return fit::undecided;
  fit found = old.element() ? fit::same : fit::same_but_open;
  for (size_t i = 0; i != old.rank(); ++i) {
    if (old.dim(i).is_known() != made.dim(i).is_known()) return fit::undecided;
    if (!old.dim(i).is_known())
      found = fit::same_but_open;
    else if (!checker.are_equal(old.dim(i), made.dim(i)))
      return fit::undecided;
  }
  return found;
}

// Whether it says nothing that the other does not.
constexpr bool is_vaguer(const type& made, const type& old) {
  type refined = old.without_values();
  assumptions assumed;
  return unify(refined, made.without_values(), assumed) && assumed.empty() && refined == old.without_values();
}

class attempt {
 public:
  constexpr attempt(node_maker& maker OPSIG_DETAIL_VIEWED, const rule_view& rule OPSIG_DETAIL_VIEWED,
                    const match& found OPSIG_DETAIL_VIEWED)
      : maker_(maker), rule_(rule), found_(found) {}

  // What stands for each of the match's results.
  value_list results;

  // In the search the rewrite's own clauses say which types are meant, so they may assume what they like.
  constexpr void build(bool trusts_clauses = false) {
    inference expressions;
    check_clauses(expressions, trusts_clauses);
    if (maker_.has_stopped()) return;
    if (rule_.outline->build == nullptr) right_side(maker_, rule_, found_, {expressions, computed_}).build(results);
    if (results.size() == found_.results.size()) return;
    if (results.empty() && rule_.outline->build != nullptr)
      return maker_.stop(fit::excluded, [] { return text("its function gives nothing here"); });
    maker_.stop(fit::different, [&] {
      return to_text(".from gives ", counted{found_.results.size(), "result"}, " and .to gives ", results.size());
    });
  }

  // `compare(old, made)` gives the fit of two values.
  template <class Compare>
  constexpr fit judge(const Compare& compare) {
    for (size_t i = 0; i != results.size() && !maker_.has_stopped(); ++i) {
      const type& old = maker_.graph.type_of(found_.results[i]);
      if (old.is_none()) continue;
      maker_.note(compare(found_.results[i], results[i]), [&] {
        return to_text(".from gives ", old.without_values(), " and .to gives ",
                       maker_.graph.type_of(results[i]).without_values());
      });
    }
    return maker_.worst();
  }
  constexpr fit judge() {
    return judge([&](value_id old, value_id made) {
      return compare_types(maker_.graph.type_of(old), maker_.graph.type_of(made), maker_.checker);
    });
  }

  // The last verifier of a rewrite that has functions, since they read the engine's state.
  static constexpr void run_functions(rule_context& call) { call.context<context>()->owner.run_own_functions(call); }

 private:
  struct context {
    attempt& owner;
    const work_call& typed;

    // What a rewrite needs must be known to hold.
    [[nodiscard]] constexpr bool has_property(size_t operand, std::string_view property) const {
      return typed.has_property(operand, property) == truth::yes;
    }
  };

  constexpr void check_clauses(inference& expressions, bool trusts_clauses) {
    value_list operands;
    group_sizes groups;
    for (size_t i = 0; i != rule_.sig.inputs().size(); ++i) {
      const array_view<value_id> members = members_of(i);
      for (const value_id member : members) require_enough_known(i, member);
      for (const value_id member : members) operands.push_back(member);
      groups.push_back(static_cast<uint32_t>(members.size()));
    }
    buffer<named_attr, 2> attrs;
    for (size_t i = 0; i != rule_.sig.attrs().size(); ++i)
      if (found_.attrs[i].value) attrs.push_back({rule_.sig.attrs()[i].name(), found_.attrs[i].value});
    if (maker_.has_stopped()) return;

    work_call typed(maker_.graph, operands, {});
    const context answers{*this, typed};
    const call_context as_context(answers);
    typed.args.attrs = attrs;
    typed.args.input_groups = groups;
    typed.args.context = as_context;
    maker_.checker.is_learning = trusts_clauses;
    const bool assumes_nothing_new = maker_.checker.infer(rule_.sig, typed.args, expressions);
    maker_.checker.is_learning = false;
    if (!expressions)
      maker_.stop(fit::excluded,
                  [&] { return text(expressions.error().message().view().substr(rule_.name().size() + 2)); });
    else if (!assumes_nothing_new)
      maker_.note(fit::undecided, [&] { return node_maker::would_assume("it", expressions); });
  }
  [[nodiscard]] constexpr array_view<value_id> members_of(size_t input) const {
    if (input < rule_.outline->input_count) return found_.input(input);
    const size_t result = input - rule_.outline->input_count;
    return result < found_.results.size() ? array_view<value_id>(&found_.results[result], 1) : array_view<value_id>();
  }
  // The engine lets an unknown element type or rank fit any pattern, but here it might not.
  constexpr void require_enough_known(size_t input, value_id member) {
    const type& found = maker_.graph.type_of(member);
    if (rule_.outline->is_of_one_op || (found.has_rank() && found.element())) return;
    if (!found.is_unknown() && !found.is_tensor()) return;
    const bool needs_rank = (rule_.outline->needs_rank >> input & 1U) != 0;
    if (rule_.sig.inputs()[input].pattern().kind() == pattern_kind::any || (found.element() && !needs_rank)) return;
    maker_.stop(fit::excluded,
                [&] { return to_text(name_of_value(maker_.graph, member), " is only known as ", found); });
  }

  // Under facts the engine may run twice.
  constexpr void run_own_functions(rule_context& call) {
    const rule_outline& outline = *rule_.outline;
    computed_.clear();
    for (size_t i = 0; i != outline.computed_count && call.ok(); ++i) computed_.push_back(outline.computed[i](call));
    if (outline.build == nullptr || !call.ok()) return;
    maker_.take_back();
    results.clear();
    const bool was_learning = std::exchange(maker_.checker.is_learning, false);
    replacement right(maker_, rule_, found_, call, results);
    outline.build(right);
    maker_.checker.is_learning = was_learning;
  }

  node_maker& maker_;
  const rule_view& rule_;
  const match& found_;
  buffer<attribute, 1> computed_;
};

}  // namespace opsig::detail::rewriting
