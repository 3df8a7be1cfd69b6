// reflect<Op>: an op's fields as Hana tuples. Each field is an empty type, so all that it says is a constant.
#pragma once

#include <boost/hana/bool.hpp>
#include <boost/hana/equal.hpp>
#include <boost/hana/string.hpp>
#include <boost/hana/tuple.hpp>
#include <opsig/ir/attr_reader.hpp>
#include <opsig/ir/named_field.hpp>
#include <utility>

namespace opsig::inline v2 {
namespace detail {

template <const std::string_view& Name, size_t... Index>
boost::hana::string<Name[Index]...> spell(std::index_sequence<Index...>);
template <const std::string_view& Name>
using hana_string = decltype(spell<Name>(std::make_index_sequence<Name.size()>()));

template <fixed_string Name>
inline constexpr std::string_view key_text = Name.view();

struct field_tag {};

template <class Op, field_kind Kind, size_t Index, class View>
struct any_field {
  using hana_tag = field_tag;
  using op = Op;

  // The same field as the rest of opsig sees it.
  static constexpr View view() { return View(fields_of<Op>(Kind), Index); }
  static constexpr std::string_view name() { return spelling; }
  static constexpr size_t index() { return Index; }
  static constexpr std::string_view doc() { return view().doc(); }
  // The name as a hana::string.
  static constexpr auto key() { return hana_string<spelling>(); }
  static constexpr void print(text& out) { view().print(out); }

 private:
  static constexpr std::string_view spelling = View(fields_of<Op>(Kind), Index).name();
};

template <class Op, field_kind Kind, size_t Index, class View>
struct counted_field : any_field<Op, Kind, Index, View> {
  static constexpr opsig::arity arity() { return counted_field::view().arity(); }
  static constexpr bool is_required() { return counted_field::view().is_required(); }
  static constexpr bool is_optional() { return counted_field::view().is_optional(); }
  static constexpr bool is_variadic() { return counted_field::view().is_variadic(); }
  static constexpr size_t min_count() { return counted_field::view().min_count(); }
};

template <class Op, field_kind Kind, size_t Index>
struct reflected : counted_field<Op, Kind, Index, region_field> {};

template <class Op, size_t Index>
struct reflected<Op, field_kind::input, Index> : counted_field<Op, field_kind::input, Index, input_field> {
  static constexpr opsig::pattern pattern() { return reflected::view().pattern(); }
  static constexpr auto needs() { return reflected::view().needs(); }
  static constexpr trait effects() { return reflected::view().effects(); }
};

template <class Op, size_t Index>
struct reflected<Op, field_kind::successor, Index> : counted_field<Op, field_kind::successor, Index, successor_field> {
  static constexpr std::string_view forwards() { return reflected::view().forwards(); }
};

template <class Op, size_t Index>
struct reflected<Op, field_kind::output, Index> : counted_field<Op, field_kind::output, Index, output_field> {
  static constexpr opsig::pattern pattern() { return reflected::view().pattern(); }
  static constexpr opsig::origin origin() { return reflected::view().origin(); }
  static constexpr std::string_view in_place_of() { return reflected::view().in_place_of(); }
  static constexpr std::string_view view_of() { return reflected::view().view_of(); }
  static constexpr opsig::pattern count() { return reflected::view().count(); }
};

template <class Op, size_t Index>
struct reflected<Op, field_kind::type_var, Index> : any_field<Op, field_kind::type_var, Index, type_var_field> {
  static constexpr opsig::pattern pattern() { return reflected::view().pattern(); }
  static constexpr bool is_whole() { return reflected::view().is_whole(); }
  static constexpr dtype_set dtypes() { return reflected::view().dtypes(); }
};

template <class Op, size_t Index>
struct reflected<Op, field_kind::attribute, Index> : any_field<Op, field_kind::attribute, Index, attr_field> {
  static constexpr attr_kind kind() { return reflected::view().kind(); }
  static constexpr bool is_required() { return reflected::view().is_required(); }
  static constexpr bool is_optional() { return reflected::view().is_optional(); }
  static constexpr bool has_default() { return reflected::view().has_default(); }
  // As a typed accessor gives it: int64_t, std::string_view, list<double>, a declared enum and so on.
  static constexpr auto default_value() {
    return reflected::view().default_value().template as<typename attr_reading<Op, Index, false>::plain>();
  }
};

template <class Op, field_kind Kind, size_t... Index>
boost::hana::tuple<reflected<Op, Kind, Index>...> reflect_each(std::index_sequence<Index...>);
template <class Op, field_kind Kind>
using reflected_fields = decltype(reflect_each<Op, Kind>(std::make_index_sequence<fields_of<Op>(Kind).size>()));

template <class Op, field_kind Kind, fixed_string Name>
constexpr auto reflect_named() {
  if constexpr (constexpr size_t index = field_index<Op, Kind, Name>; index == no_field)
    return any_value();
  else
    return reflected<Op, Kind, index>();
}

}  // namespace detail

// A name as a hana::string. A field equals its name, so hana::find and hana::contains search by it.
template <fixed_string Name>
inline constexpr detail::hana_string<detail::key_text<Name>> key{};

// An op as Hana sees it. Each field is a type of its own, so code can be generated from it.
template <class Op>
struct reflect {
  // These are the op's name and its signature.
  static constexpr std::string_view name = name_of<Op>;
  static constexpr opsig::signature signature = signature_of<Op>;

  // These are Hana tuples of fields, in definition order. Each is made only if it is used.
  static constexpr auto type_vars = detail::reflected_fields<Op, field_kind::type_var>();
  static constexpr auto inputs = detail::reflected_fields<Op, field_kind::input>();
  static constexpr auto attrs = detail::reflected_fields<Op, field_kind::attribute>();
  static constexpr auto outputs = detail::reflected_fields<Op, field_kind::output>();
  static constexpr auto regions = detail::reflected_fields<Op, field_kind::region>();
  static constexpr auto successors = detail::reflected_fields<Op, field_kind::successor>();

  // These find one field by its name. A misspelt name is a compile error.
  template <fixed_string Name>
  static constexpr auto type_var = detail::reflect_named<Op, field_kind::type_var, Name>();
  template <fixed_string Name>
  static constexpr auto input = detail::reflect_named<Op, field_kind::input, Name>();
  template <fixed_string Name>
  static constexpr auto attr = detail::reflect_named<Op, field_kind::attribute, Name>();
  template <fixed_string Name>
  static constexpr auto output = detail::reflect_named<Op, field_kind::output, Name>();
  template <fixed_string Name>
  static constexpr auto region = detail::reflect_named<Op, field_kind::region, Name>();
  template <fixed_string Name>
  static constexpr auto successor = detail::reflect_named<Op, field_kind::successor, Name>();
};

}  // namespace opsig::inline v2

namespace boost::hana {

template <>
struct equal_impl<opsig::detail::field_tag, opsig::detail::field_tag> {
  template <class A, class B>
  static constexpr auto apply(const A& /*a*/, const B& /*b*/) {
    return bool_c<std::is_same_v<A, B>>;
  }
};

template <>
struct equal_impl<opsig::detail::field_tag, string_tag> {
  template <class Field, class Name>
  static constexpr auto apply(const Field& /*field*/, const Name& /*name*/) {
    return bool_c < Field::name() == Name::c_str() > ;
  }
};

template <>
struct equal_impl<string_tag, opsig::detail::field_tag> {
  template <class Name, class Field>
  static constexpr auto apply(const Name& name, const Field& field) {
    return hana::equal(field, name);
  }
};

}  // namespace boost::hana
