#pragma once

#include <opsig/registry_view.hpp>

namespace nn {

// The tables against which proofs.cpp proved the networks.
opsig::registry_view proved_ops();

}  // namespace nn
