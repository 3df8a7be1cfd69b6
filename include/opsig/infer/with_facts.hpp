// A call that reads the facts and adds what it had to assume.
#pragma once

#include <opsig/facts/facts.hpp>
#include <opsig/facts/fresh_types.hpp>
#include <opsig/facts/recall.hpp>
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

// Gives a call's name for messages, such as "node 'a'". Few calls are asked, as few teach the facts anything.
class origin_namer {
 public:
  virtual constexpr text operator()() const = 0;

 protected:
  constexpr origin_namer() = default;
  constexpr origin_namer(const origin_namer&) = default;
  constexpr origin_namer& operator=(const origin_namer&) = default;
  ~origin_namer() = default;
};

template <class Name>
class named_by final : public origin_namer {
 public:
  constexpr explicit named_by(const Name& name) : name_(name) {}
  constexpr text operator()() const override { return name_(); }

 private:
  Name name_;
};

class call_under_facts final : public fact_oracle {
 public:
  constexpr call_under_facts(const signature& op OPSIG_DETAIL_VIEWED, const call& args,
                             reasoning::knowledge& known OPSIG_DETAIL_VIEWED,
                             const origin_namer& name_origin OPSIG_DETAIL_VIEWED)
      : op_(op), args_(args), known_(known), name_origin_(name_origin), setting_{this} {
    args_.setting = &setting_;
  }
  call_under_facts(const call_under_facts&) = delete;
  call_under_facts& operator=(const call_under_facts&) = delete;
  ~call_under_facts() = default;

  [[nodiscard]] constexpr truth decide(const dim& left, relation how, const dim& right) const override {
    return asked().decide(left, how, right);
  }
  [[nodiscard]] constexpr dim simplify(const dim& size) const override { return asked().simplify(size); }
  constexpr dim fresh_size(const dim& least, const dim& most) override {
    return known_.fresh_size(least, most, name_origin_);
  }
  [[nodiscard]] constexpr bool is_cautious() const override { return known_.is_cautious(); }
  constexpr formula_id add_formula(const shape& parts) override { return known_.formulas().add(parts); }
  [[nodiscard]] constexpr shape formula(formula_id id) const override { return known_.formulas()[id]; }

  // Asks the op what a region takes.
  constexpr void enter(region_entry& entry, inference& out) {
    setting_.entry = &entry;
    run_engine(op_, args_, out);
  }

  // The results keep the symbols of the operands where that loses nothing. A failure leaves the facts as they were.
  constexpr void run(inference& out) {
    const reasoning::knowledge::mark before = known_.here();
    const size_t earlier_symbols = known_.last_fresh();
    if (are_operands_settled())
      run_and_learn(out);
    else
      settle_and_run(out);
    if (out && may_gain_from_values(out, earlier_symbols)) run_on_values(out);
    if (!out) return known_.undo_to(before);
    for (type& result : inference_access::types(out)) {
      if (!asked().is_settled(result)) {
        result = asked().simplify(result);
        asked().settle(result);
      }
      if (has_unknown_size(result)) result = with_sizes_named(result, known_);
    }
  }

 private:
  [[nodiscard]] constexpr reasoning::recall asked() const { return reasoning::recall(known_); }

  constexpr bool learn(const assumptions& assumed, reasoning::standing how, inference& out) {
    if (asked().learn(condition_of(assumed), how, name_origin_)) return true;
    out = refusal_of(condition_of(assumed), known_).in_op(op_.name()).at(args_.where);
    return false;
  }

  [[nodiscard]] constexpr bool are_operands_settled() const {
    for (const type& operand : args_.inputs)
      if (!asked().is_settled(operand)) return false;
    return true;
  }
  // An operand may be older than a fact that simplifies it, and rules compare dims by their form first.
  OPSIG_DETAIL_NOINLINE constexpr void settle_and_run(inference& out) {
    if (!learn_operand_sizes(out)) return;
    buffer<type, 4> operands;
    for (const type& operand : args_.inputs) {
      operands.push_back(asked().simplify(operand));
      asked().settle(operands.back());
    }
    run_on(operands, out);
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
  constexpr void run_on(type_range operands, inference& out) {
    const type_range stated = args_.inputs;
    args_.inputs = operands;
    run_and_learn(out);
    args_.inputs = stated;
  }

  [[nodiscard]] constexpr bool may_gain_from_values(const inference& out, size_t earlier_symbols) const {
    bool is_exact = known_.last_fresh() == earlier_symbols;
    for (const type& result : out) {
      const bool lacks_shape = result.is_unknown() || (result.is_tensor() && !result.has_rank());
      const bool lacks_values = result.element() == dsl::i64 && result.rank() < 2 && !result.has_values();
      if (lacks_shape || lacks_values || has_unknown_dim(result)) is_exact = false;
    }
    for (size_t i = 0; !is_exact && i != args_.inputs.size(); ++i)
      if (known_.has_defined_symbol(args_.inputs[i])) return true;
    return false;
  }
  // Rules know more of a number than of a symbol that equals it.
  OPSIG_DETAIL_NOINLINE constexpr void run_on_values(inference& out) {
    buffer<type, 4> operands;
    for (const type& operand : args_.inputs) operands.push_back(known_.resolve_dims(operand));
    inference second;
    run_on(operands, second);
    if (second)
      inference_access::types(out) = inference_access::types(second);
    else
      out = second;
  }

  const signature& op_;
  call args_;
  reasoning::knowledge& known_;
  const origin_namer& name_origin_;
  call_setting setting_;
};

// "nn.matmul", and its place if the call has one.
constexpr text origin_of(const signature& op, location where) {
  text name(op.name());
  if (where) name << " at " << where;
  return name;
}

constexpr inference infer_under(const signature& op, const call& args, reasoning::knowledge& known) {
  for (const type_range& types : {args.inputs, args.results})
    for (const type& next : types) reserve_fresh_symbols(next, known);
  const named_by origin([&] { return origin_of(op, args.where); });
  inference out;
  call_under_facts(op, args, known, origin).run(out);
  for (type& result : inference_access::types(out)) result = known.resolve(result);
  return out;
}

template <>
struct inference_with<facts> {
  static constexpr inference run(const signature& op, const call& args, facts& given) {
    return once<&infer_under>(op, args, facts_access::of(given));
  }
};

}  // namespace opsig::detail

// What OPSIG_COMPILED keeps out of each source file.
#define OPSIG_DETAIL_FACTS_FUNCTIONS(EACH)   \
  EACH(detail::read_whole_condition)         \
  EACH(condition::print_clauses)             \
  EACH(facts::learn)                         \
  EACH(facts::list_requirements)             \
  EACH(facts::decide_claim)                  \
  EACH(facts::decide_relation)               \
  EACH(facts::simplify_dim)                  \
  EACH(facts::simplify_type)                 \
  EACH(facts::add_fresh_size)                \
  EACH(detail::reasoning::knowledge::guards) \
  EACH(detail::infer_under)

#if defined(OPSIG_COMPILED)
OPSIG_DETAIL_FACTS_FUNCTIONS(OPSIG_DETAIL_DECLARE_ONCE)
#endif
