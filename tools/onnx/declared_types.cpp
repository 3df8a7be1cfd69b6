#include "declared_types.hpp"

#include <opsig/infer/unify.hpp>

namespace opsig::onnx_tool {
namespace {

/// The types are compatible. An inferred symbol is kept even against a number, which may date from a fixed batch size.
type filled_in(const type& inferred, const type& declared) {
  if (inferred.is_unknown() || declared.is_unknown()) {
    return inferred.is_unknown() ? declared : inferred;
  }
  if (inferred.kind() == type_kind::seq || inferred.kind() == type_kind::opt) {
    const type item = filled_in(inferred.param(0), declared.param(0));
    return inferred.kind() == type_kind::seq ? type::seq(item) : type::opt(item);
  }
  if (!inferred.is_tensor() || (inferred.is_static() && inferred.element())) {
    return inferred;
  }
  const dtype element = inferred.element() ? inferred.element() : declared.element();
  if (!inferred.has_rank()) {
    return declared.with_element(element);
  }
  shape dims = inferred.shape();
  for (std::size_t i = 0; i < dims.size(); ++i) {
    if (!dims[i].is_known()) {
      dims.set(i, declared.dim(i));
    }
  }
  return type::tensor(element, dims);
}

}  // namespace

void apply_declaration(type& inferred, const declaration& stated, std::string_view name, const place& at,
                       bool in_subgraph, findings& log) {
  if (inferred == stated.type || inferred.is_none()) {
    return;
  }
  if (compatible(inferred, stated.type)) {
    if (!in_subgraph || inferred.is_unknown()) {
      inferred = filled_in(inferred, stated.type);
    }
    return;
  }
  const std::string message =
      say(stated.noun, ' ', quote(name), " is declared as ", stated.type, ", but is ", inferred.without_values());
  if (in_subgraph && compatible(without_shapes(inferred), without_shapes(stated.type))) {
    log.deviation(at, errc::type_mismatch, message);
  } else {
    log.error(at, errc::type_mismatch, message);
  }
}

}  // namespace opsig::onnx_tool
