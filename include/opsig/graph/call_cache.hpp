// The layers of a graph repeat their calls. A call that was inferred under the same facts gives its results again.
#pragma once

#include <opsig/facts/knowledge.hpp>
#include <opsig/facts/question_words.hpp>
#include <opsig/infer/call.hpp>
#include <opsig/infer/inference.hpp>
#include <opsig/signature/signature.hpp>

namespace opsig::detail {

class call_cache {
 public:
  // `infer(call, inference&)` is called unless the answer is remembered. That has the results, and no assumptions.
  template <class Infer>
  constexpr void run(const signature& op, const call& args, reasoning::knowledge& known, inference& out,
                     const Infer& infer) {
    if (OPSIG_DETAIL_AT_COMPILE_TIME() || !spell_question(op, args)) return infer(args, out);
    follow(known);
    const word_range answer = answers_.find(reasoning::question::results, question_.words());
    if (answer.first != nullptr) return read_results(answer, out);

    bool has_read_context = false;
    call watched = args;
    watched.context.note_reads_in(has_read_context);
    const size_t earlier_symbols = known.last_fresh();
    infer(watched, out);
    // Each call needs fresh symbols of its own.
    if (out && !has_read_context && known.last_fresh() == earlier_symbols) remember(known, out);
  }

 private:
  // False for a call that has more to it than operands, results and small attributes.
  bool spell_question(const signature& op, const call& args) {
    const bool has_groups = !args.input_groups.empty() || !args.output_groups.empty();
    if (has_groups || !args.regions.empty() || !args.successors.empty()) return false;
    question_.clear();
    question_.put_address(signature_access::record(op).at);
    question_.put_address(signature_access::rules(op).data());
    question_.put(static_cast<word>(args.result_count));
    put_types(args.inputs);
    put_types(args.results);
    return question_.put(args.attrs);
  }

  OPSIG_DETAIL_INLINE void put_types(const type_range types) {
    question_.put(static_cast<word>(types.size()));
    for (size_t i = 0; i != types.size(); ++i) question_.put(types[i]);
  }

  constexpr void follow(reasoning::knowledge& known) {
    if (known.answers().era() != facts_era_) answers_.forget();
    facts_era_ = known.answers().era();
  }
  constexpr void remember(reasoning::knowledge& known, const inference& out) {
    reasoning::question_words results;
    for (const type& result : out) results.put(result);
    follow(known);
    answers_.add(reasoning::question::results, question_.words(), results.words());
  }
  static constexpr void read_results(word_range answer, inference& out) {
    for (const word* at = answer.first; at != answer.last; at += 1 + *at)
      type_access::assign(*inference_access::types(out).extend(1), {at + 1, static_cast<size_t>(*at)});
  }

  reasoning::question_words question_;
  reasoning::memo answers_;
  uint64_t facts_era_ = 0;
};

}  // namespace opsig::detail
