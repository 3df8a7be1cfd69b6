#include "graph.hpp"

#include <algorithm>
#include <map>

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
  const std::size_t place = cursor_ == at_end ? nodes.size() : cursor_++;
  return **nodes.insert(nodes.begin() + static_cast<std::ptrdiff_t>(place), std::move(made));
}

std::size_t graph::use_count(const value* used) const {
  auto count = std::count(outputs.begin(), outputs.end(), used);
  for (const auto& user : nodes) count += std::count(user->operands.begin(), user->operands.end(), used);
  return static_cast<std::size_t>(count);
}

void graph::replace_uses(const value* old, value* replacement) {
  const auto is_old = [&](const value* candidate) { return candidate == old; };
  for (const auto& user : nodes) std::replace_if(user->operands.begin(), user->operands.end(), is_old, replacement);
  std::replace_if(outputs.begin(), outputs.end(), is_old, replacement);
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
