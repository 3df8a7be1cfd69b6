// Everything that a declaration said about an op, as a view of its record.
#pragma once

#include <opsig/base/type_id.hpp>
#include <opsig/signature/fields.hpp>
#include <opsig/signature/rule.hpp>
#include <opsig/signature/user_trait.hpp>

namespace opsig::inline v2 {

namespace detail {
struct signature_access;

// A body is kept as a note, so that it crosses the C interface of any release.
inline constexpr std::string_view body_key = "opsig.body";
}  // namespace detail

// Free text that a declaration attached under a key, for tools.
struct note {
  // These are the arguments of `.note`.
  std::string_view key{};
  std::string_view value{};
};

// All that an op declares. It is a small value that refers to constant data, or to a run-time table.
class signature {
 public:
  // An op with no name and no fields.
  constexpr signature() : record_{detail::empty_record}, rules_(&detail::no_rule) {}
  // The library's own.
  constexpr signature(detail::record_view record, const detail::rule* rules) : record_(record), rules_(rules) {}

  // The canonical name.
  [[nodiscard]] constexpr std::string_view name() const { return record_.name(); }
  // The version at which this definition starts to hold.
  [[nodiscard]] constexpr int since() const { return record_.since(); }
  // The text that `.doc` gave, or "".
  [[nodiscard]] constexpr std::string_view doc() const { return extra(detail::extra_kind::doc); }
  // These give the versions at which the op is deprecated and removed, or 0.
  [[nodiscard]] constexpr int deprecated_in() const { return version_of(detail::extra_kind::deprecated); }
  [[nodiscard]] constexpr int removed_in() const {
    return record_.has(detail::removed_flag) ? version_of(detail::extra_kind::removed) : 0;
  }
  // What to use instead, if a deprecation or removal said.
  [[nodiscard]] constexpr std::string_view advice() const {
    const std::string_view removal = extra(detail::extra_kind::removed);
    const std::string_view chosen = removal.size() > 2 ? removal : extra(detail::extra_kind::deprecated);
    return chosen.substr(chosen.empty() ? 0 : 2);
  }

  // The built-in traits, as one set.
  [[nodiscard]] constexpr trait traits() const {
    const size_t flags = detail::load8(record_.at + detail::header::flags);
    return static_cast<trait>((flags & detail::trait_mask) | (record_.features() & detail::terminator_feature));
  }
  // Whether it has all of these.
  [[nodiscard]] constexpr bool has(trait wanted) const { return (traits() | wanted) == traits(); }
  [[nodiscard]] constexpr bool has(const user_trait& wanted) const {
    for (const std::string_view own : user_traits())
      if (own == wanted.name()) return true;
    return false;
  }
  // The names of its user_traits.
  [[nodiscard]] constexpr detail::buffer<std::string_view, 4> user_traits() const {
    detail::buffer<std::string_view, 4> all;
    const detail::field_table table = record_.fields(detail::extras);
    for (size_t i = 0; i < table.size; ++i)
      if (table[i].extra() == detail::extra_kind::user_trait) all.push_back(table[i].name());
    return all;
  }

  // These read the op's value in an enum; it may have one for each. To ask for one that it lacks stops the program.
  template <class Enum>
  [[nodiscard]] constexpr bool has_opcode() const {
    return !opcode_bytes(detail::type_id<Enum>).empty();
  }
  template <class Enum>
  [[nodiscard]] constexpr Enum opcode() const {
    const std::string_view value = opcode_bytes(detail::type_id<Enum>);
    if (value.empty()) detail::misuse("this op has no opcode of that enum; test has_opcode() first");
    return static_cast<Enum>(static_cast<int64_t>(detail::load64(value.data())));
  }

  // Whether a function given to `.infer`, or attached by a registry, refines the results.
  [[nodiscard]] constexpr bool has_rule() const {
    for (size_t i = 0; i < detail::load8(record_.at + detail::header::rule_count); ++i)
      if (rules_[i].gives_results()) return true;
    return false;
  }

  // These give the fields of each kind, in definition order.
  [[nodiscard]] constexpr fields<type_var_field> type_vars() const {
    return fields<type_var_field>(record_.fields(field_kind::type_var));
  }
  [[nodiscard]] constexpr fields<input_field> inputs() const {
    return fields<input_field>(record_.fields(field_kind::input));
  }
  [[nodiscard]] constexpr fields<attr_field> attrs() const {
    return fields<attr_field>(record_.fields(field_kind::attribute));
  }
  [[nodiscard]] constexpr fields<output_field> outputs() const {
    return fields<output_field>(record_.fields(field_kind::output));
  }
  [[nodiscard]] constexpr fields<region_field> regions() const {
    return fields<region_field>(record_.fields(field_kind::region));
  }
  [[nodiscard]] constexpr fields<successor_field> successors() const {
    return fields<successor_field>(record_.fields(field_kind::successor));
  }

  // The conditions that `.where` and `.combinations` gave.
  [[nodiscard]] constexpr detail::buffer<pattern, 4> conditions() const {
    detail::buffer<pattern, 4> all;
    const detail::field_table table = record_.fields(detail::extras);
    for (size_t i = 0; i < table.size; ++i)
      if (table[i].extra() == detail::extra_kind::condition) all.push_back({record_, table[i].pattern()});
    return all;
  }
  // What `.note` attached.
  [[nodiscard]] constexpr detail::buffer<note, 4> notes() const {
    detail::buffer<note, 4> all;
    const detail::field_table table = record_.fields(detail::extras);
    for (size_t i = 0; i < table.size; ++i)
      if (table[i].extra() == detail::extra_kind::note) all.push_back({table[i].name(), table.payload(i)});
    return all;
  }

  // The text that `.body` gave, or "".
  [[nodiscard]] constexpr std::string_view body() const {
    for (const note& next : notes())
      if (next.key == detail::body_key) return next.value;
    return "";
  }

  // An op's identity is its name and version.
  friend constexpr bool operator==(const signature& a, const signature& b) {
    return a.since() == b.since() && a.name() == b.name();
  }

  // name@version<type variables>(inputs; attributes) {regions} [successors] -> (outputs) where conditions
  constexpr void print(text& out) const { detail::once<&signature::print_declaration>(*this, out); }

 private:
  friend struct detail::signature_access;

  constexpr void print_declaration(text& out) const {
    out << name();
    if (since() != 1) out << '@' << since();
    if (!type_vars().empty()) {
      detail::print_each(out << '<', type_vars());
      out << '>';
    }
    detail::print_each(out << '(', inputs());
    detail::print_each(out << (attrs().empty() ? "" : "; "), attrs());
    out << ')';
    if (!regions().empty()) {
      detail::print_each(out << " {", regions());
      out << '}';
    }
    if (!successors().empty()) {
      detail::print_each(out << " [", successors());
      out << ']';
    }
    detail::print_each(out << " -> (", outputs());
    out << ')';
    if (record_.has(detail::conditions_flag)) detail::print_each(out << " where ", conditions());
  }

  [[nodiscard]] constexpr std::string_view extra(detail::extra_kind kind) const {
    const detail::field_table table = record_.fields(detail::extras);
    for (size_t i = 0; i < table.size; ++i)
      if (table[i].extra() == kind) return table.payload(i);
    return "";
  }
  // The name of an opcode's clause is the id of its enum, and the payload its value.
  [[nodiscard]] constexpr std::string_view opcode_bytes(std::uint64_t enum_id) const {
    const detail::field_table table = record_.fields(detail::extras);
    for (size_t i = 0; i < table.size; ++i)
      if (table[i].extra() == detail::extra_kind::opcode && detail::load64(table[i].name().data()) == enum_id)
        return table.payload(i);
    return "";
  }
  [[nodiscard]] constexpr int version_of(detail::extra_kind kind) const {
    const std::string_view payload = extra(kind);
    return payload.empty() ? 0 : static_cast<int>(detail::load16(payload.data()));
  }

  detail::record_view record_;
  const detail::rule* rules_;
};

namespace detail {

struct signature_access {
  static constexpr record_view record(const signature& op) { return op.record_; }
  static constexpr array_view<rule> rules(const signature& op) {
    return {op.rules_, load8(op.record_.at + header::rule_count)};
  }
};

// "no attribute 'x'; did you mean 'y'?", or the names that there are.
OPSIG_DETAIL_COLD constexpr text missing_field(record_view record, field_kind kind, std::string_view name) {
  const field_table table = record.fields(kind);
  nearest close(name);
  for (size_t i = 0; i < table.size; ++i) close.consider(table[i].name());
  text out;
  out << "there is no " << kind_name(kind) << ' ' << named(name.substr(0, limits::name)) << "; ";
  if (close) return out << close;
  out << (table.size == 0 ? "the op has none" : "the op has ");
  for (size_t i = 0; i < table.size; ++i) out << (i == 0 ? "" : ", ") << named(table[i].name());
  return out;
}

}  // namespace detail
}  // namespace opsig::inline v2
