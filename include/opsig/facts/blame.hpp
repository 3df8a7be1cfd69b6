// Finds the few earlier statements that a new one contradicts.
#pragma once

#include <opsig/facts/learner.hpp>

namespace opsig::detail::reasoning {

// `history` holds each statement as it was made. Only those near the claim are tried, so the list may come back empty.
class blame_search {
 public:
  constexpr blame_search(const fact_store& history OPSIG_DETAIL_VIEWED, const clause_list& claim OPSIG_DETAIL_VIEWED)
      : history_(history), claim_(claim), near_(history, claim) {}

  // The oldest first. Each round adds the statement that tips the others into a contradiction.
  OPSIG_DETAIL_COLD constexpr buffer<fact_id, 4> culprits() {
    while (found_.size() != max_culprits) {
      fact_store trial;
      if (!learn_claim_and_culprits(trial)) return found_;
      const fact_id next = first_to_contradict(trial);
      if (next == no_entry_id) break;
      size_t at = 0;
      while (at != found_.size() && found_[at] < next) ++at;
      *found_.open(at, 1) = next;
    }
    return {};
  }

 private:
  static constexpr size_t max_culprits = 8;

  constexpr bool learn_claim_and_culprits(fact_store& trial) const {
    for (const fact_id id : found_)
      if (!learner(trial).learn(history_.clause_of(id), {})) return false;
    for (const clause_view cases : claim_.all())
      if (!learner(trial).learn(cases, {})) return false;
    return true;
  }
  constexpr fact_id first_to_contradict(fact_store& trial) const {
    for (const fact_id id : near_.facts())
      if (!learner(trial).learn(history_.clause_of(id), {})) return id;
    return no_entry_id;
  }

  const fact_store& history_;
  const clause_list& claim_;
  neighbourhood near_;
  buffer<fact_id, 4> found_;
};

}  // namespace opsig::detail::reasoning
