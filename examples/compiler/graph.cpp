#include "graph.hpp"

#include <map>
#include <unordered_map>

namespace tiny {

value* graph::add_input(const opsig::type& type) { return inputs.emplace_back(&values_.emplace_back(value{type})); }

node& graph::append(const opsig::node_parts<node>& parts) {
  auto made = std::make_unique<node>();
  made->op = parts.op;
  made->where = parts.where;
  made->operands.assign(parts.operands.begin(), parts.operands.end());
  // The names given may be temporary; those of the signature last as long as the op.
  for (const opsig::named_attr& attr : parts.attrs)
    made->attrs.push_back({parts.op.attrs().find(attr.name).name(), attr.value});
  for (const opsig::type& type : parts.result_types)
    made->results.push_back(&values_.emplace_back(value{type, made.get()}));
  return *nodes.emplace_back(std::move(made));
}

void graph::keep_only(opsig::array_view<node*> kept) {
  std::unordered_map<const node*, std::unique_ptr<node>> owners;
  for (std::unique_ptr<node>& owner : nodes) owners[owner.get()].swap(owner);
  nodes.clear();
  for (const node* next : kept) nodes.push_back(std::move(owners[next]));
}

void graph::print(opsig::text& out) const {
  std::map<const value*, std::size_t> numbers;
  const auto list = [&](const std::vector<value*>& values, bool with_types) {
    for (std::size_t i = 0; i < values.size(); ++i) {
      out << (i == 0 ? "%" : ", %") << numbers.emplace(values[i], numbers.size()).first->second;
      if (with_types) out << ": " << values[i]->type;
    }
  };
  out << "graph(";
  list(inputs, true);
  out << ")\n";
  for (const auto& next : nodes) {
    out << "  ";
    list(next->results, true);
    out << " = " << next->op.name() << '(';
    list(next->operands, false);
    for (const auto& [name, attr] : next->attrs)
      if (attr.kind() != opsig::attr_kind::floats && attr.kind() != opsig::attr_kind::integers)
        out << ", " << name << " = " << attr;
    out << ")\n";
  }
  out << "  return ";
  list(outputs, false);
}

}  // namespace tiny
