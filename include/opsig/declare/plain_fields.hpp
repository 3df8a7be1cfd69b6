// A shortcut for the commonest fields: no options, and a pattern like "T", "f32[]", "i32|i64" or "T[..., M, *S]".
//
// In constant evaluation a local costs a third of what a member does, so this works on locals, calls little, and writes
// its bytes without a code_writer. It gives up at anything else, mistakes included, having done only what the general
// parser would do first. Each function gives the size of what it wrote, or 0 to give up.
#pragma once

#include <opsig/declare/pattern_scope.hpp>

namespace opsig::detail {

// The index of a dimension or run variable, or not_found.
constexpr size_t plain_variable(pattern_scope& scope, const char* name, size_t size, variable_kind kind, size_t field,
                                bool binds) {
  const size_t count = scope.variable_count;
  const char first = *name;
  for (size_t i = 0; i != count; ++i) {
    pattern_variable& known = scope.variables[i];
    if (*known.name != first || known.size != size || (size != 1 && !same_bytes(known.name, name, size))) continue;
    return known.kind == kind && known.is_bound ? i : not_found;
  }
  if (!binds || count == max_variables) return not_found;
  const bool may_be_field = (scope.capitals >> (first - 'A') & 1) != 0;
  if (may_be_field && (scope.find(field_kind::attribute, name, size) != not_found ||
                       scope.find(field_kind::type_var, name, size) != not_found))
    return not_found;
  scope.variables[count] = {name, size, kind, true, static_cast<uint8_t>(field)};
  scope.variable_count = count + 1;
  return count;
}

// A tensor's opcode and count, and an element whose operand is an index.
inline constexpr size_t plain_tensor_size = 2 * short_head_size;

// Writes a tensor but for its element. `text` is just past the opening bracket. The items are names in capitals, with
// at most one run, and a comma has one space after it.
constexpr size_t plain_shape(pattern_scope& scope, const char* text, char* tensor, size_t field, bool binds) {
  size_t size = plain_tensor_size;
  size_t count = 0;
  bool has_run = false;
  for (bool more = *text != ']'; more && count != limits::rank; ++count) {
    const bool is_broadcast = *text == '.';
    const bool is_run = is_broadcast || *text == '*';
    if (is_run && has_run) return 0;
    if (is_run) has_run = true;
    const char* const name = is_run ? text + 1 : text;
    size_t length = 1;
    if (is_broadcast) {
      if (name[0] != '.' || name[1] != '.' || (!binds && !scope.broadcast_is_bound)) return 0;
      length = 2;
    } else {
      if (*name < 'A' || *name > 'Z') return 0;
      while (name[length] >= 'A' && name[length] <= 'Z' && length != limits::name) ++length;
    }
    more = name[length] == ',';
    if (more ? name[length + 1] != ' ' : name[length] != ']') return 0;
    if (is_broadcast) {
      if (binds) scope.broadcast_is_bound = true;
      tensor[size++] = char(code::broadcast);
    } else {
      const variable_kind kind = is_run ? variable_kind::run : variable_kind::single;
      const size_t variable = plain_variable(scope, name, length, kind, field, binds);
      if (variable == not_found) return 0;
      tensor[size++] = char(is_run ? code::run_var : code::dim_var);
      tensor[size++] = static_cast<char>(variable);
    }
    text = more ? name + length + 2 : name + length;
  }
  if (text[0] != ']' || text[1] != '\0') return 0;
  tensor[0] = char(has_run ? code::one_run : code::fixed_rank);
  tensor[opcode_size] = static_cast<char>(count);
  return size;
}

// The code is no longer than twice the text, plus five.
constexpr size_t plain_pattern(pattern_scope& scope, const char* text, size_t text_size, char* tensor, size_t field,
                               bool binds) {
  size_t length = 0;
  while (length != text_size && text[length] != '[') ++length;
  const bool has_brackets = length != text_size;
  if (length == 0 || (has_brackets && text[text_size - 1] != ']')) return 0;
  char* const element = tensor + (has_brackets ? short_head_size : opcode_size);
  const size_t variable = scope.find(field_kind::type_var, text, length);
  if (variable != not_found) {
    declared_field& found = scope.fields[variable];
    if (found.is_whole || found.source->form == body_kind::promotion) return 0;
    if (found.use != variable_use::plain || !found.is_bound) {
      if (!binds || found.use == variable_use::each) return 0;
      found.use = variable_use::plain;
      found.is_bound = true;
    }
    *element = char(code::element_var);
    element[opcode_size] = static_cast<char>(variable);
  } else {
    const size_t id = builtin_dtype_id(text, length);
    if (id == 0 || scope.find(field_kind::attribute, text, length) != not_found) return 0;
    *element = char(code::one_dtype);
    element[opcode_size] = static_cast<char>(id);
  }
  if (has_brackets) return plain_shape(scope, text + length + 1, tensor, field, binds);
  *tensor = char(code::any_shape);
  return opcode_size + short_head_size;
}

// A tensor of any shape over built-in types that bars join.
constexpr size_t plain_set(const pattern_scope& scope, const char* text, size_t text_size, char* tensor) {
  uint64_t mask = 0;
  for (size_t begin = 0, end = 0; end != text_size; begin = end + 1) {
    end = begin;
    while (end != text_size && text[end] != '|') ++end;
    const size_t id = builtin_dtype_id(text + begin, end - begin);
    if (id == 0 || scope.find(field_kind::attribute, text + begin, end - begin) != not_found ||
        scope.find(field_kind::type_var, text + begin, end - begin) != not_found)
      return 0;
    mask |= uint64_t{1} << id;
  }
  if (mask == 0) return 0;
  code_writer out{tensor};
  out.put(code::any_shape);
  out.put_set(mask);
  return static_cast<size_t>(out.at - tensor);
}

// Most ops repeat the pattern of their first input. That has bound all its names, so its code serves as it is.
constexpr size_t plain_operand(pattern_scope& scope, const char* text, size_t text_size, char* tensor, size_t field,
                               bool binds) {
  compiled_pattern& first = scope.first_input;
  if (text_size == first.text_size && same_bytes(text, first.text, text_size)) {
    copy_bytes(tensor, first.code, first.code_size);
    return first.code_size;
  }
  const size_t size = plain_pattern(scope, text, text_size, tensor, field, binds);
  if (size == 0) return binds ? plain_set(scope, text, text_size, tensor) : 0;
  if (binds && first.code_size == 0) first = {text, text_size, tensor, size};
  return size;
}

// Of a pattern that plain_pattern wrote, all of whose items are variables.
constexpr bool plain_pattern_uses_names(node tensor, size_t size) {
  return size > plain_tensor_size || tensor.element().op() == code::element_var;
}

static_assert(field_kind::region > field_kind::output && field_kind::successor > field_kind::output &&
              extras > field_kind::output);

inline constexpr size_t max_plain_body = 256;
inline constexpr size_t max_plain_field = 8 + limits::name + 2 * max_plain_body;

// Writes the whole field. `out` has room for max_plain_field bytes.
constexpr size_t plain_field(pattern_scope& scope, const char* pool, size_t field, char* out, bool has_infer_rule) {
  declared_field& declared = scope.fields[field];
  const clause& item = *declared.source;
  const field_kind kind = item.kind;
  size_t size = item.body.size;
  if (item.options != 0 || size > max_plain_body) return 0;
  const char* const body = item.body.offset != 0 ? pool + item.body.offset : item.body.literal;
  const size_t name_size = declared.size;
  char* const payload = out + field_head_size + name_size;
  size_t flags = item.flags;
  if (kind > field_kind::output) {
    if (size == 0 || !item.is_extra(extra_kind::doc)) return 0;
    copy_bytes(payload, body, size);
  } else if (kind == field_kind::attribute) {
    if (item.value_kind == attr_kind::unset || (size != 0 && *body != char(item.value_kind))) return 0;
    *payload = char(item.value_kind);
    copy_bytes(payload + 1, body, size);
    ++size;
  } else if (item.form == body_kind::text) {
    if (kind == field_kind::type_var) return 0;
    size = plain_operand(scope, body, size, payload, field, kind == field_kind::input);
    if (size == 0) return 0;
    if (kind == field_kind::output && (has_infer_rule || plain_pattern_uses_names({payload}, size)))
      flags |= int(origin::inferred) << origin_shift;
  } else {
    // A set that was built in C++ needs no check, but as an output's pattern or as a range of whole types.
    if (item.form != body_kind::code || kind == field_kind::output || size == 0 || (flags & whole_flag) != 0) return 0;
    if (*body == char(code::user_set)) return 0;
    if (*body == char(code::one_dtype)) declared.is_bound = true;
    copy_bytes(payload, body, size);
  }
  out[0] = static_cast<char>(flags);
  out[1] = static_cast<char>(name_size);
  copy_bytes(out + field_head_size, declared.name, name_size);
  return field_head_size + name_size + size;
}

}  // namespace opsig::detail
