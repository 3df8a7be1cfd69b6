// What the names in one side of a rewrite mean: its inputs and attributes, its statements, and the ops.
#pragma once

#include <opsig/base/nearest.hpp>
#include <opsig/base/scanner.hpp>
#include <opsig/rewrite/rewrite_def.hpp>
#include <opsig/rewrite/rule_draft.hpp>

namespace opsig::detail::rewriting {

enum class side : bool { left, right };

inline constexpr uint32_t no_field = UINT32_MAX;

// The position among the clauses of that kind.
constexpr uint32_t field_index(const clause_list& all, field_kind kind, std::string_view name) {
  uint32_t index = 0;
  for (size_t i = 0; i != all.count; ++i) {
    if (all.items[i].kind != kind) continue;
    if (all.view(all.items[i].name) == name) return index;
    ++index;
  }
  return no_field;
}

class side_scope {
 public:
  struct local {
    std::string_view name;
    term_id statement = no_term;
    uint32_t position = 0;
    bool is_used = false;
  };

  constexpr side_scope(const rewrite_def& def OPSIG_DETAIL_VIEWED, const registry_view& ops OPSIG_DETAIL_VIEWED)
      : clauses_(def_access::clauses(def)), sides_(rewrite_access::sides(def)), ops_(ops) {}

  [[nodiscard]] constexpr uint32_t field(field_kind kind, std::string_view name) const {
    return field_index(clauses_, kind, name);
  }
  [[nodiscard]] constexpr bool may_be_unset(std::string_view attr) const {
    const size_t at = clauses_.find(field_kind::attribute, attr);
    return at != clauses_.count && clauses_.items[at].arity() == arity::optional && clauses_.items[at].body.size == 0;
  }
  [[nodiscard]] constexpr uint32_t computed(std::string_view name) const {
    for (uint32_t i = 0; i != sides_.computed_count; ++i)
      if (clauses_.view(sides_.computed_names[i]) == name) return i;
    return no_field;
  }
  // Null if no statement has given that name.
  constexpr local* find_local(std::string_view name) OPSIG_DETAIL_VIEWED {
    for (local& next : locals)
      if (next.name == name) return &next;
    return nullptr;
  }
  // "did you mean 'x'?", or how to declare it.
  [[nodiscard]] OPSIG_DETAIL_COLD constexpr text advice_on(field_kind kind, std::string_view name) const {
    nearest close(name);
    for (size_t i = 0; i != clauses_.count; ++i)
      if (clauses_.items[i].kind == kind) close.consider(clauses_.view(clauses_.items[i].name));
    for (const local& next : locals) close.consider(next.name);
    if (close) return to_text(close);
    return text(kind == field_kind::input ? "declare it with .input" : "declare it with .required_attr or .compute");
  }

  constexpr void add_use(std::string_view path, const version_range& versions) { uses_.push_back({path, versions}); }
  // Each path, followed by a dot and a space.
  [[nodiscard]] constexpr text listed_uses() const {
    text all;
    for (size_t i = uses_.size(); i != 0; --i) all << uses_[i - 1].path << ". ";
    return all;
  }
  // By its full name or under a `use`, the latest first.
  [[nodiscard]] constexpr uint32_t family(std::string_view name) const {
    uint32_t found = name.find('.') == std::string_view::npos && !uses_.empty() ? no_family : family_of(ops_, name);
    for (size_t i = uses_.size(); found == no_family && i != 0; --i)
      found = family_of(ops_, to_text(uses_[i - 1].path, '.', name));
    return found == no_family ? family_of(ops_, name) : found;
  }
  [[nodiscard]] OPSIG_DETAIL_COLD constexpr diagnostic unknown_op(std::string_view name) const {
    const bool is_short = !uses_.empty() && name.find('.') == std::string_view::npos;
    const text full = is_short ? to_text(uses_[uses_.size() - 1].path, '.', name) : text(name);
    return ops_.find(full).error();
  }
  // For a call that names none.
  [[nodiscard]] constexpr version_range versions_of(uint32_t family) const {
    for (size_t i = uses_.size(); i != 0; --i)
      if (lies_under(ops_[family].name(), uses_[i - 1].path)) return uses_[i - 1].versions;
    return {};
  }

  buffer<local, 8> locals;

 private:
  struct used_namespace {
    std::string_view path;
    version_range versions;
  };

  const clause_list& clauses_;
  const rewrite_clauses& sides_;
  const registry_view& ops_;
  buffer<used_namespace, 2> uses_;
};

}  // namespace opsig::detail::rewriting
