// What the calls that have been read so far assume, so that the next one can be held to it.
#pragma once

#include <opsig/infer/with_facts.hpp>
#include <opsig/text/requirements.hpp>

namespace opsig::detail {

// What a region learns ends with it. A function starts from nothing: it need not be called, and each call is held to
// what it requires.
class block_facts {
 public:
  // Bounds the work, since one call of a function can assume very much.
  constexpr explicit block_facts(size_t text_bytes) : allowance_(base_allowance + text_bytes / bytes_for_each_more) {}
  block_facts(const block_facts&) = delete;
  block_facts& operator=(const block_facts&) = delete;
  constexpr ~block_facts() {
    while (!blocks_.empty()) leave();
    delete known_;
  }

  constexpr void enter_region() {
    blocks_.push_back({.start = known_ != nullptr ? known_->here() : reasoning::knowledge::mark{}});
  }
  constexpr void enter_function() {
    blocks_.push_back({.is_function = true, .outer = known_});
    known_ = nullptr;
  }
  constexpr void leave() {
    const block left = blocks_.back();
    blocks_.truncate(blocks_.size() - 1);
    if (left.is_function) {
      delete known_;
      known_ = left.outer;
    } else if (known_ != nullptr) {
      known_->undo_to(left.start);
    }
  }

  // False at a contradiction, which teaches nothing. `subject` is the op or the function at `place`.
  OPSIG_DETAIL_NOINLINE constexpr bool learn(const requirement_list& assumed, std::string_view subject,
                                             source_place place, diagnostic& error) {
    if (assumed.size() > allowance_) return true;
    allowance_ -= assumed.size();
    condition claim;
    for (size_t i = 0; i < assumed.size(); ++i) {
      const assumption fact = assumed[i].fact;
      condition_access::add(claim, reasoning::clause(fact.left, fact.how, fact.right));
    }
    if (known_ == nullptr) known_ = new reasoning::knowledge();
    const auto name_origin = [&] { return to_text(subject, " at line ", place.line, ", column ", place.column); };
    if (known_->learn(claim, reasoning::standing::required, name_origin)) return true;
    error = refusal_of(claim, *known_).in_op(subject);
    return false;
  }

 private:
  struct block {
    bool is_function = false;
    reasoning::knowledge* outer = nullptr;
    reasoning::knowledge::mark start{};
  };
  static constexpr size_t base_allowance = 10'000;
  static constexpr size_t bytes_for_each_more = 8;

  // Of the innermost function or the file. It is made on demand, since most blocks assume nothing.
  reasoning::knowledge* known_ = nullptr;
  buffer<block, 2> blocks_;
  size_t allowance_;
};

}  // namespace opsig::detail
