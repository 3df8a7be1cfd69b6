// Turns the clauses of a REG_OP into those of an ordinary op.
#pragma once

#include <opsig/compat/ge/detail/variables.hpp>

namespace opsig::detail::ge_compat {

class translator {
 public:
  constexpr translator(op_def& def, const declaration& written) : def_(def), written_(written), log_(def, written) {}

  // Every op of a catalogue pays for this loop, so the usual clauses take the fewest steps.
  constexpr void run() {
    if (written_.has_variables) variable_translator(def_, written_, log_).declare_all();
    for (const written_clause *clause = written_.clauses, *end = clause + written_.count; clause != end; ++clause) {
      if (clause->kind == field_kind::input || clause->kind == field_kind::output) {
        if (clause->types->understood && clause->how != arity::variadic) {
          add_operand(*clause, *clause->name, clause->types->members, clause->types->is_one_type);
        } else {
          add_unusual_operand(*clause);
        }
      } else if (clause->kind == field_kind::attribute) {
        add_attribute(*clause);
      } else if (clause->kind == field_kind::region) {
        clause->how == arity::variadic ? def_.variadic_region(*clause->name) : def_.region(*clause->name);
      }
    }
  }

 private:
  // A result that the declaration leaves open is `partial`: unknown, unless the caller or a rule says more.
  template <class Pattern>
  constexpr void add_operand(const written_clause& operand, const chars& name, const Pattern& pattern, bool settled) {
    if (operand.kind == field_kind::input) {
      operand.how == arity::required   ? def_.input(name, pattern)
      : operand.how == arity::optional ? def_.optional_input(name, pattern)
                                       : def_.variadic_input(name, pattern);
    } else if (operand.how == arity::required) {
      settled ? def_.output(name, pattern) : def_.output(name, pattern, dsl::partial);
    } else {
      settled ? def_.variadic_output(name, pattern) : def_.variadic_output(name, pattern, dsl::partial);
    }
  }

  constexpr void add_unusual_operand(const written_clause& operand) {
    if (operand.how != arity::variadic || !has_namesake(operand)) return add_named(operand, *operand.name);
    const text name = text(operand.name_view()) << "_dynamic";
    log_.add(operand, text("another ") << kind_name(operand.kind) << " has this name, so it is called " << named(name));
    add_named(operand, name);
  }

  // Graph Engine lets a dynamic operand share its name with a single one.
  [[nodiscard]] constexpr bool has_namesake(const written_clause& operand) const {
    for (const written_clause& other : written_)
      if (other.kind == operand.kind && other.how != arity::variadic && other.name->size == operand.name->size &&
          other.name_view() == operand.name_view())
        return true;
    return false;
  }

  constexpr void add_named(const written_clause& operand, const chars& name) {
    const type_text& types = *operand.types;
    if (types.understood) return add_operand(operand, name, types.members, types.is_one_type);
    variable_translator variables(def_, written_, log_);
    if (const written_clause* variable = variables.named_by(operand); variable != written_.end()) {
      const text pattern = variables.pattern(operand, *variable);
      if (operand.kind == field_kind::output && operand.how == arity::variadic &&
          variables.is_attribute_list(*variable))
        return void(def_.variadic_output(name, pattern.view(), dsl::partial,
                                         dsl::times(text("len(") << variable->name_view() << ')')));
      const bool settled = operand.kind == field_kind::output && variables.is_settled(*variable);
      return add_operand(operand, name, pattern.view(), settled && !pattern.view().starts_with("some "));
    }
    log_.add_meaningless(operand);
    add_operand(operand, name, std::string_view("any"), false);
  }

  constexpr void add_attribute(const written_clause& attr) {
    if (attr.how == arity::required) return void(def_.required_attr(*attr.name, attr.value_kind));
    def_.attr(*attr.name, attr.fallback->value);
    if (const default_mistake& mistake = attr.fallback->mistake; mistake.found)
      log_.add(attr, mistake.message, mistake.likely);
  }

  op_def& def_;
  const declaration& written_;
  mistake_log log_;
};

constexpr void translate(op_def& def, const declaration& written) { translator(def, written).run(); }

}  // namespace opsig::detail::ge_compat
