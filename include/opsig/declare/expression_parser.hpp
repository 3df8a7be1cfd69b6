// Compiles the expressions of shapes, conditions and counts into pattern code.
#pragma once

#include <opsig/declare/value_parser.hpp>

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
  const bool is_hex = p.in.at[0] == '0' && p.in.at[1] == 'x' && hex_digit(p.in.at[2]) >= 0;
  if (is_hex) p.in.at += 2;
  int64_t value = 0;
  for (; is_hex ? hex_digit(*p.in.at) >= 0 : is_digit(*p.in.at); ++p.in.at) {
    const bool fits = checked_mul(value, is_hex ? 16 : 10, value) && checked_add(value, hex_digit(*p.in.at), value);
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

// What has(list, item) looks for, in the attribute `attr`.
constexpr void parse_wanted_item(pattern_parse& p, size_t attr) {
  const attr_kind kind = item_kind(p.scope.kind_of_attr(attr));
  const node item{p.out.at};
  const value_sort sort = parse_value(p);
  if (sort == value_sort::integer) parse_expression(p, strength::sum);
  if (p.in.failed) return;
  if (sort != sort_of_kind(kind))
    return p.in.reject(text("a list of kind ")
                       << kind_name(list_kind(kind)).view() << " cannot have " << noun_of(sort));
  check_choice(p, attr, item);
}

// has(list, item) or has(input, "property"), from past the opening parenthesis.
constexpr void parse_has(pattern_parse& p) {
  const token name = p.in.next_identifier();
  const size_t attr = p.find(field_kind::attribute, name);
  const size_t input = p.find(field_kind::input, name);
  const attr_kind kind = p.scope.kind_of_attr(attr);
  const bool is_list_attr = kind == attr_kind::integers || kind == attr_kind::strings || kind == attr_kind::dtypes;
  if (!is_list_attr && input == not_found)
    return reject_name(p, name, "an input, or a list of integers, strings or dtypes");
  p.summary.uses_names = true;
  p.in.expect(',');
  if (!p.enter()) return;
  if (is_list_attr) {
    p.out.put(code::attr_has, attr);
    parse_wanted_item(p, attr);
  } else if (is_quote(p.in.peek())) {
    p.out.put(code::input_has, input);
    parse_string(p);
  } else {
    p.in.expected("the name of a property in quotes");
  }
  p.leave();
  p.in.expect(')');
}

// The cursor is just past the opening parenthesis.
constexpr void parse_function(pattern_parse& p, token name) {
  if (name.is("len")) return parse_summary(p, code::len_var, code::len_attr);
  if (name.is("sum")) return parse_summary(p, code::sum_var, code::sum_attr);
  if (name.is("prod")) return parse_summary(p, code::prod_var, code::prod_attr);
  if (name.is("min")) return parse_arguments(p, code::minimum);
  if (name.is("max")) return parse_arguments(p, code::maximum);
  if (name.is("if")) return parse_arguments(p, code::choose);
  if (name.is("has")) return parse_has(p);
  if (name.is("bits")) return parse_element_size(p, code::bits_of_var);
  if (name.is("block")) return parse_element_size(p, code::block_of_var);
  if (name.is("rows")) return parse_rows(p);
  p.in.reject(text() << name << " is no function; there are min, max, if, sum, prod, len, has, bits, block and rows"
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
      return at[1] == '&' ? code::both : code::bit_and;
    case '|':
      return at[1] == '|' ? code::either : no_operator;
    default:
      return no_operator;
  }
}

OPSIG_DETAIL_COLD constexpr void reject_use_of(pattern_parse& p, value_sort sort) {
  p.in.reject(text() << noun_of(sort) << " can only be compared, as in mode == \"max\"");
}

// The operator at the cursor, without moving past it.
constexpr code next_operator(pattern_cursor& in) {
  in.peek();
  return infix_operator_at(in.at);
}

// The right side of the comparison that starts at `comparison`.
constexpr void parse_compared(pattern_parse& p, node comparison, value_sort left) {
  const value_sort right = parse_value(p);
  if (right == value_sort::integer) {
    parse_expression(p, tighter(strength::comparison));
  } else {
    const code after = next_operator(p.in);
    if (after != no_operator && form_of_code(after).binds > strength::comparison) return reject_use_of(p, right);
  }
  if (left != value_sort::integer || right != value_sort::integer) check_comparison(p, comparison, left, right);
}

// Reads operands for as long as the operators between them bind at least as tightly as `loosest`.
constexpr void parse_expression(pattern_parse& p, strength loosest) {
  char* const left = p.out.at;
  value_sort left_sort = loosest <= strength::comparison ? parse_value(p) : value_sort::integer;
  if (left_sort == value_sort::integer) parse_operand(p);
  bool left_is_comparison = false;
  for (code op = next_operator(p.in); op != no_operator; op = next_operator(p.in)) {
    const code_form& form = form_of_code(op);
    const bool is_comparison = form.binds == strength::comparison;
    if (form.binds < loosest || (left_sort != value_sort::integer && !is_comparison)) break;
    if (is_comparison && left_is_comparison) return p.in.expected("&& between two comparisons");
    left_is_comparison = is_comparison;
    ++p.operators;
    if (p.operators > max_operators)
      return p.in.reject(text("a pattern has at most ") << max_operators << " operators");
    p.in.at += form.keyword[1] == '\0' ? 1 : 2;
    p.out.wrap(left, op);
    if (is_comparison)
      parse_compared(p, node{left}, left_sort);
    else
      parse_expression(p, tighter(form.binds));
    left_sort = value_sort::integer;
  }
  if (left_sort != value_sort::integer) reject_use_of(p, left_sort);
}

}  // namespace opsig::detail
