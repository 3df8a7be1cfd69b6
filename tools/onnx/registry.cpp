// The only source file that sees the dialect's declarations and its rewrites, so that they are compiled once.
#include "registry.hpp"

#include <opsig/dialects/onnx/rewrites.hpp>

namespace opsig::onnx_tool {
namespace {
constexpr registry<onnx::ops, onnx::aliases> dialect{};
// A test searches these rules, which takes a fraction of the time that the compiler would.
constexpr rewriter<dialect, without_search, onnx::upgrades, onnx::expansions, onnx::simplifications, onnx::fusions>
    rules{};
}  // namespace

registry_view builtin_ops() { return dialect; }
const rewriter_view& builtin_rewrites() { return rules; }
bool keeps_meaning(const op_view& old, int opset) { return onnx::detail::upgrade::keeps_meaning(old, opset, dialect); }

}  // namespace opsig::onnx_tool
