#include "infer.hpp"

#include <algorithm>
#include <deque>
#include <opsig/onnx/leniency.hpp>
#include <utility>
#include <vector>

#include "call_frame.hpp"
#include "declared_types.hpp"
#include "region_arguments.hpp"
#include "tool.hpp"

namespace opsig::onnx_tool {
namespace {

/// What holds for a carried value both before and after an iteration.
type widened(const type& before, const type& after) {
  // A body may give back the content of the optional that it was passed.
  const bool unwrapped = before.kind() == type_kind::opt && after.kind() != type_kind::opt && !after.is_unknown();
  const type next = unwrapped ? type::opt(after) : after;
  return compatible(without_shapes(before), without_shapes(next)) ? join(before, next) : before;
}

/// The regions of one call, and the types that they point to.
struct checked_regions {
  std::deque<std::vector<type>> storage;
  std::vector<region_type> regions;
};

class type_inferrer {
 public:
  type_inferrer(program& model, const call_frame* frame, findings& log) : model_(model), log_(log), frame_(frame) {}

  void run_block(const block& body, bool in_subgraph) {
    spend_on(model_, body.work, active_.size(), log_);
    active_.push_back(&body);
    for (value_id value = body.values.first; value < body.first_computed; ++value) {
      declare(value, nullptr, in_subgraph);
    }
    for (const step& next : body.steps) {
      if (!run_step(next)) {
        std::fill_n(model_.types.begin() + next.results.first, next.results.size, type());
      }
      for (std::uint32_t i = 0; i < next.results.size; ++i) {
        declare(next.results.first + i, next.node, in_subgraph);
      }
    }
    active_.pop_back();
  }

  [[gnu::noinline]] bool run_function(const step& next) {
    const block& body = model_.blocks.at(&next.function->body);
    const std::size_t inputs = body.stated_inputs.size();
    if (next.operands.size > inputs || next.results.size > body.results.size()) {
      const bool operands = next.operands.size > inputs;
      log_.error(*next.node, operands ? errc::operand_count : errc::result_count,
                 say("expected at most ", operands ? inputs : body.results.size(), operands ? " operands" : " results",
                     ", found ", operands ? next.operands.size : next.results.size));
      return false;
    }
    // Recursion has been reported. A function can also come round through a graph that it was passed.
    if (std::ranges::find(active_, &body) != active_.end()) {
      return false;
    }
    const auto operands = next.operands.of(model_.operands);
    for (std::size_t i = 0; i < inputs; ++i) {
      model_.types[body.values.first + i] = model_.types[i < operands.size() ? operands[i] : skipped_value];
    }
    const call_frame frame{next.node, next.function, frame_};
    const findings::inside in_call(log_, *next.node);
    frame_ = &frame;
    run_block(body, true);  // like a subgraph's, the types that it states may hold for only some calls
    frame_ = frame.caller;
    for (std::size_t i = 0; i < next.results.size; ++i) {
      const type& result = model_.types[body.results[i]];
      model_.types[next.results.first + i] = result.is_none() ? type() : result;
    }
    return true;
  }

 private:
  void declare(value_id value, const proto::node* producer, bool in_subgraph) {
    for (std::uint32_t at = model_.declared[value]; at != 0; at = model_.declarations[at].next) {
      const declaration& stated = model_.declarations[at];
      const place where = producer != nullptr ? place(*producer) : place(stated.noun, model_.names[value]);
      apply_declaration(model_.types[value], stated, model_.names[value], where, in_subgraph, log_);
    }
  }

  void gather_operands(const step& next, std::vector<const type*>& into) const {
    into.clear();
    for (const value_id value : next.operands.of(model_.operands)) {
      into.push_back(&model_.types[value]);
    }
  }

  /// False if the results are unknown.
  bool run_step(const step& next) {
    if (next.is_broken) {
      return false;
    }
    if (!next.op) {
      return next.function != nullptr ? run_function(next) : run_unknown_op(next);
    }
    if (next.has_graphs || next.has_references) {
      return run_op_in_context(next);
    }
    gather_operands(next, operands_);
    return run_op(next, {.inputs = operands_, .attrs = next.attrs.of(model_.attrs), .result_count = next.results.size});
  }

  bool run_op(const step& next, const call& use) {
    if (const inference results = next.op->infer(use)) {
      return accept(next, use, results);
    }
    return run_rejected_op(next, use);
  }

  [[gnu::noinline]] bool run_rejected_op(const step& next, const call& use) {
    const inference results = models::infer_leniently(*next.node, *next.op, use, builtin_ops(), log_);
    if (!results) {
      log_.error(*next.node, results.error().code(), results.error().message());
      return false;
    }
    return accept(next, use, results);
  }

  bool accept(const step& next, const call& use, const inference& results) {
    models::note_tolerated(*next.node, *next.op, use, log_);
    for (std::size_t i = 0; i < results.size() && i < next.results.size; ++i) {
      model_.types[next.results.first + i] = results.data()[i];
    }
    return true;
  }

  [[gnu::noinline]] bool run_op_in_context(const step& next) {
    std::vector<const type*> operands;
    gather_operands(next, operands);
    const std::vector<named_attr> attrs = attributes_of(next, frame_, log_);
    for (const named_attr& each : attrs) {
      spend_on(model_, active_.size() + each.value.size() / 16, 0, log_);
    }
    call use{.inputs = operands, .attrs = attrs, .result_count = next.results.size};
    const std::vector<subgraph> graphs = subgraphs_of(next, frame_);
    checked_regions checked;
    for (const subgraph& each : graphs) {
      if (each.region >= next.op->regions().size()) {
        log_.error(*next.node, errc::unknown_attribute,
                   say(next.op->name(), ": it takes no subgraph ", quote(each.name)));
        return false;
      }
      const block& body = model_.blocks.at(each.graph);
      if (!run_region(next, each, body, arguments_of(*next.op, use, each.name, body.stated_inputs), checked)) {
        return false;
      }
    }
    const std::vector<std::uint32_t> groups = region_groups(next, graphs);
    use.regions = checked.regions;
    use.region_groups = groups;
    return run_op(next, use);
  }

  /// Checks a subgraph until the types of what it carries from one iteration to the next no longer change.
  bool run_region(const step& owner, const subgraph& region, const block& body, region_arguments arguments,
                  checked_regions& into) {
    // An input that has an initializer need not be passed.
    const std::size_t inputs = body.stated_inputs.size();
    if (arguments.types.size() > inputs || arguments.types.size() + body.defaulted_inputs.size() < inputs) {
      log_.error(
          *owner.node, errc::operand_count,
          say("the subgraph ", quote(region.name), " has ", inputs, " inputs, but is passed ", arguments.types.size()));
      return false;
    }
    const findings::inside in_node(log_, *owner.node);
    const findings::inside in_subgraph(log_, {"subgraph", region.name}, arguments.never_runs);
    const call_frame* const outer = std::exchange(frame_, region.written_in);
    const std::size_t errors = log_.errors_met();
    for (bool changed = true; changed && log_.errors_met() == errors;) {
      pass_arguments(body, arguments.types);
      run_block(body, true);
      changed = false;
      for (std::size_t i = 0; i < arguments.carried && i < body.results.size(); ++i) {
        type& carried = arguments.types[arguments.first_carried + i];
        const type wider = widened(carried, model_.types[body.results[i]]);
        changed = changed || wider != carried;
        carried = wider;
      }
    }
    frame_ = outer;
    const std::vector<type>& passed = into.storage.emplace_back(std::move(arguments.types));
    std::vector<type>& results = into.storage.emplace_back();
    for (const value_id value : body.results) {
      results.push_back(model_.types[value].is_none() ? type() : model_.types[value]);
    }
    into.regions.push_back({passed, results});
    return arguments.never_runs || log_.errors_met() == errors;
  }

  void pass_arguments(const block& body, const std::vector<type>& arguments) {
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      const value_id value = body.values.first + static_cast<value_id>(i);
      model_.types[value] = arguments[i].is_none() ? type() : arguments[i];
      const place at{"input", model_.names[value]};
      apply_declaration(model_.types[value], {body.stated_inputs[i], at.noun}, at.name, at, true, log_);
    }
  }

  /// Its subgraphs can still be checked, from the types that they state.
  [[gnu::noinline]] bool run_unknown_op(const step& next) {
    checked_regions unused;
    for (const subgraph& each : subgraphs_of(next, frame_)) {
      const block& body = model_.blocks.at(each.graph);
      run_region(next, each, body, {body.stated_inputs}, unused);
    }
    return false;
  }

  program& model_;
  findings& log_;

  std::vector<const block*> active_;
  std::vector<const type*> operands_;
  const call_frame* frame_;
};

}  // namespace

void spend_on(program& model, std::size_t work, std::size_t depth, findings& log) {
  if (depth > limits::call_depth) {
    log.abandon(errc::limit,
                say("functions and subgraphs are nested more than ", limits::call_depth, " deep, which is the limit"));
  }
  if (work > model.work_left) {
    log.abandon(errc::limit, "its loops and function calls unfold to more nodes than the limit");
  }
  model.work_left -= work;
}

void infer_types(program& model, findings& log) {
  model.work_left = limits::base_work + limits::passes * model.work;
  type_inferrer(model, nullptr, log).run_block(*model.main, false);
}

void infer_call(program& model, const step& call, const call_frame* frame, findings& log) {
  type_inferrer(model, frame, log).run_function(call);
}

}  // namespace opsig::onnx_tool
