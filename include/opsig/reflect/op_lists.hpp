// Lists of ops as Hana Foldables of hana::type_c<Op>, and filters on them.
#pragma once

#include <boost/hana/length.hpp>
#include <boost/hana/type.hpp>
#include <boost/hana/unpack.hpp>
#include <opsig/registry/registry.hpp>

namespace opsig::inline v2 {
namespace detail {

struct op_list_tag {};

template <class List, auto Wanted>
struct has_traits {
  static constexpr bool is_trait = requires { signature().has(Wanted); };
  static_assert(is_trait, "opsig: ops_with filters by an opsig::trait or an opsig::user_trait");

  static constexpr bool at([[maybe_unused]] size_t i) {
    if constexpr (is_trait)
      return staged_list<List>::ops[i]->view().has(Wanted);
    else
      return true;
  }
};

template <class Source>
using ops_of = typename composed<Source>::ops;

}  // namespace detail

// The op_list of the ops that have a trait, in the order of `Source`: a list, the type of a registry, or any other
// entry of one. `Wanted` is a trait, several joined by |, or a user_trait.
template <class Source, auto Wanted>
using ops_with =
    typename detail::select<detail::ops_of<Source>, detail::has_traits<detail::ops_of<Source>, Wanted>>::type;
// The op_list of the ops under a prefix, by canonical names and whole segments.
template <class Source, fixed_string Prefix>
using ops_under =
    typename detail::select<detail::ops_of<Source>, detail::lies_under<detail::ops_of<Source>, Prefix>>::type;

}  // namespace opsig::inline v2

namespace boost::hana {

template <class... Ops>
struct tag_of<opsig::op_list<Ops...>> {
  using type = opsig::detail::op_list_tag;
};

template <>
struct unpack_impl<opsig::detail::op_list_tag> {
  template <class... Ops, class Function>
  static constexpr decltype(auto) apply(opsig::op_list<Ops...> /*list*/, Function&& function) {
    return static_cast<Function&&>(function)(type_c<Ops>...);
  }
};

template <>
struct length_impl<opsig::detail::op_list_tag> {
  template <class List>
  static constexpr auto apply(List /*list*/) {
    return size_c<List::size>;
  }
};

}  // namespace boost::hana
