// Compiles the operands of comparisons that are no integers: strings, floats and element types.
#pragma once

#include <opsig/base/scanner.hpp>
#include <opsig/declare/element_parser.hpp>

namespace opsig::detail {

enum class value_sort : uint8_t { integer, floating, string, element };

constexpr std::string_view noun_of(value_sort sort) {
  if (sort == value_sort::string) return "a string";
  if (sort == value_sort::element) return "an element type";
  return sort == value_sort::floating ? "a float" : "an integer";
}

constexpr value_sort sort_of_kind(attr_kind kind) {
  if (kind == attr_kind::floating) return value_sort::floating;
  if (kind == attr_kind::string) return value_sort::string;
  return kind == attr_kind::dtype ? value_sort::element : value_sort::integer;
}

constexpr bool is_quote(char c) { return c == '"' || c == '\''; }

// The cursor is at the opening quote. Single quotes spare a C++ literal its backslashes.
constexpr void parse_string(pattern_parse& p) {
  const char quote = *p.in.at++;
  const char* const first = p.in.at;
  while (*p.in.at != quote && *p.in.at != '"' && *p.in.at != '\0' && *p.in.at != '\\') ++p.in.at;
  const auto size = static_cast<size_t>(p.in.at - first);
  if (size > limits::name || *p.in.at != quote)
    return p.in.expected("the end of a string of at most 255 characters and no backslash");
  ++p.in.at;
  p.out.put(code::string_literal);
  p.out.put_text(first, size);
}

// Whether the number here, if it is one, has a point or an exponent.
constexpr bool is_at_float(const char* at) {
  if (*at == '-') ++at;
  if (!is_digit(*at)) return false;
  while (is_digit(*at)) ++at;
  return *at == '.' || *at == 'e' || *at == 'E';
}

OPSIG_DETAIL_NOINLINE constexpr void parse_float(pattern_parse& p) {
  size_t rest = 0;
  while (p.in.at[rest] != '\0') ++rest;
  scanner digits(std::string_view(p.in.at, rest));
  const double value = digits.real();
  if (digits.failed()) return p.in.expected("a number that fits a 64-bit float");
  p.in.at += digits.position();
  p.out.put_float(value);
}

// An attribute, an element variable, or the name of an element type. `integer`, with nothing written, for other names.
constexpr value_sort parse_named_value(pattern_parse& p, token name) {
  if (p.in.name_continues()) {
    parse_set_of_one(p, name);
    return value_sort::element;
  }
  const size_t attr = p.find(field_kind::attribute, name);
  if (attr != not_found) {
    const value_sort sort = sort_of_kind(p.scope.kind_of_attr(attr));
    if (sort != value_sort::integer) p.out.put(sort == value_sort::element ? code::dtype_attr : code::value_attr, attr);
    return sort;
  }
  const size_t type_var = p.find(field_kind::type_var, name);
  if (type_var != not_found && !p.scope.fields[type_var].is_whole && p.in.peek() != '(') {
    use_element_in_condition(p, type_var);
    return value_sort::element;
  }
  if (builtin_dtype_id(name.at, name.size) == 0) return value_sort::integer;
  parse_set_of_one(p, name);
  return value_sort::element;
}

// Reads an operand that is no integer, if one is next. Otherwise it reads nothing and gives `integer`.
constexpr value_sort parse_value(pattern_parse& p) {
  const char first = p.in.peek();
  if (is_quote(first)) {
    parse_string(p);
    return value_sort::string;
  }
  if (is_at_float(p.in.at)) {
    parse_float(p);
    return value_sort::floating;
  }
  if (!starts_identifier(first)) return value_sort::integer;
  const token name = p.in.identifier();
  const value_sort sort = parse_named_value(p, name);
  if (sort == value_sort::integer)
    p.in.at = name.at;
  else
    p.summary.uses_names = true;
  return sort;
}

constexpr attribute value_of_literal(node literal) {
  if (literal.op() == code::string_literal) return literal.text();
  if (literal.is(code_class::set)) return literal.only_member();
  return {};
}

// A value that the attribute can never have is a slip, such as a misspelt enumerator.
constexpr void check_choice(pattern_parse& p, size_t attr, node literal) {
  const attribute value = value_of_literal(literal);
  const clause& source = p.scope.clause_of(field_kind::attribute, attr);
  for (option_bytes option = p.scope.def.options_of(source); value && option; option = option.next()) {
    if (option.tag() != option_tag::one_of || constraint(option).allows(value)) continue;
    p.in.reject(text("the attribute ") << named(p.scope.def.view(source.name)) << " is " << constraint(option)
                                       << ", so it is never " << value);
  }
}

constexpr void check_possible(pattern_parse& p, node named_side, node other) {
  if (named_side.op() == code::value_attr || named_side.op() == code::dtype_attr)
    return check_choice(p, named_side.index(), other);
  if (named_side.op() != code::element_var || !other.is(code_class::set)) return;
  const field_bytes variable = p.scope.written(named_side.index());
  if (!variable.pattern().contains(other.only_member()))
    p.in.reject(text("the type variable ") << named(variable.name()) << " is never " << other.only_member());
}

// For a comparison that has just been written, of which a side is no integer.
constexpr void check_comparison(pattern_parse& p, node comparison, value_sort left, value_sort right) {
  if (p.in.failed) return;
  const bool left_is_number = left == value_sort::integer || left == value_sort::floating;
  const bool right_is_number = right == value_sort::integer || right == value_sort::floating;
  if (left_is_number && right_is_number) return;
  if (left != right) return p.in.reject(text() << noun_of(left) << " cannot be compared with " << noun_of(right));
  if (comparison.op() != code::equal && comparison.op() != code::not_equal)
    return p.in.reject(text() << noun_of(left) << " has no order; compare it with == or !=");
  check_possible(p, comparison.part(0), comparison.part(1));
  check_possible(p, comparison.part(1), comparison.part(0));
}

// The cursor is past the parenthesis of bits( or block(.
constexpr void parse_element_size(pattern_parse& p, code function) {
  const token name = p.in.next_identifier();
  const size_t index = name.size == 0 ? not_found : p.find(field_kind::type_var, name);
  if (index == not_found || p.scope.fields[index].is_whole) {
    p.in.at = name.at;
    return p.in.expected("a variable over element types");
  }
  if (p.site.place == pattern_place::range) return reject_in_range(p);
  const bool is_promoted = p.scope.fields[index].source->form == body_kind::promotion;
  if (!is_promoted && !p.scope.written(index).pattern().knows_all_sizes())
    return p.in.reject(text("the sizes of ") << name
                                             << " are not known; give it a set in which each type of your own has "
                                                "its bits, as in dtype::named(name, bits, block)");
  p.summary.uses_names = true;
  p.out.put(function, index);
  p.in.expect(')');
}

// The cells of one row, up to a semicolon or the closing parenthesis. Gives their number.
template <class ParseCell>
constexpr size_t parse_row(pattern_parse& p, ParseCell parse_cell) {
  code_writer head = p.out;
  p.out.put(code::row, 0);
  size_t count = 0;
  do {
    parse_cell(p, p.in.next_identifier());
    ++count;
  } while (count != max_parts && p.in.accept(','));
  head.put(code::row, count);
  return count;
}

constexpr void parse_column_variable(pattern_parse& p, token name) {
  const size_t index = name.size == 0 ? not_found : p.find(field_kind::type_var, name);
  if (index != not_found && !p.scope.fields[index].is_whole) return use_element_in_condition(p, index);
  p.in.at = name.at;
  p.in.expected("a variable over element types");
}

constexpr void parse_cell(pattern_parse& p, token first) {
  if (first.size == 0) return p.in.expected("an element type");
  parse_set(p, first);
}

// rows(A, B; f16, f32; i8, i32), from past the opening parenthesis.
constexpr void parse_rows(pattern_parse& p) {
  if (p.site.place != pattern_place::expression) return p.in.reject("rows belongs in .where");
  code_writer head = p.out;
  p.out.put(code::rows, 0);
  const size_t columns = parse_row(p, parse_column_variable);
  size_t count = 1;
  p.in.expect(';');
  do {
    const size_t cells = parse_row(p, parse_cell);
    if (cells != columns)
      p.in.reject(text("row ") << count << " has " << counted{cells, "element type"} << " for "
                               << counted{columns, "variable"});
    ++count;
  } while (count != max_parts && p.in.accept(';'));
  head.put(code::rows, count);
  p.in.expect(')');
}

}  // namespace opsig::detail
