// The type of a value. It owns its data, inline when small.
#pragma once

#include <opsig/base/array_view.hpp>
#include <opsig/type/type_words.hpp>

namespace opsig::inline v2 {

namespace detail {
struct type_access;
}

// The type of a value: a tensor, a container, a user's own type, or unknown. It owns its content.
class type {
 public:
  // Unknown; prints as "?".
  constexpr type() { *words_.extend(1) = detail::unknown_type_header; }
  constexpr type(const type&) = default;
  constexpr type& operator=(const type&) = default;
  constexpr type(type&& other) noexcept : words_(static_cast<detail::type_words&&>(other.words_)) { other.revive(); }
  constexpr type& operator=(type&& other) noexcept {
    words_ = static_cast<detail::type_words&&>(other.words_);
    other.revive();
    return *this;
  }
  constexpr ~type() = default;

  // The type of an operand or a result that is left out.
  static constexpr type none() { return compound(type_kind::none, "", {}); }
  // A tensor of known rank.
  static constexpr type tensor(const dtype& element, const opsig::shape& dims) {
    return {detail::ranked_tensor, element, detail::shape_access::span(dims)};
  }
  // A tensor of unknown rank.
  static constexpr type unranked(const dtype& element) {
    return {detail::word(type_kind::tensor), element, detail::no_dims()};
  }
  // These make a sequence, an optional and a map.
  static constexpr type seq(const type& item) { return compound(type_kind::seq, "", {&item, 1}); }
  static constexpr type opt(const type& item) { return compound(type_kind::opt, "", {&item, 1}); }
  static constexpr type map(const dtype& key, const type& value) {
    const type both[] = {param_of(key), value};
    return compound(type_kind::map, "", both);
  }
  // A user's own type, such as `!token`. Its name is given without the `!`.
  static constexpr type custom(std::string_view name, array_view<type> params = {}) {
    return compound(type_kind::custom, name, params);
  }
  // A parameter of a custom type may be a type, or one of these.
  static constexpr type param_of(const dtype& element) {
    if (!element) return {};
    return {detail::word(type_kind::element), element, detail::no_dims()};
  }
  static constexpr type param_of(const opsig::dim& integer) {
    return {detail::word(type_kind::integer), {}, detail::shape_access::span({integer})};
  }
  static constexpr type param_of(std::string_view string) { return compound(type_kind::string, string, {}); }

  // Templates, so that an integer or braces still make a dim.
  template <class Float>
    requires std::is_floating_point_v<Float>
  static constexpr type param_of(Float number) {
    type out;
    out.words_[0] = detail::word(type_kind::floating);
    out.words_.push_back(static_cast<detail::word>(detail::bits_of(static_cast<double>(number))));
    return out;
  }
  template <class Shape>
    requires std::is_same_v<Shape, opsig::shape>
  static constexpr type param_of(const Shape& integers) {
    return {detail::word(type_kind::integers), {}, detail::shape_access::span(integers)};
  }

  // These say what sort of type it is.
  [[nodiscard]] constexpr type_kind kind() const { return view().kind(); }
  [[nodiscard]] constexpr bool is_unknown() const { return kind() == type_kind::unknown; }
  [[nodiscard]] constexpr bool is_none() const { return kind() == type_kind::none; }
  [[nodiscard]] constexpr bool is_tensor() const { return kind() == type_kind::tensor; }
  // False for a negative or invalid dimension, or a rank past the limit. Inference refuses such a type.
  [[nodiscard]] constexpr bool is_valid() const { return !view().has(detail::malformed_flag); }

  // These describe a tensor. What a type does not have reads as unknown or empty, so they are safe on any type.
  [[nodiscard]] OPSIG_DETAIL_INLINE constexpr dtype element() const { return view().element(); }
  [[nodiscard]] constexpr bool has_rank() const { return view().has(detail::ranked_flag); }
  [[nodiscard]] constexpr size_t rank() const { return has_rank() ? view().count() : 0; }
  [[nodiscard]] constexpr bool is_static() const { return has_rank() && !view().has(detail::dynamic_flag); }
  [[nodiscard]] OPSIG_DETAIL_INLINE constexpr opsig::dim dim(size_t i) const {
    return i < rank() ? view().dims()[i] : opsig::dim();
  }
  [[nodiscard]] constexpr opsig::shape shape() const {
    return detail::shape_access::make(view().dims().slice(0, rank()));
  }
  [[nodiscard]] constexpr opsig::dim element_count() const {
    return has_rank() ? view().dims().product() : opsig::dim();
  }

  // These give the item of a seq or opt, the key and value of a map, or the parameters of a custom type.
  [[nodiscard]] constexpr size_t param_count() const { return view().has_params() ? view().count() : 0; }
  [[nodiscard]] constexpr type param(size_t i) const {
    if (i >= param_count()) return {};
    return type(view().param(i));
  }
  // The name of a custom type, or the content of a string parameter.
  [[nodiscard]] constexpr text name() const {
    if (kind() != type_kind::custom && kind() != type_kind::string) return {};
    return view().name();
  }
  // These give the content of a parameter that is an integer, a float or a list.
  [[nodiscard]] constexpr opsig::dim integer() const {
    return kind() == type_kind::integer ? view().dims()[0] : opsig::dim();
  }
  [[nodiscard]] constexpr double floating() const { return kind() == type_kind::floating ? view().floating() : 0; }
  [[nodiscard]] constexpr opsig::shape integers() const {
    return detail::shape_access::make(view().dims().slice(0, kind() == type_kind::integers ? view().count() : 0));
  }

  // A small tensor of static shape may carry its elements, in row-major order: i64[2]{B, 16}, f32[]{0.5}.
  [[nodiscard]] constexpr bool has_values() const { return view().has(detail::values_flag); }
  // The number of elements that it carries.
  [[nodiscard]] constexpr size_t value_count() const { return view().value_count(); }
  // These give the elements of an integer or bool tensor. Some may be unknown.
  [[nodiscard]] constexpr opsig::shape values() const {
    return detail::shape_access::make(view().values().slice(0, is_float() ? 0 : value_count()));
  }
  [[nodiscard]] OPSIG_DETAIL_INLINE constexpr opsig::dim value(size_t i) const {
    return i < value_count() && !is_float() ? view().values()[i] : opsig::dim();
  }
  // An element of a float tensor; NaN where there is none.
  [[nodiscard]] constexpr double float_value(size_t i) const {
    const bool present = i < value_count() && is_float();
    return detail::double_of(present ? static_cast<std::uint64_t>(view().values().words[i])
                                     : detail::infinity_bits | detail::quiet_bit);
  }

  // These give the same tensor with known elements. Those that it cannot carry (the wrong count or kind, or over the
  // limit) are left out.
  [[nodiscard]] constexpr type with_values(const opsig::shape& elements) const {
    const detail::dim_span items = detail::shape_access::span(elements);
    bool any_known = items.size == 0;
    for (size_t i = 0; i != items.size; ++i)
      any_known = any_known || detail::tag_of(items.words[i]) != detail::word_tag::special;
    if (!any_known || !is_integral() || !carries(items.size)) return without_values();
    return with_integers(items);
  }
  [[nodiscard]] constexpr type with_float_values(array_view<double> elements) const {
    if (!carries(elements.size()) || !is_float()) return without_values();
    type out(detail::ranked_tensor | detail::values_flag, element(), view().dims(), elements.size());
    for (size_t i = 0; i < elements.size(); ++i)
      out.words_[1 + rank() + i] = static_cast<detail::word>(detail::bits_of(elements[i]));
    return out;
  }
  // The same tensor without known elements.
  [[nodiscard]] constexpr type without_values() const {
    if (!has_values()) return *this;
    return with_element(element());
  }
  // These give a tensor that keeps this one's shape, or its element type.
  [[nodiscard]] constexpr type with_element(const dtype& other) const {
    if (!has_rank()) return unranked(other);
    return {detail::ranked_tensor, other, view().dims()};
  }
  [[nodiscard]] constexpr type with_shape(const opsig::shape& dims) const { return tensor(element(), dims); }

  // The same spelling, known elements included.
  friend constexpr bool operator==(const type& a, const type& b) { return a.words_ == b.words_; }
  // Prints the canonical spelling, which parse_type reads.
  constexpr void print(text& out) const {
    // On its own, a parameter would read as a dtype, an integer or a string.
    const bool parameter = detail::is_only_parameter(kind());
    out << (parameter ? "param(" : "");
    detail::once<&detail::type_view::print>(view(), out);
    out << (parameter ? ")" : "");
  }

 private:
  friend struct detail::type_access;

  constexpr explicit type(detail::type_view other) { words_.append(other.words, other.size); }
  constexpr type(detail::word flags, const dtype& element, detail::dim_span dims, size_t value_count = 0) {
    detail::write_tensor(words_, flags, element, dims, value_count);
  }
  [[nodiscard]] constexpr detail::type_view view() const OPSIG_DETAIL_VIEWED { return {words_.data(), words_.size()}; }
  [[nodiscard]] constexpr bool is_float() const { return view().category() == dtype_class::floating; }
  [[nodiscard]] constexpr bool is_integral() const {
    const dtype_class category = view().category();
    return category == dtype_class::boolean || category == dtype_class::signed_int ||
           category == dtype_class::unsigned_int;
  }
  // A type that was moved from becomes the unknown type, so that every type has a header.
  constexpr void revive() {
    if (words_.empty()) *words_.extend(1) = detail::unknown_type_header;
  }
  [[nodiscard]] constexpr bool carries(size_t count) const {
    return count <= limits::values && is_static() && is_valid() && element_count() == count;
  }

  [[nodiscard]] constexpr type with_integers(detail::dim_span integers) const {
    type out(detail::ranked_tensor | detail::values_flag, element(), view().dims(), integers.size);
    const size_t first = 1 + rank();
    for (size_t i = 0; i != integers.size; ++i) {
      const detail::word w = integers.words[i];
      const detail::word_tag tag = detail::tag_of(w);
      if (tag == detail::word_tag::pooled) {
        out.words_[first + i] = detail::pooled_word(out.words_.size(), detail::pooled_size(w));
        out.words_.append(integers.base + detail::pooled_offset(w), detail::pooled_size(w));
      } else {
        out.words_[first + i] = tag == detail::word_tag::special ? detail::unknown_word : w;
      }
    }
    return out;
  }

  // Parameters never carry known elements.
  static constexpr type compound(type_kind kind, std::string_view name, array_view<type> params) {
    type out;
    const bool fits = name.size() <= detail::max_stored_name && params.size() <= detail::max_stored_count;
    if (!fits) {
      out.words_[0] = detail::malformed_flag;
      return out;
    }
    out.words_[0] = detail::type_header(kind, 0, params.size(), name.size());
    detail::pack_chars(out.words_, name);
    for (const type& stated : params) {
      const type param = stated.without_values();
      if (!param.is_valid()) out.words_[0] |= detail::malformed_flag;
      out.words_.push_back(static_cast<detail::word>(param.words_.size()));
      out.words_.append(param.words_.data(), param.words_.size());
    }
    return out;
  }

  detail::type_words words_;
};

namespace detail {

struct type_access {
  static constexpr type_view view(const type& t OPSIG_DETAIL_VIEWED) { return t.view(); }
  static constexpr type make(type_view view) { return type(view); }
  // `view` must not be part of `out`. For the few words of a type, a loop is faster than `append`.
  static constexpr void assign(type& out, type_view view) {
    out.words_.clear();
    word* const to = out.words_.extend(view.size);
    for (size_t i = 0; i != view.size; ++i) to[i] = view.words[i];
  }
  static constexpr type borrow(const word* words, size_t size) {
    type out;
    out.words_.borrow(words, size);
    return out;
  }
  static constexpr type compound(type_kind kind, std::string_view name, array_view<type> params) {
    return type::compound(kind, name, params);
  }
  // The inline words of a type, to be written in place; `settle` then gives the header and the size.
  static constexpr word* room(type& out) { return out.words_.inline_cells(); }
  static constexpr void settle(type& out, word header, size_t size) {
    *out.words_.inline_cells() = header;
    out.words_.truncate(size);
  }
  // `dims` must not be part of `out`.
  static constexpr void set_tensor(type& out, bool ranked, const dtype& element, dim_span dims) {
    write_tensor(out.words_, ranked ? ranked_tensor : word(type_kind::tensor), element, ranked ? dims : no_dims());
  }
};

}  // namespace detail
}  // namespace opsig::inline v2
