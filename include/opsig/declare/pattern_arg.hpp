// The forms in which a clause takes a pattern.
#pragma once

#include <opsig/declare/clauses.hpp>

namespace opsig::detail {

// What an input, an output or a type variable ranges over: a pattern's text, or a set built in C++.
struct pattern_arg {
  template <class T>
    requires std::is_convertible_v<T&&, chars>
  constexpr pattern_arg(T&& source) : text(source), element() {}  // NOLINT(bugprone-forwarding-reference-overload)
  constexpr pattern_arg(const dtype& one_element) : form(one), element(&one_element) {}
  constexpr pattern_arg(const dtype_set& set) : form(some), elements(&set) {}
  constexpr pattern_arg(const type_set& set) : form(whole), types(&set) {}

  chars text{};
  enum : uint8_t { written, one, some, whole } form = written;
  union {
    const dtype* element;
    const dtype_set* elements;
    const type_set* types;
  };
};

constexpr piece keep_pattern(clause_list& all, const pattern_arg& pattern, bool as_tensor, const piece& who) {
  if (pattern.form == pattern_arg::some) return all.keep_code(*pattern.elements, as_tensor, who);
  if (pattern.form == pattern_arg::one) return all.keep_code(*pattern.element, as_tensor, who);
  if (pattern.form == pattern_arg::whole) return all.keep_code(*pattern.types, who);
  return all.keep(pattern.text);
}

}  // namespace opsig::detail
