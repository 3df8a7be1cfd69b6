// opsig::infer<Op>(operands..., "name"_attr = value...): a call whose form is checked while it compiles.
#pragma once

#include <opsig/declare/staged.hpp>
#include <opsig/infer/arguments.hpp>

namespace opsig::inline v2 {
namespace detail {

constexpr sentence attribute_mistake(record_view record, array_view<argument_form> arguments) {
  const field_table attrs = record.fields(field_kind::attribute);
  bool is_set[limits::clauses]{};
  bool all_named = true;
  for (const argument_form& argument : arguments) {
    if (argument.kind != argument_kind::attr) continue;
    all_named = all_named && !argument.name.empty();
    if (argument.name.empty()) continue;
    const size_t index = attrs.index_of(argument.name);
    if (index == attrs.size) return sentence(unknown_attribute(record, argument.name));
    if (is_set[index]) return sentence(bad_attribute(record, index, errc::duplicate_attribute));
    is_set[index] = true;
    const attr_kind wanted = attr_field(attrs, index).kind();
    if (argument.value_kind == any_list && !is_list(wanted))
      return sentence(bad_attribute(record, index, errc::attribute_kind, "an empty list"));
    if (argument.value_kind != any_list && argument.value_kind != attr_kind::unset &&
        !converts(argument.value_kind, wanted))
      return sentence(bad_attribute(record, index, errc::attribute_kind, kind_name(argument.value_kind)));
  }
  for (size_t i = 0; all_named && i < attrs.size; ++i)
    if (attrs[i].arity() == arity::required && !is_set[i])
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
  if (outcome == spread::ambiguous && kind == field_kind::region)
    return sentence(record.name(),
                    ": there are several variadic regions; pass an opsig::call with region_groups to the op's infer");
  if (!grouped && outcome == spread::ambiguous)
    return sentence(record.name(),
                    ": there are several variadic inputs; pass the operands of each as a range, or their types as "
                    "opsig::group(...)");
  return sentence(wrong_count(record, kind, count));
}

// The mistake in a call that the types of its arguments show, if any.
constexpr sentence call_mistake(const signature& op, array_view<argument_form> arguments) {
  const record_view record = signature_access::record(op);
  size_t counts[argument_kinds]{};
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
  if (found.size == 0)
    found = count_mistake(record, field_kind::successor, counts[size_t(argument_kind::successor)], false);
  return found;
}

template <class Arg>
concept carries_adapted_type = !std::is_void_v<typename Arg::adapted_type>;

// Enums travel as names, so the engine would take one of another enum that has the same name.
template <class Op, class Arg>
constexpr void find_wrong_attr_type([[maybe_unused]] sentence& found) {
  if constexpr (carries_adapted_type<Arg>) {
    constexpr std::string_view name = form_of<Arg>.name;
    constexpr size_t index = signature_access::record(staged<Op>.view()).fields(field_kind::attribute).index_of(name);
    using passed = typename Arg::adapted_type;
    using wanted = typename adapted_part<declared_type<Op, index>>::type;
    if (found.size != 0 || std::is_void_v<wanted> || std::is_same_v<wanted, passed>) return;
    found = sentence(staged<Op>.view().name(), ": attribute ", named(name), ": expected ", type_name<wanted>(),
                     ", found ", type_name<passed>());
  }
}

template <class Op, class... Args>
constexpr sentence typed_call_mistake(array_view<argument_form> arguments) {
  sentence found = call_mistake(staged<Op>.view(), arguments);
  (find_wrong_attr_type<Op, Args>(found), ...);
  return found;
}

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
inline constexpr sentence mistake_in_call = typed_call_mistake<Op, Args...>({forms_of<Args...>, sizeof...(Args)});

}  // namespace detail

// Checks a call of `Op`. Gives an `inference`. Arguments are operand types or groups, attributes, regions, and
// `returning` or `result_count`.
template <class Op, class... Args>
constexpr auto infer(const Args&... args) {
  if constexpr (!detail::check_ops<op_list<Op>>()) {
    return detail::after_mistake();
  } else if constexpr (detail::mistake_in_call<Op, Args...>.size != 0) {
    static_assert(detail::check<detail::mistake_in_call<Op, Args...>>());
    return detail::after_mistake();
  } else {
    detail::call_builder<sizeof...(Args)> builder;
    (builder.add(args), ...);
    return builder.run(detail::lone_signature<Op>());
  }
}

}  // namespace opsig::inline v2
