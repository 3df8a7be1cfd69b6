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

// Empty if each alias is sound on its own and beside the others.
constexpr text alias_form_mistake(array_view<alias_view> all) {
  for (const alias_view& alias : all) {
    if (!is_well_formed(alias))
      return describe(alias) << " is malformed; write identifiers joined by dots, in at most " << limits::name
                             << " characters";
    if (chain_length(all, alias) > max_alias_hops)
      return describe(alias) << " is part of a cycle, or of a chain of more than " << max_alias_hops
                             << "; point it at a canonical name that does not contain it";
    for (const alias_view& other : all)
      if (other.from == alias.from && other.to != alias.to && (!alias.is_mount || !other.is_mount))
        return describe(alias) << " collides with " << describe(other).view() << "; remove one";
  }
  return {};
}

// In both, `source` has the aliases, and they have passed alias_form_mistake.
constexpr bool dangles(const tables& source, const alias_view& alias) {
  const resolver names(source);
  return names.versions(alias.to).empty() && names.under(alias.to).empty();
}

constexpr text alias_target_mistake(const tables& source, const alias_view& alias) {
  if (dangles(source, alias))
    return describe(alias) << " dangles, as that is no op or namespace; "
                           << lookup_advice(resolver(source), alias.to).view();
  tables plain = source;
  plain.alias_count = 0;
  const resolver real(plain);
  if (!alias.is_mount) {
    for (const op_range& hidden : {real.versions(alias.from), real.under(alias.from)})
      if (!hidden.empty() && is_at_or_under(hidden[0].name(), alias.from))
        return describe(alias) << " hides the op " << named(hidden[0].name())
                               << "; rename the alias, or use opsig::mount to share a namespace";
    return {};
  }
  for (const op_view op : real.under(alias.to)) {
    const text spelling = text(alias.from) << (alias.to.empty() ? "." : "") << op.name().substr(alias.to.size());
    const op_range meant = resolver(source).versions(spelling);
    if (!meant.empty() && meant[0].name() != op.name())
      return describe(alias) << " makes " << named(spelling) << " mean both " << named(op.name()) << " and "
                             << named(meant[0].name()) << "; mount it elsewhere";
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
