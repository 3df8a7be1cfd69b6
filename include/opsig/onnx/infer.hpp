// Gives every value of a resolved model its type.
#pragma once

#include <opsig/facts/facts.hpp>
#include <opsig/graph/driver.hpp>
#include <opsig/onnx/client.hpp>
#include <vector>

namespace opsig::inline v2::onnx::detail::models {

/// Its members throw check_abandoned. A value of a subgraph or function has the type of the last pass over it.
class model_inference {
  using symbol_stack = opsig::detail::symbol_stack;
  using knowledge = opsig::detail::reasoning::knowledge;

 public:
  /// With no facts, each call is inferred on its own.
  model_inference(resolved_model& model, registry_view ops, facts* known, findings& log)
      : main_(*model.main),
        known_(prepared(model, known)),
        own_symbols_(known_.last_fresh()),
        declared_(input_symbols(), known_, log),
        client_(model, ops, declared_, known != nullptr, log),
        driver_(client_, known_) {}

  /// Fresh symbols up to this number are names that the file uses.
  [[nodiscard]] std::size_t own_symbols() const { return own_symbols_; }

  void run() {
    for (std::size_t i = 0; i < main_.notes.first_computed; ++i) {
      declared_.apply_all(main_.values[i], nullptr, false);
    }
    for (value* const input : main_.inputs) {
      input->type = opsig::detail::with_sizes_named(known_.resolve(input->type), known_);
    }
    driver_.run_nodes(main_.nodes);
    driver_.simplify_results(main_.nodes);
  }

  /// After `run`, gives the body of a function the types that it has in this call.
  void run_call(const node& caller, const call_frame* frame) {
    client_.set_frame(frame);
    driver_.run_node(caller);
  }

  /// Those that whoever has the inputs can check.
  [[nodiscard]] std::vector<requirement> requirements() const {
    std::vector<requirement> all;
    const symbol_stack of_inputs = input_symbols();
    for (const auto& guard : known_.guards()) {
      const requirement& next = guard.needed;
      bool is_checkable = true;
      opsig::detail::each_symbol(next.condition,
                                 [&](const dim& symbol) { is_checkable = is_checkable && of_inputs.contains(symbol); });
      if (is_checkable) {
        all.push_back(next);
      }
    }
    return all;
  }

 private:
  [[nodiscard]] symbol_stack input_symbols() const {
    symbol_stack symbols;
    for (const type& stated : main_.notes.stated_inputs) {
      symbols.add_those_of(stated);
    }
    return symbols;
  }

  /// No fresh symbol may get a name that the file uses.
  knowledge& prepared(const resolved_model& model, facts* given) {
    if (given == nullptr) {
      no_facts_.stop_naming_sizes();
      return no_facts_;
    }
    knowledge& known = opsig::detail::facts_access::of(*given);
    for (const auto& [source, each] : model.graphs) {
      for (const type& stated : each.notes.stated_inputs) {
        opsig::detail::reserve_fresh_symbols(stated, known);
      }
      for (const declaration& stated : each.notes.declarations) {
        opsig::detail::reserve_fresh_symbols(stated.type, known);
      }
    }
    return known;
  }

  graph& main_;
  knowledge no_facts_;
  knowledge& known_;
  std::size_t own_symbols_;
  declared_types declared_;
  model_client client_;
  opsig::detail::graph_driver<node, model_client> driver_;
};

}  // namespace opsig::inline v2::onnx::detail::models
