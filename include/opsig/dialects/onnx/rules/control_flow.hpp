// The results of If, Loop, Scan and SequenceMap, from the argument and result types of their regions.
#pragma once

#include <opsig/dialects/onnx/rules/region_arguments.hpp>

namespace opsig::onnx::detail {

// Sets a result that is one value or the other. They may differ in shape only.
constexpr void set_either(rule_context& c, size_t position, const type& a, const type& b, std::string_view what) {
  c.set_result(position, c.same(without_shapes(a), without_shapes(b), what));
  c.set_result(position, join(a, b));
}

// Shapes are not compared: they may change from one iteration to the next.
constexpr void pass_to_body(rule_context& c, const type& argument, const type& passed) {
  c.same(without_shapes(argument), without_shapes(passed), "the body's argument");
}

// Under facts a condition may be a formula, and then so is each size in which the branches differ.
constexpr void set_selected(rule_context& c, size_t position, const dim& cond, const type& yes, const type& no) {
  if (!c.has_facts() || !yes.has_rank() || !no.has_rank() || yes.rank() != no.rank()) return;
  shape dims;
  for (size_t i = 0; i < yes.rank(); ++i) dims.push_back(selected(c, cond, yes.dim(i), no.dim(i)));
  c.set_shape(position, dims);
  if (yes.value_count() == 0 || yes.value_count() != no.value_count()) return;
  shape values;
  for (size_t i = 0; i < yes.value_count(); ++i) values.push_back(selected(c, cond, yes.value(i), no.value(i)));
  c.set_result(position, c.result(position).with_values(values));
}

constexpr void infer_if(rule_context& c) {
  const region_type yes = c.region("then_branch");
  const region_type no = c.region("else_branch");
  require_single(c, c.input("cond"), "cond");
  c.require(yes.arguments.size() + no.arguments.size(), relation::equal, 0, "the branches' arguments");
  c.require(no.results.size(), relation::equal, yes.results.size(), "the else branch's results");
  c.set_result_count("outputs", yes.results.size());
  const dim cond = scalar_of(c.input("cond"));
  for (size_t i = 0; i < c.result_count() && c.ok(); ++i) {
    set_either(c, i, no.results[i], yes.results[i], "the else branch's result");
    if (cond.is_constant())
      c.set_result(i, (cond == 0 ? no : yes).results[i]);
    else if (cond.is_known())
      set_selected(c, i, cond, yes.results[i], no.results[i]);
  }
}

// The last value of something that each of `trips` iterations passes to the next.
constexpr void set_carried(rule_context& c, size_t position, const type& initial, const type& next, const dim& trips) {
  const bool unwraps = initial.kind() == type_kind::opt && next.kind() != type_kind::opt && !next.is_unknown();
  set_either(c, position, next, unwraps ? initial.param(0) : initial, "the value that the body carries on");
  if (surely(c, trips, relation::greater, 0)) c.set_result(position, next);
  if (trips == 0 && !unwraps) c.set_result(position, initial);
}

// What each iteration gives, stacked along a new axis.
constexpr type stacked(rule_context& c, const type& item, const dim& count, int64_t axis) {
  if (!item.is_tensor() && !item.is_unknown()) c.fail("a scan output must be a tensor, but the body gives ", item);
  if (!item.has_rank()) return type::unranked(item.element());
  shape dims = item.shape();
  dims.insert(c.axis(axis, item.rank() + 1, "a scan output's axis"), count);
  return item.with_shape(dims);
}

// Runtimes stop on the body's condition even where the call gives none, so it must be known to hold.
constexpr dim trip_count(rule_context& c, const type& limit, const type& cond, const type& body_cond) {
  const dim start = cond.is_none() ? dim(1) : scalar_of(cond);
  const dim most = (max)(scalar_of(limit), 0);
  if (start == 0 || most == 0) return 0;
  if (start == 1 && scalar_of(body_cond) == 1 && !limit.is_none()) return named(c, most, 0, {});
  const dim first_trip = limit.is_none() ? dim(1) : (min)(most, 1);
  return c.fresh_size(start == 1 ? first_trip : dim(0), most);
}

constexpr void infer_loop(rule_context& c) {
  const region_type body = c.region("body");
  const type_range initial = c.inputs("v_initial");
  require_single(c, c.input("M"), "M");
  require_single(c, c.input("cond"), "cond");
  if (!c.require(body.arguments.size(), relation::equal, 2 + initial.size(), "the body's arguments") ||
      !c.require(body.results.size(), relation::greater, initial.size(), "the body's results"))
    return;
  pass_to_body(c, body.arguments[0], type::unranked(i64));
  pass_to_body(c, body.arguments[1], type::unranked(boolean));
  c.same(body.results[0], type::unranked(boolean), "the body's first result");
  c.set_result_count("v_final_and_scan_outputs", body.results.size() - 1);
  const dim trips = trip_count(c, c.input("M"), c.input("cond"), body.results[0]);
  for (size_t i = 0; i < c.result_count() && c.ok(); ++i) {
    if (i < initial.size()) {
      pass_to_body(c, body.arguments[2 + i], initial[i]);
      set_carried(c, i, initial[i], body.results[1 + i], trips);
    } else {
      c.set_result(i, stacked(c, body.results[1 + i], trips, 0));
    }
  }
}

// Checks what every version of Scan asks of its body, and gives the number of states.
constexpr size_t scan_states(rule_context& c, const type_range& operands, const region_type& body) {
  const auto scanned = c.attr("num_scan_inputs").as<size_t>();
  if (!c.require(scanned, relation::less_equal, operands.size(), "num_scan_inputs")) return 0;
  c.require(body.arguments.size(), relation::equal, operands.size(), "the body's arguments");
  c.require(body.results.size(), relation::greater_equal, operands.size() - scanned, "the body's results");
  c.set_result_count("final_state_and_scan_outputs", body.results.size());
  for (size_t i = 0; i < operands.size() && c.ok(); ++i) pass_to_body(c, body.arguments[i], operands[i]);
  return operands.size() - scanned;
}

constexpr void require_one_each(rule_context& c, std::string_view name, size_t count) {
  if (const attr_view items = c.find_attr(name))
    c.require(items.size(), relation::equal, count, text("the length of ") << name);
}

constexpr void infer_scan(rule_context& c) {
  const region_type body = c.region("body");
  const type_range operands = c.inputs();
  const size_t states = scan_states(c, operands, body);
  if (!c.ok()) return;
  require_one_each(c, "scan_input_axes", operands.size() - states);
  require_one_each(c, "scan_input_directions", operands.size() - states);
  require_one_each(c, "scan_output_axes", c.result_count() - states);
  require_one_each(c, "scan_output_directions", c.result_count() - states);
  dim length;
  for (size_t i = states; i < operands.size(); ++i) {
    if (!operands[i].has_rank()) continue;
    const size_t axis = c.axis(ints_attr(c, "scan_input_axes")[i - states], operands[i].rank(), "a scan input's axis");
    length = c.same(length, operands[i].dim(axis), "the length of the scan");
  }
  for (size_t i = 0; i < c.result_count() && c.ok(); ++i) {
    if (i < states) {
      set_carried(c, i, operands[i], body.results[i], length);
    } else {
      c.set_result(i, stacked(c, body.results[i], length, ints_attr(c, "scan_output_axes")[i - states]));
    }
  }
}

// In version 8 every operand and result has a batch axis first, and the scan runs along the second.
constexpr void infer_batched_scan(rule_context& c) {
  const region_type body = c.region("body");
  const type_range operands = c.inputs("initial_state_and_scan_inputs");
  const size_t states = scan_states(c, operands, body);
  if (!c.ok()) return;
  require_one_each(c, "directions", operands.size() - states);
  dim batch = c.input("sequence_lens").dim(0);
  dim length;
  for (size_t i = 0; i < operands.size(); ++i) {
    if (operands[i].has_rank())
      c.require(operands[i].rank(), relation::greater, i < states ? 0 : 1, "an operand's rank");
    batch = c.same(batch, operands[i].dim(0), "the batch size");
    if (i >= states) length = c.same(length, operands[i].dim(1), "the length of the scan");
  }
  for (size_t i = 0; i < c.result_count() && c.ok(); ++i) {
    const type each = i < states ? body.results[i] : stacked(c, body.results[i], length, 0);
    if (i < states) {
      set_either(c, i, stacked(c, each, batch, 0), operands[i].without_values(), "the state that the body carries on");
    } else {
      c.set_result(i, stacked(c, each, batch, 0));
    }
  }
}

constexpr void infer_sequence_map(rule_context& c) {
  const region_type body = c.region("body");
  if (!c.require(body.arguments.size(), relation::equal, c.inputs().size(), "the body's arguments")) return;
  for (size_t i = 0; i < c.inputs().size(); ++i) {
    pass_to_body(c, body.arguments[i], item_or_whole(c.inputs()[i]));
  }
  c.set_result_count("out_sequence", body.results.size());
  for (size_t i = 0; i < c.result_count() && c.ok(); ++i) c.set_result(i, type::seq(body.results[i]));
}

}  // namespace opsig::onnx::detail
