// What the search for counterexamples says of a rewrite.
#pragma once

#include <opsig/base/text.hpp>

namespace opsig::inline v2 {

// What the search for a counterexample came to, from worst to best.
enum class proof : std::uint8_t {
  refuted,      // there are types for which it is wrong
  untested,     // no instance was found to try it on
  open,         // nothing is wrong, but some instance was not decided
  conditional,  // it says `.where_it_holds()`, and holds for some types
  proved,       // the types are equal on every instance
};

// What the search found for one rewrite.
struct rewrite_verdict {
  // The rewrite's name.
  std::string_view name;
  // What the search came to.
  proof outcome = proof::untested;
  size_t instances = 0;  // on which both sides were compared
  size_t rank = 0;       // the highest among their inputs
  // For a refuted rewrite, the types and what each side gives for them.
  text counterexample{};

  // False only if it is refuted.
  constexpr explicit operator bool() const { return outcome != proof::refuted; }
  // Prints the name and the outcome in a sentence.
  constexpr void print(text& out) const {
    const detail::counted tried{instances, "instance"};
    out << name << ": ";
    if (outcome == proof::refuted) out << counterexample.view();
    if (outcome == proof::untested) out << "untested, as no valid instance was found; give one with .example";
    if (outcome == proof::open && instances == 0) out << "open, as the search has not tried it; each match is checked";
    if (outcome == proof::open && instances != 0) out << "open after " << tried << "; each match is checked";
    if (outcome == proof::conditional) out << "holds for some types; each match is checked";
    if (outcome == proof::proved) out << "proved up to rank " << rank << ", on " << tried;
  }
};

// How deep `rewriter_view::search` goes.
struct search_options {
  size_t instances = 1000;  // for each rewrite
  size_t max_run = 3;       // dimensions that one run such as *S stands for
};

namespace detail::rewriting {

// What a rewriter keeps of the search.
struct search_record {
  proof outcome = proof::untested;
  uint16_t instances = 0;
  uint16_t rank = 0;
};

}  // namespace detail::rewriting
}  // namespace opsig::inline v2
