// opsig::infer<Op>(operands..., "name"_attr = value...): a call whose form is checked while it compiles.
#pragma once

#include <opsig/declare/staged.hpp>
#include <opsig/infer/engine.hpp>

namespace opsig {
namespace detail {

// `unset` where the kind is known only at run time.
template <fixed_string Name, attr_kind Kind>
struct typed_attr : named_attr {};

// Converts to the kind of any list.
struct empty_braces {};
inline constexpr auto any_list = static_cast<attr_kind>(255);

template <fixed_string Name>
struct attr_name {
  // NOLINTBEGIN(misc-unconventional-assign-operator): this is the syntax of a named argument
  template <class T>
    requires(!std::is_same_v<T, attr_name>)
  constexpr auto operator=(const T& value) const {
    static_assert(std::is_convertible_v<const T&, attribute>,
                  "opsig: no kind of attribute takes a value of this C++ type");
    return typed_attr<Name, attr_kind_of<T>>{{Name.view(), value}};
  }
  template <class T>
  constexpr auto operator=(std::initializer_list<T> items) const {
    return typed_attr<Name, list_kind(attr_kind_of<T>)>{{Name.view(), items}};
  }
  template <class T>
  constexpr auto operator=(std::initializer_list<std::initializer_list<T>> items) const {
    return typed_attr<Name, attr_kind::integer_lists>{{Name.view(), items}};
  }
  constexpr auto operator=(const empty_braces* /*braces*/) const {
    return typed_attr<Name, any_list>{{Name.view(), attribute::list_of(attr_kind::integers)}};
  }
  // NOLINTEND(misc-unconventional-assign-operator)

  // Without these, `= {}` would mean one of them.
  attr_name() = default;
  attr_name(const attr_name&) = default;
  attr_name& operator=(const attr_name&) & = delete;
  ~attr_name() = default;
};

enum class argument_kind : uint8_t { foreign, operand, group, attr, region, results, count };

// What the C++ type of an argument says about it.
struct argument_form {
  argument_kind kind;
  std::string_view name = "";
  attr_kind value_kind = attr_kind::unset;
};

template <size_t N, argument_kind Kind>
struct type_pack {
  type types[N == 0 ? 1 : N];
};

struct counted_results {
  size_t count;
};

template <class T>
inline constexpr argument_form form_of{std::is_convertible_v<const T&, type_range> ? argument_kind::group
                                                                                   : argument_kind::foreign};
template <>
inline constexpr argument_form form_of<type>{argument_kind::operand};
template <>
inline constexpr argument_form form_of<named_attr>{argument_kind::attr};
template <>
inline constexpr argument_form form_of<region_type>{argument_kind::region};
template <>
inline constexpr argument_form form_of<counted_results>{argument_kind::count};
template <size_t N, argument_kind Kind>
inline constexpr argument_form form_of<type_pack<N, Kind>>{Kind};
template <fixed_string Name, attr_kind Kind>
inline constexpr argument_form form_of<typed_attr<Name, Kind>>{argument_kind::attr, Name.view(), Kind};

constexpr sentence attribute_mistake(record_view record, array_view<argument_form> arguments) {
  const field_table attrs = record.fields(field_kind::attribute);
  bool given[limits::clauses]{};
  bool all_named = true;
  for (const argument_form& argument : arguments) {
    if (argument.kind != argument_kind::attr) continue;
    all_named = all_named && !argument.name.empty();
    if (argument.name.empty()) continue;
    const size_t index = attrs.index_of(argument.name);
    if (index == attrs.size) return sentence(unknown_attribute(record, argument.name));
    if (given[index]) return sentence(bad_attribute(record, index, errc::duplicate_attribute));
    given[index] = true;
    const attr_kind wanted = attr_field(attrs, index).kind();
    if (argument.value_kind == any_list && !is_list(wanted))
      return sentence(bad_attribute(record, index, errc::attribute_kind, "an empty list"));
    if (argument.value_kind != any_list && argument.value_kind != attr_kind::unset &&
        !converts(argument.value_kind, wanted))
      return sentence(bad_attribute(record, index, errc::attribute_kind, kind_name(argument.value_kind)));
  }
  for (size_t i = 0; all_named && i < attrs.size; ++i)
    if (attrs[i].arity() == arity::required && !given[i])
      return sentence(bad_attribute(record, i, errc::missing_attribute));
  return {};
}

// Once an operand is a group, each argument stands for one input.
constexpr sentence count_mistake(record_view record, field_kind kind, size_t count, bool grouped) {
  const field_table table = record.fields(kind);
  uint32_t starts[limits::clauses + 1]{};
  for (size_t i = 0; i < table.size; ++i) starts[i + 1] = unsettled;
  const spread outcome = share_out(table, count, starts);
  bool fits = grouped ? count <= table.size : outcome == spread::done;
  for (size_t i = count; grouped && i < table.size; ++i) fits = fits && least_count(table[i]) == 0;
  if (fits) return {};
  if (!grouped && outcome == spread::ambiguous && kind == field_kind::input)
    return sentence(record.name(),
                    ": there are several variadic inputs; pass the operands of each as opsig::group(...)");
  return sentence(wrong_count(record, kind, count));
}

// The mistake in a call that the types of its arguments show, if any. Typed builders use it too.
constexpr sentence call_mistake(const signature& op, array_view<argument_form> arguments) {
  const record_view record = signature_access::record(op);
  size_t counts[size_t(argument_kind::count) + 1]{};
  for (const argument_form& argument : arguments) ++counts[size_t(argument.kind)];
  if (counts[size_t(argument_kind::foreign)] != 0)
    return sentence(op.name(),
                    ": an argument is no operand, group, attribute, region or result; write a type as \"f32[2]\"_t and "
                    "an attribute as \"name\"_attr = value");
  const size_t groups = counts[size_t(argument_kind::group)];
  sentence found =
      count_mistake(record, field_kind::input, counts[size_t(argument_kind::operand)] + groups, groups != 0);
  if (found.size == 0) found = attribute_mistake(record, arguments);
  if (found.size == 0) found = count_mistake(record, field_kind::region, counts[size_t(argument_kind::region)], false);
  return found;
}

// Gathers typed arguments into a call.
class call_builder {
 public:
  constexpr void add(const type& operand) {
    operands_.push_back(&operand);
    groups_.push_back(1);
  }
  constexpr void add(const type_range& group) {
    for (size_t i = 0; i < group.size(); ++i) operands_.push_back(&group[i]);
    groups_.push_back(static_cast<uint32_t>(group.size()));
    grouped_ = true;
  }
  constexpr void add(const named_attr& attr) { attrs_.push_back(attr); }
  constexpr void add(const region_type& region) { regions_.push_back(region); }
  constexpr void add(counted_results results) { call_.result_count = results.count; }
  template <size_t N, argument_kind Kind>
  constexpr void add(const type_pack<N, Kind>& pack) {
    if (Kind == argument_kind::group) return add(type_range(pack.types, N));
    call_.results = {pack.types, N};
    call_.result_count = N;
  }

  constexpr inference run(const signature& op) {
    if (grouped_) groups_.append_copies(op.inputs().size() - groups_.size(), 0);
    call_.inputs = {operands_.data(), operands_.size()};
    call_.attrs = attrs_;
    call_.regions = regions_;
    if (grouped_) call_.input_groups = groups_;
    inference out;
    run_engine(op, call_, out);
    return out;
  }

 private:
  buffer<const type*, 32> operands_;
  buffer<uint32_t, 32> groups_;
  buffer<named_attr, 8> attrs_;
  buffer<region_type, 2> regions_;
  bool grouped_ = false;
  call call_;
};

// Stands in for the result of a call that did not compile, and agrees with everything, so that no error follows.
struct after_mistake : inference {
  struct any_result : type {
    constexpr bool operator==(const type& /*other*/) const { return true; }
  };
  constexpr bool operator!() const { return true; }
  constexpr any_result operator[](size_t /*index*/) const { return {}; }
};

template <class... Args>
inline constexpr argument_form forms_of[sizeof...(Args) + 1] = {form_of<Args>..., {}};

template <class Op, class... Args>
inline constexpr sentence mistake_in_call = call_mistake(staged<Op>.view(), {forms_of<Args...>, sizeof...(Args)});

}  // namespace detail

inline namespace literals {
template <fixed_string Name>
constexpr detail::attr_name<Name> operator""_attr() {
  return {};
}
}  // namespace literals

// The operands of one variadic input. Any range of types serves as well.
template <class... Types>
constexpr detail::type_pack<sizeof...(Types), detail::argument_kind::group> group(const Types&... operands) {
  return {{operands...}};
}
// The result types that the caller declares, with `?` for those to infer.
template <class... Types>
constexpr detail::type_pack<sizeof...(Types), detail::argument_kind::results> returning(const Types&... results) {
  return {{results...}};
}
constexpr detail::counted_results result_count(size_t count) { return {count}; }

// Gives an `inference`. Arguments are operand types or groups, attributes, regions, and `returning` or `result_count`.
template <class Op, class... Args>
constexpr auto infer(const Args&... args) {
  if constexpr (!detail::check_ops<op_list<Op>>()) {
    return detail::after_mistake();
  } else if constexpr (detail::mistake_in_call<Op, Args...>.size != 0) {
    static_assert(detail::check<detail::mistake_in_call<Op, Args...>>());
    return detail::after_mistake();
  } else {
    detail::call_builder builder;
    (builder.add(args), ...);
    return builder.run(detail::lone_signature<Op>());
  }
}

}  // namespace opsig
