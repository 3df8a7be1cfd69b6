// Values to try for an attribute.
#pragma once

#include <opsig/rewrite/samples.hpp>
#include <opsig/type/attribute_conversion.hpp>

namespace opsig::detail::rewriting {

// A few values of a kind that ops tend to take: axes, counts, a permutation, a list with an item for each of two axes.
constexpr attribute usual_value(attr_kind kind, size_t which) {
  constexpr int64_t integers[] = {1, 0, 2, -1, 3, -2};
  constexpr double floats[] = {0.5, 2, 1, 0, -1, 0.25};
  constexpr int64_t lists[][5] = {{2, 1, 0}, {1, 0}, {2, 1, 1}, {1, 1}, {3, 2, 0, 1}, {4, 0, 0, 0, 0}};  // size first
  switch (kind) {
    case attr_kind::boolean:
      return which % 2 == 1;
    case attr_kind::integer:
      return integers[which];
    case attr_kind::floating:
      return floats[which];
    case attr_kind::integers:
      return array_view<int64_t>(lists[which] + 1, static_cast<size_t>(lists[which][0]));
    case attr_kind::floats:
      return array_view<double>(floats, which % 3 + 1);
    case attr_kind::dtype:
      return builtin_dtype(first_element(which == 0 ? float_mask : uint64_t{1} << (2 * which - 1)));
    case attr_kind::type:
      return type::tensor(dsl::f32, {2});
    default:
      return empty_value(kind);
  }
}
inline constexpr size_t usual_value_count = 6;

constexpr attribute item_of(attr_view choices, size_t position) {
  if (choices.kind() == attr_kind::integers) return choices.as<list<int64_t>>()[position];
  if (choices.kind() == attr_kind::floats) return choices.as<list<double>>()[position];
  return nested_item(choices, position);
}

constexpr bool is_allowed(const attr_field& field, attr_view value) {
  if (!field) return true;
  for (const constraint& limit : field.constraints())
    if (!limit.allows(value)) return false;
  return true;
}

// `own` is the rewrite's attribute and `of_op` the one that it is bound to. Either may be false, but not both.
class attr_sampler {
 public:
  constexpr attr_sampler(const attr_field& own, const attr_field& of_op) : own_(own), of_op_(of_op) {}

  // Unset stands for a value that is left out.
  constexpr attribute pick(chooser& choose) {
    const attr_field& first = own_ ? own_ : of_op_;
    kind_ = first.kind();
    if (first.has_default()) offer(first.default_value());
    const bool may_be_unset = first.is_optional() && (!of_op_ || of_op_.is_optional());
    if (!offer_constraints(own_) && !offer_constraints(of_op_))
      for (size_t which = 0; which != usual_value_count && (choose.is_random() || count_ < 3); ++which)
        offer(usual_value(kind_, which));
    if (of_op_ && of_op_.has_default()) offer(of_op_.default_value());
    // Two attributes that may be unset take turns, as an op often wants one of them.
    const size_t position = choose.pick(count_ + (may_be_unset || count_ == 0 ? 1 : 0), own_ ? own_.index() : 0);
    return position < count_ ? attribute(candidate(position)) : attribute();
  }

 private:
  // True if they list all that is allowed.
  constexpr bool offer_constraints(const attr_field& field) {
    if (!field) return false;
    for (const constraint& limit : field.constraints()) {
      const bool has_list = limit.kind() == constraint_kind::one_of || limit.kind() == constraint_kind::between;
      if (!has_list) offer(limit.value());
      for (size_t i = 0; has_list && i != limit.value().size(); ++i) offer(item_of(limit.value(), i));
      if (limit.kind() == constraint_kind::one_of && !is_list(kind_)) return true;
    }
    return false;
  }
  constexpr void offer(attr_view value) {
    if (count_ == max_candidates || !serves_as(value, kind_) || !is_allowed(own_, value) || !is_allowed(of_op_, value))
      return;
    for (size_t i = 0; i != count_; ++i)
      if (candidate(i) == value) return;
    bytes_ << encoding_of(value);
    ends_[++count_] = bytes_.size();
  }
  [[nodiscard]] constexpr attr_view candidate(size_t i) const {
    return decoded(bytes_.view().data() + ends_[i], ends_[i + 1] - ends_[i]);
  }

  static constexpr size_t max_candidates = 32;

  attr_field own_;
  attr_field of_op_;
  attr_kind kind_{};
  text bytes_;  // of all candidates, side by side
  size_t ends_[max_candidates + 1]{};
  size_t count_ = 0;
};

}  // namespace opsig::detail::rewriting
