// The C++ type that an attribute was declared with, found again from its op.
//
// A definition holds values and no types, so it keeps the type's id. Declaring the attribute defines a friend function
// whose parameter carries that id and whose result carries the type, and asking for it calls that function.
#pragma once

#include <opsig/base/type_id.hpp>
#include <opsig/declare/clauses.hpp>
#include <opsig/type/enums.hpp>

namespace opsig::detail {

#if OPSIG_DETAIL_GNU && !OPSIG_DETAIL_CLANG
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wnon-template-friend"
#endif
template <uint64_t Id>
struct type_key {
  friend constexpr auto type_with(type_key);
};
#if OPSIG_DETAIL_GNU && !OPSIG_DETAIL_CLANG
#pragma GCC diagnostic pop
#endif

template <class T>
struct findable_type {
  static constexpr uint64_t id = type_id<T>;
  friend constexpr auto type_with(type_key<id> /*key*/) { return std::type_identity<T>(); }
};

template <class T>
concept has_adapted_values = adapted<typename adapted_part<T>::type>;

// For the attribute that was added last. Its own one_of may allow fewer enumerators than the enum has.
template <class T>
constexpr void add_options_of_type(clause_list& def) {
  using part = typename adapted_part<T>::type;
  using found_as = std::conditional_t<std::is_same_v<part, T>, T, list<part>>;
  if constexpr (named_enum<part>)
    if (!def.option_of(def.items[def.last], option_tag::one_of))
      def.add_option({option_tag::one_of, written_names<part>()});
  def.add_option({option_tag::adapted_type, findable_type<found_as>::id});
}

// 0 for an attribute whose type has no attr_adapter.
constexpr uint64_t adapted_type_of(const clause_list& def, const clause& attr) {
  const option_bytes option = def.option_of(attr, option_tag::adapted_type);
  return option ? option_value(option).as<uint64_t>() : 0;
}

constexpr uint64_t adapted_type_at(const clause_list& def, size_t attr_index) {
  for (size_t i = 0; i != def.count; ++i) {
    if (def.items[i].kind != field_kind::attribute) continue;
    if (attr_index == 0) return adapted_type_of(def, def.items[i]);
    --attr_index;
  }
  return 0;
}

template <uint64_t Id>
constexpr auto type_with_id() {
  if constexpr (Id == 0)
    return std::type_identity<void>();
  else
    return type_with(type_key<Id>());
}

}  // namespace opsig::detail
