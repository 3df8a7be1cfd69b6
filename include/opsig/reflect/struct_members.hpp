// The members of a Hana Struct, and whether each of them can be an attribute.
#pragma once

#include <boost/hana/accessors.hpp>
#include <boost/hana/concept/struct.hpp>
#include <boost/hana/length.hpp>
#include <boost/hana/pair.hpp>
#include <boost/hana/string.hpp>
#include <boost/hana/unpack.hpp>
#include <opsig/base/compile_error.hpp>
#include <opsig/reflect/member_values.hpp>

namespace opsig::detail {

template <class Struct>
inline constexpr size_t member_count = decltype(boost::hana::length(boost::hana::accessors<Struct>()))::value;

// Calls `visit(name, get)` for each member in order, until one gives false. `get(object)` is that member.
template <class Struct, class Visit>
constexpr bool all_members(const Visit& visit) {
  return boost::hana::unpack(boost::hana::accessors<Struct>(), [&](const auto&... member) {
    return (visit(std::string_view(boost::hana::first(member).c_str()), boost::hana::second(member)) && ...);
  });
}

template <class Struct, class Get>
using member_access = decltype(std::declval<const Get&>()(std::declval<Struct&>()));

template <class T>
struct without_optional {
  using type = T;
};
template <class T>
struct without_optional<std::optional<T>> {
  using type = T;
};

// What is wrong with a member that an accessor gives as an `Access`, as the end of a sentence; or nothing.
template <class Access>
constexpr text member_mistake() {
  using held = typename without_optional<std::remove_cvref_t<Access>>::type;
  if (!std::is_lvalue_reference_v<Access> || std::is_const_v<std::remove_reference_t<Access>>)
    return text("cannot be assigned; adapt only data members that are not const");
  if (holds_attr<held>()) return {};
  const text start = text("has the type ") << named(type_name<std::remove_cvref_t<Access>>());
  if (std::is_enum_v<held>) return text(start) << "; name its enumerators with OPSIG_ENUM, in the enum's namespace";
  return text(start) << ", which is no kind of attribute; give it an opsig::attr_adapter, or leave it out of the "
                        "members that are adapted";
}

template <class Struct>
constexpr sentence struct_mistake() {
  if constexpr (!boost::hana::Struct<Struct>::value) {
    return sentence("the type ", named(type_name<Struct>()),
                    " is no Hana Struct; adapt it with BOOST_HANA_ADAPT_STRUCT before opsig::attrs_of names it");
  } else if constexpr (!std::is_default_constructible_v<Struct>) {
    return sentence("the struct ", named(type_name<Struct>()),
                    " needs a default constructor, which gives its attributes their defaults");
  } else {
    sentence found;
    all_members<Struct>([&]<class Get>(std::string_view name, const Get& /*get*/) {
      const text mistake = member_mistake<member_access<Struct, Get>>();
      if (mistake.size() == 0) return true;
      found = sentence("the member ", named(name), " of ", named(type_name<Struct>()), ' ', mistake.view());
      return false;
    });
    return found;
  }
}

// For reading a node whose attributes exist only while they are read.
template <class Struct>
constexpr sentence dangling_member() {
  sentence found;
  all_members<Struct>([&]<class Get>(std::string_view name, const Get& /*get*/) {
    if (!refers_to_attr<std::remove_cvref_t<member_access<Struct, Get>>>()) return true;
    found = sentence("the member ", named(name), " of ", named(type_name<Struct>()),
                     " is a view, and would outlive the attributes that this node's adapter makes on demand; give it "
                     "a type that owns its data, such as std::string");
    return false;
  });
  return found;
}

}  // namespace opsig::detail
