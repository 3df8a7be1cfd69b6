// Ops and aliases that go into a table together or not at all.
#pragma once

#include <functional>
#include <memory>
#include <opsig/declare/op_compiler.hpp>
#include <opsig/registry/tables.hpp>
#include <string>
#include <vector>

namespace opsig::inline v2 {

// Rules with state, which run after the definition's own. Any number of threads may call them at once.
struct closures {
  // These are like the clauses of the same names. Either may be empty.
  std::function<void(rule_context&)> verify{};
  std::function<void(rule_context&)> infer{};
};

namespace detail {

struct batch_access;

// An op whose calls another engine checks, such as a plugin's.
struct foreign_engine {
  std::function<void(rule_context&)> run{};  // gets the call unchecked; what it captures lives as long as the op
  std::vector<origin> origins{};             // one for each output
};

struct compiled_op {
  std::vector<char> record;
  std::vector<rule> rules;
  closures own;
  std::function<void(rule_context&)> engine;
  std::string file;
  uint32_t line = 0;

  [[nodiscard]] op_view view() const OPSIG_DETAIL_VIEWED {
    return signature({record.data()}, rules.empty() ? &no_rule : rules.data());
  }
  [[nodiscard]] location where() const OPSIG_DETAIL_VIEWED { return {file, line, 0}; }
};

struct owned_alias {
  std::string from;
  std::string to;
  bool is_mount = false;

  [[nodiscard]] alias_view view() const OPSIG_DETAIL_VIEWED { return {from, to, is_mount}; }
};

inline void call_closure(rule_context& context) {
  (*static_cast<const std::function<void(rule_context&)>*>(rule_access::closure(context)))(context);
}

inline void add_closure(clause_list& clauses, rule_kind kind, const std::function<void(rule_context&)>& closure) {
  if (!closure) return;
  clauses.add_rule({kind, 0, &call_closure, nullptr, &closure});
}

// The op compiler takes every output of an op with a rule to be inferred.
inline void restore_origins(compiled_op& op, const std::vector<origin>& origins) {
  const field_table outputs = record_view{op.record.data()}.fields(field_kind::output);
  for (size_t i = 0; i < outputs.size && i < origins.size(); ++i) {
    char& flags = op.record[static_cast<size_t>(outputs[i].at - op.record.data())];
    flags = static_cast<char>((flags & ((1 << origin_shift) - 1)) | int(origins[i]) << origin_shift);
  }
}

}  // namespace detail

// Ops and aliases that a table takes all together or not at all. It copies all that it receives. Mistakes wait in it
// until a table reports them.
class op_batch {
 public:
  // Adds an op.
  op_batch& add(const op_def& def, closures rules = {}) OPSIG_DETAIL_VIEWED {
    return compile(def, std::move(rules), {});
  }
  // `from` becomes another spelling of the op or namespace `to`.
  op_batch& alias(std::string_view from, std::string_view to) OPSIG_DETAIL_VIEWED {
    return add(alias_view{from, to, false});
  }
  // Adds an alias or a mount that another registry lists.
  op_batch& add(const alias_view& alias) OPSIG_DETAIL_VIEWED {
    aliases_.push_back(std::make_shared<const detail::owned_alias>(
        detail::owned_alias{std::string(alias.from), std::string(alias.to), alias.is_mount}));
    return *this;
  }

 private:
  friend struct detail::batch_access;

  struct workspace {
    detail::clause_list clauses;
    detail::rule rules[detail::max_rules]{};
    char record[detail::max_record_size]{};

    explicit workspace(const op_def& def) : clauses(detail::def_access::clauses(def)) {}
  };

  op_batch& compile(const op_def& def, closures rules, detail::foreign_engine engine) {
    const auto op = std::make_shared<detail::compiled_op>();
    op->own = std::move(rules);
    op->engine = std::move(engine.run);
    const auto work = std::make_unique<workspace>(def);
    detail::add_closure(work->clauses, detail::rule_kind::verify, op->own.verify);
    detail::add_closure(work->clauses, detail::rule_kind::infer, op->own.infer);
    detail::add_closure(work->clauses, detail::rule_kind::engine, op->engine);

    text mistake;
    detail::op_compiler compiler(work->clauses, work->record, work->rules, mistake);
    const size_t size = compiler.run();
    if (size == 0) {
      mistakes_.push_back(compiler.explain());
      return *this;
    }
    op->record.assign(work->record, work->record + size);
    op->rules.assign(work->rules, work->rules + detail::load8(work->record + detail::header::rule_count));
    op->file = work->clauses.where().file;
    op->line = work->clauses.line;
    detail::restore_origins(*op, engine.origins);
    ops_.push_back(op);
    return *this;
  }

  std::vector<std::shared_ptr<const detail::compiled_op>> ops_;
  std::vector<std::shared_ptr<const detail::owned_alias>> aliases_;
  std::vector<diagnostic> mistakes_;
};

namespace detail {

struct batch_access {
  static void add(op_batch& batch, const op_def& def, foreign_engine engine) {
    batch.compile(def, {}, std::move(engine));
  }
  static const auto& ops(const op_batch& batch OPSIG_DETAIL_VIEWED) { return batch.ops_; }
  static const auto& aliases(const op_batch& batch OPSIG_DETAIL_VIEWED) { return batch.aliases_; }
  static const auto& mistakes(const op_batch& batch OPSIG_DETAIL_VIEWED) { return batch.mistakes_; }
};

}  // namespace detail
}  // namespace opsig::inline v2
