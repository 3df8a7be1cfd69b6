// What an op passes to one of its regions, to and from a C struct.
#pragma once

#include <opsig/abi/calls.hpp>

namespace opsig::detail::abi {

inline const opsig_region_entry* write_entry(writer& out, region_entry& entry) {
  const truth runs = entry_access::runs(entry);
  auto made = sized<opsig_region_entry>();
  made.is_answered = entry_access::is_answered(entry) ? 1 : 0;
  made.runs_surely = runs == truth::yes ? 1 : 0;
  made.never_runs = runs == truth::no ? 1 : 0;
  made.arguments = out.each(made.argument_count, entry_access::arguments(entry), write_spelling);
  made.carried_from = out.array(made.argument_count, [&](size_t i) { return entry_access::source(entry, i); });
  return out.object(made);
}

inline void read_entry(reader& in, const opsig_region_entry& answer, region_entry& entry) {
  if (answer.is_answered == 0) return;
  entry_access::mark_answered(entry);
  const auto arguments = in.array(answer.arguments, answer.argument_count, "a region's arguments");
  const auto sources = in.array(answer.carried_from, answer.argument_count, "the results that a region carries");
  for (size_t i = 0; in.ok() && i != answer.argument_count; ++i) entry.carry(in.parsed_type(arguments[i]), sources[i]);
  if (answer.runs_surely != 0) entry.set_runs(truth::yes);
  if (answer.never_runs != 0) entry.set_runs(truth::no);
}

}  // namespace opsig::detail::abi
