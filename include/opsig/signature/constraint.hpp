// A limit on an attribute's value. On a list, a bound or a choice applies to every item.
#pragma once

#include <opsig/signature/record.hpp>
#include <opsig/type/attribute.hpp>

namespace opsig::inline v2 {

// The options of `dsl` that restrict an attribute.
enum class constraint_kind : std::uint8_t { at_least, above, at_most, between, length, one_of };

namespace detail {

// The two enumerations name the constraints in the same order.
constexpr constraint_kind constraint_of(option_tag tag) {
  return static_cast<constraint_kind>(int(tag) - int(option_tag::at_least));
}
static_assert(constraint_of(option_tag::above) == constraint_kind::above);
static_assert(constraint_of(option_tag::at_most) == constraint_kind::at_most);
static_assert(constraint_of(option_tag::between) == constraint_kind::between);
static_assert(constraint_of(option_tag::length) == constraint_kind::length);
static_assert(constraint_of(option_tag::one_of) == constraint_kind::one_of);

// One byte is an integer's kind, and one its value.
constexpr bool is_small_integer(std::string_view encoding) { return encoding.size() == 2; }
constexpr int small_integer(char byte) { return static_cast<std::int8_t>(byte); }

}  // namespace detail

// One restriction on the values of an attribute.
class constraint {
 public:
  // One that restricts no declared attribute, as lists need.
  constexpr constraint() = default;
  // The library's own.
  constexpr explicit constraint(detail::option_bytes option)
      : kind_(detail::constraint_of(option.tag())), value_(detail::decoded(option.data(), option.size())) {}

  // Which option declared it.
  [[nodiscard]] constexpr constraint_kind kind() const { return kind_; }
  // The bound; [least, most] for `between` and `length`; the list of choices for `one_of`.
  [[nodiscard]] constexpr attr_view value() const { return value_; }

  // Whether this constraint means anything for attributes of a kind.
  [[nodiscard]] constexpr bool suits(attr_kind kind) const {
    if (kind_ == constraint_kind::between || kind_ == constraint_kind::length)
      if (const auto ends = value_.as<list<double>>(); ends[0] > ends[1]) return false;
    if (kind_ == constraint_kind::length) return is_list(kind) || kind == attr_kind::string || kind == attr_kind::bytes;
    while (is_list(kind)) kind = detail::item_kind(kind);
    if (kind_ == constraint_kind::one_of) return detail::converts(detail::item_kind(value_.kind()), kind);
    return kind == attr_kind::integer || kind == attr_kind::floating;
  }

  // Whether a value meets it.
  [[nodiscard]] OPSIG_DETAIL_INLINE constexpr bool allows(attr_view candidate) const {
    // The commonest: a small lower bound on small integers.
    const std::string_view bound = detail::encoding_of(value_);
    const std::string_view encoding = detail::encoding_of(candidate);
    if (kind_ != constraint_kind::at_least || !detail::is_small_integer(bound)) return allows_any(candidate);
    const int least = detail::small_integer(bound[1]);
    if (candidate.kind() == attr_kind::integer && detail::is_small_integer(encoding))
      return detail::small_integer(encoding[1]) >= least;
    const bool is_list_of_small_ones = candidate.kind() == attr_kind::integers && encoding[1] == 1;
    if (!is_list_of_small_ones) return allows_any(candidate);
    for (size_t i = 2; i != encoding.size(); ++i)
      if (detail::small_integer(encoding[i]) < least) return false;
    return true;
  }

  // Prints it in words, such as "at least 1".
  constexpr void print(text& out) const {
    const auto ends = value_.as<list<int64_t>>();
    switch (kind_) {
      case constraint_kind::at_least:
        out << "at least " << value_;
        break;
      case constraint_kind::above:
        out << "above " << value_;
        break;
      case constraint_kind::at_most:
        out << "at most " << value_;
        break;
      case constraint_kind::between:
        out << "in " << value_;
        break;
      case constraint_kind::one_of:
        out << "one of " << value_;
        break;
      case constraint_kind::length:
        if (ends[0] == ends[1])
          out << "length " << ends[0];
        else
          out << "length in " << value_;
    }
  }

 private:
  template <class Number>
  [[nodiscard]] constexpr bool allows_number(Number candidate) const {
    if (kind_ == constraint_kind::at_least) return candidate >= value_.as<Number>();
    if (kind_ == constraint_kind::above) return candidate > value_.as<Number>();
    if (kind_ == constraint_kind::at_most) return candidate <= value_.as<Number>();
    const auto items = value_.as<list<Number>>();
    if (kind_ != constraint_kind::one_of) return candidate >= items[0] && candidate <= items[1];
    for (const Number item : items)
      if (item == candidate) return true;
    return false;
  }
  [[nodiscard]] OPSIG_DETAIL_NOINLINE constexpr bool allows_any(attr_view candidate) const {
    if (kind_ == constraint_kind::length)
      return allows_integer(
          static_cast<int64_t>(is_list(candidate.kind()) ? candidate.size() : candidate.as<bytes>().data.size()));
    if (candidate.kind() == attr_kind::integer) return allows_integer(candidate.as<int64_t>());
    if (candidate.kind() == attr_kind::integers) {
      for (const int64_t item : candidate.as<list<int64_t>>())
        if (!allows_integer(item)) return false;
      return true;
    }
    return allows_other(candidate);
  }

  [[nodiscard]] constexpr bool allows_float(double candidate) const {
    return (detail::bits_of(candidate) & ~detail::sign_bit) <= detail::infinity_bits && allows_number(candidate);
  }
  [[nodiscard]] constexpr bool allows_integer(int64_t candidate) const {
    const bool integral = value_.kind() == attr_kind::integer || value_.kind() == attr_kind::integers;
    return integral ? allows_number(candidate) : allows_float(static_cast<double>(candidate));
  }
  [[nodiscard]] constexpr bool allows_other(attr_view candidate) const {
    if (candidate.kind() == attr_kind::floating) return allows_float(candidate.as<double>());
    if (is_list(candidate.kind())) {
      for (size_t i = 0; i < candidate.size(); ++i)
        if (!(candidate.kind() == attr_kind::floats ? allows_float(candidate.as<list<double>>()[i])
                                                    : allows(detail::nested_item(candidate, i))))
          return false;
      return true;
    }
    // The kinds may differ, as a string serves as bytes.
    for (size_t i = 0; i < value_.size(); ++i)
      if (detail::encoding_of(detail::nested_item(value_, i)).substr(1) == detail::encoding_of(candidate).substr(1))
        return true;
    return false;
  }

  constraint_kind kind_{};
  attr_view value_;
};

}  // namespace opsig::inline v2
