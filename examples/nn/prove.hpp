// Checks a part of a network against the registry's tables, for OPSIG_CHECK.
#pragma once

#include "ops.hpp"
#include "trace.hpp"

namespace nn {

template <class Part>
constexpr trace prove(Part part, const opsig::type& input, const opsig::type& output) {
  trace net(registry);
  net.expect(part(net, input), output);
  return net;
}

}  // namespace nn
