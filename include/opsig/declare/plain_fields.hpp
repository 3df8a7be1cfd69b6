// A shortcut for the commonest fields: no options, and a pattern like "T", "f32[]" or "T[..., M, *S]".
//
// In constant evaluation a local costs a third of what a member does, so this works on locals and calls little. It
// gives up at anything else, mistakes included, having done only what the general parser would do first.
#pragma once

#include <opsig/declare/pattern_scope.hpp>

namespace opsig::detail {

// The index of a dimension or run variable, or not_found.
constexpr size_t plain_variable(pattern_scope& s, const char* name, size_t size, variable_kind kind, size_t field,
                                bool binds) {
  const size_t count = s.variable_count;
  const char first = *name;
  for (size_t i = 0; i != count; ++i) {
    pattern_variable& known = s.variables[i];
    if (*known.name != first || known.size != size || (size != 1 && !same_bytes(known.name, name, size))) continue;
    return known.kind == kind && known.given ? i : not_found;
  }
  if (!binds || count == max_variables) return not_found;
  if ((s.initials >> (first - 'A') & 1) != 0 &&
      (s.find(field_kind::attribute, name, size) != not_found || s.find(field_kind::type_var, name, size) != not_found))
    return not_found;
  s.variables[count] = {name, size, kind, true, static_cast<uint8_t>(field)};
  s.variable_count = count + 1;
  return count;
}

// `p` is just past the opening bracket. Gives the size of the code, or 0.
constexpr size_t plain_shape(pattern_scope& s, const char* p, char* out, size_t field, bool binds) {
  size_t size = 2;
  size_t count = 0;
  bool has_run = false;
  for (bool more = *p != ']'; more && count != limits::rank; ++count) {
    const bool run = *p == '*' || *p == '.';
    if (run && has_run) return 0;
    if (run) has_run = true;
    const char* name = run ? p + 1 : p;
    size_t length = 1;
    if (*p == '.') {
      if (name[0] != '.' || name[1] != '.' || (!binds && !s.broadcast_given)) return 0;
      length = 2;
    } else {
      if (*name < 'A' || *name > 'Z') return 0;
      while (name[length] >= 'A' && name[length] <= 'Z' && length != limits::name) ++length;
    }
    more = name[length] == ',';
    if (name[length + (more ? 1 : 0)] != (more ? ' ' : ']')) return 0;
    if (*p == '.') {
      if (binds) s.broadcast_given = true;
      out[size++] = char(code::broadcast);
    } else {
      const size_t variable =
          plain_variable(s, name, length, run ? variable_kind::run : variable_kind::single, field, binds);
      if (variable == not_found) return 0;
      out[size] = char(run ? code::run_var : code::dim_var);
      out[size + 1] = static_cast<char>(variable);
      size += 2;
    }
    p = name + length + (more ? 2 : 0);
  }
  if (*p != ']' || p[1] != '\0') return 0;
  out[0] = static_cast<char>(count);
  out[1] = static_cast<char>(has_run ? one_run_form : 0);
  return size;
}

// Gives the size of the code, or 0. The code is no longer than twice the text, plus five.
constexpr size_t plain_pattern(pattern_scope& s, const char* text, size_t text_size, char* out, size_t field,
                               bool binds) {
  size_t length = 0;
  while (length != text_size && text[length] != '[') ++length;
  if (length == 0 || (length != text_size && text[text_size - 1] != ']')) return 0;
  const size_t variable = s.find(field_kind::type_var, text, length);
  if (variable != not_found) {
    declared_field& found = s.fields[variable];
    if (found.whole || found.source->form == body_kind::promotion) return 0;
    if (found.use != variable_use::plain || !found.given) {
      if (!binds || found.use == variable_use::each) return 0;
      found.use = variable_use::plain;
      found.given = true;
    }
    out[0] = char(code::element_var);
    out[1] = static_cast<char>(variable);
  } else {
    const size_t id = builtin_dtype_id(text, length);
    if (id == 0 || s.find(field_kind::attribute, text, length) != not_found) return 0;
    out[0] = char(code::one_dtype);
    out[1] = static_cast<char>(id);
  }
  if (length == text_size) return out[2] = static_cast<char>(no_brackets), 3;
  const size_t shape = plain_shape(s, text + length + 1, out + 2, field, binds);
  return shape == 0 ? 0 : shape + 2;
}

inline constexpr size_t max_plain_body = 256;
inline constexpr size_t max_plain_field = 8 + limits::name + 2 * max_plain_body;

// Writes the whole field and gives its size, or 0. `out` has room for max_plain_field bytes.
constexpr size_t plain_field(pattern_scope& s, const char* pool, size_t field, char* out, bool has_rule) {
  declared_field& declared = s.fields[field];
  const clause& item = *declared.source;
  const size_t body_size = item.body.size;
  const field_kind kind = item.kind;
  if (item.options != 0 || body_size > max_plain_body || kind > field_kind::output) return 0;
  const char* body = item.body.offset != 0 ? pool + item.body.offset : item.body.literal;
  const size_t name_size = declared.size;
  char* payload = out + 2 + name_size;
  size_t flags = item.flags;
  size_t size = body_size;
  if (kind == field_kind::attribute) {
    if (item.value_kind == attr_kind::unset || (size != 0 && *body != char(item.value_kind))) return 0;
    *payload = char(item.value_kind);
    copy_bytes(payload + 1, body, size++);
  } else if (item.form == body_kind::text) {
    if (kind == field_kind::type_var ||
        (size = plain_pattern(s, body, size, payload, field, kind == field_kind::input)) == 0)
      return 0;
    if (kind == field_kind::output && (has_rule || *payload == char(code::element_var) || size > 4))
      flags |= int(origin::inferred) << origin_shift;
  } else {
    if (item.form != body_kind::code || kind == field_kind::output || size == 0 || *body > char(code::large_set) ||
        (flags & whole_flag) != 0)
      return 0;
    if (*body == char(code::one_dtype)) declared.given = true;
    copy_bytes(payload, body, size);
  }
  out[0] = static_cast<char>(flags);
  out[1] = static_cast<char>(name_size);
  copy_bytes(out + 2, declared.name, name_size);
  return 2 + name_size + size;
}

}  // namespace opsig::detail
