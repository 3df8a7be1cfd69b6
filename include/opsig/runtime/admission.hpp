// Finds everything that speaks against adding a batch to a table.
#pragma once

#include <opsig/runtime/chain.hpp>
#include <opsig/runtime/mount_watch.hpp>
#include <opsig/runtime/op_store.hpp>

namespace opsig::detail {

// The length of the longest chain of aliases that leads to `alias`, or the limit if that is less.
inline size_t hops_before(const tables& all, const alias_view& alias, size_t hops = 0) {
  size_t longest = hops;
  if (hops == max_alias_hops) return longest;
  all.any_alias(alias_search::reaching, alias.from, [&](const alias_view& earlier) {
    if (!earlier.is_mount) longest = (std::max)(longest, hops_before(all, earlier, hops + 1));
    return longest == max_alias_hops;
  });
  return longest;
}

// It looks only at what the batch touches, so its work does not grow with the table.
class admission {
 public:
  // `others` may include the table itself. `staged` starts empty.
  admission(const op_store& table OPSIG_DETAIL_VIEWED, registry_view others, op_store& staged OPSIG_DETAIL_VIEWED)
      : table_(table),
        staged_(staged),
        others_(others),
        links_(others, includes(others, table) ? registry_view() : table.view(), staged.view()),
        all_(view_access::of(links_)) {}

  // Stages the batch, which is fit to be absorbed if there are no errors.
  std::vector<diagnostic> check(const op_batch& batch) && {
    errors_ = batch_access::mistakes(batch);
    for (const auto& op : batch_access::ops(batch)) admit(op);
    for (const auto& alias : batch_access::aliases(batch)) admit(alias);
    for (const alias_view& alias : staged_.view().aliases()) check_target(alias);
    if (errors_.empty() && disturbs_a_mount()) blame_first_ambiguous_mount();
    return std::move(errors_);
  }

 private:
  static bool includes(const registry_view& ops, const op_store& table) {
    const tables& source = view_access::of(ops);
    return source.has_more && source.more->includes(table);
  }

  void admit(const std::shared_ptr<const compiled_op>& op) {
    if (const text reason = obstacle(op->view()); !reason.empty())
      errors_.push_back(diagnostic(errc::collision, reason).in_op(op->view().name()).at(op->where()));
    if (staged_.find(op->view()) == nullptr) staged_.stage(op);
  }

  static text repeated(const signature& op, std::string_view holder, location first) {
    text out = text("version ") << op.since() << " is already in " << holder;
    if (first) out << ", from " << first;
    return out << "; rename one, or give it another version";
  }

  [[nodiscard]] text obstacle(const signature& op) const {
    if (const compiled_op* first = table_.find(op)) return repeated(op, "the table", first->where());
    if (const compiled_op* first = staged_.find(op)) return repeated(op, "this batch", first->where());
    for (const op_view other : others_.versions(op.name()))
      if (other == op) return repeated(op, "the registry", {});
    const registry_view constant(constant_part(view_access::of(others_)));
    if (const lookup first = constant.find(op.name(), op.since()); first && first->name() == op.name())
      return text("no lookup would find version ")
             << op.since() << ", as the constant registry is searched first and has version " << first->since()
             << "; rename it, or declare it there";
    text taken;
    all_.any_alias(alias_search::covering, op.name(), [&](const alias_view& alias) {
      if (!alias.is_mount) taken << "its name is taken by " << describe(alias).view() << "; rename it";
      return !alias.is_mount;
    });
    return taken;
  }

  // Stages it if it is new, and sound beside the ones before it.
  void admit(const std::shared_ptr<const owned_alias>& owned) {
    const alias_view alias = owned->view();
    if (segments_if_well_formed(alias) == 0) {
      errors_.emplace_back(errc::bad_declaration, malformed_alias(alias));
      return;
    }
    if (holds(table_, alias) || holds(staged_, alias)) return;
    if (const text conflict = alias_conflict(all_, alias, hops_before(all_, alias)); !conflict.empty())
      errors_.emplace_back(errc::collision, conflict);
    else
      staged_.stage(owned);
  }

  static bool holds(const op_store& store, const alias_view& alias) {
    return continued_by({}, store).any_alias(alias_search::covering, alias.from, [&](const alias_view& other) {
      return other.from == alias.from && other.to == alias.to && other.is_mount == alias.is_mount;
    });
  }

  void check_target(const alias_view& alias) {
    if (const text mistake = alias_target_mistake(all_, alias); !mistake.empty())
      errors_.emplace_back(dangles(all_, alias) ? errc::unknown_op : errc::collision, mistake);
  }

  [[nodiscard]] bool disturbs_a_mount() const {
    if (!has_mounts(all_)) return false;
    const mount_watch watch(all_);
    const registry_view added = staged_.view();
    for (const op_view op : added)
      if (watch.is_disturbed_by(op)) return true;
    for (const alias_view& alias : added.aliases())
      if (watch.is_disturbed_by(alias)) return true;
    return false;
  }

  void blame_first_ambiguous_mount() {
    all_.any_alias(alias_search::inside, "", [&](const alias_view& alias) {
      const text mistake = alias.is_mount ? ambiguity_under(all_, alias, alias.to) : text();
      if (!mistake.empty()) errors_.emplace_back(errc::collision, mistake);
      return !mistake.empty();
    });
  }

  const op_store& table_;
  op_store& staged_;
  registry_view others_;
  chain links_;
  tables all_;  // of the others, the table and what is staged so far
  std::vector<diagnostic> errors_;
};

}  // namespace opsig::detail
