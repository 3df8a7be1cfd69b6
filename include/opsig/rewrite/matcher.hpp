// Matches the left side of a rewrite at a node, in every way that it can, until one is accepted.
//
// Each step binds something, goes on with the rest of the match, and then unbinds it. So a failure anywhere, the
// caller's refusal included, makes an earlier step try its next alternative, order of operands or share of a list.
#pragma once

#include <opsig/ir/placement.hpp>
#include <opsig/rewrite/constants.hpp>
#include <opsig/rewrite/match.hpp>

namespace opsig::detail::rewriting {

class match_receiver {
 public:
  // True ends the matching.
  virtual constexpr bool accept(const match& found) = 0;

 protected:
  constexpr match_receiver() = default;
  constexpr match_receiver(const match_receiver&) = default;
  constexpr match_receiver& operator=(const match_receiver&) = default;
  ~match_receiver() = default;
};

class matcher {
 public:
  // `found` must have room for the rule.
  constexpr matcher(const work_graph& graph OPSIG_DETAIL_VIEWED, const rule_view& rule OPSIG_DETAIL_VIEWED,
                    match& found OPSIG_DETAIL_VIEWED, refusal& why OPSIG_DETAIL_VIEWED,
                    match_receiver& receiver OPSIG_DETAIL_VIEWED)
      : graph_(graph), rule_(rule), m_(found), why_(why), receiver_(receiver) {}

  // The search has inputs of symbolic size, which cannot show their elements.
  constexpr matcher& trusting_known_inputs() {
    trusts_known_inputs_ = true;
    return *this;
  }

  constexpr bool match_at(node_id anchor) {
    const term& from = rule_[rule_.outline->from];
    const goal roots{.step = goal::further_roots, .term = from.kind == term_kind::group ? from.first : no_term};
    return match_root(rule_.anchor(), anchor, roots);
  }

 private:
  static constexpr size_t max_steps = 20'000;
  static constexpr size_t max_users = 256;  // of one value, among which a further root is looked for

  // What remains to be matched.
  struct goal {
    enum kind : uint8_t { operands, attrs, further_roots };

    kind step = operands;
    term_id term = no_term;  // the next of its siblings
    term_id call = no_term;
    node_id node = no_index;
    uint32_t position = 0;
    uint32_t end = 0;  // of the operands that these terms must take
    uint32_t group = 0;
    bool is_swapped = false;
    const goal* then = nullptr;
  };

  template <class Say>
  constexpr bool refuse(const Say& say) {
    return why_.note(max_terms * m_.nodes.size() + m_.values.size(), say);
  }
  [[nodiscard]] constexpr text name(value_id value) const { return name_of_value(graph_, value); }

  constexpr bool solve(const goal& next) {
    if (++steps_ > max_steps) return refuse([] { return text("there are too many ways to match it"); });
    if (next.step == goal::operands) return match_operands(next);
    return next.step == goal::attrs ? match_attrs(next) : match_further_roots(next);
  }

  constexpr bool match_root(term_id root, node_id node, const goal& then) {
    if (rule_[root].kind != term_kind::alternatives) return match_call(root, node, then);
    for (const term_id choice : rule_.parts(root))
      if (match_root(rule_.target(choice), node, then)) return true;
    return false;
  }

  constexpr bool match_call(term_id call, node_id id, const goal& then) {
    if (m_.of_term[call] != no_index)
      return m_.of_term[call] == id ? solve(then) : refuse([&] { return must_be_one(call); });
    if (!is_call_of(call, id)) return false;
    const work_node& node = graph_.nodes[id];
    const bool can_swap = node.operands.size == 2 && node.op.has(trait::commutative);
    const bool is_any = rule_[call].kind == term_kind::any_call;
    const goal attrs{.step = goal::attrs, .term = rule_[call].attrs, .call = call, .node = id, .then = &then};
    goal operands{.term = rule_[call].first, .node = id, .end = node.operands.size, .then = &attrs};

    m_.of_term[call] = id;
    m_.nodes.push_back(id);
    bool is_done = solve(is_any ? then : operands);
    operands.is_swapped = true;
    if (!is_done && can_swap && !is_any) is_done = solve(operands);
    m_.nodes.truncate(m_.nodes.size() - 1);
    m_.of_term[call] = no_index;
    return is_done;
  }
  constexpr bool is_call_of(term_id call, node_id id) {
    const work_node& node = graph_.nodes[id];
    const term& wanted = rule_[call];
    if (wanted.kind == term_kind::any_call && node.role == node_role::call) return true;
    const auto subject = [&] { return node.results.size == 0 ? text("the node") : name({node.results.first}); };
    if (node.role != node_role::call || node.family != wanted.family)
      return refuse([&] { return to_text(subject(), " does not come from ", rule_.view(wanted.value)); });
    if (node.op.since() < wanted.versions.least || node.op.since() > wanted.versions.most)
      return refuse([&] { return to_text("it does not take version ", node.op.since(), " of ", node.op.name()); });
    if (!m_.nodes.empty() && node.segment != graph_.nodes[m_.nodes[0]].segment)
      return refuse([&] { return to_text(subject(), " is computed in another block"); });
    if (node.regions.size != 0 && rule_.rest_of(call) == no_term)
      return refuse([&] { return to_text(node.op.name(), " has regions, which only '...' takes"); });
    return true;
  }
  [[nodiscard]] constexpr text must_be_one(term_id statement) const {
    return to_text("two different values stand where .from has ", named(rule_.view(rule_[statement].name)));
  }

  [[nodiscard]] constexpr value_id operand_at(const goal& g, uint32_t position) const {
    if (position >= g.end) return {};
    return graph_.operand(graph_.nodes[g.node], g.is_swapped ? 1 - position : position);
  }
  constexpr bool match_operands(const goal& g) {
    if (g.term == no_term) {
      for (uint32_t left = g.position; left < g.end; ++left)
        if (operand_at(g, left))
          return refuse([&] { return to_text(graph_.nodes[g.node].op.name(), " has a further operand"); });
      return solve(*g.then);
    }
    const term& next = rule_[g.term];
    goal rest = g;
    rest.term = next.next;
    if (next.kind == term_kind::group) return match_group(g, rest);
    if (next.kind == term_kind::input && rule_.sig.inputs()[next.index].is_variadic()) return match_list(g, rest);
    ++rest.position;
    return match_value(g.term, operand_at(g, g.position), rest);
  }
  constexpr bool match_group(const goal& g, goal rest) {
    const work_node& node = graph_.nodes[g.node];
    array_view<uint32_t> sizes = graph_.groups(node).inputs;
    const group_sizes implied = sizes.empty() ? implied_groups(node) : group_sizes();
    if (sizes.empty()) sizes = implied;
    rest.position += g.group < sizes.size() ? sizes[g.group] : 0;
    ++rest.group;
    goal members = g;
    members.term = rule_[g.term].first;
    members.end = rest.position;
    members.then = &rest;
    return solve(members);
  }
  static constexpr group_sizes implied_groups(const work_node& node) {
    const field_table inputs = signature_access::record(node.op).fields(field_kind::input);
    layout starts;
    starts.append_copies(inputs.size + 1, unsettled);
    group_sizes sizes;
    if (share_out(inputs, node.operands.size, starts.data()) != spread::done) return sizes;
    for (size_t i = 0; i != inputs.size; ++i) sizes.push_back(starts[i + 1] - starts[i]);
    return sizes;
  }
  // The shortest share first. The last term takes all that is left.
  constexpr bool match_list(const goal& g, goal rest) {
    const uint32_t available = g.position < g.end ? g.end - g.position : 0;
    buffer<value_id, 8> members;
    for (uint32_t count = 0; count <= available && steps_ <= max_steps; ++count) {
      if (count != 0) members.push_back(operand_at(g, g.position + count - 1));
      rest.position = g.position + count;
      if ((rest.term != no_term || count == available) && bind_input(rule_[g.term].index, members, rest)) return true;
    }
    return false;
  }

  constexpr bool match_value(term_id id, value_id value, const goal& then) {
    const term& wanted = rule_[id];
    if (wanted.kind == term_kind::alternatives) {
      for (const term_id choice : rule_.parts(id))
        if (match_value(choice, value, then)) return true;
      return false;
    }
    if (wanted.kind == term_kind::absent)
      return !value ? solve(then) : refuse([&] { return to_text(name(value), " stands where .from has none"); });
    if (wanted.kind == term_kind::input && (value || rule_.sig.inputs()[wanted.index].is_optional()))
      return bind_input(wanted.index, {&value, value ? 1U : 0U}, then);
    if (wanted.kind == term_kind::result && rule_[wanted.first].kind != term_kind::call)
      return match_statement(wanted.first, value, then);
    if (!value) return refuse([] { return text("an operand is absent"); });
    if (wanted.kind == term_kind::constant || wanted.kind == term_kind::known_input)
      return match_constant(id, value, then);
    return wanted.kind == term_kind::call ? match_result(id, 0, value, then)
                                          : match_result(wanted.first, wanted.index, value, then);
  }
  constexpr bool match_result(term_id call, uint32_t position, value_id value, const goal& then) {
    const node_id producer = graph_.producer(value);
    if (producer == no_index)
      return refuse([&] { return to_text(name(value), " does not come from ", rule_.view(rule_[call].value)); });
    const bool is_of_that_op = graph_.nodes[producer].family == rule_[call].family;
    if (is_of_that_op && graph_.nodes[producer].results.first + position != value.index)
      return refuse([&] { return to_text(name(value), " is not result ", position, " of its call"); });
    return match_call(call, producer, then);
  }
  constexpr bool match_statement(term_id statement, value_id value, const goal& then) {
    if (m_.of_term[statement] != no_index)
      return m_.of_term[statement] == value.index ? solve(then) : refuse([&] { return must_be_one(statement); });
    m_.of_term[statement] = value.index;
    const bool is_done = match_value(statement, value, then);
    m_.of_term[statement] = no_index;
    return is_done;
  }
  constexpr bool bind_input(uint32_t input, array_view<value_id> values, const goal& then) {
    if (m_.inputs[input].first != no_index) {
      const array_view<value_id> earlier = m_.input(input);
      bool is_same = earlier.size() == values.size();
      for (size_t i = 0; is_same && i != values.size(); ++i) is_same = earlier[i] == values[i];
      if (is_same) return solve(then);
      return refuse([&] {
        return to_text("two different values stand where .from has ", named(rule_.sig.inputs()[input].name()));
      });
    }
    const auto first = static_cast<uint32_t>(m_.values.size());
    m_.inputs[input] = {first, static_cast<uint32_t>(values.size())};
    for (const value_id next : values) m_.values.push_back(next);
    const bool is_done = solve(then);
    m_.values.truncate(first);
    m_.inputs[input] = match::unbound;
    return is_done;
  }

  // Before its uses, since Clang cannot evaluate a member template that is defined after them.
  template <class GoOn>
  constexpr bool bind_attr(uint32_t variable, attr_view value, const GoOn& go_on) {
    if (m_.attrs[variable].is_bound) {
      if (is_same_value(m_.attrs[variable].value, value)) return go_on();
      return refuse([&] {
        return to_text(named(rule_.sig.attrs()[variable].name()), " is both ", m_.attrs[variable].value, " and ",
                       value);
      });
    }
    m_.attrs[variable] = {value, true};
    const bool is_done = go_on();
    m_.attrs[variable] = {};
    return is_done;
  }
  // An input's pattern gives its shape. Any other constant is a scalar or, for a list, a vector.
  constexpr bool match_constant(term_id id, value_id value, const goal& then) {
    const term& wanted = rule_[id];
    const term& content = rule_[wanted.first];
    const type& found = graph_.type_of(value);
    const bool is_input = wanted.kind == term_kind::known_input;
    if (is_input && trusts_known_inputs_ && !found.has_values() && content.kind != term_kind::variable)
      return bind_input(wanted.index, {&value, 1}, then);

    const bool is_variable = content.kind == term_kind::variable;
    const attr_kind kind = is_variable ? rule_.sig.attrs()[content.index].kind() : rule_.literal(wanted.first).kind();
    const attribute elements = is_variable ? elements_as(found, kind) : attribute();
    bool fits = is_variable ? static_cast<bool>(elements) : has_all_numbers(found);
    if (content.kind == term_kind::literal) fits = has_elements(found, rule_.literal(wanted.first));
    if (!is_input && content.kind != term_kind::any_attr) fits = fits && found.rank() == (is_list(kind) ? 1 : 0);
    if (wanted.attrs != no_term) fits = fits && found.element() == rule_.literal(wanted.attrs).as<dtype>();
    if (!fits) return refuse([&] { return to_text(name(value), " is ", found, ", not the constant that .from has"); });

    const auto go_on = [&] { return is_input ? bind_input(wanted.index, {&value, 1}, then) : solve(then); };
    return is_variable ? bind_attr(content.index, elements, go_on) : go_on();
  }

  constexpr bool match_attrs(const goal& g) {
    if (g.term == no_term) return has_only_defaults_besides(g.call, graph_.nodes[g.node]) && solve(*g.then);
    const term& wanted = rule_[g.term];
    goal rest = g;
    rest.term = wanted.next;
    if (wanted.kind == term_kind::rest || wanted.kind == term_kind::any_attr) return solve(rest);
    const work_node& node = graph_.nodes[g.node];
    const attr_view found = attr_of(node, rule_.view(wanted.name));
    if (wanted.kind == term_kind::variable) return bind_attr(wanted.index, found, [&] { return solve(rest); });
    if (is_same_value(rule_.literal(g.term), found)) return solve(rest);
    return refuse([&] {
      return to_text(node.op.name(), " has ", rule_.view(wanted.name), " = ", found, ", not ", rule_.literal(g.term));
    });
  }
  constexpr bool has_only_defaults_besides(term_id call, const work_node& node) {
    if (node.attrs.empty() || rule_.rest_of(call) != no_term) return true;
    for (const named_attr& given : node.attrs) {
      if (!given.value || rule_.attr_named(call, given.name) != no_term) continue;
      const attr_field field = node.op.attrs().find(given.name);
      if (field && is_same_value(field.default_value(), given.value)) continue;
      return refuse([&] {
        return to_text(node.op.name(), " has ", given.name, " = ", given.value, ", which is not its default");
      });
    }
    return true;
  }

  // A returned call that matching has not met yet is among the users of a value that it has.
  constexpr bool match_further_roots(const goal& g) {
    if (g.term == no_term) return finish();
    goal rest = g;
    rest.term = rule_[g.term].next;
    const term_id root = rule_.target(g.term);
    if (root == rule_.anchor() || m_.of_term[root] != no_index) return solve(rest);
    value_id shared;
    for (const term_id operand : rule_.parts(root))
      if (!shared) shared = value_so_far(operand);
    use_id use = shared ? graph_.values[shared.index].first_use : no_index;
    for (size_t tried = 0; use != no_index && tried != max_users; ++tried) {
      const node_id user = graph_.uses[use].user;
      use = graph_.uses[use].next;
      if (graph_.nodes[user].family == rule_[root].family && !m_.has_node(user) && match_call(root, user, rest))
        return true;
    }
    return refuse([&] { return to_text("no ", rule_.view(rule_[root].value), " that fits uses ", name(shared)); });
  }
  // Absent if the term is not bound.
  [[nodiscard]] constexpr value_id value_so_far(term_id id) const {
    const term& wanted = rule_[id];
    if (wanted.kind == term_kind::input) return m_.input(wanted.index).empty() ? value_id() : m_.input(wanted.index)[0];
    const term_id statement = wanted.kind == term_kind::result ? wanted.first : id;
    if (m_.of_term[statement] == no_index || rule_[statement].kind != term_kind::call) return {m_.of_term[statement]};
    const id_range results = graph_.nodes[m_.of_term[statement]].results;
    const uint32_t position = wanted.kind == term_kind::result ? wanted.index : 0;
    return position < results.size ? value_id{results.first + position} : value_id();
  }

  constexpr bool finish() {
    const term_id from = rule_.outline->from;
    const work_node& anchor = graph_.nodes[m_.nodes[0]];
    if (rule_[from].kind != term_kind::group) {
      for (const value_id result : work_graph::results(anchor)) m_.results.push_back(result);
    } else {
      for (const term_id returned : rule_.parts(from)) {
        const bool is_choice = rule_[rule_.target(returned)].kind == term_kind::alternatives;
        m_.results.push_back(is_choice ? value_id{anchor.results.first} : value_so_far(returned));
      }
    }
    const bool is_done = receiver_.accept(m_);
    m_.results.clear();
    return is_done;
  }

  const work_graph& graph_;
  const rule_view& rule_;
  match& m_;
  refusal& why_;
  match_receiver& receiver_;
  size_t steps_ = 0;
  bool trusts_known_inputs_ = false;
};

}  // namespace opsig::detail::rewriting
