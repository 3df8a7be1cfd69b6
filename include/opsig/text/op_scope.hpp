// Which op a name means under the `use` statements in force.
#pragma once

#include <opsig/registry/registry_view.hpp>

namespace opsig::detail {

class op_scope {
 public:
  constexpr explicit op_scope(const registry_view& ops) : ops_(ops) {}

  [[nodiscard]] constexpr const registry_view& registry() const OPSIG_DETAIL_VIEWED { return ops_; }
  [[nodiscard]] constexpr size_t use_count() const { return uses_.size(); }

  // Version 0 pins nothing. The path must outlive the scope.
  constexpr void add_use(std::string_view path, int version, size_t depth) {
    uses_.push_back({path, version, depth});
    ++generation_;
  }
  constexpr void leave(size_t depth) {
    while (!uses_.empty() && uses_.back().depth == depth) {
      uses_.truncate(uses_.size() - 1);
      ++generation_;
    }
  }

  // By its full name alone, as a raw call finds it.
  constexpr bool find_exactly(std::string_view name, int version, op_view& op) const {
    const lookup found = ops_.find(name, version == 0 ? newest_version : version);
    if (found) op = *found;
    return static_cast<bool>(found);
  }
  // A full name first, then a short one from the innermost block outwards. The name must outlive this object.
  constexpr bool find(std::string_view name, int version, op_view& op) {
    if (uses_.empty()) return find_exactly(name, version, op);
    answer& known = answers_[hash_name(name.data(), name.size()) % remembered];
    if (known.generation != generation_ || known.version != version || known.name != name) {
      op_view rival;
      if (!search(name, version, op, rival) || !rival.name().empty()) return false;
      known = {name, version, generation_, op};
    }
    op = known.op;
    return true;
  }

  // Why `find` fails, if some op has this name; otherwise it offers the short names to `close` and has no code.
  OPSIG_DETAIL_COLD constexpr diagnostic explain(std::string_view name, int version, nearest& close) const {
    op_view op;
    op_view rival;
    if (search(name, version, op, rival))
      return diagnostic(errc::collision, to_text(named(name), " could be ", named(rival.name()), " or ",
                                                 named(op.name()), "; write the full name"));
    if (!ops_.versions(name).empty()) return ops_.find(name, wanted_version(name, version)).error();
    for (size_t i = uses_.size(); i > 0; --i) {
      const std::string_view path = uses_[i - 1].path;
      const text full = to_text(path, '.', name);
      if (!ops_.versions(full).empty()) return ops_.find(full, wanted_version(full, version)).error();
      if (is_identifier(name))
        for (const std::string_view segment : ops_.children(path)) close.consider(segment);
    }
    return {};
  }

 private:
  struct use {
    std::string_view path;
    int version = 0;
    size_t depth = 0;
  };
  struct answer {
    std::string_view name;
    int version = 0;
    size_t generation = 0;
    op_view op;
  };
  static constexpr size_t remembered = 128;

  [[nodiscard]] constexpr int wanted_version(std::string_view full, int written) const {
    if (written != 0) return written;
    for (size_t i = uses_.size(); i > 0; --i) {
      const use& next = uses_[i - 1];
      if (next.version != 0 && is_under(full, next.path)) return next.version;
    }
    return newest_version;
  }

  // `rival` is another op that a `use` of the same block gives.
  constexpr bool search(std::string_view name, int version, op_view& op, op_view& rival) const {
    if (name.size() > limits::name) return false;
    if (find_exactly(name, wanted_version(name, version), op)) return true;
    size_t found_at = SIZE_MAX;
    for (size_t i = uses_.size(); i > 0; --i) {
      const use& used = uses_[i - 1];
      if (found_at != SIZE_MAX && used.depth != found_at) break;
      if (used.path.size() > limits::name) continue;
      const text full = to_text(used.path, '.', name);
      op_view next;
      if (!find_exactly(full, wanted_version(full, version), next)) continue;
      if (found_at == SIZE_MAX) op = next;
      if (next.name() != op.name()) rival = next;
      found_at = used.depth;
    }
    return found_at != SIZE_MAX;
  }

  registry_view ops_;
  buffer<use, 4> uses_;
  size_t generation_ = 1;
  answer answers_[remembered];
};

}  // namespace opsig::detail
