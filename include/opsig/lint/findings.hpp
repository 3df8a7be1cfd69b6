// The checks of `lint`, and the list of what they find.
#pragma once

#include <opsig/lint/storage.hpp>
#include <opsig/lint/swapping.hpp>
#include <opsig/signature/mistake_note.hpp>

namespace opsig::detail {

class [[nodiscard]] findings : public indexed<findings> {
 public:
  using value_type = diagnostic;

  // True if there are none.
  constexpr explicit operator bool() const { return found_.empty(); }
  // The first.
  [[nodiscard]] constexpr diagnostic error() const { return found_.empty() ? diagnostic() : found_[0]; }
  [[nodiscard]] constexpr size_t size() const { return found_.size(); }
  constexpr const diagnostic& operator[](size_t index) const OPSIG_DETAIL_VIEWED {
    if (index >= size()) misuse("lint has no finding with that index");
    return found_[index];
  }

  // One a line.
  constexpr void print(text& out) const {
    separator newline("\n");
    for (const diagnostic& finding : found_) out << newline() << finding;
  }

  constexpr void examine(const signature& op) {
    for (const note& entry : op.notes())
      if (entry.key == mistake_key) add(op, read_mistake(entry.value));
    const variable_uses uses(op);
    check_traits(op, uses);
    for (const output_field output : op.outputs()) check_storage(op, output);
    check_spelling(op, uses.all());
  }

 private:
  constexpr void add(const signature& op, diagnostic finding) {
    found_.push_back(finding.in_op(op.since() == 1 ? text(op.name()) : to_text(op.name(), '@', op.since())));
  }
  static constexpr diagnostic mistake(std::string_view sentence) { return diagnostic(errc::bad_declaration, sentence); }

  static constexpr diagnostic effect_of_pure_op(const signature& op) {
    for (const input_field input : op.inputs())
      if (is_written_to(input))
        return mistake("the op 'writes' it, but is 'pure', and a pure op has no effect; remove one of the two")
            .in_field(field_kind::input, input.name());
    return mistake("it is both 'pure' and 'writes', but a pure op has no effect; remove one of the two");
  }

  constexpr void check_traits(const signature& op, const variable_uses& uses) {
    if (op.has(trait::pure | trait::writes)) add(op, effect_of_pure_op(op));
    const fields<input_field> inputs = op.inputs();
    if (!op.has(trait::commutative) || inputs.size() < 2 || has_operands_to_swap(op, uses)) return;
    add(op, mistake(to_text("it is 'commutative', but ", inputs[0], " and ", inputs[1], " cannot change places",
                            inputs.size() == 2 ? "" : ", nor can any other two inputs",
                            "; make them alike or remove the trait")));
  }

  constexpr void check_storage(const signature& op, const output_field& output) {
    if (output.in_place_of().empty()) return;
    const input_field input = op.inputs().find(output.in_place_of());
    if (!never_fits(op, output.pattern(), input.pattern())) return;
    add(op, mistake(to_text("it is in place of ", named(input.name()), ", but ", output.pattern(),
                            " needs more room than ", input.pattern(), " has"))
                .in_field(field_kind::output, output.name()));
  }

  // A misspelt type variable does not compile, so only the others are suspects.
  static constexpr bool is_suspect(const variable_tally& variable) {
    return variable.uses == 1 && !variable.is_declared;
  }
  constexpr void check_spelling(const signature& op, array_view<variable_tally> variables) {
    for (size_t at = 0; at != variables.size(); ++at) {
      const variable_tally& suspect = variables[at];
      if (!is_suspect(suspect)) continue;
      for (size_t other = 0; other != variables.size(); ++other) {
        // Of two that are each used once, the later is blamed.
        if (other >= at && is_suspect(variables[other])) continue;
        if (!are_near_twins(suspect.name, variables[other].name)) continue;
        add(op, mistake(to_text("the variable ", named(suspect.name), " is used only here; did you mean ",
                                named(variables[other].name), '?'))
                    .in_field(suspect.first_kind, suspect.first_field));
        break;
      }
    }
  }

  buffer<diagnostic, 1> found_;
};

}  // namespace opsig::detail
