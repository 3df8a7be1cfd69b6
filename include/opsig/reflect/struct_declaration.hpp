// Declares the members of a struct as attributes, with what the declaration adds to them.
#pragma once

#include <opsig/declare/op_def.hpp>
#include <opsig/reflect/struct_members.hpp>

namespace opsig::detail {

// What `.member` or `.required` says about a member: one option, or with none that it is required.
struct member_note {
  std::string_view member = "";
  field_option option{};

  [[nodiscard]] constexpr bool makes_required() const { return !option.value && option.tag == option_tag{}; }
};

constexpr void note_misuse(clause_list& def, std::string_view advice) {
  def.note_fault(clause_fault::misuse, def.keep(advice));
}

// Whether an option of the attribute that was added last already keeps it from passing `limit`, in that direction.
constexpr bool is_held_within(const clause_list& def, int64_t limit, int64_t direction) {
  const attribute beyond = limit + direction;
  for (option_bytes option = def.options_of(def.items[def.last]); option; option = option.next()) {
    if (!option.is_constraint()) continue;
    const constraint own(option);
    if (own.kind() == constraint_kind::length) continue;
    if (own.kind() != constraint_kind::one_of) {
      if (!own.allows(beyond)) return true;
      continue;
    }
    bool all_within = true;
    for (const int64_t choice : own.value().as<list<int64_t>>())
      if (direction > 0 ? choice > limit : choice < limit) all_within = false;
    if (all_within) return true;
  }
  return false;
}

template <class T>
constexpr void add_range_of([[maybe_unused]] clause_list& def) {
  if constexpr (adapted<T>) {
    add_range_of<typename attr_adapter<T>::stored>(def);
  } else if constexpr (list_member<T>) {
    add_range_of<item_of<T>>(def);
  } else if constexpr (narrow_integer<T>) {
    const bool has_floor = is_held_within(def, least_of<T>, -1);
    const bool has_ceiling = is_held_within(def, most_of<T>, 1);
    if (!has_floor && !has_ceiling) return def.add_option(dsl::between(least_of<T>, most_of<T>));
    if (!has_floor) def.add_option(dsl::at_least(least_of<T>));
    if (!has_ceiling) def.add_option(dsl::at_most(most_of<T>));
  }
}

// So that verification refuses what the member could not hold.
template <class T>
constexpr void add_limits_of(clause_list& def) {
  if constexpr (char_array<T>) def.add_option(dsl::length(0, sizeof(T) - 1));
  if constexpr (fixed_list<T>) def.add_option(dsl::length(int64_t{fixed_length<T>()}));
  add_range_of<T>(def);
  if constexpr (adapted<T>)
    add_options_of_type<T>(def);
  else if constexpr (list_member<T>)
    if constexpr (adapted<item_of<T>>) add_options_of_type<list<item_of<T>>>(def);
}

template <class T>
constexpr void declare_member(op_def& op, std::string_view name, const T& initial, array_view<member_note> notes) {
  using held = typename without_optional<T>::type;
  clause_list& def = def_access::clauses(op);
  bool is_required = false;
  for (const member_note& note : notes)
    if (note.member == name && note.makes_required()) is_required = true;

  if (is_required) {
    op.required_attr(name, attr_kind_of<held>);
  } else if constexpr (is_std_optional<T>) {
    op.optional_attr(name, attr_kind_of<held>);
    if (initial)
      note_misuse(def, text("attribute ") << named(name) << ": a std::optional that starts with a value could never "
                                          << "be unset; start it empty, or make it a plain member");
  } else {
    op.attr(name, attribute_of_member(initial));
  }
  for (const member_note& note : notes)
    if (note.member == name && !note.makes_required()) def.add_option(note.option);
  add_limits_of<held>(def);
}

template <class Struct>
constexpr void check_noted_member(op_def& op, std::string_view name) {
  nearest close(name);
  const bool is_unknown = all_members<Struct>([&](std::string_view member, const auto& /*get*/) {
    close.consider(member);
    return member != name;
  });
  if (!is_unknown) return;
  text advice = text("the struct ") << named(type_name<Struct>()) << " has no adapted member " << named(name);
  if (close) advice << "; " << close;
  note_misuse(def_access::clauses(op), advice);
}

// A helper for `.with`. `Struct` is void after a mistake, and then declares nothing.
template <class Struct, size_t Notes = 0>
class struct_declaration {
 public:
  // Gives a member the options that `.attr` takes: constraints and a doc.
  template <std::convertible_to<field_option>... Options>
  [[nodiscard]] constexpr auto member(std::string_view name, const Options&... options) const {
    return adding(member_note{name, options}...);
  }
  // The same, and the member has no default: every call must give it.
  template <std::convertible_to<field_option>... Options>
  [[nodiscard]] constexpr auto required(std::string_view name, const Options&... options) const {
    return adding(member_note{name}, member_note{name, options}...);
  }

  constexpr void operator()([[maybe_unused]] op_def& op) const {
    if constexpr (!std::is_void_v<Struct>) {
      for (const member_note& note : notes_) check_noted_member<Struct>(op, note.member);
      const Struct defaults{};
      all_members<Struct>([&](std::string_view name, const auto& get) {
        declare_member(op, name, get(defaults), notes_);
        return true;
      });
    }
  }

 private:
  template <class Other, size_t OtherNotes>
  friend class struct_declaration;

  template <class... More>
  [[nodiscard]] constexpr auto adding(const More&... more) const {
    struct_declaration<Struct, Notes + sizeof...(More)> longer;
    for (const member_note& note : notes_) longer.notes_.push_back(note);
    (longer.notes_.push_back(more), ...);
    return longer;
  }

  buffer<member_note, Notes + 1> notes_;
};

}  // namespace opsig::detail
