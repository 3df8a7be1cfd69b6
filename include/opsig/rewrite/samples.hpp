// The choices that make one instance of a rewrite: lengths of runs, element types, sizes, and which of several.
#pragma once

#include <opsig/base/name_hash.hpp>
#include <opsig/rewrite/rule.hpp>

namespace opsig::detail::rewriting {

template <class Visit>
constexpr void each_node_of(const pattern& root, const Visit& visit) {
  visit(root);
  for (size_t i = 0; i != root.part_count(); ++i) each_node_of(root.part(i), visit);
}

// The usual ones first, so that a counterexample reads naturally.
constexpr size_t first_element(uint64_t mask) {
  for (const dtype& usual : {dsl::f32, dsl::i64, dsl::i32, dsl::f16, dsl::u8})
    if ((mask >> id_of(usual) & 1U) != 0) return id_of(usual);
  return mask == 0 ? 0 : static_cast<size_t>(OPSIG_DETAIL_TRAILING_ZEROS(mask));
}

// The built-in element types that a pattern's own sets hold.
constexpr uint64_t elements_in(const pattern& root) {
  uint64_t mask = 0;
  each_node_of(root, [&](const pattern& next) {
    if (next.kind() == pattern_kind::any) mask = every_dtype;
    if (next.kind() == pattern_kind::dtypes) mask |= set_access::mask(next.dtypes());
  });
  return mask & ((uint64_t{1} << builtin_dtype_count) - 1) & builtin_dtype_bits;
}

// The same for an input, with those of its type variables.
constexpr uint64_t allowed_elements(const signature& op, size_t input) {
  uint64_t mask = elements_in(op.inputs()[input].pattern());
  each_node_of(op.inputs()[input].pattern(), [&](const pattern& next) {
    if (next.kind() == pattern_kind::type_var) mask |= elements_in(op.type_vars().find(next.name()).pattern());
  });
  return mask;
}

// Which instances the search tries. Each run is long in one, and each element type is in one unless every op of both
// sides treats it like an earlier one.
struct search_plan {
  static constexpr size_t max_elements = 8;
  static constexpr size_t max_long_runs = 4;

  bool takes_examples = false;  // none can give a region, a constant's data, or the op of "_"
  size_t examples = 0;
  size_t shapes = 0;
  size_t element_count = 0;
  size_t element_sets = 0;
  size_t size = 0;  // in all
  uint8_t elements[max_elements]{};
};

class search_planner {
 public:
  constexpr search_planner(const rule_view& rule OPSIG_DETAIL_VIEWED, const registry_view& ops OPSIG_DETAIL_VIEWED)
      : rule_(rule), ops_(ops) {}

  constexpr search_plan plan() {
    if (rule_[rule_.outline->from].kind == term_kind::any_call) return {};
    for (term_id id = 1; id != rule_.outline->left_end; ++id)
      if (rule_[id].kind == term_kind::call && !ops_[rule_[id].index].regions().empty()) return {};
    plan_.takes_examples = !rule_.outline->is_of_one_op || rule_.outline->build == nullptr;
    plan_.examples = rule_.outline->example_count;
    const size_t runs = count_runs();
    plan_.shapes =
        runs < 2 ? 1 + 2 * runs : 2 + (runs < search_plan::max_long_runs ? runs : search_plan::max_long_runs);
    choose_elements();
    const size_t mixed = plan_.element_sets > 1 && plan_.element_count > 1 ? 1 : 0;
    const size_t own = plan_.shapes + (plan_.element_count == 0 ? 0 : plan_.element_count - 1) + mixed;
    plan_.size = plan_.examples + (own > most_choices() ? own : most_choices());
    return plan_;
  }

 private:
  [[nodiscard]] constexpr size_t count_runs() const {
    buffer<std::string_view, 8> runs;
    for (size_t i = 0; i != rule_.outline->input_count; ++i) {
      each_node_of(rule_.sig.inputs()[i].pattern(), [&](const pattern& next) {
        const bool is_any_shape =
            next.kind() == pattern_kind::any || (next.kind() == pattern_kind::tensor && !next.has_shape());
        bool is_new = next.is_run() || is_any_shape || is_whole_variable(next);
        for (const std::string_view earlier : runs) is_new = is_new && (next.name().empty() || earlier != next.name());
        if (is_new) runs.push_back(next.name());
      });
    }
    return runs.size();
  }
  [[nodiscard]] constexpr bool is_whole_variable(const pattern& use) const {
    return use.kind() == pattern_kind::type_var && rule_.sig.type_vars().find(use.name()).is_whole();
  }

  // So that each alternative, allowed value and optional part is met.
  [[nodiscard]] constexpr size_t most_choices() const {
    constexpr size_t max_choices = 6;
    size_t most = rule_.sig.attrs().empty() ? 1 : 3;
    const auto need = [&](size_t count) { most = count > most ? count : most; };
    for (term_id id = 1; id != rule_.outline->left_end; ++id)
      if (rule_[id].kind == term_kind::alternatives) need(rule_.parts(id).size());
    for (const input_field input : rule_.sig.inputs()) need(input.is_required() ? 1 : 3);
    for (const attr_field attr : rule_.sig.attrs())
      for (const constraint& limit : attr.constraints())
        if (limit.kind() == constraint_kind::one_of) need(limit.value().size() + 1);
    return most < max_choices ? most : max_choices;
  }

  constexpr void choose_elements() {
    uint64_t own = 0;
    const auto add_own = [&](const pattern& range) {
      const uint64_t mask = elements_in(range);
      own |= mask;
      plan_.element_sets += (mask & (mask - 1)) != 0 ? 1U : 0U;
    };
    for (const type_var_field variable : rule_.sig.type_vars()) add_own(variable.pattern());
    for (size_t i = 0; i != rule_.outline->input_count; ++i) add_own(rule_.sig.inputs()[i].pattern());
    if (plan_.element_sets == 0) return;

    classes_.push_back(own);
    for (term_id id = rule_.outline->term_count; --id != no_term;) {
      if (rule_[id].kind != term_kind::call) continue;
      const op_view op = ops_[rule_[id].index];
      for (const type_var_field variable : op.type_vars()) split_by(elements_in(variable.pattern()));
      for (const input_field input : op.inputs()) split_by(elements_in(input.pattern()));
      for (const output_field output : op.outputs()) split_by(elements_in(output.pattern()));
    }
    for (const uint64_t kind : {float_mask, signed_mask, unsigned_mask}) split_by(kind);
    // A side may also fix the element type by an attribute or a constant.
    if (classes_.size() == 1) split_by(uint64_t{1} << first_element(own));
    plan_.elements[plan_.element_count++] = static_cast<uint8_t>(first_element(own));
    for (const uint64_t alike : classes_)
      if ((alike >> plan_.elements[0] & 1U) == 0)
        plan_.elements[plan_.element_count++] = static_cast<uint8_t>(first_element(alike));
  }
  constexpr void split_by(uint64_t set) {
    for (size_t i = 0, count = classes_.size(); i != count && classes_.size() != search_plan::max_elements; ++i) {
      if ((classes_[i] & set) == 0 || (classes_[i] & ~set) == 0) continue;
      classes_.push_back(classes_[i] & ~set);
      classes_[i] &= set;
    }
  }

  const rule_view& rule_;
  const registry_view& ops_;
  search_plan plan_;
  buffer<uint64_t, search_plan::max_elements> classes_;
};

// How the sizes of an instance are given. Round 0 has symbols; later rounds have numbers.
inline constexpr size_t symbolic_round = 0;

// The planned instances vary one thing at a time. Those after them are drawn at random, from their number.
class chooser {
 public:
  constexpr chooser(const search_plan& plan OPSIG_DETAIL_VIEWED, size_t instance, size_t variant, size_t round,
                    size_t max_run)
      : plan_(plan),
        turn_(instance < plan.examples ? 0 : instance - plan.examples),
        variant_(variant),
        round_(round),
        max_run_(max_run),
        is_random_(instance >= plan.size) {}

  [[nodiscard]] constexpr bool is_random() const { return is_random_; }
  [[nodiscard]] constexpr size_t size_count() const { return sizes_; }

  // One of `count`. The first instance takes the first; `offset` makes neighbours differ.
  constexpr size_t pick(size_t count, size_t offset = 0) {
    return (is_random_ ? draw() : turn_ + variant_ + offset) % count;
  }

  constexpr size_t run_length() {
    const size_t run = runs_++;
    if (is_random_) return draw() % (max_run_ + 1);
    if (turn_ == 1) return 0;
    if (turn_ == 0 || turn_ >= plan_.shapes) return 2;
    if (plan_.shapes == 3) return 3;
    return run == turn_ - 2 ? 2 : 1;
  }

  // The id of an element type of the set, which is not empty.
  constexpr size_t element(uint64_t set) {
    if ((set & (set - 1)) == 0) return first_element(set);
    const size_t variable = element_sets_++;
    if (is_random_) return random_element(set);
    size_t wanted = turn_ < plan_.shapes ? 0 : turn_ - plan_.shapes + 1;
    if (wanted == plan_.element_count) wanted = variable % plan_.element_count;
    const size_t id = wanted < plan_.element_count ? plan_.elements[wanted] : plan_.elements[0];
    return (set >> id & 1U) != 0 ? id : first_element(set);
  }

  // First all are 2, then they differ, then all are 1, and then each is 1 in turn.
  constexpr dim size() {
    constexpr size_t rounds_for_all = 3;
    const size_t number = sizes_++;
    if (round_ == symbolic_round) return dim::symbol(to_text('D', number));
    if (round_ == 2) return 2 + number % 3;
    if (round_ == 3) return 1;
    if (round_ > rounds_for_all + max_turns) return 1 + mixed(round_ * 64 + number) % 3;
    return round_ == rounds_for_all + 1 + number ? 1 : 2;
  }
  // Past these the sizes are random.
  static constexpr size_t max_turns = 6;
  [[nodiscard]] constexpr size_t planned_rounds() const { return 3 + (sizes_ < max_turns ? sizes_ : max_turns); }

 private:
  [[nodiscard]] constexpr size_t mixed(size_t salt) const {
    return static_cast<size_t>(
        folded_product(folded_product(turn_ + 1, 0x9e3779b97f4a7c15) + salt, 0xd1342543de82ef95) >> 8U);
  }
  constexpr size_t draw() { return mixed(~++draws_); }
  // Mostly the same for all sets, since few ops take a mixture.
  constexpr size_t random_element(uint64_t set) {
    if ((set >> last_element_ & 1U) != 0 && draw() % 4 != 0) return last_element_;
    last_element_ = draw() % 2 == 0 ? first_element(set) : draw() % builtin_dtype_count;
    while ((set >> last_element_ & 1U) == 0) last_element_ = draw() % builtin_dtype_count;
    return last_element_;
  }

  const search_plan& plan_;
  size_t turn_;
  size_t variant_;  // the same shapes and element types, with other picks
  size_t round_;
  size_t max_run_;
  bool is_random_;
  size_t runs_ = 0;
  size_t sizes_ = 0;
  size_t element_sets_ = 0;
  size_t draws_ = 0;
  size_t last_element_ = 0;
};

}  // namespace opsig::detail::rewriting
