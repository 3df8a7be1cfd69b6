// The layers of a graph repeat their calls. A call that was inferred under the same facts gives its results again.
#pragma once

#include <opsig/facts/recall.hpp>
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
    const word_range answer = answers_.find(reasoning::question::results, words_of(question_));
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
  using word_list = buffer<word, 96>;
  static constexpr size_t max_attr_bytes = 512;

  static constexpr word_range words_of(const word_list& list OPSIG_DETAIL_VIEWED) { return {list.begin(), list.end()}; }
  static constexpr void put(word_list& list, const type& t) {
    const type_view view = type_access::view(t);
    list.push_back(static_cast<word>(view.size));
    list.append(view.words, view.size);
  }
  void put(std::string_view bytes) {
    question_.push_back(static_cast<word>(bytes.size()));
    for (; bytes.size() >= sizeof(word); bytes.remove_prefix(sizeof(word)))
      question_.push_back(static_cast<word>(load64(bytes.data())));
    uint64_t tail = 0;
    for (const char next : bytes) tail = tail << 8U | static_cast<uint8_t>(next);
    question_.push_back(static_cast<word>(tail));
  }
  void put(const void* address) { question_.push_back(static_cast<word>(reinterpret_cast<uintptr_t>(address))); }

  // False for a call that has more to it than operands and small attributes.
  bool spell_question(const signature& op, const call& args) {
    const bool has_groups = !args.input_groups.empty() || !args.output_groups.empty();
    if (has_groups || !args.regions.empty() || !args.results.empty() || !args.successors.empty()) return false;
    question_.clear();
    put(signature_access::record(op).at);
    put(signature_access::rules(op).data());
    question_.push_back(static_cast<word>(args.result_count));
    question_.push_back(static_cast<word>(args.inputs.size()));
    for (const type& operand : args.inputs) put(question_, operand);
    for (const named_attr& attr : args.attrs) {
      if (encoding_of(attr.value).size() > max_attr_bytes) return false;
      put(attr.name);
      put(encoding_of(attr.value));
    }
    return true;
  }

  constexpr void follow(reasoning::knowledge& known) {
    if (known.answers().era() != facts_era_) answers_.forget();
    facts_era_ = known.answers().era();
  }
  constexpr void remember(reasoning::knowledge& known, const inference& out) {
    word_list results;
    for (const type& result : out) put(results, result);
    follow(known);
    answers_.add(reasoning::question::results, words_of(question_), words_of(results));
  }
  static constexpr void read_results(word_range answer, inference& out) {
    for (const word* at = answer.first; at != answer.last; at += 1 + *at)
      inference_access::types(out).push_back(type_access::make({at + 1, static_cast<size_t>(*at)}));
  }

  word_list question_;
  reasoning::memo answers_;
  uint64_t facts_era_ = 0;
};

}  // namespace opsig::detail
