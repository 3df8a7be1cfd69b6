// Compiles the text of a pattern into pattern code, checking every name against the op's declarations.
#pragma once

#include <opsig/declare/shape_parser.hpp>

namespace opsig::detail {

struct pattern_parser : shape_parser {
  // `source` ends with a NUL.
  constexpr void compile(const char* source, size_t size, pattern_place where) {
    at = start = source;
    place = where;
    depth = operators_ = 0;
    where == pattern_place::expression ? expression(condition_level) : type(false);
    if (!failed && at != source + size && (next(), at != source + size))
      expected(where == pattern_place::expression ? "an operator, such as == or &&, or the end" : "the end");
  }

 private:
  constexpr void type(bool as_param) {
    char* const first = out;
    const char* const text_start = at;
    alternative(as_param);
    if (*at == '\0' || next() != '|') return;
    // Read again, now that it is known to be one of several.
    if (place == pattern_place::output) unsettled("the choice among these alternatives");
    if (failed || !enter()) return;
    at = text_start;
    out = first + 2;
    size_t count = 0;
    ++in_alternatives;
    do {
      alternative(as_param);
    } while (++count < 255 && accept('|'));
    --in_alternatives;
    --depth;
    first[0] = static_cast<char>(code::alternatives);
    first[1] = static_cast<char>(count);
  }

  constexpr void alternative(bool as_param) {
    const char c = *at > ' ' ? *at : next();
    const char* name = at;
    size_t size = identifier();
    if (size == 0) return unnamed(c, as_param);
    if (size == 3 && (*at == '<' || (*at <= ' ' && next() == '<'))) return container(name);
    int mode = 0;  // the distance from whole_var or element_var
    if (size == 4 && is_space(*at)) {
      mode = is_word(name, size, "each") ? 1 : is_word(name, size, "some") ? 2 : is_word(name, size, "like") ? 3 : 0;
      if (mode != 0) next(), name = at, size = identifier();
    }
    const size_t variable = *at == '.' ? not_found : find(field_kind::type_var, name, size);
    if (variable != not_found && fields[variable].whole) {
      use_type_var(variable, mode);
      if (next() == '[') reject(text() << named({name, size}) << " ranges over whole types, so it takes no brackets");
      return emit(static_cast<code>(int(code::whole_var) + mode), variable);
    }
    if (mode != 0 && (variable == not_found || mode == 3))
      return void(expected(mode == 3 ? "a variable over whole types" : "a type variable"));
    if (variable == not_found && other_name(name, size, as_param)) return;
    char* const first = out;
    element(name, size, variable, mode);
    if (!as_param || next() == '[') return shape();
    open_gap(first, 1);
    *first = static_cast<char>(code::bare);
  }

  constexpr void use_type_var(size_t index, int mode) {
    declared_field& variable = fields[index];
    constant = false;
    if (place == pattern_place::range) return void(reject("the range of a type variable cannot use variables"));
    const variable_use use = mode == 1 ? variable_use::each : variable_use::plain;
    if (mode != 2 && variable.use != variable_use::none && variable.use != use)
      return void(reject(text() << named({variable.name, variable.size})
                                << " is used with and without 'each'; declare two variables"));
    if (mode != 2) variable.use = use;
    if (mode == 1) use_list(code::len_types, index);
    if (place == pattern_place::input && variable.source->form == body_kind::promotion)
      return void(reject(text() << named({variable.name, variable.size})
                                << " is the result of a promotion, so only outputs can use it"));
    if (binds && mode != 2) variable.given = true;
    if (place == pattern_place::output && !may_be_open && (!variable.given || mode == 2))
      unsettled(text("the type ") << named({variable.name, variable.size}));
  }

  // What a name that is no type variable can be, other than an element. False if it is none of those.
  constexpr bool other_name(const char* name, size_t size, bool as_param) {
    if (*at == '.') return false;
    if (is_word(name, size, "any") && next() != '[') {
      if (place == pattern_place::output) unsettled("the type 'any'");
      return *out++ = static_cast<char>(code::any_type), true;
    }
    const size_t attr = find(field_kind::attribute, name, size);
    const attr_kind kind = kind_of_attr(attr);
    if (kind == attr_kind::type || (as_param && kind == attr_kind::string))
      return constant = false, emit(kind == attr_kind::type ? code::type_attr : code::string_attr, attr), true;
    const bool capital = *name >= 'A' && *name <= 'Z';
    if (!as_param ||
        (kind != attr_kind::integer && *at != '(' && (!capital || kind == attr_kind::dtype || next() == '[')))
      return false;
    if (kind != attr_kind::integer && (next() == ',' || *at == '>'))
      return emit(code::param_var, use_variable(name, size, variable_kind::single, true)), true;
    at = name;
    return integer_param(), true;
  }

  constexpr void integer_param() {
    *out++ = static_cast<char>(code::param_int);
    char* const first = out;
    expression(sum_level);
    needs_second_pass = true;
    if (!failed && code_at(first) > code::large_int) outside_range();
  }

  constexpr void unnamed(char c, bool as_param) {
    if (as_param && (is_digit(c) || c == '-' || c == '(')) return integer_param();
    if (c != '!' && c != '?' && (c != '"' || !as_param)) return void(expected("a type"));
    const char* name = ++at;
    if (c == '?') {
      *out++ = static_cast<char>(next() == '[' ? code::unknown_dtype : code::unknown_type);
      return *at == '[' ? shape() : void();
    }
    while (c == '"' ? *at != '"' && *at != '\0' && *at != '\\' : continues_identifier(*at) || *at == '.') ++at;
    const auto size = static_cast<size_t>(at - name);
    if (size > limits::name || (c == '!' && segment_count(name, size) == 0) || (c == '"' && *at != '"'))
      return void(
          expected(c == '!' ? "the name of a type" : "the end of a string of at most 255 characters and no backslash"));
    emit(c == '!' ? code::custom : code::param_string, size);
    copy_bytes((out += size) - size, name, size);
    if (c == '"') return void(++at);
    char* const count = out++;
    *count = 0;
    if (!accept('<') || !enter()) return;
    do {
      type(true);
      *count = static_cast<char>(load8(count) + 1);
    } while (load8(count) < 255 && accept(','));
    expect('>');
    --depth;
  }

  constexpr void container(const char* name) {
    const code kind = is_word(name, 3, "seq") ? code::seq : is_word(name, 3, "opt") ? code::opt : code::map;
    if (kind == code::map && !is_word(name, 3, "map"))
      return at = name, void(expected("seq, opt, map, or '!' before a type's own name"));
    ++at;
    *out++ = static_cast<char>(kind);
    if (!enter()) return;
    if (kind == code::map) {
      const char* key = out;
      type(true);
      if (!failed && code_at(key) != code::bare && code_at(key) != code::any_type && code_at(key) != code::unknown_type)
        expected("an element type as the key");
      expect(',');
    }
    type(false);
    expect('>');
    --depth;
  }

  constexpr void element(const char* name, size_t size, size_t variable, int mode) {
    if (variable != not_found)
      return use_type_var(variable, mode), emit(static_cast<code>(int(code::element_var) + mode), variable);
    const size_t attr = *at == '.' ? not_found : find(field_kind::attribute, name, size);
    if (attr == not_found || kind_of_attr(attr) != attr_kind::dtype) return set(name, size);
    constant = false;
    if (next() != '?' || at[1] != '?') return emit(code::dtype_attr, attr);
    emit(code::dtype_attr_or, attr);
    at += 2;
    next();
    name = at;
    size = identifier();
    variable = find(field_kind::type_var, name, size);
    if (size == 0 || (variable != not_found && fields[variable].whole)) return void(expected("an element type"));
    if (!enter()) return;
    element(name, size, variable, 0);
    --depth;
  }

  // The mask of a built-in type or named set, or 0.
  static constexpr uint64_t mask_of(const char* name, size_t size) {
    if (const size_t id = builtin_dtype_id(name, size); id != 0) return uint64_t{1} << id;
    for (const named_set_row& row : named_sets)
      if (size < sizeof row.name && row.name[size] == 0 && same_bytes(row.name, name, size)) return row.mask;
    return 0;
  }

  // Takes members for as long as what follows a bar is one.
  constexpr void set(const char* name, size_t size) {
    const char* const first = name;
    uint64_t mask = 0;
    bool has_users = false;
    for (const char* bar = name;;) {
      const bool dotted = *at == '.';
      while (*at == '.' && starts_identifier(at[1])) ++at, identifier();
      const uint64_t member = dotted ? 0 : mask_of(name, size);
      if (member == 0 && !dotted && name == first) return undeclared(name, size);
      if (member == 0 && !dotted) {
        at = bar;
        break;
      }
      mask |= member;
      has_users = has_users || dotted;
      if (*at == '[' || next() != '|') break;
      bar = at++;
      next();
      name = at;
      size = identifier();
    }
    char* const written = out;
    out = has_users ? user_set(first, mask) : encode_mask(out, mask);
    if (place == pattern_place::output && !may_be_open && !failed && code_at(written) != code::one_dtype &&
        !only_member(written))
      unsettled("the element type, which this set leaves open");
  }

  constexpr char* user_set(const char* members, uint64_t mask) {
    dtype_set all = set_access::make(mask);
    while (members != at) {
      size_t size = 0;
      while (members + size != at && (continues_identifier(members[size]) || members[size] == '.')) ++size;
      if (first_dot({members, size}) != size) all |= dtype::named({members, size});
      members += size == 0 ? 1 : size;
    }
    if (set_access::spoilt(all))
      reject(text("a set names at most ")
             << dtype_set::max_user_types << " element types of a user's own, and " << user_dtype_advice);
    return encode_set(out, all);
  }

  OPSIG_DETAIL_COLD constexpr void undeclared(const char* name, size_t size) {
    const std::string_view spelling(name, size);
    if (const attr_kind kind = kind_of_attr(find(field_kind::attribute, name, size)); kind != attr_kind::unset)
      return void(reject(text("the attribute ") << named(spelling) << " is of kind " << kind_name(kind).view()
                                                << "; use one of kind dtype or type here"));
    if (find(field_kind::input, name, size) != not_found)
      return void(
          reject(text() << named(spelling) << " is an input; to share its type, repeat its pattern, such as T[*S]"));
    if (spelling == "tensor")
      return void(reject("a tensor is its element type and its shape, as in f32[2, ?] or T[*S]"));
    if (spelling == "i1") return void(reject("the element type 'i1' is written bool"));
    text advice = text("declare it with .type_var(\"") << spelling << "\", ...)";
    if (*name >= 'a') advice << ", or write !" << spelling << " for a type of your own";
    reject(text("undeclared type variable ") << named(spelling) << "; " << suggestion(spelling, true, advice).view());
  }
};

}  // namespace opsig::detail
