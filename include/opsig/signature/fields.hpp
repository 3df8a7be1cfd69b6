// Views of a signature's fields. They are small values, valid while the signature's table lives.
#pragma once

#include <opsig/signature/constraint.hpp>
#include <opsig/signature/pattern.hpp>

namespace opsig::inline v2 {
namespace detail {

constexpr attr_view option_value(option_bytes option) {
  return option ? detail::decoded(option.data(), option.size()) : attr_view();
}

constexpr size_t least_count(field_bytes field) {
  if (field.arity() != arity::variadic) return field.arity() == arity::required ? 1 : 0;
  int64_t least = 0;
  read_integer(option_value(field.option(option_tag::min_count)), least);
  return static_cast<size_t>(least);
}

// An attribute's payload is its kind, and then the encoding of its default, if it has one.
constexpr attr_kind kind_of_attr(field_bytes field) { return static_cast<attr_kind>(*field.payload()); }

constexpr attr_view default_of(const field_table& attrs, size_t index) {
  const std::string_view payload = attrs.payload(index);
  return detail::decoded(payload.data() + 1, payload.size() - 1);
}

// A successor's payload is the input whose operands it forwards.
inline constexpr size_t no_input = 255;
constexpr size_t forwarded_input(field_bytes successor) { return load8(successor.payload()); }

class field_view {
 public:
  constexpr field_view(field_table table, size_t index) : table_(table), index_(index) {}

  // Whether the field exists. It is false for what a failed search returns, and nothing else may be asked of that.
  constexpr explicit operator bool() const { return index_ < table_.size; }
  // The name that it was declared with.
  [[nodiscard]] constexpr std::string_view name() const { return bytes().name(); }
  // Its position among the fields of its kind, in definition order.
  [[nodiscard]] constexpr size_t index() const { return index_; }
  // The text of its `doc` option, or "".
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

// A region of an op. Inputs, outputs and successors have all its members too.
class region_field : public detail::field_view {
 public:
  using field_view::field_view;

  // These say whether a call has one item for it, at most one, or any number.
  [[nodiscard]] constexpr opsig::arity arity() const { return bytes().arity(); }
  [[nodiscard]] constexpr bool is_required() const { return arity() == arity::required; }
  [[nodiscard]] constexpr bool is_optional() const { return arity() == arity::optional; }
  [[nodiscard]] constexpr bool is_variadic() const { return arity() == arity::variadic; }
  // The least number of items that a call has for it.
  [[nodiscard]] constexpr size_t min_count() const { return detail::least_count(bytes()); }

  // Prints the name, with a mark if it is optional or variadic.
  constexpr void print(text& out) const {
    out << name();
    if (is_optional()) out << '?';
    if (is_variadic()) out << "...";
    if (is_variadic() && min_count() != 0) out << '{' << min_count() << ",}";
  }
};

// A block that a terminator may branch to.
class successor_field : public region_field {
 public:
  using region_field::region_field;

  // The name of the input whose operands become the block's arguments, or "".
  [[nodiscard]] constexpr std::string_view forwards() const {
    const size_t input = detail::forwarded_input(bytes());
    return input == detail::no_input ? "" : record().fields(field_kind::input)[input].name();
  }

  // Prints it as the op's signature does.
  constexpr void print(text& out) const {
    region_field::print(out);
    if (!forwards().empty()) out << '(' << forwards() << ')';
  }
};

// An input of an op.
class input_field : public region_field {
 public:
  using region_field::region_field;

  // What its operands must fit.
  [[nodiscard]] constexpr opsig::pattern pattern() const { return {record(), bytes().pattern()}; }

  // The properties that its operands must have, such as "contiguous".
  [[nodiscard]] constexpr detail::buffer<std::string_view, 4> needs() const {
    detail::buffer<std::string_view, 4> all;
    for (detail::option_bytes option = bytes().options(); option; option = option.next())
      if (option.tag() == detail::option_tag::needs) all.push_back(detail::option_value(option).as<std::string_view>());
    return all;
  }
  // Whether the op reads or writes the memory of its operands.
  [[nodiscard]] constexpr trait effects() const {
    trait all = trait::none;
    for (detail::option_bytes option = bytes().options(); option; option = option.next())
      if (option.tag() == detail::option_tag::effect)
        all = all | static_cast<trait>(detail::option_value(option).as<int>());
    return all;
  }

  // Prints the name and the pattern.
  constexpr void print(text& out) const {
    region_field::print(out);
    out << ": " << pattern();
    for (const std::string_view property : needs()) out << " needs " << property;
    if ((effects() | trait::reads) == effects()) out << " reads";
    if ((effects() | trait::writes) == effects()) out << " writes";
  }
};

// An output of an op.
class output_field : public input_field {
 public:
  using input_field::input_field;

  // Where the types of its results come from.
  [[nodiscard]] constexpr opsig::origin origin() const { return bytes().origin(); }
  // The name of the input whose storage this output reuses, or "".
  [[nodiscard]] constexpr std::string_view in_place_of() const {
    return detail::option_value(bytes().option(detail::option_tag::in_place)).as<std::string_view>();
  }
  // The name of the input whose storage this output is another view of, or "".
  [[nodiscard]] constexpr std::string_view view_of() const {
    return detail::option_value(bytes().option(detail::option_tag::view_of)).as<std::string_view>();
  }
  // The expression for the number of results of a variadic output; false where a rule or the call gives it.
  [[nodiscard]] constexpr opsig::pattern count() const {
    const detail::option_bytes option = bytes().option(detail::option_tag::count);
    return option ? opsig::pattern(record(), {option.data()}) : opsig::pattern();
  }

  // Prints the name and the pattern.
  constexpr void print(text& out) const {
    input_field::print(out);
    if (count()) out << " times " << count();
    if (origin() == origin::supplied) out << " from caller";
    if (!in_place_of().empty()) out << " in place of " << in_place_of();
    if (!view_of().empty()) out << " view of " << view_of();
  }
};

// An attribute of an op.
class attr_field : public detail::field_view {
 public:
  using field_view::field_view;

  // The kind of its values.
  [[nodiscard]] constexpr attr_kind kind() const { return detail::kind_of_attr(bytes()); }
  // Whether every call must give it.
  [[nodiscard]] constexpr bool is_required() const { return bytes().arity() == arity::required; }
  // May be left out, and is then unset.
  [[nodiscard]] constexpr bool is_optional() const { return !is_required() && !has_default(); }
  // These give the default, which is unset if it has none.
  [[nodiscard]] constexpr bool has_default() const { return static_cast<bool>(default_value()); }
  [[nodiscard]] constexpr attr_view default_value() const { return detail::default_of(table(), index()); }
  // What restricts its values.
  [[nodiscard]] constexpr detail::buffer<constraint, 4> constraints() const {
    detail::buffer<constraint, 4> all;
    for (detail::option_bytes option = bytes().options(); option; option = option.next())
      if (option.is_constraint()) all.push_back(constraint(option));
    return all;
  }

  // Prints the name, the kind, the default and the constraints.
  constexpr void print(text& out) const {
    out << name() << (is_optional() ? "?: " : ": ") << kind_name(kind()).view();
    if (has_default()) out << " = " << default_value();
    if (constraints().empty()) return;
    out << " (";
    detail::print_each(out, constraints());
    out << ')';
  }
};

// A type variable of an op.
class type_var_field : public detail::field_view {
 public:
  using field_view::field_view;

  // Whether it ranges over whole types, and not over element types.
  [[nodiscard]] constexpr bool is_whole() const { return (bytes().flags() & detail::whole_flag) != 0; }
  // The types that it ranges over.
  [[nodiscard]] constexpr opsig::pattern pattern() const { return {record(), bytes().pattern()}; }
  // Empty for a variable over whole types.
  [[nodiscard]] constexpr dtype_set dtypes() const { return is_whole() ? dtype_set() : bytes().pattern().members(); }
  // The names of the variables that this one is promoted from.
  [[nodiscard]] constexpr detail::buffer<std::string_view, 16> promoted_from() const {
    detail::buffer<std::string_view, 16> names;
    const detail::promotion_bytes promotion{bytes().option(detail::option_tag::promoted)};
    if (!promotion.option) return names;
    for (size_t i = 0; i != promotion.source_count(); ++i) names.push_back(table()[promotion.source(i)].name());
    return names;
  }

  // Prints the name and the range.
  constexpr void print(text& out) const {
    out << name();
    if (promoted_from().empty()) {
      out << ": " << pattern();
      return;
    }
    out << " = promote(";
    detail::print_each(out, promoted_from());
    out << ')';
  }
};

// The fields of one kind, in definition order.
template <class Field>
class fields : public detail::indexed<fields<Field>> {
 public:
  // The type of an item.
  using value_type = Field;

  // The library's own.
  constexpr explicit fields(detail::field_table table) : table_(table) {}
  // These read it as a list.
  [[nodiscard]] constexpr size_t size() const { return table_.size; }
  constexpr Field operator[](size_t i) const { return Field(table_, i); }
  // A field that is false where there is none of this name.
  [[nodiscard]] constexpr Field find(std::string_view name) const { return Field(table_, table_.index_of(name)); }

 private:
  detail::field_table table_;
};

}  // namespace opsig::inline v2
