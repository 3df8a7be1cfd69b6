// A list of dims: the shape of a tensor, or the elements of a small integer tensor.
#pragma once

#include <initializer_list>
#include <opsig/base/indexed.hpp>
#include <opsig/type/dim.hpp>

namespace opsig::inline v2 {

class shape;

namespace detail {

// `sorted` has `count` words, and room for one more.
constexpr void insert_sorted(word* sorted, size_t count, word w) {
  size_t at = count;
  for (; at != 0 && sorted[at - 1] > w; --at) sorted[at] = sorted[at - 1];
  sorted[at] = w;
}

// Dims as words, without a copy. `base` is the array that pooled words refer to.
struct dim_span {
  const word* words;
  size_t size;
  const word* base;

  OPSIG_DETAIL_INLINE constexpr dim operator[](size_t i) const { return dim_access::load(words[i], base); }
  [[nodiscard]] constexpr dim_span slice(size_t from, size_t count) const { return {words + from, count, base}; }

  [[nodiscard]] OPSIG_DETAIL_NOINLINE constexpr dim product() const {
    // Numbers and short symbols make a single term, which can be written down directly: the coefficient, the header,
    // and the symbols in order.
    constexpr size_t max_degree = 8;
    word term[2 + max_degree]{1};
    size_t degree = 0;
    bool simple = true;
    for (size_t i = 0; i != size; ++i) {
      const word w = words[i];
      if (w == 0) return 0;  // an empty tensor never overflows
      if (w >= least_plain_word) {
        if (!checked_mul(term[0], w, term[0])) simple = false;
      } else if (tag_of(w) == word_tag::symbol && degree != max_degree) {
        insert_sorted(term + 2, degree, w);
        ++degree;
      } else {
        simple = false;
      }
    }
    if (simple && degree == 0) return term[0];
    term[1] = term_header(degree, degree);
    if (simple) return dim_access::from({term, term + 2 + degree});
    dim total = 1;
    for (size_t i = 0; i != size; ++i) total *= (*this)[i];
    return total;
  }
};

// Holds N dims without allocating.
template <size_t N>
struct dim_store {
  buffer<word, N> words;
  buffer<word, 2 * N> pool;

  [[nodiscard]] constexpr dim_span span() const OPSIG_DETAIL_VIEWED {
    return {words.data(), words.size(), pool.data()};
  }
  [[nodiscard]] constexpr dim get(size_t i) const { return dim_access::load(words[i], pool.data()); }
  constexpr void set(size_t i, const dim& d) { words[i] = dim_access::store(d, pool); }
  OPSIG_DETAIL_INLINE constexpr void push_back(const dim& d) { *words.extend(1) = dim_access::store(d, pool); }
  // The word that means here what `w` means in `base`.
  constexpr word adopt(word w, const word* base) {
    if (tag_of(w) != word_tag::pooled) [[likely]]
      return w;
    return adopt_pooled(w, base);
  }
  OPSIG_DETAIL_NOINLINE constexpr word adopt_pooled(word w, const word* base) {
    const word reference = pooled_word(pool.size(), pooled_size(w));
    pool.append(base + pooled_offset(w), pooled_size(w));
    return reference;
  }
  // `dims` must not be part of this store.
  constexpr void append(dim_span dims) {
    word* to = words.extend(dims.size);
    for (size_t i = 0; i < dims.size; ++i) to[i] = adopt(keep_scalar(dims.words[i]), dims.base);
  }
};

struct shape_access;

}  // namespace detail

// A list of dims, which owns them.
class shape : public detail::indexed<shape> {
 public:
  // The type of an item.
  using value_type = dim;

  // The shape of a scalar, or that of the dims in braces.
  constexpr shape() {}  // NOLINT(modernize-use-equals-default): "= default" would zero the buffers
  constexpr shape(std::initializer_list<dim> dims) {
    for (const dim& d : dims) push_back(d);
  }
  // From any range of integers or dims.
  template <class Range>
    requires requires(const Range& range) { dim(*range.begin()); }
  constexpr explicit shape(const Range& dims) {
    for (const auto& d : dims) push_back(d);
  }
  // A shape of `count` equal dims, which are unknown by default.
  static constexpr shape filled(size_t count, const dim& each = {}) {
    shape out;
    out.store_.words.append_copies(count, detail::dim_access::store(each, out.store_.pool));
    return out;
  }

  // The rank.
  [[nodiscard]] constexpr size_t size() const { return store_.words.size(); }
  // Unknown past the end, so that a rule stays safe on a call that it is about to reject.
  constexpr dim operator[](size_t i) const { return i < size() ? store_.get(i) : dim(); }

  // These add dims at the end.
  constexpr void push_back(const dim& d) { store_.push_back(d); }
  constexpr void append(const shape& more) {
    if (this == &more) return append(shape(more));
    store_.append(more.store_.span());
  }
  // These replace, insert or remove one dim. They do nothing past the end.
  constexpr void set(size_t i, const dim& d) {
    if (i < size()) store_.set(i, d);
  }
  constexpr void insert(size_t i, const dim& d) {
    if (i > size()) return;
    store_.words.open(i, 1);
    store_.set(i, d);
  }
  constexpr void erase(size_t i) {
    if (i < size()) store_.words.erase(i, 1);
  }

  // The dims in [from, to), clamped to the size.
  [[nodiscard]] constexpr shape slice(size_t from, size_t to = SIZE_MAX) const {
    shape out;
    if (to > size()) to = size();
    if (from < to) out.store_.append(store_.span().slice(from, to - from));
    return out;
  }
  // Whether every dim is a number.
  [[nodiscard]] constexpr bool is_static() const {
    for (size_t i = 0; i < size(); ++i)
      if (!store_.get(i).is_constant()) return false;
    return true;
  }
  // These multiply or add all the dims.
  [[nodiscard]] constexpr dim product() const { return store_.span().product(); }
  [[nodiscard]] constexpr dim sum() const {
    dim total = 0;
    for (size_t i = 0; i < size(); ++i) total += store_.get(i);
    return total;
  }

  // Whether each dim has the same canonical form in both.
  friend constexpr bool operator==(const shape& a, const shape& b) {
    for (size_t i = 0; i < a.size(); ++i)
      if (a[i] != b[i]) return false;
    return a.size() == b.size();
  }
  // Prints the dims in square brackets.
  constexpr void print(text& out) const {
    out << '[';
    detail::print_each(out, *this);
    out << ']';
  }

 private:
  friend struct detail::shape_access;

  detail::dim_store<16> store_;
};

namespace detail {

struct shape_access {
  static constexpr dim_span span(const shape& dims OPSIG_DETAIL_VIEWED) { return dims.store_.span(); }
  static constexpr dim_store<16>& store(shape& dims OPSIG_DETAIL_VIEWED) { return dims.store_; }
  static constexpr shape make(dim_span dims) {
    shape out;
    out.store_.append(dims);
    return out;
  }
};

}  // namespace detail
}  // namespace opsig::inline v2
