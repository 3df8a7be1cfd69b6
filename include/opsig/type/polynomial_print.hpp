// The canonical spelling of a polynomial: "2*S + 1", "5 - N", "(H + 1) / 2", "min(N, 8)".
#pragma once

#include <opsig/type/polynomial.hpp>

namespace opsig::detail {

constexpr void print_polynomial(text& out, word_range terms);

OPSIG_DETAIL_COLD constexpr void print_division_operand(text& out, word_range terms, bool divisor) {
  const bool simple = is_constant(terms) || (is_lone_atom(terms) && lone_atom(terms).kind() != atom_kind::quotient);
  const bool bare = simple || (!divisor && is_single_term(terms) && terms.first[0] > 0);
  out << (bare ? "" : "(");
  print_polynomial(out, terms);
  out << (bare ? "" : ")");
}

OPSIG_DETAIL_COLD constexpr void print_atom(text& out, atom factor, bool in_product) {
  if (factor.is_short_symbol()) {
    print_symbol_word(out, *factor.at);
  } else if (factor.kind() == atom_kind::name) {
    const text name = unpack_chars(factor.at + 1, factor.split());
    if (is_identifier(name)) {
      out << name.view();
    } else {
      out << quoted{name};
    }
  } else if (factor.kind() == atom_kind::quotient) {
    out << (in_product ? "(" : "");
    print_division_operand(out, factor.left(), false);
    out << " / ";
    print_division_operand(out, factor.right(), true);
    out << (in_product ? ")" : "");
  } else {
    out << (factor.kind() == atom_kind::minimum ? "min(" : "max(");
    print_polynomial(out, factor.left());
    out << ", ";
    print_polynomial(out, factor.right());
    out << ')';
  }
}

OPSIG_DETAIL_COLD constexpr void print_term(text& out, term t, bool first) {
  // The magnitude of INT64_MIN does not read back, so that one keeps its sign.
  const bool subtracted = t.coefficient() < 0 && t.coefficient() != INT64_MIN;
  const int64_t shown = subtracted ? -t.coefficient() : t.coefficient();
  if (first && subtracted) out << '-';
  if (!first) out << (subtracted ? " - " : " + ");
  separator times("*");
  if (shown != 1 || t.degree() == 0) out << times() << shown;
  each_atom(t.factors(), [&](atom factor) {
    out << times();
    print_atom(out, factor, shown != 1 || t.degree() > 1 || (first && subtracted));
  });
}

constexpr void print_polynomial(text& out, word_range terms) {
  if (terms.empty()) out << '0';
  bool first = true;
  const auto print_terms = [&](bool negative) {
    each_term(terms, [&](term t) {
      if ((t.coefficient() < 0) != negative) return;
      print_term(out, t, first);
      first = false;
    });
  };
  print_terms(false);
  print_terms(true);
}

}  // namespace opsig::detail
