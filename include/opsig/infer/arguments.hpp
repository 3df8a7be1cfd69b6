// The arguments of a call written in C++: operands, groups, "name"_attr = value, regions and results.
#pragma once

#include <opsig/infer/engine.hpp>

namespace opsig::inline v2 {
namespace detail {

// Void for every other type, so that all string literals share one typed_attr.
template <class T, class Part = typename adapted_part<std::remove_extent_t<T>>::type>
using adapted_or_void = std::conditional_t<adapted<Part>, Part, void>;

// `unset` where the kind is known only at run time. `Adapted` is the user's type of the value, or of its items.
template <fixed_string Name, attr_kind Kind, class Adapted = void>
struct typed_attr : named_attr {
  using adapted_type = Adapted;
};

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
    return typed_attr<Name, attr_kind_of<T>, adapted_or_void<T>>{{Name.view(), value}};
  }
  template <class T>
  constexpr auto operator=(std::initializer_list<T> items) const {
    return typed_attr<Name, list_kind(attr_kind_of<T>), adapted_or_void<T>>{{Name.view(), items}};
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

enum class argument_kind : uint8_t { foreign, operand, group, attr, region, successor, context, results, count };
inline constexpr size_t argument_kinds = size_t(argument_kind::count) + 1;

// What the C++ type of an argument says about it.
struct argument_form {
  argument_kind kind;
  std::string_view name = "";
  attr_kind value_kind = attr_kind::unset;
};

template <size_t N, argument_kind Kind>
struct type_pack {
  template <class... Types>
  constexpr explicit type_pack(const Types&... items) {
    (types.push_back(items), ...);
  }

  buffer<type, N == 0 ? 1 : N> types;
};

struct counted_results {
  size_t count;
};

template <class T>
concept range_of_attrs = std::is_convertible_v<const T&, array_view<named_attr>>;

template <class T>
inline constexpr argument_form form_of{std::is_convertible_v<const T&, type_range> ? argument_kind::group
                                                                                   : argument_kind::foreign};
template <range_of_attrs T>
inline constexpr argument_form form_of<T> = argument_form{argument_kind::attr};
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
template <class T, class Answers>
inline constexpr argument_form form_of<call_context<T, Answers>> = argument_form{argument_kind::context};
template <fixed_string Name, attr_kind Kind, class Adapted>
inline constexpr argument_form form_of<typed_attr<Name, Kind, Adapted>>{argument_kind::attr, Name.view(), Kind};

template <class... Args>
inline constexpr bool are_inputs_and_attrs = false;
template <class Inputs, range_of_attrs... Attrs>
inline constexpr bool are_inputs_and_attrs<Inputs, Attrs...> =
    std::is_convertible_v<const Inputs&, type_range> && sizeof...(Attrs) <= 1;

// Gathers typed arguments into a call.
template <size_t Arguments>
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
  constexpr void add(array_view<named_attr> attrs) {
    for (const named_attr& attr : attrs) add(attr);
  }
  constexpr void add(const region_type& region) { regions_.push_back(region); }
  constexpr void add(const any_context& context) { call_.context = context; }
  constexpr void add(counted_results results) { call_.result_count = results.count; }
  template <size_t N, argument_kind Kind>
  constexpr void add(const type_pack<N, Kind>& pack) {
    if (Kind == argument_kind::group) return add(type_range(pack.types));
    if (Kind == argument_kind::successor) return successors_.push_back(pack.types);
    call_.results = pack.types;
    call_.result_count = N;
  }

  constexpr inference run(const signature& op) {
    if (grouped_ && groups_.size() < op.inputs().size()) groups_.append_copies(op.inputs().size() - groups_.size(), 0);
    call_.inputs = {operands_.data(), operands_.size()};
    call_.attrs = attrs_;
    call_.regions = regions_;
    call_.successors = successors_;
    if (grouped_) call_.input_groups = groups_;
    inference out;
    run_engine(op, call_, out);
    return out;
  }

 private:
  buffer<const type*, 32> operands_;
  buffer<uint32_t, 32> groups_;
  buffer<named_attr, Arguments == 0 ? 1 : Arguments> attrs_;
  buffer<region_type, 2> regions_;
  buffer<type_range, 2> successors_;
  bool grouped_ = false;
  call call_;
};

}  // namespace detail

inline namespace literals {
// Names an attribute of a call, as in `"stride"_attr = 2`.
template <fixed_string Name>
constexpr detail::attr_name<Name> operator""_attr() {
  return {};
}
}  // namespace literals

// The operands of one variadic input. Any range of types serves as well.
template <class... Types>
constexpr auto group(const Types&... operands) {
  return detail::type_pack<sizeof...(Types), detail::argument_kind::group>(operands...);
}
// A block that the call branches to, by the types of its arguments.
template <class... Types>
constexpr auto successor(const Types&... arguments) {
  return detail::type_pack<sizeof...(Types), detail::argument_kind::successor>(arguments...);
}
// The result types that the caller declares, with `?` for those to infer.
template <class... Types>
constexpr auto returning(const Types&... results) {
  return detail::type_pack<sizeof...(Types), detail::argument_kind::results>(results...);
}
// The number of results that the caller wants, where it declares no types.
constexpr detail::counted_results result_count(size_t count) { return {count}; }

}  // namespace opsig::inline v2
