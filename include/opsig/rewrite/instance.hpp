// One instance of a rewrite: a graph that is its left side, on sampled types and attributes.
#pragma once

#include <algorithm>
#include <opsig/rewrite/right_side.hpp>
#include <opsig/rewrite/sample_attrs.hpp>
#include <opsig/rewrite/sample_types.hpp>
#include <opsig/type/parse_attribute.hpp>

namespace opsig::detail::rewriting {

class instance {
 public:
  constexpr instance(const rule_view& rule OPSIG_DETAIL_VIEWED, const registry_view& ops, const chooser& choices)
      : choose(choices), setting{ops}, rule_(rule) {}

  chooser choose;
  work_graph graph;
  plain_checker checker;
  rewrite_setting setting;
  node_id anchor = no_index;
  size_t rank = 0;  // the highest of an input
  diagnostic error;

  // False if the left side is invalid on these types; `error` then says why. `example` may be empty.
  constexpr bool build(std::string_view example) {
    graph.add_blocks(1, no_index);
    choose_version();
    sample_attrs();
    inputs_.append_copies(rule_.outline->input_count, match::unbound);
    is_valid_ = read_example(example);
    sample_inputs(!example.empty());
    built_.append_copies(rule_.outline->left_end, match::unbound);

    checker.is_learning = true;
    value_list results;
    add_values(rule_.outline->from, results);
    checker.is_learning = false;
    if (rule_[rule_.outline->from].kind == term_kind::group && is_valid_) anchor = graph.producer(results[0]);
    return is_valid_;
  }

  // "x: f32[2, 3], by = 1"
  constexpr void print(text& out) const {
    separator comma;
    for (size_t i = 0; i != inputs_.size(); ++i)
      for (const value_id member : members_of(i))
        out << comma() << rule_.sig.inputs()[i].name() << ": " << graph.type_of(member);
    for (size_t i = 0; i != attrs_.size(); ++i)
      if (attrs_[i]) out << comma() << rule_.sig.attrs()[i].name() << " = " << attrs_[i];
    if (version_.version != 0) out << comma() << "at version " << version_.version;
  }

 private:
  [[nodiscard]] constexpr value_range members_of(size_t input) const {
    return {inputs_[input].first, inputs_[input].size};
  }
  constexpr bool fail(const diagnostic& why) {
    if (is_valid_) error = why;
    is_valid_ = false;
    return false;
  }

  // Where the outermost call takes a range of versions, both sides are tried at one that all calls of its namespace
  // take.
  constexpr void choose_version() {
    term_id root = no_term;
    rule_.each_call_of(rule_.anchor(), [&](term_id call) { root = call; });
    const std::string_view name = rule_.view(rule_[root].value);
    const std::string_view prefix = name.substr(0, name.find('.'));
    int least = 1;
    int most = newest_version;
    int newest = 1;
    for (term_id id = 1; id != rule_.outline->term_count; ++id) {
      const term& call = rule_[id];
      if (call.kind != term_kind::call || !lies_under(rule_.view(call.value), prefix)) continue;
      const int since = setting.ops[call.index].since();
      if (call.versions.least == call.versions.most && id >= rule_.outline->left_end) return;
      least = (std::max)(least, call.versions.least);
      most = (std::min)(most, call.versions.most);
      newest = (std::max)(newest, since);
    }
    newest = (std::min)((std::max)(newest, least), most);
    if (least >= newest) return;
    const auto span = static_cast<size_t>(newest - least);
    const size_t back = choose.is_random() ? choose.pick(span + 1) : span * (choose.pick(3) / 2);
    version_ = {prefix, newest - static_cast<int>(back)};
    setting.versions = {&version_, 1};
  }
  constexpr op_view op_of(term_id call) {
    const op_view newest = setting.ops[rule_[call].index];
    const int version = version_for(newest.name(), setting.versions);
    if (version == 0) return newest;
    const lookup found = setting.ops.find(newest.name(), version);
    if (!found) fail(found.error());
    return found ? *found : newest;
  }

  constexpr void sample_attrs() {
    for (const attr_field own : rule_.sig.attrs()) attrs_.push_back(attr_sampler(own, bound_to(own)).pick(choose));
  }
  // The attribute of an op that a variable takes; false if it takes a constant.
  constexpr attr_field bound_to(const attr_field& own) {
    for (term_id call = 1; call != rule_.outline->left_end; ++call) {
      if (rule_[call].kind != term_kind::call) continue;
      for (const term_id attr : rule_.attrs(call))
        if (rule_[attr].kind == term_kind::variable && rule_[attr].index == own.index())
          return op_of(call).attrs().find(rule_.view(rule_[attr].name));
    }
    return rule_.sig.attrs().find("");
  }

  // An example leaves out each optional input and attribute that it does not name.
  constexpr bool read_example(std::string_view example) {
    if (example.empty()) return true;
    for (const attr_field field : rule_.sig.attrs())
      if (!field.is_required()) attrs_[field.index()] = field.default_value();
    scanner in(example);
    do {
      const std::string_view name = in.identifier();
      const input_field input = rule_.sig.inputs().find(name);
      const attr_field attr = rule_.sig.attrs().find(name);
      if (input && input.index() < inputs_.size() && in.accept(':'))
        add_input(input.index(), type_reader(in).read_type());
      else if (attr && in.accept('='))
        attribute_reader(in).read(attrs_[attr.index()]);
      else
        in.fail_at(0, errc::unknown_name, "expected 'input: type' or 'attribute = value', found ", named(name));
    } while (in.accept(','));
    if (!in.at_end()) in.fail_expecting("',' or the end");
    return !in.failed() || fail(in.error());
  }
  constexpr void add_input(size_t input, const type& t) {
    const value_id added = graph.add_value(graph.keep(t));
    if (inputs_[input].first == no_index) inputs_[input].first = added.index;
    ++inputs_[input].size;
    rank = (std::max)(rank, t.rank());
  }
  constexpr void sample_inputs(bool has_example) {
    type_sampler sampler(rule_.sig, attrs_, choose);
    for (size_t i = 0; i != inputs_.size(); ++i) {
      const input_field input = rule_.sig.inputs()[i];
      if (inputs_[i].size != 0 || (has_example && input.is_optional())) continue;
      size_t count = input.is_optional() ? 1 - choose.pick(2) : 1;
      if (input.is_variadic()) count = (std::max)(input.min_count(), 1 + choose.pick(3, 1));
      for (; count != 0; --count) add_input(i, sampler.make(input.pattern()));
    }
  }

  constexpr void add_values(term_id id, value_list& out) {
    const term& next = rule_[id];
    if (next.kind == term_kind::group) {
      for (const term_id member : rule_.parts(id)) add_values(member, out);
    } else if (next.kind == term_kind::input && rule_.sig.inputs()[next.index].is_variadic()) {
      for (const value_id member : members_of(next.index)) out.push_back(member);
    } else {
      out.push_back(value_of(id));
    }
  }
  constexpr value_id value_of(term_id id, uint32_t position = 0) {
    const term& next = rule_[id];
    if (next.kind == term_kind::input) return members_of(next.index).empty() ? value_id() : members_of(next.index)[0];
    if (next.kind == term_kind::result) return value_of(next.first, next.index);
    if (next.kind == term_kind::absent || !is_valid_) return {};
    if (built_[id].first == no_index) {
      const id_range made = next.kind == term_kind::call ? add_call(id) : id_range{add_single(id).index, 1};
      built_[id] = made;
    }
    return position < built_[id].size ? value_id{built_[id].first + position} : value_id();
  }
  constexpr value_id add_single(term_id id) {
    const term& next = rule_[id];
    if (next.kind == term_kind::alternatives) {
      term_id chosen = next.first;
      for (size_t skipped = choose.pick(rule_.parts(id).size()); skipped != 0; --skipped) chosen = rule_[chosen].next;
      return value_of(chosen);
    }
    const attribute content = attr_value(next.first);
    if (next.kind == term_kind::known_input) return fill_input(members_of(next.index), content);
    const dtype element = next.attrs == no_term ? dtype() : rule_.literal(next.attrs).as<dtype>();
    const value_id constant = graph.add_value(graph.keep(constant_type(content, element)));
    if (!element) untyped_.push_back({constant, next.first});
    return constant;
  }
  constexpr value_id fill_input(value_range members, attr_view content) {
    if (members.empty()) return {};
    const type& declared = graph.type_of(members[0]);
    const type one = constant_type(content, declared.element());
    const int64_t count = declared.element_count().value_or(0);
    if (declared.has_values() || !one.has_values() || count == 0 || count > int64_t{limits::values}) return members[0];
    shape integers;
    buffer<double, 8> floats;
    for (size_t i = 0; i != static_cast<size_t>(count); ++i) {
      integers.push_back(one.value(i % one.value_count()));
      floats.push_back(one.float_value(i % one.value_count()));
    }
    const type filled =
        declared.element().is_float() ? declared.with_float_values(floats) : declared.with_values(integers);
    graph.values[members[0].index].type = graph.keep(filled);
    return members[0];
  }
  [[nodiscard]] constexpr attribute attr_value(term_id id) const {
    if (rule_[id].kind == term_kind::any_attr) return 1;
    return rule_[id].kind == term_kind::literal ? attribute(rule_.literal(id)) : attrs_[rule_[id].index];
  }

  constexpr id_range add_call(term_id id) {
    const op_view op = op_of(id);
    operand_list operands;
    operands.add_all(rule_, id, op, [&](term_id operand, value_list& out) { add_values(operand, out); });
    const buffer<named_attr, 2> attrs = attrs_of(id, op);
    const bool is_whole_side = rule_[rule_.outline->from].kind != term_kind::group && is_root(id);
    size_t count = rule_[id].result_count != 0 ? rule_[id].result_count : least_result_count(op);
    if (is_whole_side && op.outputs().size() != count && choose.pick(2) == 0) count = op.outputs().size();

    type_constants(operands.values, op);
    work_call typed(graph, operands.values, {});
    typed.args.attrs = attrs;
    typed.args.input_groups = operands.groups;
    typed.args.result_count = count;
    inference out;
    if (is_valid_) checker.infer(op, typed.args, out);
    if (!out) fail(out.error());
    if (!is_valid_) return {};

    const work_node made{.op = op,
                         .attrs = graph.keep(attrs),
                         .groups = graph.keep(call_groups{operands.groups}),
                         .family = rule_[id].family,
                         .is_pure = op.has(trait::pure)};
    anchor = graph.add_node(made, operands.values, out.size());
    for (const type& result : out) graph.add_value(graph.keep(result), anchor);
    graph.append(0, anchor, 0);
    return graph.nodes[anchor].results;
  }
  [[nodiscard]] constexpr bool is_root(term_id call) const {
    bool found = false;
    rule_.each_call_of(rule_.anchor(), [&](term_id root) { found = found || root == call; });
    return found;
  }
  constexpr buffer<named_attr, 2> attrs_of(term_id call, const op_view& op) {
    buffer<named_attr, 2> attrs;
    const bool takes_rest = rule_.rest_of(call) != no_term;
    for (const attr_field field : op.attrs()) {
      const term_id given = rule_.attr_named(call, field.name());
      const bool is_free =
          given == no_term ? takes_rest && field.is_required() : rule_[given].kind == term_kind::any_attr;
      if (is_free)
        attrs.push_back({field.name(), attr_sampler(rule_.sig.attrs().find(""), field).pick(choose)});
      else if (given != no_term)
        attrs.push_back({field.name(), attr_value(given)});
    }
    return attrs;
  }

  // A constant without an element type gets that of the first other operand, if its input allows that.
  constexpr void type_constants(const value_list& operands, const op_view& op) {
    if (untyped_.empty() || op.inputs().empty()) return;
    dtype beside;
    for (const value_id operand : operands)
      if (!beside && content_of(operand) == no_term) beside = graph.type_of(operand).element();
    for (size_t i = 0; i != operands.size(); ++i) {
      if (content_of(operands[i]) == no_term) continue;
      const uint64_t allowed = allowed_elements(op, (std::min)(i, op.inputs().size() - 1));
      const dtype element = (allowed >> id_of(beside) & 1U) != 0 ? beside : builtin_dtype(first_element(allowed));
      const type constant = constant_type(attr_value(content_of(operands[i])), element);
      if (constant.is_unknown()) fail(diagnostic(errc::type_mismatch, "a constant does not fit its element type"));
      graph.values[operands[i].index].type = graph.keep(constant);
    }
  }
  [[nodiscard]] constexpr term_id content_of(value_id operand) const {
    for (const untyped_constant& next : untyped_)
      if (next.value == operand) return next.content;
    return no_term;
  }

  struct untyped_constant {
    value_id value;
    term_id content = no_term;
  };

  const rule_view& rule_;
  namespace_version version_;
  buffer<attribute, 1> attrs_;
  buffer<id_range, 8> inputs_;
  buffer<id_range, 16> built_;  // by term
  buffer<untyped_constant, 2> untyped_;
  bool is_valid_ = true;
};

}  // namespace opsig::detail::rewriting
