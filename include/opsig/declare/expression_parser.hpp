// Compiles the expressions of shapes, conditions and counts into pattern code.
#pragma once

#include <opsig/declare/pattern_parse.hpp>

namespace opsig::detail {

constexpr void parse_expression(pattern_parse& p, strength loosest);

// An expression that `close` ends.
constexpr void parse_nested(pattern_parse& p, char close) {
  if (!p.enter()) return;
  parse_expression(p, strength::either);
  p.in.expect(close);
  p.leave();
}

constexpr void parse_number(pattern_parse& p) {
  int64_t value = 0;
  for (; is_digit(*p.in.at); ++p.in.at) {
    const bool fits = checked_mul(value, 10, value) && checked_add(value, *p.in.at - '0', value);
    if (!fits) return p.in.expected("a number that fits in 64 bits");
  }
  p.out.put_number(value);
}

constexpr bool ends_shape_item(char c) { return c == ',' || c == ']' || c == '@'; }

// The name after `each`. With `may_bind`, a variable that is the whole of its item takes its value here.
constexpr void parse_each(pattern_parse& p, bool may_bind) {
  const token name = p.in.next_identifier();
  const size_t attr = p.find(field_kind::attribute, name);
  if (p.scope.kind_of_attr(attr) == attr_kind::integers) {
    p.summary.uses_names = true;
    walk_list(p, code::len_attr, attr);
    return p.out.put(code::each_attr, attr);
  }
  if (!is_capital(*name.at)) return reject_name(p, name, "a list of integers");
  const bool is_bare = ends_shape_item(p.in.peek());
  const size_t variable = use_variable(p, name, variable_kind::each, may_bind && is_bare);
  walk_list(p, code::len_var, variable);
  p.out.put(code::each_dim, variable);
}

// The number of items of an output, an input, or a type variable under `each`. False if `name` is none of those.
constexpr bool put_length_of_field(pattern_parse& p, token name) {
  const size_t output = p.find(field_kind::output, name);
  const size_t input = p.find(field_kind::input, name);
  const size_t type_var = p.find(field_kind::type_var, name);
  if (output != not_found) {
    p.out.put(code::len_output, output);
  } else if (input != not_found) {
    if (p.scope.clause_of(field_kind::input, input).arity() == arity::required)
      p.in.reject(text("len counts operands, and ") << name << " is always one; for its rank, write T[*S] and len(S)");
    p.out.put(code::len_input, input);
  } else if (type_var != not_found) {
    p.out.put(code::len_types, type_var);
  } else {
    return false;
  }
  return true;
}

// The list that sum, prod or len is given, with the function's opcode for each kind of list.
constexpr void parse_summarised_list(pattern_parse& p, code of_variable, code of_attribute) {
  const token name = p.in.next_identifier();
  const size_t attr = p.find(field_kind::attribute, name);
  const attr_kind kind = p.scope.kind_of_attr(attr);
  const bool is_len = of_variable == code::len_var;
  p.summary.uses_names = true;
  if (kind == attr_kind::integers || (is_len && is_list(kind))) return p.out.put(of_attribute, attr);
  if (is_len && put_length_of_field(p, name)) return;
  if (!is_capital(*name.at)) return reject_name(p, name, "a list of integers");
  const size_t variable = p.scope.find_variable(name.at, name.size);
  if (variable == not_found || p.scope.variables[variable].kind == variable_kind::single)
    return p.in.reject(text() << name << " is no list; bind it first as *" << name.view() << " or each "
                              << name.view());
  p.out.put(of_variable, use_variable(p, name, p.scope.variables[variable].kind, false));
}

constexpr void parse_summary(pattern_parse& p, code of_variable, code of_attribute) {
  parse_summarised_list(p, of_variable, of_attribute);
  p.in.expect(')');
}

constexpr void parse_arguments(pattern_parse& p, code function) {
  p.out.put(function);
  for (size_t left = form_of_code(function).parts; left != 0; --left) parse_nested(p, left == 1 ? ')' : ',');
}

// The cursor is just past the opening parenthesis.
constexpr void parse_function(pattern_parse& p, token name) {
  if (name.is("len")) return parse_summary(p, code::len_var, code::len_attr);
  if (name.is("sum")) return parse_summary(p, code::sum_var, code::sum_attr);
  if (name.is("prod")) return parse_summary(p, code::prod_var, code::prod_attr);
  if (name.is("min")) return parse_arguments(p, code::minimum);
  if (name.is("max")) return parse_arguments(p, code::maximum);
  if (name.is("if")) return parse_arguments(p, code::choose);
  p.in.reject(text() << name << " is no function; there are min, max, if, sum, prod and len"
                     << (name.is("rank") ? ", and the rank of T[*S] is len(S)" : ""));
}

// The cursor is just past the opening bracket.
constexpr void parse_list_item(pattern_parse& p, token name) {
  const size_t attr = p.find(field_kind::attribute, name);
  if (attr == not_found && is_capital(*name.at))
    return p.in.reject(text() << name << " cannot be indexed; name the dimension in its pattern, as in T[N, *Rest]");
  if (p.scope.kind_of_attr(attr) != attr_kind::integers) return reject_name(p, name, "a list of integers");
  p.out.put(code::attr_item, attr);
  parse_nested(p, ']');
}

// An operand that starts with a name.
constexpr void parse_named_operand(pattern_parse& p, token name) {
  const char after = p.in.peek();
  if (starts_identifier(after) && name.is("each")) return parse_each(p, false);
  if (after == '(') {
    ++p.in.at;
    return parse_function(p, name);
  }
  p.summary.uses_names = true;
  if (after == '[') {
    ++p.in.at;
    return parse_list_item(p, name);
  }
  const size_t attr = p.find(field_kind::attribute, name);
  if (attr == not_found && is_capital(*name.at))
    return p.out.put(code::dim_var, use_variable(p, name, variable_kind::single, false));
  const attr_kind kind = p.scope.kind_of_attr(attr);
  if (kind == attr_kind::integer || kind == attr_kind::boolean) return p.out.put(code::int_attr, attr);
  reject_name(p, name, "an integer, or one item of a list of integers");
}

constexpr void parse_operand(pattern_parse& p) {
  const char first = p.in.peek();
  if (is_digit(first)) return parse_number(p);
  if (starts_identifier(first)) return parse_named_operand(p, p.in.identifier());
  if (p.in.accept('(')) return parse_nested(p, ')');
  if (p.in.accept('?')) return p.out.put(code::unknown_dim);
  if (!p.in.accept('-')) return p.in.expected("a dimension");
  if (!p.enter()) return;
  p.out.put(code::negate);
  parse_operand(p);
  p.leave();
}

inline constexpr code no_operator = code::unknown_dim;

constexpr code infix_operator_at(const char* at) {
  switch (*at) {
    case '+':
      return code::add;
    case '-':
      return code::subtract;
    case '*':
      return code::multiply;
    case '/':
      return code::divide;
    case '%':
      return code::remainder;
    case '<':
      return at[1] == '=' ? code::less_equal : code::less;
    case '>':
      return at[1] == '=' ? code::greater_equal : code::greater;
    case '=':
      return at[1] == '=' ? code::equal : no_operator;
    case '!':
      return at[1] == '=' ? code::not_equal : no_operator;
    case '&':
      return at[1] == '&' ? code::both : no_operator;
    case '|':
      return at[1] == '|' ? code::either : no_operator;
    default:
      return no_operator;
  }
}

// Reads operands for as long as the operators between them bind at least as tightly as `loosest`.
constexpr void parse_expression(pattern_parse& p, strength loosest) {
  char* const left = p.out.at;
  parse_operand(p);
  bool left_is_comparison = false;
  while (true) {
    p.in.peek();
    const code op = infix_operator_at(p.in.at);
    if (op == no_operator) return;
    const code_form& form = form_of_code(op);
    if (form.binds < loosest) return;
    const bool is_comparison = form.binds == strength::comparison;
    if (is_comparison && left_is_comparison) return p.in.expected("&& between two comparisons");
    left_is_comparison = is_comparison;
    ++p.operators;
    if (p.operators > max_operators)
      return p.in.reject(text("a pattern has at most ") << max_operators << " operators");
    p.in.at += form.keyword[1] == '\0' ? 1 : 2;
    p.out.wrap(left, op);
    parse_expression(p, tighter(form.binds));
  }
}

}  // namespace opsig::detail
