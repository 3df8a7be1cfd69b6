// Turns a rewrite into terms and a signature, once for each registry, in a constant of its own.
#pragma once

#include <opsig/declare/staged.hpp>
#include <opsig/rewrite/attempt.hpp>
#include <opsig/rewrite/side_checks.hpp>
#include <opsig/rewrite/side_parser.hpp>

namespace opsig::detail::rewriting {

// Exists only during compilation.
struct staged_rule {
  rule_draft draft;
  size_t record_size;  // 0 for a mistake
  size_t function_count;
  rule functions[max_rules];
  char record[max_record_size];

  [[nodiscard]] constexpr rule_view view() const OPSIG_DETAIL_VIEWED { return draft.view({{record}, functions}); }
};

class rule_compiler {
 public:
  constexpr rule_compiler(const rewrite_def& def OPSIG_DETAIL_VIEWED, const registry_view& ops OPSIG_DETAIL_VIEWED,
                          staged_rule& out OPSIG_DETAIL_VIEWED)
      : def_(def),
        clauses_(def_access::clauses(def)),
        sides_(rewrite_access::sides(def)),
        ops_(ops),
        out_(out),
        outline_(out.draft.outline) {}

  // Empty if all is well.
  constexpr text run() {
    text mistake = parse_sides();
    if (mistake.empty()) mistake = write_signature();
    if (mistake.empty()) {
      describe();
      mistake = side_checks(out_.view(), ops_).first_mistake();
    }
    if (!mistake.empty()) out_.record_size = 0;
    return mistake;
  }

 private:
  [[nodiscard]] constexpr size_t count_of(field_kind kind) const {
    size_t count = 0;
    for (size_t i = 0; i != clauses_.count; ++i) count += clauses_.items[i].kind == kind ? 1U : 0U;
    return count;
  }

  constexpr text parse_sides() {
    if (clauses_.fault == clause_fault::misuse) return text(clauses_.view(clauses_.culprit));
    if (sides_.from.size == 0) return text("it has no .from");
    if ((sides_.to.size == 0) == (sides_.build == nullptr)) return text("it needs one .to, with a text or a function");
    outline_.input_count = count_of(field_kind::input);
    if (outline_.input_count + count_of(field_kind::output) > max_inputs)
      return to_text("a rewrite has at most ", max_inputs, " inputs and outputs");
    text mistake = parse_side(side::left, sides_.from, outline_.from);
    outline_.left_end = outline_.term_count;
    if (mistake.empty() && sides_.build == nullptr) mistake = parse_side(side::right, sides_.to, outline_.to);
    for (size_t i = 0; i != sides_.example_count; ++i)
      outline_.examples[i] = out_.draft.keep(clauses_.view(sides_.examples[i]));
    if (out_.draft.is_too_large) return text("it is too large; split it into several rewrites");
    return mistake;
  }
  constexpr text parse_side(side which, const piece& written, term_id& root) {
    const text source = to_text(clauses_.view(sides_.uses), clauses_.view(written));
    side_parse state{source, which, out_.draft, {def_, ops_}};
    root = side_parser(state, ops_).parse();
    if (which == side::left) outline_.uses = out_.draft.keep(state.scope.listed_uses());
    if (!state.in.failed()) return {};
    return to_text(which == side::left ? "in .from: " : "in .to: ", state.in.error().message().view());
  }

  // Each output becomes an input that takes a result of `from`. Each expression of `to` becomes the parameter of an
  // output's type, so that the engine computes it.
  constexpr text write_signature() {
    op_def as_op(clauses_.view(clauses_.name));
    clause_list& all = def_access::clauses(as_op);
    all.inherit(clauses_);
    all.derived = false;
    all.traits = 0;
    for (size_t i = 0, count = all.count; i != count; ++i) {
      clause moved = all.items[i];
      moved.kind = field_kind::input;
      if (all.items[i].kind == field_kind::output) all.add(moved);
    }
    all.remove_if([](const clause& item) { return item.kind >= field_kind::output && item.kind < extras; });
    for (size_t i = 0; i != out_.draft.expression_count; ++i)
      as_op.output(to_text("value", i), to_text("!value<", expression(i), '>'));
    outline_.has_verifier = count_of(rule_clause) != 0;
    if (sides_.build != nullptr || sides_.computed_count != 0) as_op.verify(&attempt::run_functions);

    text complaint;
    op_compiler compiler(all, out_.record, out_.functions, complaint);
    out_.record_size = compiler.run();
    out_.function_count = load8(out_.record + header::rule_count);
    return out_.record_size != 0 ? text() : explain(compiler.explain());
  }
  [[nodiscard]] constexpr std::string_view expression(size_t index) const {
    return out_.draft.view().view(out_.draft.expressions[index]);
  }
  [[nodiscard]] OPSIG_DETAIL_COLD constexpr text explain(diagnostic error) const {
    for (size_t i = 0; i != out_.draft.expression_count; ++i)
      if (error.field_kind() == field_kind::output && to_text("value", i) == error.field())
        return to_text("in .to: ", named(expression(i)), ": ", advice_for_expression(error.note()));
    return error.in_op("").message();
  }
  // The op compiler's advice on outputs would mislead.
  static constexpr text advice_for_expression(std::string_view note) {
    if (!note.starts_with("nothing gives")) return text(note);
    return to_text(note.substr(0, note.find_first_of(",;")), "; use that variable in the pattern of an input");
  }

  constexpr void describe() {
    outline_.build = sides_.build;
    outline_.computed_count = sides_.computed_count;
    for (size_t i = 0; i != sides_.computed_count; ++i) outline_.computed[i] = sides_.computed[i];
    outline_.example_count = sides_.example_count;
    outline_.is_of_one_op = sides_.is_of_one_op;
    outline_.is_conditional = sides_.is_conditional;
    outline_.allows_other_uses = sides_.allows_other_uses;
    outline_.allows_vaguer_types = sides_.allows_vaguer_types;
    outline_.assumes_purity = sides_.assumes_purity;
    const signature sig = out_.view().sig;
    for (const input_field input : sig.inputs())
      if (needs_rank(sig, input)) outline_.needs_rank |= uint64_t{1} << input.index();
  }
  // An unknown rank surely fits only a lone run that nothing else mentions.
  static constexpr bool needs_rank(const signature& sig, const input_field& input) {
    const pattern shape = input.pattern();
    if (!sig.conditions().empty()) return true;
    if (!shape.has_shape()) return false;
    if (shape.part_count() != 2 || !shape.part(1).is_run() || shape.keyword() == "into") return true;
    const std::string_view run = shape.part(1).name();
    for (const input_field other : sig.inputs())
      for (size_t i = 1; other.index() != input.index() && i < other.pattern().part_count(); ++i)
        if (!run.empty() && other.pattern().part(i).name() == run) return true;
    return input.is_variadic() && !run.empty();
  }

  const rewrite_def& def_;
  const clause_list& clauses_;
  const rewrite_clauses& sides_;
  const registry_view& ops_;
  staged_rule& out_;
  rule_outline& outline_;
};

constexpr staged_rule stage_rule(const rewrite_def& def, const registry_view& ops) {
  staged_rule out{};
  rule_compiler(def, ops, out).run();
  return out;
}

// "rewrites.cpp:12: the rewrite 'nn.fuse.bias'"
constexpr text subject_of(const rewrite_def& def) {
  const clause_list& clauses = def_access::clauses(def);
  text subject;
  if (clauses.where()) subject << clauses.where() << ": ";
  return subject << "the rewrite " << named(clauses.view(clauses.name));
}

constexpr sentence mistake_in_rule(const rewrite_def& def, const registry_view& ops) {
  staged_rule scratch{};
  return sentence(subject_of(def).view(), ": ", rule_compiler(def, ops, scratch).run().view());
}

// What reaches the binary.
template <size_t Terms, size_t Chars, size_t Record, size_t Functions>
struct stored_rule {
  rule_outline outline;
  term terms[Terms + 1];
  char chars[Chars + 1];
  char record[Record + 1];
  rule functions[Functions + 1];

  [[nodiscard]] constexpr rule_view view() const OPSIG_DETAIL_VIEWED {
    return {Record == 0 ? signature() : signature({record}, functions), &outline, terms, chars};
  }
};

template <class Stored>
constexpr Stored store_rule(const staged_rule& staged) {
  Stored out{};
  out.outline = staged.draft.outline;
  for (size_t i = 0; i != out.outline.term_count; ++i) out.terms[i] = staged.draft.terms[i];
  copy_bytes(out.chars, staged.draft.chars, staged.draft.char_count);
  copy_bytes(out.record, staged.record, staged.record_size);
  for (size_t i = 0; i != staged.function_count; ++i) out.functions[i] = staged.functions[i];
  return out;
}

// `Ops::view` is the registry.
template <class Ops, class Rewrite>
struct OPSIG_DETAIL_HIDDEN compiled_rule {
  static constexpr staged_rule staged = stage_rule(Rewrite::def, Ops::view);
  static constexpr bool is_sound = staged.record_size != 0;
  static constexpr auto stored = store_rule<
      stored_rule<staged.draft.outline.term_count, staged.draft.char_count, staged.record_size, staged.function_count>>(
      staged);
};

}  // namespace opsig::detail::rewriting
