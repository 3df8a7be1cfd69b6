// A rewrite while it is compiled.
#pragma once

#include <opsig/rewrite/rule.hpp>

namespace opsig::detail::rewriting {

// Exists only during compilation, like a staged op.
struct rule_draft {
  static constexpr size_t max_chars = 8192;
  static constexpr size_t max_expressions = 64;

  rule_outline outline;
  term terms[max_terms];
  char chars[max_chars];
  size_t char_count;
  char_range expressions[max_expressions];  // as parameters of a type
  size_t expression_count;
  bool is_too_large;

  [[nodiscard]] constexpr rule_view view(const signature& sig = {}) const OPSIG_DETAIL_VIEWED {
    return {sig, &outline, terms, chars};
  }

  // Past a limit these give what is safe to use, and the rule is refused later.
  constexpr term_id add(const term& next) {
    if (outline.term_count == 0) outline.term_count = 1;
    is_too_large = is_too_large || outline.term_count == max_terms;
    if (is_too_large) return no_term;
    terms[outline.term_count] = next;
    return outline.term_count++;
  }
  constexpr char_range keep(std::string_view bytes) {
    is_too_large = is_too_large || bytes.size() > max_chars - char_count;
    if (is_too_large) return {};
    copy_bytes(chars + char_count, bytes.data(), bytes.size());
    char_count += bytes.size();
    return {static_cast<uint16_t>(char_count - bytes.size()), static_cast<uint16_t>(bytes.size())};
  }
  constexpr term_id add_expression(std::string_view source) {
    uint32_t index = 0;
    while (index != expression_count && view().view(expressions[index]) != source) ++index;
    is_too_large = is_too_large || index == max_expressions;
    if (is_too_large) return no_term;
    if (index == expression_count) expressions[expression_count++] = keep(source);
    return add({.kind = term_kind::expression, .index = index});
  }
};

// Builds a list of siblings in order.
class sibling_list {
 public:
  constexpr void add(rule_draft& rule, term_id next) {
    if (next == no_term) return;
    if (last_ == no_term)
      first_ = next;
    else
      rule.terms[last_].next = next;
    last_ = next;
  }
  [[nodiscard]] constexpr term_id first() const { return first_; }

 private:
  term_id first_ = no_term;
  term_id last_ = no_term;
};

}  // namespace opsig::detail::rewriting
