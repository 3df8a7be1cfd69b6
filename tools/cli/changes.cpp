// Pairs up the ops of two sets by what a caller would find: a spelling, at a version.
#include "changes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace opsig::cli {
namespace {

using schema::op;
using versions = std::map<long, const op*>;

struct spelling_index {
  std::map<std::string, versions> all;

  explicit spelling_index(const std::vector<op>& ops) {
    for (const op& next : ops) {
      all[next.name][next.since] = &next;
      for (const std::string& alias : next.aliases) all[alias][next.since] = &next;
    }
  }

  // The highest version not above this one, even if it is removed by then; or null.
  [[nodiscard]] const op* find(const std::string& spelling, long version) const {
    const auto found = all.find(spelling);
    if (found == all.end()) return nullptr;
    const auto above = found->second.upper_bound(version);
    return above == found->second.begin() ? nullptr : std::prev(above)->second;
  }
};

bool is_live(const op* next, long version) {
  return next != nullptr && (next->removed_in == 0 || version < next->removed_in);
}

class pairing {
 public:
  pairing(const std::vector<op>& before, const std::vector<op>& after) : before_(before), after_(after) {
    for (const op& was : before) follow(was);
    for (const op& is : after) introduce(is);
    compare_aliases();
  }

  std::vector<change> found;

 private:
  void note(bool is_breaking, const op& about, const std::string& what) {
    found.push_back({is_breaking, about.since == 1 ? about.name : fmt::format("{}@{}", about.name, about.since), what});
  }
  void compare(const op& was, const op& is, const op& about, const std::string& context) {
    for (const change& next : signature_changes(was, is)) note(next.is_breaking, about, context + next.what);
  }

  void follow(const op& was) {
    const op* is = after_.find(was.name, was.since);
    if (!is_live(is, was.since)) return note(true, was, "removed");
    if (is->name != was.name) note(false, was, "renamed to " + is->name + ", and the old name is an alias");
    if (is->since != was.since) note(false, was, fmt::format("version {} now serves in its place", is->since));
    compare(was, *is, was, "");
    compare_removal(was, *is);
    if (is->deprecated_in != was.deprecated_in)
      note(
          false, was,
          is->deprecated_in == 0 ? "no longer deprecated" : fmt::format("deprecated in version {}", is->deprecated_in));
  }
  void compare_removal(const op& was, const op& is) {
    if (is.removed_in == was.removed_in) return;
    if (is.removed_in == 0) return note(false, was, "no longer removed");
    const bool is_lost = is_live(before_.find(was.name, is.removed_in), is.removed_in) &&
                         !is_live(after_.find(was.name, is.removed_in), is.removed_in);
    note(is_lost, was, fmt::format("removed in version {}", is.removed_in));
  }

  void introduce(const op& is) {
    const op* was = before_.find(is.name, is.since);
    if (was != nullptr && was->since == is.since) return;
    const auto history = before_.all.find(is.name);
    if (history == before_.all.end()) {
      const auto was_known = [&](const std::string& alias) { return before_.find(alias, is.since) != nullptr; };
      if (std::none_of(is.aliases.begin(), is.aliases.end(), was_known)) note(false, is, "added");
      return;
    }
    note(false, is, "added as a new version");
    // Below the op's newest version, it changes what a released version means.
    if (is_live(was, is.since) && is.since < history->second.rbegin()->first)
      compare(*was, is, is, fmt::format("it takes calls from version {}: ", was->since));
  }

  void compare_aliases() {
    for (const auto& [spelling, history] : before_.all) {
      const op& was = *history.rbegin()->second;
      const op* is = after_.find(spelling, was.since);
      const op* successor = after_.find(was.name, was.since);
      if (spelling == was.name || (is != nullptr && is == successor)) continue;
      found.push_back({true, spelling,
                       is == nullptr ? "this alias of " + was.name + " was removed"
                                     : "this alias of " + was.name + " now means " + is->name});
    }
    for (const auto& [spelling, history] : after_.all)
      if (const op& is = *history.rbegin()->second; spelling != is.name && !before_.all.contains(spelling))
        found.push_back({false, spelling, "added as an alias of " + is.name});
  }

  spelling_index before_;
  spelling_index after_;
};

}  // namespace

std::vector<change> changes_between(const std::vector<op>& before, const std::vector<op>& after) {
  return pairing(before, after).found;
}

}  // namespace opsig::cli
