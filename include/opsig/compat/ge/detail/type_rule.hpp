// The rule for all else that DATATYPE can say and a pattern cannot. It reads these notes of the op:
//
//   ge.attribute   "T"                    T takes the attribute of its name where no operand gives it
//   ge.ordered     "T DT_FLOAT DT_INT8"   T's entries, which go by position with those of the other such variables
//   ge.promote     "T A B"                T is promoted from lists, or from variables that no input binds
#pragma once

#include <opsig/compat/ge/detail/attribute_rule.hpp>

namespace opsig::detail::ge_compat {

inline constexpr std::string_view attribute_note = "ge.attribute";
inline constexpr std::string_view ordered_note = "ge.ordered";
inline constexpr std::string_view promote_note = "ge.promote";

// The variable that gives an operand its element type, or "". Every operand of this layer is a tensor or `any`.
constexpr std::string_view variable_of(const input_field& operand) { return operand.pattern().part(0).name(); }

// What an operand makes of its variable.
enum class binding_of : std::uint8_t { nothing, one_type, list };

constexpr binding_of form_of(const input_field& operand) {
  const std::string_view keyword = operand.pattern().part(0).keyword();
  if (keyword == "each") return binding_of::list;
  return keyword == "some" ? binding_of::nothing : binding_of::one_type;
}

class type_solver {
 public:
  constexpr explicit type_solver(rule_context& call OPSIG_DETAIL_VIEWED) : call_(call), notes_(call.op().notes()) {}

  constexpr void run() {
    choose_rows();
    for (const output_field output : call_.op().outputs()) {
      const std::string_view variable = variable_of(output);
      if (form_of(output) == binding_of::nothing) continue;
      if (!has(attribute_note, variable) && !has(ordered_note, variable) && !has(promote_note, variable)) continue;
      const size_t count = form_of(output) == binding_of::list ? length(variable) : no_list;
      if (count != no_list) call_.set_result_count(output.name(), count);
      fill(output, variable);
    }
  }

 private:
  static constexpr size_t no_list = SIZE_MAX;

  // What follows the variable's name in its note, with the space before it.
  [[nodiscard]] constexpr std::string_view note_of(std::string_view key, std::string_view variable) const {
    for (const note& entry : notes_) {
      word_reader reader(entry.value);
      if (entry.key != key || !reader.next()) continue;
      if (reader.word() == variable)
        return entry.value.size() == variable.size() ? " " : entry.value.substr(variable.size());
    }
    return "";
  }
  [[nodiscard]] constexpr bool has(std::string_view key, std::string_view variable) const {
    return !note_of(key, variable).empty();
  }

  constexpr void fill(const output_field& output, std::string_view variable) {
    const size_t first = call_.result_position(output.name());
    const size_t last = end_of_results(call_, output);
    for (size_t at = first; at < last && call_.ok(); ++at)
      if (const dtype element = value(variable, at - first)) call_.set_element(at, element);
  }

  // The operands of the first input that binds the variable, as a list or as one type, and is present.
  constexpr type_range operands(std::string_view variable, binding_of form) {
    for (const input_field input : call_.op().inputs()) {
      const type_range present = call_.inputs(input.name());
      if (!present[0].is_none() && variable_of(input) == variable && form_of(input) == form) return present;
    }
    return {};
  }

  constexpr size_t length(std::string_view variable) {
    if (const size_t count = operands(variable, binding_of::list).size(); count != 0) return count;
    if (has(attribute_note, variable) && is_list(call_.attr(variable).kind())) return call_.attr(variable).size();
    size_t common = no_list;
    for (word_reader source(note_of(promote_note, variable)); source.next();) {
      const size_t count = length(source.word());
      if (count != no_list && common != no_list && count != common)
        call_.fail(
            diagnostic(errc::operand_count, text("it promotes lists of ") << common << " and " << count << " types")
                .in_field(field_kind::type_var, variable));
      if (count != no_list) common = count;
    }
    if (common != no_list) return common;
    for (const input_field input : call_.op().inputs())
      if (variable_of(input) == variable && form_of(input) == binding_of::list) return 0;
    return no_list;
  }

  // `member` chooses from a list.
  constexpr dtype value(std::string_view variable, size_t member) {
    if (has(promote_note, variable)) return promoted(variable, member);
    const dtype element = from_call(variable, member);
    return element ? element : only_entry(variable);
  }

  // What the operands or the attribute say.
  constexpr dtype from_call(std::string_view variable, size_t member) {
    if (const type_range list = operands(variable, binding_of::list); list.size() != 0) return list[member].element();
    if (has(attribute_note, variable) && operands(variable, binding_of::one_type).size() == 0)
      return from_attribute(variable, member);
    return call_.bound_element(variable);
  }

  constexpr dtype from_attribute(std::string_view variable, size_t member) {
    const dtype element = element_in_attribute(call_, variable, member);
    return element || is_list(call_.attr(variable).kind()) ? element : call_.bound_element(variable);
  }

  constexpr dtype promoted(std::string_view variable, size_t member) {
    dtype common;
    for (word_reader source(note_of(promote_note, variable)); source.next();) {
      const dtype next = value(source.word(), member);
      if (!next) return {};
      const dtype both = common ? promote_as_ge(common, next) : next;
      if (!both)
        call_.fail(diagnostic(errc::type_mismatch, text() << common << " and " << next << " have no common type")
                       .in_field(field_kind::type_var, variable));
      common = both;
    }
    return common;
  }

  // Strikes out the positions of the ordered lists that what is known contradicts.
  constexpr void choose_rows() {
    text known;
    for (const note& entry : notes_) {
      word_reader reader(entry.value);
      if (entry.key != ordered_note || !reader.next()) continue;
      const std::string_view variable = reader.word();
      const dtype element = from_call(variable, 0);
      bool any_left = false;
      for (size_t row = 0; reader.next(); ++row) {
        if (row == possible_.size()) possible_.push_back(true);
        const dtype listed = ge_dtype(reader.meaning().number);
        if (element && listed && element != listed) possible_[row] = false;
        any_left = any_left || possible_[row];
      }
      if (!any_left)
        return call_.fail(diagnostic(errc::type_mismatch, text() << element << " does not go with " << known.view()
                                                                 << " in the ordered lists")
                              .in_field(field_kind::type_var, variable));
      if (element) known << (known.empty() ? "" : ", ") << variable << " = " << element;
    }
  }

  // The entry on which the remaining positions agree.
  [[nodiscard]] constexpr dtype only_entry(std::string_view variable) const {
    dtype only;
    word_reader reader(note_of(ordered_note, variable));
    for (size_t row = 0; row != possible_.size() && reader.next(); ++row) {
      if (!possible_[row]) continue;
      const dtype listed = ge_dtype(reader.meaning().number);
      if (!listed || (only && only != listed)) return {};
      only = listed;
    }
    return only;
  }

  rule_context& call_;
  buffer<note, 4> notes_;
  buffer<bool, 64> possible_;
};

constexpr void solve_types(rule_context& call) { type_solver(call).run(); }

}  // namespace opsig::detail::ge_compat
