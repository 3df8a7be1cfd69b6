// A model as its work graph now has it. Each field that the rewrites did not touch is copied as it is.
#pragma once

#include <opsig/onnx/write/node_writer.hpp>

namespace opsig::inline v2::onnx::detail::models::writing {

struct model_changes {
  bool has_edits = false;
  bool is_upgraded = false;
  int opset = 0;                  ///< that the default domain has now
  const facts* stated = nullptr;  ///< what the user said of the symbols, which the inputs and outputs then show
};

class rewritten_model {
  using work_node = rewriting::work_node;
  using block_id = rewriting::work_block_id;

 public:
  rewritten_model(const analysis& checked, const model_mirror& mirror, const model_changes& changes)
      : checked_(checked),
        mirror_(mirror),
        work_(mirror.work),
        changes_(changes),
        names_(mirror),
        nodes_(mirror, names_, [this](block_id block) { return write_block(block); }) {}

  /// Of all graphs and functions, once `write` has run.
  std::size_t node_count = 0;

  message write(std::string_view old_model) {
    message out;
    bool has_graph = false;
    const proto::function* next_function = checked_.source->functions.data();
    each_field(old_model, [&](const old_field& field) {
      if (field.is(of_model::training_info) && changes_.has_edits) {
        throw write_error("the model has training information, which names values that a rewrite may remove");
      }
      if (field.is(of_model::function)) {
        out.add(of_model::function, write_function(*next_function++));
      } else if (field.is(of_model::opset)) {
        add_opset(out, field);
      } else if (!field.is(of_model::graph)) {
        out.keep(field);
      } else if (!std::exchange(has_graph, true)) {
        out.add(of_model::graph, write_block(0));
      }
    });
    node_count = changes_.has_edits ? node_count : checked_.resolved.node_count;
    return out;
  }

 private:
  void add_opset(message& out, const old_field& field) const {
    const proto::opset old = wire::read_opset(field.content);
    if (!plain_domain(old.domain).empty() || old.version >= changes_.opset) {
      return out.keep(field);
    }
    message raised;
    each_field(field.content, [&](const old_field& part) {
      if (part.key != wire::varint(of_opset::version)) {
        raised.keep(part);
      }
    });
    raised.add_number(of_opset::version, changes_.opset);
    out.add(field.key >> 3U, raised);
  }

  /// Its new nodes are of the model's opset, in which its old ones mean what they did.
  message write_function(const proto::function& function) {
    const block_id block = mirror_.block_of.at(&function.body);
    if (!changes_.has_edits && !changes_.is_upgraded) {
      return copy_of(function.body.encoding);
    }
    message out;
    add_nodes(out, block, of_function::node);
    const std::unordered_set<std::string_view> gone = names_gone_from(block);
    const proto::value_info* next_info = function.body.declared.data();
    each_field(function.body.encoding, [&](const old_field& field) {
      if (field.is(of_function::opset)) {
        add_opset(out, field);
      } else if (!field.is(of_function::node) &&
                 !(field.is(of_function::value_info) && gone.contains(next_info++->name))) {
        out.keep(field);
      }
    });
    return out;
  }

  message write_block(block_id block) {
    if (block >= mirror_.blocks.size()) {
      return write_new_block(block);
    }
    const proto::graph& source = *mirror_.blocks[block].graph;
    const std::unordered_set<std::string_view> gone = names_gone_from(block);
    message out;
    if (changes_.has_edits) {
      add_nodes(out, block, of_graph::node);
    }
    std::size_t inputs = 0;
    std::size_t outputs = 0;
    std::size_t infos = 0;
    std::size_t initializers = 0;
    each_field(source.encoding, [&](const old_field& field) {
      if (field.is(of_graph::input)) {
        add_info(out, field, source.inputs[inputs], source.inputs[inputs].name);
        ++inputs;
      } else if (field.is(of_graph::output)) {
        add_info(out, field, source.outputs[outputs], names_.outputs(block)[outputs].name);
        ++outputs;
      } else if (field.is(of_graph::value_info)) {
        const proto::value_info& info = source.declared[infos++];
        if (!gone.contains(info.name)) {
          add_info(out, field, info, info.name);
        }
      } else if (field.is(of_graph::initializer) || field.is(of_graph::sparse_initializer)) {
        if (!gone.contains(source.initializers[initializers++].name)) {
          out.keep(field);
        }
      } else if (!field.is(of_graph::node) || !changes_.has_edits) {
        out.keep(field);
      }
    });
    return out;
  }
  void add_info(message& out, const old_field& field, const proto::value_info& old, std::string_view name) const {
    findings ignored;
    const type before = converter(ignored, {}).type_of(old.type);
    const type now = changes_.stated == nullptr ? before : changes_.stated->simplify(before);
    if (name == old.name && now == before) {
      return out.keep(field);
    }
    out.add(field.key >> 3U, value_info_message(name, now == before ? type() : now, field.content));
  }
  /// Those of the values that the file defined in this graph, and that no value has now.
  [[nodiscard]] std::unordered_set<std::string_view> names_gone_from(block_id block) const {
    const graph& resolved = checked_.resolved.graphs.at(mirror_.blocks[block].graph);
    std::unordered_set<std::string_view> gone;
    for (const value& next : std::span(resolved.values).subspan(resolved.inputs.size())) {
      gone.insert(next.name);
    }
    work_.each_node(block, [&](rewriting::node_id id) {
      for (const value_id result : rewriting::work_graph::results(work_.nodes[id])) {
        gone.erase(names_[result]);
      }
    });
    return gone;
  }

  message write_new_block(block_id block) {
    const auto typed = [&](std::string_view name, value_id value) {
      return value_info_message(
          name, opsig::detail::without_fresh_symbols(work_.type_of(value).without_values(), checked_.own_symbols));
    };
    message out;
    add_nodes(out, block, of_graph::node);
    out.add_text(of_graph::name, "body");
    for (const value_id argument :
         value_range(work_.blocks[block].arguments.first, work_.blocks[block].arguments.size)) {
      out.add(of_graph::input, typed(names_[argument], argument));
    }
    for (const value_names::output& next : names_.outputs(block)) {
      out.add(of_graph::output, typed(next.name, next.value));
    }
    return out;
  }

  void add_nodes(message& out, block_id block, std::uint32_t field) {
    const auto add = [&](const message& node) {
      out.add(field, node);
      ++node_count;
    };
    work_.each_node(block, [&](rewriting::node_id id) {
      const work_node& node = work_.nodes[id];
      if (node.role == rewriting::node_role::constant) {
        add_constant(out, node, field == of_graph::node, add);
      } else if (node.role != rewriting::node_role::yield && mirror_.origins[node.place].node != nullptr) {
        add(nodes_.write(node));
      }
    });
    const std::vector<value_names::output>& outputs = names_.outputs(block);
    for (std::size_t i = 0; i != outputs.size(); ++i) {
      if (outputs[i].needs_identity) {
        add(nodes_.identity(outputs[i], block < mirror_.blocks.size() ? mirror_.blocks[block].outputs[i] : value_id()));
      }
    }
  }

  /// A constant is an initializer where it may be: in a graph, from IR version 4 on, unless it is an output.
  template <class AddNode>
  void add_constant(message& out, const work_node& node, bool is_in_graph, const AddNode& add_node) const {
    if (node.source != rewriting::no_index && !node.has_moved) {
      return;
    }
    const value_id value{node.results.first};
    const proto::tensor* const old =
        node.source == rewriting::no_index ? nullptr : mirror_.origins[node.source].initializer;
    if (old != nullptr && old->sparse != nullptr) {
      throw write_error(say("the sparse initializer ", quote(old->name), " would have to leave its subgraph"));
    }
    const attribute made = old == nullptr ? rewriting::tensor_of_constant(work_, node) : attribute();
    const message content =
        old == nullptr ? tensor_message(names_[value], made.as<tensor>()) : renamed(*old, names_[value]);
    const bool is_output = std::ranges::count(names_.outputs(node.block), value, &value_names::output::value) != 0;
    if (is_in_graph && checked_.source->ir_version >= 4 && !is_output) {
      out.add(of_graph::initializer, content);
    } else {
      add_node(node_writer::constant(names_[value], content));
    }
  }
  static message renamed(const proto::tensor& old, std::string_view name) {
    message out;
    out.add_text(of_tensor::name, name);
    each_field(old.encoding, [&](const old_field& field) {
      if (!field.is(of_tensor::name)) {
        out.keep(field);
      }
    });
    return out;
  }

  const analysis& checked_;
  const model_mirror& mirror_;
  const rewriting::work_graph& work_;
  model_changes changes_;
  value_names names_;
  node_writer nodes_;
};

}  // namespace opsig::inline v2::onnx::detail::models::writing
