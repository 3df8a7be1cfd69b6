// The canonical form of a symbolic dimension: a polynomial with integer coefficients over atoms.
//
// A polynomial is its terms, highest degree first: coefficient, (degree << 32 | word count), sorted atoms.
// An atom is a symbol word, or a header followed by a long name or by two polynomials. Zero has no terms.
#pragma once

#include <opsig/base/checked.hpp>
#include <opsig/type/words.hpp>

namespace opsig::detail {

enum class atom_kind : uint8_t { name, quotient, minimum, maximum };

struct word_range {
  const word* first;
  const word* last;

  [[nodiscard]] constexpr size_t size() const { return static_cast<size_t>(last - first); }
  [[nodiscard]] constexpr bool empty() const { return size() == 0; }
};

constexpr int compare_words(word_range a, word_range b) {
  for (size_t i = 0; i < a.size() && i < b.size(); ++i)
    if (a.first[i] != b.first[i]) return static_cast<uint64_t>(a.first[i]) < static_cast<uint64_t>(b.first[i]) ? -1 : 1;
  if (a.size() == b.size()) return 0;
  return a.size() < b.size() ? -1 : 1;
}

constexpr word atom_header(atom_kind kind, size_t size, size_t split) {
  return tagged(word_tag::atom, uint64_t(kind) << 56 | uint64_t{size} << 28 | split);
}

struct atom {
  const word* at;

  [[nodiscard]] constexpr bool is_short_symbol() const { return tag_of(*at) == word_tag::symbol; }
  [[nodiscard]] constexpr atom_kind kind() const {
    return is_short_symbol() ? atom_kind::name : static_cast<atom_kind>(bit_field(*at, 56, 4));
  }
  [[nodiscard]] constexpr size_t size() const { return is_short_symbol() ? 1 : bit_field(*at, 28, 28); }
  // The characters of a name, or the words of the left operand.
  [[nodiscard]] constexpr size_t split() const { return bit_field(*at, 0, 28); }
  [[nodiscard]] constexpr word_range words() const { return {at, at + size()}; }
  [[nodiscard]] constexpr word_range left() const { return {at + 1, at + 1 + split()}; }
  [[nodiscard]] constexpr word_range right() const { return {at + 1 + split(), at + size()}; }
};

struct monomial {
  word_range atoms;
  size_t degree;
};

// The order of terms: the highest degree first.
constexpr int compare_monomials(const monomial& a, const monomial& b) {
  if (a.degree != b.degree) return a.degree > b.degree ? -1 : 1;
  return compare_words(a.atoms, b.atoms);
}

constexpr word term_header(size_t degree, size_t size) { return static_cast<word>(uint64_t{degree} << 32 | size); }

struct term {
  const word* at;

  [[nodiscard]] constexpr int64_t coefficient() const { return at[0]; }
  [[nodiscard]] constexpr size_t degree() const { return bit_field(at[1], 32, 31); }
  [[nodiscard]] constexpr const word* end() const { return at + 2 + bit_field(at[1], 0, 32); }
  [[nodiscard]] constexpr monomial factors() const { return {{at + 2, end()}, degree()}; }
};

template <class Visit>
constexpr void each_term(word_range terms, Visit visit) {
  for (term t{terms.first}; t.at != terms.last; t.at = t.end()) visit(t);
}
template <class Visit>
constexpr void each_atom(const monomial& factors, Visit visit) {
  for (atom a{factors.atoms.first}; a.at != factors.atoms.last; a.at += a.size()) visit(a);
}

constexpr bool is_constant(word_range terms) { return terms.empty() || term{terms.first}.degree() == 0; }
constexpr int64_t constant_term(word_range terms) {
  int64_t value = 0;
  each_term(terms, [&](term t) { value = t.degree() == 0 ? t.coefficient() : 0; });
  return value;
}
constexpr bool is_single_term(word_range terms) { return !terms.empty() && term{terms.first}.end() == terms.last; }
constexpr bool is_lone_atom(word_range terms) {
  return is_single_term(terms) && terms.first[0] == 1 && term{terms.first}.degree() == 1;
}
constexpr atom lone_atom(word_range terms) { return {terms.first + 2}; }

// Builds a product of atoms in sorted order.
class monomial_builder {
 public:
  constexpr void append(atom factor) {
    words_.append(factor.at, factor.size());
    ++degree_;
  }
  [[nodiscard]] constexpr monomial view() const OPSIG_DETAIL_VIEWED {
    return {{words_.begin(), words_.end()}, degree_};
  }

 private:
  buffer<word, 16> words_;
  size_t degree_ = 0;
};

enum class merge_mode : uint8_t { product, shared, difference };

// Negative where the next atom in order is `x` of `a`, positive where it is `y` of `b`, and 0 where they are the same.
constexpr int compare_next(const monomial& a, atom x, const monomial& b, atom y) {
  if (x.at == a.atoms.last) return 1;
  if (y.at == b.atoms.last) return -1;
  return compare_words(x.words(), y.words());
}

// One walk over two sorted products gives their product, their shared factors, or what only `a` has.
constexpr monomial_builder merge_monomials(const monomial& a, const monomial& b, merge_mode mode) {
  monomial_builder out;
  atom x{a.atoms.first};
  atom y{b.atoms.first};
  while (x.at != a.atoms.last || y.at != b.atoms.last) {
    const int order = compare_next(a, x, b, y);
    if (order < 0 && mode != merge_mode::shared) out.append(x);
    if (order == 0 && mode != merge_mode::difference) out.append(x);
    if (order >= 0 && mode == merge_mode::product) out.append(y);
    if (order <= 0) x.at += x.size();
    if (order >= 0) y.at += y.size();
  }
  return out;
}

// Past this many words, or when a coefficient overflows, a polynomial is lost and its dimension becomes unknown.
inline constexpr size_t max_polynomial_words = 96;

class polynomial {
 public:
  constexpr polynomial() {}  // NOLINT(modernize-use-equals-default): "= default" would zero the buffer
  constexpr explicit polynomial(word_range terms) { words_.append(terms.first, terms.size()); }

  [[nodiscard]] constexpr word_range view() const OPSIG_DETAIL_VIEWED { return {words_.begin(), words_.end()}; }
  [[nodiscard]] constexpr bool lost() const { return lost_; }
  constexpr void lose() { lost_ = true; }

  constexpr void add_term(int64_t coefficient, const monomial& factors) {
    if (coefficient == 0 || lost_) return;
    size_t at = 0;
    while (at != words_.size()) {
      const term t{words_.data() + at};
      const int order = compare_monomials(t.factors(), factors);
      const auto size = static_cast<size_t>(t.end() - t.at);
      if (order > 0) break;
      if (order == 0) {
        if (!checked_add(words_[at], coefficient, words_[at])) return lose();
        if (words_[at] == 0) words_.erase(at, size);
        return;
      }
      at += size;
    }
    const size_t size = factors.atoms.size();
    if (words_.size() + 2 + size > max_polynomial_words) return lose();
    word* to = words_.open(at, 2 + size);
    to[0] = coefficient;
    to[1] = term_header(factors.degree, size);
    for (size_t i = 0; i < size; ++i) to[2 + i] = factors.atoms.first[i];
  }
  constexpr void add_constant(int64_t value) {
    const word none = 0;
    add_term(value, {{&none, &none}, 0});
  }
  constexpr void add_atom(atom_kind kind, word_range left, word_range right) {
    buffer<word, 32> words;
    words.push_back(atom_header(kind, 1 + left.size() + right.size(), left.size()));
    words.append(left.first, left.size());
    words.append(right.first, right.size());
    add_term(1, {{words.begin(), words.end()}, 1});
  }
  constexpr void add(word_range terms, int64_t scale = 1) {
    each_term(terms, [&](term t) { add_scaled(t.coefficient(), scale, t.factors()); });
  }
  // Adds terms * scale * factors.
  constexpr void add_product(word_range terms, int64_t scale, const monomial& factors) {
    if (factors.degree == 0) return add(terms, scale);
    each_term(terms, [&](term t) {
      if (!lost_) add_scaled(t.coefficient(), scale, merge_monomials(t.factors(), factors, merge_mode::product).view());
    });
  }

 private:
  constexpr void add_scaled(int64_t coefficient, int64_t scale, const monomial& factors) {
    int64_t product = 0;
    if (!checked_mul(coefficient, scale, product)) return lose();
    add_term(product, factors);
  }

  buffer<word, 32> words_;
  bool lost_ = false;
};

constexpr polynomial difference(word_range a, word_range b) {
  polynomial out(a);
  out.add(b, -1);
  return out;
}

constexpr polynomial multiply(word_range a, word_range b) {
  polynomial out;
  each_term(b, [&](term t) { out.add_product(a, t.coefficient(), t.factors()); });
  return out;
}

}  // namespace opsig::detail
