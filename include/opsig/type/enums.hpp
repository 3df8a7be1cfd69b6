// A user's enums as attributes. A value travels as its enumerator's name, and a set of flags as a list of names.
#pragma once

#include <opsig/type/attribute.hpp>

namespace opsig::inline v2 {
namespace detail {

// What OPSIG_ENUM and OPSIG_FLAGS record. Of enumerators with one value, the first is the one that is written.
template <class E, size_t N>
struct enumerator_list {
  static constexpr size_t size = N;
  bool is_flags = false;
  std::string_view names[N]{};
  E values[N]{};
};

// `spellings` is the macro's arguments as text. A name may be qualified, of which the last part counts.
template <class E, size_t N>
constexpr enumerator_list<E, N> list_enumerators(bool is_flags, const char* spellings, const E (&values)[N]) {
  enumerator_list<E, N> all{is_flags};
  for (size_t i = 0; i != N; ++i) {
    const char* name = spellings;
    size_t size = 0;
    for (; *spellings != ',' && *spellings != '\0'; ++spellings) {
      if (!continues_identifier(*spellings)) continue;
      if (name + size != spellings) size = 0;
      if (size == 0) name = spellings;
      ++size;
    }
    ++spellings;
    all.names[i] = {name, size};
    all.values[i] = values[i];
  }
  return all;
}

// The macros define this function beside the enum, where argument-dependent lookup finds it.
template <class E>
concept named_enum = std::is_enum_v<E> && requires(const E* value) { opsig_enumerators(value); };

template <named_enum E>
inline constexpr auto enumerators = opsig_enumerators(static_cast<const E*>(nullptr));

template <class E>
concept flag_set = named_enum<E> && enumerators<E>.is_flags;

template <class E>
constexpr uint64_t bits_of_enum(E value) {
  return static_cast<std::make_unsigned_t<E>>(value);
}

// Only single bits name a flag, so that a set has one spelling.
template <named_enum E>
constexpr bool is_written(size_t index) {
  if constexpr (flag_set<E>) return OPSIG_DETAIL_ONES(bits_of_enum(enumerators<E>.values[index])) == 1;
  return true;
}

// The names that an attribute of this enum may have.
template <named_enum E>
constexpr attribute written_names() {
  buffer<std::string_view, 16> names;
  for (size_t i = 0; i != enumerators<E>.size; ++i)
    if (is_written<E>(i)) names.push_back(enumerators<E>.names[i]);
  return array_view<std::string_view>(names);
}

// A constant for each enum, so that the names need no relocation.
template <named_enum E>
inline constexpr auto packed_names = [] {
  constexpr size_t bytes = [] {
    size_t total = 0;
    for (const std::string_view name : enumerators<E>.names) total += name.size();
    return total;
  }();
  struct {
    char chars[bytes];
    uint32_t starts[enumerators<E>.size + 1];
    E values[enumerators<E>.size];
  } packed{};
  for (size_t i = 0; i != enumerators<E>.size; ++i) {
    const std::string_view name = enumerators<E>.names[i];
    copy_bytes(packed.chars + packed.starts[i], name.data(), name.size());
    packed.starts[i + 1] = packed.starts[i] + static_cast<uint32_t>(name.size());
    packed.values[i] = enumerators<E>.values[i];
  }
  return packed;
}();

template <named_enum E>
constexpr std::string_view enumerator_name(size_t index) {
  const auto& packed = packed_names<E>;
  return {packed.chars + packed.starts[index], packed.starts[index + 1] - packed.starts[index]};
}

// 0 for a name that is no enumerator's.
template <named_enum E>
constexpr E enumerator_named(std::string_view name) {
  for (size_t i = 0; i != decltype(enumerators<E>)::size; ++i)
    if (enumerator_name<E>(i) == name) return packed_names<E>.values[i];
  return E{};
}

}  // namespace detail

// A value that has no enumerator is written as its number, which the attribute then refuses.
template <detail::named_enum E>
  requires(!detail::flag_set<E>)
struct attr_adapter<E> {
  using stored = std::string_view;

  static constexpr attribute to(E value) {
    for (size_t i = 0; i != decltype(detail::enumerators<E>)::size; ++i)
      if (detail::packed_names<E>.values[i] == value) return detail::enumerator_name<E>(i);
    return to_text(static_cast<int64_t>(value));
  }
  static constexpr E from(std::string_view name) { return detail::enumerator_named<E>(name); }
};

template <detail::flag_set E>
struct attr_adapter<E> {
  using stored = list<std::string_view>;

  static constexpr attribute to(E value) {
    detail::buffer<std::string_view, 8> names;
    std::uint64_t left = detail::bits_of_enum(value);
    for (size_t i = 0; i != decltype(detail::enumerators<E>)::size; ++i) {
      const std::uint64_t flag = detail::bits_of_enum(detail::packed_names<E>.values[i]);
      if (OPSIG_DETAIL_ONES(flag) != 1 || (left & flag) == 0) continue;
      names.push_back(detail::enumerator_name<E>(i));
      left &= ~flag;
    }
    const text unnamed = to_text(left);
    if (left != 0) names.push_back(unnamed);
    return array_view<std::string_view>(names);
  }
  static constexpr E from(list<std::string_view> names) {
    std::uint64_t bits = 0;
    for (const std::string_view name : names) bits |= detail::bits_of_enum(detail::enumerator_named<E>(name));
    return static_cast<E>(bits);
  }
};

}  // namespace opsig::inline v2

#define OPSIG_DETAIL_ENUMERATORS(is_flags, spellings, E, ...)                        \
  [[maybe_unused]] constexpr auto opsig_enumerators(const E* /*which*/) {            \
    using enum E;                                                                    \
    return ::opsig::detail::list_enumerators<E>(is_flags, spellings, {__VA_ARGS__}); \
  }                                                                                  \
  static_assert(::opsig::detail::named_enum<E>, "opsig: name the enumerators of " #E " in the enum's own namespace")

// These name an enum's enumerators, once, in the enum's namespace. The enumerators of a set of flags are its bits.
#define OPSIG_ENUM(E, ...) OPSIG_DETAIL_ENUMERATORS(false, #__VA_ARGS__, E, __VA_ARGS__)
#define OPSIG_FLAGS(E, ...) OPSIG_DETAIL_ENUMERATORS(true, #__VA_ARGS__, E, __VA_ARGS__)
