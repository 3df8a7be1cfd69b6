// Between core.constant and opsig's tensors, so that rewrites can read and make constants.
#include <opsig/ir/typed_node.hpp>

#include "compiler.hpp"
#include "core_ops.hpp"

namespace tiny {

tensor tensor::from_bytes(const opsig::tensor& content) {
  tensor read{content.type.without_values(), std::vector<float>(content.data.size() / sizeof(float))};
  content.data.copy(reinterpret_cast<char*>(read.data.data()), content.data.size());
  return read;
}

opsig::tensor tensor::as_bytes() const {
  return {type, {reinterpret_cast<const char*>(data.data()), data.size() * sizeof(float)}};
}

opsig::attribute content_of(const value& held) {
  const auto constant = opsig::dyn_cast<core::constant>(held.producer);
  if (!constant) return {};
  tensor content{held.type, {}};
  for (const double element : constant->attr<"elements">()) content.data.push_back(static_cast<float>(element));
  return content.as_bytes();
}

node& append_constant(graph& program, const opsig::tensor& content, const opsig::location& where) {
  using namespace opsig::literals;
  static const opsig::op_view constant = *cpu().ops.find(opsig::name_of<core::constant>);
  const tensor read = tensor::from_bytes(content);
  std::vector<std::int64_t> dims;
  for (const opsig::dim& extent : read.type.shape()) dims.push_back(extent.value());
  return program.append({.op = constant,
                         .attrs = {"dims"_attr = dims, "elements"_attr = read.data},
                         .result_types = {read.type},
                         .where = where});
}

}  // namespace tiny
