// Joins and filters lists of types, within the compilers' limits for thousands of them.
#pragma once

#include <opsig/declare/macros.hpp>

namespace opsig::detail {

// Eight at a time, so that thousands of entries stay within the compilers' depth limits.
template <class... Lists>
struct joined {
  using type = op_list<>;
};
template <class... A>
struct joined<op_list<A...>> {
  using type = op_list<A...>;
};
template <class... A, class... B, class... Rest>
  requires(sizeof...(Rest) < 7)
struct joined<op_list<A...>, op_list<B...>, Rest...> : joined<op_list<A..., B...>, Rest...> {};
template <class... A, class... B, class... C, class... D, class... E, class... F, class... G, class... H, class... J,
          class... Rest>
struct joined<op_list<A...>, op_list<B...>, op_list<C...>, op_list<D...>, op_list<E...>, op_list<F...>, op_list<G...>,
              op_list<H...>, op_list<J...>, Rest...>
    : joined<op_list<A..., B..., C..., D..., E..., F..., G..., H..., J...>, Rest...> {};

template <class... Items>
struct bundle {};

// `Rest` behind `Done`, with each sixteen as one bundle. Every step of a join copies all that is left, so a long list
// is joined in two levels.
template <class Done, class... Rest>
struct bundled;
template <class... Done, class... Rest>
struct bundled<bundle<Done...>, Rest...> {
  using type = bundle<Done..., Rest...>;
};
template <class... Done, class A, class B, class C, class D, class E, class F, class G, class H, class J, class K,
          class L, class M, class N, class O, class P, class Q, class... Rest>
struct bundled<bundle<Done...>, A, B, C, D, E, F, G, H, J, K, L, M, N, O, P, Q, Rest...>
    : bundled<bundle<Done..., bundle<A, B, C, D, E, F, G, H, J, K, L, M, N, O, P, Q>>, Rest...> {};

template <size_t Index, class Op>
struct numbered {};
template <class List, class Indices>
struct numbered_list;
template <class... Ops, size_t... Index>
struct numbered_list<op_list<Ops...>, std::index_sequence<Index...>> : numbered<Index, Ops>... {};
template <size_t Index, class Op>
Op* op_numbered(const numbered<Index, Op>*);

template <class List, const auto& Kept, size_t... Index>
op_list<std::remove_pointer_t<decltype(op_numbered<Kept.at[Index]>(
    static_cast<numbered_list<List, std::make_index_sequence<List::size>>*>(nullptr)))>...>
    pick_ops(std::index_sequence<Index...>);

// The ops of `List` for whose index `Keep` holds.
template <class List, class Keep>
struct select {
  static constexpr index_list<List::size> kept = [] {
    index_list<List::size> found;
    for (size_t i = 0; i != List::size; ++i)
      if (Keep::at(i)) found.at[found.count++] = i;
    return found;
  }();
  static constexpr auto pick() {
    if constexpr (kept.count == List::size)
      return List();
    else
      return decltype(pick_ops<List, kept>(std::make_index_sequence<kept.count>()))();
  }
  using type = decltype(pick());
};

}  // namespace opsig::detail
