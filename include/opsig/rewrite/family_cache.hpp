// The family of each op that a graph uses, looked up once.
#pragma once

#include <opsig/rewrite/rule.hpp>
#include <vector>

namespace opsig::detail::rewriting {

class family_cache {
 public:
  explicit family_cache(const registry_view& ops) : ops_(ops) {}

  uint32_t operator()(const op_view& op) {
    const char* const record = signature_access::record(op).at;
    entry& slot = entries_[folded_product(reinterpret_cast<uintptr_t>(record), 0x9e3779b97f4a7c15) % entries_.size()];
    if (slot.record != record) slot = {record, once<&family_of>(ops_, op.name())};
    return slot.family;
  }

 private:
  struct entry {
    const char* record = nullptr;
    uint32_t family = no_family;
  };

  registry_view ops_;
  std::vector<entry> entries_ = std::vector<entry>(1024);
};

}  // namespace opsig::detail::rewriting
