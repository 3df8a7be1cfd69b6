// Mistakes that Graph Engine accepts, kept as notes of the op for `opsig lint` and for OPSIG_GE_STRICT.
// signature/mistake_note.hpp describes such a note.
#pragma once

#include <opsig/compat/ge/detail/declaration.hpp>
#include <opsig/signature/mistake_note.hpp>

namespace opsig::detail::ge_compat {

class mistake_log {
 public:
  constexpr mistake_log(op_def& def OPSIG_DETAIL_VIEWED, const declaration& written OPSIG_DETAIL_VIEWED)
      : def_(def), written_(written) {}

  constexpr void add(const written_clause& culprit, std::string_view message, std::string_view likely = "") {
    if (is_full()) return;
    ++count_;
    def_.note(mistake_key, text() << kind_name(culprit.kind) << '\t' << culprit.name_view() << '\t' << culprit.line
                                  << '\t' << likely << '\t' << message
                                  << (is_full() ? " (this op's further mistakes, if any, are not recorded)" : "")
                                  << '\t' << written_.file);
  }

  // For types that are not understood and name no variable.
  constexpr void add_meaningless(const written_clause& culprit) {
    const size_t before = count_;
    for (word_reader reader(culprit.types->source); reader.next() && !is_full();) {
      const std::string_view word = reader.word();
      if (reader.is_quoted() && !culprit.types->lone_word.empty() && culprit.kind != field_kind::type_var) {
        add(culprit, text("no DATATYPE declares ") << named(word) << outcome, likely_variable(word));
      } else if (reader.meaning().kind == word_kind::unknown && !reader.is_quoted()) {
        add_unknown_word(culprit, word);
      }
    }
    if (count_ == before) add(culprit, text() << named(culprit.types->source) << " names no types" << outcome);
  }

  [[nodiscard]] constexpr std::string_view likely_variable(std::string_view wrong) const {
    std::string_view best = "";
    size_t least = 3;
    for (const written_clause& clause : written_) {
      if (clause.kind != field_kind::type_var) continue;
      const size_t distance = edit_distance(wrong, clause.name_view(), 2);
      if (distance >= least) continue;
      best = clause.name_view();
      least = distance;
    }
    return best;
  }

 private:
  static constexpr std::string_view outcome = ", so any type is accepted";
  // Finding a likely spelling takes from the compilers' budget of steps.
  static constexpr size_t most = 32;

  constexpr void add_unknown_word(const written_clause& culprit, std::string_view word) {
    const std::string_view likely = known_words.likely(word);
    const word_kind wrapper = culprit.types->wrapper;
    const bool may_be_named_set = culprit.kind == field_kind::type_var && wrapper != word_kind::ordered &&
                                  likely.empty() && !word.starts_with("DT_");
    if (may_be_named_set)
      return add(culprit, text() << named(word) << " is read only with OPSIG_GE_NAMED_SETS defined" << outcome);
    add(culprit, text() << named(word) << " is no element type or set" << outcome, likely);
  }

  // The builder's clauses that one written clause can become, with the notes and checks of the type rules.
  static constexpr size_t most_clauses_for(const written_clause& clause) {
    if (clause.kind == field_kind::type_var) return 3;
    return clause.kind == field_kind::output ? 2 : 1;
  }
  // Notes count as clauses, and so do the two type rules.
  [[nodiscard]] constexpr bool is_full() const {
    size_t clauses = count_ + 2;
    for (const written_clause& clause : written_) clauses += most_clauses_for(clause);
    return count_ == most || clauses >= limits::clauses;
  }

  op_def& def_;
  const declaration& written_;
  size_t count_ = 0;
};

// For OPSIG_CHECK: true if the op has no mistake, and otherwise the first.
struct strict_check {
  signature op;

  constexpr explicit operator bool() const { return first().empty(); }
  [[nodiscard]] constexpr diagnostic error() const { return read_mistake(first()).in_op(op.name()); }

 private:
  [[nodiscard]] constexpr std::string_view first() const {
    for (const note& entry : op.notes())
      if (entry.key == mistake_key) return entry.value;
    return "";
  }
};

}  // namespace opsig::detail::ge_compat
