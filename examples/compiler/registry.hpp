// Every op of the compiler, for the source files that build tables.
#pragma once

#include "blas_ops.hpp"
#include "core_ops.hpp"
#include "nn_ops.hpp"

namespace tiny {

inline constexpr opsig::registry<core::ops, nn::ops, blas::ops> registry{};

}  // namespace tiny
