// Mistakes that Graph Engine accepts, kept as notes of the op for `opsig lint` and for OPSIG_GE_STRICT.
//
// The value of a "lint" note is six parts joined by tabs: kind of field, field, line, likely spelling, message, file.
#pragma once

#include <opsig/compat/ge/detail/declaration.hpp>
#include <opsig/signature/signature.hpp>

namespace opsig::detail::ge_compat {

class mistake_log {
 public:
  constexpr mistake_log(op_def& def, const declaration& written) : def_(def), written_(written) {}

  constexpr void add(const written_clause& culprit, std::string_view message, std::string_view likely = "") {
    if (is_full()) return;
    ++count_;
    def_.note("lint", text() << kind_name(culprit.kind) << '\t' << culprit.name_view() << '\t' << culprit.line << '\t'
                             << likely << '\t' << message
                             << (is_full() ? " (this op's further mistakes, if any, are not recorded)" : "") << '\t'
                             << written_.file);
  }

  // For types that are not understood and name no variable.
  constexpr void add_meaningless(const written_clause& culprit) {
    constexpr std::string_view outcome = ", so any type is accepted";
    const size_t before = count_;
    for (word_reader reader(culprit.types->source); reader.next() && !is_full();) {
      const std::string_view word = reader.word();
      if (reader.is_quoted() && !culprit.types->lone_word.empty() && culprit.kind != field_kind::type_var) {
        add(culprit, text("no DATATYPE declares ") << named(word) << outcome, likely_variable(word));
      } else if (reader.meaning().kind == word_kind::unknown && !reader.is_quoted()) {
        add(culprit, text() << named(word) << " is no element type or set" << outcome, known_words.likely(word));
      }
    }
    if (count_ == before) add(culprit, text() << named(culprit.types->source) << " names no types" << outcome);
  }

  [[nodiscard]] constexpr std::string_view likely_variable(std::string_view wrong) const {
    std::string_view best = "";
    size_t least = 3;
    for (const written_clause& clause : written_) {
      if (clause.kind != field_kind::type_var) continue;
      if (const size_t distance = edit_distance(wrong, clause.name_view(), 2); distance < least)
        best = clause.name_view(), least = distance;
    }
    return best;
  }

 private:
  // Notes count as clauses, and finding a likely spelling takes from the compilers' budget of steps.
  static constexpr size_t most = 32;
  [[nodiscard]] constexpr bool is_full() const {
    size_t clauses = count_ + 2;  // the two type rules, which have notes on variables and outputs
    for (const written_clause& clause : written_)
      clauses += clause.kind == field_kind::type_var ? 3 : clause.kind == field_kind::output ? 2 : 1;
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
  [[nodiscard]] constexpr text error() const {
    std::string_view rest = first();
    const auto take = [&rest] {
      size_t size = 0;
      while (rest[size] != '\t') ++size;
      const std::string_view part = rest.substr(0, size);
      rest.remove_prefix(size + 1);
      return part;
    };
    const std::string_view kind = take(), field = take(), line = take(), likely = take(), message = take();
    text out = to_text(rest, ':', line, ": ", op.name(), ": ", kind, ' ', named(field), ": ", message);
    if (!likely.empty()) out << "; did you mean " << named(likely) << '?';
    return out;
  }

 private:
  [[nodiscard]] constexpr std::string_view first() const {
    for (const note& entry : op.notes())
      if (entry.key == "lint") return entry.value;
    return "";
  }
};

}  // namespace opsig::detail::ge_compat
