// Views of a signature's fields. They are small values, valid while the signature's table lives.
#pragma once

#include <opsig/signature/constraint.hpp>
#include <opsig/signature/pattern.hpp>

namespace opsig {
namespace detail {

constexpr attr_view option_value(option_bytes option) {
  return option ? detail::decoded(option.data(), option.size()) : attr_view();
}

constexpr size_t least_count(field_bytes field) {
  if (field.arity() != arity::variadic) return field.arity() == arity::required ? 1 : 0;
  return option_value(field.option(option_tag::min_count)).as<size_t>();
}

constexpr attr_view default_of(const field_table& attrs, size_t index) {
  const std::string_view payload = attrs.payload(index);
  return detail::decoded(payload.data() + 1, payload.size() - 1);
}

class field_view {
 public:
  constexpr field_view(field_table table, size_t index) : table_(table), index_(index) {}

  // False for what a failed search returns; nothing else may be asked of that.
  constexpr explicit operator bool() const { return index_ < table_.size; }
  [[nodiscard]] constexpr std::string_view name() const { return bytes().name(); }
  // Among the fields of its kind, in definition order.
  [[nodiscard]] constexpr size_t index() const { return index_; }
  [[nodiscard]] constexpr std::string_view doc() const {
    return option_value(bytes().option(option_tag::doc)).as<std::string_view>();
  }

 protected:
  [[nodiscard]] constexpr field_bytes bytes() const { return table()[index_]; }
  [[nodiscard]] constexpr record_view record() const { return {table_.record}; }
  [[nodiscard]] constexpr const field_table& table() const {
    if (!*this) misuse("this op has no such field");
    return table_;
  }

 private:
  field_table table_;
  size_t index_;
};

}  // namespace detail

class region_field : public detail::field_view {
 public:
  using field_view::field_view;

  [[nodiscard]] constexpr opsig::arity arity() const { return bytes().arity(); }
  [[nodiscard]] constexpr bool is_required() const { return arity() == arity::required; }
  [[nodiscard]] constexpr bool is_optional() const { return arity() == arity::optional; }
  [[nodiscard]] constexpr bool is_variadic() const { return arity() == arity::variadic; }
  [[nodiscard]] constexpr size_t min_count() const { return detail::least_count(bytes()); }

  constexpr void print(text& out) const {
    out << name() << (is_optional() ? "?" : is_variadic() ? "..." : "");
    if (is_variadic() && min_count() != 0) out << '{' << min_count() << ",}";
  }
};

class input_field : public region_field {
 public:
  using region_field::region_field;

  [[nodiscard]] constexpr opsig::pattern pattern() const {
    return {detail::pattern_kind::type, record(), bytes().payload()};
  }

  constexpr void print(text& out) const {
    region_field::print(out);
    out << ": " << pattern();
  }
};

class output_field : public input_field {
 public:
  using input_field::input_field;

  [[nodiscard]] constexpr opsig::origin origin() const { return bytes().origin(); }
  // The name of the input whose storage this output reuses, or "".
  [[nodiscard]] constexpr std::string_view in_place_of() const {
    return detail::option_value(bytes().option(detail::option_tag::in_place)).as<std::string_view>();
  }
  // The expression for the number of results of a variadic output; false where a rule or the call gives it.
  [[nodiscard]] constexpr opsig::pattern count() const {
    const detail::option_bytes option = bytes().option(detail::option_tag::count);
    return option ? opsig::pattern(detail::pattern_kind::expression, record(), option.data()) : opsig::pattern();
  }

  constexpr void print(text& out) const {
    input_field::print(out);
    if (count()) out << " times " << count();
    if (origin() == origin::supplied) out << " from caller";
    if (!in_place_of().empty()) out << " in place of " << in_place_of();
  }
};

class attr_field : public detail::field_view {
 public:
  using field_view::field_view;

  [[nodiscard]] constexpr attr_kind kind() const { return static_cast<attr_kind>(*bytes().payload()); }
  [[nodiscard]] constexpr bool is_required() const { return bytes().arity() == arity::required; }
  // May be left out, and is then unset.
  [[nodiscard]] constexpr bool is_optional() const { return !is_required() && !has_default(); }
  [[nodiscard]] constexpr bool has_default() const { return static_cast<bool>(default_value()); }
  [[nodiscard]] constexpr attr_view default_value() const { return detail::default_of(table(), index()); }
  [[nodiscard]] constexpr detail::buffer<constraint, 4> constraints() const {
    detail::buffer<constraint, 4> all;
    for (detail::option_bytes option = bytes().options(); option; option = option.next())
      if (option.tag() >= detail::option_tag::at_least) all.push_back(constraint(option));
    return all;
  }

  constexpr void print(text& out) const {
    out << name() << (is_optional() ? "?: " : ": ") << kind_name(kind()).view();
    if (has_default()) out << " = " << default_value();
    if (constraints().empty()) return;
    out << " (";
    detail::print_each(out, constraints());
    out << ')';
  }
};

class type_var_field : public detail::field_view {
 public:
  using field_view::field_view;

  // Whether it ranges over whole types, and not over element types.
  [[nodiscard]] constexpr bool is_whole() const { return (bytes().flags() & detail::whole_flag) != 0; }
  [[nodiscard]] constexpr opsig::pattern pattern() const {
    return {is_whole() ? detail::pattern_kind::type : detail::pattern_kind::element, record(), bytes().payload()};
  }
  // Empty for a variable over whole types.
  [[nodiscard]] constexpr dtype_set dtypes() const {
    return is_whole() ? dtype_set() : detail::decode_set(bytes().payload());
  }
  // The names of the variables that this one is promoted from.
  [[nodiscard]] constexpr detail::buffer<std::string_view, 16> promoted_from() const {
    detail::buffer<std::string_view, 16> names;
    if (const detail::option_bytes option = bytes().option(detail::option_tag::promoted))
      for (size_t i = 1; i < option.size(); ++i) names.push_back(table()[detail::load8(option.data() + i)].name());
    return names;
  }

  constexpr void print(text& out) const {
    out << name();
    if (promoted_from().empty()) return void(out << ": " << pattern());
    out << " = promote(";
    detail::print_each(out, promoted_from());
    out << ')';
  }
};

// The fields of one kind, in definition order.
template <class Field>
class fields : public detail::indexed<fields<Field>> {
 public:
  using value_type = Field;

  constexpr explicit fields(detail::field_table table) : table_(table) {}
  [[nodiscard]] constexpr size_t size() const { return table_.size; }
  constexpr Field operator[](size_t i) const { return Field(table_, i); }
  // A field that is false where there is none of this name.
  [[nodiscard]] constexpr Field find(std::string_view name) const { return Field(table_, table_.index_of(name)); }

 private:
  detail::field_table table_;
};

}  // namespace opsig
