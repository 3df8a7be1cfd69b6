// How the entries of a registry flatten into lists of ops, aliases and directives.
#pragma once

#include <opsig/registry/entries.hpp>
#include <opsig/registry/list_algorithms.hpp>
#include <opsig/registry/name_index.hpp>

namespace opsig::detail {

// What an entry contributes, unless it says otherwise.
struct nothing {
  using ops = op_list<>;
  using aliases = op_list<>;
  using directives = op_list<>;
  using replacements = op_list<>;
};

template <class Entry>
struct contents : nothing {
  using ops = op_list<Entry>;
};

template <class List>
constexpr sentence collision(size_t first, size_t second) {
  using list = staged_list<List>;
  const auto place = [](size_t i) {
    const clause_list& def = def_access::clauses(*list::ops[i]->def);
    return text() << named(list::type_name_at(i)) << " at " << def.where();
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
struct contents<bundle<Entries...>> {
  using ops = typename joined<typename contents<Entries>::ops...>::type;
  using aliases = typename joined<typename contents<Entries>::aliases...>::type;
  using directives = typename joined<typename contents<Entries>::directives...>::type;
  using replacements = typename joined<typename contents<Entries>::replacements...>::type;
};

template <class... Entries>
struct composed {
  using listed = contents<typename bundled<bundle<>, Entries...>::type>;
  using aliases = typename listed::aliases;
  using directives = typename listed::directives;
  using ops = typename resolved<typename joined<typename listed::replacements, typename listed::ops>::type,
                                listed::replacements::size>::type;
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
    size_t id = newest_in(index, ops, *ops[i]);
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
struct contents<op_list<Ops...>> : nothing {
  using ops = op_list<Ops...>;
};
template <class... Entries>
struct contents<registry<Entries...>> : composed<Entries...> {
  using replacements = op_list<>;
};
template <class Op>
struct contents<replace<Op>> : nothing {
  using replacements = op_list<Op>;
};
template <fixed_string From, fixed_string To>
struct contents<alias<From, To>> : nothing {
  using aliases = op_list<alias<From, To>>;
};
template <class Op, rule_function Rule>
struct contents<rule_for<Op, Rule>> : nothing {
  using directives = op_list<rule_for<Op, Rule>>;
};
template <class Op, auto Rule>
struct contents<typed_rule_for<Op, Rule>> : nothing {
  using directives = op_list<typed_rule_for<Op, Rule>>;
};
template <fixed_string Prefix>
struct contents<require_rules<Prefix>> : nothing {
  using directives = op_list<require_rules<Prefix>>;
};

template <class Source, fixed_string Prefix>
struct contents<subset<Source, Prefix>> : nothing {
  using unfiltered = composed<Source>;
  using ops = typename select<typename unfiltered::ops, lies_under<typename unfiltered::ops, Prefix>>::type;
  using aliases = typename through_filter<typename unfiltered::aliases>::type;
  using directives = typename through_filter<typename unfiltered::directives>::type;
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
  using aliases = typename joined<typename contents<subset<Source, Prefix>>::aliases, mounted>::type;
};

template <class Source, int Version>
struct contents<at_version<Source, Version>> : nothing {
  using unfiltered = composed<Source>;
  using ops = typename select<typename unfiltered::ops, current_at<typename unfiltered::ops, Version>>::type;
  using aliases = typename through_filter<typename unfiltered::aliases>::type;
  using directives = typename joined<typename through_filter<typename unfiltered::directives>::type,
                                     decltype(revive_all(typename select<ops, later_removed<ops>>::type()))>::type;
};

}  // namespace opsig::detail
