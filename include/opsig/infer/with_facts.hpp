// A call that reads the facts and adds what it had to assume.
#pragma once

#include <opsig/facts/facts.hpp>
#include <opsig/facts/fresh_types.hpp>
#include <opsig/infer/engine.hpp>

namespace opsig::detail {

constexpr condition condition_of(const assumptions& all) {
  condition whole;
  for (const assumption& one : all) condition_access::add(whole, reasoning::clause(one.left, one.how, one.right));
  return whole;
}

OPSIG_DETAIL_COLD constexpr diagnostic refusal_of(const condition& claim, const reasoning::knowledge& known) {
  return diagnostic(errc::dimension_mismatch, text("it needs ") << known.explain_refusal(claim).view());
}

// `NameOrigin` gives the call's name for messages, such as "node 'a'".
template <class NameOrigin>
class call_under_facts final : public fact_oracle {
 public:
  constexpr call_under_facts(const signature& op OPSIG_DETAIL_VIEWED, const call& args,
                             reasoning::knowledge& known OPSIG_DETAIL_VIEWED,
                             const NameOrigin& name_origin OPSIG_DETAIL_VIEWED)
      : op_(op), args_(args), known_(known), name_origin_(name_origin), setting_{this} {
    args_.setting = &setting_;
  }
  call_under_facts(const call_under_facts&) = delete;
  call_under_facts& operator=(const call_under_facts&) = delete;
  ~call_under_facts() = default;

  [[nodiscard]] constexpr truth decide(const dim& left, relation how, const dim& right) const override {
    return known_.decide(left, how, right);
  }
  [[nodiscard]] constexpr dim simplify(const dim& size) const override { return known_.simplify(size); }
  constexpr dim fresh_size(const dim& least, const dim& most) override {
    return known_.fresh_size(least, most, name_origin_);
  }

  // Asks the op what a region takes.
  constexpr void enter(region_entry& entry, inference& out) {
    setting_.entry = &entry;
    run_engine(op_, args_, out);
  }

  // The results keep the symbols of the operands where that loses nothing. A failure leaves the facts as they were.
  constexpr void run(inference& out) {
    const reasoning::knowledge::mark before = known_.here();
    if (learn_operand_sizes(out)) run_and_learn(out);
    if (out && may_gain_from_values(out)) run_on_values(out);
    if (!out) return known_.undo_to(before);
    for (type& result : inference_access::types(out)) {
      if (is_all_numbers(result)) continue;
      result = with_sizes_named(known_.simplify(result), known_);
    }
  }

 private:
  static constexpr bool is_all_numbers(const type& t) {
    return !any_variable_dim(t, [](const dim&) { return true; });
  }

  constexpr bool learn(const assumptions& assumed, reasoning::standing how, inference& out) {
    if (known_.learn(condition_of(assumed), how, name_origin_)) return true;
    out = refusal_of(condition_of(assumed), known_).in_op(op_.name()).at(args_.where);
    return false;
  }

  // The operands exist, so none of their sizes is negative.
  constexpr bool learn_operand_sizes(inference& out) {
    assumptions sizes;
    for (const type& operand : args_.inputs)
      if (!type_access::view(operand).is_plain())
        for (size_t i = 0; i != operand.rank(); ++i) sizes.assume(operand.dim(i), relation::greater_equal, 0);
    return sizes.empty() || learn(sizes, reasoning::standing::given, out);
  }

  constexpr void run_and_learn(inference& out) {
    run_engine(op_, args_, out);
    if (out && !out.assumptions().empty()) learn(out.assumptions(), reasoning::standing::required, out);
  }

  [[nodiscard]] constexpr bool may_gain_from_values(const inference& out) const {
    bool is_exact = true;
    for (const type& result : out) {
      const bool lacks_shape = result.is_unknown() || (result.is_tensor() && !result.has_rank());
      const bool lacks_values = result.element() == dsl::i64 && result.rank() < 2 && !result.has_values();
      if (lacks_shape || lacks_values || any_variable_dim(result, [](const dim& size) { return !size.is_known(); }))
        is_exact = false;
    }
    for (size_t i = 0; !is_exact && i != args_.inputs.size(); ++i)
      if (known_.has_defined_symbol(args_.inputs[i])) return true;
    return false;
  }
  // Rules know more of a number than of a symbol that equals it.
  OPSIG_DETAIL_NOINLINE constexpr void run_on_values(inference& out) {
    buffer<type, 4> operands;
    for (const type& operand : args_.inputs) operands.push_back(known_.resolve(operand));
    const type_range stated = args_.inputs;
    args_.inputs = operands;
    inference second;
    run_and_learn(second);
    args_.inputs = stated;
    if (second)
      inference_access::types(out) = inference_access::types(second);
    else
      out = second;
  }

  const signature& op_;
  call args_;
  reasoning::knowledge& known_;
  const NameOrigin& name_origin_;
  call_setting setting_;
};

// "nn.matmul", and its place if the call has one.
constexpr text origin_of(const signature& op, location where) {
  text name(op.name());
  if (where) name << " at " << where;
  return name;
}

template <>
struct inference_with<facts> {
  static constexpr inference run(const signature& op, const call& args, facts& given) {
    reasoning::knowledge& known = facts_access::of(given);
    for (const type_range& types : {args.inputs, args.results})
      for (const type& next : types) reserve_fresh_symbols(next, known);
    const auto name_origin = [&] { return origin_of(op, args.where); };
    inference out;
    call_under_facts(op, args, known, name_origin).run(out);
    for (type& result : inference_access::types(out)) result = known.resolve(result);
    return out;
  }
};

}  // namespace opsig::detail
