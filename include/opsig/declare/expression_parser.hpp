// Compiles the expressions of shapes, conditions and counts into pattern code.
#pragma once

#include <opsig/declare/pattern_scope.hpp>
#include <opsig/signature/pattern.hpp>

namespace opsig::detail {

struct expression_parser : pattern_scope {
  // Levels: 1 ||, 2 &&, 3 comparisons, 4 + -, 5 * / %.
  static constexpr int condition_level = 1;
  static constexpr int sum_level = 4;

  constexpr void expression(int level) {
    char* const left = out;
    operand();
    for (bool compared = false;;) {
      const char c = next();
      if (c == ',' || c == ']' || c == ')' || c == '\0') return;
      const char second = at[1];
      const code op = c == '+'                    ? code::add
                      : c == '-'                  ? code::subtract
                      : c == '*'                  ? code::multiply
                      : c == '/'                  ? code::divide
                      : c == '%'                  ? code::remainder
                      : c == '<'                  ? (second == '=' ? code::less_equal : code::less)
                      : c == '>'                  ? (second == '=' ? code::greater_equal : code::greater)
                      : c == '=' && second == '=' ? code::equal
                      : c == '!' && second == '=' ? code::not_equal
                      : c == '&' && second == '&' ? code::both
                      : c == '|' && second == '|' ? code::either
                                                  : code::negate;
      const int strength = op == code::negate ? 0 : precedence(op);
      if (strength < level) return;
      if (strength == 3 && compared) return void(expected("&& between two comparisons"));
      compared = strength == 3;
      if (++operators_ > max_operators)
        return void(reject(text("a pattern has at most ") << max_operators << " operators"));
      at += strength < 3 || (strength == 3 && second == '=') ? 2 : 1;
      open_gap(left, 1);
      *left = static_cast<char>(op);
      expression(strength + 1);
    }
  }

 protected:
  static constexpr size_t max_operators = 100;  // evaluation recurses once for each
  size_t operators_ = 0;

  // Where the cursor is just past `each`.
  constexpr void each_operand(bool may_bind) {
    next();
    const char* name = at;
    const size_t size = identifier();
    const size_t attr = find(field_kind::attribute, name, size);
    constant = false;
    if (kind_of_attr(attr) == attr_kind::integers)
      return void(use_list(code::len_attr, attr) && (emit(code::each_attr, attr), true));
    if (*name < 'A' || *name > 'Z') return unknown_name(name, size, "a list of integers");
    const char after = next();
    const size_t index =
        use_variable(name, size, variable_kind::each, may_bind && (after == ',' || after == ']' || after == '@'));
    use_list(code::len_var, index);
    emit(code::each_dim, index);
  }

  OPSIG_DETAIL_COLD constexpr void unknown_name(const char* name, size_t size, std::string_view wanted) {
    if (size == 0) return void(expected("a dimension"));
    const text shown = text() << named({name, size});
    if (const attr_kind kind = kind_of_attr(find(field_kind::attribute, name, size)); kind != attr_kind::unset)
      return void(reject(text("the attribute ")
                         << shown.view() << " is of kind " << kind_name(kind).view() << "; use " << wanted << " here"));
    reject(text() << shown.view() << " is not declared; "
                  << suggestion({name, size}, false,
                                "declare it with .attr, or start it with a capital letter if it is a dimension")
                         .view());
  }

 private:
  constexpr void operand() {
    const char c = next();
    if (c >= '0' && c <= '9') return number();
    const char* name = at;
    const size_t size = identifier();
    if (size == 0) return bracketed(c);
    if (*at <= ' ' && starts_identifier(next()) && is_word(name, size, "each")) return each_operand(false);
    if (*at == '(') return function(name, size);
    const size_t attr = find(field_kind::attribute, name, size);
    const attr_kind kind = kind_of_attr(attr);
    constant = false;
    if (*at == '[' && kind == attr_kind::integers) {
      emit(code::attr_item, attr);
      ++at;
      return nested(']');
    }
    if (*at == '[' && attr == not_found && c >= 'A' && c <= 'Z')
      return void(reject(text() << named({name, size})
                                << " cannot be indexed; name the dimension in its pattern, as in T[N, *Rest]"));
    if (*at == '[') return unknown_name(name, size, "a list of integers");
    if (kind == attr_kind::integer || kind == attr_kind::boolean) return emit(code::int_attr, attr);
    if (c < 'A' || c > 'Z' || attr != not_found)
      return unknown_name(name, size, "an integer, or one item of a list of integers");
    emit(code::dim_var, use_variable(name, size, variable_kind::single, false));
  }

  constexpr void nested(char close) {
    if (!enter()) return;
    expression(condition_level);
    expect(close);
    --depth;
  }

  constexpr void bracketed(char c) {
    if (c != '(' && c != '-' && c != '?') return void(expected("a dimension"));
    ++at;
    if (c == '(') return nested(')');
    *out++ = static_cast<char>(c == '?' ? code::unknown_dim : code::negate);
    if (c == '?' || !enter()) return;
    operand();
    --depth;
  }

  constexpr void number() {
    int64_t value = 0;
    for (; *at >= '0' && *at <= '9'; ++at)
      if (!checked_mul(value, 10, value) || !checked_add(value, *at - '0', value))
        return void(expected("a number that fits in 64 bits"));
    if (value <= 255) return emit(code::small_int, static_cast<size_t>(value));
    *out++ = static_cast<char>(code::large_int);
    store((out += 8) - 8, static_cast<uint64_t>(value), 8);
  }

  constexpr void function(const char* name, size_t size) {
    const bool is_len = is_word(name, size, "len");
    const bool is_sum = is_word(name, size, "sum");
    if (is_len || is_sum || is_word(name, size, "prod"))
      return summary(is_len ? code::len_var : is_sum ? code::sum_var : code::prod_var);
    const code op = is_word(name, size, "min")   ? code::minimum
                    : is_word(name, size, "max") ? code::maximum
                                                 : code::choose;
    if (op == code::choose && !is_word(name, size, "if"))
      return void(reject(text() << named({name, size}) << " is no function; there are min, max, if, sum, prod and len"
                                << (is_word(name, size, "rank") ? ", and the rank of T[*S] is len(S)" : "")));
    *out++ = static_cast<char>(op);
    ++at;
    nested(',');
    if (op == code::choose) nested(',');
    nested(')');
  }

  // Each code for a variable is followed by the one for an attribute.
  constexpr void summary(code of_variable) {
    ++at;
    next();
    const char* name = at;
    const size_t size = identifier();
    const size_t attr = find(field_kind::attribute, name, size);
    const bool is_len = of_variable == code::len_var;
    constant = false;
    if (kind_of_attr(attr) == attr_kind::integers || (is_len && is_list(kind_of_attr(attr)))) {
      emit(static_cast<code>(int(of_variable) + 1), attr);
    } else if (!is_len || !length_of_field(name, size)) {
      const size_t known = find_variable(name, size);
      if (*name < 'A' || *name > 'Z') return unknown_name(name, size, "a list of integers");
      if (known == not_found || variables[known].kind == variable_kind::single)
        return void(reject(text() << named({name, size}) << " is no list; bind it first as *"
                                  << std::string_view(name, size) << " or each " << std::string_view(name, size)));
      emit(of_variable, use_variable(name, size, variables[known].kind, false));
    }
    expect(')');
  }

  constexpr bool length_of_field(const char* name, size_t size) {
    if (const size_t input = find(field_kind::input, name, size);
        input != not_found && find(field_kind::output, name, size) == not_found &&
        fields[starts[size_t(field_kind::input)] + input].source->flags == uint8_t(arity::required))
      return !reject(text("len counts operands, and ")
                     << named({name, size}) << " is always one; for its rank, write T[*S] and len(S)");
    for (const field_kind kind : {field_kind::output, field_kind::input, field_kind::type_var})
      if (const size_t index = find(kind, name, size); index != not_found)
        return emit(kind == field_kind::output  ? code::len_output
                    : kind == field_kind::input ? code::len_input
                                                : code::len_types,
                    index),
               true;
    return false;
  }
};

}  // namespace opsig::detail
