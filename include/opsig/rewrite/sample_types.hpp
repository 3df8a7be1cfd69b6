// Makes types that fit the patterns of a rewrite's inputs. What it cannot make fit, the rewrite's signature refuses.
#pragma once

#include <opsig/rewrite/samples.hpp>

namespace opsig::detail::rewriting {

class type_sampler {
 public:
  // `attrs` has a value for each attribute of the rewrite.
  constexpr type_sampler(const signature& sig OPSIG_DETAIL_VIEWED, array_view<attribute> attrs,
                         chooser& choose OPSIG_DETAIL_VIEWED)
      : sig_(sig), attrs_(attrs), choose_(choose) {}

  constexpr type make(const pattern& wanted) {
    switch (wanted.kind()) {
      case pattern_kind::tensor:
        return type::tensor(element(wanted.part(0)), wanted.has_shape() ? shape_of(wanted) : any_shape());
      case pattern_kind::alternatives:
        return make(wanted.part(choose_.is_random() ? choose_.pick(wanted.part_count()) : 0));
      case pattern_kind::choice:
        return make(wanted.part(1 + choose_.pick(2)));
      case pattern_kind::type_var:
        return of_type_var(wanted);
      case pattern_kind::seq:
        return type::seq(make(wanted.part(0)));
      case pattern_kind::opt:
        return type::opt(make(wanted.part(0)));
      case pattern_kind::map:
        return type::map(element(wanted.part(0)), make(wanted.part(1)));
      case pattern_kind::custom:
        return custom(wanted);
      case pattern_kind::attribute:
        return attr(wanted).as<type>();
      default:
        return type::tensor(builtin_dtype(choose_.element(elements_in_any)), any_shape());
    }
  }

 private:
  static constexpr uint64_t elements_in_any = ((uint64_t{1} << builtin_dtype_count) - 1) & builtin_dtype_bits;
  static constexpr std::string_view broadcast_run = "...";

  struct variable {
    std::string_view name;
    type value;
  };

  // A variable keeps the value that it first got, unless it is one for each item.
  template <class Make>
  constexpr type bound(std::string_view name, const Make& make_new) {
    for (const variable& next : variables_)
      if (!name.empty() && next.name == name) return next.value;
    const type made = make_new();
    if (!name.empty()) variables_.push_back({name, made});
    return made;
  }
  static constexpr std::string_view binding_name(const pattern& use) {
    return use.keyword() == "each" || use.keyword() == "some" ? "" : use.name();
  }
  [[nodiscard]] constexpr attr_view attr(const pattern& use) const {
    return attrs_[sig_.attrs().find(use.name()).index()];
  }

  constexpr dtype member_of(const pattern& set) {
    const uint64_t mask = elements_in(set);
    if (mask != 0) return builtin_dtype(choose_.element(mask));
    const auto members = set.dtypes().members();
    return members.empty() ? dsl::f32 : members[choose_.pick(members.size())];
  }
  constexpr dtype element(const pattern& wanted) {
    if (wanted.kind() == pattern_kind::type_var) return of_type_var(wanted).element();
    if (wanted.kind() != pattern_kind::attribute) return member_of(wanted);
    return attr(wanted) ? attr(wanted).as<dtype>() : element(wanted.part(0));
  }
  constexpr type of_type_var(const pattern& use) {
    const type_var_field declared = sig_.type_vars().find(use.name());
    return bound(binding_name(use), [&] {
      return declared.is_whole() ? make(declared.pattern()) : type::param_of(member_of(declared.pattern()));
    });
  }

  constexpr shape any_shape() {
    shape dims;
    for (size_t left = choose_.run_length(); left != 0; --left) dims.push_back(choose_.size());
    return dims;
  }
  constexpr shape shape_of(const pattern& tensor) {
    shape dims;
    for (size_t i = 1; i != tensor.part_count(); ++i) {
      const pattern item = tensor.part(i);
      if (item.kind() == pattern_kind::anchor) {
        dims.push_back(size(item.part(0)));
      } else if (!item.is_run()) {
        dims.push_back(size(item));
      } else if (item.kind() == pattern_kind::attribute) {
        for (const int64_t number : attr(item).as<list<int64_t>>()) dims.push_back(number);
      } else {
        dims.append(item.keyword() == broadcast_run ? broadcast_part() : run(item, tensor.part(i + 1)));
      }
    }
    if (tensor.keyword() == "into") dims = dims.slice(choose_.pick(dims.size() + 1));
    return dims;
  }
  // A run before an anchor is as long as the axis says.
  constexpr shape run(const pattern& item, const pattern& next) {
    const int64_t axis = next.kind() == pattern_kind::anchor ? attr(next).as<int64_t>() : -1;
    const auto make_new = [&] {
      shape dims = axis < 0 ? any_shape() : shape();
      for (int64_t i = 0; i < axis; ++i) dims.push_back(choose_.size());
      return type::param_of(dims);
    };
    return bound(item.name(), make_new).integers();
  }
  // An end of one shape that all share, so that they surely broadcast. Some of its sizes may be 1.
  constexpr shape broadcast_part() {
    const size_t length = choose_.run_length();
    while (broadcast_.size() < length) broadcast_.push_back(choose_.size());
    const bool has_ones = choose_.pick(3, broadcast_parts_++) == 2;
    shape dims;
    for (size_t i = length; i != 0; --i) dims.push_back(has_ones && i == 1 ? dim(1) : broadcast_[i - 1]);
    return dims;
  }

  constexpr dim size(const pattern& item) {
    const auto make_new = [&] { return type::param_of(choose_.size()); };
    if (item.kind() == pattern_kind::number) return item.number();
    if (item.kind() == pattern_kind::attribute && item.keyword().empty()) return attr(item).as<int64_t>();
    if (item.kind() == pattern_kind::variable && item.keyword().empty()) return bound(item.name(), make_new).integer();
    const std::string_view sign = item.keyword();
    if (item.kind() != pattern_kind::operation || item.part_count() != 2 || sign.size() != 1) return choose_.size();
    const dim left = size(item.part(0));
    const dim right = size(item.part(1));
    if (sign == "+") return left + right;
    if (sign == "-") return left - right;
    return sign == "*" ? left * right : left / right;
  }

  constexpr type custom(const pattern& wanted) {
    buffer<type, 2> params;
    for (size_t i = 0; i != wanted.part_count(); ++i) params.push_back(parameter(wanted.part(i)));
    return type::custom(wanted.name(), params);
  }
  constexpr type parameter(const pattern& wanted) {
    switch (wanted.kind()) {
      case pattern_kind::string:
        return type::param_of(wanted.name());
      case pattern_kind::floating:
        return type::param_of(wanted.floating());
      case pattern_kind::dtypes:
        return type::param_of(member_of(wanted));
      case pattern_kind::integers:
        return type::param_of(shape_of(wanted.part(0)));
      case pattern_kind::pack:
        return parameter(wanted.part(0));
      case pattern_kind::number:
      case pattern_kind::variable:
      case pattern_kind::operation:
        return type::param_of(size(wanted));
      case pattern_kind::attribute:
        return parameter_of(attr(wanted));
      default:
        return make(wanted);
    }
  }
  static constexpr type parameter_of(attr_view value) {
    if (value.kind() == attr_kind::string) return type::param_of(value.as<std::string_view>());
    if (value.kind() == attr_kind::floating) return type::param_of(value.as<double>());
    if (value.kind() == attr_kind::dtype) return type::param_of(value.as<dtype>());
    return value.kind() == attr_kind::type ? value.as<type>() : type::param_of(dim(value.as<int64_t>()));
  }

  const signature& sig_;
  array_view<attribute> attrs_;
  chooser& choose_;
  buffer<variable, 4> variables_;
  shape broadcast_;  // from the last axis back
  size_t broadcast_parts_ = 0;
};

}  // namespace opsig::detail::rewriting
