// A limit on an attribute's value. On a list, a bound or a choice applies to every item.
#pragma once

#include <opsig/signature/record.hpp>
#include <opsig/type/attribute.hpp>

namespace opsig {

enum class constraint_kind : std::uint8_t { at_least, above, at_most, between, length, one_of };

class constraint {
 public:
  constexpr constraint() = default;
  constexpr explicit constraint(detail::option_bytes option)
      : kind_(static_cast<constraint_kind>(int(option.tag()) - int(detail::option_tag::at_least))),
        value_(detail::decoded(option.data(), option.size())) {}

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

  [[nodiscard]] OPSIG_DETAIL_INLINE constexpr bool allows(attr_view given) const {
    // The commonest: a small lower bound on small integers.
    const std::string_view bound = detail::encoding_of(value_);
    const std::string_view items = detail::encoding_of(given);
    const bool small =
        given.kind() == attr_kind::integer ? items.size() == 2 : given.kind() == attr_kind::integers && items[1] == 1;
    if (kind_ != constraint_kind::at_least || bound.size() != 2 || !small) return allows_any(given);
    for (size_t i = given.kind() == attr_kind::integer ? 1 : 2; i < items.size(); ++i)
      if (detail::load_signed(&items[i], 1) < detail::load_signed(&bound[1], 1)) return false;
    return true;
  }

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
        ends[0] == ends[1] ? out << "length " << ends[0] : out << "length in " << value_;
    }
  }

 private:
  template <class Number>
  [[nodiscard]] constexpr bool allows_number(Number given) const {
    if (kind_ == constraint_kind::at_least) return given >= value_.as<Number>();
    if (kind_ == constraint_kind::above) return given > value_.as<Number>();
    if (kind_ == constraint_kind::at_most) return given <= value_.as<Number>();
    const auto items = value_.as<list<Number>>();
    if (kind_ != constraint_kind::one_of) return given >= items[0] && given <= items[1];
    for (const Number item : items)
      if (item == given) return true;
    return false;
  }
  [[nodiscard]] OPSIG_DETAIL_NOINLINE constexpr bool allows_any(attr_view given) const {
    if (kind_ == constraint_kind::length)
      return allows_integer(static_cast<int64_t>(is_list(given.kind()) ? given.size() : given.as<bytes>().data.size()));
    if (given.kind() == attr_kind::integer) return allows_integer(given.as<int64_t>());
    if (given.kind() == attr_kind::integers) {
      for (const int64_t item : given.as<list<int64_t>>())
        if (!allows_integer(item)) return false;
      return true;
    }
    return allows_other(given);
  }

  [[nodiscard]] constexpr bool allows_float(double given) const {
    return (detail::bits_of(given) & ~detail::sign_bit) <= detail::infinity_bits && allows_number(given);
  }
  [[nodiscard]] constexpr bool allows_integer(int64_t given) const {
    const bool integral = value_.kind() == attr_kind::integer || value_.kind() == attr_kind::integers;
    return integral ? allows_number(given) : allows_float(static_cast<double>(given));
  }
  [[nodiscard]] constexpr bool allows_other(attr_view given) const {
    if (given.kind() == attr_kind::floating) return allows_float(given.as<double>());
    if (is_list(given.kind())) {
      for (size_t i = 0; i < given.size(); ++i)
        if (!(given.kind() == attr_kind::floats ? allows_float(given.as<list<double>>()[i])
                                                : allows(detail::nested_item(given, i))))
          return false;
      return true;
    }
    // The kinds may differ, as a string serves as bytes.
    for (size_t i = 0; i < value_.size(); ++i)
      if (detail::encoding_of(detail::nested_item(value_, i)).substr(1) == detail::encoding_of(given).substr(1))
        return true;
    return false;
  }

  constraint_kind kind_{};
  attr_view value_;
};

}  // namespace opsig
