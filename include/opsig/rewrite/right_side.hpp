// Builds the nodes that the text of `.to` stands for. A statement is built when its value is first needed.
#pragma once

#include <opsig/rewrite/node_maker.hpp>

namespace opsig::detail::rewriting {

// The values of a rule's expressions and functions at one match.
struct computed_values {
  type_range expressions;
  array_view<attribute> functions;
};

// Unset while it depends on a symbol.
constexpr attribute attribute_of_parameter(const type& parameter) {
  switch (parameter.kind()) {
    case type_kind::integer:
      return parameter.integer().is_constant() ? attribute(parameter.integer().value()) : attribute();
    case type_kind::integers: {
      buffer<int64_t, 8> numbers;
      for (const dim& item : parameter.integers()) numbers.push_back(item.value_or(0));
      return parameter.integers().is_static() ? attribute(array_view<int64_t>(numbers)) : attribute();
    }
    case type_kind::element:
      return parameter.element();
    case type_kind::floating:
      return parameter.floating();
    case type_kind::string:
      return parameter.name().view();
    case type_kind::unknown:
      return {};
    default:
      return parameter;
  }
}

// The operands of a call, and how many each input takes if they stand in brackets.
struct operand_list {
  value_list values;
  group_sizes groups;

  // `evaluate(term, values)` appends the values of a term.
  template <class Evaluate>
  constexpr void add_all(const rule_view& rule, term_id call, const signature& op, const Evaluate& evaluate) {
    bool has_groups = false;
    for (const term_id operand : rule.parts(call)) {
      const size_t before = values.size();
      const bool is_group = rule[operand].kind == term_kind::group;
      evaluate(operand, values);
      if (is_group && values.size() == before + 1 && !values.back()) values.truncate(before);
      groups.push_back(static_cast<uint32_t>(values.size() - before));
      has_groups = has_groups || is_group;
    }
    if (has_groups && groups.size() < op.inputs().size()) groups.append_copies(op.inputs().size() - groups.size(), 0);
    if (has_groups) return;
    groups.clear();
    while (!values.empty() && !values.back()) values.truncate(values.size() - 1);
  }
};

// Of a call whose results no statement names.
constexpr size_t least_result_count(const signature& op) {
  size_t count = 0;
  for (const output_field output : op.outputs()) count += output.min_count();
  return count == 0 && !op.outputs().empty() ? 1 : count;
}

class right_side {
 public:
  constexpr right_side(node_maker& maker OPSIG_DETAIL_VIEWED, const rule_view& rule OPSIG_DETAIL_VIEWED,
                       const match& found OPSIG_DETAIL_VIEWED, const computed_values& computed)
      : maker_(maker), rule_(rule), found_(found), computed_(computed) {
    built_.append_copies(rule.outline->term_count - rule.outline->left_end, match::unbound);
  }

  constexpr void build(value_list& results) { add_results(rule_.outline->to, results); }

 private:
  // What a body returns beyond the call's results is never built.
  constexpr void add_results(term_id id, value_list& out) {
    const size_t wanted = found_.results.size();
    if (rule_[id].kind == term_kind::choice) return add_results(chosen_branch(id), out);
    if (rule_[id].kind == term_kind::call) {
      for (const value_id next : add_call(id, wanted, rule_[rule_.outline->from].kind != term_kind::group))
        out.push_back(next);
      return;
    }
    if (rule_[id].kind != term_kind::group) return add_values(id, out);
    for (const term_id returned : rule_.parts(id)) {
      if (out.size() < wanted && maker_.graph.type_of(found_.results[out.size()]).is_none())
        out.push_back({});
      else if (out.size() < wanted)
        add_values(returned, out);
    }
  }

  constexpr void add_values(term_id id, value_list& out) {
    const term& next = rule_[id];
    if (next.kind == term_kind::choice) return add_values(chosen_branch(id), out);
    if (next.kind == term_kind::group) {
      for (const term_id member : rule_.parts(id)) add_values(member, out);
    } else if (next.kind == term_kind::input && rule_.sig.inputs()[next.index].is_variadic()) {
      for (const value_id member : found_.input(next.index)) out.push_back(member);
    } else {
      out.push_back(value_of(id));
    }
  }
  constexpr value_id value_of(term_id id, uint32_t position = 0) {
    const term& next = rule_[id];
    if (next.kind == term_kind::input)
      return found_.input(next.index).empty() ? value_id() : found_.input(next.index)[0];
    if (next.kind == term_kind::result) return value_of(next.first, next.index);
    if (next.kind == term_kind::choice) return value_of(chosen_branch(id));
    if (next.kind == term_kind::absent) return {};
    const size_t slot = id - rule_.outline->left_end;
    if (built_[slot].first == no_index) {
      const id_range made = next.kind == term_kind::call ? build_call(id) : build_constant(id);
      built_[slot] = made;
    }
    return position < built_[slot].size ? value_id{built_[slot].first + position} : value_id();
  }
  constexpr term_id chosen_branch(term_id choice) {
    const term_id condition = rule_[choice].first;
    const term_id yes = rule_[condition].next;
    return holds(condition) ? yes : rule_[yes].next;
  }
  constexpr bool holds(term_id condition) {
    if (rule_[condition].kind == term_kind::input) return !found_.input(rule_[condition].index).empty();
    const attribute value = attr_value(condition);
    return rule_[condition].kind == term_kind::variable ? static_cast<bool>(value) : value.as<int64_t>() != 0;
  }

  constexpr id_range build_constant(term_id id) {
    const attribute content = attr_value(rule_[id].first);
    if (!content) return {};
    const dtype element = rule_[id].attrs == no_term ? dtype() : attr_value(rule_[id].attrs).as<dtype>();
    if (content.kind() == attr_kind::tensor) {
      const auto stored = content.as<tensor>();
      return {maker_.add_constant(stored.type, stored.data).index, 1};
    }
    const type made = constant_type(content, element);
    if (made.is_unknown())
      maker_.stop(fit::invalid,
                  [&] { return to_text(".to is invalid: ", content, " is no constant of type ", element); });
    return {maker_.add_constant(made).index, 1};
  }
  constexpr id_range build_call(term_id id) {
    const size_t named_count = rule_[id].result_count;
    const value_range made = add_call(id, named_count != 0 ? named_count : call::any_count, false);
    return {made.empty() ? 0 : made[0].index, static_cast<uint32_t>(made.size())};
  }

  constexpr value_range add_call(term_id id, size_t result_count, bool has_results_of_root) {
    const op_view op = op_of(id);
    operand_list operands;
    operands.add_all(rule_, id, op, [&](term_id operand, value_list& out) { add_values(operand, out); });
    buffer<named_attr, 2> attrs;
    for (const term_id attr : rule_.attrs(id)) add_attrs(id, attr, op, attrs);

    const term_id rest = rule_.rest_of(id);
    const bool takes_regions = rest != no_term && found_.of_term[rule_[rest].first] == maker_.root;
    const call_groups of_root = maker_.graph.groups(maker_.graph.nodes[maker_.root]);
    call_groups groups{operands.groups};
    if (takes_regions) groups.regions = of_root.regions;
    if (takes_regions && has_results_of_root) groups.outputs = of_root.outputs;
    if (result_count == call::any_count) result_count = least_result_count(op);
    const buffer<type, 1> declared = declared_types(id);
    return maker_.add({op, rule_[id].family, operands.values, attrs, result_count, groups, has_results_of_root,
                       takes_regions, declared});
  }
  [[nodiscard]] constexpr buffer<type, 1> declared_types(term_id call) const {
    buffer<type, 1> all;
    for (term_id id = rule_[call].types; id != no_term; id = rule_[id].next) {
      if (rule_[id].kind == term_kind::absent)
        all.push_back(type());
      else
        all.push_back(computed_.expressions[rule_[id].index].param(0));
    }
    return all;
  }

  // A range stands for the version that the graph has; without one, for that of the same op on the left, or the newest.
  constexpr op_view op_of(term_id id) {
    const term& call = rule_[id];
    const op_view newest = maker_.setting.ops[call.index];
    int version = maker_.setting.versions.empty() ? 0 : version_for(newest.name(), maker_.setting.versions);
    const bool is_range = call.versions.least != call.versions.most;
    if (!is_range && (version == 0 || newest.since() <= version)) return newest;
    if (version == 0) version = version_on_left(call);
    const lookup found = maker_.setting.ops.find(newest.name(), version);
    if (is_range && found && version >= call.versions.least && version <= call.versions.most) return *found;
    maker_.stop(fit::excluded, [&] { return to_text("its ", newest.name(), " is not for version ", version); });
    return newest;
  }
  [[nodiscard]] constexpr int version_on_left(const term& call) const {
    for (const node_id matched : found_.nodes) {
      const work_node& node = maker_.graph.nodes[matched];
      if (node.family != call.family || node.op.since() > call.versions.most) continue;
      return node.op.since() > call.versions.least ? node.op.since() : call.versions.least;
    }
    return call.versions.most;
  }

  constexpr void add_attrs(term_id call, term_id attr, const op_view& op, buffer<named_attr, 2>& out) {
    if (rule_[attr].kind == term_kind::rest) return add_remaining(call, rule_[attr].first, op, out);
    const std::string_view name = rule_.view(rule_[attr].name);
    const attribute value = attr_value(attr);
    const attr_field field = op.attrs().find(name);
    const bool goes_without_saying = rule_[attr].kind == term_kind::variable && field && value == field.default_value();
    const bool needs_conversion = field && value.kind() != field.kind() && serves_as(value, field.kind());
    if (value && !goes_without_saying) out.push_back({name, needs_conversion ? converted(value, field.kind()) : value});
  }
  // A default that the new op does not share is spelt out.
  constexpr void add_remaining(term_id call, term_id left_call, const op_view& op, buffer<named_attr, 2>& out) const {
    if (found_.of_term[left_call] == no_index) return;
    const work_node& old = maker_.graph.nodes[found_.of_term[left_call]];
    for (const attr_field field : old.op.attrs()) {
      if (!remains(left_call, field.name()) || rule_.attr_named(call, field.name()) != no_term) continue;
      const attr_view value = attr_of(old, field.name());
      const attr_field other = op.attrs().find(field.name());
      if (value && !is_same_value(value, (other ? other : field).default_value())) out.push_back({field.name(), value});
    }
  }
  // A rewrite of one op binds all its attributes, so those remain that `.to` does not name.
  [[nodiscard]] constexpr bool remains(term_id left_call, std::string_view name) const {
    const term_id bound = rule_.attr_named(left_call, name);
    if (bound == no_term || !rule_.outline->is_of_one_op) return bound == no_term;
    for (term_id id = rule_.outline->left_end; id != rule_.outline->term_count; ++id)
      if (rule_[id].kind == term_kind::variable && rule_[id].index == rule_[bound].index) return false;
    return true;
  }

  constexpr attribute attr_value(term_id id) {
    const term& next = rule_[id];
    if (next.kind == term_kind::literal) return rule_.literal(id);
    if (next.kind == term_kind::computed) return computed_.functions[next.index];
    if (next.kind == term_kind::variable) {
      const attr_view bound = found_.attrs[next.index].value;
      return bound ? bound : rule_.sig.attrs()[next.index].default_value();
    }
    const type parameter = maker_.checker.resolved(computed_.expressions[next.index]).param(0);
    attribute value = attribute_of_parameter(parameter);
    if (!value)
      maker_.stop(fit::undecided, [&] {
        return to_text("it needs a number for ", rule_.sig.outputs()[next.index].pattern().part(0), ", which is ",
                       spelling_of(parameter));
      });
    return value;
  }

  node_maker& maker_;
  const rule_view& rule_;
  const match& found_;
  computed_values computed_;
  buffer<id_range, 16> built_;  // by term, from the first of this side
};

}  // namespace opsig::detail::rewriting
