// The values in scope and their types. The parser and the printer each keep one, so that they agree on every name.
#pragma once

#include <opsig/text/builder.hpp>
#include <opsig/text/callable.hpp>
#include <opsig/text/name_stack.hpp>
#include <opsig/text/names.hpp>
#include <opsig/text/op_scope.hpp>

namespace opsig::detail {

inline constexpr type function_type = type::custom("func");

// An invalid type is reported once, where it is written; its uses see an unknown one.
constexpr const type& usable_type(const type& t) {
  return t.is_valid() && t.kind() < type_kind::element ? t : unknown_type;
}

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

  [[nodiscard]] constexpr const name_stack& names() const { return names_; }
  [[nodiscard]] constexpr size_t depth() const { return blocks_.size(); }
  [[nodiscard]] constexpr size_t depth_of(slot at) const { return values_[at].depth; }
  [[nodiscard]] constexpr uint32_t line_of(slot at) const { return values_[at].line; }
  [[nodiscard]] constexpr type type_of(slot at) const {
    if (at == no_slot) return none_type;
    return type_access::make({words_.data() + values_[at].type_at, values_[at].type_size});
  }
  // Whatever is not known to be data may be called.
  [[nodiscard]] constexpr bool is_callable(slot at) const {
    const type_kind kind = type_view{words_.data() + values_[at].type_at, 1}.kind();
    return kind == type_kind::unknown || kind == type_kind::custom;
  }

  constexpr slot define(const name_key& key, const type& t, uint32_t line = 0) {
    const type_view stored = type_access::view(usable_type(t));
    const auto here = static_cast<uint32_t>(depth());
    const uint32_t type_at = store(stored);
    *values_.extend(1) = {type_at, static_cast<uint32_t>(stored.size), no_slot, line, here, here};
    return names_.push(key);
  }
  // Without `knows_results`, calls are free to say what they give, until set_results.
  constexpr slot define_callable(const name_key& key, type_range parameters, bool knows_results, type_range results,
                                 uint32_t line = 0) {
    index_symbols();
    callable& added = *callables_.extend(1);
    added = callable();
    for (const type& t : parameters) add_to_signature(added, t);
    added.parameter_count = parameters.size();
    const slot at = define(key, function_type, line);
    values_[at].callable = static_cast<uint32_t>(callables_.size() - 1);
    if (knows_results) set_results(at, results);
    return at;
  }
  constexpr slot declare(const name_key& key, const declaration& declared) {
    if (!declared.has_signature) return define(key, declared.type, declared.where.line);
    return define_callable(key, declared.parameters, true, declared.results, declared.where.line);
  }
  constexpr void set_results(slot function, type_range results) {
    callable& target = callables_[values_[function].callable];
    for (const type& t : results) add_to_signature(target, t);
    target.knows_results = true;
  }

  // `function` is the value whose body this is, if any.
  constexpr void enter(slot function = no_slot) {
    block& added = *blocks_.extend(1);
    added = {names_.size(), function, words_.size(), callables_.size(), {}};
  }
  constexpr void leave() {
    const block& last = blocks_.back();
    for (const slot at : last.captures) --values_[at].captured_to;
    for (; !symbol_sources_.empty() && symbol_sources_.back() >= last.first; symbols_.truncate(symbols_.size() - 1))
      symbol_sources_.truncate(symbol_sources_.size() - 1);
    if (indexed_ > last.first) indexed_ = last.first;
    names_.truncate(last.first);
    values_.truncate(last.first);
    words_.truncate(last.word_count);
    callables_.truncate(last.callable_count);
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
  constexpr bool infer(const call_target& target, const call& args, result_types& results, diagnostic& error) const {
    results.clear();
    if (target.value != no_slot) {
      if (infer_value(target.value, args, results, error)) return true;
      error.in_op(to_text(value_label(target.value)));
      return false;
    }
    const inference inferred = target.op.infer(args);
    results.append(inferred.data(), inferred.size());
    if (!inferred) error = inferred.error();
    return static_cast<bool>(inferred);
  }

 private:
  struct stored_value {
    uint32_t type_at;
    uint32_t type_size;
    uint32_t callable;
    uint32_t line;
    uint32_t depth;
    uint32_t captured_to;  // the depth of the innermost block that has captured it
  };
  struct block {
    slot first = 0;
    slot function = no_slot;
    size_t word_count = 0;
    size_t callable_count = 0;
    buffer<slot, 4> captures;
  };

  // A value often has the type that was stored last.
  constexpr uint32_t store(type_view t) {
    size_t same = 0;
    if (words_.size() >= t.size)
      for (const word* last = words_.end() - t.size; same < t.size && last[same] == t.words[same];) ++same;
    if (same != t.size) words_.append(t.words, t.size);
    return static_cast<uint32_t>(words_.size() - t.size);
  }
  [[nodiscard]] constexpr value_name value_label(slot at) const { return {names_.key(at).view().substr(0, 255)}; }
  constexpr bool infer_value(slot at, const call& args, result_types& results, diagnostic& error) const {
    if (values_[at].callable != no_slot) return infer_callable(callables_[values_[at].callable], args, results, error);
    if (is_callable(at)) return infer_opaque(args, results, error);
    error = diagnostic(errc::type_mismatch).mismatch("something to call", to_text("a value of type ", type_of(at)));
    return false;
  }

  // A clash of hashes only makes a function less generic, which is sound.
  static constexpr name_key symbol_key(const dim& symbol) {
    return {"", 0, static_cast<uint32_t>(hash_symbol(symbol)) | 1U << 31};
  }
  // Put off until a callable is defined, since most values are never followed by one.
  constexpr void index_symbols() {
    for (; indexed_ < names_.size(); ++indexed_) {
      each_symbol(type_of(indexed_), [&](const dim& symbol) {
        if (symbols_.find(symbol_key(symbol)) != no_slot) return;
        symbols_.push(symbol_key(symbol));
        symbol_sources_.push_back(indexed_);
      });
    }
  }
  constexpr void add_to_signature(callable& target, const type& t) {
    target.types.push_back(usable_type(t));
    each_symbol(usable_type(t), [&](const dim& symbol) {
      if (symbols_.find(symbol_key(symbol)) != no_slot) target.outer_symbols.push_back(symbol);
    });
  }

  name_stack names_;
  buffer<stored_value, 8> values_;
  buffer<word, 32> words_;
  buffer<callable, 1> callables_;
  buffer<block, 4> blocks_;
  name_stack symbols_;  // those in the types of the first `indexed_` values
  buffer<slot, 8> symbol_sources_;
  slot indexed_ = 0;
};

}  // namespace opsig::detail
