// Checks one alias or mount against the others and against the ops. Run-time tables use the checks too.
#pragma once

#include <opsig/registry/lookup.hpp>

namespace opsig::detail {

constexpr text describe(const alias_view& alias) {
  return text(alias.is_mount ? "the mount at " : "the alias ")
         << named(alias.from.substr(0, limits::name)) << " of " << named(alias.to.substr(0, limits::name));
}

// The segments of both its names; 0 if it is malformed.
constexpr size_t segments_if_well_formed(const alias_view& alias) {
  if (alias.from.size() > limits::name || alias.to.size() > limits::name) return 0;
  const size_t in_from = segment_count(alias.from.data(), alias.from.size());
  const size_t in_to = segment_count(alias.to.data(), alias.to.size());
  const bool mounts_everything = alias.is_mount && alias.to.empty();
  return in_from != 0 && (in_to != 0 || mounts_everything) ? in_from + in_to : 0;
}

constexpr text malformed_alias(const alias_view& alias) {
  return describe(alias) << " is malformed; write identifiers joined by dots, in at most " << limits::name
                         << " characters";
}

// Whether a name that `alias` produces can meet `next`, or `next` lies inside what `alias` stands for.
constexpr bool leads_to(const alias_view& alias, const alias_view& next) {
  return !alias.is_mount && (is_at_or_under(alias.to, next.from) || is_under(next.from, alias.to));
}

// Whether a chain that has come from `start` to `last` in `hops` can return there, or grow past the limit.
constexpr bool runs_on(const tables& all, const alias_view& start, const alias_view& last, size_t hops) {
  if (hops > max_alias_hops || leads_to(last, start)) return true;
  if (last.is_mount) return false;
  const auto follow = [&](const alias_view& next) { return runs_on(all, start, next, hops + 1); };
  return all.any_alias(alias_search::meeting, last.to, follow);
}

// Empty if a well-formed alias is sound beside those of `all`, which need not hold it. `hops_before` is the length of
// the longest chain that leads to it, which only matters where that chain's first alias is not checked too.
constexpr text alias_conflict(const tables& all, const alias_view& alias, size_t hops_before = 0) {
  text mistake;
  if (runs_on(all, alias, alias, hops_before + 1)) {
    mistake << describe(alias).view() << " is part of a cycle, or of a chain of more than " << max_alias_hops
            << "; point it at a canonical name that does not contain it";
    return mistake;
  }
  all.any_alias(alias_search::covering, alias.from, [&](const alias_view& other) {
    if (other.from.size() != alias.from.size() || (alias.is_mount && other.is_mount)) return false;
    if (same_name(other.to, alias.to)) return false;
    mistake << describe(alias).view() << " collides with " << describe(other).view() << "; remove one";
    return true;
  });
  return mistake;
}

// From here on, `all` holds the alias, and none of its aliases has a conflict.

constexpr bool dangles(const tables& all, const alias_view& alias) {
  const auto has_op = [&](std::string_view canonical, bool) { return !all.first_at_or_under(canonical).empty(); };
  return !resolver(all).any_subtree(alias.to, true, has_op);
}

// An op that lies at or under the name of `alias` without its help, really or through another alias; or "".
constexpr std::string_view hidden_op(const tables& all, const alias_view& alias) {
  std::string_view hidden = all.first_at_or_under(alias.from);
  if (!hidden.empty()) return hidden;
  const resolver names(all);
  const auto hides_an_op = [&](std::string_view canonical, size_t) {
    const auto is_this = [&](std::string_view meant, size_t) { return same_name(meant, canonical); };
    if (!names.any_meaning(alias.to, is_this)) hidden = all.first_at_or_under(canonical);
    return !hidden.empty();
  };
  // One with the same `from` has the same `to`, or they would collide.
  all.any_alias(alias_search::covering, alias.from, [&](const alias_view& outer) {
    return outer.from.size() != alias.from.size() &&
           names.any_meaning(with_prefix_replaced(alias.from, outer.from, outer.to), hides_an_op, hops_after(outer, 0));
  });
  return hidden;
}

// Empty unless the spelling that `mount` gives to the op `name` also means another.
constexpr text ambiguity(const tables& all, const alias_view& mount, std::string_view name) {
  const text spelling = with_prefix_replaced(name, mount.to, mount.from);
  text mistake;
  resolver(all).any_meaning(spelling, [&](std::string_view canonical, size_t) {
    if (same_name(canonical, name) || !all.has_op(canonical)) return false;
    mistake << describe(mount).view() << " makes " << named(spelling) << " mean both " << named(name) << " and "
            << named(canonical) << "; mount it elsewhere";
    return true;
  });
  return mistake;
}

// The first ambiguity among the mounted ops that lie under `prefix`.
constexpr text ambiguity_under(const tables& all, const alias_view& mount, std::string_view prefix) {
  const trie_node node = all.find_namespace(prefix);
  for (size_t at = node.begin; at != node.end; ++at)
    if (const text mistake = ambiguity(all, mount, all.record(all.order[at]).name()); !mistake.empty()) return mistake;
  op_buffer added;
  if (all.has_more) all.more->under(prefix, added);
  for (const op_view& op : added)
    if (const text mistake = ambiguity(all, mount, op.name()); !mistake.empty()) return mistake;
  return {};
}

constexpr text alias_target_mistake(const tables& all, const alias_view& alias) {
  if (dangles(all, alias))
    return describe(alias) << " dangles, as that is no op or namespace; "
                           << lookup_advice(resolver(all), alias.to).view();
  if (alias.is_mount) return ambiguity_under(all, alias, alias.to);
  const std::string_view hidden = hidden_op(all, alias);
  if (hidden.empty()) return {};
  return describe(alias) << " hides the op " << named(hidden)
                         << "; rename the alias, or use opsig::mount to share a namespace";
}

}  // namespace opsig::detail
