// The aliases of a constant registry. Each is checked against all the others, so each check is a constant of its own,
// with its own budget of evaluation steps.
#pragma once

#include <opsig/registry/aliases.hpp>
#include <opsig/registry/entries.hpp>

namespace opsig::detail {

constexpr bool is_alias(const directive& entry) {
  return entry.kind == directive_kind::alias || entry.kind == directive_kind::mount;
}

constexpr size_t count_aliases(array_view<directive> directives) {
  size_t count = 0;
  for (const directive& next : directives) count += is_alias(next) ? 1U : 0U;
  return count;
}

template <size_t N>
struct alias_list {
  alias_view at[N + 1];
  bool optional[N + 1];
  size_t size;

  [[nodiscard]] constexpr array_view<alias_view> view() const { return {at, size}; }
  [[nodiscard]] constexpr bool repeats(size_t index) const {
    for (size_t i = 0; i != index; ++i)
      if (same_source(at[i], at[index]) && at[i].to == at[index].to) return true;
    return false;
  }
  [[nodiscard]] constexpr alias_list without(const bool (&dropped)[N + 1]) const {
    alias_list out{};
    for (size_t i = 0; i != size; ++i)
      if (!dropped[i]) out.optional[out.size] = optional[i], out.at[out.size++] = at[i];
    return out;
  }
};

template <size_t N>
constexpr alias_list<N> list_aliases(array_view<directive> directives) {
  alias_list<N> out{};
  for (const directive& next : directives) {
    if (!is_alias(next)) continue;
    out.optional[out.size] = next.optional;
    out.at[out.size++] = {next.from, next.to, next.kind == directive_kind::mount};
  }
  return out;
}

template <size_t Size>
struct alias_block {
  char bytes[Size + 1];
  uint32_t count;
  uint64_t initials;

  [[nodiscard]] constexpr tables added_to(tables source) const {
    source.aliases = bytes;
    source.alias_count = count;
    source.alias_initials = initials;
    return source;
  }
};

constexpr size_t encoded_size(array_view<alias_view> all) {
  size_t size = 0;
  for (const alias_view& alias : all) size += 3 + alias.from.size() + alias.to.size();
  return size;
}

template <size_t Size>
constexpr alias_block<Size> pack_aliases(array_view<alias_view> all) {
  alias_block<Size> out{{}, static_cast<uint32_t>(all.size()), 0};
  for (const alias_view& alias : all) out.initials |= initial_bit(alias.from);
  if (Size != 0) copy_bytes(out.bytes, encode_aliases(all).view().data(), Size);
  return out;
}

// N where none is set.
template <size_t N>
constexpr size_t first_set(const bool (&flags)[N + 1]) {
  size_t i = 0;
  while (i != N && !flags[i]) ++i;
  return i;
}

inline namespace OPSIG_DETAIL_COMPILE_TIME_ONLY {
// `Source` gives the registry's `directives()`, and as `plain()` its tables without aliases.
template <class Source, class Indices>
struct alias_builder;
template <class Source, size_t... I>
struct alias_builder<Source, std::index_sequence<I...>> {
  static constexpr size_t count = sizeof...(I);
  static constexpr alias_list<count> listed = list_aliases<count>(Source::directives());

  template <size_t K>
  static constexpr bool is_malformed = !alias_form_mistake(listed.view(), listed.at[K]).empty();
  static constexpr size_t malformed = first_set<count>({is_malformed<I>..., false});

  // After a mistake none are kept, so that nothing else fails.
  template <size_t K>
  static constexpr bool is_spare = malformed != count || listed.repeats(K);
  static constexpr alias_list<count> distinct = listed.without({is_spare<I>..., false});
  static constexpr auto draft = pack_aliases<encoded_size(distinct.view())>(distinct.view());

  // A filter may have taken its target away.
  template <size_t K>
  static constexpr bool is_orphan = distinct.optional[K] && dangles(draft.added_to(Source::plain()), distinct.at[K]);
  static constexpr alias_list<count> kept = distinct.without({is_orphan<I>..., false});
  static constexpr auto block = pack_aliases<encoded_size(kept.view())>(kept.view());

  template <size_t K>
  static constexpr bool is_misdirected =
      K < kept.size && !alias_target_mistake(block.added_to(Source::plain()), kept.at[K]).empty();

  static constexpr sentence mistake() {
    if (malformed != count) return sentence(alias_form_mistake(listed.view(), listed.at[malformed]).view());
    const size_t first = first_set<count>({is_misdirected<I>..., false});
    if (first == count) return {};
    return sentence(alias_target_mistake(block.added_to(Source::plain()), kept.at[first]).view());
  }
};
}  // namespace OPSIG_DETAIL_COMPILE_TIME_ONLY

}  // namespace opsig::detail
