// Constant tables between the ops of a registry and the user's opcodes.
#pragma once

#include <opsig/base/result.hpp>
#include <opsig/registry/op_id.hpp>
#include <opsig/registry/opcode_index.hpp>
#include <opsig/registry/registry.hpp>

namespace opsig::inline v2 {
namespace detail {

// "add" where OPSIG_ENUM names the value, and otherwise its number.
template <class Enum>
constexpr text opcode_text(Enum opcode) {
  if constexpr (named_enum<Enum>)
    for (size_t i = 0; i != decltype(enumerators<Enum>)::size; ++i)
      if (packed_names<Enum>.values[i] == opcode) return text() << named(enumerator_name<Enum>(i));
  return to_text(static_cast<std::underlying_type_t<Enum>>(opcode) + 0);
}

template <class Enum>
constexpr sentence opcode_clash(const op_view& first, const op_view& second) {
  return sentence("the ops ", named(first.name()), " and ", named(second.name()), " both have the opcode ",
                  opcode_text(first.opcode<Enum>()).view(), " of ", named(type_name<Enum>()),
                  "; only versions of one op may share it");
}

// The names of the enumerators that have no op. True if there are none.
class [[nodiscard]] missing_opcodes : public indexed<missing_opcodes> {
 public:
  using value_type = std::string_view;

  constexpr explicit missing_opcodes(std::string_view enum_name OPSIG_DETAIL_VIEWED) : enum_name_(enum_name) {}
  constexpr void add(std::string_view name) { names_.push_back(name); }

  constexpr explicit operator bool() const { return names_.empty(); }
  [[nodiscard]] constexpr size_t size() const { return names_.size(); }
  constexpr std::string_view operator[](size_t index) const { return index < size() ? names_[index] : ""; }

  [[nodiscard]] constexpr diagnostic error() const {
    if (names_.empty()) return {};
    constexpr size_t room_for_names = 600;
    text list;
    size_t shown = 0;
    for (; shown != size() && list.size() <= room_for_names; ++shown) list << (shown == 0 ? "" : ", ") << names_[shown];
    if (shown != size()) list << " and " << size() - shown << " more";
    return diagnostic(errc::unknown_op, to_text(counted{size(), "enumerator"}, " of ", named(enum_name_),
                                                size() == 1 ? " has" : " have", " no op: ", list.view(),
                                                "; give an op that .opcode, or pass it to complete() to exempt it"));
  }

 private:
  std::string_view enum_name_;
  buffer<std::string_view, 8> names_;
};

}  // namespace detail

// Maps the values of a user's enum to ops, and back. `Registry` is a constexpr variable. Its ops get their opcodes from
// `.opcode(Enum::value)`.
template <const auto& Registry, class Enum>
  requires std::is_enum_v<Enum>
class opcode_table {
  using builder = detail::opcode_builder<Registry, Enum>;

  static consteval detail::sentence mistake() {
    if (builder::draft.clash[0] == builder::draft.clash[1]) return {};
    return detail::opcode_clash<Enum>(Registry[builder::draft.clash[0]], Registry[builder::draft.clash[1]]);
  }
  static_assert(detail::check<mistake()>());
  OPSIG_DETAIL_HIDDEN static constexpr auto index = builder::draft.index;

 public:
  // The newest op that has the opcode, unless it was removed. Failing that it is op_view(), whose name is empty.
  OPSIG_DETAIL_INLINE constexpr op_view operator[](Enum opcode) const { return live_op(index.newest(opcode)); }
  // Whether `[]` finds an op for the opcode.
  [[nodiscard]] OPSIG_DETAIL_INLINE static constexpr bool contains(Enum opcode) {
    return live_op(index.newest(opcode)).id() != op_view::no_id;
  }

  // Of the versions that have the opcode, the highest that is not above `version`; or why there is none.
  static constexpr result<op_view> find(Enum opcode, int version = detail::newest_version) {
    const detail::tables ops = detail::view_access::of(Registry.view());
    size_t id = index.newest(opcode);
    while (id != detail::no_op && !(index.has(id, opcode) && ops.record(id).since() <= version))
      id = ops.older_than(id);
    if (id == detail::no_op || !detail::is_live(ops.op(id), version)) return explain_miss(opcode, id);
    return ops.op(id);
  }

  // The opcode of an op, or else the fallback or an error. An op of another registry is looked up by its name and
  // version.
  static constexpr result<Enum> opcode_of(const op_view& op) {
    const size_t id = id_of(op);
    if (!index.has(id)) return lacks_opcode(op, id);
    return index.opcodes[id];
  }
  [[nodiscard]] OPSIG_DETAIL_INLINE static constexpr Enum opcode_of(const op_view& op, Enum fallback) {
    const size_t id = id_of(op);
    return index.has(id) ? index.opcodes[id] : fallback;
  }

  // Lists the enumerators that no version of any op has, other than those given. For OPSIG_CHECK, or at run time.
  template <std::same_as<Enum>... Exempt>
  static constexpr detail::missing_opcodes complete([[maybe_unused]] Exempt... exempt) {
    detail::missing_opcodes missing(detail::type_name<Enum>());
    if constexpr (detail::named_enum<Enum>) {
      for (size_t i = 0; i != decltype(detail::enumerators<Enum>)::size; ++i) {
        const Enum opcode = detail::packed_names<Enum>.values[i];
        if (index.newest(opcode) != detail::no_op || ((opcode == exempt) || ...)) continue;
        missing.add(detail::enumerator_name<Enum>(i));
      }
    } else {
      static_assert(detail::check<detail::sentence("complete() needs the enumerators of ",
                                                   detail::named(detail::type_name<Enum>()),
                                                   "; name them with OPSIG_ENUM, in the enum's namespace")>());
    }
    return missing;
  }

 private:
  OPSIG_DETAIL_INLINE static constexpr op_view live_op(size_t id) {
    if (id == detail::no_op) return {};
    const op_view op = detail::view_access::of(Registry.view()).op(id);
    return detail::signature_access::record(op).has(detail::removed_flag) ? op_view() : op;
  }
  OPSIG_DETAIL_INLINE static constexpr size_t id_of(const op_view& op) {
    if (op.id() != op_view::no_id) return detail::op_id(op).in(Registry);
    return detail::view_access::of(Registry.view()).id_of(op.name(), op.since());
  }

  // `removed` is the op that would have been found, or no_op.
  OPSIG_DETAIL_COLD static constexpr diagnostic explain_miss(Enum opcode, size_t removed) {
    const text which =
        to_text("the opcode ", detail::opcode_text(opcode).view(), " of ", detail::named(detail::type_name<Enum>()));
    const size_t newest = index.newest(opcode);
    if (newest == detail::no_op) return diagnostic(errc::unknown_op, text("no op has ") << which.view());
    diagnostic error(errc::unknown_version);
    error.in_op(Registry[newest].name());
    if (removed == detail::no_op) return error.noting(text("only later versions have ") << which.view());
    const op_view op = Registry[removed];
    return error.noting(
        to_text("it was removed in version ", op.removed_in(), op.advice().empty() ? "" : "; ", op.advice()));
  }
  OPSIG_DETAIL_COLD static constexpr diagnostic lacks_opcode(const op_view& op, size_t id) {
    diagnostic error(errc::unknown_op);
    error.in_op(op.name());
    if (id >= Registry.size()) return error.noting("it is not in the registry of this opcode table");
    return error.noting(text("it has no opcode of ") << detail::named(detail::type_name<Enum>()));
  }
};

}  // namespace opsig::inline v2
