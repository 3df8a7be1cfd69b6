// What names mean and which aliases are sound, worked out from plain lists by looking at every entry.
#pragma once

#include <algorithm>
#include <set>
#include <string>
#include <vector>

namespace naive {

using names = std::set<std::string>;

constexpr int most_hops = 16;

inline bool is_under(const std::string& name, const std::string& prefix) {
  return prefix.empty() || name.starts_with(prefix + '.');
}
inline bool is_at_or_under(const std::string& name, const std::string& prefix) {
  return name == prefix || is_under(name, prefix);
}
inline std::string rest_of(const std::string& name, const std::string& prefix) {
  return name.substr(std::min(name.size(), prefix.empty() ? 0 : prefix.size() + 1));
}
inline std::string join(const std::string& a, const std::string& b) {
  return a.empty() || b.empty() ? a + b : a + '.' + b;
}

struct alias {
  std::string from;
  std::string to;
  bool is_mount;
  bool is_constant;

  [[nodiscard]] int hops_after(int hops) const { return is_mount ? most_hops : hops + 1; }
};

struct registry {
  names ops;
  std::vector<alias> aliases;  // in the order in which they are tried

  void add(const alias& added) {
    const auto tried_later = [&](const alias& other) {
      return other.is_constant == added.is_constant && other.from.size() < added.from.size();
    };
    aliases.insert(std::find_if(aliases.begin(), aliases.end(), tried_later), added);
  }

  struct meaning {
    std::string name;
    int hops;
  };
  [[nodiscard]] std::vector<meaning> meanings(const std::string& name, int hops = 0) const {
    std::vector<meaning> all{{name, hops}};
    for (const alias& next : aliases)
      if (hops < most_hops && is_at_or_under(name, next.from))
        for (const meaning& more : meanings(join(next.to, rest_of(name, next.from)), next.hops_after(hops)))
          all.push_back(more);
    return all;
  }

  [[nodiscard]] std::string find(const std::string& name) const {
    for (const meaning& next : meanings(name))
      if (ops.contains(next.name)) return next.name;
    return "";
  }

  [[nodiscard]] names under(const std::string& prefix, bool with_root = false, int hops = 0) const {
    names all;
    for (const meaning& next : meanings(prefix, hops)) {
      for (const std::string& op : ops)
        if (is_under(op, next.name) || (with_root && op == next.name)) all.insert(op);
      for (const alias& inner : aliases)
        if (next.hops < most_hops && !next.name.empty() && is_under(inner.from, next.name))
          all.merge(under(inner.to, true, inner.hops_after(next.hops)));
    }
    return all;
  }

  [[nodiscard]] names children(const std::string& prefix) const {
    names all;
    for (const meaning& next : meanings(prefix)) {
      names spellings = ops;
      for (const alias& inner : aliases)
        if (next.hops < most_hops) spellings.insert(inner.from);
      for (const std::string& spelling : spellings) {
        const std::string rest = rest_of(spelling, next.name);
        if (is_under(spelling, next.name)) all.insert(rest.substr(0, rest.find('.')));
      }
    }
    return all;
  }

  [[nodiscard]] bool is_taken(const std::string& name) const {
    return std::any_of(aliases.begin(), aliases.end(),
                       [&](const alias& next) { return !next.is_mount && is_at_or_under(name, next.from); });
  }

  [[nodiscard]] bool runs_on(const alias& last, int hops = 1) const {
    if (hops > most_hops) return true;
    return !last.is_mount && std::any_of(aliases.begin(), aliases.end(), [&](const alias& next) {
      return (is_at_or_under(last.to, next.from) || is_under(next.from, last.to)) && runs_on(next, hops + 1);
    });
  }

  [[nodiscard]] bool collides(const alias& one) const {
    return std::any_of(aliases.begin(), aliases.end(), [&](const alias& other) {
      return one.from == other.from && one.to != other.to && !(one.is_mount && other.is_mount);
    });
  }

  [[nodiscard]] bool hides_an_op(const alias& one) const {
    names intended;
    for (const meaning& next : meanings(one.to)) intended.insert(next.name);
    intended.erase(one.from);
    for (const meaning& next : meanings(one.from))
      for (const std::string& op : ops)
        if (is_at_or_under(op, next.name) && !intended.contains(next.name)) return true;
    return false;
  }

  [[nodiscard]] bool is_ambiguous(const alias& mount) const {
    for (const std::string& op : ops)
      if (is_under(op, mount.to))
        for (const meaning& next : meanings(join(mount.from, rest_of(op, mount.to))))
          if (next.name != op && ops.contains(next.name)) return true;
    return false;
  }

  // Once `added` have joined it.
  [[nodiscard]] bool is_sound(const std::vector<alias>& added) const {
    for (const alias& next : aliases)
      if (runs_on(next) || collides(next)) return false;
    for (const alias& next : added)
      if (under(next.to, true).empty() || (!next.is_mount && hides_an_op(next))) return false;
    return std::none_of(aliases.begin(), aliases.end(),
                        [&](const alias& next) { return next.is_mount && is_ambiguous(next); });
  }
};

}  // namespace naive
