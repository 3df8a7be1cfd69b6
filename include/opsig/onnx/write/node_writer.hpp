// The nodes of a rewritten model. Whatever a node had that the rewrites know nothing of, it keeps.
#pragma once

#include <functional>
#include <opsig/onnx/write/value_names.hpp>

namespace opsig::inline v2::onnx::detail::models::writing {

class node_writer {
  using work_node = rewriting::work_node;

 public:
  using block_writer = std::function<message(rewriting::work_block_id)>;

  node_writer(const model_mirror& mirror, const value_names& names, block_writer write_block)
      : mirror_(mirror),
        work_(mirror.work),
        names_(names),
        write_block_(std::move(write_block)),
        has_heir_(mirror.origins.size()) {
    for (const model_mirror::origin& next : mirror.origins) {
      if (next.node != nullptr) {
        ++name_counts_[next.node->name];
      }
    }
  }

  message write(const work_node& node) {
    const proto::node& old = *mirror_.origins[node.place].node;
    const bool is_old = node.source != rewriting::no_index;
    if (is_old && node.regions.size == 0 && !node.has_moved && has_same_names(node, old)) {
      return copy_of({&old.encoding, 1});
    }
    message out;
    for (const value_id operand : work_.operands(node)) {
      out.add_text(of_node::input, names_[operand]);
    }
    for (const value_id result : rewriting::work_graph::results(node)) {
      out.add_text(of_node::output, names_[result]);
    }
    if (!is_old) {
      add_op(out, node.op.name());
    }
    add_attributes(out, node, old);
    if (is_old || inherits(node)) {
      keep_other_fields(out, old, is_old, is_elsewhere(node) && name_counts_.at(old.name) > 1);
    }
    return out;
  }

  /// With what else the node had that gave this output, if that was an Identity too.
  message identity(const value_names::output& given, value_id old_value) {
    message out;
    out.add_text(of_node::input, names_[given.value]);
    out.add_text(of_node::output, given.name);
    out.add_text(of_node::op_type, "Identity");
    const rewriting::node_id producer = work_.producer(old_value);
    if (producer != rewriting::no_index && work_.nodes[producer].is_erased &&
        work_.nodes[producer].op.name() == "onnx.Identity") {
      keep_other_fields(out, *mirror_.origins[work_.nodes[producer].source].node, false, false);
    }
    return out;
  }

  static message constant(std::string_view name, const message& content) {
    message value = attribute_head("value", proto::attribute_kind::tensor);
    value.add(of_attribute::tensor, content);
    message out;
    out.add_text(of_node::output, name);
    out.add_text(of_node::op_type, "Constant");
    out.add(of_node::attribute, value);
    return out;
  }

 private:
  [[nodiscard]] const work_node& placeholder(const work_node& node) const {
    return work_.nodes[mirror_.origins[node.place].id];
  }
  [[nodiscard]] bool is_elsewhere(const work_node& node) const {
    return node.has_moved || placeholder(node).has_moved || placeholder(node).block != node.block;
  }
  [[nodiscard]] bool has_same_names(const work_node& node, const proto::node& old) const {
    for (std::uint32_t i = 0; i != node.operands.size; ++i) {
      if (names_[work_.operand(node, i)] != old.inputs[i]) {
        return false;
      }
    }
    for (std::uint32_t i = 0; i != node.results.size; ++i) {
      if (names_[{node.results.first + i}] != old.outputs[i]) {
        return false;
      }
    }
    return true;
  }
  /// Of the nodes that replace one, the first that gives one of its results gets its name, its doc and its metadata.
  bool inherits(const work_node& node) {
    bool gives_old_result = false;
    for (const value_id result : rewriting::work_graph::results(node)) {
      gives_old_result = gives_old_result || work_.values[result.index].named_after != result;
    }
    if (!gives_old_result || has_heir_[node.place] || !placeholder(node).is_erased) {
      return false;
    }
    has_heir_[node.place] = true;
    return true;
  }

  static void add_op(message& out, std::string_view op) {
    const std::size_t cut = op.rfind('.') + 1;
    const auto* const known = std::ranges::find(standard_domains, op.substr(0, cut), &standard_domain::prefix);
    out.add_text(of_node::op_type, op.substr(cut));
    if (known == standard_domains.end() || !known->name.empty()) {
      out.add_text(of_node::domain, known == standard_domains.end() ? op.substr(0, cut - 1) : known->name);
    }
  }
  static void keep_other_fields(message& out, const proto::node& old, bool keeps_op, bool drops_name) {
    each_field(old.encoding, [&](const old_field& field) {
      const bool names_op = field.is(of_node::op_type) || field.is(of_node::domain) || field.is(of_node::overload);
      const bool is_written = field.is(of_node::input) || field.is(of_node::output) || field.is(of_node::attribute);
      if (!is_written && (keeps_op || !names_op) && !(drops_name && field.is(of_node::name))) {
        out.keep(field);
      }
    });
  }

  /// An attribute that has not changed is copied, which is also the only way to have the data of its tensors.
  void add_attributes(message& out, const work_node& node, const proto::node& old) {
    const bool is_old = node.source != rewriting::no_index;
    const bool is_same_op = is_old || node.op.name() == placeholder(node).op.name();
    const bool has_old_regions = node.regions.size != 0 && node.regions.first < mirror_.blocks.size();
    std::vector<std::string_view> copied;
    const proto::attribute* next = old.attributes.data();
    each_field(old.encoding, [&](const old_field& field) {
      if (!field.is(of_node::attribute)) {
        return;
      }
      const proto::attribute& given = *next++;
      if (holds_graphs(given) && has_old_regions) {
        const auto write_graph = [&](const proto::graph& inner) { return write_block_(mirror_.block_of.at(&inner)); };
        out.add(of_node::attribute, with_new_graphs(field.content, given, write_graph));
      } else if (is_old || (is_same_op && (is_private(given) || is_unchanged(node, given.name)))) {
        out.keep(field);
        copied.push_back(given.name);
      }
    });
    for (const named_attr& attr : is_old ? array_view<named_attr>() : node.attrs) {
      if (std::ranges::count(copied, attr.name) == 0) {
        out.add(of_node::attribute, attribute_message(attr.name, attr.value));
      }
    }
    for (std::uint32_t i = 0; i != node.regions.size && !has_old_regions; ++i) {
      message region = attribute_head(node.op.regions()[i].name(), proto::attribute_kind::graph);
      region.add(of_attribute::graph, write_block_(node.regions.first + i));
      out.add(of_node::attribute, region);
    }
  }
  [[nodiscard]] bool is_unchanged(const work_node& node, std::string_view attr) const {
    const attr_view now = rewriting::attr_of(node, attr);
    return now && now == rewriting::attr_of(placeholder(node), attr);
  }

  const model_mirror& mirror_;
  const rewriting::work_graph& work_;
  const value_names& names_;
  block_writer write_block_;
  std::vector<bool> has_heir_;  ///< by origin
  std::unordered_map<std::string_view, std::size_t> name_counts_;
};

}  // namespace opsig::inline v2::onnx::detail::models::writing
