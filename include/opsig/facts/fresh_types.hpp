// Fresh symbols in types: giving them to unknown sizes, and taking them out again.
#pragma once

#include <opsig/facts/knowledge.hpp>

namespace opsig::detail {

constexpr bool has_unknown_size(const type& t) {
  const type_view view = type_access::view(t);
  if (!view.has(dynamic_flag)) return false;
  for (size_t i = 0; i != t.rank(); ++i)
    if (view.dims().words[i] == unknown_word) return true;
  return false;
}

// Also among its known elements and its parameters.
constexpr bool has_unknown_dim(const type& t) {
  return any_variable_word(type_access::view(t), [](word w, const word*) { return tag_of(w) == word_tag::special; });
}

// Gives each `?` of a tensor a fresh symbol. The items of a sequence may differ, so they keep theirs.
OPSIG_DETAIL_NOINLINE constexpr type with_sizes_named(const type& t, reasoning::knowledge& known) {
  if (!has_unknown_size(t)) return t;
  return map_dims(t, [&](const dim& size) { return size.is_known() ? size : known.fresh_size(); });
}

// Every operand of a graph is asked, so this looks at the words without telling what each one is.
constexpr bool may_have_fresh_symbol(const type& t) {
  const type_view view = type_access::view(t);
  for (size_t i = 1; i != view.size; ++i)
    if (reasoning::has_fresh_prefix(view.words[i])) return true;
  return false;
}

// The number of its latest fresh symbol, or 0.
constexpr size_t last_fresh_symbol_of(const type& t) {
  if (!may_have_fresh_symbol(t)) return 0;
  size_t last = 0;
  const auto note = [&](atom symbol) {
    last = reasoning::fresh_number(symbol) > last ? reasoning::fresh_number(symbol) : last;
  };
  any_variable_word(type_access::view(t), [&](const word& w, const word* base) {
    if (tag_of(w) == word_tag::symbol) note(atom{&w});
    if (tag_of(w) == word_tag::pooled) each_symbol_atom(reasoning::pooled_terms(w, base), note);
    return false;
  });
  return last;
}

// Whether it has one after the one numbered `last_ignored`.
constexpr bool has_fresh_symbol(const dim& size, size_t last_ignored) {
  if (size.is_constant() || !size.is_known()) return false;
  return reasoning::any_symbol(reasoning::polynomial_of(size).view(),
                               [&](atom symbol) { return reasoning::fresh_number(symbol) > last_ignored; });
}

// With `?` for each dim that has a fresh symbol after the one numbered `last_kept`.
constexpr type without_fresh_symbols(const type& t, size_t last_kept = 0) {
  if (last_fresh_symbol_of(t) <= last_kept) return t;
  return map_dims(t, [&](const dim& size) { return has_fresh_symbol(size, last_kept) ? dim() : size; });
}

constexpr void reserve_fresh_symbols(const type& t, reasoning::knowledge& known) {
  known.reserve_fresh_numbers(last_fresh_symbol_of(t));
}

}  // namespace opsig::detail
