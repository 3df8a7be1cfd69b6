// Checks aliases and mounts against the ops that they rename, and encodes them. Run-time tables use the checks too.
#pragma once

#include <opsig/registry/lookup.hpp>

namespace opsig::detail {

constexpr text describe(const alias_view& alias) {
  return text(alias.is_mount ? "the mount at " : "the alias ")
         << named(alias.from.substr(0, limits::name)) << " of " << named(alias.to.substr(0, limits::name));
}

constexpr bool is_well_formed(const alias_view& alias) {
  const auto fine = [](std::string_view name) { return name.size() <= limits::name && is_dotted_name(name); };
  return fine(alias.from) && (fine(alias.to) || (alias.is_mount && alias.to.empty()));
}

// Whether a name that `alias` produces can meet `next`, or `next` lies inside what `alias` stands for.
constexpr bool leads_to(const alias_view& alias, const alias_view& next) {
  return !alias.is_mount && (is_at_or_under(alias.to, next.from) || is_under(next.from, alias.to));
}

// The hops of the longest chain that starts here; more than max_alias_hops for a cycle.
constexpr size_t chain_length(array_view<alias_view> all, const alias_view& start, size_t hops = 1) {
  size_t longest = hops;
  for (const alias_view& next : all)
    if (longest <= max_alias_hops && leads_to(start, next))
      if (const size_t length = chain_length(all, next, hops + 1); length > longest) longest = length;
  return longest;
}

constexpr bool same_source(const alias_view& a, const alias_view& b) {
  return a.from.size() == b.from.size() && is_at_or_under(a.from, b.from);
}

// Empty if the alias is sound on its own and beside the others.
constexpr text alias_form_mistake(array_view<alias_view> all, const alias_view& alias) {
  if (!is_well_formed(alias))
    return describe(alias) << " is malformed; write identifiers joined by dots, in at most " << limits::name
                           << " characters";
  if (chain_length(all, alias) > max_alias_hops)
    return describe(alias) << " is part of a cycle, or of a chain of more than " << max_alias_hops
                           << "; point it at a canonical name that does not contain it";
  for (const alias_view& other : all)
    if (same_source(other, alias) && other.to != alias.to && (!alias.is_mount || !other.is_mount))
      return describe(alias) << " collides with " << describe(other).view() << "; remove one";
  return {};
}

constexpr text alias_form_mistake(array_view<alias_view> all) {
  text mistake;
  for (size_t i = 0; i != all.size() && mistake.empty(); ++i) mistake = alias_form_mistake(all, all[i]);
  return mistake;
}

// In both, `source` has the aliases, and they have passed alias_form_mistake.
constexpr bool dangles(const tables& source, const alias_view& alias) {
  const resolver names(source);
  return names.versions(alias.to).empty() && names.under(alias.to).empty();
}

// An op that lies at or under the name of `alias` without its help, really or through another alias; or "".
constexpr text hidden_op(const resolver& names, const resolver& real, const alias_view& alias) {
  text hidden;
  names.any_meaning(alias.from, [&](std::string_view canonical, size_t) {
    for (const op_range& ops : {real.versions(canonical), real.under(canonical)}) {
      if (ops.empty() || !is_at_or_under(ops[0].name(), canonical)) continue;
      if (canonical == alias.from ||
          !names.any_meaning(alias.to, [&](std::string_view meant, size_t) { return meant == canonical; }))
        return hidden << ops[0].name(), true;
    }
    return false;
  });
  return hidden;
}

constexpr text alias_target_mistake(const tables& source, const alias_view& alias) {
  if (dangles(source, alias))
    return describe(alias) << " dangles, as that is no op or namespace; "
                           << lookup_advice(resolver(source), alias.to).view();
  tables plain = source;
  plain.alias_count = 0;
  const resolver real(plain);
  const resolver names(source);
  if (!alias.is_mount) {
    const text hidden = hidden_op(names, real, alias);
    if (hidden.empty()) return {};
    return describe(alias) << " hides the op " << named(hidden)
                           << "; rename the alias, or use opsig::mount to share a namespace";
  }
  for (const op_view op : real.under(alias.to)) {
    const text spelling = text(alias.from) << (alias.to.empty() ? "." : "") << op.name().substr(alias.to.size());
    text other;
    names.any_meaning(spelling, [&](std::string_view canonical, size_t) {
      if (canonical == op.name()) return false;
      const op_range meant = real.versions(canonical);
      return !meant.empty() && meant[0].name() == canonical && (other << canonical, true);
    });
    if (!other.empty())
      return describe(alias) << " makes " << named(spelling) << " mean both " << named(op.name()) << " and "
                             << named(other) << "; mount it elsewhere";
  }
  return {};
}

// As tables::any_alias reads them. The longest come first, so that the most specific one wins.
constexpr text encode_aliases(array_view<alias_view> all) {
  text out;
  for (size_t below = limits::name + 1, size = 0; below != 0; below = size, size = 0) {
    for (const alias_view& alias : all)
      if (alias.from.size() < below && alias.from.size() > size) size = alias.from.size();
    for (const alias_view& alias : all)
      if (alias.from.size() == size)
        out << static_cast<char>(alias.is_mount) << static_cast<char>(size) << alias.from
            << static_cast<char>(alias.to.size()) << alias.to;
  }
  return out;
}

}  // namespace opsig::detail
