// The attribute values of an op as a Hana Struct whose members own their data.
#pragma once

#include <boost/hana/accessors.hpp>
#include <boost/hana/at.hpp>
#include <boost/hana/pair.hpp>
#include <boost/hana/unpack.hpp>
#include <opsig/ir/node_call.hpp>
#include <opsig/reflect/fields.hpp>

namespace opsig::inline v2 {
namespace detail {

template <class Field>
using owned_reading = attr_reading<typename Field::op, Field::index(), true>;

template <class Field>
constexpr attribute attribute_of_field(const typename owned_reading<Field>::plain& value) {
  if constexpr (std::is_void_v<declared_type<typename Field::op, Field::index()>>)
    return from_owner<Field::kind()>(value);
  else
    return value;
}

// A type of the user's may have no default constructor, and is then made from its kind's empty value.
template <class Field>
constexpr auto initial_member() {
  using member = typename owned_reading<Field>::type;
  if constexpr (Field::has_default())
    return owned_reading<Field>::from_value(Field::view().default_value());
  else if constexpr (std::is_default_constructible_v<member>)
    return member();
  else
    return owned_reading<Field>::from_value(empty_value(Field::kind()));
}

template <class... Fields>
constexpr auto initial_members(boost::hana::tuple<Fields...> /*fields*/) {
  return boost::hana::make_tuple(initial_member<Fields>()...);
}

template <size_t Index>
struct attr_member {
  template <class Values>
  constexpr decltype(auto) operator()(Values&& values) const {
    return boost::hana::at_c<Index>(static_cast<Values&&>(values).members_);
  }
};

}  // namespace detail

// The attributes of an op as a Hana Struct that owns its values. Members are bool, int64_t, double, std::string, dtype,
// type, attribute (for a tensor or map), the enum or user's type that declared the attribute, or std::vector of one; in
// a std::optional where it is optional and has no default.
template <class Op>
class attr_values {
  using fields = detail::reflected_fields<Op, field_kind::attribute>;

 public:
  // The defaults; zero or empty for a required attribute.
  constexpr attr_values() : members_(detail::initial_members(fields())) {}

  // Checks names, kinds and constraints as inference does.
  static constexpr result<attr_values> from(array_view<named_attr> attrs) { return from_call({.attrs = attrs}); }
  template <ir_node Node>
  static constexpr result<attr_values> from(const Node& node) {
    const detail::node_call<Node> read(node);
    if (!read.is_readable()) return read.error();
    return from_call(read.get());
  }

  // One member. A misspelt name is a compile error.
  template <fixed_string Name>
      [[nodiscard]] constexpr auto& get() & OPSIG_DETAIL_VIEWED {
    return member(reflect<Op>::template attr<Name>);
  }
  template <fixed_string Name>
  [[nodiscard]] constexpr const auto& get() const& OPSIG_DETAIL_VIEWED {
    return detail::attr_member<reflect<Op>::template attr<Name>.index()>()(*this);
  }
  // A temporary gives a copy, which outlives it.
  template <fixed_string Name>
  [[nodiscard]] constexpr auto get() const&& {
    return get<Name>();
  }

  // Every member that has a value, in definition order. A builder takes this as one argument.
  [[nodiscard]] constexpr std::vector<named_attr> to_attrs() const {
    std::vector<named_attr> all;
    each([&]<class Field>(Field /*field*/) {
      const auto& value = detail::attr_member<Field::index()>()(*this);
      if constexpr (!Field::is_optional())
        all.push_back({Field::name(), detail::attribute_of_field<Field>(value)});
      else if (value)
        all.push_back({Field::name(), detail::attribute_of_field<Field>(*value)});
    });
    return all;
  }

  // Compares every member.
  friend constexpr bool operator==(const attr_values& a, const attr_values& b) {
    return boost::hana::equal(a.members_, b.members_);
  }

  // The library's own.
  struct hana_accessors_impl {
    static constexpr auto apply() {
      return boost::hana::unpack(fields(), []<class... Fields>(Fields... /*all*/) {
        return boost::hana::make_tuple(
            boost::hana::make_pair(Fields::key(), detail::attr_member<Fields::index()>())...);
      });
    }
  };

 private:
  template <size_t Index>
  friend struct detail::attr_member;

  template <class Visit>
  static constexpr void each(const Visit& visit) {
    boost::hana::unpack(fields(), [&](auto... field) { (visit(field), ...); });
  }
  template <class Field>
  constexpr auto& member(Field /*field*/) {
    return detail::attr_member<Field::index()>()(*this);
  }
  template <class Field>
  constexpr void assign(Field field, attr_view value) {
    if (value) member(field) = detail::owned_reading<Field>::from_value(value);
  }

  static constexpr result<attr_values> from_call(const call& args) {
    inference outcome;
    detail::call_state state(signature_of<Op>, args, outcome);
    if (!detail::bind_attributes(state)) return outcome.error();
    attr_values values;
    each([&](auto field) { values.assign(field, state.attr(field.index())); });
    return values;
  }

  decltype(detail::initial_members(fields())) members_;
};

}  // namespace opsig::inline v2
