// Values of any type, attached to ops from outside and read from a constant table by id.
#pragma once

#include <opsig/registry/property_view.hpp>
#include <opsig/registry/registry.hpp>

namespace opsig::inline v2 {

// One op's value. It names the op by its name and version, so it serves every registry that has the op.
template <class T>
struct property {
  // The type of the value.
  using value_type = T;

  // These give a value to no op, to an op by its name and version, or to the op of a signature.
  constexpr property() = default;
  constexpr property(std::string_view op_name OPSIG_DETAIL_VIEWED, int version, const T& attached)
      : name(op_name), since(version), value(attached) {}
  constexpr property(const signature& op, const T& attached) : property(op.name(), op.since(), attached) {}
  // From a property whose value converts to a T.
  template <class Other>
    requires std::is_convertible_v<const Other&, T>
  constexpr property(const property<Other>& other) : property(other.name, other.since, other.value) {}

  // These name the op.
  std::string_view name = "";
  int since = 0;
  // What the op is given.
  T value{};
};

// The property that gives `Op` this value.
template <op_type Op, class T>
constexpr property<std::decay_t<const T&>> attach(const T& value) {
  const detail::clause_list& def = detail::def_access::clauses(Op::def);
  return {def.view(def.name), def.since, value};
}

namespace detail {

// Each chunk of a list is looked up in a constant of its own, to stay within the compilers' budgets of steps.
inline constexpr size_t property_chunk = 256;

struct chunk_ids {
  uint16_t at[property_chunk];
};

template <class T>
constexpr chunk_ids find_ids(const tables& source, const property<T>* list, size_t first, size_t size) {
  chunk_ids ids{};
  for (size_t i = first; i != size && i != first + property_chunk; ++i)
    ids.at[i - first] = static_cast<uint16_t>(source.id_of(list[i].name, list[i].since));
  return ids;
}

template <const auto& Registry, const auto& List, size_t Chunk>
inline constexpr chunk_ids ids_of_chunk =
    find_ids(view_access::of(Registry.view()), std::data(List), Chunk* property_chunk, std::size(List));

template <class T, size_t N>
struct property_cells {
  property_cell<T> at[N + 1];
};

template <class T, size_t N>
struct property_draft {
  property_cells<T, N> cells{};
  size_t filled = 0;
  const property<T>* culprit = nullptr;
  enum : uint8_t { sound, stray, repeated } fault = sound;

  constexpr void add(const property<T>* list, size_t size, array_view<const chunk_ids*> ids) {
    for (size_t i = 0; i != size; ++i) {
      const size_t id = ids[i / property_chunk]->at[i % property_chunk];
      if (id != no_op && !cells.at[id].present) {
        cells.at[id] = {list[i].value, true};
        ++filled;
      } else if (fault == sound) {
        fault = id == no_op ? stray : repeated;
        culprit = list + i;
      }
    }
  }
  template <const auto& Registry, const auto& List, size_t... Chunk>
  constexpr void add(std::index_sequence<Chunk...> /*chunks*/) {
    add(std::data(List), std::size(List), {&ids_of_chunk<Registry, List, Chunk>...});
  }

  [[nodiscard]] constexpr sentence mistake() const {
    if (fault == sound) return {};
    const text start = to_text(culprit->name, ": a property of type ", named(type_name<T>()),
                               " is attached to version ", culprit->since);
    return sentence(start.view(), fault == stray
                                      ? ", which is not in this registry; list the op, or remove the property"
                                      : " twice; remove one");
  }
};

template <const auto& List>
using property_type = typename std::remove_cvref_t<decltype(*std::data(List))>::value_type;

}  // namespace detail

// A constant table of one value for each op. `Registry` and the lists are constexpr variables; each list is an array of
// property<T>, all of one T.
template <const auto& Registry, const auto& List, const auto&... More>
class property_table {
 public:
  // The type of the values.
  using value_type = detail::property_type<List>;

 private:
  static_assert((std::is_same_v<value_type, detail::property_type<More>> && ...),
                "opsig: the lists of a property table must hold values of one type");
  static constexpr size_t size = Registry.size();
  template <const auto& Entries>
  using chunks = std::make_index_sequence<std::size(Entries) / detail::property_chunk + 1>;

  static constexpr auto draft = [] {
    detail::property_draft<value_type, size> out;
    out.template add<Registry, List>(chunks<List>());
    (out.template add<Registry, More>(chunks<More>()), ...);
    return out;
  }();
  static_assert(detail::check<draft.mistake()>());
  OPSIG_DETAIL_HIDDEN static constexpr auto cells = draft.cells;

  static constexpr detail::sentence unmet(std::string_view prefix) {
    if (draft.filled == size && !Registry.under(prefix).empty()) return {};
    return detail::unmet_demand(Registry, prefix,
                                to_text("property of type ", detail::named(detail::type_name<value_type>())),
                                "add one with opsig::attach", [](const op_view& op) { return !contains(op.id()); });
  }
  static constexpr detail::values_by_id<value_type> values() { return {cells.at, size}; }

 public:
  // These give a view, which is all that other source files need.
  [[nodiscard]] static constexpr property_view<value_type> view() { return {cells.at, Registry}; }
  constexpr operator property_view<value_type>() const { return view(); }

  // These are as in property_view.
  [[nodiscard]] OPSIG_DETAIL_INLINE static constexpr bool contains(detail::op_id op) {
    return values().contains(op.in(Registry));
  }
  [[nodiscard]] OPSIG_DETAIL_INLINE static constexpr const value_type* find(detail::op_id op) {
    return values().find(op.in(Registry));
  }
  OPSIG_DETAIL_INLINE constexpr const value_type& operator[](detail::op_id op) const {
    return values()[op.in(Registry)];
  }

  // For a static_assert: unless every op under `Prefix` has a value, compilation stops and lists those that lack one.
  template <fixed_string Prefix>
  static constexpr bool require() {
    return detail::check<unmet(Prefix.view())>();
  }
};

}  // namespace opsig::inline v2
