// Fourier transforms and products of complex numbers, whose two parts are a last axis.
#pragma once

#include <opsig/dialects/onnxruntime/common.hpp>

namespace opsig::inline v2::onnxruntime::detail {

constexpr void one_sided(op_def& op) { op.type_var("T", ieee_floats).attr("normalized", 0).attr("onesided", 1); }

constexpr void complex_product(op_def& op) {
  op.type_var("T", ieee_floats).input("A", "T").input("B", "T").output("C", "T");
}

}  // namespace opsig::inline v2::onnxruntime::detail

namespace opsig::inline v2::onnxruntime::detail::families::inline signal_family {

OPSIG_DETAIL_MICROSOFT_OP(Rfft)
    .doc("The half of a real signal's spectrum that settles the rest.")
    .with(one_sided)
    .input("X", "T[*S, N]")
    .attr("signal_ndim", 1)
    .output("Y", "T[*S, N / 2 + 1, 2]");

// Signals of two lengths have a half spectrum of one length.
OPSIG_DETAIL_MICROSOFT_OP(Irfft)
    .doc("The real signal that has a given half spectrum.")
    .with(one_sided)
    .input("X", "T[*S, ?, 2]")
    .required_attr<int>("signal_ndim")
    .output("Y", "T[*S, ?]");

OPSIG_DETAIL_MICROSOFT_OP(ComplexMul).doc("The product of complex numbers.").with(complex_product);
OPSIG_DETAIL_MICROSOFT_OP(ComplexMulConj)
    .doc("The product of complex numbers with the conjugates of others.")
    .with(complex_product);

OPSIG_COLLECT(signal_ops);

}  // namespace opsig::inline v2::onnxruntime::detail::families::inline signal_family
