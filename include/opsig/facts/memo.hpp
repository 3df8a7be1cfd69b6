// Remembers answers for as long as the facts stay the same, since the layers of a graph repeat their questions.
#pragma once

#include <opsig/base/bytes.hpp>
#include <opsig/facts/terms.hpp>

namespace opsig::detail::reasoning {

constexpr uint64_t hash_of(word_range words, uint64_t seed = 0) {
  for (const word* at = words.first; at != words.last; ++at)
    seed = folded_product(seed ^ static_cast<uint64_t>(*at), 0x9e3779b97f4a7c15);
  return seed;
}

enum class question : uint8_t { simplest_form, is_settled, verdict, is_learnt };

// Questions and answers are words. A constant expression has no steps to spare for it, and remembers nothing.
class memo {
 public:
  // Null if it is not remembered. The words last until the next change.
  [[nodiscard]] constexpr word_range find(question kind, word_range subject) const OPSIG_DETAIL_VIEWED {
    if (words_.empty()) return {};
    const entry& found = entries_[place_of(kind, subject)];
    if (found.era != era_ || found.kind != kind) return {};
    const word* const first = words_.data() + found.offset;
    const word* const answer = first + found.subject_size;
    if (!same_words({first, answer}, subject)) return {};
    return {answer, answer + found.answer_size};
  }
  [[nodiscard]] constexpr bool has(question kind, word_range subject) const {
    return find(kind, subject).first != nullptr;
  }

  constexpr void add(question kind, word_range subject, word_range answer = {}) {
    if (OPSIG_DETAIL_AT_COMPILE_TIME() || subject.size() > max_words) return;
    if (entries_.empty()) entries_.append_copies(entry_count, {});
    if (words_.size() > max_words) forget();
    entries_[place_of(kind, subject)] = {era_, static_cast<uint32_t>(words_.size()),
                                         static_cast<uint16_t>(subject.size()), static_cast<uint8_t>(answer.size()),
                                         kind};
    words_.append(subject.first, subject.size());
    if (!answer.empty()) words_.append(answer.first, answer.size());
  }
  constexpr void forget() {
    words_.clear();
    ++era_;
  }

 private:
  static constexpr size_t entry_count = 256;
  static constexpr size_t max_words = 16'384;
  static_assert(max_polynomial_words <= UINT8_MAX);

  struct entry {
    uint64_t era = 0;
    uint32_t offset = 0;
    uint16_t subject_size = 0;
    uint8_t answer_size = 0;
    question kind{};
  };

  static constexpr size_t place_of(question kind, word_range subject) {
    return hash_of(subject, static_cast<uint64_t>(kind)) % entry_count;
  }

  buffer<entry, 1> entries_;
  buffer<word, 1> words_;
  uint64_t era_ = 1;
};

}  // namespace opsig::detail::reasoning
