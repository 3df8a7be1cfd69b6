// The cost of each op on the CPU. A pass over a tensor counts one operation an element.
#pragma once

#include "blas_ops.hpp"
#include "compiler.hpp"
#include "core_ops.hpp"
#include "nn_ops.hpp"

namespace tiny::costs {

template <int Count>
inline constexpr cost passes{[](const node& n) { return Count * n.results[0]->type.element_count(); }};

inline constexpr cost product{
    [](const node& n) { return 2 * n.operands[0]->type.dim(1) * n.results[0]->type.element_count(); }};

inline constexpr opsig::property<cost> all[] = {
    opsig::attach<core::constant>(passes<0>), opsig::attach<core::add>(passes<1>),
    opsig::attach<core::mul>(passes<1>),      opsig::attach<core::transpose>(passes<1>),
    opsig::attach<nn::matmul>(product),       opsig::attach<nn::dense>(product),
    opsig::attach<nn::relu>(passes<1>),       opsig::attach<nn::softmax>(passes<3>),
    opsig::attach<blas::gemm>(product),       opsig::attach<blas::clamp>(passes<1>),
    opsig::attach<blas::row_exp>(passes<2>),  opsig::attach<blas::row_share>(passes<1>),
};

}  // namespace tiny::costs
