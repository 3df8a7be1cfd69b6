// A registry: constant tables made from a list of entries. It has no state and runs nothing before main.
#pragma once

#include <opsig/registry/alias_table.hpp>
#include <opsig/registry/compose.hpp>
#include <opsig/registry/records.hpp>
#include <opsig/registry/registry_view.hpp>
#include <opsig/registry/trie.hpp>

namespace opsig::inline v2 {
namespace detail {

template <size_t Pages, size_t Tail>
struct record_block {
  page pages[Pages];
  byte_block<Tail> tail;

  constexpr void lend(tables& to) const { to.pages = pages; }
};
template <size_t Tail>
struct record_block<0, Tail> {
  byte_block<Tail> tail;

  constexpr void lend(tables& /*to*/) const {}
};

template <size_t N, bool HasVersions>
struct id_tables {
  name_group groups[name_index<N>::group_count];
  uint32_t offsets[N + 1];
  uint16_t older[(HasVersions ? N : 0) + 1];
};

template <bool HasVersions, size_t N>
constexpr id_tables<N, HasVersions> gather_id_tables(const name_index<N>& index, const placement<N>& places) {
  id_tables<N, HasVersions> out{};
  for (size_t i = 0; i != index.group_count; ++i) out.groups[i] = index.groups[i];
  for (size_t id = 0; id != N; ++id) {
    out.offsets[id] = places.offsets[id];
    if (HasVersions) out.older[id] = index.older[id];
  }
  return out;
}

// The one object that reaches the binary, apart from the rules.
template <size_t N, size_t Nodes, size_t Pages, size_t Tail, bool HasVersions>
struct constant_tables {
  id_tables<N, HasVersions> ids;
  trie<N, Nodes> namespaces;
  record_block<Pages, Tail> records;

  [[nodiscard]] constexpr tables view(const rule* rules) const {
    tables out{.block = &records,
               .tail = records.tail.bytes,
               .offsets = ids.offsets,
               .older = ids.older,
               .order = namespaces.order,
               .groups = ids.groups,
               .nodes = namespaces.nodes,
               .rules = rules,
               .size = N,
               .group_count = name_index<N>::group_count,
               .page_count = Pages,
               .node_count = Nodes,
               .has_versions = HasVersions};
    records.lend(out);
    return out;
  }
};

// "3 ops under 'nn' have no <what>: a, b, c; <fix>", or nothing. Property tables report with it too.
template <class Lacks>
constexpr sentence unmet_demand(const registry_view& ops, std::string_view prefix, std::string_view what,
                                std::string_view fix, Lacks lacks) {
  const op_range demanded = ops.under(prefix);
  if (demanded.empty())
    return sentence("every op under ", named(prefix), " must have a ", what,
                    ", but no op lies there; correct the prefix");
  constexpr size_t room_for_names = 600;
  text names;
  size_t count = 0;
  size_t shown = 0;
  for (const op_view op : demanded) {
    if (!lacks(op)) continue;
    ++count;
    if (names.size() > room_for_names) continue;
    names << (shown == 0 ? "" : ", ") << op.name();
    ++shown;
    if (op.since() != 1) names << '@' << op.since();
  }
  if (count == 0) return {};
  if (shown != count) names << " and " << count - shown << " more";
  return sentence(counted{count, "op"}, " under ", named(prefix), count == 1 ? " has no " : " have no ", what, ": ",
                  names.view(), "; ", fix);
}

constexpr sentence directive_mistake(array_view<directive> directives, size_t stray, const sentence& of_aliases,
                                     const tables& all) {
  if (stray != 0 && directives[stray - 1].op->size == 0)
    return sentence("opsig::rule_for names a type that is not a sound op; name an op of this registry");
  if (stray != 0)
    return sentence(directives[stray - 1].op->name(),
                    ": opsig::rule_for names an op that is not in this registry; list the op too");
  sentence found = of_aliases;
  for (const directive& next : directives)
    if (found.size == 0 && next.kind == directive_kind::require_rules && !next.optional)
      found = unmet_demand(registry_view(all), next.prefix, "rule", "attach one with opsig::rule_for",
                           [](const op_view& op) { return !op.has_rule(); });
  return found;
}

// A rule's parameters are checked against the op that it will run on, which may be a replacement of the one it names.
template <class Ops, class Directive>
struct rule_check {};
template <class Ops, class Inner>
struct rule_check<Ops, filtered<Inner>> : rule_check<Ops, Inner> {};
template <class Ops, class Op, auto Rule>
  requires(staged<Op>.size != 0)
struct rule_check<Ops, typed_rule_for<Op, Rule>> {
  static constexpr size_t id = id_in(index_of_list<Ops>, staged_list<Ops>::ops, staged<Op>);
  static_assert(check<(id == no_op ? sentence() : attached_rule_mistake<Rule>(*staged_list<Ops>::ops[id]))>());
};

// Each member is a constant of its own, and so has its own budget of evaluation steps. None reaches the binary.
inline namespace OPSIG_DETAIL_COMPILE_TIME_ONLY {
template <class Ops, class Directives>
struct table_builder;
template <class Ops, class... Directives>
struct table_builder<Ops, op_list<Directives...>> {
  static constexpr size_t size = Ops::size;
  static constexpr staged_ops ops = staged_list<Ops>::ops;
  static constexpr directive directives[sizeof...(Directives) + 1] = {directive_of<Directives>..., {}};
  static constexpr array_view<directive> listed{directives, sizeof...(Directives)};
  using rule_checks = std::index_sequence<sizeof(rule_check<Ops, Directives>)...>;  // which instantiates each
  static constexpr auto attached = attach<size, sizeof...(Directives)>(ops, index_of_list<Ops>, directives);
  static constexpr record_plan plan{ops, directives, attached.first, attached.next};
  static constexpr placement<size> places = place_records<size>(plan);
  static constexpr trie_draft<size> draft = draft_trie<size>(ops);
  static_assert(places.fits,
                "opsig: a registry holds at most 64 MB of signatures and 65,535 rules, 255 for one op; split it");
  static_assert(draft.count <= max_namespaces, "opsig: a registry holds at most 4,095 namespaces; split it");

  static constexpr bool has_versions = index_of_list<Ops>.has_versions;
  static constexpr auto ids = gather_id_tables<has_versions>(index_of_list<Ops>, places);
  static constexpr auto namespaces = finish_trie<draft.count>(draft);
  static constexpr auto tail = fill_page<byte_block<places.tail_size>>(plan, places, places.page_count);
  template <size_t Page>
  static constexpr page page_at = fill_page<page>(plan, places, Page);

  template <size_t... Page>
  static constexpr constant_tables<size, draft.count, sizeof...(Page), places.tail_size, has_versions> assemble(
      std::index_sequence<Page...> /*pages*/) {
    if constexpr (sizeof...(Page) == 0)
      return {ids, namespaces, {tail}};
    else
      return {ids, namespaces, {{page_at<Page>...}, tail}};
  }
};
}  // namespace OPSIG_DETAIL_COMPILE_TIME_ONLY

// What reaches the binary. GCC takes time quadratic in the lists to mangle each member that is instantiated, so these
// have no functions, and what a registry may not need is a template.
template <class Ops, class Directives>
struct OPSIG_DETAIL_HIDDEN storage {
  using builder = table_builder<Ops, Directives>;
  static constexpr auto data = builder::assemble(std::make_index_sequence<builder::places.page_count>());
  template <class Same = Ops>
  OPSIG_DETAIL_HIDDEN static constexpr auto functions =
      gather_rules<builder::places.rule_count>(builder::plan, Same::size);
};

inline namespace OPSIG_DETAIL_COMPILE_TIME_ONLY {
template <class Ops, class Directives>
struct without_aliases {
  using stored = storage<Ops, Directives>;

  static consteval tables plain() { return stored::data.view(stored::template functions<>.rules); }
};
}  // namespace OPSIG_DETAIL_COMPILE_TIME_ONLY

// The aliases come first, here and below: GCC mangles each of their characters by a search of all types before it.
template <class Aliases, class Ops, class Directives>
struct OPSIG_DETAIL_HIDDEN alias_storage {
  static constexpr auto data = alias_builder<Aliases, without_aliases<Ops, Directives>>::block();
};

inline namespace OPSIG_DETAIL_COMPILE_TIME_ONLY {
template <class Aliases, class Ops, class Directives>
OPSIG_DETAIL_INLINE constexpr tables stored_tables() {
  using stored = storage<Ops, Directives>;
  tables out = keep_scalar(&stored::data)->view(keep_scalar(&no_rule));
  if constexpr (stored::builder::places.rule_count != 0) out.rules = keep_scalar(stored::template functions<>.rules);
  if constexpr (Aliases::size != 0) out = keep_scalar(&alias_storage<Aliases, Ops, Directives>::data)->added_to(out);
  return out;
}

template <class Aliases, class Ops, class Directives>
constexpr bool verify_tables() {
  using builder = typename storage<Ops, Directives>::builder;
  if constexpr (Aliases::size == 0 && Directives::size == 0)
    return builder::places.fits;
  else
    return check<directive_mistake(builder::listed, builder::attached.stray,
                                   alias_builder<Aliases, without_aliases<Ops, Directives>>::mistake(),
                                   stored_tables<Aliases, Ops, Directives>())>();
}
}  // namespace OPSIG_DETAIL_COMPILE_TIME_ONLY

}  // namespace detail

// A constant table of ops. Entries are ops, lists of ops, other registries, and what entries.hpp declares. An op listed
// twice counts once.
template <class... Entries>
class registry : public detail::indexed<registry<Entries...>> {
  using parts = detail::composed<Entries...>;
  static_assert(detail::verify_tables<typename parts::aliases, typename parts::ops, typename parts::directives>());

 public:
  // The type of an item.
  using value_type = op_view;
  // The op_list of its ops, in the order of their ids.
  using ops = typename parts::ops;

  // A view, which is all that other source files need.
  [[nodiscard]] static constexpr registry_view view() {
    return registry_view(detail::stored_tables<typename parts::aliases, ops, typename parts::directives>());
  }
  // The same. It does not go through view(), whose name GCC would then mangle too.
  constexpr operator registry_view() const {
    return registry_view(detail::stored_tables<typename parts::aliases, ops, typename parts::directives>());
  }

  // These are as in registry_view.
  [[nodiscard]] static constexpr size_t size() { return ops::size; }
  constexpr op_view operator[](size_t id) const { return view()[id]; }
  static constexpr lookup find(std::string_view name, int version = detail::newest_version) {
    return view().find(name, version);
  }
  [[nodiscard]] static constexpr bool contains(std::string_view name, int version = detail::newest_version) {
    return view().contains(name, version);
  }
  [[nodiscard]] static constexpr op_range versions(std::string_view name) { return view().versions(name); }
  [[nodiscard]] static constexpr op_range under(std::string_view prefix) { return view().under(prefix); }
  [[nodiscard]] static constexpr auto children(std::string_view prefix) { return view().children(prefix); }
  [[nodiscard]] static constexpr auto aliases() { return view().aliases(); }

  // The id of the op that has the name and version of `Op`; op_view::no_id if there is none.
  template <class Op>
  static constexpr size_t id_of = [] {
    const size_t id = detail::id_in(detail::index_of_list<ops>, detail::staged_list<ops>::ops, detail::staged<Op>);
    return id == detail::no_op ? op_view::no_id : id;
  }();
};

}  // namespace opsig::inline v2
