// Finds everything that speaks against adding a batch to a table.
#pragma once

#include <opsig/registry/aliases.hpp>
#include <opsig/runtime/op_store.hpp>
#include <set>
#include <tuple>

namespace opsig::detail {

class admission {
 public:
  // `others` may include the table itself.
  admission(const op_store& table, registry_view others) : table_(table), others_(others) {}

  // Puts the batch into `staged`, which is fit to be absorbed if there are no errors.
  std::vector<diagnostic> check(const op_batch& batch, op_store& staged) && {
    errors_ = batch_access::mistakes(batch);
    const chain before(others_, table_.view());
    aliases_ = before.view().aliases();
    for (const auto& op : batch_access::ops(batch)) {
      check_op(*op, staged);
      if (staged.find(op->view()) == nullptr) staged.stage(op);
    }
    admit_aliases(new_aliases(batch), staged);

    const chain after(others_, table_.view(), staged.view());
    for (const alias_view& alias : staged.view().aliases()) check_target(after, alias);
    // A new op can take a spelling that an earlier mount gives to another.
    for (const alias_view& alias : before.view().aliases())
      if (alias.is_mount && errors_.empty()) check_target(after, alias);
    return std::move(errors_);
  }

 private:
  void check_op(const compiled_op& op, const op_store& staged) {
    if (const text reason = obstacle(op.view(), staged); !reason.empty())
      errors_.push_back(diagnostic(errc::collision, reason).in_op(op.view().name()).at(op.where()));
  }

  static text repeated(const signature& op, std::string_view holder, location first) {
    text out = text("version ") << op.since() << " is already in " << holder;
    if (first) out << ", from " << first;
    return out << "; rename one, or give it another version";
  }

  [[nodiscard]] text obstacle(const signature& op, const op_store& staged) const {
    if (const compiled_op* first = table_.find(op)) return repeated(op, "the table", first->where());
    if (const compiled_op* first = staged.find(op)) return repeated(op, "this batch", first->where());
    for (const op_view other : others_.versions(op.name()))
      if (other == op) return repeated(op, "the registry", {});
    const registry_view constant(constant_part(view_access::of(others_)));
    if (const lookup first = constant.find(op.name(), op.since()); first && first->name() == op.name())
      return text("no lookup would find version ")
             << op.since() << ", as the constant registry is searched first and has version " << first->since()
             << "; rename it, or declare it there";
    for (const alias_view& alias : aliases_)
      if (!alias.is_mount && is_at_or_under(op.name(), alias.from))
        return text("its name is taken by ") << describe(alias).view() << "; rename it";
    return {};
  }

  using alias_ref = std::shared_ptr<const owned_alias>;

  // Those that the table lacks, each once.
  [[nodiscard]] std::vector<alias_ref> new_aliases(const op_batch& batch) const {
    std::set<std::tuple<std::string_view, std::string_view, bool>> known;
    for (const alias_view& alias : table_.view().aliases()) known.emplace(alias.from, alias.to, alias.is_mount);
    std::vector<alias_ref> fresh;
    for (const alias_ref& alias : batch_access::aliases(batch))
      if (known.emplace(alias->from, alias->to, alias->is_mount).second) fresh.push_back(alias);
    return fresh;
  }

  // Stages those that are sound beside the ones before them. One check is quadratic, so it finds the faulty by halving.
  void admit_aliases(array_view<alias_ref> fresh, op_store& staged) {
    if (fresh.empty()) return;
    // In front, so that a cycle is blamed on them.
    alias_view* place = aliases_.open(0, fresh.size());
    for (const alias_ref& alias : fresh) *place++ = alias->view();
    const text mistake = alias_form_mistake(aliases_);
    if (mistake.empty()) {
      for (const alias_ref& alias : fresh) staged.stage(alias);
      return;
    }
    aliases_.erase(0, fresh.size());
    if (fresh.size() == 1)
      return void(
          errors_.emplace_back(is_well_formed(fresh[0]->view()) ? errc::collision : errc::bad_declaration, mistake));
    const size_t half = fresh.size() / 2;
    admit_aliases({fresh.data(), half}, staged);
    admit_aliases({fresh.data() + half, fresh.size() - half}, staged);
  }

  void check_target(registry_view all, const alias_view& alias) {
    const tables& source = view_access::of(all);
    if (const text mistake = alias_target_mistake(source, alias); !mistake.empty())
      return void(errors_.emplace_back(dangles(source, alias) ? errc::unknown_op : errc::collision, mistake));
    if (alias.is_mount) return;
    // Here the ops that the alias stands for can come before those that it hides.
    for (const op_view op : all.under(alias.from))
      if (is_under(op.name(), alias.from))
        return void(errors_.emplace_back(
            errc::collision, describe(alias) << " hides the op " << named(op.name()) << "; rename the alias"));
  }

  const op_store& table_;
  registry_view others_;
  buffer<alias_view, 8> aliases_;
  std::vector<diagnostic> errors_;
};

}  // namespace opsig::detail
