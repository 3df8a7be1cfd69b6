#include "python_names.hpp"

#include <map>
#include <set>

namespace opsig::cli {
namespace {

bool is_keyword(const std::string& name) {
  constexpr std::string_view keywords =
      " False None True __debug__ and as assert async await break class continue def del elif else except finally for"
      " from global if import in is lambda nonlocal not or pass raise return try while with yield ";
  return keywords.find(' ' + name + ' ') != std::string_view::npos;
}

void find_clashes(const std::vector<python_member>& members, std::vector<std::string>& clashes) {
  std::map<std::string_view, std::string_view> owners;
  for (const python_member& member : members) {
    const auto [owner, is_first] = owners.emplace(member.name, member.spelling);
    if (!is_first)
      clashes.push_back(spelt(detail::named(owner->second), " and ", detail::named(member.spelling), " are both ",
                              detail::named(member.name), " in Python; rename one"));
    if (member.name.starts_with("__") && member.name.ends_with("__"))
      clashes.push_back(spelt(detail::named(member.spelling), " has a name that Python reserves; rename it"));
  }
}

}  // namespace

std::vector<python_member> python_members(registry_view ops, const std::string& prefix, const trait_filter& filter,
                                          std::vector<std::string>& clashes) {
  std::vector<python_member> members;
  for (const std::string_view segment : ops.children(prefix)) {
    const std::string spelling = spelt(prefix, prefix.empty() ? "" : ".", segment);
    const std::string name = spelt(segment, is_keyword(std::string(segment)) ? "_" : "");
    std::vector<python_member> inside = python_members(ops, spelling, filter, clashes);
    if (const lookup found = ops.find(spelling); found && filter.accepts(*found))
      members.push_back({inside.empty() ? name : name + '_', spelling, *found, {}});
    if (!inside.empty()) members.push_back({name, spelling, {}, std::move(inside)});
  }
  find_clashes(members, clashes);
  return members;
}

std::vector<std::string> parameter_names(const signature& op) {
  std::vector<std::string> names;
  for (const input_field field : op.inputs()) names.emplace_back(field.name());
  for (const attr_field field : op.attrs()) names.emplace_back(field.name());
  for (const region_field field : op.regions()) names.emplace_back(field.name());
  for (const successor_field field : op.successors()) names.emplace_back(field.name());
  // The first to have a usable name keeps it, so that renaming one field never renames another.
  std::set<std::string> taken(names.begin(), names.end());
  std::set<std::string> used{"result_types", "result_count"};
  for (std::string& name : names) {
    if (is_keyword(name) || used.contains(name))
      while (!taken.insert(name).second) name += '_';
    used.insert(name);
  }
  return names;
}

}  // namespace opsig::cli
