#include "traits.hpp"

#include <algorithm>
#include <set>

#include "console.hpp"

namespace opsig::cli {
namespace {

struct builtin_trait {
  trait value;
  const char* name;
};

constexpr builtin_trait builtin_traits[] = {{trait::pure, "pure"},
                                            {trait::commutative, "commutative"},
                                            {trait::reads, "reads"},
                                            {trait::writes, "writes"},
                                            {trait::terminator, "terminator"}};

}  // namespace

std::vector<std::string> trait_names(trait traits) {
  std::vector<std::string> names;
  for (const auto& [value, name] : builtin_traits)
    if ((traits | value) == traits) names.emplace_back(name);
  return names;
}

std::vector<std::string> trait_names(const signature& op) {
  std::vector<std::string> names = trait_names(op.traits());
  for (const std::string_view name : op.user_traits()) names.emplace_back(name);
  return names;
}

bool trait_filter::accepts(const signature& op) const {
  const auto has = [&](const std::string& name) {
    const std::vector<std::string> own = trait_names(op);
    return std::find(own.begin(), own.end(), name) != own.end();
  };
  return std::all_of(wanted.begin(), wanted.end(), has);
}

bool trait_filter::check_names(registry_view ops) const {
  if (wanted.empty()) return true;
  std::set<std::string_view> known;
  for (const builtin_trait& next : builtin_traits) known.insert(next.name);
  for (const op_view op : ops)
    for (const std::string_view name : op.user_traits()) known.insert(name);
  bool all_known = true;
  for (const std::string& name : wanted) {
    if (known.contains(name)) continue;
    text message = to_text("unknown trait ", detail::named(name), "; the traits are ");
    detail::print_each(message, known);
    report("opsig", message);
    all_known = false;
  }
  return all_known;
}

}  // namespace opsig::cli
