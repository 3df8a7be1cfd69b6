// The values in scope and their types. The parser and the printer each keep one, so that they agree on every name.
#pragma once

#include <opsig/text/builder.hpp>
#include <opsig/text/function_table.hpp>
#include <opsig/text/names.hpp>
#include <opsig/text/op_scope.hpp>

namespace opsig::detail {

inline constexpr type function_type = type::custom("func");

// What a call calls: a value, or else an op.
struct call_target {
  slot value = no_slot;
  op_view op{};
};

class environment {
 public:
  // Starts in the host's scope; the file is a block inside it.
  constexpr explicit environment(const registry_view& registry) : ops(registry) {}

  op_scope ops;
  function_table functions;

  [[nodiscard]] constexpr const name_stack& names() const OPSIG_DETAIL_VIEWED { return names_; }
  [[nodiscard]] constexpr size_t depth() const { return blocks_.size(); }
  [[nodiscard]] constexpr size_t depth_of(slot at) const { return values_[at].depth; }
  [[nodiscard]] constexpr uint32_t line_of(slot at) const { return values_[at].line; }
  [[nodiscard]] constexpr function_index function_of(slot at) const {
    return at == no_slot ? no_function : values_[at].function;
  }
  [[nodiscard]] constexpr type type_of(slot at) const {
    if (at == no_slot) return none_type;
    return type_access::make({words_.data() + values_[at].type_at, values_[at].type_size});
  }
  // Whatever is not known to be data may be called.
  [[nodiscard]] constexpr bool is_callable(slot at) const {
    const type_kind kind = type_view{words_.data() + values_[at].type_at, 1}.kind();
    return kind == type_kind::unknown || kind == type_kind::custom;
  }
  // All that were ever defined. One with a very large type counts as several.
  [[nodiscard]] constexpr size_t counted_values() const { return counted_values_; }

  constexpr slot define(const name_key& key, const type& t, uint32_t line = 0) {
    const type_view stored = type_access::view(usable_type(t));
    const auto here = static_cast<uint32_t>(depth());
    const uint32_t type_at = store(stored);
    *values_.extend(1) = {type_at, static_cast<uint32_t>(stored.size), no_function, line, here, here};
    counted_values_ += 1 + stored.size / words_for_each_count;
    return names_.push(key);
  }
  // Without `knows_results`, calls are free to say what they give, until the function's return is judged.
  constexpr slot define_callable(const name_key& key, type_range parameters, bool knows_results, type_range results,
                                 uint32_t line = 0) {
    scope_symbols& symbols = functions.symbols;
    while (symbols.value_count() < names_.size()) symbols.add_value(type_of(symbols.value_count()));
    const slot at = define(key, function_type, line);
    values_[at].function = functions.add(at, parameters);
    if (knows_results) functions.set_results(values_[at].function, results);
    return at;
  }
  constexpr slot declare(const name_key& key, const declaration& declared) {
    if (!declared.has_signature) return define(key, declared.type, declared.where.line);
    return define_callable(key, declared.parameters, true, declared.results, declared.where.line);
  }

  // `function` is the value whose body this is, if any. It stays open until `functions` is told to close it.
  constexpr void enter(slot function = no_slot) {
    block& added = *blocks_.extend(1);
    added = {names_.size(), function, words_.size(), functions.size(), {}};
    if (function_of(function) != no_function) functions.open(function_of(function));
  }
  constexpr void leave() {
    const block& last = blocks_.back();
    for (const slot at : last.captures) --values_[at].captured_to;
    functions.symbols.forget_values_from(last.first);
    functions.truncate(last.function_count);
    names_.truncate(last.first);
    values_.truncate(last.first);
    words_.truncate(last.word_count);
    ops.leave(depth());
    blocks_.truncate(depth() - 1);
  }

  // Notes a use here, so that every block between the definition and this one captures it.
  constexpr void use(slot at) {
    for (uint32_t& reached = values_[at].captured_to; reached < depth(); ++reached)
      blocks_[reached].captures.push_back(at);
  }
  // Of the innermost block. A function does not capture itself.
  [[nodiscard]] constexpr buffer<slot, 8> captures() const {
    buffer<slot, 8> all;
    for (const slot at : blocks_[depth() - 1].captures)
      if (at != blocks_[depth() - 1].function) all.push_back(at);
    return all;
  }

  // The one judge of calls, of ops and of values alike.
  constexpr bool judge(const call_target& target, const call& args, judgement& out) {
    out.clear();
    if (target.value != no_slot) {
      if (judge_value(target.value, args, out)) return true;
      out.error.in_op(label_of(target.value));
      return false;
    }
    if (signature_access::record(target.op).has_feature(successors_feature)) [[unlikely]]
      return refuse_branch(target.op, out);
    const inference inferred = target.op.infer(args);
    if (!inferred) {
      out.error = inferred.error();
      return false;
    }
    out.results.append(inferred.data(), inferred.size());
    if (inferred.assumptions().size() != 0) out.assumed.append(inferred.assumptions());
    return true;
  }
  // Makes a call or a constant that was judged valid part of the innermost block. `callee` is a value, or no_slot.
  constexpr void accept(const judgement& valid, source_place place, slot callee = no_slot, type_range operands = {}) {
    if (valid.assumed.empty() && callee == no_slot) return;
    const call_position position{place, function_of(blocks_.back().function)};
    functions.require(valid.assumed, position);
    if (function_of(callee) != no_function) functions.postpone(function_of(callee), operands, position);
  }

  // How an error names a value.
  [[nodiscard]] constexpr text label_of(slot at) const {
    return to_text(value_name{names_.key(at).view().substr(0, limits::name)});
  }

 private:
  struct stored_value {
    uint32_t type_at;
    uint32_t type_size;
    function_index function;
    uint32_t line;
    uint32_t depth;
    uint32_t captured_to;  // the depth of the innermost block that has captured it
  };
  struct block {
    slot first = 0;
    slot function = no_slot;
    size_t word_count = 0;
    function_index function_count = 0;
    buffer<slot, 4> captures;
  };
  static constexpr size_t words_for_each_count = 32;

  // A value often has the type that was stored last.
  constexpr uint32_t store(type_view t) {
    size_t same = 0;
    if (words_.size() >= t.size) {
      const word* last = words_.end() - t.size;
      while (same < t.size && last[same] == t.words[same]) ++same;
    }
    if (same != t.size) words_.append(t.words, t.size);
    return static_cast<uint32_t>(words_.size() - t.size);
  }
  OPSIG_DETAIL_COLD static constexpr bool refuse_branch(const op_view& op, judgement& out) {
    out.error = diagnostic(errc::successor_count, "it has successors, and program text has no blocks to branch to");
    out.error.in_op(op.name());
    return false;
  }
  constexpr bool judge_value(slot at, const call& args, judgement& out) {
    if (function_of(at) != no_function) return functions.judge_call(function_of(at), args, out);
    if (is_callable(at)) return infer_opaque(args, out);
    return out.refuse(errc::type_mismatch, "something to call", to_text("a value of type ", type_of(at)));
  }

  name_stack names_;
  buffer<stored_value, 8> values_;
  buffer<word, 32> words_;
  buffer<block, 4> blocks_;
  size_t counted_values_ = 0;
};

}  // namespace opsig::detail
