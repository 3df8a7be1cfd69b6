// A rewriter: constant tables made from a registry and a list of rewrites, which it checks while the program compiles.
#pragma once

#include <opsig/registry/list_algorithms.hpp>
#include <opsig/rewrite/checked_rule.hpp>
#include <opsig/rewrite/entries.hpp>
#include <opsig/rewrite/rewriter_view.hpp>

namespace opsig::inline v2 {
namespace detail::rewriting {

template <class Entry>
struct rewrites_in {
  static_assert(check<sentence("the type ", named(type_name<Entry>()), " is no entry of a rewriter; list rewrites, ",
                               "their lists, the types of other rewriters, opsig::expand or opsig::fold")>());
  using type = op_list<>;
};
template <>
struct rewrites_in<without_search> {
  using type = op_list<>;
};
template <rewrite_type Entry>
struct rewrites_in<Entry> {
  using type = op_list<Entry>;
};
template <std::derived_from<rewriter_view> Entry>
struct rewrites_in<Entry> {
  using type = typename Entry::rewrites;
};
template <class... Entries>
struct rewrites_in<op_list<Entries...>> : joined<typename rewrites_in<Entries>::type...> {};

template <class List>
struct first_mention;
template <class... Rewrites>
struct first_mention<op_list<Rewrites...>> {
  static constexpr uint64_t ids[] = {type_id<Rewrites>..., 0};
  static constexpr bool at(size_t position) {
    const uint64_t* earlier = ids;
    while (*earlier != ids[position]) ++earlier;
    return earlier == ids + position;
  }
};

template <class... Entries>
struct listed_rewrites {
  using all = typename rewrites_in<op_list<Entries...>>::type;
  using type = typename select<all, first_mention<all>>::type;
};

template <class Registry>
struct ops_of {
  static constexpr registry_view view = Registry();
};

constexpr bool are_all_true(array_view<bool> flags) {
  return std::find(flags.begin(), flags.end(), false) == flags.end();
}

template <size_t N>
struct rule_views {
  rule_view at[N + 1];
};

template <class Ops, bool Searches, class List, class Positions = std::make_index_sequence<List::size>>
struct rewriter_tables;

template <class Ops, bool Searches, class... Rewrites, size_t... Position>
struct OPSIG_DETAIL_HIDDEN rewriter_tables<Ops, Searches, op_list<Rewrites...>, std::index_sequence<Position...>> {
  static constexpr size_t size = sizeof...(Rewrites);
  static constexpr rule_views<size> rules{{compiled_rule<Ops, Rewrites>::stored.view()..., {}}};

  static constexpr bool are_sound = are_all_true({has_sound_text<Ops, Rewrites>()..., true});

  template <class Rewrite, size_t At>
  static consteval search_record searched() {
    if constexpr (are_sound && Searches) {
      static_assert(check_meaning_of<Ops, Rewrite, rules, At>());
      return searched_rule<Ops, Rewrite>::record;
    } else {
      return {proof::open};
    }
  }
  static constexpr search_record records[] = {searched<Rewrites, Position>()..., {}};
};

}  // namespace detail::rewriting

// A constant set of rewrites over a registry, which is checked while it compiles. Entries are rewrites, lists of them,
// the types of other rewriters, `expand` and `fold`. An earlier one is tried first.
template <const auto& Registry, class... Entries>
class rewriter : public rewriter_view {
 public:
  // The list of its rewrites, each once.
  using rewrites = typename detail::rewriting::listed_rewrites<Entries...>::type;

  // It holds nothing but views of constant data.
  constexpr rewriter() : rewriter_view(ops::view, {tables::rules.at, tables::size}, tables::records) {}

 private:
  using ops = detail::rewriting::ops_of<std::remove_cvref_t<decltype(Registry)>>;
  using tables = detail::rewriting::rewriter_tables<ops, !(std::is_same_v<Entries, without_search> || ...), rewrites>;
};

}  // namespace opsig::inline v2
