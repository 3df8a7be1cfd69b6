// The aliases of a constant registry: listed, indexed and checked, in steps that each fit one constant evaluation.
#pragma once

#include <opsig/registry/alias_writer.hpp>
#include <opsig/registry/aliases.hpp>
#include <opsig/registry/entries.hpp>
#include <utility>

namespace opsig::detail {

// One for each alias, and a spare that is false.
template <size_t N>
struct alias_flags {
  bool at[N + 1];

  // N where none is set.
  [[nodiscard]] constexpr size_t first_set() const {
    size_t i = 0;
    while (i != N && !at[i]) ++i;
    return i;
  }
};

template <size_t N>
struct alias_list {
  static constexpr size_t size = N;

  alias_view at[N];
  alias_flags<N> optional;
  alias_flags<N> malformed;
  alias_flags<N> left_out;  // of the index
  alias_extent room;        // enough for the index
};

template <size_t N>
constexpr alias_list<N> list_aliases(const listed_alias* const (&all)[N]) {
  alias_list<N> out{};
  for (size_t i = 0; i != N; ++i) {
    const listed_alias& next = *all[i];
    out.at[i] = next.names;
    out.optional.at[i] = next.optional;
    out.malformed.at[i] = next.segments == 0;
    out.room.nodes += static_cast<uint32_t>(next.segments);
    out.room.chars += static_cast<uint32_t>(alias_entry::names + next.names.from.size() + next.names.to.size());
  }
  return out;
}

template <size_t N, size_t Nodes, size_t Chars>
struct alias_draft {
  alias_block<Nodes, Chars> block;
  alias_flags<N> indexed;  // neither left out nor a repeat
};

// How many aliases one constant evaluation adds to a draft.
inline constexpr size_t aliases_a_step = 512;

template <class Draft, size_t N>
constexpr Draft extend_draft(Draft draft, const alias_list<N>& list, size_t step) {
  draft.block.extent.bucket_bits = bucket_bits_for(N);
  alias_writer writer = draft.block.writer();
  for (size_t i = step * aliases_a_step; i != N && i != (step + 1) * aliases_a_step; ++i)
    draft.indexed.at[i] = !list.left_out.at[i] && writer.add(list.at[i]);
  return draft;
}

// The block without the nodes that the draft had to spare.
template <size_t Kept, size_t Nodes, size_t Chars>
constexpr alias_block<Kept, Chars> trim_block(const alias_block<Nodes, Chars>& draft) {
  alias_block<Kept, Chars> out{{}, draft.characters, draft.extent};
  for (size_t i = 0; i != Kept; ++i) out.nodes[i] = draft.nodes[i];
  return out;
}

// What the checks of each alias read.
struct alias_context {
  tables all;
  const alias_view* aliases;
  const bool* indexed;
  const bool* optional;
};

using alias_test = bool (*)(const alias_context&, size_t);

constexpr bool has_conflict(const alias_context& context, size_t i) {
  return context.indexed[i] && !alias_conflict(context.all, context.aliases[i]).empty();
}
// A filter may have taken its target away.
constexpr bool is_spare(const alias_context& context, size_t i) {
  return !context.indexed[i] || (context.optional[i] && dangles(context.all, context.aliases[i]));
}
constexpr bool is_misdirected(const alias_context& context, size_t i) {
  return context.indexed[i] && !alias_target_mistake(context.all, context.aliases[i]).empty();
}

template <size_t N>
constexpr alias_list<N> leaving_out(alias_list<N> list, const alias_flags<N>& spare) {
  list.left_out = spare;
  return list;
}

inline namespace OPSIG_DETAIL_COMPILE_TIME_ONLY {
template <const auto& List, size_t Step = (List.size - 1) / aliases_a_step>
inline constexpr auto draft_of = [] {
  if constexpr (Step == 0)
    return extend_draft(alias_draft<List.size, List.room.nodes, List.room.chars>{}, List, 0);
  else
    return extend_draft(draft_of<List, Step - 1>, List, Step);
}();

template <class Source, const auto& List>
inline constexpr alias_context context_of{draft_of<List>.block.added_to(Source::plain()), List.at,
                                          draft_of<List>.indexed.at, List.optional.at};

// A template argument is an evaluation of its own, with its own budget of steps. So is a variable, but GCC would mangle
// all of the registry's entries into the name of each.
template <const alias_context& Context, alias_test Test, size_t... Index>
consteval alias_flags<sizeof...(Index)> test_each(std::index_sequence<Index...> /*aliases*/) {
  return {{std::bool_constant<Test(Context, Index)>::value..., false}};
}

template <class... Aliases>
consteval alias_list<sizeof...(Aliases)> list_each(op_list<Aliases...> /*aliases*/) {
  return list_aliases({&alias_of<Aliases>...});
}

// `Source::plain()` gives the registry's tables without aliases.
template <class Aliases, class Source>
struct alias_builder {
  static constexpr size_t count = Aliases::size;
  using each = std::make_index_sequence<count>;

  static constexpr alias_list<count> listed = detail::list_each(Aliases());

  // The first alias that is malformed, or else the first that has a conflict; or `count`.
  static constexpr size_t unsound = [] {
    if constexpr (listed.malformed.first_set() != count)
      return listed.malformed.first_set();
    else
      return test_each<context_of<Source, listed>, has_conflict>(each()).first_set();
  }();

  // A template, so that a registry that no filter has thinned builds one index.
  template <const auto& List>
  static constexpr alias_list<count> thinned = leaving_out(List, test_each<context_of<Source, List>, is_spare>(each()));

  static consteval const alias_list<count>& kept() {
    if constexpr (listed.optional.first_set() == count)
      return listed;
    else
      return thinned<listed>;
  }

  // After a mistake it is empty, so that nothing else fails.
  static consteval auto block() {
    if constexpr (unsound != count)
      return alias_block<2, 1>{};
    else
      return trim_block<draft_of<kept()>.block.extent.nodes_to_keep()>(draft_of<kept()>.block);
  }

  static consteval sentence mistake() {
    if constexpr (listed.malformed.at[unsound]) {
      return sentence(malformed_alias(listed.at[unsound]).view());
    } else if constexpr (unsound != count) {
      return sentence(alias_conflict(context_of<Source, listed>.all, listed.at[unsound]).view());
    } else {
      const size_t first = test_each<context_of<Source, kept()>, is_misdirected>(each()).first_set();
      if (first == count) return {};
      return sentence(alias_target_mistake(context_of<Source, kept()>.all, listed.at[first]).view());
    }
  }
};

template <class Source>
struct alias_builder<op_list<>, Source> {
  static consteval sentence mistake() { return {}; }
};
}  // namespace OPSIG_DETAIL_COMPILE_TIME_ONLY

}  // namespace opsig::detail
