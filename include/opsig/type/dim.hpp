// A dimension or small integer value: a constant, unknown, or an expression over symbols.
#pragma once

#include <opsig/base/diagnostic.hpp>
#include <opsig/type/polynomial_division.hpp>
#include <opsig/type/polynomial_order.hpp>
#include <opsig/type/polynomial_print.hpp>

namespace opsig::inline v2 {

namespace detail {
struct dim_access;
}  // namespace detail

// The size of a dimension: a number, an expression over symbols, or unknown. Arithmetic is checked: overflow and
// division by zero give an invalid dim, which spreads like a NaN and which inference turns into a diagnostic.
class dim {
 public:
  // Unknown; prints as "?".
  constexpr dim() {}  // NOLINT(modernize-use-equals-default): "= default" would zero the room
  // A constant.
  template <detail::builtin_integer T>
  constexpr dim(T value) : value_(static_cast<int64_t>(value)), state_(state::constant) {
    if constexpr (std::is_unsigned_v<T> && sizeof(T) >= sizeof(int64_t))
      if (value_ < 0) *this = dim(detail::overflow_word, state::special);
  }
  constexpr dim(const dim& other) : value_(other.value_), state_(other.state_) {
    if (state_ == state::expression) [[unlikely]]
      own(other.terms());
  }
  // Only on lvalues, so that `shape[0] = d` does not compile and do nothing.
  constexpr dim& operator=(const dim& other) & {
    if (other.state_ == state::expression && this != &other) [[unlikely]]
      own(other.terms());
    value_ = other.value_;
    state_ = other.state_;
    return *this;
  }
  ~dim() = default;

  // An integer of at least 0. Any text is a name; "" gives the unknown dim.
  static constexpr dim symbol(std::string_view name) {
    if (detail::fits_symbol_word(name)) return {detail::symbol_word(name), state::symbol};
    if (name.empty()) return {};
    detail::buffer<detail::word, 16> atom;
    atom.push_back(detail::atom_header(detail::atom_kind::name, 1 + detail::words_for(name.size()), name.size()));
    detail::pack_chars(atom, name);
    detail::polynomial single;
    single.add_term(1, {{atom.begin(), atom.end()}, 1});
    return from(single);
  }

  // Whether it is a number.
  [[nodiscard]] constexpr bool is_constant() const { return state_ == state::constant; }
  // Whether it is a number or an expression over symbols.
  [[nodiscard]] constexpr bool is_known() const { return state_ != state::special; }
  // False after an overflow or a division by zero.
  [[nodiscard]] constexpr bool is_valid() const { return is_known() || value_ == detail::unknown_word; }
  // The number. If it is none, the program stops with a message.
  [[nodiscard]] constexpr int64_t value() const {
    if (!is_constant()) detail::misuse("dim::value() of a dim that is not constant; test is_constant() first");
    return value_;
  }
  // The number, or the fallback if it is none.
  [[nodiscard]] constexpr int64_t value_or(int64_t fallback) const { return is_constant() ? value_ : fallback; }

  // The same canonical form. To ask whether two dims have the same value, use compare().
  OPSIG_DETAIL_INLINE friend constexpr bool operator==(const dim& a, const dim& b) {
    return a.state_ == b.state_ && a.value_ == b.value_ &&
           (a.state_ != state::expression || detail::compare_words(a.terms(), b.terms()) == 0);
  }

  // These give the canonical form of the result, which is unknown if it depends on an unknown operand.
  friend constexpr dim operator+(const dim& a, const dim& b) { return apply(detail::arithmetic::add, a, b); }
  friend constexpr dim operator-(const dim& a, const dim& b) { return apply(detail::arithmetic::subtract, a, b); }
  friend constexpr dim operator*(const dim& a, const dim& b) { return apply(detail::arithmetic::multiply, a, b); }
  // These round the quotient down, so the remainder has the sign of `b`.
  friend constexpr dim operator/(const dim& a, const dim& b) { return apply(detail::arithmetic::divide, a, b); }
  friend constexpr dim operator%(const dim& a, const dim& b) { return apply(detail::arithmetic::remainder, a, b); }
  // The negation.
  friend constexpr dim operator-(const dim& a) { return dim(0) - a; }
  // These assign the result of the same arithmetic.
  constexpr dim& operator+=(const dim& other) & { return *this = *this + other; }
  constexpr dim& operator-=(const dim& other) & { return *this = *this - other; }
  constexpr dim& operator*=(const dim& other) & { return *this = *this * other; }

  // Prints the canonical form, such as "2*N + 1".
  constexpr void print(text& out) const {
    if (is_constant()) {
      out << value_;
    } else if (is_known()) {
      detail::once<&dim::print_terms>(*this, out);
    } else if (is_valid()) {
      out << '?';
    } else {
      out << (value_ == detail::overflow_word ? "<overflow>" : "<division by zero>");
    }
  }

 private:
  friend struct detail::dim_access;
  enum class state : std::uint8_t { constant, special, symbol, expression };

  constexpr dim(detail::word value, state how) : value_(value), state_(how) {}
  [[nodiscard]] constexpr detail::word_range terms() const OPSIG_DETAIL_VIEWED {
    return {room_.words.at, room_.words.at + value_};
  }
  OPSIG_DETAIL_NOINLINE constexpr void own(detail::word_range terms) {
    if (OPSIG_DETAIL_AT_COMPILE_TIME()) room_.words = cells{};
    for (size_t i = 0; i < terms.size(); ++i) room_.words.at[i] = terms.first[i];
    value_ = static_cast<int64_t>(terms.size());
    state_ = state::expression;
  }
  OPSIG_DETAIL_NOINLINE static constexpr dim from(detail::word_range terms) {
    if (detail::is_constant(terms)) return detail::constant_term(terms);
    if (detail::is_lone_atom(terms) && terms.size() == 3) return {terms.first[2], state::symbol};
    dim out;
    out.own(terms);
    return out;
  }
  static constexpr dim from(const detail::polynomial& terms) { return terms.lost() ? dim() : from(terms.view()); }
  [[nodiscard]] constexpr detail::polynomial expand() const {
    if (state_ == state::expression) return detail::polynomial(terms());
    return expand_single();
  }
  [[nodiscard]] constexpr detail::polynomial expand_single() const {
    detail::polynomial single;
    if (state_ == state::constant) single.add_constant(value_);
    if (state_ == state::symbol) single.add_term(1, {{&value_, &value_ + 1}, 1});
    return single;
  }

  constexpr void print_terms(text& out) const { detail::print_polynomial(out, expand().view()); }

  OPSIG_DETAIL_INLINE static constexpr dim apply(detail::arithmetic op, const dim& a, const dim& b) {
    int64_t out = 0;
    if (a.state_ == state::constant && b.state_ == state::constant && fold(op, a.value_, b.value_, out)) [[likely]]
      return {out, state::constant};
    return detail::once<&dim::apply_symbolic>(op, a, b);
  }
  OPSIG_DETAIL_NOINLINE static constexpr dim apply_symbolic(detail::arithmetic op, const dim& a, const dim& b) {
    using enum detail::arithmetic;
    if (!a.is_valid() || !b.is_valid()) return a.is_valid() ? b : a;
    if ((op == divide || op == remainder) && b == 0) return {detail::division_by_zero_word, state::special};
    if (a.is_constant() && b.is_constant()) return {detail::overflow_word, state::special};
    if ((op == multiply && (a == 0 || b == 0)) || (op == remainder && b == 1)) return 0;
    if (((op == add || op == subtract) && b == 0) || ((op == multiply || op == divide) && b == 1)) return a;
    if ((op == add && a == 0) || (op == multiply && a == 1)) return b;
    if (!a.is_known() || !b.is_known()) return {};
    if (op == remainder) return a - b * (a / b);
    detail::polynomial left = a.expand();
    const detail::polynomial right = b.expand();
    if (op == multiply) return from(detail::multiply(left.view(), right.view()));
    if (op == divide) return from(detail::divide(left.view(), right.view()));
    if (op == minimum || op == maximum)
      return from(
          extreme(op == minimum ? detail::atom_kind::minimum : detail::atom_kind::maximum, left.view(), right.view()));
    left.add(right.view(), op == add ? 1 : -1);
    return from(left);
  }

  int64_t value_ = detail::unknown_word;  // the constant, the word, or the size of the expression
  state state_ = state::special;
  // Inline, and untouched unless used. A dim is short-lived, as shapes and types pack theirs; with no destructor it is
  // also safe from GCC 12, whose constant evaluation destroys the arms of `?:` twice.
  struct cells {
    detail::word at[detail::max_polynomial_words];
  };
  union room {
    constexpr room() : unused() {}
    char unused;
    cells words;
  } room_;
};

namespace detail {

struct dim_access {
  OPSIG_DETAIL_INLINE static constexpr dim apply(arithmetic op, const dim& a, const dim& b) {
    return dim::apply(op, a, b);
  }
  static constexpr dim from(word_range terms) { return dim::from(terms); }
  static constexpr polynomial expand(const dim& d) { return d.expand(); }
  static constexpr errc fault(const dim& d) {
    return d.value_ == overflow_word ? errc::overflow : errc::division_by_zero;
  }

  // `base` is the array that pooled words refer to.
  OPSIG_DETAIL_INLINE static constexpr dim load(word w, const word* base) {
    if (w >= least_plain_word) [[likely]]
      return {w, dim::state::constant};
    if (tag_of(w) != word_tag::pooled)
      return {w, tag_of(w) == word_tag::symbol ? dim::state::symbol : dim::state::special};
    return dim::from(word_range{base + pooled_offset(w), base + pooled_offset(w) + pooled_size(w)});
  }
  // The word for `d`; what does not fit a word is appended to `pool`.
  template <class Words>
  OPSIG_DETAIL_INLINE static constexpr word store(const dim& d, Words& pool) {
    const bool fits =
        d.state_ == dim::state::constant ? d.value_ >= least_plain_word : d.state_ != dim::state::expression;
    if (fits) [[likely]]
      return d.value_;
    return store_pooled(d, pool);
  }

 private:
  template <class Words>
  OPSIG_DETAIL_NOINLINE static constexpr word store_pooled(const dim& d, Words& pool) {
    const polynomial terms = d.expand();
    const word reference = pooled_word(pool.size(), terms.view().size());
    pool.append(terms.view().first, terms.view().size());
    return reference;
  }
};

}  // namespace detail

// These give the smaller and the larger of two. The parentheses keep macros of these names from expanding.
constexpr dim(min)(const dim& a, const dim& b) { return detail::dim_access::apply(detail::arithmetic::minimum, a, b); }
constexpr dim(max)(const dim& a, const dim& b) { return detail::dim_access::apply(detail::arithmetic::maximum, a, b); }

// Division that rounds up.
constexpr dim ceil_div(const dim& a, const dim& b) {
  if (a.is_constant() && b.is_constant()) return a / b + (a % b == 0 ? 0 : 1);
  return b.value_or(0) > 0 ? (a + (b - 1)) / b : -(-a / b);
}

}  // namespace opsig::inline v2
