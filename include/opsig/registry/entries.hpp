// What a registry can list beside ops and lists of ops, and how its entries flatten into one list.
#pragma once

#include <opsig/declare/macros.hpp>
#include <opsig/registry/name_index.hpp>
#include <opsig/registry/resolver.hpp>

namespace opsig {

template <class... Entries>
class registry;

// `From` becomes another spelling of the op or namespace `To`.
template <fixed_string From, fixed_string To>
struct alias {};

// The ops of `Source` (any entry) that lie under `Prefix`.
template <class Source, fixed_string Prefix>
struct subset {};

// Of each op of `Source`, only the version that a lookup at `Version` finds.
template <class Source, int Version>
struct at_version {};

// The ops of `Source` under `Prefix`, which can also be spelt with `At` in its place. `At` may hold other ops too.
template <class Source, fixed_string Prefix, fixed_string At>
struct mount {};

// `Op` takes the place of the op with its name and version, wherever that is listed.
template <class Op>
struct replace {};

// Gives an op one more inference rule, which runs after its own.
template <class Op, rule_function Rule>
struct rule_for {};

// Demands that every op under `Prefix` has an inference rule, its own or an attached one.
template <fixed_string Prefix>
struct require_rules {};

namespace detail {

enum class directive_kind : uint8_t { none, alias, mount, rule, revive, require_rules };

// An entry that is no op, as a value.
struct directive {
  directive_kind kind = directive_kind::none;
  std::string_view from = "";
  std::string_view to = "";
  const staged_op* op = nullptr;
  rule_function run = nullptr;
  const char* identity = nullptr;  // tells two rules apart, as function pointers cannot be compared in every constant
  bool optional = false;           // it came through a filter, so what it names may be gone
};

template <class Directive>
inline constexpr char identity_of = 0;

template <class Directive>
struct filtered {};
template <fixed_string At, fixed_string Prefix>
struct mount_point {};
// For an op whose removal lies beyond the version of a subset.
template <class Op>
struct revived {};

template <class T>
inline constexpr directive directive_of = directive();  // GCC 16 crashes on `directive_of{}`
template <fixed_string From, fixed_string To>
inline constexpr directive directive_of<alias<From, To>>{directive_kind::alias, From.view(), To.view()};
template <fixed_string At, fixed_string Prefix>
inline constexpr directive directive_of<mount_point<At, Prefix>>{directive_kind::mount, At.view(), Prefix.view()};
template <class Op, rule_function Rule>
inline constexpr directive directive_of<rule_for<Op, Rule>>{
    directive_kind::rule, "", "", &staged<Op>, Rule, &identity_of<rule_for<Op, Rule>>};
template <class Op>
inline constexpr directive directive_of<revived<Op>>{directive_kind::revive,    "",  "", &staged<Op>, nullptr,
                                                     &identity_of<revived<Op>>, true};
template <fixed_string Prefix>
inline constexpr directive directive_of<require_rules<Prefix>>{directive_kind::require_rules, Prefix.view()};
template <class Inner>
inline constexpr directive directive_of<filtered<Inner>>{directive_of<Inner>.kind,
                                                         directive_of<Inner>.from,
                                                         directive_of<Inner>.to,
                                                         directive_of<Inner>.op,
                                                         directive_of<Inner>.run,
                                                         directive_of<Inner>.identity,
                                                         true};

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
template <class... A, class... B, class... C, class... D, class... E, class... F, class... G, class... H, class... I,
          class... Rest>
struct joined<op_list<A...>, op_list<B...>, op_list<C...>, op_list<D...>, op_list<E...>, op_list<F...>, op_list<G...>,
              op_list<H...>, op_list<I...>, Rest...>
    : joined<op_list<A..., B..., C..., D..., E..., F..., G..., H..., I...>, Rest...> {};

template <size_t I, class Op>
struct numbered {};
template <class List, class Indices>
struct numbered_list;
template <class... Ops, size_t... I>
struct numbered_list<op_list<Ops...>, std::index_sequence<I...>> : numbered<I, Ops>... {};
template <size_t I, class Op>
Op* op_numbered(const numbered<I, Op>*);

template <class List, const auto& Kept, size_t... I>
op_list<std::remove_pointer_t<decltype(op_numbered<Kept.at[I]>(
    static_cast<numbered_list<List, std::make_index_sequence<List::size>>*>(nullptr)))>...>
    pick_ops(std::index_sequence<I...>);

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

// What one entry contributes.
template <class Ops = op_list<>, class Directives = op_list<>, class Replacements = op_list<>>
struct parts {
  using ops = Ops;
  using directives = Directives;
  using replacements = Replacements;
};

template <class Entry>
struct contents : parts<op_list<Entry>> {};

template <class List>
constexpr sentence collision(size_t first, size_t second) {
  using list = staged_list<List>;
  const auto place = [](size_t i) {
    const clause_list& def = def_access::clauses(*list::ops[i]->def);
    return text() << named(list::type_name_at(i)) << " at " << location{def.file, def.line, 0};
  };
  return sentence(list::ops[first]->name(), ": two ops have this name and version ", list::ops[first]->since, ", ",
                  place(first).view(), " and ", place(second).view(),
                  "; rename one, give it another .since, or list it as opsig::replace<...>");
}

template <size_t N>
constexpr size_t first_idle_replacement(const name_index<N>& index, size_t replacements) {
  size_t i = 0;
  while (i != replacements && (index.replaces[i] || index.dropped[i])) ++i;
  return i;
}

// The ops that remain of `All` once repeats and replaced ops are gone. A mistake leaves a list that is sound.
inline namespace OPSIG_DETAIL_COMPILE_TIME_ONLY {
template <class All, size_t Replacements>
struct resolved {
  struct undropped {
    static constexpr bool at(size_t i) { return !index_of_list<All, Replacements>.dropped[i]; }
  };
  struct sound {
    static constexpr bool at(size_t i) { return staged_list<All>::ops[i]->size != 0; }
  };

  static constexpr auto resolve() {
    if constexpr (All::size > limits::ops) {
      static_assert(check<sentence("a registry holds at most ", limits::ops, " ops, not ", All::size, "; split it")>());
      return op_list<>();
    } else if constexpr (!check_ops<All>()) {
      return typename resolved<typename select<All, sound>::type, 0>::type();
    } else if constexpr (constexpr const auto& index = index_of_list<All, Replacements>;
                         index.dropped_count == 0 && Replacements == 0) {
      return All();
    } else {
      constexpr size_t idle = first_idle_replacement(index, Replacements);
      if constexpr (index.clash[1] != 0) {
        static_assert(check<collision<All>(index.clash[0], index.clash[1])>());
      } else if constexpr (idle != Replacements) {
        static_assert(check<sentence(staged_list<All>::ops[idle]->name(),
                                     ": opsig::replace finds no other op of this name and version ",
                                     staged_list<All>::ops[idle]->since, "; list it as a plain op")>());
      }
      return typename select<All, undropped>::type();
    }
  }
  using type = decltype(resolve());
};
}  // namespace OPSIG_DETAIL_COMPILE_TIME_ONLY

template <class... Entries>
struct composed {
  using replacements = typename joined<typename contents<Entries>::replacements...>::type;
  using directives = typename joined<typename contents<Entries>::directives...>::type;
  using ops = typename resolved<typename joined<replacements, typename contents<Entries>::ops...>::type,
                                replacements::size>::type;
};

template <class Directives>
struct through_filter;
template <class... Directives>
struct through_filter<op_list<Directives...>> {
  using type = op_list<filtered<Directives>...>;
};

template <class List, fixed_string Prefix>
struct lies_under {
  static constexpr bool at(size_t i) { return is_under(staged_list<List>::ops[i]->name(), Prefix.view()); }
};

template <class List, int Version>
struct current_at {
  static constexpr bool at(size_t i) {
    constexpr staged_ops ops = staged_list<List>::ops;
    const auto& index = index_of_list<List>;
    const size_t slot = slot_for(index.groups, index.group_count, ops, *ops[i]);
    size_t id = index.groups[slot / 8].ids[slot % 8];
    while (id != no_op && ops[id]->since > Version) id = index.older[id];
    return id == i && is_live(ops[i]->view(), Version);
  }
};

template <class List>
struct later_removed {
  static constexpr bool at(size_t i) { return staged_list<List>::ops[i]->view().removed_in() != 0; }
};

template <class... Ops>
op_list<revived<Ops>...> revive_all(op_list<Ops...>);

template <class Entry>
struct contents<const Entry> : contents<Entry> {};
template <class... Ops>
struct contents<op_list<Ops...>> : parts<op_list<Ops...>> {};
template <class... Entries>
struct contents<registry<Entries...>>
    : parts<typename composed<Entries...>::ops, typename composed<Entries...>::directives> {};
template <class Op>
struct contents<replace<Op>> : parts<op_list<>, op_list<>, op_list<Op>> {};
template <fixed_string From, fixed_string To>
struct contents<alias<From, To>> : parts<op_list<>, op_list<alias<From, To>>> {};
template <class Op, rule_function Rule>
struct contents<rule_for<Op, Rule>> : parts<op_list<>, op_list<rule_for<Op, Rule>>> {};
template <fixed_string Prefix>
struct contents<require_rules<Prefix>> : parts<op_list<>, op_list<require_rules<Prefix>>> {};

template <class Source, fixed_string Prefix>
struct contents<subset<Source, Prefix>> : parts<> {
  using whole = composed<Source>;
  using ops = typename select<typename whole::ops, lies_under<typename whole::ops, Prefix>>::type;
  using directives = typename through_filter<typename whole::directives>::type;
  static constexpr sentence mistake() {
    if (ops::size != 0) return {};
    return sentence("no op lies under ", named(Prefix.view()),
                    "; give opsig::subset or opsig::mount the canonical name of a namespace");
  }
  static_assert(check<mistake()>());
};

template <class Source, fixed_string Prefix, fixed_string At>
struct contents<mount<Source, Prefix, At>> : contents<subset<Source, Prefix>> {
  using mounted =
      std::conditional_t<contents<subset<Source, Prefix>>::ops::size == 0, op_list<>, op_list<mount_point<At, Prefix>>>;
  using directives = typename joined<typename contents<subset<Source, Prefix>>::directives, mounted>::type;
};

template <class Source, int Version>
struct contents<at_version<Source, Version>> : parts<> {
  using whole = composed<Source>;
  using ops = typename select<typename whole::ops, current_at<typename whole::ops, Version>>::type;
  using directives = typename joined<typename through_filter<typename whole::directives>::type,
                                     decltype(revive_all(typename select<ops, later_removed<ops>>::type()))>::type;
};

}  // namespace detail
}  // namespace opsig
