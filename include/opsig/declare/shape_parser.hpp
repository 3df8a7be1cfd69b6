// Compiles the bracketed part of a pattern.
#pragma once

#include <opsig/declare/expression_parser.hpp>

namespace opsig::detail {

struct shape_parser : expression_parser {
  // Writes `no_brackets` where none follow.
  constexpr void shape() {
    char* const head = out++;
    if (*at != '[' && next() != '[') return void(*head = static_cast<char>(no_brackets));
    ++at;
    ++out;
    const bool could_bind = binds;
    int form = 0;
    if (next() == 'i' && at[1] == 'n' && at[2] == 't' && at[3] == 'o' && (is_space(at[4]) || at[4] == ']')) {
      if (place != pattern_place::input) return void(reject("'into' belongs in an input"));
      at += 4;
      form = into_form;
      binds = false;
    }
    size_t count = 0;
    size_t runs = 0;  // since the start or the anchor
    for (bool more = next() != ']'; more; more = (*at == ',' || next() == ',') && (++at, true)) {
      char* const item = out;
      if (++count > limits::rank) return void(reject(text("a pattern has at most ") << limits::rank << " dimensions"));
      if (!shape_item()) {
        form |= ++runs == 1 ? one_run_form : general_form | late_form;
      } else if (*at == '@') {
        if (anchored_) return void(reject("a shape has at most one @axis"));
        anchor(item);
        form |= general_form;
        runs = 0;
      }
    }
    if (*at != ']') return void(expected("',' or ']'"));
    ++at;
    if ((form & late_form) != 0 && place != pattern_place::output) check_late(head, count);
    if ((form & (late_form | into_form)) != 0) needs_second_pass = true;
    binds = could_bind;
    anchored_ = false;
    head[0] = static_cast<char>(count);
    head[1] = static_cast<char>(form);
  }

 private:
  bool anchored_ = false;

  // False for a run.
  constexpr bool shape_item() {
    if (*at == ' ') ++at;
    if (*at <= ' ') next();
    const char* name = at;
    if (*at >= 'A' && *at <= 'Z') {
      const size_t size = identifier();
      const char after = *at <= ' ' ? next() : *at;
      if ((after == ',' || after == ']' || after == '@') && find(field_kind::attribute, name, size) == not_found)
        return emit(code::dim_var, use_variable(name, size, variable_kind::single, true)), true;
      at = name;
    } else if (*at == '*' || *at == '.') {
      return run(), false;
    }
    char* const item = out;
    if (*at == 'e' && is_word(at, identifier_size(), "each")) {
      name = at;
      at += 4;
      each_operand(true);
      if (next() == ',' || *at == ']' || *at == '@' || failed)
        return needs_second_pass |= code_at(item) == code::each_attr, true;
      at = name;
      out = item;
    }
    expression(sum_level);
    if (!failed && code_at(item) == code::negate && code_at(item + 1) == code::small_int && item[2] != 0)
      reject("a dimension cannot be negative; write ? for an unknown one");
    if (!failed && code_at(item) > code::large_int) needs_second_pass = true, outside_range();
    return true;
  }

  constexpr size_t identifier_size() {
    const size_t size = identifier();
    at -= size;
    return size;
  }

  constexpr void run() {
    if (*at == '.') {
      if (at[1] != '.' || at[2] != '.') return void(expected("'...'"));
      if (in_alternatives != 0 || place == pattern_place::range)
        return void(reject("'...' cannot stand inside alternatives or a range; write *"));
      at += 3;
      *out++ = static_cast<char>(code::broadcast);
      constant = false;
      if (place == pattern_place::input && binds) broadcast_given = true;
      if (place == pattern_place::output && !broadcast_given) unsettled("'...'");
      return;
    }
    const char* name = ++at;
    const size_t size = identifier();
    if (size == 0) return void(*out++ = static_cast<char>(code::any_run));
    const size_t attr = find(field_kind::attribute, name, size);
    if (attr != not_found && kind_of_attr(attr) == attr_kind::integers)
      return constant = false, outside_range(), emit(code::attr_run, attr);
    if (*name < 'A' || *name > 'Z') return unknown_name(name, size, "a list of integers");
    emit(code::run_var, use_variable(name, size, variable_kind::run, true));
  }

  constexpr void anchor(char* item) {
    ++at;
    next();
    const char* name = at;
    const size_t size = identifier();
    const size_t attr = find(field_kind::attribute, name, size);
    if (size == 0) return void(expected("the name of an integer attribute"));
    if (kind_of_attr(attr) != attr_kind::integer) return unknown_name(name, size, "an integer");
    open_gap(item, 2);
    item[0] = static_cast<char>(code::anchor);
    item[1] = static_cast<char>(attr);
    anchored_ = true;
    next();
  }

  // Runs side by side can be told apart only if earlier inputs give all their lengths but one.
  constexpr void check_late(const char* head, size_t count) {
    size_t open = 0;
    const char* item = head + 2;
    for (size_t i = 0; i != count && !failed; ++i, item = skip_item(item)) {
      const code c = code_at(item);
      const code inner = c == code::anchor ? code_at(item + 2) : c;
      if (c == code::anchor) open = 0;
      if (c == code::broadcast || inner == code::each_dim) reject("'...' and 'each' cannot stand beside several runs");
      const bool known =
          c == code::attr_run || (c == code::run_var && variables[load8(item + 1)].first_field != current);
      if (is_run(c) && !known && ++open > 1)
        reject(
            "two runs of unknown length stand side by side; separate them with a dimension @axis, or bind one in an "
            "earlier input");
    }
  }
};

}  // namespace opsig::detail
