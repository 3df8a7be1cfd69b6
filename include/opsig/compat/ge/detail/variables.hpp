// Translates DATATYPE clauses, and the operands that name them.
#pragma once

#include <opsig/compat/ge/detail/mistakes.hpp>
#include <opsig/compat/ge/detail/type_rule.hpp>

namespace opsig::detail::ge_compat {

class variable_translator {
 public:
  constexpr variable_translator(op_def& def OPSIG_DETAIL_VIEWED, const declaration& written OPSIG_DETAIL_VIEWED,
                                mistake_log& log OPSIG_DETAIL_VIEWED)
      : def_(def), written_(written), log_(log) {}

  // Promotions come last, as the builder wants their sources first.
  constexpr void declare_all() {
    for (const written_clause& clause : written_)
      if (clause.kind == field_kind::type_var && !is_promotion(clause)) declare_set(clause);
    for (const written_clause& clause : written_)
      if (clause.kind == field_kind::type_var && is_promotion(clause)) declare_promotion(clause);
    if (needs_attributes_) def_.infer(&take_attributes);
    if (needs_rule_) def_.infer(&solve_types);
    for (const written_clause& clause : written_)
      if (clause.kind == field_kind::type_var && clause.types->run_time_check != nullptr)
        def_.infer(clause.types->run_time_check);
  }

  // The DATATYPE that an operand names, or the declaration's end.
  [[nodiscard]] constexpr const written_clause* named_by(const written_clause& operand) const {
    return find(operand.types->lone_word);
  }

  constexpr text pattern(const written_clause& operand, const written_clause& variable) {
    if (!is_list(variable)) return text(variable.name_view());
    if (operand.how == arity::variadic) return text("each ") << variable.name_view();
    log_.add(operand, text() << named(variable.name_view()) << " is a list, but this operand is not dynamic");
    return text("some ") << variable.name_view();
  }

  // Whether the patterns alone give the variable its value.
  [[nodiscard]] constexpr bool is_settled(const written_clause& variable) const {
    if (!is_promotion(variable)) return is_bound(variable, calls::some);
    if (!is_sound(variable) || is_list(variable) || is_bound(variable, calls::some)) return false;
    for (word_reader reader(variable.types->source); reader.next_quoted();) {
      const written_clause& source = *find(reader.word());
      if (!is_settled(source) || takes_attribute(source) || (is_promotion(source) && &source > &variable)) return false;
    }
    return true;
  }

  [[nodiscard]] constexpr bool is_list(const written_clause& variable) const {
    if (!is_promotion(variable) || !is_sound(variable)) return variable.types->wrapper == word_kind::list;
    for (word_reader reader(variable.types->source); reader.next_quoted();)
      if (is_list(*find(reader.word()))) return true;
    return false;
  }

  // Whether it is a list that its attribute alone gives.
  [[nodiscard]] constexpr bool is_attribute_list(const written_clause& variable) const {
    return variable.types->wrapper == word_kind::list && takes_attribute(variable);
  }

 private:
  enum class calls : std::uint8_t { some, all };

  static constexpr size_t max_depth = 8;

  static constexpr bool is_promotion(const written_clause& variable) {
    return variable.types->wrapper == word_kind::promote;
  }
  [[nodiscard]] constexpr const written_clause* find(std::string_view name) const {
    return written_.find(field_kind::type_var, name);
  }

  // Whether a promotion has sources, all declared, and none that leads back to it.
  [[nodiscard]] constexpr bool is_sound(const written_clause& variable, size_t depth = 0) const {
    if (!is_promotion(variable)) return true;
    bool has_source = false;
    for (word_reader reader(variable.types->source); reader.next_quoted();) {
      has_source = true;
      const written_clause* source = find(reader.word());
      if (source == written_.end() || depth == max_depth || !is_sound(*source, depth + 1)) return false;
    }
    return has_source;
  }

  [[nodiscard]] constexpr bool is_bound(const written_clause& variable, calls where) const {
    const bool listed = variable.types->wrapper == word_kind::list;
    for (const written_clause& input : written_) {
      if (input.kind != field_kind::input || input.types->lone_word != variable.name_view()) continue;
      if (listed && input.how == arity::variadic) return true;
      if (!listed && (where == calls::some || input.how == arity::required)) return true;
    }
    return false;
  }

  [[nodiscard]] constexpr bool takes_attribute(const written_clause& variable) const {
    const written_clause* attr = written_.find(field_kind::attribute, variable.name_view());
    if (attr == written_.end() || is_bound(variable, calls::all)) return false;
    const attr_kind kind = attr->how == arity::required ? attr->value_kind : attr->fallback->value.kind();
    if (variable.types->wrapper == word_kind::list) return kind == attr_kind::dtypes || kind == attr_kind::integers;
    return kind == attr_kind::dtype || kind == attr_kind::integer;
  }

  constexpr void leave_to_rule(std::string_view key, std::string_view value) {
    def_.note(key, value);
    needs_rule_ = true;
  }

  constexpr void declare_set(const written_clause& variable) {
    def_.type_var(*variable.name, variable.types->members);
    if (!variable.types->understood) log_.add_meaningless(variable);
    if (takes_attribute(variable)) declare_attribute(variable);
    if (variable.types->wrapper == word_kind::ordered && variable.types->count != 0) declare_order(variable);
  }

  constexpr void declare_attribute(const written_clause& variable) {
    def_.note(attribute_note, variable.name_view());
    if (variable.types->wrapper != word_kind::set || is_bound(variable, calls::some)) {
      needs_rule_ = true;
      return;
    }
    for (const written_clause& output : written_) {
      if (output.kind != field_kind::output || output.types->lone_word != variable.name_view()) continue;
      def_.note(output_note, output.identifier() << ' ' << variable.name_view());
      needs_attributes_ = true;
    }
  }

  constexpr void declare_order(const written_clause& variable) {
    if (rows_ == 0) rows_ = variable.types->count;
    if (variable.types->count != rows_)
      return log_.add(variable, text("its ordered list has ")
                                    << counted{variable.types->count, "type"} << " and the first has " << rows_
                                    << ", so it is taken as a plain set");
    text entries(variable.name_view());
    for (word_reader reader(variable.types->source); reader.next();)
      if (reader.meaning().kind != word_kind::filler && !is_wrapper(reader.meaning().kind))
        entries << ' ' << reader.word();
    leave_to_rule(ordered_note, entries);
  }

  constexpr void declare_promotion(const written_clause& variable) {
    buffer<std::string_view, 8> sources;
    for (word_reader reader(variable.types->source); reader.next_quoted();) sources.push_back(reader.word());
    if (is_settled(variable)) {
      def_.promote(*variable.name, sources, &promote_as_ge);
      return;
    }
    def_.type_var(*variable.name, dsl::any);
    text names(variable.name_view());
    for (const std::string_view source : sources) {
      if (find(source) == written_.end())
        return log_.add(variable, text("no DATATYPE declares ") << named(source) << ", so the promoted type is unknown",
                        log_.likely_variable(source));
      names << ' ' << source;
    }
    if (is_sound(variable)) return leave_to_rule(promote_note, names);
    log_.add(variable, text("it promotes nothing, itself, a faulty promotion, or promotions more than ")
                           << max_depth << " deep, so its type is unknown");
  }

  op_def& def_;
  const declaration& written_;
  mistake_log& log_;
  size_t rows_ = 0;
  bool needs_attributes_ = false;
  bool needs_rule_ = false;
};

}  // namespace opsig::detail::ge_compat
