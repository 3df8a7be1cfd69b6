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
  std::uint32_t line;
  const chars* name;
  const type_text* types;         // of an input, an output or a variable
  const default_value* fallback;  // of an optional attribute
  attr_kind value_kind;

  [[nodiscard]] constexpr std::string_view name_view() const { return {name->at, name->size}; }
  // Graph Engine pastes a name to a prefix, so it may start with a digit. An identifier may not.
  [[nodiscard]] constexpr text identifier() const { return text(is_digit(*name->at) ? "_" : "") << name_view(); }
};

// Not constexpr: the compiler's error shows its name.
inline void OP_END_FACTORY_REG_must_repeat_the_name_given_to_REG_OP() {}

struct declaration {
  // One clause too many reaches the builder, which says so.
  static constexpr size_t capacity = limits::clauses + 1;

  const char* op_name;
  size_t op_name_size;
  const char* file;
  size_t count = 0;
  bool has_variables = false;
  written_clause clauses[capacity]{};

  constexpr declaration& field(field_kind kind, arity how, const chars& name, std::uint32_t line,
                               const type_text& types) {
    if (count != capacity) clauses[count++] = {kind, how, line, &name, &types, nullptr, {}};
    return *this;
  }
  constexpr declaration& variable(const chars& name, std::uint32_t line, const type_text& types) {
    has_variables = true;
    return field(field_kind::type_var, arity::required, name, line, types);
  }
  constexpr declaration& attr(const chars& name, std::uint32_t line, const default_value& fallback) {
    if (count != capacity)
      clauses[count++] = {field_kind::attribute, arity::optional, line, &name, nullptr, &fallback, {}};
    return *this;
  }
  // A required attribute or a region.
  constexpr declaration& bare(field_kind kind, arity how, const chars& name, attr_kind value_kind = {}) {
    if (count != capacity) clauses[count++] = {kind, how, 0, &name, nullptr, nullptr, value_kind};
    return *this;
  }
  // It does nothing in Graph Engine either.
  constexpr declaration& INFER_SHAPE_AND_TYPE() { return *this; }
  // Comparing string_views here would add 3 % to the compile of a catalogue.
  constexpr declaration& close(const char* name, size_t size) {
    if (size != op_name_size || !same_bytes(name, op_name, size))
      OP_END_FACTORY_REG_must_repeat_the_name_given_to_REG_OP();
    return *this;
  }

  [[nodiscard]] constexpr const written_clause* begin() const OPSIG_DETAIL_VIEWED { return clauses; }
  [[nodiscard]] constexpr const written_clause* end() const OPSIG_DETAIL_VIEWED { return clauses + count; }
  // end() where there is none.
  [[nodiscard]] constexpr const written_clause* find(field_kind kind, std::string_view name) const OPSIG_DETAIL_VIEWED {
    size_t i = 0;
    while (i != count && (clauses[i].kind != kind || clauses[i].name_view() != name)) ++i;
    return clauses + i;
  }
};

}  // namespace opsig::detail::ge_compat
