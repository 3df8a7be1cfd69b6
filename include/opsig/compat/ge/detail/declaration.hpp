// The clauses of one REG_OP as they were written. They are translated at its end, as DATATYPE may follow its uses.
#pragma once

#include <opsig/compat/ge/detail/attribute_kinds.hpp>
#include <opsig/compat/ge/detail/type_text.hpp>
#include <opsig/declare/op_def.hpp>

namespace opsig::detail::ge_compat {

// It points to temporaries of the declaration's one expression.
struct written_clause {
  field_kind kind;
  arity how;
  uint32_t line;
  const chars* name;
  const type_text* types;         // of an input, an output or a variable
  const default_value* fallback;  // of an optional attribute
  attr_kind value_kind;

  [[nodiscard]] constexpr std::string_view name_view() const { return {name->at, name->size}; }
};

// Not constexpr: the compiler's error shows its name.
inline void OP_END_FACTORY_REG_must_repeat_the_name_given_to_REG_OP() {}

struct declaration {
  const char* op_name;
  const char* file;
  size_t count = 0;
  bool has_variables = false;
  written_clause clauses[limits::clauses + 1]{};  // one too many reaches the builder, which says so

  constexpr declaration& field(field_kind kind, arity how, const chars& name, uint32_t line, const type_text& types) {
    clauses[count > limits::clauses ? limits::clauses : count++] = {kind, how, line, &name, &types, nullptr, {}};
    return *this;
  }
  constexpr declaration& variable(const chars& name, uint32_t line, const type_text& types) {
    has_variables = true;
    return field(field_kind::type_var, arity::required, name, line, types);
  }
  constexpr declaration& attr(const chars& name, uint32_t line, const default_value& fallback) {
    clauses[count > limits::clauses ? limits::clauses : count++] = {
        field_kind::attribute, arity::optional, line, &name, nullptr, &fallback, {}};
    return *this;
  }
  // A required attribute or a region.
  constexpr declaration& bare(field_kind kind, arity how, const chars& name, attr_kind value_kind = {}) {
    clauses[count > limits::clauses ? limits::clauses : count++] = {kind, how, 0, &name, nullptr, nullptr, value_kind};
    return *this;
  }
  constexpr declaration& close(const char* name) {
    if (std::string_view(name) != op_name) OP_END_FACTORY_REG_must_repeat_the_name_given_to_REG_OP();
    return *this;
  }

  [[nodiscard]] constexpr const written_clause* begin() const { return clauses; }
  [[nodiscard]] constexpr const written_clause* end() const { return clauses + count; }
  // end() where there is none.
  [[nodiscard]] constexpr const written_clause* find(field_kind kind, std::string_view name) const {
    size_t i = 0;
    while (i != count && (clauses[i].kind != kind || clauses[i].name_view() != name)) ++i;
    return clauses + i;
  }
};

}  // namespace opsig::detail::ge_compat
