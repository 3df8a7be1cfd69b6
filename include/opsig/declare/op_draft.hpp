// An op's record while the op compiler writes it, and the field in hand.
#pragma once

#include <opsig/declare/pattern_parser.hpp>

namespace opsig::detail {

struct op_draft {
  const clause_list& def;
  char* const record;
  rule* const rules;
  text& complaint;
  size_t rule_count = 0;
  uint8_t flags = 0;  // for header::flags
  uint8_t features = 0;
  bool has_rule_args = false;
  bool has_infer_rule = false;
  bool has_promotion = false;
  size_t culprit = not_found;  // the field that the complaint is about
  pattern_scope scope{def, record};

  // These give false, which is how the op compiler's steps say that they failed.
  OPSIG_DETAIL_COLD constexpr bool reject(std::string_view sentence) {
    complaint << sentence;
    return false;
  }
  constexpr bool reject_size() {
    return reject(text("its names, docs and defaults take more than ") << max_record_size << " bytes; shorten them");
  }
  constexpr bool has_room(const char* at, size_t size) {
    return size < max_record_size - static_cast<size_t>(at - record) || reject_size();
  }
};

struct field_draft {
  op_draft& op;
  const size_t index;  // into pattern_scope::fields
  const clause& source;
  char* const head;  // the field's first byte, which holds its flags
  code_writer out;
  bool has_count = false;  // `times` gives the number of its results

  constexpr void add_flags(int flags) { *head = static_cast<char>(*head | flags); }
  constexpr void set_origin(origin from) {
    const int others = *head & ((1 << origin_shift) - 1);
    *head = static_cast<char>(others | int(from) << origin_shift);
  }
  [[nodiscard]] constexpr bool is_variadic() const { return source.arity() == arity::variadic; }

  // Appends the code of a pattern, whose text ends with a NUL.
  constexpr bool compile(const char* pattern, size_t size, const pattern_site& site, pattern_summary& summary) {
    pattern_parse parse{op.scope, site, {pattern, pattern, op.complaint}, out};
    parse_pattern(parse, size);
    out = parse.out;
    summary = parse.summary;
    return !parse.in.failed;
  }
  constexpr bool compile_expression(const char* expression, size_t size) {
    pattern_summary unused;
    return compile(expression, size, {pattern_place::expression, index, is_variadic()}, unused);
  }
};

// No character of a pattern makes more than four bytes of code, but for its first few.
constexpr size_t most_code_for(size_t characters) { return 4 * characters + 256; }
// Beside a field's name, options and payload.
inline constexpr size_t field_overhead = 16;

}  // namespace opsig::detail
