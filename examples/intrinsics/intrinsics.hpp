// An op set with no tensors in it: the pointers, tokens and barriers of a GPU kernel.
#pragma once

#include <opsig/opsig.hpp>

namespace gpu {
using namespace opsig::dsl;

OPSIG_REG_OP(alloc, "gpu.alloc_shared")
    .required_attr<opsig::dtype>("element")
    .required_attr<int>("count", at_least(1))
    .output("address", "!ptr<element, \"shared\">");

OPSIG_REG_OP(copy, "gpu.async.copy")
    .type_var("T")
    .input("to", "!ptr<T, \"shared\">")
    .input("from", "!ptr<T, \"global\">")
    .attr("bytes", 16, one_of(4, 8, 16))
    .output("done", "!token")
    .traits(reads, writes);

OPSIG_REG_OP(wait, "gpu.async.wait").variadic_input("copies", "!token", min_count(1)).traits(writes);
OPSIG_REG_OP(barrier, "gpu.barrier").traits(reads, writes);

OPSIG_REG_OP(load, "gpu.load").type_var("T").input("from", "!ptr<T, Space>").output("value", "T[]").traits(reads);
OPSIG_REG_OP(store, "gpu.store").type_var("T").input("to", "!ptr<T, Space>").input("value", "T[]").traits(writes);

OPSIG_COLLECT(ops);
inline constexpr opsig::registry<ops> registry{};
}  // namespace gpu
