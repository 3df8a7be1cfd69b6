// Remembers answers for as long as the facts stay the same, since the layers of a graph repeat their questions.
#pragma once

#include <opsig/base/bytes.hpp>
#include <opsig/facts/terms.hpp>

namespace opsig::detail::reasoning {

// One product takes in two words.
constexpr uint64_t hash_of(word_range words, uint64_t seed = 0) {
  constexpr uint64_t left_mask = 0xa0761d6478bd642f;
  constexpr uint64_t right_mask = 0x9e3779b97f4a7c15;
  uint64_t hash = seed ^ left_mask;
  const word* at = words.first;
  for (; words.last - at >= 2; at += 2)
    hash = folded_product(hash ^ static_cast<uint64_t>(at[0]), right_mask ^ static_cast<uint64_t>(at[1]));
  return folded_product(at == words.last ? hash : hash ^ static_cast<uint64_t>(*at), right_mask);
}

enum class question : uint8_t { simplest_form, is_settled, verdict, is_learnt, final_form, results };

// Questions and answers are words. A constant expression has no steps to spare for it, and remembers nothing.
class memo {
 public:
  // Null if it is not remembered. The words last until the next change.
  [[nodiscard]] constexpr word_range find(question kind, word_range subject) const OPSIG_DETAIL_VIEWED {
    if (words_.empty()) return {};
    const entry& found = entries_[place_of(key_of(kind, subject), subject)];
    if (found.era != era_) return {};
    const word* const answer = subject_of(found).last;
    return {answer, answer + found.answer_size};
  }
  [[nodiscard]] constexpr bool has(question kind, word_range subject) const {
    return find(kind, subject).first != nullptr;
  }

  constexpr void add(question kind, word_range subject, word_range answer = {}) {
    if (OPSIG_DETAIL_AT_COMPILE_TIME() || subject.size() + answer.size() > UINT16_MAX) return;
    if (words_.size() > max_words) forget();
    if (2 * added_ >= entries_.size()) grow();
    ++added_;
    const uint64_t key = key_of(kind, subject);
    entries_[place_of(key, subject)] = {era_, key, static_cast<uint32_t>(words_.size()),
                                        static_cast<uint16_t>(subject.size()), static_cast<uint16_t>(answer.size())};
    words_.append(subject.first, subject.size());
    if (!answer.empty()) words_.append(answer.first, answer.size());
  }
  constexpr void forget() {
    words_.clear();
    added_ = 0;
    ++era_;
  }
  // Changes each time that it forgets.
  [[nodiscard]] constexpr uint64_t era() const { return era_; }

 private:
  static constexpr size_t max_words = 32'768;

  struct entry {
    uint64_t era = 0;
    uint64_t key = 0;
    uint32_t offset = 0;
    uint16_t subject_size = 0;
    uint16_t answer_size = 0;
  };

  // The kind in the top byte, and a hash of the subject below it.
  static constexpr uint64_t key_of(question kind, word_range subject) {
    return uint64_t(kind) << 56U | hash_of(subject, uint64_t(kind)) >> 8U;
  }
  [[nodiscard]] constexpr word_range subject_of(const entry& known) const OPSIG_DETAIL_VIEWED {
    return {words_.data() + known.offset, words_.data() + known.offset + known.subject_size};
  }
  // The entry of that question, or else a free one. At most half are in use.
  [[nodiscard]] constexpr size_t place_of(uint64_t key, word_range subject) const {
    const size_t mask = entries_.size() - 1;
    size_t at = key & mask;
    while (entries_[at].era == era_ && (entries_[at].key != key || !same_words(subject_of(entries_[at]), subject)))
      at = (at + 1) & mask;
    return at;
  }
  constexpr void grow() {
    const buffer<entry, 1> earlier = static_cast<buffer<entry, 1>&&>(entries_);
    entries_.clear();
    entries_.append_copies(earlier.empty() ? 64 : 4 * earlier.size(), {});
    for (const entry& next : earlier)
      if (next.era == era_) entries_[place_of(next.key, subject_of(next))] = next;
  }

  buffer<entry, 1> entries_;
  buffer<word, 1> words_;
  size_t added_ = 0;
  uint64_t era_ = 1;
};

}  // namespace opsig::detail::reasoning
