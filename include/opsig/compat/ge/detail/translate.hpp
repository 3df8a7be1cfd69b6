// Turns the clauses of a REG_OP into those of an ordinary op.
#pragma once

#include <opsig/compat/ge/detail/variables.hpp>

namespace opsig::detail::ge_compat {

// What becomes of a set of types that is written on an input or an output.
enum class operand_sets : std::uint8_t { enforced, advisory };

template <operand_sets Sets>
class translator {
 public:
  constexpr translator(op_def& def OPSIG_DETAIL_VIEWED, const declaration& written OPSIG_DETAIL_VIEWED)
      : def_(def), written_(written), log_(def, written) {}

  // Every op of a catalogue pays for this loop, so the usual clauses take the fewest steps.
  constexpr void run() {
    if (written_.has_variables) variable_translator(def_, written_, log_).declare_all();
    const written_clause* const end = written_.clauses + written_.count;
    for (const written_clause* clause = written_.clauses; clause != end; ++clause) {
      if (is_digit(*clause->name->at)) {
        add_field(*clause, clause->identifier());
      } else {
        add_field(*clause, *clause->name);
      }
    }
  }

 private:
  constexpr void add_field(const written_clause& clause, const chars& name) {
    switch (clause.kind) {
      case field_kind::input:
      case field_kind::output:
        if (clause.how == arity::variadic && has_namesake(clause)) return add_namesake(clause);
        if (Sets == operand_sets::enforced && clause.types->understood)
          return add_operand(clause, name, clause.types->members, clause.types->is_one_type);
        return add_unusual_operand(clause, name);
      case field_kind::attribute:
        return add_attribute(clause, name);
      case field_kind::region:
        return add_region(clause, name);
      case field_kind::type_var:
      case field_kind::successor:
        return;
    }
  }

  // A result that the declaration does not settle is `partial`: unknown, unless the caller or a rule says more.
  template <class Pattern, class... Options>
  constexpr void add_operand(const written_clause& operand, const chars& name, const Pattern& pattern, bool settled,
                             const Options&... options) {
    if (operand.kind == field_kind::input) {
      if (operand.how == arity::required) {
        def_.input(name, pattern, options...);
      } else if (operand.how == arity::optional) {
        def_.optional_input(name, pattern, options...);
      } else {
        def_.variadic_input(name, pattern, options...);
      }
    } else if (settled) {
      add_output(operand, name, pattern, options...);
    } else {
      add_output(operand, name, pattern, dsl::partial, options...);
    }
  }
  template <class Pattern, class... Options>
  constexpr void add_output(const written_clause& output, const chars& name, const Pattern& pattern,
                            const Options&... options) {
    if (output.how == arity::required) {
      def_.output(name, pattern, options...);
    } else {
      def_.variadic_output(name, pattern, options...);
    }
  }

  // Graph Engine lets a dynamic operand share its name with a single one.
  [[nodiscard]] constexpr bool has_namesake(const written_clause& operand) const {
    for (const written_clause& other : written_)
      if (other.kind == operand.kind && other.how != arity::variadic && other.name->size == operand.name->size &&
          other.name_view() == operand.name_view())
        return true;
    return false;
  }
  constexpr void add_namesake(const written_clause& operand) {
    const text name = operand.identifier() << "_dynamic";
    log_.add(operand, text("another ") << kind_name(operand.kind) << " has this name, so it is called " << named(name));
    add_unusual_operand(operand, name);
  }

  constexpr void add_unusual_operand(const written_clause& operand, const chars& name) {
    if (operand.types->understood) return add_with_set(operand, name);
    variable_translator variables(def_, written_, log_);
    const written_clause* variable = variables.named_by(operand);
    if (variable != written_.end()) return add_with_variable(operand, name, variables, *variable);
    log_.add_meaningless(operand);
    add_operand(operand, name, std::string_view("any"), false);
  }

  constexpr void add_with_set(const written_clause& operand, const chars& name) {
    const type_text& types = *operand.types;
    if constexpr (Sets == operand_sets::advisory) {
      add_operand(operand, name, dsl::any, false, dsl::doc(text("Declared as ") << types.members << '.'));
    } else {
      add_operand(operand, name, types.members, types.is_one_type);
    }
  }

  constexpr void add_with_variable(const written_clause& operand, const chars& name, variable_translator& variables,
                                   const written_clause& variable) {
    const text pattern = variables.pattern(operand, variable);
    if (operand.kind == field_kind::input) return add_operand(operand, name, pattern.view(), false);
    if (operand.how == arity::variadic && variables.is_attribute_list(variable))
      return add_output(operand, name, pattern.view(), dsl::partial,
                        dsl::times(text("len(") << variable.name_view() << ')'));
    const bool is_one_of_a_list = operand.how != arity::variadic && variables.is_list(variable);
    add_operand(operand, name, pattern.view(), variables.is_settled(variable) && !is_one_of_a_list);
  }

  constexpr void add_attribute(const written_clause& attr, const chars& name) {
    if (attr.how == arity::required) {
      def_.required_attr(name, attr.value_kind);
      return;
    }
    def_.attr(name, attr.fallback->value);
    const default_mistake& mistake = attr.fallback->mistake;
    if (mistake.found) log_.add(attr, mistake.message, mistake.likely);
  }

  constexpr void add_region(const written_clause& region, const chars& name) {
    if (region.how == arity::variadic) {
      def_.variadic_region(name);
    } else {
      def_.region(name);
    }
  }

  op_def& def_;
  const declaration& written_;
  mistake_log log_;
};

template <operand_sets Sets>
constexpr void translate(op_def& def, const declaration& written) {
  translator<Sets>(def, written).run();
}

}  // namespace opsig::detail::ge_compat
