// A model with the types that inference found in its value_info and its outputs, and all else as it was.
#pragma once

#include <opsig/onnx/analysis.hpp>
#include <opsig/onnx/write/values.hpp>
#include <unordered_map>
#include <unordered_set>

namespace opsig::inline v2::onnx::detail::models::writing {

class typed_model {
 public:
  /// Fresh symbols are written as names only on request.
  typed_model(const analysis& checked, bool names_fresh_symbols)
      : checked_(checked), last_symbol_(names_fresh_symbols ? SIZE_MAX : checked.own_symbols) {}

  [[nodiscard]] message write(std::string_view old_model) const {
    message out;
    bool has_graph = false;
    each_field(old_model, [&](const old_field& field) {
      if (!field.is(of_model::graph)) {
        out.keep(field);
      } else if (!std::exchange(has_graph, true)) {
        out.add(of_model::graph, write_graph(checked_.source->main));
      }
    });
    return out;
  }

 private:
  [[nodiscard]] type stated(const type& inferred) const {
    return opsig::detail::without_fresh_symbols(inferred.without_values(), last_symbol_);
  }

  [[nodiscard]] message write_graph(const proto::graph& source) const {
    const graph& resolved = checked_.resolved.graphs.at(&source);
    std::unordered_map<std::string_view, const value*> by_name;
    for (const value& next : resolved.values) {
      by_name.emplace(next.name, &next);
    }
    std::unordered_set<std::string_view> described;
    const auto retyped = [&](const old_field& field, const proto::value_info& old) {
      const auto known = by_name.find(old.name);
      described.insert(old.name);
      findings ignored;
      const type before = converter(ignored, {}).type_of(old.type);
      // An input's default is no part of its type.
      const bool is_news =
          known != by_name.end() && !known->second->notes.has_default && stated(known->second->type) != before;
      return is_news ? value_info_message(old.name, stated(known->second->type), field.content)
                     : copy_of({&field.content, 1});
    };

    message out;
    const proto::node* next_node = source.nodes.data();
    std::array<const proto::value_info*, 3> next_info{source.inputs.data(), source.outputs.data(),
                                                      source.declared.data()};
    each_field(source.encoding, [&](const old_field& field) {
      const std::uint32_t number = field.key >> 3U;
      if (field.is(of_graph::node)) {
        out.add(of_graph::node, write_node(*next_node++));
      } else if (field.is(of_graph::input) || field.is(of_graph::output) || field.is(of_graph::value_info)) {
        out.add(number, retyped(field, *next_info.at(number - of_graph::input)++));
      } else {
        out.keep(field);
      }
    });
    for (const value& next : std::span(resolved.values).subspan(resolved.notes.first_computed)) {
      if (!next.name.empty() && can_state(next.type) && !described.contains(next.name)) {
        out.add(of_graph::value_info, value_info_message(next.name, stated(next.type)));
      }
    }
    return out;
  }

  [[nodiscard]] message write_node(const proto::node& source) const {
    message out;
    const proto::attribute* next = source.attributes.data();
    each_field(source.encoding, [&](const old_field& field) {
      const proto::attribute* const given = field.is(of_node::attribute) ? next++ : nullptr;
      if (given != nullptr && holds_graphs(*given) && standard(source.domain) != nullptr) {
        out.add(of_node::attribute,
                with_new_graphs(field.content, *given, [&](const proto::graph& inner) { return write_graph(inner); }));
      } else {
        out.keep(field);
      }
    });
    return out;
  }

  const analysis& checked_;
  std::size_t last_symbol_;
};

}  // namespace opsig::inline v2::onnx::detail::models::writing
