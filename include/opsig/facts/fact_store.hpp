// Where facts are kept: by symbol, so that a question costs the same however many others there are.
#pragma once

#include <opsig/facts/clause.hpp>
#include <opsig/facts/memo.hpp>

namespace opsig::detail::reasoning {

using fact_id = uint32_t;
using symbol_id = uint32_t;
inline constexpr uint32_t no_entry_id = UINT32_MAX;

enum class fact_role : uint8_t {
  plain,
  bound,       // one end of a symbol's range
  congruence,  // a symbol's remainder
  definition,  // a symbol's value, which takes its place everywhere else
  vague,       // one that no dim can state
};

// Who taught a fact, and whether a caller must check it.
struct fact_source {
  uint32_t origin = 0;
  bool is_required = false;
};

struct stored_fact {
  uint32_t offset = 0;  // of its clause
  fact_source source{};
  fact_role role = fact_role::plain;
  symbol_id subject = no_entry_id;  // of a bound, a congruence or a definition
  bool is_alive = true;
};

struct symbol_facts {
  interval range{0, INT64_MAX};
  // It is `remainder` more than a multiple of `modulus`, and so is each end of its range.
  int64_t modulus = 1;
  int64_t remainder = 0;
  fact_id lower_bound = no_entry_id;
  fact_id upper_bound = no_entry_id;
  fact_id congruence = no_entry_id;
  fact_id definition = no_entry_id;
  uint32_t last_mention = no_entry_id;
  uint32_t mention_count = 0;
};

// Gives each symbol a number, for good.
class symbol_index {
 public:
  [[nodiscard]] constexpr atom operator[](symbol_id id) const OPSIG_DETAIL_VIEWED {
    return {words_.data() + offsets_[id]};
  }
  [[nodiscard]] constexpr symbol_id find(atom symbol) const {
    return cells_.empty() ? no_entry_id : cells_[cell_of(symbol)];
  }
  constexpr symbol_id add(atom symbol) {
    const auto id = static_cast<symbol_id>(offsets_.size());
    if (2 * offsets_.size() >= cells_.size()) grow();
    cells_[cell_of(symbol)] = id;
    offsets_.push_back(static_cast<uint32_t>(words_.size()));
    words_.append(symbol.at, symbol.size());
    return id;
  }

 private:
  [[nodiscard]] constexpr size_t cell_of(atom symbol) const {
    const size_t mask = cells_.size() - 1;
    size_t cell = hash_of(symbol.words()) & mask;
    while (cells_[cell] != no_entry_id && !same_words((*this)[cells_[cell]].words(), symbol.words()))
      cell = (cell + 1) & mask;
    return cell;
  }
  constexpr void grow() {
    const size_t count = cells_.empty() ? 16 : 4 * cells_.size();
    cells_.clear();
    cells_.append_copies(count, no_entry_id);
    for (symbol_id id = 0; id != offsets_.size(); ++id) cells_[cell_of((*this)[id])] = id;
  }

  buffer<word, 8> words_;
  buffer<uint32_t, 8> offsets_;
  buffer<symbol_id, 16> cells_;
};

// Every change can be undone, back to a mark.
class fact_store {
 public:
  struct mark {
    size_t clause_words, facts, mentions, edits, retired;
  };

  [[nodiscard]] constexpr fact_id size() const { return static_cast<fact_id>(facts_.size()); }
  [[nodiscard]] constexpr bool may_have_definitions() const { return may_have_definitions_; }
  [[nodiscard]] constexpr stored_fact operator[](fact_id id) const { return facts_[id]; }
  [[nodiscard]] constexpr clause_view clause_of(fact_id id) const OPSIG_DETAIL_VIEWED {
    return clauses_.at(facts_[id].offset);
  }

  [[nodiscard]] constexpr atom symbol(symbol_id id) const OPSIG_DETAIL_VIEWED { return index_[id]; }
  [[nodiscard]] constexpr const symbol_facts& about(atom name) const OPSIG_DETAIL_VIEWED {
    const symbol_id id = index_.find(name);
    return id == no_entry_id ? nothing : symbols_[id];
  }
  [[nodiscard]] constexpr interval range_of(atom name) const { return about(name).range; }

  // Visits the living facts that name the symbol, the newest first, and looks at no more than `most`.
  template <class Visit>
  constexpr void each_mention(atom name, size_t most, const Visit& visit) const {
    for (uint32_t at = about(name).last_mention; at != no_entry_id && most != 0; at = mentions_[at].earlier) {
      if (facts_[mentions_[at].fact].is_alive) visit(mentions_[at].fact);
      --most;
    }
  }

  constexpr symbol_id id_of(atom name) {
    const symbol_id id = index_.find(name);
    if (id != no_entry_id) return id;
    symbols_.push_back({});
    return index_.add(name);
  }
  // The reference lasts until the next change.
  constexpr symbol_facts& edit(symbol_id id) OPSIG_DETAIL_VIEWED {
    edits_.push_back({id, symbols_[id]});
    return symbols_[id];
  }
  // `cases` must not lie in this store. A subject finds its fact through its own record, so it gets no mention.
  constexpr fact_id add(clause_view cases, fact_source source, fact_role role, symbol_id subject = no_entry_id) {
    const fact_id id = size();
    may_have_definitions_ = may_have_definitions_ || role == fact_role::definition;
    facts_.push_back({static_cast<uint32_t>(clauses_.word_count()), source, role, subject});
    clauses_.add(cases);
    each_symbol_atom(cases, [&](atom name) {
      const symbol_id named = id_of(name);
      if (named != subject) mention(named, id);
    });
    return id;
  }
  // For a fact that another has taken the place of. Does nothing for no_entry_id.
  constexpr void retire(fact_id id) {
    if (id == no_entry_id || !facts_[id].is_alive) return;
    facts_[id].is_alive = false;
    retired_.push_back(id);
  }

  [[nodiscard]] constexpr mark here() const {
    return {clauses_.word_count(), facts_.size(), mentions_.size(), edits_.size(), retired_.size()};
  }
  constexpr void undo_to(const mark& earlier) {
    for (size_t i = edits_.size(); i != earlier.edits; --i) symbols_[edits_[i - 1].symbol] = edits_[i - 1].before;
    for (size_t i = earlier.retired; i != retired_.size(); ++i) facts_[retired_[i]].is_alive = true;
    clauses_.truncate(earlier.clause_words);
    facts_.truncate(earlier.facts);
    mentions_.truncate(earlier.mentions);
    edits_.truncate(earlier.edits);
    retired_.truncate(earlier.retired);
  }

 private:
  struct symbol_mention {
    fact_id fact;
    uint32_t earlier;
  };
  struct symbol_edit {
    symbol_id symbol = 0;
    symbol_facts before{};
  };
  static constexpr symbol_facts nothing{};

  constexpr void mention(symbol_id named, fact_id id) {
    const uint32_t last = symbols_[named].last_mention;
    if (last != no_entry_id && mentions_[last].fact == id) return;
    symbol_facts& record = edit(named);
    record.last_mention = static_cast<uint32_t>(mentions_.size());
    ++record.mention_count;
    mentions_.push_back({id, last});
  }

  symbol_index index_;
  buffer<symbol_facts, 4> symbols_;
  clause_list clauses_;
  buffer<stored_fact, 4> facts_;
  buffer<symbol_mention, 4> mentions_;
  buffer<symbol_edit, 4> edits_;
  buffer<fact_id, 4> retired_;
  bool may_have_definitions_ = false;
};

}  // namespace opsig::detail::reasoning
